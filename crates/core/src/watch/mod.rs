//! Watching the game's own bots.

mod incident;

pub use incident::{Incident, IncidentKind};

use crate::settings::settings_group;

settings_group! {
    /// How the game's own bots are watched.
    pub struct WatchSettings {}
}

#[derive(Debug, Default)]
pub(crate) struct Watch;

impl Watch {
    pub(crate) fn new_round(&mut self) {}
}
