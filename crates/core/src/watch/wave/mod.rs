//! The wave as a whole: whether it goes on, and why not.

mod bombs;
pub(super) mod cause;
mod diagnose;
mod facts;
pub(super) mod memory;
mod roster;
mod stall;
mod tanks;

pub use cause::{Cause, Cure, Diagnosis, Verdict};
pub use facts::{Tank, Wave, WaveBomb, WaveClass};
pub use tanks::next_track_node;
