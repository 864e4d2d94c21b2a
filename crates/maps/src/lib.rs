//! Reads Source map and mission files for the `navwise` program, and makes up maps for its demo and tests.
//!
//! [`Map::load`] finds both halves of a map, its mesh and its entities, and [`Map::world`] hands them to
//! `navwise-core`, where every rule lives.
#![forbid(unsafe_code)]

mod brush;
mod bsp;
mod entities;
mod error;
mod files;
mod limits;
mod locate;
mod map;
mod mission;
mod solids;
mod stage;
mod synthetic;

pub use brush::{Bounds, Plane, Solid};
pub use entities::{BLU, Entities, Entity, Kind, Output, RED};
pub use error::Error;
pub use files::GameDirs;
pub use locate::{MapFiles, map_name, read_map_bytes};
pub use map::Map;
pub use mission::{Mission, MissionEngineer};
pub use solids::{Hit, Solids};
pub use stage::Stage;
pub use synthetic::{MapBuilder, demo};
