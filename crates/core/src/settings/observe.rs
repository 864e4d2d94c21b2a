//! The settings for observations and replays.

use crate::limits;
use crate::setting_group::settings_group;

settings_group! {
    /// Observations and replays.
    pub struct ObserveSettings {
        /// The layout of observations. Schema 1 is quicker, and lacks the last columns, which a bot steers by: the ways to the objective and the hatch, the mesh's reach, and who is in sight.
        observation_schema: u32 = 2, 1..=2;
        /// How many teammates an observation shows. Any other number than 2 moves the columns after them.
        teammate_slots: u32 = 2, 0..=limits::SLOTS as u32;
        /// How many opponents an observation shows. Any other number than 3 moves the columns after them.
        opponent_slots: u32 = 3, 0..=limits::SLOTS as u32;
        /// Fills those slots with the nearest players, not with those of the lowest index.
        nearest_first: bool = false;
        /// Divides each column by a fixed scale, to about [-1, 1].
        scale_observations: bool = false;
        /// How many frames a second the plugin observes, while it records or another plugin listens.
        frame_rate: f32 = 10.0, 0.1..=1000.0;
        /// Has the plugin record people as well as bots.
        record_humans: bool = false;
        /// The size in MiB at which a replay ends and the next begins.
        replay_file_mib: u32 = 256, 1..=1_000_000;
        /// The size in MiB of the replay folder at which recording stops. Nothing is ever deleted.
        replay_quota_mib: u32 = 4096, 1..=1_000_000_000;
    }
}
