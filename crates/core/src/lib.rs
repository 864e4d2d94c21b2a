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

mod error;
mod field;
mod geometry;
pub mod limits;
mod mesh;
mod named;
mod nav;
mod nest;
pub mod observe;
mod penalties;
mod player;
mod random;
mod settings;
pub mod steering;
pub mod tactics;
#[cfg(test)]
mod testing;
#[doc(hidden)]
pub mod text;
mod view;
pub mod watch;
mod world;

pub use error::Error;
pub use field::{Metric, MovementSettings};
pub use geometry::{Quad, Side};
pub use glam::Vec3;
pub use mesh::{Area, AreaId, Link, Mesh, MeshBuilder, Sight};
pub use nav::NavInfo;
pub use nest::{
    Bomb, Engineer, Front, Hint, HintKind, Mark, MarkKind, Nest, NestReport, NestSettings, NestState, NoNest,
    Policy, Verdict,
};
pub use penalties::{Penalty, PenaltySettings};
pub use player::{BotId, Team};
pub use settings::{Settings, SettingsFile};
pub use view::{Beam, Color};
pub use world::{CaptureZone, World};
