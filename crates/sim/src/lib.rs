//! A seeded, headless match on a navigation mesh, for comparing two settings.
//!
//! It is a model. The bots are boxes that followers drive, among a compiled map's walls or on the bare mesh.
//! Weapons and
//! snags are invented, in `model.rs`. Every path, cover pick, nest, penalty and
//! give-up comes from the same [`World`](navwise_core::World) that a server uses.
#![forbid(unsafe_code)]

mod arena;
mod baseline;
mod body;
mod bootstrap;
mod error;
mod experiment;
mod figures;
mod game;
mod model;
mod rng;
mod tally;
#[cfg(test)]
mod testing;

pub use arena::{Arena, Mode};
pub use body::{Body, Controls, Hull, IN_DUCK, IN_JUMP, Obstacles, TICK_SECONDS, Terrain};
pub use bootstrap::{DRAWS, Estimate};
pub use error::Error;
pub use experiment::{Arm, Experiment};
pub use figures::{Figure, Unit};
pub use game::env::{Action, Env, EnvOptions, Outcome, PICTURE_SIZE, REWARD_PARTS, Rewards, Task};
