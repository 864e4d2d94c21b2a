//! Steering means masking nests: the game's own nest finder is left with only one nest to find. It moves no bot.
//!
//! A server cannot replace the finder without gamedata, but it can make nests look owned and set the three range
//! cvars. [`World::steer`](crate::World::steer) says how, for the world as it is now.

mod clean_up;
mod eviction;
mod memory;
mod offer;
mod plan;
mod step;
mod waiting;

pub use crate::settings::{Mode, SteeringSettings};
pub(crate) use memory::Masking;
pub use plan::{Buildings, Plan, WIDE_RANGE};
