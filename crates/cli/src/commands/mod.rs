//! The subcommands, grouped by who uses them.
#![allow(clippy::large_enum_variant, reason = "one command is made in a run")]

mod bots;
mod inspect;
mod mapper;
mod meshes;
mod missions;
mod report;
mod training;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Inspect(inspect::Command),
    #[command(flatten)]
    Mapper(mapper::Command),
    #[command(flatten)]
    Missions(missions::Command),
    #[command(flatten)]
    Meshes(meshes::Command),
    #[command(flatten)]
    Report(report::Command),
    #[command(flatten)]
    Bots(bots::Command),
    #[command(flatten)]
    Training(training::Command),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Inspect(command) => command.run(),
            Self::Mapper(command) => command.run(),
            Self::Missions(command) => command.run(),
            Self::Meshes(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Bots(command) => command.run(),
            Self::Training(command) => command.run(),
        }
    }
}
