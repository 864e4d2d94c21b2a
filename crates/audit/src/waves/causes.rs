//! What holds a WaveSpawn or a `Mission` block, in words.

use navwise_maps::{FOREVER, Hold, Kind, Mission, Robots, Run, Spawner, Stillness, WaveRun, WaveSpawn};

use super::{quoted, spawn_label};
use crate::Rule;
use crate::rule::rules;
use crate::words::{likely_meant, listed};

rules! {
    WAVE_NO_SPAWN_POINT = "wave_no_spawn_point", Error {
        means: "No `Where` names a spawn point that is enabled and takes robots. A warning if the wave does not wait \
            for the robots, if only one of several points is on a `NO_SPAWNING` area, or if a script may disable them \
            all. A note for an unknown name beside a known one.",
        why: "The robots never spawn, and the wave waits for them.",
        fix: "Correct the name, or enable the spawn point.",
    }
    WAVE_SPAWN_COUNT = "wave_spawn_count", Error {
        means: "`SpawnCount` is above `MaxActive`, it or a squad is above the limit on robots, or a squad is empty. \
            A warning for support.",
        why: "The group never fits, so it never spawns.",
        fix: "Lower `SpawnCount`, or raise `MaxActive`.",
    }
    WAVE_NO_SLOTS = "wave_no_slots", Error {
        means: "A group needs more of the 22 shared slots than others leave, even with every robot dead.",
        why: "A WaveSpawn reserves `SpawnCount` slots before it looks for a spawn point, and keeps those that it does \
            not fill until another WaveSpawn starts.",
        fix: "Lower `SpawnCount`, and make each `TotalCount` a multiple of it.",
    }
    WAVE_NEVER_RELEASED = "wave_never_released", Error {
        means: "The wave needs a WaveSpawn that is paused, is disabled, waits an hour or more, or has a `TotalCount` \
            of 2,000 or more, and nothing in the mission or the map can release or finish it. A \
            warning for the `TotalCount`.",
        why: "The wave waits for it.",
        fix: "Send `UnpauseBotSpawning`, `$ResumeWavespawn` or `$FinishWavespawn`, or make it support.",
    }
    WAVE_ROBOT_IN_SPAWN = "wave_robot_in_spawn", Error {
        means: "The wave waits for a robot that has no speed, or has `IgnoreFlag` and no other goal, and that spawns \
            in a spawn room. A warning with no map, and for a squad's follower, which stops when its leader dies.",
        why: "It stands still, and nothing hurts a robot in its spawn room.",
        fix: "Remove `IgnoreFlag`, or add `BehaviorModifiers Push` or an `Action`.",
    }
    MISSION_NO_NEST = "mission_no_nest", Error {
        means: "The game has no nest for an engineer. A warning if the wave does not wait for it.",
        why: "With `TeleportToHint` the engineer never spawns. Without, it stands in the spawn room, where nothing \
            hurts it.",
        fix: "Enable a nest, or take the engineer out.",
    }
}

const ADD_NESTS: &str =
    "Enable or add nests where `navwise tune` suggests, or take TeleportToHint from the engineer.";

pub(super) struct Cause {
    pub(super) rule: Rule,
    /// Words to follow the block's name.
    pub(super) what: String,
    pub(super) fix: String,
}

fn cannot_spawn(rule: Rule, why: impl AsRef<str>, fix: impl Into<String>) -> Cause {
    Cause { rule, what: format!("cannot spawn, as {}", why.as_ref()), fix: fix.into() }
}

/// Whether a WaveSpawn's group would not fit even if every slot were free.
pub(super) fn is_too_large(mission: &Mission, spawn: &WaveSpawn) -> bool {
    let is_large = |spawner: &Spawner| match spawner {
        Spawner::Squad(members) => members.len() as i64 > mission.robot_limit.into(),
        Spawner::Mob(count, _) => *count > mission.robot_limit,
        _ => false,
    };
    spawn.spawn_count > mission.robot_limit || spawn.robots.spawners().any(is_large)
}

/// `spawns` are the WaveSpawns of the wave that `run` played.
pub(super) fn of_spawn(
    mission: &Mission,
    spawns: &[WaveSpawn],
    index: usize,
    hold: Hold,
    run: &WaveRun,
) -> Cause {
    let (spawn, limit) = (&spawns[index], mission.robot_limit);
    let (count, max_active) = (spawn.spawn_count, spawn.max_active);
    let unreleased =
        |what: String, fix: &str| Cause { rule: Rule::WAVE_NEVER_RELEASED, what, fix: fix.into() };
    const FINISH: &str = "If it is meant to hold the wave open, end it with $FinishWavespawn; if it is only for \
        show, give it `Support 1`.";
    match hold {
        Hold::MaxActive => cannot_spawn(
            Rule::WAVE_SPAWN_COUNT,
            format!("its MaxActive of {max_active} leaves no room for its SpawnCount of {count}"),
            if max_active > 0 {
                format!("Raise MaxActive to at least {count}, or lower SpawnCount.")
            } else {
                FINISH.into()
            },
        ),
        Hold::Slots if count > limit => cannot_spawn(
            Rule::WAVE_SPAWN_COUNT,
            format!("its SpawnCount of {count} is above the limit of {limit} robots (tf_mvm_max_invaders)"),
            format!("Lower SpawnCount to {limit} or less."),
        ),
        Hold::Slots if is_too_large(mission, spawn) => cannot_spawn(
            Rule::WAVE_SPAWN_COUNT,
            format!("its squad is larger than the limit of {limit} robots (tf_mvm_max_invaders)"),
            "Split the squad.",
        ),
        Hold::Slots => {
            let holders = spawns
                .iter()
                .zip(&run.spawns)
                .enumerate()
                .filter(|(at, (_, run))| *at != index && run.reserved > 0);
            let holders: Vec<_> = holders
                .map(|(_, (holder, run))| format!("{} keeps {}", spawn_label(holder), run.reserved))
                .collect();
            let others = if holders.is_empty() {
                "robots that cannot die fill too many".into()
            } else {
                listed(holders.into_iter())
            };
            let fix = "A WaveSpawn keeps the slots of a group that it cannot spawn, or that its TotalCount cuts short. \
                Give it a Where that is enabled and a TotalCount that is a multiple of its SpawnCount, or lower SpawnCount.";
            cannot_spawn(
                Rule::WAVE_NO_SLOTS,
                format!("it needs {count} of the {limit} slots, and {others}"),
                fix,
            )
        }
        Hold::Paused => unreleased(
            "cannot spawn, as PauseBotSpawning is in force and nothing lifts it".into(),
            "Send UnpauseBotSpawning to the point_populator_interface.",
        ),
        Hold::Disabled => unreleased(
            "is disabled, and nothing sends it $ResumeWavespawn".into(),
            "Send $ResumeWavespawn with its name to the point_populator_interface, or remove StartDisabled.",
        ),
        Hold::Delay | Hold::Interval => {
            let (key, wait) = if hold == Hold::Delay {
                ("WaitBeforeStarting", spawn.delay)
            } else {
                ("WaitBetweenSpawns", spawn.interval)
            };
            let hours = wait / FOREVER;
            let length = if hours > 1e6 {
                "centuries".into()
            } else if hours >= 48.0 {
                format!("{:.0} days", (hours / 24.0).floor())
            } else {
                format!("{hours:.1} hours")
            };
            unreleased(format!("has a {key} of {length}, and nothing finishes it"), FINISH)
        }
        Hold::Endless => {
            unreleased(format!("has a TotalCount of {}, and nothing finishes it", spawn.total_count), FINISH)
        }
        _ => of_robots(&spawn.robots, hold, &run.map),
    }
}

/// The holds that a `Mission` block can have too.
pub(super) fn of_robots(robots: &Robots, hold: Hold, map: &Run) -> Cause {
    let names = listed(robots.spawn_points.iter().map(|point| quoted(&point.name)));
    let named = |fits: &dyn Fn(&navwise_maps::Bot) -> bool| {
        robots.bots().find(|bot| fits(bot)).map_or(String::new(), |bot| quoted(&bot.name))
    };
    let engineer = named(&|bot| bot.teleports);
    match (hold, robots.spawn_points.first()) {
        (Hold::NoSpawnPoint, Some(point)) => cannot_spawn(
            Rule::WAVE_NO_SPAWN_POINT,
            format!("no spawn point is named {names}"),
            rename(map, &point.name),
        ),
        (Hold::NoSpawnPoint, None) => {
            cannot_spawn(Rule::WAVE_NO_SPAWN_POINT, "it has no Where", rename(map, ""))
        }
        (Hold::DisabledSpawnPoints, _) => cannot_spawn(
            Rule::WAVE_NO_SPAWN_POINT,
            format!("every spawn point named {names} is disabled or removed"),
            "Fire the relay that enables them, or add a Where that is enabled then.",
        ),
        (Hold::RefusedSpawnPoints, _) => cannot_spawn(
            Rule::WAVE_NO_SPAWN_POINT,
            format!("every enabled spawn point named {names} is on a NO_SPAWNING area or has no area at all"),
            "Move the spawn points, or clear NO_SPAWNING from their areas.",
        ),
        (Hold::NoNest, _) => cannot_spawn(
            Rule::MISSION_NO_NEST,
            format!("the engineer {engineer} teleports to a nest, and {}", nest_lack(map)),
            ADD_NESTS,
        ),
        (Hold::NoCarrier, _) => cannot_spawn(
            Rule::MISSION_NO_NEST,
            format!(
                "the game has no nest for the teleporting engineer {engineer} while the bomb is at home, and no \
                 robot comes before it that could carry the bomb"
            ),
            format!("Add support that carries the bomb. Or: {ADD_NESTS}"),
        ),
        (Hold::Trapped(Stillness::NoNest), _) => Cause {
            rule: Rule::MISSION_NO_NEST,
            what: format!(
                "has the engineer {}, which stands in the spawn room where nothing hurts it, as {}",
                named(&|bot| bot.seeks_nest),
                nest_lack(map)
            ),
            fix: "Enable or add nests where `navwise tune` suggests, or make the engineer support.".into(),
        },
        (Hold::Trapped(stillness), _) => {
            let (lack, fix) = match stillness {
                Stillness::NoGoal => ("IgnoreFlag and no other goal", Rule::WAVE_ROBOT_IN_SPAWN.fix()),
                _ => ("no speed", "Raise its \"move speed bonus\", or spawn it outside the spawn room."),
            };
            let robot = named(&|bot| bot.stillness == Some(stillness));
            let what = format!(
                "has the robot {robot} with {lack}, which stands in the spawn room where nothing hurts it"
            );
            Cause { rule: Rule::WAVE_ROBOT_IN_SPAWN, what, fix: fix.into() }
        }
        _ => cannot_spawn(
            Rule::WAVE_SPAWN_COUNT,
            "its Squad, RandomChoice or Mob holds no robot",
            "Add a TFBot to it.",
        ),
    }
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

/// The names of the robots' spawn points, sorted.
fn point_names(run: &Run) -> Vec<&str> {
    let points = run
        .entities()
        .iter()
        .filter(|entity| entity.kind == Kind::SpawnPoint && entity.team == navwise_maps::BLU);
    let mut names: Vec<_> = points.map(|point| point.name.as_str()).filter(|name| !name.is_empty()).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// The spawn point for which a name is a likely slip.
pub(super) fn likely_point<'a>(run: &'a Run, name: &str) -> Option<&'a str> {
    likely_meant(name, point_names(run))
}

/// Advice for a name that no spawn point has.
pub(super) fn rename(run: &Run, name: &str) -> String {
    let names = point_names(run);
    match likely_point(run, name) {
        Some(likely) => format!("Did you mean {}?", quoted(likely)),
        None if !run.has_map() => "Add a Where with the name of a spawn point, such as spawnbot.".into(),
        None if names.is_empty() => {
            "Give the robots' info_player_teamspawn entities a name, and use it.".into()
        }
        None => format!("Use a spawn point of this map: {}.", listed(names.into_iter().map(quoted))),
    }
}
