//! The `navwise` program.

mod commands;

use std::process::ExitCode;

use clap::Parser;

/// Bot navigation for Source-engine maps.
#[derive(Parser)]
#[command(name = "navwise", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<commands::Command>,
}

fn main() -> anyhow::Result<ExitCode> {
    Cli::parse().command.map_or(Ok(ExitCode::SUCCESS), commands::Command::run)
}
