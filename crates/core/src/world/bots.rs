//! The world's calls for a bot's life and goals.

use super::World;
use crate::bot::{Bot, Place};
use crate::error::Result;
use crate::goal::{Goal, GoalState, Progress, Turn};
use crate::mesh::AreaId;
use crate::player::BotId;

impl World {
    /// A bot has spawned: it is alive, has all its patience, and has no goal, reservation or stuck episode.
    pub fn bot_spawned(&mut self, bot: BotId) {
        self.tactics.spawned(bot);
    }

    /// A bot has died: its goal and reservations end, and it is not stuck until it spawns again.
    ///
    /// The death is charged to the area of `place`, which is returned. Give `None` for a bot that only left.
    pub fn bot_died(&mut self, bot: BotId, place: Option<Place>) -> Result<Option<AreaId>> {
        self.tactics.died(&mut self.level, bot, None, place)
    }

    /// The game says that a bot is stuck. Returns the area that was charged, if this event added a stuck.
    pub fn bot_stuck(&mut self, bot: BotId, place: impl Into<Place>) -> Result<Option<AreaId>> {
        let at = place.into().resolve(&self.level, None, "the bot's position")?;
        Ok(self.tactics.episodes.stuck(&mut self.level, bot, at))
    }

    /// Gives a bot a goal, in place of any it had.
    pub fn set_goal(&mut self, bot: BotId, goal: Goal) -> Result<()> {
        self.tactics.goals.set(&self.level, &self.nests, bot, goal)
    }

    /// Moves a bot's goal without restarting its patience, as when it chases someone. Returns whether it has a goal.
    ///
    /// Only the bot's own movement counts as progress: a goal that runs away costs it nothing, and one that comes
    /// nearer does not excuse a bot that is wedged. A caller's own distances are compared as they are.
    pub fn move_goal(&mut self, bot: BotId, place: impl Into<Place>) -> Result<bool> {
        self.tactics.goals.move_to(&self.level, bot, place.into())
    }

    /// Ends a bot's goal with no loss of patience, as when it is reached.
    pub fn end_goal(&mut self, bot: BotId) {
        self.tactics.goals.end(bot);
    }

    /// A bot's goal and patience.
    pub fn goal_state(&self, bot: BotId) -> GoalState {
        self.tactics.goals.state(&self.level, bot)
    }

    /// Ends one turn of a numbered bot. Giving up cools its nest down, and records a stuck where it stands unless
    /// no route leads to the goal.
    pub fn end_turn(&mut self, bot: &Bot, turn: &Turn) -> Result<Progress> {
        self.tactics.end_turn(&mut self.level, &mut self.nests, bot, turn)
    }
}
