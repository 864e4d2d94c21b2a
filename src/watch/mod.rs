//! Watching the game's own bots, and the journal.

mod bots;

mod overlays;

mod journal;

use std::path::PathBuf;

pub(crate) use journal::shutdown;
use navwise_core::BotId;

/// What a world's handle keeps for this subject. Both outlast a new mesh.
#[derive(Default)]
pub(crate) struct State {
    /// The bots that their own plugin records for.
    ignored: Vec<BotId>,
    journal_folder: Option<PathBuf>,
}
