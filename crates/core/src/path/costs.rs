//! What one bot pays on one path.

use super::buckets::RowGraph;
use super::landmarks::LandmarkDistances;
use super::rows::{NO_ROW, ROW, Row};
use super::tables::PathTables;
use crate::astar::SearchGraph;
use crate::bot::{Bot, Profile};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::mesh::{AreaId, AreaIndex, Edge, Mesh};
use crate::player::Team;

/// Keeps every path's cost finite.
const MOST_MULTIPLIER: f32 = 1e6;
/// What an avoided link adds: more than any detour on a real map.
const AVOIDED_COST: f32 = 1e6;

/// What entering an area adds, and where the bot may not go. A search asks for thousands of areas, so the tables are
/// looked up once.
#[derive(Clone, Copy)]
pub(super) struct AreaCosts<'a> {
    pub(super) level: &'a Level,
    closed: &'a [bool],
    /// The bot, if it keeps out of hazards.
    wary: Option<&'a Bot>,
    /// The level's entry costs; empty if stucks and deaths are not paid for.
    with_penalties: &'a [f32],
    /// Per area, the teammates that have reserved it. Empty if that is not paid for.
    reserved: &'a [u16],
    reservation_cost: f32,
    /// Whether the level has extra costs, and they are paid.
    extras: bool,
}

impl<'a> AreaCosts<'a> {
    /// Nothing is added to any area that is open to the team.
    pub(super) fn plain(level: &'a Level, team: Option<Team>) -> Self {
        Self {
            level,
            closed: level.closed_to(team),
            wary: None,
            with_penalties: &[],
            reserved: &[],
            reservation_cost: level.settings().tactics.reservation_cost,
            extras: false,
        }
    }

    /// The caller's added costs are paid.
    pub(super) fn for_bot(level: &'a Level, bot: &'a Bot, avoid_hazards: bool) -> Self {
        let (wary, extras) = (avoid_hazards.then_some(bot), !level.extra_costs().is_empty());
        Self { wary, extras, ..Self::plain(level, bot.team) }
    }

    /// Stucks, deaths and reservations are paid for as well.
    pub(super) fn with_penalties(self, team: Option<Team>, reserved: &'a [u16]) -> Self {
        Self { with_penalties: self.level.entry_costs(team), reserved, ..self }
    }

    pub(super) fn has_link_costs(&self) -> bool {
        self.extras && self.level.extra_costs().has_links()
    }

    #[inline]
    fn per_stuck(&self) -> f32 {
        if self.with_penalties.is_empty() { 0.0 } else { self.level.settings().penalties.stuck_cost }
    }

    /// What a link costs beyond its length.
    #[inline]
    fn of_link(&self, from: AreaIndex, to: AreaIndex) -> f32 {
        if self.extras { self.level.extra_costs().link(from, to).cost(self.per_stuck()) } else { 0.0 }
    }

    /// Infinite for an area that is refused.
    #[inline(always)]
    pub(super) fn of(&self, area: AreaIndex) -> f32 {
        if self.wary.is_some_and(|bot| bot.has_hazard_at(self.level, area)) {
            return f32::INFINITY;
        }
        match (self.with_penalties.get(area.get()), self.reserved.get(area.get())) {
            (Some(&cost), Some(&count)) => cost + f32::from(count) * self.reservation_cost,
            (Some(&cost), None) => cost,
            (None, _) if self.closed[area.get()] => f32::INFINITY,
            (None, _) if self.extras => self.level.extra_costs().area(area).added,
            (None, _) => 0.0,
        }
    }
}

/// The caller's multipliers for one path.
#[derive(Debug, Default)]
pub(super) struct Multipliers {
    /// Empty until some are given.
    by_area: Vec<f32>,
    given: Vec<AreaIndex>,
    /// A few links, from and to, that are taken only as a last resort.
    pub(super) avoided: Vec<[AreaIndex; 2]>,
}

impl Multipliers {
    /// Replaces them all. Of two for one area the larger counts.
    pub(super) fn set(
        &mut self,
        mesh: &Mesh,
        multipliers: impl IntoIterator<Item = (AreaId, f32)>,
    ) -> Result<()> {
        self.clear();
        for (id, multiplier) in multipliers {
            let area = mesh.index_of(id)?;
            if !multiplier.is_finite() {
                return Err(Error::NotFinite("an area's multiplier"));
            }
            if !(1.0..=MOST_MULTIPLIER).contains(&multiplier) {
                return Err(Error::BadArgument(format!(
                    "area {id} has the multiplier {multiplier}, which is not from 1 to {MOST_MULTIPLIER}"
                )));
            }
            if self.by_area.is_empty() {
                (self.by_area, self.given) =
                    (vec![1.0; mesh.area_count()], Vec::with_capacity(mesh.area_count()));
            }
            if self.by_area[area] == 1.0 && multiplier > 1.0 {
                self.given.push(area);
            }
            self.by_area[area] = self.by_area[area].max(multiplier);
        }
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.given.drain(..).for_each(|area| self.by_area[area] = 1.0);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.given.is_empty() && self.avoided.is_empty()
    }
}

/// The usual case: links at the tables' own costs.
pub(super) struct TableGraph<'a> {
    pub(super) tables: &'a PathTables,
    pub(super) rows: &'a [Row],
    pub(super) costs: AreaCosts<'a>,
    pub(super) target: AreaIndex,
    pub(super) distances: LandmarkDistances,
}

impl SearchGraph for TableGraph<'_> {
    #[inline]
    fn neighbors(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)> {
        self.tables.graph.steps(from).iter().copied()
    }

    /// Every way pays the target's entry cost. Left in, it would only send the search looking for a way around it.
    #[inline(always)]
    fn entry_cost(&self, area: AreaIndex) -> f32 {
        let entry_cost = self.costs.of(area);
        if area == self.target && entry_cost < f32::INFINITY { 0.0 } else { entry_cost }
    }

    #[inline(always)]
    fn heuristic(&self, area: AreaIndex) -> f32 {
        self.tables.landmarks.bound(area, &self.distances)
    }
}

impl RowGraph for TableGraph<'_> {
    #[inline]
    fn first_row(&self, from: AreaIndex) -> u32 {
        from.0
    }

    #[inline]
    fn row(&self, _: AreaIndex, row: u32) -> Row {
        self.rows[row as usize]
    }

    #[inline]
    fn sources(&self, to: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)> {
        self.tables.reversed.steps(to).iter().copied()
    }
}

/// Links priced one by one, for a bot with a profile or multipliers of its own, or where links have extra costs.
pub(super) struct CustomGraph<'a> {
    pub(super) usual: TableGraph<'a>,
    pub(super) profile: &'a Profile,
    pub(super) multipliers: &'a Multipliers,
    /// Whether the tables' bounds hold for the profile.
    pub(super) bounded: bool,
}

impl CustomGraph<'_> {
    #[inline]
    fn link_cost(&self, from: AreaIndex, edge: &Edge) -> Option<f32> {
        let costs = &self.usual.costs;
        let multiplier = self.multipliers.by_area.get(edge.to.get()).unwrap_or(&1.0);
        let avoided = if self.multipliers.avoided.contains(&[from, edge.to]) { AVOIDED_COST } else { 0.0 };
        Some(
            avoided
                + self.profile.cost(costs.level.mesh(), edge)? * multiplier
                + costs.of_link(from, edge.to),
        )
    }
}

impl SearchGraph for CustomGraph<'_> {
    #[inline]
    fn neighbors(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)> {
        let edges = self.usual.costs.level.mesh().edges(from).iter();
        edges.filter_map(move |edge| Some((edge.to, self.link_cost(from, edge)?)))
    }

    #[inline]
    fn entry_cost(&self, area: AreaIndex) -> f32 {
        self.usual.entry_cost(area)
    }

    #[inline]
    fn heuristic(&self, area: AreaIndex) -> f32 {
        if self.bounded { self.usual.heuristic(area) } else { 0.0 }
    }
}

/// Only for a bounded profile, since that takes no link that the tables lack.
impl RowGraph for CustomGraph<'_> {
    #[inline]
    fn first_row(&self, _: AreaIndex) -> u32 {
        0
    }

    #[inline]
    fn row(&self, from: AreaIndex, row: u32) -> Row {
        let edges = &self.usual.costs.level.mesh().edges(from)[row as usize * ROW..];
        let links = edges.iter().map(|edge| (edge.to, self.link_cost(from, edge).unwrap_or(f32::INFINITY)));
        Row::new(from, links, if edges.len() > ROW { row + 1 } else { NO_ROW })
    }

    fn sources(&self, to: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)> {
        self.usual.sources(to).flat_map(move |(from, _)| {
            let edges = self.usual.costs.level.mesh().edges(from).iter().filter(move |edge| edge.to == to);
            edges.filter_map(move |edge| Some((from, self.link_cost(from, edge)?)))
        })
    }
}
