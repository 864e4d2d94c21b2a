//! Turns the runs of one wave into its ending, and into findings on the WaveSpawns that hold it up.

use std::collections::BTreeSet;

use navwise_maps::{End, Hold, Mission, Release, Stillness, Support, WaveSpawn};

use super::causes::{self, Cause};
use super::play::{INSTANT, MissionPlay, Trial, WavePlay};
use super::{Ending, quoted, spawn_label, waits, wave_list};
use crate::rule::rules;
use crate::words::called;
use crate::{Finding, Rule, Severity};

rules! {
    WAVE_RETRY = "wave_retry", Error {
        means: "A wave ends when it is first played, and cannot end once it has been lost and is tried again.",
        why: "After a loss the map starts afresh, without what the earlier waves have fired.",
        fix: "Fire what the wave needs from its own `InitWaveOutput`.",
    }
    WAVE_NEEDS_GATE = "wave_needs_gate", Warning {
        means: "A wave ends only if the robots take a gate, or only if they do not take it as soon as they can.",
        why: "Whether the wave ends depends on the gate.",
        fix: "Add a `Where` that is enabled in the other stage.",
    }
    WAVE_NEEDS_BOMB = "wave_needs_bomb", Warning {
        means: "The wave waits for a teleporting engineer, which has a nest only once the bomb has moved. A note \
            if endless support brings carriers.",
        why: "Players who hold the bomb at home hold up the wave.",
        fix: "Make the engineer support, or add a nest near the spawn.",
    }
    WAVE_NEEDS_EVENT = "wave_needs_event", Note {
        means: "A wave ends only through something that is not played, such as a trigger, a counter, a function of \
            a script, or the bomb under `ReverseWinConditions`.",
        why: "The audit takes that to happen and plays on, so the wave's ending is `conditional`.",
        fix: "Nothing, if that is how the wave is meant to end.",
    }
}

/// Returns the wave's ending.
pub(super) fn check(
    mission: &Mission,
    wave: &WavePlay,
    trials: &[Trial],
    found: &mut Vec<Finding>,
) -> Ending {
    let (mut ending, mut reported) = (Ending::Ends, BTreeSet::new());
    for trial in trials {
        let stalls = if trial.run.end == End::Stalled { culprits(mission, wave, trial) } else { Vec::new() };
        let stalls = stalls.into_iter().filter(|(index, _)| reported.insert(*index)).collect::<Vec<_>>();
        let mut results: Vec<_> = stalls
            .into_iter()
            .map(|(index, cause)| (index, stall(mission, wave, trials, trial, index, cause)))
            .collect();
        // No robot dies the moment that it spawns, so its own inputs are not in doubt.
        let releases = trial
            .run
            .releases
            .iter()
            .filter(|_| trial.scenario.players != INSTANT || std::ptr::eq(trial, &trials[0]));
        let releases = releases.filter(|release| reported.insert(release.spawn));
        results.extend(releases.map(|release| (release.spawn, released(mission, wave, trial, release))));
        for (index, (finding, result)) in results {
            // One note says why a wave is undecided.
            let is_said = found
                .last()
                .is_some_and(|last| (last.rule, last.wave) == (Rule::WAVE_NEEDS_EVENT, Some(wave.number)));
            if !(is_said && finding.rule == Rule::WAVE_NEEDS_EVENT) {
                found.push(finding.of_spawn(wave, &wave.wave.spawns[index]));
            }
            ending = ending.max(result);
        }
    }
    let possible = std::cell::LazyCell::new(|| mission.possibilities(wave.number, wave.run()));
    let at_risk =
        (0..wave.is_needed.len()).filter(|index| wave.is_needed[*index] && !reported.contains(index));
    for index in at_risk.filter(|_| !mission.is_reversed) {
        if let Some(finding) =
            risk(wave, trials, index).or_else(|| unplayed_risk(mission, wave, trials, index, &|| &*possible))
        {
            found.push(finding.of_spawn(wave, &wave.wave.spawns[index]));
            ending = ending.max(Ending::Conditional);
        }
    }
    ending
}

/// The WaveSpawns that are the cause of a stall, and do not only suffer from it. Never empty.
fn culprits(mission: &Mission, wave: &WavePlay, trial: &Trial) -> Vec<(usize, Cause)> {
    let (spawns, runs) = (&wave.wave.spawns, &trial.run.spawns);
    let is_over =
        spawns.iter().zip(runs).all(|(spawn, run)| spawn.support != Support::No || run.done.is_some());
    let stuck = runs
        .iter()
        .enumerate()
        .filter(|(index, run)| run.done.is_none() && (wave.is_needed[*index] || is_over));
    let stuck = stuck.filter_map(|(index, run)| Some((index, run.unfinished?)));
    let mut own: Vec<_> = stuck
        .filter(|&(index, hold)| {
            hold != Hold::Wait && !(hold == Hold::Endless && spawns[index].support != Support::No)
        })
        .collect();
    let is_secondary = |&(index, hold): &(usize, Hold)| {
        hold == Hold::Slots && !causes::is_too_large(mission, &spawns[index])
    };
    if let Some(&paused) = own.iter().find(|(_, hold)| *hold == Hold::Paused) {
        own = vec![paused];
    } else if !own.iter().all(is_secondary) {
        own.retain(|stuck| !is_secondary(stuck));
    }
    let mut own: Vec<_> = own
        .into_iter()
        .map(|(index, hold)| (index, causes::of_spawn(mission, spawns, index, hold, &trial.run)))
        .collect();
    // A wave that was written with no Where at all has one fault.
    let is_placeless = |spawn: &WaveSpawn| !spawn.robots.has_where();
    let lacks_place = |(_, cause): &(usize, Cause)| cause.rule == Rule::WAVE_NO_SPAWN_POINT;
    if own.len() > 1 && spawns.iter().all(is_placeless) && own.iter().all(lacks_place) {
        own.truncate(1);
        own[0].1.what += ". No other WaveSpawn of the wave has one either";
    }
    own.extend(waits::never_starting(wave, &trial.run));
    own
}

fn stall(
    mission: &Mission,
    wave: &WavePlay,
    trials: &[Trial],
    trial: &Trial,
    index: usize,
    cause: Cause,
) -> (Finding, Ending) {
    let (number, Cause { rule, what, fix }) = (wave.number, cause);
    let gets_past = |other: &&Trial| other.run.end != End::Stalled || other.run.spawns[index].done.is_some();
    let passing: Vec<_> = trials.iter().filter(gets_past).collect();
    let gate_fix = || match rule {
        Rule::WAVE_NO_SPAWN_POINT => "Give it a Where for each stage of the map.".into(),
        _ => fix.clone(),
    };
    let unless = format!("Wave {number} cannot end if {}", trial.label());
    let (rule, severity, ending, start, fix) = if mission.is_reversed {
        let start = format!("Wave {number} ends only by ReverseWinConditions");
        let is_slip = [Rule::WAVE_SPAWN_COUNT, Rule::WAVE_NO_SPAWN_POINT].contains(&rule);
        match is_slip && trial.is_plain() && wave.wave.spawns[index].brings_robots() {
            true => (rule, Severity::Warning, Ending::Conditional, start, fix),
            false => (
                Rule::WAVE_NEEDS_EVENT,
                Severity::Note,
                Ending::Conditional,
                start,
                Rule::WAVE_NEEDS_EVENT.fix().into(),
            ),
        }
    } else if trial.run.spawns[index].unfinished == Some(Hold::Endless) {
        (rule, Severity::Warning, Ending::Conditional, format!("Wave {number} is all but endless"), fix)
    } else if trial.scenario.gates > 0 {
        (Rule::WAVE_NEEDS_GATE, Severity::Warning, Ending::Conditional, unless, gate_fix())
    } else if trial.scenario.is_retry {
        let fix = format!("After a loss the map starts afresh. {}", Rule::WAVE_RETRY.fix());
        (Rule::WAVE_RETRY, Severity::Error, Ending::Conditional, unless, fix)
    } else if trial.scenario.draw.is_some() {
        (rule, Severity::Error, Ending::Never, unless, fix)
    } else if passing.iter().any(|other| other.is_plain()) {
        let severity = if std::ptr::eq(trial, &trials[0]) { Severity::Error } else { Severity::Warning };
        (rule, severity, Ending::Conditional, unless, fix)
    } else if let Some(opening) = passing.iter().find(|other| other.scenario.gates > 0) {
        let gate = &opening.run.map.entities()[opening.run.gates[opening.run.gates.len() - 1].1];
        let start = format!("Wave {number} ends only if the robots take the {}", called("gate", &gate.name));
        (Rule::WAVE_NEEDS_GATE, Severity::Warning, Ending::Conditional, start, gate_fix())
    } else if let Some(other) = passing.first() {
        (
            rule,
            Severity::Error,
            Ending::Never,
            format!("Wave {number} cannot end unless {}", other.label()),
            fix,
        )
    } else {
        (rule, Severity::Error, Ending::Never, format!("Wave {number} cannot end"), fix)
    };
    let label = spawn_label(&wave.wave.spawns[index]);
    (Finding::new(rule, severity, format!("{start}: {label} {what}."), fix), ending)
}

/// A stall that something unplayed may end. In a mission with scripts or wave control, that is how it is written.
fn released(mission: &Mission, wave: &WavePlay, trial: &Trial, release: &Release) -> (Finding, Ending) {
    let (number, spawn) = (wave.number, &wave.wave.spawns[release.spawn]);
    let (label, condition) = (spawn_label(spawn), &release.condition);
    let when = if trial.is_plain() {
        format!("Wave {number}")
    } else {
        format!("If {}, wave {number}", trial.label())
    };
    let lacks_place =
        matches!(release.hold, Hold::DisabledSpawnPoints | Hold::NoNest | Hold::NoCarrier | Hold::Trapped(_));
    let is_slip = release.hold == Hold::NoSpawnPoint
        && spawn
            .robots
            .spawn_points
            .iter()
            .any(|point| causes::likely_point(&trial.run.map, &point.name).is_some());
    let finding =
        if is_slip || (lacks_place && !mission.is_extended && mission.scripts.iter().next().is_none()) {
            let Cause { rule, what, fix } = causes::of_robots(&spawn.robots, release.hold, &trial.run.map);
            Finding::new(
                rule,
                Severity::Warning,
                format!("{when} ends only if {condition}: {label} {what}."),
                fix,
            )
        } else {
            let message = format!("{when} is held open by {label}, and ends only if {condition}.");
            Finding::new(Rule::WAVE_NEEDS_EVENT, Severity::Note, message, Rule::WAVE_NEEDS_EVENT.fix())
        };
    (finding, Ending::Conditional)
}

/// A WaveSpawn that spawns in the runs, but only with luck.
fn risk(wave: &WavePlay, trials: &[Trial], index: usize) -> Option<Finding> {
    let (spawn, number) = (&wave.wave.spawns[index], wave.number);
    if let Some(point) = trials.iter().find_map(|trial| trial.run.spawns[index].refusing) {
        let point = &wave.run().entities()[point];
        let message = format!(
            "Wave {number} cannot end once {} draws the {}. Its area refuses robots, and the game keeps trying \
             the same place.",
            spawn_label(spawn),
            called("spawn point", &point.name)
        );
        let fix = "Move that spawn point, clear NO_SPAWNING from its area, or add `RandomSpawn 1`.";
        return Some(Finding::new(Rule::WAVE_NO_SPAWN_POINT, Severity::Warning, message, fix).on(point));
    }
    if let Some(stillness) = trials[0].run.spawns[index].may_trap {
        let Cause { rule, what, fix } =
            causes::of_robots(&spawn.robots, Hold::Trapped(stillness), wave.run());
        let message = format!(
            "Wave {number} cannot end if its RandomChoice draws badly: {} {what}.",
            spawn_label(spawn)
        );
        return Some(Finding::new(rule, Severity::Warning, message, fix));
    }
    let run = &trials.iter().find(|trial| trial.run.spawns[index].needed_carrier)?.run;
    let mut endless =
        wave.wave.spawns.iter().zip(&run.spawns).filter(|(spawn, run)| spawn.is_endless() && run.spawned > 0);
    let (severity, more) = match endless.any(|(spawn, _)| spawn.robots.bots().any(|bot| bot.can_carry)) {
        true => (Severity::Note, "Endless support keeps bringing carriers."),
        false => (Severity::Warning, "If the defenders stop every carrier before that, the wave never ends."),
    };
    let message = format!(
        "Wave {number} ends only if the bomb gets far enough: {} has a teleporting engineer, and the game has no \
         nest for it while the bomb is at home. {more}",
        spawn_label(spawn)
    );
    let fix =
        "Move the engineer to a Mission block or to support, or add a nest that `navwise tune` suggests.";
    Some(Finding::new(Rule::WAVE_NEEDS_BOMB, severity, message, fix))
}

/// What no run shows: a script that may take the spawn points away, and with no map a robot that stands still.
fn unplayed_risk<'p>(
    mission: &Mission,
    wave: &WavePlay,
    trials: &[Trial],
    index: usize,
    possible: &dyn Fn() -> &'p navwise_maps::Possibilities<'p>,
) -> Option<Finding> {
    let (spawn, number, map) = (&wave.wave.spawns[index], wave.number, wave.run());
    if spawn.robots.is_relative
        || !spawn.brings_robots()
        || trials[0].run.spawns[index].spawned == 0
        || trials[0].run.end == End::Finished
    {
        return None;
    }
    let mut points = spawn.robots.spawn_points.iter().flat_map(|point| map.spawn_points(&point.name));
    if !map.has_map() {
        // A spawn point that the mission adds is seldom in a spawn room.
        let hold = Hold::Trapped(Stillness::NoGoal);
        let is_idle =
            spawn.robots.bots().any(|bot| bot.stillness == Some(Stillness::NoGoal) && !bot.is_follower);
        if !is_idle || points.next().is_some() || possible().condition_for(&spawn.robots, hold, map).is_some()
        {
            return None;
        }
        let Cause { rule, what, fix } = causes::of_robots(&spawn.robots, hold, map);
        let message = format!(
            "Wave {number} cannot end if the spawn point is in a spawn room: {} {what}.",
            spawn_label(spawn)
        );
        return Some(Finding::new(rule, Severity::Warning, message, fix));
    }
    if mission.scripts.iter().all(|script| script.is_followed()) || spawn.robots.bots().next().is_none() {
        return None;
    }
    let disabler = |point: usize| {
        let entity = &map.entities()[point];
        possible().script_disabling(entity, point).filter(|_| possible().enabler_of(entity, point).is_none())
    };
    let script = points.map(disabler).reduce(|first, next| next.and(first))??;
    let message = format!(
        "Wave {number} cannot end if {script} disables the spawn points of {} too soon. It names them, and nothing \
         enables them again.",
        spawn_label(spawn)
    );
    Some(Finding::new(
        Rule::WAVE_NO_SPAWN_POINT,
        Severity::Warning,
        message,
        "Add a Where that stays enabled.",
    ))
}

/// Followers that the waves wait for, and that have nothing to do once their leader is dead.
pub(super) fn idle_followers(play: &MissionPlay) -> Option<Finding> {
    let idle = play.waves.iter().filter(|_| !play.mission.is_reversed).filter_map(|wave| {
        let mut needed = wave
            .wave
            .spawns
            .iter()
            .zip(&wave.is_needed)
            .filter(|(spawn, is_needed)| **is_needed && spawn.brings_robots());
        let (spawn, bot) = needed.find_map(|(spawn, _)| {
            Some((
                spawn,
                spawn
                    .robots
                    .bots()
                    .find(|bot| bot.is_follower && bot.stillness == Some(Stillness::NoGoal))?,
            ))
        })?;
        let possible = play.mission.possibilities(wave.number, wave.run());
        let is_scripted = bot.tags.iter().any(|tag| possible.script_naming(&tag.name).is_some());
        (!is_scripted).then_some((wave, spawn, bot))
    });
    let idle: Vec<_> = idle.collect();
    let &(wave, spawn, bot) = idle.first()?;
    let message = format!(
        "In {}, squads such as that of {} have a follower, {}, with IgnoreFlag and no other goal. It stops when its \
         leader dies, and if it is still in the spawn room then, nothing hurts it and the wave cannot end.",
        wave_list(idle.iter().map(|(wave, ..)| wave.number)),
        spawn_label(spawn),
        quoted(&bot.name)
    );
    let rule = Rule::WAVE_ROBOT_IN_SPAWN;
    Some(Finding::new(rule, Severity::Warning, message, rule.fix()).of_spawn(wave, spawn))
}
