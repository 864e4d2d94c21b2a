//! Paths: the cheapest way for a bot from one place to another.

mod buckets;
mod clearance;
mod component_index;
mod components;
mod costs;
mod funnel;
mod graph;
mod hull;
mod known_portals;
mod known_ways;
mod landmarks;
mod planner;
mod portals;
mod query;
mod request;
mod rows;
mod tables;
mod waypoints;

pub(crate) use known_ways::KnownWays;
pub(crate) use planner::Planner;
pub(crate) use query::{AskingFollower, Multipliers, PathQuery};
pub use request::{Path, PathEnd, PathRequest};
pub(crate) use waypoints::WaypointFinder;
pub use waypoints::{Move, Waypoint};

#[cfg(test)]
#[path = "path_test.rs"]
mod tests;
