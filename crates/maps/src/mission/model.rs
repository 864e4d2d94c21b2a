//! The parts of a mission that decide whether its waves end. Names are exactly as the files have them.

use std::ops::Range;

use crate::{Entity, Place};

/// A name that a mission uses for something in the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// The name.
    pub name: String,
    /// Where it is written.
    pub place: Place,
}

/// A key or a value that neither the game nor sigsegv-mvm takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misread {
    /// The word at fault.
    pub word: Reference,
    /// What is wrong with it, to follow the word, such as `is not a key of a TFBot`.
    pub problem: String,
    /// The word that was probably meant.
    pub likely: Option<&'static str>,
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
    /// Its `SpawnTemplate` keys: an index in [`Mission::templates`](super::Mission::templates), and the delay.
    pub templates: Vec<(usize, f32)>,
    /// The unknown blocks that hold a spawner, and so were meant as WaveSpawns.
    pub misspelt: Vec<Misread>,
    /// It has a `HalloweenBoss` block of its own, which keeps its support coming.
    pub has_boss: bool,
}

impl Wave {
    /// Every output of the wave, its WaveSpawns and their tanks.
    pub fn outputs(&self) -> impl Iterator<Item = &MissionOutput> {
        let own = [&self.init_output, &self.start_output, &self.done_output].into_iter().flatten();
        own.chain(self.spawns.iter().flat_map(WaveSpawn::outputs))
    }
}

impl WaveSpawn {
    /// Its own outputs and those of its tanks.
    pub fn outputs(&self) -> impl Iterator<Item = &MissionOutput> {
        let tanks = self.robots.tanks().flat_map(|tank| [&tank.killed_output, &tank.deployed_output]);
        [&self.start_output, &self.first_output, &self.last_output, &self.done_output]
            .into_iter()
            .chain(tanks)
            .flatten()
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
    /// `TotalCount`.
    pub total_count: i32,
    /// `TotalCurrency`, or 0.
    pub currency: i32,
    /// `WaitBeforeStarting`, in seconds.
    pub delay: f32,
    /// `WaitBetweenSpawns` or `WaitBetweenSpawnsAfterDeath`, in seconds.
    pub interval: f32,
    /// The interval starts once the last group is dead.
    pub waits_for_deaths: bool,
    /// It has sigsegv-mvm's `StartDisabled`, with any value.
    pub starts_disabled: bool,
    /// It plays a sound or shows a message.
    pub announces: bool,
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
    /// `Objective`, in lower case; empty for the other blocks.
    pub objective: String,
    /// `DesiredCount`; 1 for a `PeriodicSpawn`.
    pub count: i32,
    /// `InitialCooldown`, in seconds.
    pub delay: f32,
    /// `CooldownTime`, or the mean of `When`, in seconds.
    pub cooldown: f32,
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
    /// The keys for which the game drops a spawner of this block, or a member of it.
    pub dropped: Vec<Misread>,
    /// The `Template` keys that name no template.
    pub unknown_templates: Vec<Reference>,
}

impl Robots {
    /// The spawner and all that are nested in it, in file order.
    pub fn spawners(&self) -> impl Iterator<Item = &Spawner> + Clone {
        let mut pending = Vec::from_iter(&self.spawner);
        std::iter::from_fn(move || {
            let spawner = pending.pop()?;
            if let Spawner::Squad(members) | Spawner::Choice(members) | Spawner::Mob(_, members) = spawner {
                pending.extend(members.iter().rev());
            }
            Some(spawner)
        })
    }

    /// Every `TFBot` block.
    pub fn bots(&self) -> impl Iterator<Item = &Bot> + Clone {
        self.spawners()
            .filter_map(|spawner| if let Spawner::Bot(bot) = spawner { Some(&**bot) } else { None })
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
    Bot(Box<Bot>),
    /// `Tank`.
    Tank(Box<Tank>),
    /// `Squad`: all its members, or none if one of them cannot spawn.
    Squad(Vec<Spawner>),
    /// `RandomChoice`, which draws again after a failure.
    Choice(Vec<Spawner>),
    /// `Mob`: its `Count`, and its one member if it has any.
    Mob(i32, Vec<Spawner>),
    /// `SentryGun`, or a spawner of sigsegv-mvm.
    Other(Prop),
}

impl Spawner {
    /// The indices in [`Mission::templates`](super::Mission::templates) of those that come with it.
    pub fn templates(&self) -> &[usize] {
        match self {
            Self::Bot(bot) => &bot.templates,
            Self::Tank(tank) => &tank.templates,
            Self::Other(prop) => &prop.templates,
            _ => &[],
        }
    }

    /// The inputs that it sends while it lives.
    pub fn inputs(&self) -> &[TimedInput] {
        match self {
            Self::Bot(bot) => &bot.inputs,
            Self::Other(prop) => &prop.inputs,
            _ => &[],
        }
    }
}

/// Something to destroy that is neither a robot nor a tank.
#[derive(Clone, Debug, PartialEq)]
pub struct Prop {
    /// `Health`, or a guess.
    pub health: i32,
    /// It appears at a spawn point, and has no place of its own.
    pub needs_where: bool,
    /// The templates that it is, or that come with it.
    pub templates: Vec<usize>,
    /// Its `FireInput` and `FireInputKilled` blocks.
    pub inputs: Vec<TimedInput>,
}

/// A `FireInput` block of sigsegv-mvm.
#[derive(Clone, Debug, PartialEq)]
pub struct TimedInput {
    /// What is sent. Its delay counts from the robot's spawning.
    pub output: MissionOutput,
    /// `Cooldown`, in seconds.
    pub cooldown: f32,
    /// `Repeats`; 0 or less for no limit.
    pub repeats: i32,
    /// It depends on the fight or on an event, so it may or may not be sent.
    pub is_conditional: bool,
}

/// Why a robot stays where it spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stillness {
    /// It has `IgnoreFlag` and no other goal.
    NoGoal,
    /// Its speed is set to about zero.
    NoSpeed,
    /// It is an engineer that walks, and no nest is enabled.
    NoNest,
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
    /// It has `Attributes MiniBoss`.
    pub is_giant: bool,
    /// `Health`, or its class's.
    pub health: i32,
    /// It follows a squad's leader.
    pub is_follower: bool,
    /// Why it has nothing to do by itself, if so. A follower still follows its leader.
    pub stillness: Option<Stillness>,
    /// Its `FireInput` blocks.
    pub inputs: Vec<TimedInput>,
    /// Its `SpawnTemplate` keys, as indices in [`Mission::templates`](super::Mission::templates).
    pub templates: Vec<usize>,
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
    /// `Health`.
    pub health: i32,
    /// `Speed`, in units a second; 0 for one that is `Immobile`.
    pub speed: f32,
    /// sigsegv-mvm's `TeamNum` puts it on RED.
    pub is_red: bool,
    /// Its `SpawnTemplate` keys, as indices in [`Mission::templates`](super::Mission::templates).
    pub templates: Vec<usize>,
    /// Its `DestroyTemplate` keys, likewise.
    pub death_templates: Vec<usize>,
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

/// One of sigsegv-mvm's `PointTemplates` that a wave, a robot or an output may spawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PointTemplate {
    /// The name under which outputs reach it, in lower case. Empty for the copy that one wave places.
    pub name: String,
    /// Its entities and its `OnSpawnOutput` blocks.
    pub spawned: Additions,
    /// Its `OnParentKilledOutput` blocks.
    pub killed_outputs: Vec<MissionOutput>,
    /// Its `OnAllKilledOutput` blocks.
    pub emptied_outputs: Vec<MissionOutput>,
    /// `KeepAlive`: its entities outlive the robot that brought them.
    pub keeps_alive: bool,
    /// Players, shots or buildings spawn it.
    pub is_unplayed: bool,
}
