//! What has gone wrong in each area. Both teams share it, and nothing decays with time, because the geometry
//! that trapped a bot is still there later in the round. Only a crossing shows otherwise; see `failures.rs`.

use super::Level;
use crate::mesh::AreaIndex;
use crate::settings::PenaltySettings;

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

impl Level {
    #[inline]
    pub(crate) fn penalty(&self, area: AreaIndex) -> Penalty {
        self.penalties[area]
    }

    pub(crate) fn is_stuck_prone(&self, area: AreaIndex) -> bool {
        self.penalties[area].is_stuck_prone(&self.settings.penalties)
    }

    pub(crate) fn add_stucks(&mut self, area: AreaIndex, count: u32) {
        let stucks = &mut self.penalties[area].stucks;
        *stucks = stucks.saturating_add(count);
        self.update_entry(area);
    }

    pub(super) fn take_back_stucks(&mut self, area: AreaIndex, count: u32) {
        let stucks = &mut self.penalties[area].stucks;
        *stucks = stucks.saturating_sub(count);
        self.update_entry(area);
    }

    /// Those of earlier rounds too.
    pub(crate) fn clear_area_stucks(&mut self, area: AreaIndex) {
        self.failures.forget_area_stucks(area);
        self.extra_costs.forget_area_stucks(area);
        self.take_back_stucks(area, u32::MAX);
    }

    pub(crate) fn add_death(&mut self, area: AreaIndex) {
        let deaths = &mut self.penalties[area].deaths;
        *deaths = deaths.saturating_add(1);
        self.update_entry(area);
    }

    #[cfg(test)]
    pub(crate) fn set_penalty(&mut self, area: AreaIndex, penalty: Penalty) {
        self.penalties[area] = penalty;
        self.update_entry(area);
    }

    pub(super) fn forget_stucks(&mut self) {
        self.penalties.iter_mut().for_each(|penalty| penalty.stucks = 0);
    }
}

#[cfg(test)]
#[path = "penalties_test.rs"]
mod tests;
