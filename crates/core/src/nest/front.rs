//! The front: how far the leading bomb is from the hatch.

use glam::Vec3;

use crate::error::Result;
use crate::level::{Bomb, Level};
use crate::settings::{Metric, Policy};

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

impl Front {
    /// The front that these bombs make under the policy and metric in force.
    pub(crate) fn of(level: &Level, bombs: &[Bomb]) -> Result<Self> {
        let settings = &level.settings().nests;
        Self::under(level, bombs, settings.policy, settings.metric_in_use())
    }

    pub(crate) fn under(level: &Level, bombs: &[Bomb], policy: Policy, metric: Metric) -> Result<Self> {
        level.need_mesh()?;
        let front = Self::measure(level, bombs, policy, metric, false)?;
        let has_route = front.bomb.is_some_and(|bomb| !bombs[bomb].disabled);
        if metric == Metric::Route && !has_route && level.cuts_off(bombs) {
            return Self::measure(level, bombs, policy, metric, true);
        }
        Ok(front)
    }

    fn measure(
        level: &Level,
        bombs: &[Bomb],
        policy: Policy,
        metric: Metric,
        ignores_blocking: bool,
    ) -> Result<Self> {
        let field = level.hatch_field(metric, ignores_blocking)?;
        let farthest = level.farthest(metric, ignores_blocking)?;
        let stock = policy == Policy::Stock;
        let counted = bombs.iter().enumerate().filter(|(_, bomb)| stock || !bomb.disabled);
        let placed = counted
            .filter_map(|(index, bomb)| Some((field.get(level.area_at(bomb.position, None)?)?, index)));
        let leader =
            placed.filter(|&(distance, _)| !stock || distance < farthest).min_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Self {
            distance: leader.map_or(farthest, |(distance, _)| distance),
            bomb: leader.map(|(_, index)| index),
            ignores_blocking,
            // With no bomb the game measures from the map's origin.
            keep_away: leader.map(|(_, index)| bombs[index].position).or(stock.then_some(Vec3::ZERO)),
        })
    }
}

#[cfg(test)]
#[path = "front_test.rs"]
mod tests;
