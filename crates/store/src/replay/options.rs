//! The options of a recording.

use std::path::PathBuf;

use navwise_core::World;

/// How to record.
#[derive(Clone, Debug, PartialEq)]
pub struct RecorderOptions {
    /// Where the replays go. It is made if need be.
    pub folder: PathBuf,
    /// The map's name.
    pub map: String,
    /// The mission's name, or nothing.
    pub mission: String,
    /// The game's ticks a second.
    pub tick_rate: f32,
    /// How many frames a second the caller means to observe.
    pub frame_rate: f32,
    /// A replay ends before its files together pass this size, but holds at least one frame.
    pub file_bytes: u64,
    /// Recording ends before the folder's `.npy` and `.json` files together pass this size.
    pub quota_bytes: u64,
    /// For the simulator: wait for the disk instead of dropping frames, so that the same calls give the same
    /// bytes. The replays are marked as simulated.
    pub offline: bool,
}

impl RecorderOptions {
    /// A live recording with no mission, and the rate and sizes that the settings of `world` give.
    pub fn new(world: &World, folder: impl Into<PathBuf>, map: &str, tick_rate: f32) -> Self {
        let settings = &world.settings().observe;
        Self {
            folder: folder.into(),
            map: map.into(),
            mission: String::new(),
            tick_rate,
            frame_rate: settings.frame_rate,
            file_bytes: u64::from(settings.replay_file_mib) << 20,
            quota_bytes: u64::from(settings.replay_quota_mib) << 20,
            offline: false,
        }
    }
}
