//! `navwise audit`.

mod baseline;
mod ci;
mod json;
mod results;
mod sarif;
mod stages;
mod summary;
mod targets;
mod text;
mod waves;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use navwise_audit::{Audit, Rule};
use navwise_core::text::printable;
use navwise_core::{NestSettings, Policy};
use navwise_maps::{GameDirs, Map, Mission, map_name};

use crate::args::{NestArgs, SceneArgs};
use crate::output;
use baseline::{Baseline, Identity};
use ci::CiArgs;
use results::Results;
use targets::{Target, Targets, game_for, is_mission};

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise audit mvm_decoy.bsp
  navwise audit mvm_mannhattan.bsp --fire wave_start_relay --policy stock --json
  navwise audit tf/scripts/population/mvm_decoy_advanced2.pop
  navwise audit mvm_decoy --game-dir tf --mission mvm_decoy_advanced2.pop --wave 3
  navwise audit tf --deny warning --baseline baseline.json --sarif navwise.sarif

The starved stretches and --max-starved are those of the stock policy unless --policy names another.
Exit status: 0 nothing fails, 1 a finding fails (by default, any error), 2 a file could not be used.")]
pub(crate) struct Args {
    /// A map (.bsp, .bsp.bz2, .vmf or .nav), a mission (.pop), or a folder of them, such as a game's
    #[arg(value_name = "PATH", required = true)]
    maps: Vec<PathBuf>,
    /// List every stretch and finding, not only the first few of a kind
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

/// One audit of a map, with what it was made from.
struct Audited {
    file: PathBuf,
    map: Map,
    /// The mission's name.
    mission: Option<String>,
    /// The mission is one of several that were found for the map.
    is_paired: bool,
    settings: NestSettings,
    audit: Audit,
    /// One for each of the audit's findings.
    marks: Vec<Mark>,
}

/// What a finding means for the exit status.
struct Mark {
    identity: Identity,
    /// The baseline records it.
    is_known: bool,
    fails: bool,
}

impl Audited {
    /// Drops the findings that the map has without any mission.
    fn drop_known(&mut self, of_map: &BTreeSet<Identity>) {
        let pairs = std::mem::take(&mut self.audit.findings).into_iter().zip(std::mem::take(&mut self.marks));
        (self.audit.findings, self.marks) =
            pairs.filter(|(_, mark)| !of_map.contains(&mark.identity)).unzip();
    }
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        ensure!(
            !self.json || self.ci.sarif.as_deref() != Some(Path::new("-")),
            "--json and --sarif - both print to standard output; give --sarif a file"
        );
        ensure!(
            self.scene.settings.mission.is_none() || !self.maps.iter().any(|path| is_mission(path)),
            "--mission goes with a map; a .pop that is named alone finds its own"
        );
        let baseline = self.ci.baseline.as_deref().map(Baseline::read).transpose()?.unwrap_or_default();
        let status = match &self.maps[..] {
            [file] if !file.is_dir() => self.run_one(file, &baseline),
            _ => self.run_many(&baseline),
        };
        status.map(ExitCode::from)
    }

    fn policy(&self) -> Policy {
        self.nests.policy.unwrap_or(Policy::Stock)
    }

    fn audit(
        &self,
        file: &Path,
        mission: Option<&Path>,
        game: &GameDirs,
        baseline: &Baseline,
    ) -> Result<Audited> {
        let scene = {
            let source = std::sync::Arc::new(self.scene.files.load(file, game.clone())?);
            self.scene.load_on(&source, mission.map(|path| source.mission(path)).transpose()?, &self.nests)?
        };
        // A map with no hatch is a finding, but a mesh alone is half a map.
        if scene.map.entities_source.is_err() {
            scene.need_hatch()?;
        }
        let mut audit = scene.audit().with_context(|| file.display().to_string())?;
        if let Some(limit) = self.ci.max_starved {
            audit.limit_starvation(self.policy(), limit);
        }
        let mission = scene.mission.map(|mission| mission.name);
        let identities =
            audit.findings.iter().map(|each| Identity::new(&scene.map.name, mission.as_deref(), each));
        let identities: Vec<_> = identities.collect();
        let known = baseline.knows(&identities);
        let marks =
            audit.findings.iter().zip(identities).zip(known).map(|((finding, identity), is_known)| {
                // A baseline records no figure, so it would let a share grow without bound.
                let is_limit = finding.rule == Rule::STARVATION_LIMIT;
                let is_known = is_known && !is_limit;
                let is_recorded = self.ci.write_baseline.is_some() && !is_limit;
                Mark { identity, is_known, fails: !is_known && !is_recorded && self.ci.denies(finding) }
            });
        let (marks, settings) = (marks.collect(), scene.world.settings().nests.clone());
        Ok(Audited { file: file.into(), map: scene.map, mission, is_paired: false, settings, audit, marks })
    }

    fn run_one(&self, file: &Path, baseline: &Baseline) -> Result<u8> {
        let game = game_for(file, &self.scene.files.game_dir)?;
        let audited = match is_mission(file) {
            true => self.audit(&Mission::find_map(file, &game)?, Some(file), &game, baseline),
            false => self.audit(file, self.scene.settings.mission.as_deref(), &game, baseline),
        };
        let mut results = Results::new(self, false);
        results.add(&audited?)?;
        results.finish(&[], &[])
    }

    fn run_many(&self, baseline: &Baseline) -> Result<u8> {
        let (named, mission) = (&self.scene.files, &self.scene.settings.mission);
        ensure!(
            named.nav.is_none() && named.entities.is_none(),
            "--nav and --entities name the halves of one map, so they cannot go with several maps or a folder"
        );
        let Targets { maps, unpaired, mut failed } =
            Targets::find(&self.maps, &named.game_dir, mission.is_none())?;
        failed.iter().for_each(|(_, error)| output::error(error));
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")?;
        let bar = ProgressBar::new(maps.len() as u64).with_style(style);
        let mut results = Results::new(self, true);
        let mut passed_over = 0;
        for target in maps {
            bar.set_message(printable(&map_name(&target.map)));
            for (file, audited) in self.audit_target(&target, baseline) {
                match audited {
                    Ok(audited) => bar.suspend(|| results.add(&audited))?,
                    Err(error) if target.is_passed_over(&error) => passed_over += 1,
                    Err(error) => {
                        bar.suspend(|| output::error(&error));
                        failed.push((file.into(), error));
                    }
                }
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        if passed_over > 0 {
            let maps = navwise_audit::counted(passed_over, "map");
            output::note(format_args!("passed over {maps} with no mesh, no mission and no mvm_ name"));
        }
        results.finish(&unpaired, &failed)
    }

    /// The map and then its missions, each with its file. The missions of a map that fails are left out.
    fn audit_target<'t>(&self, target: &'t Target, baseline: &Baseline) -> Vec<(&'t Path, Result<Audited>)> {
        let Target { map, is_audited_alone, missions, game, .. } = target;
        let (mut audits, mut of_map) = (Vec::new(), BTreeSet::new());
        if *is_audited_alone {
            match self.audit(map, self.scene.settings.mission.as_deref(), game, baseline) {
                Ok(audited) => {
                    of_map.extend(audited.marks.iter().map(|mark| mark.identity.clone()));
                    audits.push((map.as_path(), Ok(audited)));
                }
                Err(error) => return vec![(map, Err(error))],
            }
        }
        for mission in missions {
            let audited = self.audit(map, Some(mission), game, baseline).map(|mut audited| {
                audited.drop_known(&of_map);
                Audited { is_paired: true, ..audited }
            });
            // A file of templates can be named like a mission.
            if !audited.as_ref().is_ok_and(|audited| audited.audit.waves.is_empty()) {
                audits.push((mission, audited));
            }
        }
        audits
    }
}
