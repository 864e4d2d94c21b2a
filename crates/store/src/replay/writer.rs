//! The writer thread: rotation, the quota, and what to do when the disk fails.

use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use super::description::Origin;
use super::files::{Disk, Files, Plan};
use super::queue::{Batch, Progress, Queue};
use super::{Description, RecorderOptions, RecordingState, ReplayError, ReplayFrame, folder};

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
    /// The size at which it must end, by the file limit or the quota.
    limit_bytes: u64,
}

pub(super) struct Writer {
    options: RecorderOptions,
    disk: Disk,
    open: Option<OpenReplay>,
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
                // Space may come back, so a live recording carries on and counts what it lost.
                Err(Halt::Error(error)) if error.is_disk_full() && !self.options.offline => {
                    self.progress.problem = Some(error.to_string());
                }
                other => other?,
            }
            self.progress.lost = self.taken - self.progress.written;
            let dropped = taken.refused + self.progress.lost;
            self.warn_of(dropped, taken.is_last);
            let unnoted = dropped - self.noted_drops;
            // On a full disk this fails too, and is tried again with the next batch.
            if unnoted > 0 && self.open.as_mut().is_some_and(|open| open.files.note_dropped(unnoted).is_ok())
            {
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
        self.taken += batch.frames().count() as u64;
        for (origin, frame) in batch.frames() {
            self.push(origin, &frame)?;
        }
        Ok(self.flush()?)
    }

    fn push(&mut self, origin: &Arc<Origin>, frame: &ReplayFrame<'_>) -> Result<(), Halt> {
        let fits = |open: &OpenReplay| {
            Arc::ptr_eq(&open.origin, origin)
                && open.files.bytes() + open.files.plan.frame_bytes <= open.limit_bytes
        };
        if !self.open.as_ref().is_some_and(fits) {
            self.flush()?;
            self.open = None;
            self.open = Some(self.begin(origin)?);
        }
        if let Some(open) = &mut self.open {
            open.files.push(frame);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), ReplayError> {
        let Some(open) = &mut self.open else { return Ok(()) };
        let frames = open.files.waiting_frames();
        open.files.flush()?;
        if frames > 0 {
            self.progress.written += frames;
            self.progress.problem = None;
        }
        Ok(())
    }

    /// Starts the next replay, if the quota has room for one of its frames.
    fn begin(&mut self, origin: &Arc<Origin>) -> Result<OpenReplay, Halt> {
        let RecorderOptions { folder, quota_bytes, file_bytes, .. } = &self.options;
        let survey = folder::survey(folder)?;
        let room = quota_bytes.saturating_sub(survey.bytes);
        let description = Description::new(origin);
        let mut attempt = 0;
        let files = loop {
            let plan = Plan::new(description.clone());
            if plan.empty_bytes + plan.frame_bytes > room {
                return Err(Halt::Quota);
            }
            let main = folder::main_path(folder, survey.next_number + u64::from(attempt), &description);
            match plan.create(&main, &self.disk) {
                Err(ReplayError::Io { cause, .. })
                    if cause.kind() == ErrorKind::AlreadyExists && attempt < NAME_ATTEMPTS =>
                {
                    attempt += 1;
                }
                other => break other?,
            }
        };
        self.progress.replays += 1;
        self.progress.file = Some(files.main.clone());
        Ok(OpenReplay { origin: Arc::clone(origin), files, limit_bytes: room.min(*file_bytes) })
    }
}
