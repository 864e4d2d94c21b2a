//! Paths, searches, hazards, reservations and goals.

use crate::settings::settings_group;

settings_group! {
    /// Paths, searches, hazards and goals.
    pub struct TacticsSettings {}
}

#[derive(Debug, Default)]
pub(crate) struct Tactics;

impl Tactics {
    pub(crate) fn new(_mesh: &crate::Mesh) -> Self {
        Self
    }

    pub(crate) fn new_round(&mut self) {}
}
