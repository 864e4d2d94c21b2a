//! Observations: each bot's view of the game as one flat vector with fixed indices.
//!
//! ```
//! use navwise_core::observe::{Frame, Player};
//! use navwise_core::{BotId, Team, World};
//!
//! let bot = BotId::new(1)?;
//! let mut frame = Frame::default();
//! frame.players.push(Player::new(bot, Team::Blue));
//!
//! let mut world = World::default();
//! world.observe(&frame)?;
//! let mut observation = vec![0.0; world.schema().width()];
//! world.observation(bot, &mut observation)?;
//! let team = world.schema().columns().position(|column| column.name() == "self_team");
//! assert_eq!(team.map(|index| observation[index]), Some(3.0));
//! # Ok::<(), navwise_core::Error>(())
//! ```

mod columns;
mod error;
mod frame;
mod motion;
mod observer;
mod schema;
#[cfg(test)]
mod test_support;
mod touch;
mod vector;
mod world;

pub use error::ObserveError;
pub use frame::{Body, Frame, Objective, Pickup, Player, Score};
pub(crate) use observer::Observer;
pub use schema::{Block, Column, Schema};
pub use vector::Observed;

use crate::settings::settings_group;

settings_group! {
    /// Observations and replays.
    pub struct ObserveSettings {
        /// How many teammates an observation shows. Any other number than 2 moves the columns after them.
        teammate_slots: u32 = 2, 0..=Schema::MAX_SLOTS as u32;
        /// How many opponents an observation shows. Any other number than 3 moves the columns after them.
        opponent_slots: u32 = 3, 0..=Schema::MAX_SLOTS as u32;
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

impl ObserveSettings {
    /// The layout with these slot counts.
    pub fn schema(&self) -> Schema {
        let slots = |count: u32| (count as usize).min(Schema::MAX_SLOTS);
        Schema { teammate_slots: slots(self.teammate_slots), opponent_slots: slots(self.opponent_slots) }
    }
}
