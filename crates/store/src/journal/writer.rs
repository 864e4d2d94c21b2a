//! The game's side of the journal, and the thread behind it. Nothing here but `finish` waits for the disk.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use super::{Entry, JournalError, file};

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

/// Writes journals on a thread of its own. Once this is dropped, the thread writes what is queued and ends.
pub struct JournalWriter {
    queue: SyncSender<Note>,
    /// Never locked across a file operation.
    status: Arc<Mutex<JournalStatus>>,
    thread: JoinHandle<()>,
}

impl JournalWriter {
    /// Starts the thread. Trouble with a file shows later, in [`Self::status`] and the log.
    pub fn start() -> io::Result<Self> {
        Self::start_with(file::append)
    }

    fn start_with(append: impl Append + Send + 'static) -> io::Result<Self> {
        let (queue, notes) = sync_channel(QUEUE_NOTES);
        let status = Arc::<Mutex<JournalStatus>>::default();
        let its_status = Arc::clone(&status);
        let thread = std::thread::Builder::new()
            .name("navwise-journal".into())
            .spawn(move || drain(&notes, &its_status, append))?;
        Ok(Self { queue, status, thread })
    }

    /// Queues a note, or with no room counts it as dropped.
    pub fn write(&self, note: Note) {
        if self.queue.try_send(note).is_err() {
            lock(&self.status).dropped += 1;
        }
    }

    /// What has been done so far.
    pub fn status(&self) -> JournalStatus {
        lock(&self.status).clone()
    }

    /// Waits until all is written and the thread has ended.
    pub fn finish(self) -> JournalStatus {
        drop(self.queue);
        if self.thread.join().is_err() {
            lock(&self.status).problem = Some("the journal's writer met a bug in Navwise".into());
        }
        lock(&self.status).clone()
    }
}

/// The standard library's lock, since waiting for parking_lot's would keep the library loaded for good.
fn lock(status: &Mutex<JournalStatus>) -> MutexGuard<'_, JournalStatus> {
    status.lock().unwrap_or_else(PoisonError::into_inner)
}

/// [`file::append`], or a test's slow disk.
trait Append: FnMut(&std::path::Path, Vec<Entry>, u64) -> Result<(), JournalError> {}
impl<T: FnMut(&std::path::Path, Vec<Entry>, u64) -> Result<(), JournalError>> Append for T {}

fn drain(notes: &Receiver<Note>, status: &Mutex<JournalStatus>, mut append: impl Append) {
    while let Ok(first) = notes.recv() {
        let batch: Vec<Note> = [first].into_iter().chain(notes.try_iter().take(QUEUE_NOTES)).collect();
        for run in batch.chunk_by(|a, b| a.path == b.path) {
            let Note { path, limit_bytes, .. } = &run[run.len() - 1];
            let outcome = append(path, run.iter().map(|note| note.entry.clone()).collect(), *limit_bytes);
            let problem = outcome.err().map(|error| error.in_file(path).to_string());

            let mut status = lock(status);
            *if problem.is_some() { &mut status.dropped } else { &mut status.written } += run.len() as u64;
            let earlier = std::mem::replace(&mut status.problem, problem.clone());
            drop(status);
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
