//! Commands that find and fix a map's faults.

mod audit;
mod tune;

use std::process::ExitCode;

pub(super) use tune::{CVARS, SIGSEGV_KEYS, config_section};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Find where and why engineers do not spawn, and what else is wrong with a map
    Audit(audit::Args),
    /// Find the ranges, and the places for more nests, that end starvation under the game's rule
    Tune(tune::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Audit(args) => args.run(),
            Self::Tune(args) => args.run().map(|()| ExitCode::SUCCESS),
        }
    }
}
