//! Recording replays. Only `shutdown` waits for the disk.

use libc::c_char;
use navwise_core::BotId;
use navwise_store::replay::{Controls, Recorded, Recorder, RecorderOptions, RecordingState, ReplayError};
use parking_lot::Mutex;

use crate::plumbing::threads::spawning;
use crate::plumbing::*;

/// The recording takes frames.
pub const NAVWISE_RECORDING_RUNNING: i32 = 0;
/// It was told to stop, and is still writing what is queued.
pub const NAVWISE_RECORDING_STOPPING: i32 = 1;
/// It was told to stop and its files are closed, or there has been none.
pub const NAVWISE_RECORDING_STOPPED: i32 = 2;
/// The folder has reached `replay_quota_mib`.
pub const NAVWISE_RECORDING_QUOTA_REACHED: i32 = 3;
/// The folder or a file cannot be written.
pub const NAVWISE_RECORDING_FAILED: i32 = 4;

same_numbers! {
    NAVWISE_RECORDING_RUNNING = RecordingState::Recording,
    NAVWISE_RECORDING_STOPPING = RecordingState::Stopping,
    NAVWISE_RECORDING_STOPPED = RecordingState::Stopped,
    NAVWISE_RECORDING_QUOTA_REACHED = RecordingState::QuotaReached,
    NAVWISE_RECORDING_FAILED = RecordingState::Failed,
}

/// What the latest recording has done. Counts saturate.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseRecording {
    /// A NAVWISE_RECORDING.
    pub state: i32,
    /// Frames on disk.
    pub written: i32,
    /// Frames lost to a slow or full disk, or queued when the recording had to end.
    pub dropped: i32,
    /// Replays begun.
    pub replays: i32,
}

/// The most stopped recordings that may be waiting. Each holds a thread and its queue while the disk hangs.
const MAX_RETIRED: usize = 8;

/// Stopped recordings whose threads have yet to be joined.
static RETIRED: Mutex<Vec<Recorder>> = Mutex::new(Vec::new());

/// Stops a recording without waiting for it, and gives the number that are still writing.
pub(super) fn retire(recorder: Option<Recorder>) -> usize {
    let mut retired = RETIRED.lock();
    retired.extend(recorder.inspect(Recorder::stop));
    retired.extract_if(.., |recorder| recorder.is_finished()).for_each(|recorder| drop(recorder.finish()));
    retired.len()
}

/// Call after all worlds are destroyed.
pub(crate) fn shutdown() {
    let retired = std::mem::take(&mut *RETIRED.lock());
    retired.into_iter().for_each(|recorder| drop(recorder.finish()));
}

impl From<ReplayError> for Failure {
    fn from(error: ReplayError) -> Self {
        match error {
            ReplayError::Observe(error) => error.into(),
            ReplayError::Invalid(_) => fail(NAVWISE_ERROR_BAD_ARGUMENT, error),
            _ => fail(NAVWISE_ERROR_IO, error),
        }
    }
}

/// Starts recording into `folder`, which is made if need be, in place of any earlier recording. The two rates (per
/// second) and the names given to navwise_settings_select go into each replay's description.
///
/// It does not touch the disk: an unwritable folder shows in the log, in the status, and as the error of
/// navwise_recording_add. A new round, map, mission or setting starts a new replay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_recording_start(
    world: NavwiseWorld,
    folder: *const c_char,
    tick_rate: f32,
    frame_rate: f32,
) -> NavwiseStatus {
    with_session(world, |session| {
        let (map, mission) = (&session.settings.map, session.settings.mission.clone());
        let options = RecorderOptions::new(&session.world, path_as_given(folder, "folder")?, map, tick_rate);
        if retire(None) >= MAX_RETIRED {
            return Err(fail(NAVWISE_ERROR_IO, "earlier recordings are still waiting for the disk"));
        }
        let recorder =
            spawning(|| Recorder::start(&session.world, RecorderOptions { mission, frame_rate, ..options }))?;
        retire(session.observe.recorder.replace(recorder));
        Ok(NAVWISE_OK)
    })
}

/// Queues a player's observation of the latest frame, with the controls that the player gave after it.
///
/// The status is NAVWISE_NOTHING if nothing is being recorded, if the player is already recorded for this frame, or if the
/// disk is behind and the frame is dropped. It is NAVWISE_ERROR_IO once the recording has failed.
///
/// - `bot`: the player's number in the frame.
/// - `wish_velocity`: forward, side and up.
/// - `view_angles`: pitch, yaw and roll, in degrees.
/// - `buttons`: the game's button bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_recording_add(
    world: NavwiseWorld,
    bot: i32,
    wish_velocity: *const NavwiseVec3,
    view_angles: *const NavwiseVec3,
    buttons: u32,
) -> NavwiseStatus {
    with_session(world, |session| {
        let (wish_velocity, view_angles) =
            (point(wish_velocity, "wish_velocity")?, point(view_angles, "view_angles")?);
        let bot = BotId::new(bot.into())?;
        let Some(recorder) = &mut session.observe.recorder else { return Ok(NAVWISE_NOTHING) };
        let recorded =
            recorder.record(&session.world, bot, Controls { wish_velocity, view_angles, buttons })?;
        Ok(if recorded == Recorded::Queued { NAVWISE_OK } else { NAVWISE_NOTHING })
    })
}

/// Takes no more frames, and returns at once; those that are queued are still written. Destroying the world does
/// the same.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_recording_stop(world: NavwiseWorld) -> NavwiseStatus {
    with_session(world, |session| {
        session.observe.recorder.iter().for_each(Recorder::stop);
        Ok(NAVWISE_OK)
    })
}

/// Tells what the latest recording has done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_recording_status(
    world: NavwiseWorld,
    recording: *mut NavwiseRecording,
) -> NavwiseStatus {
    with_session(world, |session| {
        let recording = output(recording, "recording")?;
        recording.state = NAVWISE_RECORDING_STOPPED;
        if let Some(status) = session.observe.recorder.as_ref().map(Recorder::status) {
            let [written, dropped, replays] = [status.written, status.dropped, status.replays]
                .map(|count| count.try_into().unwrap_or(i32::MAX));
            *recording = NavwiseRecording { state: status.state as i32, written, dropped, replays };
        }
        Ok(NAVWISE_OK)
    })
    .zero_on_error(recording)
}

/// Says in words what is wrong with the latest recording, or else gives the path of its latest replay, if any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_recording_explain(
    world: NavwiseWorld,
    out: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_session(world, |session| {
        let status = session.observe.recorder.as_ref().map(Recorder::status).unwrap_or_default();
        let text = status.problem.or_else(|| Some(status.file?.display().to_string()));
        Text::new(out, capacity, needed)?.fill(&text.unwrap_or_default())
    })
    .empty_on_error(out, capacity, needed)
}
