//! Sums a replay up, finds its damage, and copies what is sound into a new one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use navwise_core::BotId;

use super::files::{Disk, Plan};
use super::{Replay, ReplayError, ReplayFrame};

/// How many frames a repair holds in memory.
const REPAIR_BATCH_FRAMES: u64 = 1024;

/// Something wrong with a replay.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Damage {
    /// The recorder died between writing rows and counting them. numpy ignores them.
    #[error(
        "{} has a torn end: {whole_frames} whole frames and {stray_bytes} more bytes follow the last flush",
        path.display()
    )]
    TornEnd {
        /// The file.
        path: PathBuf,
        /// Rows past the count in its header.
        whole_frames: u64,
        /// The bytes of a last row that is not whole.
        stray_bytes: u64,
    },
    /// The file is shorter than its header says, as after a broken copy. numpy refuses it.
    #[error("{} is cut short: it holds {present} of its {counted} frames", path.display())]
    CutShort {
        /// The file.
        path: PathBuf,
        /// Whole rows in it.
        present: u64,
        /// Rows by its header.
        counted: u64,
    },
    /// The files of one replay count different numbers of frames.
    #[error("{} counts {counted} frames, but the main file {expected}", path.display())]
    Uneven {
        /// A file of further slots.
        path: PathBuf,
        /// Rows by its header.
        counted: u64,
        /// Rows by the main file's header.
        expected: u64,
    },
    /// Frames hold what no recorder writes.
    #[error("{count} frames are not sound; the first is frame {first}, where {cause}")]
    BadFrames {
        /// How many.
        count: u64,
        /// The index of the first, from 0.
        first: u64,
        /// What is wrong with the first.
        cause: &'static str,
    },
}

/// What the sound frames of a replay hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// Sound frames.
    pub frames: u64,
    /// Those of them that a person played.
    pub human_frames: u64,
    /// The bot ids that occur.
    pub bots: BTreeSet<u32>,
    /// The first and last game time, in seconds.
    pub times: Option<(f64, f64)>,
    /// All that is wrong with it.
    pub damage: Vec<Damage>,
}

impl Replay<'_> {
    /// Reads the flushed frames, and hands each sound one to `visit`.
    pub fn check_each<E: From<ReplayError>>(
        mut self,
        mut visit: impl FnMut(&ReplayFrame<'_>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let mut summary = Summary { damage: self.damaged_ends(), ..Summary::default() };
        let (mut index, mut bad) = (0, None);
        while let Some(frame) = self.next_frame()? {
            let frame = ReplayFrame { observation: &[], ..frame };
            let frame = ReplayFrame { observation: self.observation(), ..frame };
            if let Some(cause) = fault(&frame, self.misaligned, summary.times) {
                bad.get_or_insert((0, index, cause)).0 += 1;
            } else {
                summary.frames += 1;
                summary.human_frames += u64::from(frame.human);
                summary.bots.insert(frame.bot);
                summary.times.get_or_insert((frame.time, frame.time)).1 = frame.time;
                visit(&frame)?;
            }
            index += 1;
        }
        summary.damage.extend(bad.map(|(count, first, cause)| Damage::BadFrames { count, first, cause }));
        Ok(summary)
    }

    /// Reads the flushed frames and sums them up.
    pub fn check(self) -> Result<Summary, ReplayError> {
        self.check_each(|_| Ok(()))
    }

    /// Writes every sound frame, flushed or not, to a new replay whose main file is `main`. The summary
    /// tells what was kept and what was wrong with the old one. No file is overwritten.
    pub fn repair(mut self, main: &Path) -> Result<Summary, ReplayError> {
        if main.extension().is_none_or(|extension| extension != "npy") {
            return Err(ReplayError::Invalid("the name of a replay must end in .npy"));
        }
        self.end = self.inputs.iter().map(|input| input.present).min().unwrap_or(0);
        let parts = self.inputs.iter().map(|input| input.part.clone()).collect();
        let mut files = Plan::new(self.description().clone(), parts).create(main, &Disk::real(false))?;
        let summary = self.check_each(|frame| {
            files.push(frame);
            if files.waiting_frames() < REPAIR_BATCH_FRAMES { Ok(()) } else { files.flush() }
        })?;
        files.flush()?;
        Ok(summary)
    }

    fn damaged_ends(&self) -> Vec<Damage> {
        let expected = self.inputs[0].counted;
        let damage = self.inputs.iter().filter_map(|input| {
            let (path, counted, present) = (input.path.clone(), input.counted, input.present);
            if present < counted {
                Some(Damage::CutShort { path, present, counted })
            } else if present > counted || input.stray_bytes > 0 {
                Some(Damage::TornEnd {
                    path,
                    whole_frames: present - counted,
                    stray_bytes: input.stray_bytes,
                })
            } else {
                (counted != expected).then_some(Damage::Uneven { path, counted, expected })
            }
        });
        damage.collect()
    }
}

/// Why `frame` is not sound, given the times of the sound frames before it.
fn fault(frame: &ReplayFrame<'_>, misaligned: bool, times: Option<(f64, f64)>) -> Option<&'static str> {
    let finite = frame.observation.iter().all(|value| value.is_finite());
    if !(finite && frame.time.is_finite() && frame.controls.is_finite()) {
        Some("a number is not finite")
    } else if frame.time == 0.0 && frame.observation.iter().all(|&value| value == 0.0) {
        Some("all is zero, as a power cut leaves it")
    } else if BotId::new(frame.bot.into()).is_err() {
        Some("the bot id is past the limit")
    } else if misaligned {
        Some("the replay's files disagree on the time or the bot")
    } else if times.is_some_and(|(_, last)| frame.time < last) {
        Some("time runs backwards")
    } else {
        None
    }
}

#[cfg(test)]
#[path = "check_test.rs"]
mod tests;
