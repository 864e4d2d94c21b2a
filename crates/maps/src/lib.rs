//! Reads Source map and mission files for the `navwise` program, runs their logic, and builds synthetic maps
//! for the demo and tests.
//!
//! [`Map::load`] finds both halves of a map, its mesh and its entities. [`Map::play`] gives the states that it is
//! played in, and [`State::world`] hands one to `navwise-core`, where every rule lives.
#![forbid(unsafe_code)]

mod brush;
mod bsp;
mod edits;
mod entities;
mod error;
mod files;
mod limits;
mod locate;
mod logic;
mod map;
mod mission;
mod name;
mod place;
mod play;
mod solids;
mod synthetic;
mod track;
mod world;

pub use brush::{Bounds, Plane, Solid};
pub use edits::Edits;
pub use entities::{BLU, Entities, Entity, Kind, Output, RED};
pub use error::Error;
pub use files::GameDirs;
pub use locate::{MapFiles, read_map_bytes};
pub use logic::*;
pub use map::Map;
pub use mission::*;
pub use name::map_name;
pub use place::Place;
pub use play::{Choice, Play, STORED, WaveStages};
pub use solids::*;
pub use synthetic::{MapBuilder, demo};
pub use track::TankTrack;
