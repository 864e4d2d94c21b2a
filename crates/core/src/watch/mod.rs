//! Watching the game's own bots, which plan their own paths.
//!
//! A server reports facts about each [`Robot`] and gets one [`Action`] back. Once a second it reports the [`Wave`], and
//! learns when that has stalled, why, and what would cure it.

mod avoid;
mod events;
mod facts;
mod incident;
mod log_line;
mod memory;
mod mission;
mod reach;
mod route;
mod situation;
mod tags;
#[cfg(test)]
pub(crate) mod test_support;
mod turn;
mod wave;

use crate::limits;
use crate::player::BotId;

pub use crate::settings::WatchSettings;
pub use avoid::Sizes;
pub use facts::{Action, Event, GiveUp, Look, Response, Robot, ScriptAnswer};
pub use incident::{Incident, IncidentKind};
pub use log_line::parse_log_line;
pub use mission::mission_values;
pub use route::{HOLD_SECONDS, RouteHints, Spot};
pub use tags::TagTest;
pub use wave::{Cause, Cure, Diagnosis, Tank, Verdict, Wave, WaveBomb, WaveClass, next_track_node};

#[derive(Debug)]
pub(crate) struct Watch {
    robots: Vec<memory::Memory>,
    /// How many bots have spawned in this round.
    spawns: u32,
    wave: wave::WaveMemory,
    volumes: avoid::Volumes,
    /// The bots whose deaths, stucks and goals another plugin records. The list is kept across rounds and maps.
    ignored: Vec<BotId>,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            robots: vec![Default::default(); limits::BOTS],
            spawns: 0,
            wave: Default::default(),
            volumes: Default::default(),
            ignored: Vec::new(),
        }
    }
}

impl Watch {
    pub(crate) fn new_round(&mut self) {
        *self = self.new_map();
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
