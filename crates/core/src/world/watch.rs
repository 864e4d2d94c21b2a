//! The world's calls for watching the game's own bots.

use super::World;
use crate::error::Result;
use crate::mesh::AreaId;
use crate::player::BotId;
use crate::watch::{Event, Look, Response, Robot, RouteHints, Sizes, Spot, Verdict, Wave, WaveClass};

impl World {
    /// Turns the watch off or on again for one bot, so that nothing is counted twice when a plugin records for it.
    /// While it is off, the bot's spawns, deaths, stucks and turns change nothing. It outlasts rounds and maps.
    pub fn watch_set_ignored(&mut self, bot: BotId, ignored: bool) {
        self.watch.set_ignored(bot, ignored);
    }

    /// One of the game's bots has spawned.
    pub fn watch_spawned(&mut self, bot: BotId) {
        self.watch.spawned(&self.level, &mut self.tactics, bot);
    }

    /// Gives the name of a robot's icon, which tells whether the wave waits for it. It lasts until the robot dies.
    pub fn set_robot_icon(&mut self, bot: BotId, icon: &str) -> Result<()> {
        self.watch.set_icon(bot, icon)
    }

    /// Reports one of the game's bots. Stucks and deaths are charged to their areas, and giving up cools a nest down.
    pub fn report_robot(&mut self, event: Event, robot: &Robot) -> Result<Response> {
        self.watch.report(&mut self.level, &mut self.nests, &mut self.tactics, event, robot)
    }

    /// Gives the look that [`World::report_robot`] has asked for.
    pub fn report_look(&mut self, bot: BotId, look: &Look) -> Result<()> {
        self.watch.note_look(&self.level, bot, look)
    }

    /// Whether a robot with `own_tags` heeds an avoid or prefer volume with `tags`. Both are separated by spaces.
    pub fn robot_passes(&self, bot: BotId, own_tags: &str, tags: &str) -> bool {
        self.watch.passes(bot, own_tags, tags)
    }

    /// The points along the route of a robot that is to be moved. Only the game knows where it fits.
    pub fn robot_spots(&self, bot: BotId, hints: &RouteHints) -> Result<Vec<Spot>> {
        self.watch.spots(&self.level, &self.nests, bot, hints)
    }

    /// Sets one of the 24 icons on the wave's bar.
    pub fn set_wave_class(&mut self, slot: usize, class: WaveClass) -> Result<()> {
        self.watch.set_wave_class(slot, class)
    }

    /// Reports the wave, about once a second. There is a verdict only when something is to be said or done.
    pub fn report_wave(&mut self, wave: &Wave) -> Result<Option<Verdict>> {
        self.watch.report_wave(&self.level, &self.nests, wave)
    }

    /// Diagnoses the wave as it was last reported, stalled or not. With `cures`, the verdict acts if its cure is the one
    /// that the previous verdict named.
    pub fn ask_about_wave(&mut self, cures: bool) -> Result<Verdict> {
        self.watch.ask_about_wave(&self.level, &self.nests, cures)
    }

    /// The sizes of robot that an avoid volume on this area should apply to.
    pub fn avoided_sizes(&self, area: AreaId) -> Result<Sizes> {
        Ok(self.watch.trapped_sizes(self.mesh().index_of(area)?))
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
