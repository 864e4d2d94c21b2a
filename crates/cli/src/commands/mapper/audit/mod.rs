//! `navwise audit`.

mod audited;
mod baseline;
mod batch;
mod ci;
mod engineers;
mod json;
mod listing;
mod results;
mod sarif;
mod stages;
mod summary;
mod targets;
mod text;
mod waves;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::args::{NestArgs, SceneArgs, Subject};
use crate::commands::missions::PlayerArgs;
use audited::Auditor;
use baseline::Baseline;
use ci::CiArgs;
use results::{Results, Style};

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise audit mvm_decoy.bsp
  navwise audit mvm_mannhattan.bsp --policy nearest --json
  navwise audit tf/scripts/population/mvm_decoy_advanced2.pop
  navwise audit de_dust2.nav --journal journal-de_dust2.csv
  navwise audit mvm_decoy --game-dir tf --mission mvm_decoy_advanced2.pop --wave 3
  navwise audit tf --deny warning --baseline baseline.json --sarif navwise.sarif

`navwise explain RULE` says what a finding means.
Exit status: 0 nothing fails, 1 a finding fails (by default, any error), 2 a file could not be used.")]
pub(crate) struct Args {
    /// A map (.bsp, .bsp.bz2 or .vmf), a mesh (.nav), a mission (.pop) with or without its map, or a folder of them, such as a game's
    #[arg(value_name = "PATH", required = true)]
    maps: Vec<PathBuf>,
    /// List every stretch and finding, also those that the baseline records
    #[arg(long)]
    all: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// A server's journal-MAP.csv, or its folder: ties the worst stuck spots to the mesh
    #[arg(long, value_name = "PATH")]
    journal: Option<PathBuf>,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    ci: CiArgs,
    #[command(flatten)]
    nests: NestArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        ensure!(
            !self.json || !self.ci.prints_sarif(),
            "--json and --sarif - both print to standard output; give --sarif a file"
        );
        self.ci.check_outputs()?;
        let baseline = self.ci.baseline.as_deref().map(Baseline::read).transpose()?.unwrap_or_default();
        let single = match &self.maps[..] {
            [file] if !file.is_dir() => Some(file),
            _ => None,
        };
        let auditor = Auditor {
            scene: &self.scene,
            ci: &self.ci,
            baseline,
            nests: self.nests.or_stock(),
            players: self.players.players(),
            journal: self.journal.as_deref(),
        };
        let mut results = Results::new(
            Style { is_batch: single.is_none(), json: self.json, all: self.all },
            &self.ci,
            &self.maps,
        );
        match single.map(|file| self.scene.load_subject(file, &auditor.nests)).transpose()? {
            Some(Subject::OnMap(scene)) => results.add(&auditor.on_map(*scene, auditor.journal, false)?)?,
            Some(Subject::NoMap(lone)) => {
                ensure!(
                    self.ci.max_starved.is_none() && self.journal.is_none(),
                    "--max-starved and --journal need a map, and none was found for {}; name it, and the mission with --mission",
                    lone.mission.file
                );
                results.add(&auditor.without_map(*lone, false)?)?;
            }
            None => batch::run(&self.maps, &auditor, &mut results)?,
        }
        results.finish().map(ExitCode::from)
    }
}
