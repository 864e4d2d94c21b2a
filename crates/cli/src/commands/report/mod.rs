//! The command that draws a map as a web page.

mod activity;
mod data;
mod findings;
mod journal;
mod page;
mod paths;
mod replays;
mod spots;
mod stage;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use navwise_core::text::escaped;

use crate::args::{MAP_HELP, NestArgs, SceneArgs};
use crate::{output, save};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Write a web page that shows the mesh, the findings, and the nests for any bomb position
    Report(Args),
}

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise report mvm_decoy.bsp
  navwise report mvm_mannhattan.vmf --mission mvm_mannhattan.pop -o mannhattan.html
  navwise report mvm_decoy.bsp --journal journal-mvm_decoy.csv --replay replays

The page is one file that needs no network. Open it in a browser. It starts in the first stage, under the stock policy unless --policy or --config names another. With --journal or --replay, the worst spots are printed too.")]
pub(crate) struct Args {
    #[arg(help = MAP_HELP)]
    map: PathBuf,
    /// The page to write [default: the map's name with .html, in the current folder]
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
    nests: NestArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Command {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let Self::Report(args) = self;
        let scene = args.scene.load(&args.map, &args.nests.or_stock())?;
        scene.note_on_mission();
        let path = args.output.clone().unwrap_or_else(|| format!("{}.html", scene.map.name).into());

        let mut activity = activity::Activity::default();
        replays::add(&args.replay, &scene, &mut activity)?;
        if let Some(path) = &args.journal {
            journal::add(path, &scene, &mut activity)?;
        }
        let spots = spots::Spots::new(&activity, &scene.map.mesh);
        if activity.warnings.is_empty() && spots.are_mostly_off_mesh() {
            activity.warn("Most of the recorded places are off this mesh. Are they from another map?".into());
        }
        let mut inputs = args.scene.inputs(&scene.map);
        inputs.extend(args.replay.iter().chain(&args.journal).chain([&args.map]).cloned());
        let folders = paths::Folders::new(&inputs, &args.scene.files.game_dir);
        let data = data::gather(&args, &scene, activity, &spots, &folders)?;
        save::replace(&path, page::render(&data, &scene.map.name)?.as_bytes(), &["html", "htm"], &inputs)?;
        if args.json {
            output::json(&serde_json::json!({ "output": path.to_string_lossy(), "spots": spots.listed() }))?;
        } else {
            spots.tables().try_for_each(|table| output::print(format_args!("{table}\n")))?;
            output::print(format_args!("Wrote {}; open it in a browser.", escaped(&path.display())))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
