//! Every decision Navwise makes, with no engine, clock, global or unsafe code.
//!
//! Read or build a [`Mesh`], put it in a [`World`], tell the world what the game is doing, and ask.
//! Distances are in Hammer units and times in seconds.
//!
//! ```
//! use navwise_core::{AreaId, Bomb, Engineer, MeshBuilder, Quad, Side, Vec3, World};
//!
//! let mut mesh = MeshBuilder::new();
//! mesh.add_area(AreaId(1), Quad::flat([0.0, 0.0], [2000.0, 100.0], 0.0), 0)?;
//! mesh.add_area(AreaId(2), Quad::flat([2000.0, 0.0], [4000.0, 100.0], 0.0), 0)?;
//! mesh.add_link(AreaId(2), AreaId(1), Side::West)?;
//!
//! let mut world = World::new(mesh.build()?);
//! world.set_hatch(Some(Vec3::new(100.0, 50.0, 0.0)))?;
//! world.set_bombs(&[Bomb::at(Vec3::new(500.0, 50.0, 0.0))])?;
//! let nest = world.add_nest("yard", Vec3::new(3000.0, 50.0, 0.0))?;
//! assert_eq!(world.pick_nest(Engineer::Teleport)?, Ok(nest));
//! # Ok::<(), navwise_core::Error>(())
//! ```
#![forbid(unsafe_code)]

// The modules are listed by layer, lowest first. A module may use only its own layer and lower
// ones, and no modules may use each other in a circle. tests/layers.rs checks both.

// Layer: base
mod area_id;
mod beam;
mod controls;
mod error;
mod geometry;
pub mod limits;
mod named;
mod player;
mod random;
mod setting_group;
#[doc(hidden)]
pub mod text;

// Layer: mesh
mod astar;
mod mesh;
#[doc(hidden)]
pub mod nav;

// Layer: level
mod field;
mod level;
mod settings;

// Layer: subjects
mod bot;
mod crowd;
mod follower;
mod goal;
mod nest;
mod path;
mod query;
mod reservations;
mod search;
mod stuck;
pub mod tactics;

// Layer: games
pub mod observe;
mod overlay;
pub mod steering;
pub mod watch;

// Layer: world
mod world;

#[cfg(test)]
mod testing;

pub use area_id::AreaId;
pub use beam::{Beam, Color};
pub use controls::Controls;
pub use error::Error;
pub use field::{Direction, TravelDistances};
#[doc(hidden)]
pub use field::{PricedLinks, Walks};
#[doc(hidden)]
pub use geometry::setpos;
pub use geometry::{Quad, Side};
pub use glam::Vec3;
pub use level::{Bomb, CaptureZone, Penalty};
pub use mesh::{Area, HidingSpot, Link, Mesh, MeshBuilder, NavInfo, Sight};
pub use mesh::{Climb, Crossing, Obstacle, area_flags, tf_flags};
pub use nest::{
    Engineer, Front, Hint, HintKind, Mark, MarkKind, Nest, NestReport, NestState, NoNest, Verdict,
};
pub use player::{BotId, Team};
pub use settings::{Metric, MovementSettings, NestSettings, PenaltySettings, Policy, Settings, SettingsFile};
pub use world::World;
