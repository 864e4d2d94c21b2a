//! Observations and recording.

#[derive(Default)]
pub(crate) struct State {}

impl State {
    pub(crate) fn new_map(&mut self) {}

    pub(crate) fn new_round(&mut self) {}
}

pub(crate) fn shutdown() {}
