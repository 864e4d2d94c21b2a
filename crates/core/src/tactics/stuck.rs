//! A bot's life: spawning, dying, and getting stuck. Games repeat a stuck event every second, so events are
//! gathered into episodes, or one trap would be charged dozens of times.

use super::Memory;
use super::bot::{Place, Spot};
use crate::error::Result;
use crate::mesh::{AreaId, AreaIndex};
use crate::player::BotId;
use crate::world::World;

#[derive(Debug, Clone, Copy)]
pub(super) struct Episode {
    area: AreaIndex,
    began: f64,
    last_event: f64,
    /// The charges after the first.
    repeats: u32,
}

impl World {
    /// A bot has spawned: it is alive, has all its patience, and has no goal, reservation or stuck episode.
    pub fn bot_spawned(&mut self, bot: BotId) {
        self.tactics.bots[bot.index()] = Memory::default();
        self.tactics.reservations.release(bot);
    }

    /// A bot has died: its goal and reservations end, and it is not stuck until it spawns again.
    ///
    /// The death is charged to the area of `place`, which is returned. Give `None` for a bot that only left.
    pub fn bot_died(&mut self, bot: BotId, place: Option<Place>) -> Result<Option<AreaId>> {
        let spot = place.map(|place| self.spot(place, "the bot's position")).transpose()?;
        let area = spot.and_then(|spot| spot.area).map(|area| self.mesh.id_of(area));
        area.map(|area| self.record_death(area)).transpose()?;
        let memory = &mut self.tactics.bots[bot.index()];
        (memory.dead, memory.episode, memory.pursuit) = (true, None, None);
        self.tactics.reservations.release(bot);
        Ok(area)
    }

    /// The game says that a bot is stuck. Returns the area that was charged, if this event added a stuck.
    pub fn bot_stuck(&mut self, bot: BotId, place: impl Into<Place>) -> Result<Option<AreaId>> {
        let spot = self.spot(place.into(), "the bot's position")?;
        let Some(mut episode) = self.episode(bot) else { return Ok(self.begin_episode(bot, spot)) };
        let due = ((self.now - episode.began) / f64::from(self.settings.tactics.stuck_episode_repeat)) as u32;
        let owed = due.saturating_sub(episode.repeats);
        (episode.last_event, episode.repeats) = (self.now, episode.repeats + owed);
        self.tactics.bots[bot.index()].episode = Some(episode);
        let stucks = &mut self.penalties[episode.area].stucks;
        *stucks = stucks.saturating_add(owed);
        Ok((owed > 0).then(|| self.mesh.id_of(episode.area)))
    }

    /// Giving up is a stuck, unless an episode already accounts for it.
    pub(super) fn charge_give_up(&mut self, bot: BotId, spot: Spot) -> Option<AreaId> {
        if self.episode(bot).is_some() { None } else { self.begin_episode(bot, spot) }
    }

    /// The episode that an event at this moment would extend.
    fn episode(&self, bot: BotId) -> Option<Episode> {
        let gap = f64::from(self.settings.tactics.stuck_episode_gap);
        self.tactics.bots[bot.index()].episode.filter(|episode| self.now - episode.last_event <= gap)
    }

    fn begin_episode(&mut self, bot: BotId, spot: Spot) -> Option<AreaId> {
        let area = spot.area?;
        let radius = self.settings.tactics.spawn_crowd_radius;
        let crowded = self.in_any_spawn_room(area)
            || self.spawn_points.iter().any(|(_, point)| point.distance(spot.position) < radius);
        let memory = &mut self.tactics.bots[bot.index()];
        if memory.dead || crowded {
            return None;
        }
        memory.episode = Some(Episode { area, began: self.now, last_event: self.now, repeats: 0 });
        self.charge_stuck(area);
        Some(self.mesh.id_of(area))
    }
}

#[cfg(test)]
#[path = "stuck_test.rs"]
mod tests;
