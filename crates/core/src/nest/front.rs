//! The front: how far the leading bomb is from the hatch.

use glam::Vec3;

use super::{Bomb, Policy};
use crate::error::Result;
use crate::field::{Field, Metric};
use crate::world::World;

/// Where the battle is.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Front {
    /// The leading bomb's distance from the hatch; with no bomb, the largest of any area outside spawn rooms.
    pub distance: f32,
    /// The index of the bomb that sets it.
    pub bomb: Option<usize>,
    /// Blocking cuts every bomb off from the hatch, so the route distances without blocking stand in.
    pub ignores_blocking: bool,
    /// The point that nests keep their distance from.
    pub(crate) keep_away: Option<Vec3>,
}

impl World {
    /// The front under the policy and metric in force.
    #[inline]
    pub fn front(&self) -> Result<Front> {
        if let Some(front) = self.nests.front.get() {
            return Ok(*front);
        }
        let settings = &self.settings.nests;
        let front = self.front_of(&self.nests.bombs, settings.policy, settings.metric_in_use())?;
        Ok(*self.nests.front.get_or_init(|| front))
    }

    pub(crate) fn front_of(&self, bombs: &[Bomb], policy: Policy, metric: Metric) -> Result<Front> {
        self.need_mesh()?;
        let front = self.front_on(bombs, policy, metric, false)?;
        let has_route = front.bomb.is_some_and(|bomb| !bombs[bomb].disabled);
        if metric == Metric::Route && !has_route && self.cuts_off(bombs) {
            return self.front_on(bombs, policy, metric, true);
        }
        Ok(front)
    }

    #[inline]
    fn front_on(
        &self,
        bombs: &[Bomb],
        policy: Policy,
        metric: Metric,
        ignores_blocking: bool,
    ) -> Result<Front> {
        let (field, slot) = self.front_field(metric, ignores_blocking)?;
        let far = || *self.nests.far_fronts[slot].get_or_init(|| self.farthest(field));
        let stock = policy == Policy::Stock;
        let counted = bombs.iter().enumerate().filter(|(_, bomb)| stock || !bomb.disabled);
        let placed =
            counted.filter_map(|(index, bomb)| Some((field.get(self.area_at(bomb.position)?)?, index)));
        let leader =
            placed.filter(|&(distance, _)| !stock || distance < far()).min_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Front {
            distance: leader.map_or_else(far, |(distance, _)| distance),
            bomb: leader.map(|(_, index)| index),
            ignores_blocking,
            // With no bomb the game measures from the map's origin.
            keep_away: leader.map(|(_, index)| bombs[index].position).or(stock.then_some(Vec3::ZERO)),
        })
    }

    /// The distances behind a front, and their place among `far_fronts`.
    #[inline]
    pub(super) fn front_field(&self, metric: Metric, ignores_blocking: bool) -> Result<(&Field, usize)> {
        Ok(match (metric, ignores_blocking) {
            (Metric::Route, false) => (self.blocked_field(), 0),
            (Metric::Route, true) => (self.unblocked_field(), 1),
            (Metric::Stock, _) => (self.field(Metric::Stock)?, 2),
        })
    }

    pub(crate) fn bombs_are_cut_off(&self) -> bool {
        *self.nests.cut_off.get_or_init(|| self.cuts_off(&self.nests.bombs))
    }

    /// Whether no active bomb has a route, though one would have without blocking.
    fn cuts_off(&self, bombs: &[Bomb]) -> bool {
        let areas =
            || bombs.iter().filter(|bomb| !bomb.disabled).filter_map(|bomb| self.area_at(bomb.position));
        self.blocked_count > 0
            && !areas().any(|area| self.blocked_field().get(area).is_some())
            && areas().any(|area| self.unblocked_field().get(area).is_some())
    }

    fn farthest(&self, field: &Field) -> f32 {
        let outside = self.mesh.indices().filter(|&area| !self.in_any_spawn_room(area));
        outside.filter_map(|area| field.get(area)).fold(0.0, f32::max)
    }
}

#[cfg(test)]
#[path = "front_test.rs"]
mod tests;
