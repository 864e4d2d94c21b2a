//! Watching the game's own bots, and the journal.

#[derive(Default)]
pub(crate) struct State {}

pub(crate) fn shutdown() {}
