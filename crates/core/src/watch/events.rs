//! Spawns, deaths and stuck events. Episodes, dead bots and crowds at spawn are the business of `tactics`.

use super::{Incident, IncidentKind, Memory, WatchedBot};
use crate::error::{Result, finite};
use crate::player::{BotId, Team};
use crate::world::World;

impl World {
    /// One of the game's bots has spawned.
    pub fn watch_spawned(&mut self, bot: BotId) {
        self.bot_spawned(bot);
        self.watch.bots[bot.index()] = Memory::default();
    }

    /// One of the game's bots has died, which is charged to his area if he has one.
    pub fn watch_died(&mut self, bot: &WatchedBot) -> Result<Incident> {
        let area = self.bot_died(bot.bot, Some(bot.position.into()))?;
        Ok(Incident::new(IncidentKind::Death, bot.position, area, bot.team))
    }

    /// The game calls a bot stuck. Returns the incident if that added a stuck.
    ///
    /// The game also says so of one who is sapped or stands at a gate, which is no fault of the area.
    pub fn watch_stuck(&mut self, bot: &WatchedBot) -> Result<Option<Incident>> {
        self.need_mesh()?;
        finite(bot.position, "the bot's position")?;
        let is_held = bot.held || self.is_at_gate(bot);
        let held_until = &mut self.watch.bots[bot.bot.index()].held_until;
        if is_held {
            *held_until = self.now + f64::from(self.settings.tactics.stuck_episode_gap);
        }
        if is_held || self.now < *held_until {
            return Ok(None);
        }
        let area = self.bot_stuck(bot.bot, bot.position)?;
        Ok(area.map(|area| Incident::new(IncidentKind::Stuck, bot.position, Some(area), bot.team)))
    }

    fn is_at_gate(&self, bot: &WatchedBot) -> bool {
        let is_cut_off =
            |area| self.blocked_field().get(area).is_none() && self.unblocked_field().get(area).is_some();
        bot.team == Team::Blue
            && self
                .mesh
                .nearest(bot.position, self.settings.watch.gate_distance, |a| self.blocked[a])
                .is_some()
            && self.any_area_at(bot.position).is_some_and(is_cut_off)
    }
}

#[cfg(test)]
#[path = "events_test.rs"]
mod tests;
