//! The world's calls for questions about where a bot can walk.

use glam::Vec3;

use super::World;
use crate::bot::{Bot, Place};
use crate::error::Result;
use crate::mesh::AreaId;
use crate::path::{PathEnd, PathQuery};
use crate::query::{PointFilter, StraightWalk, straight_walk};

impl World {
    /// The areas that a bot can reach within a travel distance, nearest first, each with its distance.
    ///
    /// Distances run along the links from centre to centre, with no penalties. A bot off the mesh reaches none.
    pub fn areas_within(
        &mut self,
        bot: &Bot,
        range: f32,
    ) -> Result<impl ExactSizeIterator<Item = (AreaId, f32)> + use<'_>> {
        self.tactics.queries.areas_within(&self.level, bot, range)
    }

    /// The length, along its waypoints, of a bot's path to a place, with no penalties or added costs. It is `None` if
    /// no way is found.
    pub fn travel_distance(&mut self, bot: &Bot, goal: impl Into<Place>) -> Result<Option<f32>> {
        let ((from, profile), to) = (bot.locate(&self.level)?, goal.into().resolve_goal(&self.level)?);
        let path = self
            .tactics
            .planner
            .find(&self.level, PathQuery::plain(&self.level, [from, to], bot.team, profile));
        Ok((path.end == PathEnd::Complete).then_some(path.length))
    }

    /// Draws a point of the floor from the world's random stream; `None` if no area passes the filter.
    ///
    /// Blocked and stuck-prone areas are always left out. With a bot, so are its hazards and all that it cannot reach.
    pub fn random_point(
        &mut self,
        bot: Option<&Bot>,
        filter: &PointFilter,
    ) -> Result<Option<(AreaId, Vec3)>> {
        self.tactics.queries.random_point(
            &self.level,
            &mut self.tactics.planner,
            &mut self.random,
            bot,
            filter,
        )
    }

    /// Follows a straight line from a bot toward a place, for as long as it stays on linked areas that are open to
    /// the bot and takes no jump or drop. The bot counts as a point.
    pub fn straight_walk(&self, bot: &Bot, goal: impl Into<Place>) -> Result<StraightWalk> {
        straight_walk(&self.level, bot, goal.into())
    }
}
