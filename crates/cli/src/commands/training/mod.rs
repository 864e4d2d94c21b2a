//! Commands for people who train bots.

mod replay;
mod schema;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the columns of an observation, with their indices and units
    Schema(schema::Args),
    /// Sum up and check a replay, repair it into a new file, or export it as CSV
    Replay(replay::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Schema(args) => args.run().map(|()| ExitCode::SUCCESS),
            Self::Replay(args) => args.run(),
        }
    }
}
