//! WaveSpawns that never start, and waves that end too soon or too late.

use navwise_maps::{End, Hold, Mission, Support, Wave, WaveRun, WaveSpawn};

use super::causes::Cause;
use super::play::{Trial, WavePlay};
use super::{Ending, quoted, spawn_label};
use crate::rule::rules;
use crate::words::{counted, likely_meant, listed};
use crate::{Finding, Rule, Severity};

rules! {
    WAVE_NEVER_STARTS = "wave_never_starts", Error {
        means: "A WaveSpawn waits for endless support or in a cycle, or the wave ends before its wait does. A \
            warning if that depends on how quickly robots die.",
        why: "The game goes through the WaveSpawns once a tick, in order, and ends the wave when all that are not \
            waiting are done. So the wave hangs if endless support runs, and else ends without the robots that wait.",
        fix: "Wait for a WaveSpawn that finishes, and that is listed earlier.",
    }
    WAVE_UNKNOWN_WAIT = "wave_unknown_wait", Warning {
        means: "A wait names no WaveSpawn of its wave. A note unless an earlier WaveSpawn has a similar name, \
            and a wait for that one would start it later.",
        why: "The game ignores the name and starts the WaveSpawn at once.",
        fix: "Correct the name.",
    }
    WAVE_LATE_END = "wave_late_end", Warning {
        means: "A timer, which is a WaveSpawn with no robots, is still running 10 s after the last robot has died, \
            although it started before.",
        why: "The wave waits for the timer, and the players stand about with nothing to fight.",
        fix: "Give the timer `Support Limited`.",
    }
}

/// Seconds with nothing to fight that players notice.
const NOTICED: f64 = 10.0;

/// For each WaveSpawn that never started, one that it was still waiting for as the run stopped.
fn blockers(wave: &Wave, run: &WaveRun) -> Vec<Option<usize>> {
    let (spawns, groups) = (&wave.spawns, wave.groups());
    let blocker = |(index, spawn): (usize, &WaveSpawn)| {
        let members = |name: &str| groups.get(&name.to_ascii_lowercase()).into_iter().flatten().copied();
        let unspawned = members(&spawn.wait_for_spawned)
            .filter(|&on| run.spawns[on].unfinished.is_some_and(|hold| hold != Hold::Deaths));
        let living = members(&spawn.wait_for_dead).filter(|&on| run.spawns[on].unfinished.is_some());
        let is_waiting = run.spawns[index].unfinished == Some(Hold::Wait);
        // One that waits itself leads to the cause, if there is a cycle.
        unspawned
            .chain(living)
            .filter(|_| is_waiting)
            .min_by_key(|&on| (on != index, run.spawns[on].start.is_some()))
    };
    spawns.iter().enumerate().map(blocker).collect()
}

/// The WaveSpawns whose own waits are why they, and others after them, never start.
pub(super) fn never_starting(wave: &WavePlay, run: &WaveRun) -> Vec<(usize, Cause)> {
    const DROP_WAIT: &str = "Remove or change its WaitForAllSpawned or WaitForAllDead.";
    let (spawns, blockers) = (&wave.wave.spawns, blockers(wave.wave, run));
    let (mut causes, mut visit) = (Vec::new(), vec![usize::MAX; spawns.len()]);
    let is_waiting =
        |&index: &usize| wave.is_needed[index] && run.spawns[index].unfinished == Some(Hold::Wait);
    for start in (0..spawns.len()).filter(is_waiting) {
        let (mut path, mut at) = (Vec::new(), Some(start));
        while let Some(index) = at.filter(|&index| visit[index] == usize::MAX && is_waiting(&index)) {
            visit[index] = start;
            path.push(index);
            at = blockers[index];
        }
        let Some(&last) = path.last() else { continue };
        let (index, why, fix) = match at {
            Some(on) if on == last => (on, "it waits for its own name".into(), DROP_WAIT),
            Some(on) if visit[on] == start => {
                let others = path
                    .iter()
                    .skip_while(|&&index| index != on)
                    .skip(1)
                    .map(|&index| quoted(&spawns[index].name));
                let others = listed(others.collect::<Vec<_>>().into_iter());
                (on, format!("it waits for itself in a cycle through {others}"), DROP_WAIT)
            }
            Some(on)
                if run.spawns[on].unfinished == Some(Hold::Endless) && spawns[on].support != Support::No =>
            {
                let why = format!("it waits for {}, which is endless support", spawn_label(&spawns[on]));
                (last, why, "Give that one `Support Limited`, or wait for another.")
            }
            Some(_) => continue,
            None => {
                let spawn = &spawns[last];
                let name = if spawn.wait_for_dead.is_empty() {
                    &spawn.wait_for_spawned
                } else {
                    &spawn.wait_for_dead
                };
                let why = format!(
                    "it waits for {}, which is listed after it, and the game ends the wave before it looks at the wait again",
                    quoted(name)
                );
                (last, why, "Move it below the WaveSpawn that it waits for.")
            }
        };
        causes.push((
            index,
            Cause { rule: Rule::WAVE_NEVER_STARTS, what: format!("never starts, as {why}"), fix: fix.into() },
        ));
    }
    causes
}

/// Returns [`Ending::Early`] if a run ends without robots that the wave counts.
pub(super) fn check(
    mission: &Mission,
    wave: &WavePlay,
    trials: &[Trial],
    found: &mut Vec<Finding>,
) -> Ending {
    unknown_waits(wave, &trials[0].run, found);
    late_end(wave, trials, found);
    let spawns = &wave.wave.spawns;
    let pays = mission.waves.iter().flat_map(|wave| &wave.spawns).any(|spawn| spawn.currency > 0);
    let lost = |trial: &Trial| -> i64 {
        let skipped = spawns
            .iter()
            .zip(&trial.run.spawns)
            .filter(|(spawn, run)| spawn.support == Support::No && run.unfinished.is_some());
        let real = skipped.filter(|(spawn, _)| trial.run.end == End::Completed && spawn.brings_robots());
        // Robots that carry no money, in a mission that pays, are held back on purpose to show their icons.
        let are_icons = pays && real.clone().all(|(spawn, _)| spawn.currency == 0);
        if are_icons { 0 } else { real.map(|(spawn, _)| i64::from(spawn.total_count.max(1))).sum() }
    };
    let Some(trial) = trials.iter().find(|trial| lost(trial) > 0) else { return Ending::Ends };
    let is_always = trials.iter().filter(|trial| trial.is_plain()).all(|trial| lost(trial) > 0);
    let (severity, when) = if is_always {
        (Severity::Error, String::new())
    } else {
        (Severity::Warning, format!(" if {}", trial.label()))
    };
    let mut causes = never_starting(wave, &trial.run);
    causes.dedup_by(|a, b| a.1.what == b.1.what);
    for (index, Cause { rule, what, fix }) in causes {
        let (robots, label) = (counted(lost(trial) as usize, "robot"), spawn_label(&spawns[index]));
        let message = format!("Wave {} ends early, without {robots}{when}: {label} {what}.", wave.number);
        found.push(Finding::new(rule, severity, message, fix).of_spawn(wave, &spawns[index]));
    }
    Ending::Early
}

fn late_end(wave: &WavePlay, trials: &[Trial], found: &mut Vec<Finding>) {
    let spawns = &wave.wave.spawns;
    let late =
        trials.iter().filter(|trial| trial.is_plain() && trial.run.end == End::Completed).take(1).find_map(
            |trial| {
                let run = &trial.run;
                let is_late = |&index: &usize| {
                    let (spawn, own) = (&spawns[index], &run.spawns[index]);
                    // A timer from the wave's start is how a wave gets its length, and one from a death is an ending.
                    spawn.support == Support::No
                        && spawn.robots.spawner.is_none()
                        && !spawn.wait_for_spawned.is_empty()
                        && own.start.is_some_and(|start| start < run.last_death)
                        && own.done.is_some_and(|done| done > run.last_death + NOTICED)
                };
                Some((trial, (0..spawns.len()).find(is_late)?))
            },
        );
    let Some((trial, index)) = late else { return };
    let message = format!(
        "Wave {} goes on for {:.0} s after its last robot has died if {}: the timer {} is still running, and the wave waits for it.",
        wave.number,
        trial.run.seconds - trial.run.last_death,
        trial.label(),
        spawn_label(&spawns[index]).trim_start_matches("the ")
    );
    let finding = Finding::new(Rule::WAVE_LATE_END, Severity::Warning, message, "Give it `Support Limited`.");
    found.push(finding.of_spawn(wave, &spawns[index]));
}

/// Whether all that wait for the unknown `name` are held by their other wait until a wait for `meant` would be over.
fn waits_as_long(spawns: &[WaveSpawn], run: &WaveRun, name: &str, meant: &[usize]) -> bool {
    let is_over_by = |start: f64, for_deaths: bool| {
        let mut ends =
            meant.iter().map(|&on| if for_deaths { run.spawns[on].done } else { run.spawns[on].last });
        ends.all(|end| end.is_some_and(|end| end < start))
    };
    spawns.iter().zip(&run.spawns).all(|(spawn, own)| {
        let waits = [(&spawn.wait_for_spawned, false), (&spawn.wait_for_dead, true)];
        let mut unknown = waits.into_iter().filter(|(wait, _)| wait.eq_ignore_ascii_case(name));
        unknown.all(|(_, for_deaths)| own.start.is_some_and(|start| is_over_by(start, for_deaths)))
    })
}

fn unknown_waits(wave: &WavePlay, run: &WaveRun, found: &mut Vec<Finding>) {
    /// Each name is compared with all others.
    const MOST: usize = 20;
    let (spawns, groups) = (&wave.wave.spawns, wave.wave.groups());
    let waits = spawns
        .iter()
        .enumerate()
        .flat_map(|(index, spawn)| [(index, &spawn.wait_for_spawned), (index, &spawn.wait_for_dead)]);
    let mut seen = std::collections::BTreeSet::new();
    let unknown =
        waits.filter(|(_, name)| !name.is_empty() && !groups.contains_key(&name.to_ascii_lowercase()));
    for (index, name) in unknown.filter(|(_, name)| seen.insert(name.to_ascii_lowercase())).take(MOST) {
        let spawn = &spawns[index];
        // A wait for endless support would hang the wave.
        let earlier = spawns[..index].iter().rev().filter(|other| !other.is_endless());
        let earlier = earlier.map(|other| other.name.as_str());
        let likely = likely_meant(
            name,
            earlier.filter(|other| !other.is_empty() && !other.eq_ignore_ascii_case(&spawn.name)),
        );
        let message = format!(
            "In wave {}, {} waits for {}, which is not in the wave. That is no wait, so the game starts it without.",
            wave.number,
            spawn_label(spawn),
            quoted(name)
        );
        let (severity, fix) = match likely {
            Some(likely) => {
                let meant = &groups[&likely.to_ascii_lowercase()];
                let is_harmless = waits_as_long(spawns, run, name, meant);
                let severity = if is_harmless { Severity::Note } else { Severity::Warning };
                (severity, format!("Did you mean {}?", quoted(likely)))
            }
            None => (Severity::Note, "Name a WaveSpawn of the same wave, or remove the wait.".into()),
        };
        found.push(
            Finding::new(Rule::WAVE_UNKNOWN_WAIT, severity, message, fix).of_spawn(wave, spawn).naming(name),
        );
    }
}
