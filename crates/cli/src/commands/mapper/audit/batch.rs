//! Audits several maps and missions on all cores, and hands the results on in order.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use navwise_audit::counted;
use navwise_core::text::printable;
use rayon::prelude::*;

use super::Args;
use super::audited::Audited;
use super::baseline::{Baseline, Identity};
use super::results::Results;
use super::targets::{Target, Targets};
use crate::args::{MapSource, file_name};
use crate::output;

/// Each core gets this many audits at a time. Only those are in memory, however many missions there are.
const JOBS_PER_CORE: usize = 4;

/// A map alone, or one mission on it.
struct Job<'a> {
    target: &'a Target,
    mission: Option<&'a Path>,
    /// The first job that needs the map reads it, and the last one frees it.
    source: Arc<OnceLock<Result<Arc<MapSource>>>>,
}

enum Outcome {
    Audited(Box<Audited>),
    Failed(anyhow::Error),
    /// The map could not be read. The job's `source` has the reason.
    NoMap,
    /// The file holds templates, and is only named like a mission.
    NoMission,
}

impl Job<'_> {
    fn file(&self) -> &Path {
        self.mission.unwrap_or(&self.target.map)
    }

    fn run(&self, args: &Args, baseline: &Baseline) -> Outcome {
        let read = || args.scene.files.load(&self.target.map, (*self.target.game).clone()).map(Arc::new);
        let Ok(source) = self.source.get_or_init(read) else { return Outcome::NoMap };
        let audit = || {
            let named = self.mission.or(args.scene.settings.mission.as_deref());
            let mission = named.map(|path| source.mission(path)).transpose()?;
            let is_found = self.mission.is_some() && !self.target.named_missions.contains(self.file());
            if is_found && mission.as_ref().is_some_and(|mission| !mission.is_mission()) {
                return Ok(Outcome::NoMission);
            }
            let scene = args.scene.load_on(source, mission, &args.nests())?;
            Ok(Outcome::Audited(Box::new(args.audit(scene, baseline)?)))
        };
        audit().unwrap_or_else(Outcome::Failed)
    }
}

/// What is known of the map whose audits are being handed on.
#[derive(Default)]
struct CurrentMap {
    findings: BTreeSet<Identity>,
    is_unreadable: bool,
}

pub(super) fn run(args: &Args, baseline: &Baseline, results: &mut Results) -> Result<()> {
    let Targets { maps, unpaired, failed } = Targets::find(&args.maps, &args.scene)?;
    failed.into_iter().for_each(|(file, error)| results.fail(&file, &error));
    let mut jobs = maps.iter().flat_map(|target| {
        let (alone, source) = (target.is_audited_alone.then_some(None), Arc::new(OnceLock::new()));
        let missions = alone.into_iter().chain(target.missions.iter().map(|path| Some(path.as_path())));
        missions
            .enumerate()
            .map(move |(at, mission)| (at == 0, Job { target, mission, source: source.clone() }))
    });
    let count = maps.iter().map(|target| usize::from(target.is_audited_alone) + target.missions.len());
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")?;
    let bar = ProgressBar::new(count.sum::<usize>() as u64).with_style(style);
    let (mut current, mut passed_over) = (CurrentMap::default(), 0);
    loop {
        let some: Vec<_> = jobs.by_ref().take(JOBS_PER_CORE * rayon::current_num_threads()).collect();
        if some.is_empty() {
            break;
        }
        let outcomes = some.par_iter().with_max_len(1).map(|(_, job)| {
            bar.set_message(printable(&file_name(job.file())));
            let outcome = job.run(args, baseline);
            bar.inc(1);
            outcome
        });
        for ((is_first, job), outcome) in some.iter().zip(outcomes.collect::<Vec<_>>()) {
            if *is_first {
                current = CurrentMap::default();
            }
            match (outcome, job.source.get()) {
                (Outcome::Audited(mut audited), _) => {
                    match job.mission {
                        Some(_) => audited.pair(&current.findings),
                        None => {
                            current.findings.extend(audited.marks.iter().map(|mark| mark.identity.clone()))
                        }
                    }
                    bar.suspend(|| results.add(&audited))?;
                }
                (Outcome::Failed(error), _) => bar.suspend(|| results.fail(job.file(), &error)),
                (Outcome::NoMap, Some(Err(error))) if job.target.is_passed_over(error) => passed_over += 1,
                (Outcome::NoMap, Some(Err(error))) if !current.is_unreadable => {
                    current.is_unreadable = true;
                    bar.suspend(|| results.fail(&job.target.map, error));
                }
                (Outcome::NoMap | Outcome::NoMission, _) => {}
            }
        }
    }
    bar.finish_and_clear();
    if passed_over > 0 {
        let maps = counted(passed_over, "map");
        output::note(format_args!("passed over {maps} with no mesh, no mission and no mvm_ name"));
    }
    results.unpaired = unpaired;
    Ok(())
}
