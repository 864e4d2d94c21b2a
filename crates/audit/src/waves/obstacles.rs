//! The game's conditions for spawning a block's robots.

use std::collections::HashMap;

use navwise_maps::{Robots, Run, Spawner, State, WaveSpawn};

/// The TF attribute of an area on which the game spawns no robot.
const NO_SPAWNING: u32 = 0x0200_0000;

/// Why a WaveSpawn that has started spawns nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    /// `SpawnCount` is above `MaxActive`.
    MaxActive,
    /// `SpawnCount` is above the limit on robots.
    RobotLimit,
    /// A squad has more members than the limit on robots.
    SquadSize,
    /// No `Where` names a spawn point.
    UnknownSpawnPoint,
    /// All its spawn points are disabled.
    DisabledSpawnPoints,
    /// All its enabled spawn points put robots on a `NO_SPAWNING` area, or are out of the mesh's reach.
    RefusedSpawnPoints,
    /// The game has no nest for its teleporting engineer, wherever the bomb is.
    NoNest,
    /// The game has a nest only once the bomb has moved, and no robot comes to move it.
    NoCarrier,
}

/// The obstacles that do not depend on the map.
pub(super) fn of_counts(spawn: &WaveSpawn, robot_limit: i32) -> Option<Obstacle> {
    if spawn.spawn_count.max(1) > spawn.max_active {
        Some(Obstacle::MaxActive)
    } else if spawn.spawn_count > robot_limit {
        Some(Obstacle::RobotLimit)
    } else {
        let is_too_large = |spawner: &Spawner| matches!(spawner, Spawner::Squad(members) if members.len() as i64 > robot_limit.into());
        always_fails(&spawn.robots, &is_too_large).then_some(Obstacle::SquadSize)
    }
}

/// Whether every attempt to spawn includes a teleporting engineer.
pub(super) fn needs_nest(robots: &Robots) -> bool {
    always_fails(robots, &|spawner| matches!(spawner, Spawner::Bot(bot) if bot.teleports))
}

fn always_fails(robots: &Robots, fails: &impl Fn(&Spawner) -> bool) -> bool {
    fn visit(spawner: &Spawner, fails: &impl Fn(&Spawner) -> bool) -> bool {
        fails(spawner)
            || match spawner {
                Spawner::Squad(members) => members.iter().any(|member| visit(member, fails)),
                Spawner::Choice(members) => {
                    !members.is_empty() && members.iter().all(|member| visit(member, fails))
                }
                _ => false,
            }
    }
    robots.spawner.as_ref().is_some_and(|spawner| visit(spawner, fails))
}

/// What a block's `Where` keys offer in one state of the map.
#[derive(Default)]
pub(super) struct SpawnPoints {
    pub(super) obstacle: Option<Obstacle>,
    /// An enabled spawn point that refuses robots, beside others that take them.
    pub(super) refusing: Option<usize>,
    /// One of them was enabled for a while in this wave.
    pub(super) has_lapsed: bool,
}

/// Remembers which spawn points refuse robots, as finding a point's area searches the mesh.
pub(super) struct SpawnAreas<'a> {
    state: &'a State,
    refuses: HashMap<[u32; 3], bool>,
}

impl<'a> SpawnAreas<'a> {
    pub(super) fn new(state: &'a State) -> Self {
        Self { state, refuses: HashMap::new() }
    }

    pub(super) fn check(&mut self, run: &Run, robots: &Robots) -> SpawnPoints {
        // Only a lone tank or sigsegv-mvm spawner does without a spawn point.
        if robots.is_relative || matches!(robots.spawner, Some(Spawner::Tank(_) | Spawner::Other)) {
            return SpawnPoints::default();
        }
        let has_bots = robots.bots().next().is_some();
        let (mut exists, mut takes, mut has_lapsed, mut refusing) = (false, false, false, None);
        for index in robots.spawn_points.iter().flat_map(|point| run.spawn_points(&point.name)) {
            exists = true;
            has_lapsed |= run.has_lapsed(index);
            if run.is_enabled(index) {
                let origin = run.entities()[index].origin;
                let refuses = self.refuses.entry(origin.to_array().map(f32::to_bits));
                let is_refused =
                    || self.state.spawn_area(origin).is_none_or(|area| area.tf_flags() & NO_SPAWNING != 0);
                if *refuses.or_insert_with(is_refused) && has_bots {
                    refusing.get_or_insert(index);
                } else {
                    takes = true;
                }
            }
        }
        let obstacle = match (exists, takes, refusing) {
            (_, true, _) => None,
            (false, ..) => Some(Obstacle::UnknownSpawnPoint),
            (_, _, None) => Some(Obstacle::DisabledSpawnPoints),
            (_, _, Some(_)) => Some(Obstacle::RefusedSpawnPoints),
        };
        SpawnPoints { obstacle, refusing, has_lapsed }
    }
}
