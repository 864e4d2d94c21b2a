//! Watching the game's own bots, which plan their own paths: recording their stucks and deaths, noticing those that
//! make no progress, and choosing rescue spots and areas to avoid.

mod avoid;
mod dwell;
mod events;
mod goals;
mod incident;
mod log_line;
mod rescue;
#[cfg(test)]
pub(crate) mod test_support;

use glam::Vec3;

use crate::limits;
use crate::mesh::AreaIndex;
use crate::player::{BotId, Team};
use crate::tactics::Goal;

pub use crate::settings::WatchSettings;
pub use goals::GiveUp;
pub use incident::{Incident, IncidentKind};
pub use log_line::stuck_line_userid;
pub(crate) use rescue::rescue_spots;

/// Where a robot is going.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Errand {
    /// It carries a bomb to the hatch.
    Bomb,
    /// It owns the nest with this index.
    Nest(usize),
    /// It is any other Mann vs. Machine robot. It is watched while it stays in one place, and rescued toward the hatch.
    Attack,
}

/// One of the game's bots as it is now.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct WatchedBot {
    /// Its number.
    pub bot: BotId,
    /// Its team.
    pub team: Team,
    /// Where its feet are.
    pub position: Vec3,
    /// `None` for a bot that goal decay leaves alone.
    pub errand: Option<Errand>,
    /// It has asked to move since its last turn, whether or not it got anywhere.
    pub moving: bool,
    /// It is stunned or taunting, a closed door or an enemy is in its way, or its role keeps it where it is.
    pub held: bool,
    /// It has shot at an enemy or been hit by one since its last turn.
    pub fighting: bool,
}

impl WatchedBot {
    /// A bot with no errand, which is not asking to move.
    pub fn new(bot: BotId, team: Team, position: Vec3) -> Self {
        Self { bot, team, position, errand: None, moving: false, held: false, fighting: false }
    }
}

/// What is remembered of one bot since it spawned.
#[derive(Debug, Clone, Copy, Default)]
struct Memory {
    /// The game goes on reporting a bot as stuck for a moment after it was held. Until then that is ignored.
    held_until: f64,
    fighting_until: f64,
    /// The origin of the nest that it has got to. Nests are renumbered when they are listed again.
    arrived_at: Option<Vec3>,
    dwell: dwell::Dwell,
    /// The goal that the watch last set. Any other is that of a plugin that drives the bot itself.
    goal: Option<Goal>,
}

#[derive(Debug)]
pub(crate) struct Watch {
    bots: Vec<Memory>,
    /// In the order they were chosen.
    avoided: Vec<AreaIndex>,
    /// The bots whose deaths, stucks and goals another plugin records. The list is kept across rounds and maps.
    ignored: Vec<BotId>,
}

impl Default for Watch {
    fn default() -> Self {
        Self { bots: vec![Memory::default(); limits::BOTS], avoided: Vec::new(), ignored: Vec::new() }
    }
}

impl Watch {
    pub(crate) fn new_round(&mut self) {
        self.bots.fill(Memory::default());
        self.avoided.clear();
    }

    pub(crate) fn new_map(&self) -> Self {
        Self { ignored: self.ignored.clone(), ..Self::default() }
    }

    pub(crate) fn is_ignored(&self, bot: BotId) -> bool {
        self.ignored.contains(&bot)
    }

    pub(crate) fn set_ignored(&mut self, bot: BotId, ignored: bool) {
        self.ignored.retain(|&other| other != bot);
        self.ignored.extend(ignored.then_some(bot));
    }
}
