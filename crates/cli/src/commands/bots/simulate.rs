//! `navwise simulate`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use navwise_core::Team;
use navwise_sim::{Arena, Arm, Experiment, Mode};
use navwise_store::replay::{RecordingState, RecordingStatus};

use super::comparison::Comparison;
use crate::args::{MAP_HELP, NestArgs, Scene, SceneArgs};
use crate::output;

const USUAL_RUNS: usize = 20;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise simulate ntre_dusk_ctg.nav                      the published baseline against Navwise
  navwise simulate mvm_decoy.bsp --against policy=stock   the game's nest choice against Navwise's
  navwise simulate mvm_decoy.bsp --against-config old.cfg --config new.cfg
  navwise simulate mvm_decoy.bsp --seed 7 --record replays

It is a model: bodies, weapons and snags are invented, and only the bots' decisions are Navwise's.")]
pub(crate) struct Args {
    #[arg(help = MAP_HELP)]
    map: PathBuf,
    /// The bots on both teams together
    #[arg(long, value_name = "N", default_value_t = 12)]
    bots: usize,
    /// The rounds in a match
    #[arg(long, value_name = "N", default_value_t = 5)]
    rounds: usize,
    /// The pairs of matches [default: 20, or 1 with --record]
    #[arg(long, value_name = "N")]
    runs: Option<usize>,
    /// The same seed gives the same figures and replays
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Compare against your settings with this one changed, and not against the published baseline
    #[arg(long, value_name = "KEY=VALUE")]
    against: Vec<String>,
    /// Compare against your settings with this file in place of --config
    #[arg(long, value_name = "FILE")]
    against_config: Option<PathBuf>,
    /// Write the matches played under your settings into this folder, as .npy replays
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Move the bots on the bare mesh, although there is a .bsp. This is several times as fast
    #[arg(long)]
    no_walls: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    nests: NestArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let scene = self.scene.load(&self.map, &self.nests)?;
        let experiment = Experiment {
            arms: [
                self.other_arm(&scene)?,
                Arm { settings: scene.world.settings().clone(), baseline: false },
            ],
            bots: self.bots,
            rounds: self.rounds,
            runs: self.runs.unwrap_or(if self.record.is_some() { 1 } else { USUAL_RUNS }),
            seed: self.seed,
        };
        experiment.check()?;
        if scene.map.hatch.is_some() {
            scene.need_hatch()?;
        }
        let mut arena = Arena::new(&scene.stage.state)
            .with_context(|| format!("cannot simulate on {}", scene.map.mesh_source))?;
        if !self.no_walls
            && let Some(solids) = self.scene.files.solids(scene.file())
        {
            arena = arena.with_walls(solids);
        }
        scene.note_on_nests();
        note_on_arena(&arena, &scene);

        let mission = scene.mission.as_ref().map_or("", |mission| &mission.name);
        let recorder = self.record.as_ref().map(|folder| experiment.recorder(&arena, folder, mission));
        let mut recorder = recorder.transpose()?;
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} rounds, {eta} left")?;
        let rounds = (2 * experiment.runs * experiment.rounds) as u64;
        let progress = ProgressBar::new(rounds).with_style(style).with_finish(ProgressFinish::AndClear);
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let figures = experiment.run(&arena, threads, recorder.as_mut(), &|| progress.inc(1));
        drop(progress);
        let recording = recorder.map(|recorder| recorder.finish());
        let figures = figures?;
        recording.as_ref().map(check_recording).transpose()?;

        let recording = self.record.as_deref().zip(recording);
        let comparison = Comparison {
            map: &scene.map.name,
            stage: &scene.stage.name,
            mode: arena.mode,
            walls: arena.has_walls(),
            experiment,
            figures,
            recording,
        };
        if self.json { output::json(&comparison.json()) } else { output::print(comparison.text()) }
    }

    fn other_arm(&self, scene: &Scene) -> Result<Arm> {
        let mut settings = match &self.against_config {
            Some(file) => self.scene.settings.with_config(file).resolve(
                &scene.map.name,
                scene.mission.as_ref(),
                &self.nests,
            )?,
            None => scene.world.settings().clone(),
        };
        for pair in &self.against {
            let (key, value) = pair.split_once('=').with_context(|| {
                format!("--against {pair}: expected KEY=VALUE; for a settings file use --against-config")
            })?;
            settings.set(key.trim(), value).context("--against")?;
        }
        Ok(Arm { settings, baseline: self.against.is_empty() && self.against_config.is_none() })
    }
}

fn note_on_arena(arena: &Arena<'_>, scene: &Scene) {
    let map = &scene.map.name;
    let looks_like_mvm = map.to_ascii_lowercase().starts_with("mvm_") || !scene.world.nests().is_empty();
    if let (Mode::Flag, true, Err(cause)) = (arena.mode, looks_like_mvm, scene.need_hatch()) {
        output::note(format_args!("the teams play for a flag, with no bomb and no engineers: {cause}"));
    }
    let who = match arena.synthetic_spawns[..] {
        [] => return,
        [Team::Red] => "RED",
        [_] => "BLU",
        _ => "either team",
    };
    output::note(format_args!("{map} has no usable spawn point for {who}; the model places its own"));
}

/// A recording that is not whole is an error, since one seed must give the same bytes.
fn check_recording(status: &RecordingStatus) -> Result<()> {
    if status.state != RecordingState::Stopped || status.dropped > 0 {
        let problem = status.problem.as_deref().unwrap_or("frames were lost");
        bail!("the recording ended after {} frames: {problem}", status.written);
    }
    Ok(())
}
