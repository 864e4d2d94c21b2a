//! Paths: the cheapest way for a bot from one place to another.

mod line;
mod planner;
mod query;
mod request;
mod search;

pub(crate) use line::WaypointFinder;
pub use line::{Move, Waypoint};
pub(crate) use planner::Planner;
pub(crate) use query::{AskingFollower, Multipliers, PathQuery};
pub use request::{Path, PathEnd, PathRequest};

#[cfg(test)]
#[path = "path_test.rs"]
mod tests;
