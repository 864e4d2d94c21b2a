//! The bounded queue between the game's thread and the writer.
//!
//! There are two batches. The game fills one while the writer empties the other, and they swap under a lock
//! that is never held across a file operation.

use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::description::Origin;
use super::{Controls, ReplayError, ReplayFrame};

/// What became of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recorded {
    /// It is on its way to the disk.
    Queued,
    /// The disk is behind and the queue is full. It has been counted.
    Dropped,
    /// The bot's controls for this frame are recorded already.
    Repeated,
    /// The recording has been stopped, or has reached its quota.
    Ended,
}

/// Where a recording stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RecordingState {
    /// It takes frames.
    #[default]
    Recording,
    /// It was told to stop, and is still writing what is queued.
    Stopping,
    /// It was told to stop, and its files are closed.
    Stopped,
    /// The folder has reached its quota.
    QuotaReached,
    /// The folder or a file cannot be written.
    Failed,
}

/// What a recording has done so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RecordingStatus {
    /// Where it stands.
    pub state: RecordingState,
    /// Frames on disk.
    pub written: u64,
    /// Frames lost to a slow or full disk, or queued when the recording had to end.
    pub dropped: u64,
    /// Replays begun.
    pub replays: u64,
    /// The main file of the latest replay.
    pub file: Option<PathBuf>,
    /// Why it ended, or why the latest write failed.
    pub problem: Option<String>,
}

/// A queued frame, but for its observation.
pub(super) struct Entry {
    /// Frames that share this go into one replay.
    pub(super) origin: Arc<Origin>,
    pub(super) time: f64,
    pub(super) bot: u32,
    pub(super) human: bool,
    pub(super) controls: Controls,
    pub(super) width: usize,
}

/// Frames in order. It never grows past the capacity it was made with.
pub(super) struct Batch {
    entries: Vec<Entry>,
    values: Vec<f32>,
}

impl Batch {
    /// Room for so many frames, and so many columns in all of them.
    pub(super) fn new(frames: usize, columns: usize) -> Self {
        Self { entries: Vec::with_capacity(frames), values: Vec::with_capacity(columns) }
    }

    fn has_room(&self, width: usize) -> bool {
        self.entries.len() < self.entries.capacity() && self.values.len() + width <= self.values.capacity()
    }

    fn is_half_full(&self) -> bool {
        self.entries.len() * 2 >= self.entries.capacity() || self.values.len() * 2 >= self.values.capacity()
    }

    pub(super) fn frames(&self) -> impl Iterator<Item = (&Arc<Origin>, ReplayFrame<'_>)> {
        let mut start = 0;
        self.entries.iter().map(move |entry| {
            let &Entry { time, bot, human, controls, width, .. } = entry;
            let observation = &self.values[start..start + width];
            start += width;
            (&entry.origin, ReplayFrame { time, bot, human, observation, controls })
        })
    }
}

struct Inner {
    batch: Batch,
    status: RecordingStatus,
    /// Frames ever put into a batch.
    accepted: u64,
    /// Frames turned away because the batch was full.
    refused: u64,
}

/// What the writer has done since the start.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) written: u64,
    /// Frames that it took from the queue and could not write.
    pub(super) lost: u64,
    pub(super) replays: u64,
    pub(super) file: Option<PathBuf>,
    pub(super) problem: Option<String>,
}

/// What the writer learns with each batch.
pub(super) struct Taken {
    /// Frames turned away since the start.
    pub(super) refused: u64,
    pub(super) is_last: bool,
}

pub(super) struct Queue {
    /// Not parking_lot's: waiting for that leaves a thread-local on the game's thread, which would keep the
    /// library mapped after it is unloaded.
    inner: Mutex<Inner>,
    work_ready: Condvar,
    room_ready: Condvar,
}

impl Queue {
    pub(super) fn new(batch: Batch) -> Self {
        let inner = Inner { batch, status: RecordingStatus::default(), accepted: 0, refused: 0 };
        Self { inner: Mutex::new(inner), work_ready: Condvar::new(), room_ready: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, Inner> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Queues a frame. With no room it is dropped, or if `wait` is set, waits.
    pub(super) fn push(
        &self,
        entry: Entry,
        observation: &[f32],
        wait: bool,
    ) -> Result<Recorded, ReplayError> {
        let mut inner = self.lock();
        loop {
            match inner.status.state {
                RecordingState::Recording if inner.batch.has_room(entry.width) => break,
                RecordingState::Recording if wait => {
                    self.work_ready.notify_one();
                    inner = self.room_ready.wait(inner).unwrap_or_else(PoisonError::into_inner);
                }
                RecordingState::Recording => {
                    inner.refused += 1;
                    inner.status.dropped += 1;
                    return Ok(Recorded::Dropped);
                }
                RecordingState::Failed => {
                    return Err(ReplayError::Failed(inner.status.problem.clone().unwrap_or_default()));
                }
                _ => return Ok(Recorded::Ended),
            }
        }
        let was_half_full = inner.batch.is_half_full();
        inner.batch.entries.push(entry);
        inner.batch.values.extend_from_slice(observation);
        inner.accepted += 1;
        // Waking the writer is a system call, so it is done once a batch, and with the lock given up.
        let is_due = !was_half_full && inner.batch.is_half_full();
        drop(inner);
        if is_due {
            self.work_ready.notify_one();
        }
        Ok(Recorded::Queued)
    }

    pub(super) fn stop(&self) {
        let mut inner = self.lock();
        if inner.status.state == RecordingState::Recording {
            inner.status.state = RecordingState::Stopping;
        }
        self.work_ready.notify_one();
    }

    pub(super) fn status(&self) -> RecordingStatus {
        self.lock().status.clone()
    }

    /// Waits for a half-full batch, a stop or the end of `patience`, and swaps the batch for `spare`.
    pub(super) fn take(&self, spare: &mut Batch, patience: Duration) -> Taken {
        spare.entries.clear();
        spare.values.clear();
        let mut inner = self.lock();
        if inner.status.state == RecordingState::Recording && !inner.batch.is_half_full() {
            inner = self.work_ready.wait_timeout(inner, patience).unwrap_or_else(PoisonError::into_inner).0;
        }
        std::mem::swap(&mut inner.batch, spare);
        let taken =
            Taken { refused: inner.refused, is_last: inner.status.state != RecordingState::Recording };
        drop(inner);
        self.room_ready.notify_all();
        taken
    }

    /// Publishes the writer's progress, and with `end`, that it will write no more.
    pub(super) fn report(&self, progress: &Progress, end: Option<RecordingState>) {
        let &Progress { written, lost, replays, .. } = progress;
        let (file, problem) = (progress.file.clone(), progress.problem.clone());
        let mut inner = self.lock();
        let lost = if end.is_some() { inner.accepted - written } else { lost };
        let state = end.unwrap_or(inner.status.state);
        inner.status =
            RecordingStatus { state, written, dropped: inner.refused + lost, replays, file, problem };
        if end.is_some() {
            let _unwritten = std::mem::replace(&mut inner.batch, Batch::new(0, 0));
            drop(inner);
            self.room_ready.notify_all();
        }
    }
}
