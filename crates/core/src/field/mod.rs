//! Distance fields: a distance for every area of a mesh, and the floods that compute them.

mod priced;
pub(crate) mod stock;
mod travel;
mod walk;

pub use priced::{PricedLinks, Walks};
pub use travel::{Direction, TravelDistances};
use walk::SHORTEST_STEP;
pub(crate) use walk::WalkGraph;

use crate::mesh::AreaIndex;

/// A distance per area; infinite where there is none.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Field(pub(crate) Vec<f32>);

impl Field {
    #[inline]
    pub(crate) fn get(&self, area: AreaIndex) -> Option<f32> {
        Some(self.0[area]).filter(|distance| distance.is_finite())
    }

    /// The neighbour through which an area is nearest the sources, given its links and their lengths.
    pub(crate) fn downhill(
        &self,
        area: AreaIndex,
        links: impl Iterator<Item = (AreaIndex, f32)>,
    ) -> Option<AreaIndex> {
        let here = self.get(area)?;
        let ways = links.filter_map(|(to, length)| {
            let there = self.get(to).filter(|&there| there < here)?;
            Some(((there + length.max(SHORTEST_STEP)).to_bits(), to))
        });
        ways.min().map(|(_, next)| next)
    }
}
