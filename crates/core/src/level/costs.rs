//! What paths pay on top of an area's record: stucks on single links, stucks from earlier rounds, and the costs that
//! the caller adds.

use std::collections::BTreeMap;

use super::Level;
use crate::error::{Error, Result, not_negative};
use crate::mesh::{AreaId, AreaIndex};

/// Keeps every path's cost finite.
const MOST_COST: f32 = 1e9;

/// What one area or link costs beyond its length.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Extra {
    /// For a link, this round's stucks and what is left of earlier ones. For an area only the latter.
    stucks: f32,
    /// The caller's cost.
    pub(crate) added: f32,
}

impl Extra {
    #[inline]
    pub(crate) fn cost(self, per_stuck: f32) -> f32 {
        self.stucks * per_stuck + self.added
    }
}

/// Both tables per area are empty until something is in them.
#[derive(Debug, Default)]
pub(crate) struct ExtraCosts {
    areas: Vec<Extra>,
    links: BTreeMap<(AreaIndex, AreaIndex), Extra>,
    /// Per area: whether `links` may have one that leaves it.
    has_links: Vec<bool>,
}

impl ExtraCosts {
    pub(crate) fn is_empty(&self) -> bool {
        self.areas.is_empty() && self.links.is_empty()
    }

    pub(crate) fn has_links(&self) -> bool {
        !self.links.is_empty()
    }

    #[inline]
    pub(crate) fn area(&self, area: AreaIndex) -> Extra {
        self.areas.get(area.get()).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn link(&self, from: AreaIndex, to: AreaIndex) -> Extra {
        match self.has_links.get(from.get()) {
            Some(true) => self.links.get(&(from, to)).copied().unwrap_or_default(),
            _ => Extra::default(),
        }
    }

    /// Changes every entry, and drops those that are left with nothing.
    fn change_all(&mut self, change: impl Fn(&mut Extra)) {
        self.areas.iter_mut().chain(self.links.values_mut()).for_each(change);
        self.links.retain(|_, extra| *extra != Extra::default());
        if self.areas.iter().all(|extra| *extra == Extra::default()) {
            self.areas.clear();
        }
    }
}

fn checked(cost: f32) -> Result<f32> {
    match not_negative(cost, "the added cost")? {
        cost if cost <= MOST_COST => Ok(cost),
        cost => Err(Error::BadArgument(format!("the added cost is {cost}, and the most is {MOST_COST}"))),
    }
}

impl Level {
    #[inline]
    pub(crate) fn extra_costs(&self) -> &ExtraCosts {
        &self.extra_costs
    }

    /// Makes paths pay `stuck_cost` for this one link. A stuck on the area where a bot stands would not change its own
    /// next path, because paths pay only for the areas that they enter.
    pub(crate) fn add_link_stuck(&mut self, from: AreaIndex, to: AreaIndex) {
        self.link_extra(from, to).stucks += 1.0;
    }

    pub(crate) fn set_area_cost(&mut self, area: AreaId, cost: f32) -> Result<()> {
        let (area, cost) = (self.mesh.index_of(area)?, checked(cost)?);
        self.area_extra(area).added = cost;
        self.update_entry(area);
        Ok(())
    }

    pub(crate) fn set_link_cost(&mut self, from: AreaId, to: AreaId, cost: f32) -> Result<()> {
        let ((from, to), cost) = (self.link(from, to)?, checked(cost)?);
        self.link_extra(from, to).added = cost;
        Ok(())
    }

    pub(crate) fn clear_added_costs(&mut self) {
        let had_area_costs = !self.extra_costs.areas.is_empty();
        self.extra_costs.change_all(|extra| extra.added = 0.0);
        if had_area_costs {
            self.update_all_entries();
        }
    }

    /// Checks that a link exists.
    pub(crate) fn link(&self, from: AreaId, to: AreaId) -> Result<(AreaIndex, AreaIndex)> {
        let ends = (self.mesh.index_of(from)?, self.mesh.index_of(to)?);
        match self.mesh.edges(ends.0).iter().any(|edge| edge.to == ends.1) {
            true => Ok(ends),
            false => Err(Error::BadArgument(format!("no link leads from area {from} to area {to}"))),
        }
    }

    /// Carries the share `stuck_memory` of all stucks into the next round. Call it before the round's are forgotten.
    pub(super) fn fade_stucks(&mut self) {
        let memory = self.settings.penalties.stuck_memory;
        for area in self.mesh.indices().filter(|_| memory > 0.0) {
            let stucks = self.penalties[area].stucks as f32;
            self.area_extra(area).stucks += stucks;
        }
        self.extra_costs.change_all(|extra| extra.stucks *= memory);
    }

    fn area_extra(&mut self, area: AreaIndex) -> &mut Extra {
        self.extra_costs.areas.resize(self.mesh.area_count(), Extra::default());
        &mut self.extra_costs.areas[area]
    }

    fn link_extra(&mut self, from: AreaIndex, to: AreaIndex) -> &mut Extra {
        self.extra_costs.has_links.resize(self.mesh.area_count(), false);
        self.extra_costs.has_links[from] = true;
        self.extra_costs.links.entry((from, to)).or_default()
    }
}

#[cfg(test)]
#[path = "costs_test.rs"]
mod tests;
