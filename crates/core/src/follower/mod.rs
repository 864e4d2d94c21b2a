//! Path followers: each tick a bot says where it is, and is told where to move and look and which buttons to press.

mod budget;
mod guidance;
mod ladder;
mod route;
mod setbacks;
mod state;
mod steer;
mod task;
mod unstick;

pub use guidance::{Follow, FollowStatus, Guidance, Motion};
pub(crate) use task::Surroundings;

use crate::bot::{Bot, Place};
use crate::crowd::Figure;
use crate::error::Result;
use crate::level::Level;
use crate::mesh::AreaId;
use crate::path::{Multipliers, PathEnd, Waypoint};
use crate::player::{BotId, Team};
use crate::reservations::Reservations;
use budget::RepathBudget;
use state::Follower;
use task::Task;

/// Every bot's follower. One that has stopped keeps its memory for the next goal.
#[derive(Debug, Default)]
pub(crate) struct Followers {
    /// By bot number, up to the highest that has been named.
    all: Vec<Follower>,
    budget: RepathBudget,
    /// New multipliers are checked here, so that bad ones change nothing.
    spare_multipliers: Multipliers,
}

impl Followers {
    pub(crate) fn new_round(&mut self) {
        self.all.iter_mut().for_each(Follower::reset);
    }

    /// Also forgets the bot's multipliers and setbacks.
    pub(crate) fn reset(&mut self, bot: BotId) {
        self.all.get_mut(bot.index()).into_iter().for_each(Follower::reset);
    }

    pub(crate) fn stop(&mut self, reservations: &mut Reservations, bot: BotId) {
        if self.all.get_mut(bot.index()).and_then(Follower::stop).is_some_and(|follow| follow.reserve) {
            reservations.release(bot);
        }
    }

    fn of(all: &mut Vec<Follower>, bot: BotId) -> &mut Follower {
        all.resize_with(all.len().max(bot.index() + 1), Follower::default);
        &mut all[bot.index()]
    }

    pub(crate) fn start(
        &mut self,
        around: &mut Surroundings<'_>,
        bot: &Bot,
        follow: &Follow,
    ) -> Result<PathEnd> {
        let (task, position) = Task::new(around.level, bot, follow)?;
        Self::of(&mut self.all, task.id).start(around, task, position)
    }

    /// Returns whether the bot has a goal to move.
    pub(crate) fn move_goal(&mut self, level: &Level, bot: BotId, goal: Place) -> Result<bool> {
        self.all.get_mut(bot.index()).map_or(Ok(false), |follower| follower.move_goal(level, goal))
    }

    pub(crate) fn set_multipliers(
        &mut self,
        level: &Level,
        bot: BotId,
        multipliers: impl IntoIterator<Item = (AreaId, f32)>,
    ) -> Result<()> {
        self.spare_multipliers.set(level.mesh(), multipliers)?;
        Self::of(&mut self.all, bot).swap_multipliers(&mut self.spare_multipliers);
        Ok(())
    }

    pub(crate) fn update(
        &mut self,
        around: &mut Surroundings<'_>,
        bot: BotId,
        motion: &Motion,
    ) -> Result<Guidance> {
        let motion = motion.checked()?;
        self.budget.begin_update(around.level.now(), bot);
        Self::of(&mut self.all, bot).update(around, &mut self.budget, bot, &motion)
    }

    /// Tells the crowd of a body that no follower is moving. Sizes of 0 stand for the game's player.
    pub(crate) fn report_body(
        around: &mut Surroundings<'_>,
        body: BotId,
        team: Option<Team>,
        motion: &Motion,
        hull: [f32; 2],
    ) -> Result<()> {
        let (Motion { position, velocity, .. }, figure) =
            (motion.checked()?, Figure::checked(around.level, team, hull)?);
        around.crowd.report_unguided(around.level.now(), body, figure, position, velocity);
        Ok(())
    }

    /// The waypoints from the one that the bot last passed.
    pub(crate) fn waypoints(&self, bot: BotId) -> &[Waypoint] {
        self.all.get(bot.index()).map_or(&[], Follower::waypoints)
    }
}

#[cfg(test)]
#[path = "follower_test.rs"]
mod tests;
