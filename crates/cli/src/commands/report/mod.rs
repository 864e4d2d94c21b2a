//! The command that draws a map as a web page.

mod data;
mod findings;
mod page;
mod paths;
mod stage;
mod timeline;
mod waves;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use navwise_core::text::escaped;
use serde_json::json;

use super::missions::PlayerArgs;
use crate::args::{LoneMission, MAP_HELP, NestArgs, Scene, SceneArgs, Subject};
use crate::recorded::activity::Activity;
use crate::recorded::spots::Spots;
use crate::recorded::{journal, replays};
use crate::{output, save};
use paths::Folders;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Write a web page that shows the mesh, the findings, the nests for any bomb position, and each wave's timeline
    Report(Args),
}

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise report mvm_decoy.bsp
  navwise report mvm_mannhattan.vmf --mission mvm_mannhattan.pop -o mannhattan.html
  navwise report mvm_decoy_advanced.pop
  navwise report mvm_decoy.bsp --journal journal-mvm_decoy.csv --replay replays

The page is one file that needs no network. Open it in a browser. It starts in the first stage, under the stock policy unless --policy or --config names another. With --journal or --replay, the worst spots are printed too.")]
pub(crate) struct Args {
    #[arg(help = MAP_HELP)]
    map: PathBuf,
    /// The page to write [default: the map's name, or with no map the mission's, with .html, in the current folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A replay, or a folder of them: adds the players' tracks, and where they got stuck and died
    #[arg(long, value_name = "PATH")]
    replay: Vec<PathBuf>,
    /// A server's journal-MAP.csv, or its folder: adds where bots got stuck, died and gave up
    #[arg(long, value_name = "PATH")]
    journal: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    nests: NestArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Command {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let Self::Report(args) = self;
        match args.scene.load_subject(&args.map, &args.nests.or_stock())? {
            Subject::OnMap(scene) => args.report_map(&scene),
            Subject::NoMap(lone) => args.report_mission(&lone),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Args {
    fn report_map(&self, scene: &Scene) -> Result<()> {
        let mut activity = Activity::default();
        replays::add(&self.replay, scene, &mut activity)?;
        if let Some(path) = &self.journal {
            journal::add(path, scene, &mut activity)?;
        }
        let spots = Spots::new(&activity, &scene.map.mesh);
        if activity.warnings.is_empty() && spots.are_mostly_off_mesh() {
            activity.warn("Most of the recorded places are off this mesh. Are they from another map?".into());
        }
        let mut inputs = self.scene.inputs(&scene.map);
        inputs.extend(self.replay.iter().chain(&self.journal).chain([&self.map]).cloned());
        inputs.extend(scene.mission.iter().map(|mission| PathBuf::from(&mission.file)));
        let data =
            data::of_map(self, scene, activity, &spots, &Folders::new(&inputs, &self.scene.files.game_dir))?;
        self.save(&page::of_map(&data, &scene.map.name)?, &scene.map.name, &inputs, &spots)
    }

    fn report_mission(&self, lone: &LoneMission) -> Result<()> {
        let (name, inputs) = (&lone.mission.name, [self.map.clone(), PathBuf::from(&lone.mission.file)]);
        ensure!(
            self.journal.is_none() && self.replay.is_empty(),
            "--journal and --replay are drawn on a map, and none was found for {name}"
        );
        let data = data::of_mission(self, lone, &Folders::new(&inputs, &self.scene.files.game_dir))?;
        self.save(&page::of_mission(&data, name)?, name, &inputs, &Spots::default())
    }

    fn save(&self, page: &str, name: &str, inputs: &[PathBuf], spots: &Spots) -> Result<()> {
        let path = self.output.clone().unwrap_or_else(|| format!("{name}.html").into());
        save::replace(&path, page.as_bytes(), &["html", "htm"], inputs)?;
        if self.json {
            return output::json(&json!({ "output": path.to_string_lossy(), "spots": spots.listed() }));
        }
        spots.tables().try_for_each(|table| output::print(format_args!("{table}\n")))?;
        output::print(format_args!("Wrote {}; open it in a browser.", escaped(&path.display())))
    }
}
