//! The game's populator with a clock: it runs a wave's WaveSpawns and `Mission` blocks beside the map's logic.
//!
//! The rules are those of one tick. A run skips the ticks in which nothing can change.

mod agenda;
mod blocks;
mod crowd;
mod gates;
mod outcome;
mod plan;
mod release;
mod spawning;
mod state;
mod wave;

pub use crowd::Players;
pub use outcome::*;
pub use plan::{NestSupply, Nests};
pub(super) use plan::{Plan, Site};
pub(super) use state::WaveState;

/// A wait this long, in seconds, is taken as never ending.
pub const FOREVER: f32 = 3600.0;
/// A `TotalCount` this large is taken as never ending.
pub const COUNTLESS: i32 = 2000;

type Tick = u64;

/// The game runs 66⅔ ticks a second.
const TICK_MICROSECONDS: u64 = 15_000;

/// The ticks until a timer of this length has elapsed. The game asks whether its time is past, so never 0.
fn ticks(seconds: f32) -> Tick {
    (f64::from(seconds.clamp(0.0, 1e9)) * 1e6).round() as u64 / TICK_MICROSECONDS + 1
}

fn seconds(tick: Tick) -> f64 {
    (tick * TICK_MICROSECONDS) as f64 / 1e6
}

#[cfg(test)]
#[path = "populator_test.rs"]
mod tests;
