//! The world's calls for observations, and the columns that come from its mesh.

use super::observer::Navigation;
use super::{Block, Frame, Observed, Player, Schema};
use crate::error::Result;
use crate::{Bomb, BotId, World};

impl World {
    /// The layout of observations under the settings in force.
    pub fn schema(&self) -> Schema {
        self.settings.observe.schema()
    }

    /// Takes the state of the game at the world's [time](World::set_time), which must have moved on since
    /// the round's last frame. It needs no mesh; without one, the navigation columns are 0.
    pub fn observe(&mut self, frame: &Frame) -> Result<()> {
        self.observer.check(self.now, frame)?;
        let mut observer = std::mem::take(&mut self.observer);
        observer.advance(self.now, frame, |player| self.navigation(player), |bombs| self.leading_bomb(bombs));
        self.observer = observer;
        Ok(())
    }

    /// Writes a player's view of the latest frame to the start of `out`.
    pub fn observation(&self, bot: BotId, out: &mut [f32]) -> Result<Observed> {
        self.observer.observation(bot, &self.settings.observe, out)
    }

    /// The horizontal angle from a player's facing to the objective, in [-pi, pi] and positive to his left,
    /// and his distance from it. Both are 0 when the latest frame has no objective.
    pub fn derived_features(&self, bot: BotId) -> Result<[f32; Block::Derived.width()]> {
        self.observer.derived(bot, &self.settings.observe)
    }

    fn leading_bomb(&self, bombs: &[Bomb]) -> Option<usize> {
        let nests = &self.settings.nests;
        self.front_of(bombs, nests.policy, nests.metric_in_use()).ok()?.bomb
    }

    fn navigation(&self, player: &Player) -> Navigation {
        let area = self.need_mesh().ok().and_then(|()| self.area_at(player.body.position));
        let distance = area.and_then(|area| self.route_field().get(area));
        let penalty = area.map(|area| self.penalties[area]).unwrap_or_default();
        [
            distance.is_some().into(),
            distance.unwrap_or(0.0),
            penalty.stucks as f32,
            penalty.deaths as f32,
            area.map_or(0.0, |area| self.hazard_left(player.team, area, false) as f32),
            self.goal_state(player.bot).turns_without_progress as f32,
        ]
    }
}

#[cfg(test)]
#[path = "world_test.rs"]
mod tests;
