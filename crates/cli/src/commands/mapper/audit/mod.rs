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

use crate::args::{NestArgs, Scene, SceneArgs};
use audited::Audited;
use baseline::Baseline;
use ci::CiArgs;
use results::Results;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise audit mvm_decoy.bsp
  navwise audit mvm_mannhattan.bsp --policy nearest --json
  navwise audit tf/scripts/population/mvm_decoy_advanced2.pop
  navwise audit mvm_decoy --game-dir tf --mission mvm_decoy_advanced2.pop --wave 3
  navwise audit tf --deny warning --baseline baseline.json --sarif navwise.sarif

`navwise explain RULE` says what a finding means.
Exit status: 0 nothing fails, 1 a finding fails (by default, any error), 2 a file could not be used.")]
pub(crate) struct Args {
    /// A map (.bsp, .bsp.bz2, .vmf or .nav), a mission (.pop), or a folder of them, such as a game's
    #[arg(value_name = "PATH", required = true)]
    maps: Vec<PathBuf>,
    /// List every stretch and finding, also those that the baseline records
    #[arg(long)]
    all: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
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
        let mut results = Results::new(&self, single.is_none());
        match single {
            Some(file) => results.add(&self.audit(self.scene.load(file, &self.nests())?, &baseline)?)?,
            None => batch::run(&self, &baseline, &mut results)?,
        }
        results.finish().map(ExitCode::from)
    }

    fn nests(&self) -> NestArgs {
        self.nests.or_stock()
    }

    fn audit(&self, scene: Scene, baseline: &Baseline) -> Result<Audited> {
        let inputs = self.scene.inputs(&scene.map);
        Audited::new(scene, inputs, &self.ci, baseline)
    }
}
