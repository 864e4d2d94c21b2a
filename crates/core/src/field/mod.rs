//! Distance fields: a distance for every area of a mesh, and the floods that compute them.

mod distances;
mod priced;
pub(crate) mod stock;
mod travel;
mod walk;

pub(crate) use distances::Field;
pub use priced::{PricedLinks, Walks};
pub use travel::{Direction, TravelDistances};
pub(crate) use walk::WalkGraph;
