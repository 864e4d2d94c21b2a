//! What a server tells of one of the game's bots, and what it is told to do.

use glam::Vec3;

use super::incident::Incident;
use crate::mesh::AreaId;
use crate::named::named_enum;
use crate::player::{BotId, Team};
use crate::tactics::Advice;

named_enum! {
    /// Why a bot is reported.
    pub enum Event {
        /// A living robot's turn, every `turn_interval` seconds.
        Turn = "turn",
        /// The game has logged the bot as stuck.
        Stuck = "stuck",
        /// The game has logged the bot as inside a solid or under the ground.
        InSolid = "in_solid",
        /// The bot has been killed.
        Died = "died",
        /// The bot has killed itself on the game's orders, or has disconnected.
        Left = "left",
        /// An admin is about to ask about the wave, so a fresh [`Look`] is wanted.
        Inspect = "inspect",
        /// The robot has just been moved, as an action or a cure asked.
        Moved = "moved",
    }
}

/// The facts about a bot that are cheap to read.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Robot {
    /// Its number.
    pub bot: BotId,
    /// Its team.
    pub team: Team,
    /// Where its feet are.
    pub position: Vec3,
    /// The level direction in which it has asked to move since its last turn, or zero if it has not.
    pub heading: Vec3,
    /// The nest that it owns.
    pub nest: Option<usize>,
    /// It carries a bomb.
    pub carrier: bool,
    /// It stands on nothing.
    pub airborne: bool,
    /// Another player has hurt it since its last turn.
    pub was_hurt: bool,
    /// It has hurt another player since its last turn.
    pub has_hit: bool,
    /// It has fired since its last turn.
    pub has_fired: bool,
}

impl Robot {
    /// A bot that stands on the ground and does nothing.
    pub fn new(bot: BotId, team: Team, position: Vec3) -> Self {
        Self {
            bot,
            team,
            position,
            heading: Vec3::ZERO,
            nest: None,
            carrier: false,
            airborne: false,
            was_hurt: false,
            has_hit: false,
            has_fired: false,
        }
    }

    /// Sets the heading from a user command's forward and rightward speeds, and its yaw in degrees.
    pub fn set_command(&mut self, forward: f32, side: f32, yaw: f32) {
        let (sin, cos) = libm::sincosf(yaw.to_radians());
        self.heading =
            Vec3::new(forward * cos + side * sin, forward * sin - side * cos, 0.0).normalize_or_zero();
    }
}

/// The facts about a bot that take traces and many properties to read. [`Action::Look`] asks for them.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// Its class, as TF2 numbers them.
    pub class: i32,
    /// Half the width of its box.
    pub half_width: f32,
    /// Its top speed.
    pub top_speed: f32,
    /// It is stunned, sapped or taunting.
    pub stunned: bool,
    /// A map, mission or plugin has frozen it, tied it to another entity, or made it fly.
    pub frozen: bool,
    /// It is in deep water, where it needs no ground.
    pub swims: bool,
    /// It is healing someone.
    pub has_patient: bool,
    /// It has an enemy in sight.
    pub sees_enemy: bool,
    /// An enemy, an enemy's building or a tank is right beside it.
    pub is_crowded: bool,
    /// A solid entity, such as a door or a prop, lies between it and the point that it was to look at.
    pub faces_gate: bool,
    /// What the game's scripts said, if they were asked and answered.
    pub answer: Option<ScriptAnswer>,
}

/// TF2's numbers for classes and for the missions of a `Mission` block.
pub(super) mod tf2 {
    pub(in crate::watch) const SNIPER: i32 = 2;
    pub(in crate::watch) const SPY: i32 = 8;
    pub(in crate::watch) const ENGINEER: i32 = 9;
    pub(in crate::watch) const SNIPER_MISSION: i32 = 3;
}

impl Look {
    /// A robot with a lower top speed is meant to stay about where it is: missions make turrets that way.
    const MIN_SPEED: f32 = 15.0;
    /// An ordinary robot's half width is 24, and a giant's 42.
    const GIANT_HALF_WIDTH: f32 = 30.0;

    pub(super) fn is_immobile(&self) -> bool {
        self.frozen || self.top_speed < Self::MIN_SPEED
    }

    pub(super) fn is_giant(&self) -> bool {
        self.half_width > Self::GIANT_HALF_WIDTH
    }
}

/// What only the game's scripts can tell of a bot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ScriptAnswer {
    /// Its `GetMission()`, which is 0 for a robot of a WaveSpawn.
    pub mission: i32,
    /// It is in a squad.
    pub in_squad: bool,
    /// Its last known area, from which it plans.
    pub area: Option<AreaId>,
}

/// What to do about a bot.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Action {
    /// Nothing.
    #[default]
    None,
    /// Give the world a [`Look`], and then report the same event again.
    Look {
        /// The point toward which to look for a gate.
        toward: Vec3,
        /// Whether to ask the game's scripts too.
        asks_scripts: bool,
    },
    /// Move it to the first of its [spots](crate::World::robot_spots) where it fits, and hold it there for
    /// [`HOLD_SECONDS`](super::HOLD_SECONDS). Then report [`Event::Moved`].
    Move,
    /// Put it at this place, so that its money and its bomb drop on the route, and kill it.
    Remove(Vec3),
    /// Give it the tag of its size, by which avoid volumes apply to it.
    Tag {
        /// It is a giant.
        giant: bool,
    },
}

/// A robot has been trapped for too long. The game keeps it on its errand, so it may give up again.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct GiveUp {
    /// What it should do.
    pub advice: Advice,
    /// Where it gave up.
    pub incident: Incident,
}

/// The answer to a report.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Response {
    /// What to do.
    pub action: Action,
    /// A stuck or a death that the report has added.
    pub incident: Option<Incident>,
    /// The robot has given up.
    pub give_up: Option<GiveUp>,
}

impl From<Action> for Response {
    fn from(action: Action) -> Self {
        Self { action, ..Self::default() }
    }
}
