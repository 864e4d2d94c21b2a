//! Spawns, deaths and stuck events. Episodes, dead bots and crowds at spawn are handled by `stuck`.

use super::{Incident, IncidentKind, Memory, Watch, WatchedBot};
use crate::bot::Place;
use crate::error::Result;
use crate::level::Level;
use crate::player::{BotId, Team};
use crate::tactics::Tactics;

impl Watch {
    pub(crate) fn spawned(&mut self, tactics: &mut Tactics, bot: BotId) {
        if !self.is_ignored(bot) {
            tactics.spawned(bot);
            self.bots[bot.index()] = Memory::default();
        }
    }

    pub(crate) fn died(
        &self,
        level: &mut Level,
        tactics: &mut Tactics,
        bot: &WatchedBot,
    ) -> Result<Incident> {
        let area = match self.is_ignored(bot.bot) {
            true => None,
            false => tactics.died(level, bot.bot, Some(bot.team), Some(bot.position.into()))?,
        };
        Ok(Incident::new(IncidentKind::Death, bot.position, area, bot.team))
    }

    pub(crate) fn stuck(
        &mut self,
        level: &mut Level,
        tactics: &mut Tactics,
        bot: &WatchedBot,
    ) -> Result<Option<Incident>> {
        if self.is_ignored(bot.bot) {
            return Ok(None);
        }
        let at = Place::Point(bot.position).resolve(level, Some(bot.team), "the bot's position")?;
        let is_held = bot.held || is_at_gate(level, bot);
        let held_until = &mut self.bots[bot.bot.index()].held_until;
        if is_held {
            *held_until = level.now() + f64::from(level.settings().tactics.stuck_episode_gap);
        }
        if is_held || level.now() < *held_until {
            return Ok(None);
        }
        let area = tactics.episodes.stuck(level, bot.bot, at);
        Ok(area.map(|area| Incident::new(IncidentKind::Stuck, bot.position, Some(area), bot.team)))
    }
}

/// Whether a robot stands beside a blocked area that cuts it off from the hatch.
fn is_at_gate(level: &Level, bot: &WatchedBot) -> bool {
    let is_cut_off =
        |area| level.blocked_field().get(area).is_none() && level.unblocked_field().get(area).is_some();
    let is_blocked = |area| level.blocked().contains(area, Some(bot.team));
    bot.team == Team::Blue
        && level.mesh().nearest(bot.position, level.settings().watch.gate_distance, is_blocked).is_some()
        && level.any_area_at(bot.position).is_some_and(is_cut_off)
}

#[cfg(test)]
#[path = "events_test.rs"]
mod tests;
