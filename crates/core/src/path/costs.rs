//! What one bot pays on one path.

use super::landmarks::LandmarkDistances;
use super::tables::PathTables;
use crate::astar::SearchGraph;
use crate::bot::{Bot, Profile};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::mesh::{AreaId, AreaIndex, Mesh};
use crate::reservations::{BotSet, Reservations};

/// Keeps every path's cost finite.
const MOST_MULTIPLIER: f32 = 1e6;
/// What an avoided link adds: more than any detour on a real map.
const AVOIDED_COST: f32 = 1e6;

/// What entering an area adds, and where the bot may not go.
pub(super) struct AreaCosts<'a> {
    pub(super) level: &'a Level,
    pub(super) bot: &'a Bot,
    pub(super) avoid_hazards: bool,
    /// Whether stucks and deaths are paid for.
    pub(super) penalties: bool,
    /// Whether the level's extra costs are paid.
    pub(super) extras: bool,
    /// Those whose reservations count; `None` if there are none.
    pub(super) teammates: Option<(&'a Reservations, BotSet)>,
}

impl AreaCosts<'_> {
    #[inline]
    fn per_stuck(&self) -> f32 {
        if self.penalties { self.level.settings().penalties.stuck_cost } else { 0.0 }
    }

    /// What a link costs beyond its length.
    #[inline]
    fn of_link(&self, from: AreaIndex, to: AreaIndex) -> f32 {
        if self.extras { self.level.extra_costs().link(from, to).cost(self.per_stuck()) } else { 0.0 }
    }

    /// Infinite for an area that is refused.
    #[inline(always)]
    pub(super) fn of(&self, area: AreaIndex) -> f32 {
        let level = self.level;
        if level.is_closed(area, self.bot.team) || self.avoid_hazards && self.bot.has_hazard_at(level, area) {
            return f32::INFINITY;
        }
        let extra = if self.extras { level.extra_costs().area(area).cost(self.per_stuck()) } else { 0.0 };
        if !self.penalties {
            return extra;
        }
        let penalty = level.penalty(area).cost(&level.settings().penalties) + extra;
        self.teammates.as_ref().map_or(penalty, |(reservations, teammates)| {
            penalty + reservations.count(area, teammates) as f32 * level.settings().tactics.reservation_cost
        })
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
    pub(super) costs: &'a AreaCosts<'a>,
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
        if area == self.target && entry_cost.is_finite() { 0.0 } else { entry_cost }
    }

    #[inline]
    fn heuristic(&self, area: AreaIndex) -> f32 {
        self.tables.landmarks.bound(area, &self.distances)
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

impl SearchGraph for CustomGraph<'_> {
    #[inline]
    fn neighbors(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)> {
        let mesh = self.usual.costs.level.mesh();
        mesh.edges(from).iter().filter_map(move |edge| {
            let multiplier = self.multipliers.by_area.get(edge.to.get()).unwrap_or(&1.0);
            let avoided =
                if self.multipliers.avoided.contains(&[from, edge.to]) { AVOIDED_COST } else { 0.0 };
            Some((
                edge.to,
                avoided
                    + self.profile.cost(mesh, edge)? * multiplier
                    + self.usual.costs.of_link(from, edge.to),
            ))
        })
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
