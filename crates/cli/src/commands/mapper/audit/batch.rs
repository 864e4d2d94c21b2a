//! Audits several maps and missions on all cores, and hands the results on in order.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use navwise_audit::counted;
use navwise_core::text::printable;
use navwise_maps::{GameDirs, Mission};
use rayon::prelude::*;

use super::audited::{Audited, Auditor};
use super::results::Results;
use super::targets::{Target, Targets, Unpaired};
use crate::args::{MapSource, file_name};
use crate::output;
use crate::recorded::journal;

/// Each core gets this many audits at a time. Only those are in memory, however many missions there are.
const JOBS_PER_CORE: usize = 4;

/// A map alone, or one mission on it.
struct Job<'a> {
    target: &'a Target,
    mission: Option<&'a Path>,
    /// It is the first of its map's jobs.
    is_first: bool,
    /// The first job that needs the map reads it, and the last one frees it.
    source: Arc<OnceLock<Result<Arc<MapSource>>>>,
}

impl Job<'_> {
    fn all_of(target: &Target) -> impl Iterator<Item = Job<'_>> {
        let (alone, source) = (target.is_audited_alone.then_some(None), Arc::new(OnceLock::new()));
        let missions = alone.into_iter().chain(target.missions.iter().map(|path| Some(path.as_path())));
        missions.enumerate().map(move |(at, mission)| Job {
            target,
            mission,
            is_first: at == 0,
            source: source.clone(),
        })
    }

    fn file(&self) -> &Path {
        self.mission.unwrap_or(&self.target.map)
    }

    /// `None` for a map that cannot be read, and for a file of templates that is only named like a mission.
    fn run(&self, auditor: &Auditor) -> Result<Option<Audited>> {
        let (target, args) = (self.target, auditor.scene);
        let read = || args.files.load(&target.map, (*target.game).clone()).map(Arc::new);
        let was_found = self.mission.is_some_and(|path| !target.named_missions.contains(path));
        let Ok(source) = self.source.get_or_init(read) else {
            let alone = self.mission.map(|path| without_map(auditor, path, &target.game, !was_found, true));
            return alone.transpose().map(Option::flatten);
        };
        let mission =
            self.mission.or(args.settings.mission.as_deref()).map(|path| source.mission(path)).transpose()?;
        if was_found && mission.as_ref().is_some_and(|mission| !mission.is_mission()) {
            return Ok(None);
        }
        let scene = args.load_on(source, mission, &auditor.nests)?;
        let skips_mesh = !self.is_first && scene.map.mesh_source == source.map.mesh_source;
        let journal = auditor.journal.filter(|path| !skips_mesh && journal::is_of_map(path, &scene.map.name));
        auditor.on_map(scene, journal, skips_mesh).map(Some)
    }
}

/// `None` for a file of templates that the command did not name.
fn without_map(
    auditor: &Auditor,
    path: &Path,
    game: &GameDirs,
    was_named: bool,
    expects_map: bool,
) -> Result<Option<Audited>> {
    let mission = Some(Mission::load(path, game)?).filter(|mission| was_named || mission.is_mission());
    mission.map(|mission| auditor.without_map(auditor.scene.lone(mission)?, expects_map)).transpose()
}

pub(super) fn run(paths: &[PathBuf], auditor: &Auditor, results: &mut Results) -> Result<()> {
    let Targets { maps, unpaired, failed } = Targets::find(paths, auditor.scene)?;
    failed.into_iter().for_each(|(file, error)| results.fail(&file, &error));
    let count = maps.iter().map(|target| usize::from(target.is_audited_alone) + target.missions.len());
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")?;
    let bar = ProgressBar::new((count.sum::<usize>() + unpaired.len()) as u64).with_style(style);

    let (mut of_map, mut passed_over) = (BTreeSet::new(), 0);
    let jobs = maps.iter().flat_map(Job::all_of);
    in_order(
        &bar,
        jobs,
        Job::file,
        |job| job.run(auditor),
        |job, outcome| {
            if job.is_first {
                of_map.clear();
                match job.source.get() {
                    Some(Err(error)) if job.target.is_passed_over(error) => passed_over += 1,
                    Some(Err(error)) => results.fail(&job.target.map, error),
                    _ => {}
                }
            }
            match outcome {
                Ok(Some(mut audited)) => {
                    match job.mission {
                        Some(_) => audited.pair(&of_map),
                        None => of_map.extend(audited.marks.iter().map(|mark| mark.identity.clone())),
                    }
                    results.add(&audited)?;
                }
                Ok(None) => {}
                Err(error) => results.fail(job.file(), &error),
            }
            Ok(())
        },
    )?;

    let expects_map = !unpaired.is_empty() && maps.iter().any(Target::has_entities);
    let alone =
        |each: &Unpaired| without_map(auditor, &each.mission, &each.game, each.was_named, expects_map);
    in_order(
        &bar,
        unpaired.into_iter(),
        |each| &each.mission,
        alone,
        |each, outcome| {
            match outcome {
                Ok(audited) => audited.map_or(Ok(()), |audited| results.add(&audited))?,
                Err(error) => results.fail(&each.mission, &error),
            }
            Ok(())
        },
    )?;
    bar.finish_and_clear();
    if passed_over > 0 {
        let maps = counted(passed_over, "map");
        output::note(format_args!("passed over {maps} with no mesh, no mission and no mvm_ name"));
    }
    Ok(())
}

/// Does the jobs a few at a time on all cores, and gives `take` each with its outcome, in their order.
fn in_order<J: Sync, T: Send>(
    bar: &ProgressBar,
    mut jobs: impl Iterator<Item = J>,
    file: impl Fn(&J) -> &Path + Sync,
    work: impl Fn(&J) -> T + Sync,
    mut take: impl FnMut(&J, T) -> Result<()>,
) -> Result<()> {
    loop {
        let some: Vec<_> = jobs.by_ref().take(JOBS_PER_CORE * rayon::current_num_threads()).collect();
        if some.is_empty() {
            return Ok(());
        }
        let outcomes = some.par_iter().with_max_len(1).map(|job| {
            bar.set_message(printable(&file_name(file(job))));
            let outcome = work(job);
            bar.inc(1);
            outcome
        });
        let outcomes: Vec<_> = outcomes.collect();
        bar.suspend(|| some.iter().zip(outcomes).try_for_each(|(job, outcome)| take(job, outcome)))?;
    }
}
