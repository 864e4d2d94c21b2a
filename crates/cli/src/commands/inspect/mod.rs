//! Commands that show a map as the library sees it.

mod demo;
mod distances;
mod info;
mod nests;

use std::process::ExitCode;

use clap::CommandFactory;

use crate::output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Walk the bomb over a synthetic map, and compare the three nest policies
    Demo(demo::Args),
    /// Count a map's areas, links and entities, and say which files they came from
    Info(info::Args),
    /// List each area's distance to the hatch
    Distances(distances::Args),
    /// Pick an engineer's nest for a bomb position, and explain every nest's verdict
    Nests(nests::Args),
    /// Print a script that makes a shell complete navwise's options
    #[command(display_order = 100, after_help = "Example:\n  source <(navwise completions bash)")]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Demo(args) => args.run(),
            Self::Info(args) => args.run(),
            Self::Distances(args) => args.run(),
            Self::Nests(args) => args.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut crate::Cli::command(), "navwise", &mut script);
                output::print(String::from_utf8_lossy(&script))
            }
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
