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
mod field;
mod frame;
mod motion;
mod observer;
mod schema;
mod steering;
#[cfg(test)]
pub(crate) mod test_support;
mod touch;
mod vector;
mod way;

pub use frame::{Body, Frame, Objective, Pickup, Player, Score};
pub(crate) use observer::Observer;
pub use schema::{Block, Column, Schema};
pub use vector::Observed;

pub use crate::error::ObserveError;
pub use crate::settings::ObserveSettings;

impl ObserveSettings {
    /// The layout with these slot counts and this version.
    pub fn schema(&self) -> Schema {
        let slots = |count: u32| (count as usize).min(Schema::MAX_SLOTS);
        Schema {
            version: self.observation_schema.clamp(1, Schema::LATEST_VERSION),
            teammate_slots: slots(self.teammate_slots),
            opponent_slots: slots(self.opponent_slots),
        }
    }
}
