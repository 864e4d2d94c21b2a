//! The `navwise` program.

mod args;
mod commands;
mod output;
mod progress;
mod recorded;
mod save;

use std::process::ExitCode;

use clap::Parser;

/// Bad arguments or a file that cannot be used. clap exits with the same.
const BAD_INPUT: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  navwise demo                                    see it work, with no files of your own
  navwise audit mvm_decoy.bsp                     why do engineers not spawn?
  navwise report mvm_decoy.bsp                    the same as a page to explore
  navwise nests mvm_decoy.vmf --bomb -87,-1937,418

`navwise COMMAND --help` has more. Exit status: 0 done, 1 a check found errors, 2 bad input.";

/// Bot navigation for Source-engine maps: distances, engineer nests, paths and replays.
#[derive(Parser)]
#[command(name = "navwise", version, arg_required_else_help = true, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let cli = Cli::parse_from(args::repeat_bomb_flag(std::env::args_os()));
    cli.command.run().unwrap_or_else(|error| {
        output::error(&error);
        ExitCode::from(BAD_INPUT)
    })
}
