//! The rule that ours is compared with, as NEOTOKYO;REBUILD published it, and the counts for that comparison.
//! Only the simulator uses these.

use super::{Search, Skip};
use crate::mesh::AreaIndex;
use crate::penalties::Penalty;
use crate::world::World;

/// What penalties kept the last search from picking. Areas that it could not have picked anyway do not count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PassedOver {
    /// Areas that were skipped, and would not have been without their deaths; and in an attack the area that would
    /// have been picked without them.
    pub for_deaths: u32,
    /// Areas that were skipped for their stucks alone.
    pub for_stucks: u32,
    /// Whether one of those is hidden from every threat, while the pick is not, or there is none.
    pub hard_cover: bool,
}

impl World {
    /// Until the next map, stucks and deaths make one penalty that no round clears. The searches skip an area
    /// once that reaches the cost of one stuck, and an attack prefers the least of it, as ours does the fewest stucks.
    #[doc(hidden)]
    pub fn use_published_baseline(&mut self) {
        self.tactics.baseline = true;
    }

    /// Call it straight after `search`.
    #[doc(hidden)]
    pub fn passed_over(&self, search: Search<'_>) -> PassedOver {
        let searcher = &self.tactics.searcher;
        let in_hard_cover = searcher.found.pick.is_some_and(|pick| pick.seen_by == 0);
        let mut passed = PassedOver::default();
        for visit in searcher.reach.visits.iter().filter(|visit| visit.rank == Err(Skip::StuckProne)) {
            let for_stucks = self.is_shunned(Penalty { deaths: 0, ..self.penalties[visit.area] });
            passed.for_stucks += u32::from(for_stucks);
            passed.for_deaths += u32::from(!for_stucks);
            passed.hard_cover |= visit.seen_by == 0 && !in_hard_cover;
        }
        if self.tactics.baseline && matches!(search, Search::Attack { .. }) {
            // No candidate has a stuck, so the first part of its rank is all deaths.
            let candidates = searcher.reach.visits.iter().filter_map(|visit| Some((visit.rank.ok()?, visit)));
            let best = candidates.min_by_key(|&([_, reservations, sight], _)| (reservations, sight));
            let picked = searcher.found.pick.map(|pick| pick.area);
            if let Some((_, best)) = best.filter(|(_, best)| Some(self.mesh.id_of(best.area)) != picked) {
                passed.for_deaths += 1;
                passed.hard_cover |= best.seen_by == 0 && !in_hard_cover;
            }
        }
        passed
    }

    /// An area's one penalty under the baseline, as a number that sorts like it; `None` under our rules.
    #[inline]
    pub(super) fn shared_penalty(&self, area: AreaIndex) -> Option<u32> {
        self.tactics.baseline.then(|| self.penalties[area].cost(&self.settings.penalties).to_bits())
    }

    /// Whether the searches skip an area with this record.
    pub(super) fn is_shunned(&self, penalty: Penalty) -> bool {
        let settings = &self.settings.penalties;
        match self.tactics.baseline {
            false => penalty.is_stuck_prone(settings),
            true => penalty.cost(settings) >= settings.stuck_cost.max(f32::MIN_POSITIVE),
        }
    }
}
