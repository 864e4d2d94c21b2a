//! What can go wrong with a journal.

use std::io;
use std::path::PathBuf;

use super::{FORMAT_VERSION, MAX_BYTES};

/// A journal that cannot be read or written.
#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    /// The system refused a file operation.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is something else.
    #[error("this is not a Navwise journal: it has no row that names the columns kind, setpos and team")]
    Foreign,
    /// It is not text that can be read.
    #[error("{0}")]
    Encoding(String),
    /// A later release wrote it.
    #[error("journal version {0} is newer than this release reads ({FORMAT_VERSION}); update Navwise")]
    Newer(u32),
    /// It is past [`MAX_BYTES`].
    #[error("the journal is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// Another writer has not let go of the folder.
    #[error("another server keeps the folder locked")]
    Busy,
    /// Any of these, with the file that it is about.
    #[error("{}: {cause}", path.display())]
    In {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<JournalError>,
    },
}

impl JournalError {
    pub(super) fn in_file(self, path: impl Into<PathBuf>) -> Self {
        Self::In { path: path.into(), cause: Box::new(self) }
    }
}
