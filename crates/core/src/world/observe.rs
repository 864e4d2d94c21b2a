//! The world's calls for observations.

use super::World;
use crate::error::Result;
use crate::observe::{Block, Frame, Observed, Schema};
use crate::player::BotId;

impl World {
    /// The layout of observations under the settings in force.
    pub fn schema(&self) -> Schema {
        self.settings().observe.schema()
    }

    /// Takes the state of the game at the world's [time](World::set_time), which must have moved on since
    /// the round's last frame. It needs no mesh; without one, the navigation columns are 0.
    pub fn observe(&mut self, frame: &Frame) -> Result<()> {
        self.observer.observe(&self.level, &self.tactics.goals, self.tactics.planner.waypoint_finder(), frame)
    }

    /// Writes a player's view of the latest frame to the start of `out`.
    pub fn observation(&self, bot: BotId, out: &mut [f32]) -> Result<Observed> {
        self.observer.observation(self.mesh(), bot, &self.settings().observe, out)
    }

    /// The horizontal angle from a player's facing to the objective, in [-pi, pi] and positive to its left,
    /// and its distance from it. Both are 0 when the latest frame has no objective.
    pub fn derived_features(&self, bot: BotId) -> Result<[f32; Block::Derived.width()]> {
        self.observer.derived(bot, &self.settings().observe)
    }
}

#[cfg(test)]
#[path = "observe_test.rs"]
mod tests;
