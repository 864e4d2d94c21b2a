//! Watching the game's own bots, which plan their own paths.
//!
//! A server reports facts about each [`Robot`] and gets one [`Action`] back. Once a second it reports the [`Wave`], and
//! learns when that has stalled, why, and what would cure it.

mod avoid;
mod events;
mod facts;
mod gate;
mod incident;
mod log_line;
mod memory;
mod mission;
mod prerequisite;
mod reach;
mod restraints;
mod route;
mod situation;
mod state;
mod tags;
#[cfg(test)]
pub(crate) mod test_support;
mod turn;
mod volumes;
mod wave;

pub use crate::settings::WatchSettings;
pub use facts::{Action, Event, GiveUp, Look, Response, Robot, ScriptAnswer};
pub use gate::Obstacle;
pub use incident::{Incident, IncidentKind};
pub use log_line::parse_log_line;
pub use mission::mission_values;
pub use prerequisite::{Filter, Prerequisite};
pub use restraints::Restraints;
pub use route::{HOLD_SECONDS, RouteHints, Spot};
pub(crate) use state::Watch;
pub use volumes::Sizes;
pub use wave::{Cause, Cure, Diagnosis, Tank, Verdict, Wave, WaveBomb, WaveClass, next_track_node};
