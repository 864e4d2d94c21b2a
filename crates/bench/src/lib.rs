//! What the benchmarks share: meshes, random numbers and a fair clock.

mod meshes;
mod random;
mod timing;
mod town;

pub use meshes::{Sample, samples};
pub use random::Random;
pub use timing::{geometric_mean, race};
pub use town::town;
