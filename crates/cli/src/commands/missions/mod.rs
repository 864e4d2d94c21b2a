//! Commands for mission makers.

mod chart;
mod timeline;

use std::process::ExitCode;

use navwise_maps::Players;
pub(crate) use timeline::timeline_json;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Draw when each WaveSpawn of a mission runs, and what holds it up
    Timeline(timeline::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Timeline(args) => args.run().map(|()| ExitCode::SUCCESS),
        }
    }
}

/// The model of the players.
#[derive(clap::Args, Clone, Copy)]
pub(crate) struct PlayerArgs {
    /// Every robot and tank dies this long after it spawns, whatever its health
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| within(text, 0.0, 3000.0))]
    kill_time: Option<f32>,
    /// The damage that the team deals a second [default: 1000]
    #[arg(long, value_name = "DAMAGE", conflicts_with = "kill_time", value_parser = |text: &str| within(text, 10.0, 1e6))]
    damage: Option<f32>,
}

impl PlayerArgs {
    pub(crate) fn players(self) -> Players {
        self.kill_time.map(Players::KillTime).or(self.damage.map(Players::Damage)).unwrap_or_default()
    }
}

fn within(text: &str, least: f32, most: f32) -> Result<f32, String> {
    let number = navwise_core::text::parse_f32(text).map_err(|error| error.to_string())?;
    (least..=most).contains(&number).then_some(number).ok_or(format!("it must be from {least} to {most}"))
}
