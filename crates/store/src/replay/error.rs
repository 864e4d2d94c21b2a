//! What can go wrong with a replay.

use std::io;
use std::path::{Path, PathBuf};

/// A replay that cannot be written or read.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    /// The system refused a file operation.
    #[error("cannot {action} {}: {cause}", path.display())]
    Io {
        /// What was tried, such as `write`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The file is not what a replay holds there.
    #[error("{}: {cause}", path.display())]
    Malformed {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A later release wrote the replay.
    #[error(
        "{}: {what} version {found} is newer than this release reads ({known}); update Navwise",
        path.display()
    )]
    Newer {
        /// The description.
        path: PathBuf,
        /// `replay format` or `schema`.
        what: &'static str,
        /// The file's version.
        found: u64,
        /// The latest version that this release reads.
        known: u32,
    },
    /// An option or a control is out of range.
    #[error("{0}")]
    Invalid(&'static str),
    /// The world has no observation for the bot.
    #[error(transparent)]
    Observe(#[from] navwise_core::Error),
    /// The writer has given up, for the reason given.
    #[error("recording failed: {0}")]
    Failed(String),
}

impl ReplayError {
    /// For `map_err` on a file operation.
    pub(super) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.to_owned(), cause }
    }

    pub(super) fn malformed(path: &Path, cause: impl ToString) -> Self {
        Self::Malformed { path: path.to_owned(), cause: cause.to_string() }
    }

    /// Whether the cause may pass: the disk is full, or someone is just clearing the folder.
    pub(super) fn is_transient(&self) -> bool {
        use io::ErrorKind::{NotFound, QuotaExceeded, StorageFull};
        matches!(self, Self::Io { cause, .. } if matches!(cause.kind(), StorageFull | QuotaExceeded | NotFound))
    }
}
