//! The writer thread: rotation, the quota, and what to do when the disk fails.

use std::fs::File;
use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::description::Origin;
use super::files::{Disk, Files, Plan};
use super::folder::Survey;
use super::frame::Part;
use super::queue::{Batch, Progress, Queue};
use super::{Description, RecorderOptions, RecordingState, ReplayError, ReplayFrame, folder};
use crate::lock::{LOCK_WAIT, lock_folder};

/// The longest that a frame waits in the queue while the disk keeps up.
const FLUSH_INTERVAL: Duration = Duration::from_millis(500);
/// How often to try the next name when another server takes ours first.
const NAME_ATTEMPTS: u32 = 100;

/// Why no more can be written.
enum Halt {
    Quota,
    Error(ReplayError),
}

impl From<ReplayError> for Halt {
    fn from(error: ReplayError) -> Self {
        Self::Error(error)
    }
}

struct OpenReplay {
    origin: Arc<Origin>,
    files: Files,
}

pub(super) struct Writer {
    options: RecorderOptions,
    disk: Disk,
    open: Option<OpenReplay>,
    /// What the folder held when this batch began, and what the batch has added.
    folder: Survey,
    /// Whether the latest wait for the folder's lock was in vain.
    missed_lock: bool,
    progress: Progress,
    /// Frames taken from the queue.
    taken: u64,
    /// Dropped frames that some description has counted.
    noted_drops: u64,
    logged_drops: u64,
}

impl Writer {
    pub(super) fn new(options: RecorderOptions, disk: Disk) -> Self {
        Self {
            options,
            disk,
            open: None,
            folder: Survey::default(),
            missed_lock: false,
            progress: Progress::default(),
            taken: 0,
            noted_drops: 0,
            logged_drops: 0,
        }
    }

    /// Empties `queue` until the recording ends.
    pub(super) fn run(mut self, queue: &Queue, mut batch: Batch) {
        let (state, problem) = match catch_unwind(AssertUnwindSafe(|| self.drain(queue, &mut batch))) {
            Ok(Ok(())) => (RecordingState::Stopped, self.progress.problem.take()),
            Ok(Err(Halt::Quota)) => (RecordingState::QuotaReached, Some(self.quota_text())),
            Ok(Err(Halt::Error(error))) => (RecordingState::Failed, Some(error.to_string())),
            Err(_) => (RecordingState::Failed, Some("the writer met a bug in Navwise".to_owned())),
        };
        self.open = None;
        // Before the state changes, so that whoever sees the end finds its line in the log.
        match (state, &problem) {
            (RecordingState::Failed, Some(problem)) => log::error!("recording failed: {problem}"),
            (_, Some(problem)) => log::warn!("{problem}"),
            _ => {}
        }
        self.progress.problem = problem;
        queue.report(&self.progress, Some(state));
    }

    fn quota_text(&self) -> String {
        let mib = self.options.quota_bytes as f64 / f64::from(1 << 20);
        format!(
            "{} has reached its quota of {mib} MiB, so recording has stopped; nothing was deleted",
            self.options.folder.display()
        )
    }

    fn drain(&mut self, queue: &Queue, batch: &mut Batch) -> Result<(), Halt> {
        folder::prepare(&self.options.folder)?;
        loop {
            let taken = queue.take(batch, FLUSH_INTERVAL);
            match self.write(batch) {
                // A live recording carries on and counts what it lost.
                Err(Halt::Error(error)) if error.is_transient() && !self.options.offline => {
                    self.progress.problem = Some(error.to_string());
                }
                other => other?,
            }
            self.progress.lost = self.taken - self.progress.written;
            let dropped = taken.refused + self.progress.lost;
            self.warn_of(dropped, taken.is_last);
            let unnoted = dropped - self.noted_drops;
            // On a full disk this fails too, and is tried again with the next batch.
            let note =
                |open: &mut OpenReplay| !open.files.is_removed() && open.files.note_dropped(unnoted).is_ok();
            if unnoted > 0 && self.open.as_mut().is_some_and(note) {
                self.noted_drops += unnoted;
            }
            if taken.is_last {
                return Ok(());
            }
            queue.report(&self.progress, None);
        }
    }

    /// Logs the drops each time that they have doubled, so that a bad disk does not flood the log.
    fn warn_of(&mut self, dropped: u64, is_last: bool) {
        if dropped > self.logged_drops && (is_last || dropped / 2 >= self.logged_drops) {
            let cause = self.progress.problem.as_deref().unwrap_or("the disk is too slow");
            log::warn!("this recording has dropped {dropped} frames: {cause}");
            self.logged_drops = dropped;
        }
    }

    fn write(&mut self, batch: &Batch) -> Result<(), Halt> {
        let frames = batch.frames().count() as u64;
        if frames == 0 {
            return Ok(());
        }
        self.taken += frames;
        // Measuring the folder and adding to it under one lock keeps all its servers together within the quota.
        let _lock = self.lock_folder()?;
        self.close_if_removed()?;
        self.folder = folder::survey(&self.options.folder)?;
        let pushed = batch.frames().try_for_each(|(origin, frame)| self.push(origin, &frame));
        self.flush()?;
        pushed
    }

    /// A server that hangs with the lock is waited for once. Recording then goes on without the lock, which can
    /// cost no more than a batch past the quota.
    fn lock_folder(&mut self) -> Result<Option<File>, ReplayError> {
        let wait = if self.missed_lock { Duration::ZERO } else { LOCK_WAIT };
        let lock = lock_folder(&self.options.folder, Instant::now() + wait)
            .map_err(ReplayError::io("write in the folder", &self.options.folder))?;
        self.missed_lock = lock.is_none();
        Ok(lock)
    }

    /// Gives up the open replay if its files are no longer in the folder, and tells whether it did.
    fn close_if_removed(&mut self) -> Result<bool, ReplayError> {
        let Some(open) = self.open.take_if(|open| open.files.is_removed()) else { return Ok(false) };
        let main = open.files.main;
        if self.options.offline {
            return Err(ReplayError::malformed(&main, "it was moved or deleted while it was being written"));
        }
        log::warn!(
            "{} was moved or deleted while it was being written, so a new replay begins",
            main.display()
        );
        Ok(true)
    }

    fn push(&mut self, origin: &Arc<Origin>, frame: &ReplayFrame<'_>) -> Result<(), Halt> {
        let fits = |open: &OpenReplay| {
            Arc::ptr_eq(&open.origin, origin)
                && open.files.bytes() + open.files.plan.frame_bytes <= self.options.file_bytes
        };
        let mut open = match self.open.take_if(|open| fits(open)) {
            Some(open) => open,
            None => {
                self.flush()?;
                self.open = None;
                self.begin(origin)?
            }
        };
        let has_room = self.has_room(open.files.plan.frame_bytes);
        if has_room {
            self.folder.bytes += open.files.plan.frame_bytes;
            open.files.push(frame);
        }
        self.open = Some(open);
        if has_room { Ok(()) } else { Err(Halt::Quota) }
    }

    fn has_room(&self, bytes: u64) -> bool {
        self.folder.bytes.saturating_add(bytes) <= self.options.quota_bytes
    }

    fn flush(&mut self) -> Result<(), ReplayError> {
        let Some(open) = self.open.as_mut().filter(|open| open.files.waiting_frames() > 0) else {
            return Ok(());
        };
        let frames = open.files.waiting_frames();
        open.files.flush()?;
        if self.close_if_removed()? {
            self.progress.problem = Some("a replay was moved or deleted while it was being written".into());
        } else {
            self.progress.written += frames;
            self.progress.problem = None;
        }
        Ok(())
    }

    /// Starts the next replay, if the quota has room for one of its frames.
    fn begin(&mut self, origin: &Arc<Origin>) -> Result<OpenReplay, Halt> {
        let description = Description::new(origin);
        let mut attempts = 0;
        let files = loop {
            let plan = Plan::new(description.clone(), Part::all(origin.settings.observe.schema()));
            if !self.has_room(plan.empty_bytes + plan.frame_bytes) {
                return Err(Halt::Quota);
            }
            let main = folder::main_path(&self.options.folder, self.folder.next_number, &description);
            self.folder.next_number += 1;
            attempts += 1;
            match plan.create(&main, &self.disk) {
                Err(ReplayError::Io { cause, .. })
                    if cause.kind() == ErrorKind::AlreadyExists && attempts < NAME_ATTEMPTS => {}
                other => break other?,
            }
        };
        self.folder.bytes += files.plan.empty_bytes;
        self.progress.replays += 1;
        self.progress.file = Some(files.main.clone());
        Ok(OpenReplay { origin: Arc::clone(origin), files })
    }
}
