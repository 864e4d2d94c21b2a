//! Commands that change a mesh.

mod mend;
mod vscript;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Write a mesh with the exact cures of its faults applied, or with links cut or added by hand
    Mend(mend::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Mend(args) => args.run().map(|()| ExitCode::SUCCESS),
        }
    }
}
