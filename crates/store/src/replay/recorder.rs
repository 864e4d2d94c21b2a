//! The game's side of a recording. Unless it is offline, nothing here but `finish` waits for the disk.

use std::sync::Arc;
use std::thread::JoinHandle;

use navwise_core::observe::{Observed, Schema};
use navwise_core::{BotId, World, limits};

use super::description::Origin;
use super::files::Disk;
use super::queue::{Batch, Entry, Queue};
use super::writer::Writer;
use super::{Controls, Recorded, RecorderOptions, RecordingStatus, ReplayError};

/// Two seconds of 32 players at TF2's tick rate.
const QUEUE_FRAMES: usize = 4096;
/// Keeps the queue of a wide schema from taking much of a 32-bit server's memory.
const QUEUE_COLUMNS: usize = 2 << 20;

/// A recording, with its writer thread. Dropping it stops it, and the thread ends by itself.
pub struct Recorder {
    options: RecorderOptions,
    queue: Arc<Queue>,
    thread: Option<JoinHandle<()>>,
    origin: Option<Arc<Origin>>,
    /// The time of the frame recorded last.
    last_time: f64,
    /// Per bot, the round resets and the time of its latest recorded frame.
    latest: Box<[Option<(u64, f64)>; limits::BOTS]>,
    observation: Vec<f32>,
}

impl Recorder {
    /// Starts the writer. It finds out about the folder: an unwritable one shows in [`Self::status`] and as
    /// the error of a later call.
    pub fn start(world: &World, options: RecorderOptions) -> Result<Self, ReplayError> {
        let width = world.schema().width();
        let disk = Disk::real(!options.offline);
        Self::start_on(disk, QUEUE_FRAMES.min(QUEUE_COLUMNS / width), width, options)
    }

    pub(super) fn start_on(
        disk: Disk,
        queue_frames: usize,
        width: usize,
        options: RecorderOptions,
    ) -> Result<Self, ReplayError> {
        if ![options.tick_rate, options.frame_rate].iter().all(|rate| rate.is_finite() && *rate > 0.0) {
            return Err(ReplayError::Invalid("the tick rate and the frame rate must be finite and above 0"));
        }
        if options.folder.as_os_str().is_empty() {
            return Err(ReplayError::Invalid("the folder for replays has no name"));
        }
        let widest = Schema::new(Schema::MAX_SLOTS, Schema::MAX_SLOTS)?.width();
        // A reload may widen the schema, and one frame must always fit.
        let batch = || Batch::new(queue_frames, widest.max(queue_frames * width));
        let (queue, spare) = (Arc::new(Queue::new(batch())), batch());
        let (writer, its_queue) = (Writer::new(options.clone(), disk), Arc::clone(&queue));
        let thread = std::thread::Builder::new()
            .name("navwise-replay".into())
            .spawn(move || writer.run(&its_queue, spare))
            .map_err(ReplayError::io("start a thread to write to", &options.folder))?;
        Ok(Self {
            options,
            queue,
            thread: Some(thread),
            origin: None,
            last_time: 0.0,
            latest: Box::new([None; limits::BOTS]),
            observation: vec![0.0; widest],
        })
    }

    /// Queues the observation of `bot` in the world's latest frame, with the controls it gave after it.
    ///
    /// A new round, map, mission or setting starts a new replay. Only then does this allocate.
    pub fn record(&mut self, world: &World, bot: BotId, controls: Controls) -> Result<Recorded, ReplayError> {
        if !controls.is_finite() {
            return Err(ReplayError::Invalid("the wish velocity and the view angles must be finite"));
        }
        let observed = world.observation(bot, &mut self.observation)?;
        let Observed { width, time, resets, human, .. } = observed;
        if self.latest[bot.index()].replace((resets, time)) == Some((resets, time)) {
            return Ok(Recorded::Repeated);
        }
        let origin = self.origin_of(world, &observed);
        let entry = Entry { origin, time, bot: bot.index() as u32, human, controls, width };
        self.queue.push(entry, &self.observation[..width], self.options.offline)
    }

    /// Names the map and the mission from the next frame on. Other names start a new replay.
    pub fn set_names(&mut self, map: &str, mission: &str) {
        if (&*self.options.map, &*self.options.mission) != (map, mission) {
            (self.options.map, self.options.mission, self.origin) = (map.into(), mission.into(), None);
        }
    }

    fn origin_of(&mut self, world: &World, observed: &Observed) -> Arc<Origin> {
        let last_time = std::mem::replace(&mut self.last_time, observed.time);
        let settings = world.settings();
        // Time returns to 0 on a new map. What decides the layout is compared for every bot, and the other
        // settings once a frame.
        self.origin.take_if(|origin| {
            observed.time < last_time
                || (origin.round, origin.resets) != (observed.round, observed.resets)
                || origin.settings.observe != settings.observe
                || observed.time != last_time && origin.settings != *settings
        });
        Arc::clone(self.origin.get_or_insert_with(|| {
            Arc::new(Origin {
                simulated: self.options.offline,
                map: self.options.map.clone(),
                mission: self.options.mission.clone(),
                round: observed.round,
                resets: observed.resets,
                tick_rate: self.options.tick_rate,
                frame_rate: self.options.frame_rate,
                settings: settings.clone(),
            })
        }))
    }

    /// Where the recording stands.
    pub fn status(&self) -> RecordingStatus {
        self.queue.status()
    }

    /// Takes no more frames. The writer goes on to write those that are queued.
    pub fn stop(&self) {
        self.queue.stop();
    }

    /// Whether the writer has ended, so that [`Self::finish`] would not wait for the disk.
    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Stops, and waits until all is written. The state in the result tells whether that went well.
    pub fn finish(mut self) -> RecordingStatus {
        self.stop();
        // The writer catches its own panics.
        let _ = self.thread.take().map(JoinHandle::join);
        self.status()
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.stop();
    }
}

#[cfg(test)]
#[path = "recorder_test.rs"]
mod tests;
