//! The parts of a mission that decide whether its waves end. Names are exactly as the files have them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::Entity;

/// A line of a mission or of one of its `#base` files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The file's path, or its name inside an archive.
    pub file: Arc<str>,
    /// The line, from 1.
    pub line: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} line {}", self.file, self.line)
    }
}

/// A name that a mission uses for something in the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// The name.
    pub name: String,
    /// Where it is written.
    pub place: Place,
}

/// An input that the mission sends to an entity, such as a wave's `StartWaveOutput`.
#[derive(Clone, Debug, PartialEq)]
pub struct MissionOutput {
    /// The block's key, such as `DoneOutput`.
    pub key: &'static str,
    /// `Target`.
    pub target: Reference,
    /// `Action`.
    pub input: String,
    /// `Param`.
    pub parameter: String,
    /// `Delay`, in seconds.
    pub delay: f32,
}

/// A `Wave` block.
#[derive(Clone, Debug, PartialEq)]
pub struct Wave {
    /// Where the block starts.
    pub place: Place,
    /// `InitWaveOutput`, which fires in the pause before the wave.
    pub init_output: Option<MissionOutput>,
    /// `StartWaveOutput`.
    pub start_output: Option<MissionOutput>,
    /// `DoneOutput`.
    pub done_output: Option<MissionOutput>,
    /// Its `WaveSpawn` blocks, in order.
    pub spawns: Vec<WaveSpawn>,
    /// What its `SpawnTemplate` keys add to the map while it lasts.
    pub additions: Additions,
}

impl Wave {
    /// Every output of the wave, its WaveSpawns and their tanks.
    pub fn outputs(&self) -> impl Iterator<Item = &MissionOutput> {
        let own = [&self.init_output, &self.start_output, &self.done_output].into_iter().flatten();
        own.chain(self.spawns.iter().flat_map(|spawn| {
            let tanks = spawn.robots.tanks().flat_map(|tank| [&tank.killed_output, &tank.deployed_output]);
            [&spawn.start_output, &spawn.first_output, &spawn.last_output, &spawn.done_output]
                .into_iter()
                .chain(tanks)
                .flatten()
        }))
    }
}

/// A WaveSpawn's `Support` key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    /// The wave waits for these robots.
    No,
    /// They stop at `TotalCount`, and the wave does not wait for them.
    Limited,
    /// They come until the wave's other robots are dead.
    Endless,
}

/// A `WaveSpawn` block, with its template applied.
#[derive(Clone, Debug, PartialEq)]
pub struct WaveSpawn {
    /// `Name`, which may be empty and need not be unique.
    pub name: String,
    /// Where the block starts.
    pub place: Place,
    /// What it spawns, and where.
    pub robots: Robots,
    /// `MaxActive`.
    pub max_active: i32,
    /// `SpawnCount`.
    pub spawn_count: i32,
    /// `RandomSpawn`, with which it draws a new spawn point for every attempt.
    pub random_spawn: bool,
    /// `Support`.
    pub support: Support,
    /// `WaitForAllSpawned`, or empty.
    pub wait_for_spawned: String,
    /// `WaitForAllDead`, or empty.
    pub wait_for_dead: String,
    /// `StartWaveOutput`, which fires when its waits are over.
    pub start_output: Option<MissionOutput>,
    /// `FirstSpawnOutput`, which fires before the first attempt to spawn.
    pub first_output: Option<MissionOutput>,
    /// `LastSpawnOutput`.
    pub last_output: Option<MissionOutput>,
    /// `DoneOutput`.
    pub done_output: Option<MissionOutput>,
}

/// A `Mission`, `PeriodicSpawn` or `RandomPlacement` block. No wave waits for its robots.
#[derive(Clone, Debug, PartialEq)]
pub struct Populator {
    /// The block's key.
    pub key: &'static str,
    /// Where the block starts.
    pub place: Place,
    /// The numbers of the waves in which it runs, from 1.
    pub waves: Range<i64>,
    /// What it spawns, and where.
    pub robots: Robots,
}

/// The spawner of a block and its spawn points.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Robots {
    /// The names in its `Where` and `ClosestPoint` keys, in order.
    pub spawn_points: Vec<Reference>,
    /// How many of those come before the spawner block.
    pub before_spawner: usize,
    /// It has `Where Ahead`, `Behind` or `Anywhere`, for which the game picks an area near the other robots.
    pub is_relative: bool,
    /// The last spawner block, which is the one that the game keeps.
    pub spawner: Option<Spawner>,
}

impl Robots {
    /// The spawner and all that are nested in it, in file order.
    fn spawners(&self) -> impl Iterator<Item = &Spawner> {
        let mut pending = Vec::from_iter(&self.spawner);
        std::iter::from_fn(move || {
            let spawner = pending.pop()?;
            if let Spawner::Squad(members) | Spawner::Choice(members) = spawner {
                pending.extend(members.iter().rev());
            }
            Some(spawner)
        })
    }

    /// Every `TFBot` block.
    pub fn bots(&self) -> impl Iterator<Item = &Bot> {
        self.spawners().filter_map(|spawner| if let Spawner::Bot(bot) = spawner { Some(bot) } else { None })
    }

    /// Every `Tank` block.
    pub fn tanks(&self) -> impl Iterator<Item = &Tank> {
        self.spawners().filter_map(|each| if let Spawner::Tank(tank) = each { Some(&**tank) } else { None })
    }
}

/// What one attempt to spawn creates.
#[derive(Clone, Debug, PartialEq)]
pub enum Spawner {
    /// `TFBot`.
    Bot(Bot),
    /// `Tank`.
    Tank(Box<Tank>),
    /// `Squad`: all its members, or none if one of them cannot spawn.
    Squad(Vec<Spawner>),
    /// `RandomChoice`, which draws again after a failure. A `Mob` is a choice of one.
    Choice(Vec<Spawner>),
    /// `SentryGun`, or a spawner of sigsegv-mvm.
    Other,
}

/// A `TFBot` block, with its templates applied.
#[derive(Clone, Debug, PartialEq)]
pub struct Bot {
    /// Its `Name`, else its template's name, else its class.
    pub name: String,
    /// Where the block starts.
    pub place: Place,
    /// Its class in lower case, such as `heavy`; empty if it has none.
    pub class: &'static str,
    /// Its size beside a player's: `Scale`, else 1.75 for a giant, else 1.
    pub scale: f32,
    /// It has `Attributes Aggressive` or `BehaviorModifiers Push`, and makes for the hatch instead of the bomb.
    pub is_aggressive: bool,
    /// sigsegv-mvm gives it a goal of its own, with `Action` or `InterruptAction`.
    pub has_action: bool,
    /// Its class is Engineer.
    pub is_engineer: bool,
    /// It is an engineer with `TeleportToHint`, which the game spawns only while it has a nest for it.
    pub teleports: bool,
    /// It is an engineer that looks for a nest: it follows no squad leader and has no sigsegv-mvm action.
    pub seeks_nest: bool,
    /// It may carry the bomb.
    pub can_carry: bool,
    /// Its `TeleportWhere` keys: the spawn points whose robots its teleporter delivers.
    pub teleport_where: Vec<Reference>,
    /// Its `Tag` keys, including those that an event gives it.
    pub tags: Vec<Reference>,
}

/// A `Tank` block.
#[derive(Clone, Debug, PartialEq)]
pub struct Tank {
    /// `Name`, by which outputs can reach it.
    pub name: String,
    /// `StartingPathTrackNode`; an empty name at the block's own line if there is none.
    pub start: Reference,
    /// `OnKilledOutput`.
    pub killed_output: Option<MissionOutput>,
    /// `OnBombDroppedOutput`.
    pub deployed_output: Option<MissionOutput>,
}

/// Entities that a mission adds to its map through sigsegv-mvm.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Additions {
    /// The entities, placed in the world.
    pub entities: Vec<Entity>,
    /// The templates' `OnSpawnOutput` blocks.
    pub outputs: Vec<MissionOutput>,
}
