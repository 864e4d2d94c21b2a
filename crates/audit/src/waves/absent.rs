//! Support and `Mission` blocks whose robots never come, although the wave goes on without them.

use std::collections::BTreeMap;

use navwise_maps::{End, Hold, Mission, Robots, SpawnRun, Support, WaveRun, WaveSpawn};

use super::causes::{self, Cause};
use super::play::{MissionPlay, Trial, WavePlay};
use super::{quoted, spawn_label, wave_list};
use crate::rule::rules;
use crate::{Finding, Rule, Severity};

rules! {
    WAVE_SUPPORT_TOO_LATE = "wave_support_too_late", Warning {
        means: "Support that carries money waits for the death of the robots that die last, and so spawns none. \
            A note if other robots die last both with quicker and with slower players.",
        why: "The game stops all support when the other robots are dead, and pays nothing for support that has not \
            started.",
        fix: "Wait for an earlier WaveSpawn, or with `WaitForAllSpawned`.",
    }
}

pub(super) fn check_support(mission: &Mission, wave: &WavePlay, trials: &[Trial], found: &mut Vec<Finding>) {
    let (spawns, run) = (&wave.wave.spawns, &trials[0].run);
    let possible = std::cell::LazyCell::new(|| mission.possibilities(wave.number, &run.map));
    for (index, spawn) in
        spawns.iter().enumerate().filter(|(index, spawn)| !wave.is_needed[*index] && spawn.brings_robots())
    {
        // Support that comes in some runs only is how gate missions are written.
        let never_comes = trials.iter().all(|trial| trial.run.spawns[index].spawned == 0);
        let slowest = trials.iter().filter(|trial| trial.is_plain()).map(|trial| &trial.run);
        let slowest = slowest.max_by(|a, b| a.seconds.total_cmp(&b.seconds)).filter(|_| never_comes);
        let hold = if waits_for_the_end(wave, run, index) {
            Some(Hold::Wait)
        } else {
            slowest.and_then(|run| run.spawns[index].unfinished)
        };
        let Some(hold) = hold else { continue };
        let Cause { rule, what, fix } = match hold {
            Hold::Wait if waits_for_the_end(wave, run, index) => {
                let (awaited, rule) = (quoted(&spawn.wait_for_dead), Rule::WAVE_SUPPORT_TOO_LATE);
                let what = format!(
                    "waits for the death of {awaited}, which ends the wave if {}. Its {} credits are then lost",
                    trials[0].label(),
                    spawn.currency
                );
                Cause { rule, what, fix: rule.fix().into() }
            }
            Hold::DisabledSpawnPoints if is_for_a_later_stage(wave, &spawn.robots) => continue,
            Hold::Slots if !causes::is_too_large(mission, spawn) => continue,
            Hold::NoSpawnPoint | Hold::DisabledSpawnPoints | Hold::NoNest | Hold::NoCarrier
                if possible.condition_for(&spawn.robots, hold, &run.map).is_some() =>
            {
                continue;
            }
            Hold::Wait
            | Hold::Delay
            | Hold::Interval
            | Hold::Deaths
            | Hold::Paused
            | Hold::Disabled
            | Hold::Endless
            | Hold::Trapped(_) => continue,
            _ => causes::of_spawn(mission, spawns, index, hold, run),
        };
        let message =
            format!("In wave {}, some support never comes: {} {what}.", wave.number, spawn_label(spawn));
        let mut others = trials[1..].iter().filter(|trial| trial.is_plain());
        let may_come = hold == Hold::Wait && others.all(|trial| trial.run.spawns[index].spawned > 0);
        let severity = if may_come { Severity::Note } else { Severity::Warning };
        found.push(Finding::new(rule, severity, message, fix).of_spawn(wave, spawn));
    }
}

/// Whether one of the robots' spawn points is enabled after some gate, even if no run takes that gate.
fn is_for_a_later_stage(wave: &WavePlay, robots: &Robots) -> bool {
    let mut points = robots.spawn_points.iter().flat_map(|point| wave.run().spawn_points(&point.name));
    points.any(|point| wave.stages.iter().any(|stage| stage.state.is_enabled(point)))
}

/// Whether support that carries money spawns nothing because it waits for the robots that die last.
fn waits_for_the_end(wave: &WavePlay, run: &WaveRun, index: usize) -> bool {
    let spawn = &wave.wave.spawns[index];
    let is_last = |(other, own): (&WaveSpawn, &SpawnRun)| {
        other.support == Support::No
            && other.name.eq_ignore_ascii_case(&spawn.wait_for_dead)
            && own.done.is_some_and(|done| done > run.seconds - 1.0)
    };
    (spawn.currency > 0 && run.spawns[index].spawned == 0 && !spawn.wait_for_dead.is_empty())
        && (run.end == End::Completed && !wave.wave.has_boss)
        && wave.wave.spawns.iter().zip(&run.spawns).any(is_last)
}

/// Each `Mission` block that cannot spawn in some wave, whichever way that is played.
pub(super) fn check_populators(play: &MissionPlay, found: &mut Vec<Finding>) {
    let mut failures = BTreeMap::<_, (_, _, _, Vec<usize>)>::new();
    for wave in &play.waves {
        for (&populator, obstacle) in wave.populators.iter().zip(&wave.obstacles) {
            // A block with no Where at all is the usual way to show an icon and no robot.
            let is_icon = !populator.robots.has_where();
            let is_meant = |hold| {
                is_icon
                    || (hold == Hold::DisabledSpawnPoints && is_for_a_later_stage(wave, &populator.robots))
            };
            if let Some(hold) = obstacle.filter(|&hold| !is_meant(hold)) {
                failures
                    .entry(&populator.place)
                    .or_insert((populator, wave, hold, Vec::new()))
                    .3
                    .push(wave.number);
            }
        }
    }
    for (place, (populator, wave, hold, numbers)) in failures {
        let (run, robots) = (wave.run(), &populator.robots);
        let Cause { rule, what, fix } = causes::of_robots(robots, hold, run);
        let (severity, unless) =
            match play.mission.possibilities(wave.number, run).condition_for(robots, hold, run) {
                Some(condition) => (Severity::Note, format!("Its robots come only if {condition}.")),
                None => (Severity::Warning, "The wave goes on without them.".into()),
            };
        let message =
            format!("In {}, the {} block at {place} {what}. {unless}", wave_list(numbers), populator.key);
        found.push(Finding::new(rule, severity, message, fix).in_wave(wave.number).written_at(place));
    }
}
