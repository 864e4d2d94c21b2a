//! Reads Source map and mission files for the `navwise` program, runs their logic, and builds synthetic maps
//! for the demo and tests.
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
mod logic;
mod map;
mod mission;
mod name;
mod solids;
mod stage;
mod synthetic;
mod track;

pub use brush::{Bounds, Plane, Solid};
pub use entities::{BLU, Entities, Entity, Kind, Output, RED};
pub use error::Error;
pub use files::GameDirs;
pub use locate::{MapFiles, read_map_bytes};
pub use logic::{Block, MapState, PlayStage, Run, Unfollowed};
pub use map::{Map, SPAWN_SEARCH_RADIUS};
pub use mission::*;
pub use name::map_name;
pub use solids::*;
pub use stage::Stage;
pub use synthetic::{MapBuilder, demo};
pub use track::TankTrack;
