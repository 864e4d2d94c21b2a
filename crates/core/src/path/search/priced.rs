//! The mesh as one search sees it: its links and areas at one bot's costs, with the bounds toward one target.

use super::costs::{AreaCosts, MultiplierTable};
use super::landmarks::{LandmarkDistances, Landmarks};
use crate::astar::{NO_ROW, ROW, Row, RowGraph, Rows, SearchGraph};
use crate::bot::Profile;
use crate::mesh::{AreaIndex, Edge};

/// What the links out of each area cost.
pub(super) trait Links {
    fn first_row(&self, from: AreaIndex) -> u32;
    fn row(&self, from: AreaIndex, row: u32) -> Row;
}

/// The usual case: links at the tables' own costs.
impl Links for &Rows {
    #[inline(always)]
    fn first_row(&self, from: AreaIndex) -> u32 {
        from.0
    }

    #[inline(always)]
    fn row(&self, _: AreaIndex, row: u32) -> Row {
        self.get(row)
    }
}

/// Links priced one by one, for a bot with a profile or multipliers of its own, or where links have extra costs.
pub(super) struct CustomLinks<'a> {
    pub(super) costs: &'a AreaCosts<'a>,
    pub(super) profile: &'a Profile,
    pub(super) multipliers: &'a MultiplierTable,
    /// The tables' rows, if they hold for every area whose links have no extra costs.
    pub(super) usual: Option<&'a Rows>,
}

impl CustomLinks<'_> {
    #[inline(always)]
    fn usual_rows(&self, from: AreaIndex) -> Option<&Rows> {
        self.usual.filter(|_| !self.costs.has_link_costs_from(from))
    }

    /// The row that starts at one of an area's links.
    fn priced_row(&self, from: AreaIndex, first_link: u32) -> Row {
        let mesh = self.costs.level.mesh();
        let has_extras = self.costs.has_link_costs_from(from);
        let cost = |edge: &Edge| {
            let extra =
                if has_extras { self.costs.of_link([from, edge.to], self.profile.hull_width) } else { 0.0 };
            self.profile
                .cost(mesh, edge)
                .map_or(f32::INFINITY, |own| own * self.multipliers.of(edge.to) + extra)
        };
        let edges = &mesh.edges(from)[first_link as usize..];
        let next = if edges.len() > ROW { first_link + ROW as u32 } else { NO_ROW };
        Row::new(from, edges.iter().map(|edge| (edge.to, cost(edge))), next)
    }
}

impl Links for CustomLinks<'_> {
    #[inline(always)]
    fn first_row(&self, from: AreaIndex) -> u32 {
        if self.usual_rows(from).is_some() { from.0 } else { 0 }
    }

    #[inline(always)]
    fn row(&self, from: AreaIndex, row: u32) -> Row {
        self.usual_rows(from).map_or_else(|| self.priced_row(from, row), |rows| rows.get(row))
    }
}

pub(super) struct PricedGraph<'a, L> {
    links: L,
    costs: AreaCosts<'a>,
    landmarks: &'a Landmarks,
    target: AreaIndex,
    target_distances: LandmarkDistances,
}

impl<'a, L> PricedGraph<'a, L> {
    pub(super) fn new(links: L, costs: AreaCosts<'a>, landmarks: &'a Landmarks, target: AreaIndex) -> Self {
        Self { links, costs, landmarks, target, target_distances: landmarks.distances(target) }
    }
}

impl<L: Links> RowGraph for PricedGraph<'_, L> {
    #[inline(always)]
    fn first_row(&self, from: AreaIndex) -> u32 {
        self.links.first_row(from)
    }

    #[inline(always)]
    fn row(&self, from: AreaIndex, row: u32) -> Row {
        self.links.row(from, row)
    }

    /// Every way pays the target's entry cost. Left in, it would only send the search looking for a way around it.
    #[inline(always)]
    fn entry_cost(&self, area: AreaIndex) -> f32 {
        let entry_cost = self.costs.of(area);
        if area == self.target && entry_cost < f32::INFINITY { 0.0 } else { entry_cost }
    }

    #[inline(always)]
    fn heuristic(&self, area: AreaIndex) -> f32 {
        self.landmarks.bound(area, &self.target_distances)
    }
}

impl<L: Links> SearchGraph for PricedGraph<'_, L> {
    #[inline]
    fn neighbors(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)> {
        let first = self.links.row(from, self.links.first_row(from));
        let rows = std::iter::successors(Some(first), move |row| Some(self.links.row(from, row.next()?)));
        rows.flat_map(Row::links)
    }

    #[inline]
    fn entry_cost(&self, area: AreaIndex) -> f32 {
        RowGraph::entry_cost(self, area)
    }

    #[inline]
    fn heuristic(&self, area: AreaIndex) -> f32 {
        RowGraph::heuristic(self, area)
    }
}
