//! Lets the servers that share a folder take turns in it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

/// The longest wait for another server. If that one hangs, this one must still be able to shut down.
pub(crate) const LOCK_WAIT: Duration = Duration::from_secs(2);

/// Makes the folder and locks it, until the file is dropped or the process ends.
///
/// It is `None` if another process still holds the lock at `deadline`.
pub(crate) fn lock_folder(folder: &Path, deadline: Instant) -> io::Result<Option<File>> {
    fs::create_dir_all(folder)?;
    // A file of its own: the others get replaced, and on Windows a lock on them would shut readers out.
    let lock = File::options().write(true).create(true).truncate(false).open(folder.join(".lock"))?;
    // Any other failure means a file system without locks, which must still serve one server.
    while let Err(TryLockError::WouldBlock) = lock.try_lock() {
        if Instant::now() >= deadline {
            return Ok(None);
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(Some(lock))
}
