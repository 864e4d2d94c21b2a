//! A distance for every area.

use crate::mesh::AreaIndex;

/// Some areas share a centre. Giving every link at least this length keeps a walk down a field from going in a circle.
pub(super) const SHORTEST_STEP: f32 = 1.0 / 16.0;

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
