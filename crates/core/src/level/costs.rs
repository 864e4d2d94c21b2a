//! What paths pay on top of this round's stucks: those of earlier rounds, and the costs that the caller adds.

use std::collections::BTreeMap;

use super::blocked::row;
use super::{Level, LinkEnds};
use crate::error::{Error, Result, not_negative};
use crate::mesh::{AreaId, AreaIndex};
use crate::player::Team;

/// Keeps every path's cost finite.
const MOST_COST: f32 = 1e9;

/// What one area or link costs beyond its length.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Extra {
    /// What is left of the stucks of earlier rounds.
    stucks: f32,
    /// The caller's costs, by [`row`]: for RED, for BLU, and for every bot.
    added: [f32; 3],
}

impl Extra {
    /// The cost that was added for one team alone, or with `None` for every bot.
    pub(crate) fn added(self, team: Option<Team>) -> f32 {
        self.added[row(team)]
    }

    /// What a bot of this team pays.
    #[inline]
    pub(crate) fn cost(self, team: Option<Team>, per_stuck: f32) -> f32 {
        self.stucks * per_stuck + self.added(None) + team.map_or(0.0, |team| self.added(Some(team)))
    }
}

/// Both tables per area are empty until something is in them.
#[derive(Debug, Default)]
pub(crate) struct ExtraCosts {
    areas: Vec<Extra>,
    links: BTreeMap<LinkEnds, Extra>,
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

    /// Whether a link out of an area may have an extra cost.
    #[inline]
    pub(crate) fn has_links_from(&self, area: AreaIndex) -> bool {
        self.has_links.get(area.get()) == Some(&true)
    }

    #[inline]
    pub(crate) fn area(&self, area: AreaIndex) -> Extra {
        self.areas.get(area.get()).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn link(&self, link: LinkEnds) -> Extra {
        match self.has_links.get(link[0].get()) {
            Some(true) => self.links.get(&link).copied().unwrap_or_default(),
            _ => Extra::default(),
        }
    }

    pub(super) fn forget_area_stucks(&mut self, area: AreaIndex) {
        self.areas.get_mut(area.get()).into_iter().for_each(|extra| extra.stucks = 0.0);
    }

    pub(super) fn forget_link_stucks(&mut self, link: LinkEnds) {
        self.links.get_mut(&link).into_iter().for_each(|extra| extra.stucks = 0.0);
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

    pub(crate) fn set_area_cost(&mut self, area: AreaId, team: Option<Team>, cost: f32) -> Result<()> {
        let (area, cost) = (self.mesh.index_of(area)?, checked(cost)?);
        self.area_extra(area).added[row(team)] = cost;
        self.update_entry(area);
        Ok(())
    }

    pub(crate) fn set_link_cost(
        &mut self,
        from: AreaId,
        to: AreaId,
        team: Option<Team>,
        cost: f32,
    ) -> Result<()> {
        let (link, cost) = (self.link(from, to)?, checked(cost)?);
        self.link_extra(link).added[row(team)] = cost;
        Ok(())
    }

    pub(crate) fn clear_added_costs(&mut self) {
        let had_area_costs = !self.extra_costs.areas.is_empty();
        self.extra_costs.change_all(|extra| extra.added = [0.0; 3]);
        if had_area_costs {
            self.update_all_entries();
        }
    }

    /// Checks that a link exists.
    pub(crate) fn link(&self, from: AreaId, to: AreaId) -> Result<LinkEnds> {
        let ends = [self.mesh.index_of(from)?, self.mesh.index_of(to)?];
        match self.mesh.edges(ends[0]).iter().any(|edge| edge.to == ends[1]) {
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
        for (link, stucks) in Vec::from_iter(self.failures.all_stucks().filter(|_| memory > 0.0)) {
            self.link_extra(link).stucks += stucks as f32;
        }
        self.extra_costs.change_all(|extra| extra.stucks *= memory);
    }

    fn area_extra(&mut self, area: AreaIndex) -> &mut Extra {
        self.extra_costs.areas.resize(self.mesh.area_count(), Extra::default());
        &mut self.extra_costs.areas[area]
    }

    fn link_extra(&mut self, link: LinkEnds) -> &mut Extra {
        self.extra_costs.has_links.resize(self.mesh.area_count(), false);
        self.extra_costs.has_links[link[0]] = true;
        self.extra_costs.links.entry(link).or_default()
    }
}

#[cfg(test)]
#[path = "costs_test.rs"]
mod tests;
