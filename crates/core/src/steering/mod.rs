//! Steering the game's own nest finder.

use crate::settings::settings_group;

settings_group! {
    /// How a server's engineers are steered.
    pub struct SteeringSettings {}
}

#[derive(Debug, Default)]
pub(crate) struct Steering;

impl Steering {
    pub(crate) fn forget_nests(&mut self) {}
}
