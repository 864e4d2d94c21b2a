//! Who follows and where to, and the path for that.

use glam::Vec3;

use super::guidance::Follow;
use crate::bot::{Bot, Place, Profile, ResolvedPlace};
use crate::crowd::{Crowd, Figure};
use crate::error::{Error, Result};
use crate::level::{Level, LinkEnds};
use crate::mesh::AreaIndex;
use crate::path::{AskingFollower, Multipliers, PathQuery, PathRequest, Planner};
use crate::player::BotId;
use crate::reservations::Reservations;
use crate::stuck::Episodes;

/// The parts of the world that a follower uses.
pub(crate) struct Surroundings<'a> {
    pub(crate) level: &'a mut Level,
    pub(crate) planner: &'a mut Planner,
    pub(crate) reservations: &'a mut Reservations,
    pub(crate) episodes: &'a mut Episodes,
    pub(crate) crowd: &'a mut Crowd,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Task {
    pub(super) id: BotId,
    /// Its place is where it stood when it was given the goal.
    pub(super) bot: Bot,
    /// It has a hull.
    pub(super) profile: Profile,
    pub(super) follow: Follow,
    pub(super) goal: ResolvedPlace,
}

impl Task {
    /// Also gives the bot's position.
    pub(super) fn new(level: &Level, bot: &Bot, follow: &Follow) -> Result<(Self, Vec3)> {
        let id =
            bot.id.ok_or_else(|| Error::BadArgument("only a bot with a number can follow a path".into()))?;
        follow.check()?;
        let ((from, profile), goal) = (bot.locate(level)?, follow.goal.resolve_goal(level)?);
        if follow.reserve && bot.team.is_none() {
            return Err(Error::BadArgument("only a bot with a number and a team can reserve a path".into()));
        }
        let profile = profile.with_body(level.mesh());
        Ok((
            Self { id, bot: Bot { profile: Some(profile), ..*bot }, profile, follow: *follow, goal },
            from.position,
        ))
    }

    /// Whether a path that suits one task suits the other, but for the goal.
    pub(super) fn has_options_of(&self, other: &Self) -> bool {
        let options = |task: &Self| {
            (
                task.bot.team,
                task.bot.ignores_smoke,
                task.profile,
                task.follow.avoid_hazards,
                task.follow.reserve,
            )
        };
        options(self) == options(other)
    }

    pub(super) fn figure(&self) -> Figure {
        Figure { team: self.bot.team, width: self.profile.hull_width, height: self.profile.hull_height }
    }

    /// The nearest open area that is not out of a jump's reach overhead.
    pub(super) fn area_at(&self, level: &Level, position: Vec3) -> Option<AreaIndex> {
        let (mesh, highest) =
            (level.mesh(), position.z + self.profile.jump_height.max(self.profile.hull_height));
        let is_usable = |area: AreaIndex| {
            !level.blocked().contains(area, self.bot.team)
                && mesh.quads[area].floor_point(position).z <= highest
        };
        mesh.nearest(position, level.settings().movement.area_search_radius, is_usable)
    }

    /// Whether the bot would rather not take a link: its path needs planning again if that is news.
    pub(super) fn minds(&self, level: &Level, link @ [_, area]: LinkEnds) -> bool {
        level.is_closed(area, self.bot.team)
            || level.is_deadly(area, self.bot.team)
            || self.follow.avoid_hazards && self.bot.has_hazard_at(level, area)
            || level.failures().is_shut(link, level.now(), self.id, self.profile.hull_width)
    }

    /// Has the planner find the bot's path, and reserves it if the task says so.
    pub(super) fn find_path(
        &self,
        around: &mut Surroundings<'_>,
        (area, position): (AreaIndex, Vec3),
        multipliers: &Multipliers,
        jams: &[LinkEnds],
    ) -> Result<()> {
        let level = &*around.level;
        let bot = Bot { place: Place::On(level.mesh().id_of(area), position), ..self.bot };
        // The way out of a hazard may lead through more of it.
        let avoid_hazards = self.follow.avoid_hazards && !level.is_deadly(area, bot.team);
        let request = PathRequest { avoid_hazards, ..PathRequest::to(self.follow.goal) };
        let mut query = PathQuery::requested(level, around.reservations, &bot, &request)?;
        query.pricing.follower = Some(AskingFollower { id: self.id, jams });
        query.multipliers = multipliers;
        let path = around.planner.find(level, query);
        match bot.team.filter(|_| self.follow.reserve) {
            Some(team) => around.reservations.reserve(level, self.id, team, path.areas.iter().copied()),
            None => Ok(()),
        }
    }
}
