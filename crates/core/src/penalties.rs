//! What has gone wrong in each area. Both teams share it, and nothing decays: the trap is still there later.

use crate::error::Result;
use crate::mesh::{AreaId, AreaIndex};
use crate::settings::settings_group;
use crate::world::World;

settings_group! {
    /// What stucks and deaths cost.
    pub struct PenaltySettings {
        /// What each stuck of this round adds to the cost of entering an area, in units of path length.
        stuck_cost: f32 = 1000.0, 0.0..=1e6;
        /// What each death on this map adds to the cost of entering an area.
        death_cost: f32 = 10.0, 0.0..=1e6;
        /// The stucks in one round that make an area stuck-prone, so that searches and nest picks pass it over.
        stuck_prone_count: u32 = 2, 1..=1_000_000;
    }
}

/// One area's record. Counts saturate.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Penalty {
    /// Stucks in this round.
    pub stucks: u32,
    /// Deaths on this map. They raise path costs and never change a cover pick: good cover is where bots die.
    pub deaths: u32,
}

impl Penalty {
    /// What entering the area adds to a path's cost.
    #[inline]
    pub fn cost(self, settings: &PenaltySettings) -> f32 {
        self.stucks as f32 * settings.stuck_cost + self.deaths as f32 * settings.death_cost
    }

    /// Whether searches and nest picks pass the area over.
    #[inline]
    pub fn is_stuck_prone(self, settings: &PenaltySettings) -> bool {
        self.stucks >= settings.stuck_prone_count
    }
}

impl World {
    /// Charges one stuck to an area. With no bot named, it always counts.
    pub fn record_stuck(&mut self, area: AreaId) -> Result<()> {
        self.mesh.index_of(area).map(|area| self.charge_stuck(area))
    }

    /// Charges one death to an area.
    pub fn record_death(&mut self, area: AreaId) -> Result<()> {
        let deaths = &mut self.penalties[self.mesh.index_of(area)?].deaths;
        *deaths = deaths.saturating_add(1);
        Ok(())
    }

    /// An area's record.
    pub fn penalty(&self, area: AreaId) -> Result<Penalty> {
        Ok(self.penalties[self.mesh.index_of(area)?])
    }

    pub(crate) fn charge_stuck(&mut self, area: AreaIndex) {
        let stucks = &mut self.penalties[area].stucks;
        *stucks = stucks.saturating_add(1);
    }

    pub(crate) fn forget_stucks(&mut self) {
        self.penalties.iter_mut().for_each(|penalty| penalty.stucks = 0);
    }
}

#[cfg(test)]
#[path = "penalties_test.rs"]
mod tests;
