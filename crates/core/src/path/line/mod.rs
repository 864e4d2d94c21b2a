//! The line: the waypoints that a bot follows through a path's areas.

mod clearance;
mod finder;
mod funnel;
mod hull;
mod known_portals;
mod portal;
mod portals;
mod waypoint;

pub(crate) use finder::WaypointFinder;
pub use waypoint::{Move, Waypoint};
