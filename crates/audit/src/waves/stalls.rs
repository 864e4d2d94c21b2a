//! WaveSpawns and `Mission` blocks that start and cannot spawn.

use std::collections::BTreeMap;

use navwise_maps::{Kind, Robots, Run, WaveSpawn};

use super::obstacles::Obstacle;
use super::play::{MissionPlay, StagePlay, WavePlay};
use super::switches::Switches;
use super::{Ending, quoted, spawn_label, wave_list};
use crate::words::{called, likely_meant, listed};
use crate::{Finding, Rule, Severity};

/// An obstacle in words.
struct Cause {
    rule: Rule,
    why: String,
    fix: String,
}

pub(super) fn check(play: &MissionPlay, wave: &WavePlay, found: &mut Vec<Finding>) -> Ending {
    let mut worst = Ending::Ends;
    for (index, spawn) in wave.wave.spawns.iter().enumerate() {
        let result = erased(wave, index).or_else(|| stall(play, wave, index)).or_else(|| risk(wave, index));
        if let Some((finding, ending)) = result {
            found.push(finding.of_spawn(wave, spawn));
            worst = worst.max(ending);
        }
    }
    worst
}

fn erased(wave: &WavePlay, index: usize) -> Option<(Finding, Ending)> {
    let spawn = &wave.wave.spawns[index];
    let finding =
        erased_finding(wave.run(), &spawn.robots, &format!("wave {}", wave.number), &spawn_label(spawn))?;
    Some((finding, if spawn.support == navwise_maps::Support::No { Ending::Early } else { Ending::Ends }))
}

fn erased_finding(run: &Run, robots: &Robots, waves: &str, label: &str) -> Option<Finding> {
    let point = robots.erased_by(run)?;
    let message = format!(
        "In {waves}, the robots of {label} never come. No spawn point is named {} (line {}), and after the \
         spawner block such a Where makes the game drop the spawner.",
        quoted(&point.name),
        point.place.line
    );
    Some(
        Finding::new(Rule::WAVE_SPAWNER_ERASED, Severity::Warning, message, rename(run, &point.name))
            .naming(&point.name),
    )
}

fn stall(play: &MissionPlay, wave: &WavePlay, index: usize) -> Option<(Finding, Ending)> {
    let (spawn, number) = (&wave.wave.spawns[index], wave.number);
    let (stalled, passed): (Vec<&StagePlay>, Vec<_>) =
        wave.stages.iter().partition(|stage| stage.attempts[index].obstacle.is_some());
    // A stage with no gate lost says most, so it is the one that is described.
    let first = stalled.iter().min_by_key(|stage| stage.stage.gates)?;
    let (run, obstacle) = (first.stage.state.run(), first.attempts[index].obstacle?);
    let Cause { rule, why, fix } = describe(play, run, &spawn.robots, Some(spawn), obstacle);
    let (label, stage) = (spawn_label(spawn), quoted(&first.stage.name));
    let opening = passed.iter().min_by_key(|stage| stage.stage.gates).filter(|stage| stage.stage.gates > 0);
    let switch = || match obstacle == Obstacle::DisabledSpawnPoints && first.attempts[index].has_lapsed {
        true => Some("its robots come before a delayed output disables their spawn point".into()),
        false => Switches::new(play, run).that_lifts(&spawn.robots, obstacle),
    };

    let (rule, severity, ending, start) = if !wave.is_needed[index] {
        // Support that comes in some stages only is how gate missions are written.
        // Support with no Where at all is the usual way to show an icon and no robot.
        let is_icon = obstacle == Obstacle::UnknownSpawnPoint && spawn.robots.spawn_points.is_empty();
        if is_icon || !passed.is_empty() || (obstacle == Obstacle::DisabledSpawnPoints && switch().is_some())
        {
            return None;
        }
        (rule, Severity::Warning, Ending::Ends, format!("In wave {number}, some support never comes"))
    } else if first.stage.gates > 0 {
        let start = format!("Wave {number} cannot end if the robots take a gate too soon (stage {stage})");
        (Rule::WAVE_NEEDS_GATE, Severity::Warning, Ending::Conditional, start)
    } else if let Some(opening) = opening {
        let start = format!(
            "Wave {number} ends only if the robots take a gate (stage {})",
            quoted(&opening.stage.name)
        );
        (Rule::WAVE_NEEDS_GATE, Severity::Warning, Ending::Conditional, start)
    } else if let Some(switch) = switch() {
        (rule, Severity::Warning, Ending::Conditional, format!("Wave {number} ends only if {switch}"))
    } else if play.mission.is_reversed {
        (
            rule,
            Severity::Warning,
            Ending::Conditional,
            format!("Wave {number} ends only by ReverseWinConditions"),
        )
    } else if passed.is_empty() {
        (rule, Severity::Error, Ending::Never, format!("Wave {number} cannot end"))
    } else {
        (rule, Severity::Error, Ending::Never, format!("Wave {number} cannot end in the stage {stage}"))
    };
    let fix = match (rule, obstacle) {
        (Rule::WAVE_NEEDS_GATE, Obstacle::DisabledSpawnPoints) => {
            "Give it a Where for each stage of the map.".into()
        }
        _ => fix,
    };
    let finding = Finding::new(rule, severity, format!("{start}: {label} cannot spawn, as {why}."), fix);
    Some((finding, ending))
}

/// A WaveSpawn that can spawn, but only with luck.
fn risk(wave: &WavePlay, index: usize) -> Option<(Finding, Ending)> {
    let (spawn, number) = (&wave.wave.spawns[index], wave.number);
    if !wave.is_needed[index] {
        return None;
    }
    let refusing = wave
        .stages
        .iter()
        .find_map(|play| Some(&play.stage.state.run().entities()[play.attempts[index].refusing?]));
    if let Some(point) = refusing.filter(|_| !spawn.random_spawn) {
        let message = format!(
            "Wave {number} cannot end once {} draws the {}. Its area refuses robots, and the game keeps trying \
             the same place.",
            spawn_label(spawn),
            called("spawn point", &point.name)
        );
        let fix = "Move that spawn point, clear NO_SPAWNING from its area, or add `RandomSpawn 1`.";
        return Some((
            Finding::new(Rule::WAVE_NO_SPAWN_POINT, Severity::Warning, message, fix).on(point),
            Ending::Conditional,
        ));
    }
    let stage = wave.stages.iter().find(|stage| stage.attempts[index].needs_carrier)?;
    let (severity, more) = match stage.has_endless_carriers {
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
    Some((Finding::new(Rule::WAVE_NEEDS_BOMB, severity, message, fix), Ending::Conditional))
}

/// Each `Mission` block that cannot spawn in some wave, whichever stage is played.
pub(super) fn check_populators(play: &MissionPlay, found: &mut Vec<Finding>) {
    let mut failures = BTreeMap::<_, (_, _, _, Vec<usize>)>::new();
    for wave in &play.waves {
        for (index, &populator) in wave.populators.iter().enumerate() {
            let obstacle = wave.stages[0].populators[index];
            let is_stalled = wave.stages.iter().all(|stage| stage.populators[index].is_some());
            if is_stalled || populator.robots.erased_by(wave.run()).is_some() {
                failures
                    .entry(&populator.place)
                    .or_insert((populator, wave, obstacle, Vec::new()))
                    .3
                    .push(wave.number);
            }
        }
    }
    for (place, (populator, wave, obstacle, numbers)) in failures {
        let (run, robots) = (wave.run(), &populator.robots);
        let (waves, label) = (wave_list(numbers), format!("the {} block at {place}", populator.key));
        let finding = erased_finding(run, robots, &waves, &label).or_else(|| {
            let Cause { rule, why, fix } = describe(play, run, robots, None, obstacle?);
            let (severity, unless) = match Switches::new(play, run).that_lifts(robots, obstacle?) {
                Some(switch) => (Severity::Note, format!(" They come only if {switch}.")),
                None => (Severity::Warning, " The wave goes on without them.".into()),
            };
            Some(Finding::new(
                rule,
                severity,
                format!("In {waves}, {label} spawns no robots, as {why}.{unless}"),
                fix,
            ))
        });
        found.extend(finding.map(|finding| finding.in_wave(wave.number).written_at(place)));
    }
}

fn describe(
    play: &MissionPlay,
    run: &Run,
    robots: &Robots,
    spawn: Option<&WaveSpawn>,
    obstacle: Obstacle,
) -> Cause {
    const ADD_NESTS: &str =
        "Enable or add nests where `navwise tune` suggests, or take TeleportToHint from the engineer.";
    let (count, max_active) = spawn.map_or((0, 0), |spawn| (spawn.spawn_count, spawn.max_active));
    let limit = play.mission.robot_limit;
    let names = listed(robots.spawn_points.iter().map(|point| quoted(&point.name)));
    let engineer = robots.bots().find(|bot| bot.teleports).map_or(String::new(), |bot| quoted(&bot.name));
    let (rule, why, fix): (_, _, String) = match obstacle {
        Obstacle::MaxActive => (
            Rule::WAVE_SPAWN_COUNT,
            format!("its MaxActive of {max_active} leaves no room for its SpawnCount of {count}"),
            format!("Raise MaxActive to at least {}, or lower SpawnCount.", count.max(1)),
        ),
        Obstacle::RobotLimit => (
            Rule::WAVE_SPAWN_COUNT,
            format!("its SpawnCount of {count} is above the limit of {limit} robots (tf_mvm_max_invaders)"),
            format!("Lower SpawnCount to {limit} or less."),
        ),
        Obstacle::SquadSize => (
            Rule::WAVE_SPAWN_COUNT,
            format!("its squad is larger than the limit of {limit} robots (tf_mvm_max_invaders)"),
            "Split the squad.".into(),
        ),
        Obstacle::UnknownSpawnPoint => match robots.spawn_points.first() {
            Some(point) => (
                Rule::WAVE_NO_SPAWN_POINT,
                format!("no spawn point is named {names}"),
                rename(run, &point.name),
            ),
            None => (Rule::WAVE_NO_SPAWN_POINT, "it has no Where".into(), rename(run, "")),
        },
        Obstacle::DisabledSpawnPoints => (
            Rule::WAVE_NO_SPAWN_POINT,
            format!("every spawn point named {names} is disabled"),
            "Fire the relay that enables them, or add a Where that is enabled then.".into(),
        ),
        Obstacle::RefusedSpawnPoints => (
            Rule::WAVE_NO_SPAWN_POINT,
            format!("every enabled spawn point named {names} is on a NO_SPAWNING area or has no area at all"),
            "Move the spawn points, or clear NO_SPAWNING from their areas.".into(),
        ),
        Obstacle::NoNest => (
            Rule::MISSION_NO_NEST,
            format!("the engineer {engineer} teleports to a nest, and {}", nest_lack(run)),
            ADD_NESTS.into(),
        ),
        Obstacle::NoCarrier => (
            Rule::MISSION_NO_NEST,
            format!(
                "the game has no nest for the teleporting engineer {engineer} while the bomb is at home, and no \
                 robot comes before it that could carry the bomb"
            ),
            format!("Add support that carries the bomb. Or: {ADD_NESTS}"),
        ),
    };
    Cause { rule, why, fix }
}

pub(super) fn nest_lack(run: &Run) -> &'static str {
    let nests: Vec<_> =
        (0..run.entities().len()).filter(|&index| run.entities()[index].kind == Kind::Nest).collect();
    if nests.is_empty() {
        "the map has no nests"
    } else if nests.iter().any(|&index| run.is_enabled(index)) {
        "the game never picks any of the enabled nests"
    } else {
        "every nest is disabled"
    }
}

/// Advice for a name that no spawn point has.
pub(super) fn rename(run: &Run, name: &str) -> String {
    let points = run
        .entities()
        .iter()
        .filter(|entity| entity.kind == Kind::SpawnPoint && entity.team == navwise_maps::BLU);
    let mut names: Vec<_> = points.map(|point| point.name.as_str()).filter(|name| !name.is_empty()).collect();
    names.sort_unstable();
    names.dedup();
    match likely_meant(name, names.iter().copied()) {
        Some(likely) => format!("Did you mean {}?", quoted(likely)),
        None if names.is_empty() => {
            "Give the robots' info_player_teamspawn entities a name, and use it.".into()
        }
        None => format!("Use a spawn point of this map: {}.", listed(names.into_iter().map(quoted))),
    }
}
