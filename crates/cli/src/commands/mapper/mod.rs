//! Commands that find and fix a map's faults.

mod audit;
mod explain;
mod tune;

use std::process::ExitCode;

pub(super) use tune::{CVARS, SIGSEGV_KEYS, config_section};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Check a map, a mesh or a mission: what strands robots, and whether each wave ends
    Audit(audit::Args),
    /// Say what a finding of the audit means, why it matters and how to fix it
    Explain(explain::Args),
    /// Find the ranges, and the places for more nests, that end starvation under the game's rule
    Tune(tune::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Audit(args) => args.run(),
            Self::Explain(args) => args.run().map(|()| ExitCode::SUCCESS),
            Self::Tune(args) => args.run().map(|()| ExitCode::SUCCESS),
        }
    }
}
