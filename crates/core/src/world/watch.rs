//! The world's calls for watching the game's own bots.

use glam::Vec3;

use super::World;
use crate::error::Result;
use crate::mesh::AreaId;
use crate::player::BotId;
use crate::watch::{self, GiveUp, Incident, WatchedBot};

impl World {
    /// Turns the watch off or on again for one bot, so that nothing is counted twice when a plugin records for it.
    /// While it is off, the bot's spawns, deaths, stucks and turns change nothing. It outlasts rounds and maps.
    pub fn watch_set_ignored(&mut self, bot: BotId, ignored: bool) {
        self.watch.set_ignored(bot, ignored);
    }

    /// Whether the watch is off for a bot.
    #[doc(hidden)]
    pub fn watch_ignores(&self, bot: BotId) -> bool {
        self.watch.is_ignored(bot)
    }

    /// One of the game's bots has spawned.
    pub fn watch_spawned(&mut self, bot: BotId) {
        self.watch.spawned(&mut self.tactics, bot);
    }

    /// One of the game's bots has died, which is charged to its area if it has one.
    pub fn watch_died(&mut self, bot: &WatchedBot) -> Result<Incident> {
        self.watch.died(&mut self.level, &mut self.tactics, bot)
    }

    /// The game calls a bot stuck. Returns the incident if that added a stuck.
    ///
    /// The game also says so of one that is sapped or stands at a gate, which is no fault of the area.
    pub fn watch_stuck(&mut self, bot: &WatchedBot) -> Result<Option<Incident>> {
        self.watch.stuck(&mut self.level, &mut self.tactics, bot)
    }

    /// Ends a turn of a bot that has an errand. A turn without one ends the goal that it had.
    ///
    /// Giving up records a stuck and cools an engineer's nest down.
    pub fn watch_turn(&mut self, bot: &WatchedBot) -> Result<Option<GiveUp>> {
        self.watch.turn(&mut self.level, &mut self.nests, &mut self.tactics, bot)
    }

    /// Places along its route for a robot that has given up, nearest first, or none unless `rescue` and the mode
    /// are on. Only the game knows whether it fits: take the first where it does.
    pub fn rescue_spots(&mut self, bot: &WatchedBot) -> Result<Vec<Vec3>> {
        watch::rescue_spots(&self.level, &self.nests, &mut self.tactics, bot)
    }

    /// The areas that should have a volume at their centre, or none unless `avoid` and the mode are on.
    ///
    /// The worst areas are added until there are `avoid_limit`, and stay for the round: each change makes the game
    /// mark its whole mesh again, and sends robots back and forth.
    pub fn avoided_areas(&mut self) -> impl ExactSizeIterator<Item = AreaId> + use<'_> {
        self.watch.update_avoided(&self.level);
        self.watch.avoided().iter().map(|&area| self.level.mesh().id_of(area))
    }

    /// What [`World::avoided_areas`] would return, without fixing the round's list. The C ABI checks the caller's
    /// buffer with it first.
    #[doc(hidden)]
    pub fn peek_avoided_areas(&self) -> impl ExactSizeIterator<Item = AreaId> + use<'_> {
        self.watch.wanted_avoided(&self.level).into_iter().map(|area| self.mesh().id_of(area))
    }
}
