//! Watching the game's own bots, and the journal.

mod robots;

mod wave;

mod overlays;

mod journal;

use std::path::PathBuf;

pub(crate) use journal::shutdown;

/// What a world's handle keeps for this subject. It lasts across meshes.
#[derive(Default)]
pub(crate) struct State {
    journal_folder: Option<PathBuf>,
    verdict_text: String,
}
