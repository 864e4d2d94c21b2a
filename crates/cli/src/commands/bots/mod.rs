//! Commands that move bots over a map.

mod comparison;
mod path;
mod simulate;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Find a bot's cheapest path between two positions
    Path(path::Args),
    /// Compare two settings in seeded model matches, and record replays of them
    Simulate(simulate::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Path(args) => args.run(),
            Self::Simulate(args) => args.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
