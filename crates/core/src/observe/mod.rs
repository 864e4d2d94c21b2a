//! Observations.

use crate::settings::settings_group;

settings_group! {
    /// Observations and replays.
    pub struct ObserveSettings {}
}

#[derive(Debug, Default)]
pub(crate) struct Observer;

impl Observer {
    pub(crate) fn new_round(&mut self) {}
}

/// A frame that cannot be observed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ObserveError {}
