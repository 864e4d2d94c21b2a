//! Watching the game's own bots, whose ways we do not choose: their stucks, deaths and goals, and what a server
//! can do about them.

mod avoid;
mod events;
mod goals;
mod incident;
mod log_line;
mod overlays;
mod rescue;
#[cfg(test)]
mod test_support;

use glam::Vec3;

pub use goals::GiveUp;
pub use incident::{Incident, IncidentKind};
pub use log_line::stuck_line_userid;

use crate::limits;
use crate::mesh::AreaIndex;
use crate::player::{BotId, Team};
use crate::settings::settings_group;

settings_group! {
    /// How the game's own bots are watched.
    pub struct WatchSettings {
        /// The seconds in one turn of a watched robot.
        turn_interval: f32 = 0.25, 0.05..=10.0;
        /// The seconds after a shot or a hit for which a robot still counts as fighting.
        fight_time: f32 = 2.0, 0.0..=1e4;
        /// An engineer this near his nest or one of its hints has arrived.
        arrival_distance: f32 = 100.0, 1.0..=1e4;
        /// A robot this near a blocked area, with no other way to the hatch, is at a gate and not stuck.
        gate_distance: f32 = 200.0, 0.0..=1e4;
        /// Moves a robot that has given up to the nearest sound area along his route.
        rescue: bool = false;
        /// The furthest that a rescue moves him.
        rescue_distance: f32 = 1000.0, 1.0..=1e5;
        /// Puts a func_nav_avoid on stuck-prone areas for the rest of the round, so that robots go around.
        avoid: bool = false;
        /// The most such volumes in a round. Each takes one of the server's 2048 entity slots.
        avoid_limit: u32 = 16, 0..=128;
        /// Has bomb carriers heed them too, which can change the bomb's route.
        avoid_carriers: bool = false;
        /// Keeps a journal of the places where bots get stuck, die and give up, for the mapper.
        journal: bool = true;
        /// The size of one map's journal, in MiB. Old entries make room for new ones.
        journal_mib: u32 = 4, 1..=32;
    }
}

/// Where a robot is going.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Errand {
    /// He carries a bomb to the hatch.
    Bomb,
    /// He owns the nest with this index.
    Nest(usize),
}

/// One of the game's bots as he is now.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct WatchedBot {
    /// His number.
    pub bot: BotId,
    /// His team.
    pub team: Team,
    /// Where his feet are.
    pub position: Vec3,
    /// `None` for a bot whom goal decay leaves alone.
    pub errand: Option<Errand>,
    /// He has asked to move since his last turn, whether or not he got anywhere.
    pub moving: bool,
    /// He is stunned or taunting, or a closed door or an enemy is in his way.
    pub held: bool,
    /// He has shot at an enemy or been hit by one since his last turn.
    pub fighting: bool,
}

impl WatchedBot {
    /// A bot with no errand, who stands still of his own will.
    pub fn new(bot: BotId, team: Team, position: Vec3) -> Self {
        Self { bot, team, position, errand: None, moving: false, held: false, fighting: false }
    }
}

/// What is remembered of one bot since he spawned.
#[derive(Debug, Clone, Copy, Default)]
struct Memory {
    /// Until then the game's stuck events are the echo of his being held.
    held_until: f64,
    fighting_until: f64,
    /// The origin of the nest that he has got to. Nests are renumbered when they are listed again.
    arrived_at: Option<Vec3>,
}

#[derive(Debug)]
pub(crate) struct Watch {
    bots: Vec<Memory>,
    /// In the order they were chosen.
    avoided: Vec<AreaIndex>,
}

impl Default for Watch {
    fn default() -> Self {
        Self { bots: vec![Memory::default(); limits::BOTS], avoided: Vec::new() }
    }
}

impl Watch {
    pub(crate) fn new_round(&mut self) {
        self.bots.fill(Memory::default());
        self.avoided.clear();
    }
}
