//! The world's calls for path followers.

use super::World;
use crate::bot::{Bot, Place};
use crate::error::Result;
use crate::follower::{Follow, Followers, Guidance, Motion, Surroundings};
use crate::mesh::AreaId;
use crate::path::{PathEnd, Waypoint};
use crate::player::{BotId, Team};

impl World {
    /// Gives a numbered bot's follower a goal, in place of any it had, and finds its path at once. Giving the same
    /// goal again changes nothing.
    ///
    /// A follower always has a body: a profile that is a point gets the hull of the game's player.
    pub fn follow(&mut self, bot: &Bot, follow: &Follow) -> Result<PathEnd> {
        let (followers, mut around) = self.followers();
        followers.start(&mut around, bot, follow)
    }

    /// Moves a follower's goal. This is cheap enough for every tick: an update finds a new path when one is due.
    ///
    /// Returns false, and does nothing, for a bot that is not following.
    pub fn move_follower_goal(&mut self, bot: BotId, goal: impl Into<Place>) -> Result<bool> {
        self.tactics.followers.move_goal(&self.level, bot, goal.into())
    }

    /// Says what a bot should do in this tick. [Set the time](World::set_time) first: the follower tells by it that a
    /// bot is stuck, and spreads repaths over ticks.
    pub fn update_follower(&mut self, bot: BotId, motion: &Motion) -> Result<Guidance> {
        let (followers, mut around) = self.followers();
        followers.update(&mut around, bot, motion)
    }

    /// Makes the links into some areas cost a follower from 1 to a million times as much. The multipliers replace its
    /// earlier ones, and last until the bot dies or spawns or the round ends.
    pub fn set_follower_multipliers(
        &mut self,
        bot: BotId,
        multipliers: impl IntoIterator<Item = (AreaId, f32)>,
    ) -> Result<()> {
        self.tactics.followers.set_multipliers(&self.level, bot, multipliers)
    }

    /// Tells the followers of a body that none of them is moving, such as a human's. It has a number like a bot, and
    /// is forgotten half a second after its last report.
    ///
    /// `hull` is its width and its height, each up to 256, or 0 for that of the game's player.
    pub fn report_body(
        &mut self,
        body: BotId,
        team: Option<Team>,
        motion: &Motion,
        hull: [f32; 2],
    ) -> Result<()> {
        Followers::report_body(&mut self.followers().1, body, team, motion, hull)
    }

    /// Ends a follower's goal, and the reservation that it made.
    pub fn stop_follower(&mut self, bot: BotId) {
        self.tactics.followers.stop(&mut self.tactics.reservations, bot);
    }

    /// A follower's waypoints, from the one that the bot last passed. There are none if it has no path.
    pub fn follower_waypoints(&self, bot: BotId) -> &[Waypoint] {
        self.tactics.followers.waypoints(bot)
    }

    fn followers(&mut self) -> (&mut Followers, Surroundings<'_>) {
        let tactics = &mut self.tactics;
        let around = Surroundings {
            level: &mut self.level,
            planner: &mut tactics.planner,
            reservations: &mut tactics.reservations,
            episodes: &mut tactics.episodes,
            crowd: &mut tactics.crowd,
        };
        (&mut tactics.followers, around)
    }
}
