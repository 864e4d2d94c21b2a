//! What one bot pays on one path.

use super::chart::Chart;
use super::landmarks::Bearings;
use crate::error::{Error, Result};
use crate::mesh::{AreaId, AreaIndex, Mesh};
use crate::penalties::Penalty;
use crate::tactics::frontier::Terrain;
use crate::tactics::reservations::Bots;
use crate::tactics::{Bot, Profile};
use crate::world::World;

/// Keeps the dearest path's cost finite.
const MOST_MULTIPLIER: f32 = 1e6;

/// What entering an area adds, and where the bot may not go.
pub(super) struct Tolls<'a> {
    pub(super) world: &'a World,
    pub(super) bot: &'a Bot,
    pub(super) avoid_hazards: bool,
    /// Whether stucks, deaths and reservations are paid for.
    pub(super) penalties: bool,
    /// Those whose reservations count; `None` if there are none.
    pub(super) teammates: Option<Bots>,
}

impl Tolls<'_> {
    /// Infinite for an area that is refused.
    #[inline(always)]
    pub(super) fn of(&self, area: AreaIndex) -> f32 {
        let world = self.world;
        if world.is_closed(area, self.bot.team) || self.avoid_hazards && world.is_hazard(area, self.bot) {
            return f32::INFINITY;
        }
        if !self.penalties {
            return 0.0;
        }
        // Most areas have no record, and a test for that lets the search go on without waiting for the sum.
        let record = world.penalties[area];
        let penalty = if record == Penalty::default() { 0.0 } else { record.cost(&world.settings.penalties) };
        self.teammates.as_ref().map_or(penalty, |teammates| {
            penalty
                + world.tactics.reservations.count(area, teammates) as f32
                    * world.settings.tactics.reservation_cost
        })
    }
}

/// The caller's multipliers for one path.
#[derive(Debug, Default)]
pub(super) struct Multipliers {
    /// Empty until some are given.
    by_area: Vec<f32>,
    given: Vec<AreaIndex>,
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
        self.given.is_empty()
    }
}

/// The usual case: links at the chart's own costs.
pub(super) struct Charted<'a> {
    pub(super) chart: &'a Chart,
    pub(super) tolls: &'a Tolls<'a>,
    pub(super) target: AreaIndex,
    pub(super) bearings: Bearings,
}

impl Terrain for Charted<'_> {
    #[inline]
    fn steps(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)> {
        self.chart.graph.steps(from).iter().copied()
    }

    /// Every way pays the target's toll. Left in, it would only send the search looking for a way around it.
    #[inline(always)]
    fn toll(&self, area: AreaIndex) -> f32 {
        let toll = self.tolls.of(area);
        if area == self.target && toll.is_finite() { 0.0 } else { toll }
    }

    #[inline]
    fn estimate(&self, area: AreaIndex) -> f32 {
        self.chart.landmarks.bound(area, &self.bearings)
    }
}

/// Links priced one by one, for a bot with a profile or multipliers of its own.
pub(super) struct Custom<'a> {
    pub(super) usual: Charted<'a>,
    pub(super) profile: &'a Profile,
    pub(super) multipliers: &'a Multipliers,
    /// Whether the chart's bounds hold for the profile.
    pub(super) bounded: bool,
}

impl Terrain for Custom<'_> {
    #[inline]
    fn steps(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)> {
        let mesh = &*self.usual.tolls.world.mesh;
        mesh.edges(from).iter().filter_map(move |edge| {
            let multiplier = self.multipliers.by_area.get(edge.to.get()).unwrap_or(&1.0);
            Some((edge.to, self.profile.cost(mesh, edge)? * multiplier))
        })
    }

    #[inline]
    fn toll(&self, area: AreaIndex) -> f32 {
        self.usual.toll(area)
    }

    #[inline]
    fn estimate(&self, area: AreaIndex) -> f32 {
        if self.bounded { self.usual.estimate(area) } else { 0.0 }
    }
}
