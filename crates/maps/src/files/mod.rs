//! Where bytes come from: loose files, `.bz2`, VPKs and a game's folders.

mod bz2;
mod game;
mod included;
mod read;
mod search;
mod source;
mod vpk;

pub use game::GameDirs;
pub(crate) use included::{Chain, Included};
pub(crate) use read::read_up_to;
pub(crate) use search::Search;
pub(crate) use source::{Input, ReadSeek, Source};
pub(crate) use vpk::MAGIC as VPK_MAGIC;
