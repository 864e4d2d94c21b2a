//! Questions about where a bot can walk: the areas within a distance, a random point, and a straight walk.

mod random_point;
mod straight;

pub use random_point::PointFilter;
pub use straight::StraightWalk;
pub(crate) use straight::straight_walk;

use crate::astar::{AStar, SearchGraph};
use crate::bot::Bot;
use crate::error::{Result, not_negative};
use crate::level::Level;
use crate::mesh::{Agility, AreaId, AreaIndex};
use crate::player::Team;

/// The links that a bot can take, by their plain length.
struct Walkable<'a> {
    level: &'a Level,
    team: Option<Team>,
    agility: Agility,
}

impl SearchGraph for Walkable<'_> {
    fn neighbors(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)> {
        let mesh = self.level.mesh();
        let taken = mesh.edges(from).iter().filter(|edge| self.agility.crossing(edge).is_ok());
        taken.map(|edge| (edge.to, edge.length))
    }

    fn entry_cost(&self, area: AreaIndex) -> f32 {
        if self.level.is_closed(area, self.team) { f32::INFINITY } else { 0.0 }
    }

    fn heuristic(&self, _: AreaIndex) -> f32 {
        0.0
    }
}

/// The memory that the queries reuse.
#[derive(Debug, Default)]
pub(crate) struct Queries {
    astar: Option<Box<AStar>>,
    areas: Vec<(AreaIndex, f32)>,
    /// Per area: the floor of all areas up to it. Empty until the first random point.
    floor_sums: Vec<f64>,
}

impl Queries {
    pub(crate) fn areas_within<'a>(
        &'a mut self,
        level: &'a Level,
        bot: &Bot,
        range: f32,
    ) -> Result<impl ExactSizeIterator<Item = (AreaId, f32)> + use<'a>> {
        self.list_within(level, bot, range)?;
        Ok(self.areas.iter().map(|&(area, distance)| (level.mesh().id_of(area), distance)))
    }

    /// Lists the areas within a travel distance, nearest first.
    fn list_within(&mut self, level: &Level, bot: &Bot, range: f32) -> Result<()> {
        let (at, profile) = bot.locate(level)?;
        let range = not_negative(range, "the range")?;
        self.areas.clear();
        let Some(start) = at.area else { return Ok(()) };
        let graph = Walkable { level, team: bot.team, agility: profile.agility() };
        AStar::made(&mut self.astar, level.mesh()).explore(&graph, start, |area, distance| {
            self.areas.extend((distance <= range).then_some((area, distance)));
            distance <= range
        });
        Ok(())
    }
}

#[cfg(test)]
#[path = "query_test.rs"]
mod tests;
