//! The round's avoid volumes, and the sizes of robot that were trapped in each area.

use std::collections::BTreeMap;

use crate::mesh::AreaIndex;

/// The sizes of robot that an avoid volume applies to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Sizes {
    /// Robots of a player's size.
    pub small: bool,
    /// Giants.
    pub giant: bool,
}

#[derive(Debug, Default)]
pub(super) struct Volumes {
    /// In the order they were chosen.
    pub(super) areas: Vec<AreaIndex>,
    pub(super) trapped: BTreeMap<AreaIndex, Sizes>,
}

impl Volumes {
    pub(super) fn any(&self) -> bool {
        !self.areas.is_empty()
    }

    pub(super) fn note_trapped(&mut self, area: AreaIndex, is_giant: bool) {
        let sizes = self.trapped.entry(area).or_default();
        *if is_giant { &mut sizes.giant } else { &mut sizes.small } = true;
    }
}
