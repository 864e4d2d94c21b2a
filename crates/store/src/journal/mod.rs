//! The journal: where bots got stuck, died and gave up, as one CSV file per map.
//!
//! A [`JournalWriter`] queues entries on the game's thread for its own. A [`Journal`] reads them back, for
//! people: nothing that is read ever reaches a world.

mod entry;
mod error;
mod file;
mod name;
mod reader;
#[cfg(test)]
mod test_support;
mod writer;

pub use entry::Entry;
pub use error::JournalError;
pub use name::{file_name, files_in};
pub use reader::Journal;
pub use writer::{JournalStatus, JournalWriter, Note};

/// The version that is written, and the latest that is read.
pub const FORMAT_VERSION: u32 = 1;
/// The largest journal that is read, in bytes: the largest that is written, saved again as UTF-16.
pub const MAX_BYTES: u64 = 64 << 20;
