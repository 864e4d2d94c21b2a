//! The game's side of the journal, and the thread behind it. Nothing here but `finish` waits for the disk.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Instant;

use super::{Entry, JournalError, file};
use crate::lock::LOCK_WAIT;

/// Many times the deaths of a whole team in one tick.
const QUEUE_NOTES: usize = 1024;

/// An entry and where it goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// A folder, which is made if need be, joined with [`super::file_name`].
    pub path: PathBuf,
    /// The size that the file stays within. The oldest entries of the commonest kind make room.
    pub limit_bytes: u64,
    /// What to add.
    pub entry: Entry,
}

/// What a writer has done so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct JournalStatus {
    /// Entries on disk.
    pub written: u64,
    /// Entries lost to a slow disk or a failed write.
    pub dropped: u64,
    /// Why the latest write failed, if it did.
    pub problem: Option<String>,
}

/// What the game's thread and the writer share.
#[derive(Default)]
struct Shared {
    status: JournalStatus,
    /// Once the writer is told to finish, the time past which it waits for no other server.
    last_deadline: Option<Instant>,
}

/// Writes journals on a thread of its own. Once this is dropped, the thread writes what is queued and ends.
pub struct JournalWriter {
    queue: SyncSender<Note>,
    /// Never locked across a file operation.
    shared: Arc<Mutex<Shared>>,
    thread: JoinHandle<()>,
}

impl JournalWriter {
    /// Starts the thread. Trouble with a file shows later, in [`Self::status`] and the log.
    pub fn start() -> io::Result<Self> {
        Self::start_with(file::append)
    }

    fn start_with(append: impl Append + Send + 'static) -> io::Result<Self> {
        let (queue, notes) = sync_channel(QUEUE_NOTES);
        let shared = Arc::<Mutex<Shared>>::default();
        let its_shared = Arc::clone(&shared);
        let thread = std::thread::Builder::new()
            .name("navwise-journal".into())
            .spawn(move || drain(&notes, &its_shared, append))?;
        Ok(Self { queue, shared, thread })
    }

    /// Queues a note, or with no room counts it as dropped.
    pub fn write(&self, note: Note) {
        if self.queue.try_send(note).is_err() {
            lock(&self.shared).status.dropped += 1;
        }
    }

    /// What has been done so far.
    pub fn status(&self) -> JournalStatus {
        lock(&self.shared).status.clone()
    }

    /// Waits until all is written and the thread has ended. It waits two seconds in all for other servers.
    pub fn finish(self) -> JournalStatus {
        lock(&self.shared).last_deadline = Some(Instant::now() + LOCK_WAIT);
        drop(self.queue);
        if self.thread.join().is_err() {
            lock(&self.shared).status.problem = Some("the journal's writer met a bug in Navwise".into());
        }
        lock(&self.shared).status.clone()
    }
}

/// The standard library's lock, since waiting for parking_lot's would keep the library loaded for good.
fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// [`file::append`], or a test's slow disk.
trait Append: FnMut(&Path, &[Entry], u64, Instant) -> Result<(), JournalError> {}
impl<T: FnMut(&Path, &[Entry], u64, Instant) -> Result<(), JournalError>> Append for T {}

fn drain(notes: &Receiver<Note>, shared: &Mutex<Shared>, mut append: impl Append) {
    while let Ok(first) = notes.recv() {
        let batch: Vec<Note> = [first].into_iter().chain(notes.try_iter().take(QUEUE_NOTES)).collect();
        for run in batch.chunk_by(|a, b| a.path == b.path) {
            let Note { path, limit_bytes, .. } = &run[run.len() - 1];
            let entries: Vec<_> = run.iter().map(|note| note.entry.clone()).collect();
            let deadline = lock(shared).last_deadline.unwrap_or_else(|| Instant::now() + LOCK_WAIT);
            let outcome = append(path, &entries, *limit_bytes, deadline);
            let problem = outcome.err().map(|error| error.in_file(path).to_string());

            let mut guard = lock(shared);
            let status = &mut guard.status;
            *if problem.is_some() { &mut status.dropped } else { &mut status.written } += run.len() as u64;
            let earlier = std::mem::replace(&mut status.problem, problem.clone());
            drop(guard);
            // Every death would repeat it.
            if let Some(problem) = problem.filter(|problem| earlier.as_ref() != Some(problem)) {
                log::warn!("the journal cannot be written: {problem}");
            }
        }
    }
}

#[cfg(test)]
#[path = "writer_test.rs"]
mod tests;
