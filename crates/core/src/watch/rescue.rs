//! Where to put a robot who has given up.

use glam::Vec3;

use super::WatchedBot;
use crate::error::Result;
use crate::steering::Mode;
use crate::tactics::{Bot, GoalKind};
use crate::world::World;

impl World {
    /// Places along his route for a robot who has given up, nearest first, or none unless `rescue` and the mode
    /// are on. Only the game knows whether he fits: take the first where he does.
    pub fn rescue_spots(&mut self, bot: &WatchedBot) -> Result<Vec<Vec3>> {
        let is_on = self.settings.watch.rescue && self.settings.steering.mode == Mode::On;
        let Some(to) = self.destination(bot)?.filter(|_| is_on) else { return Ok(Vec::new()) };
        let (reach, lift) =
            (self.settings.watch.rescue_distance, Vec3::Z * self.settings.movement.step_height);

        // Knocked onto a roof or into a pit, he has no route of his own: it begins at the nearest area with one.
        let way = self.toward().flood(to.area.as_slice(), &self.blocked);
        let is_open = |area| way.get(area).is_some() && !self.spawn_rooms[area][bot.team.other().index()];
        let Some(start) = self.mesh.nearest(bot.position, reach, is_open) else { return Ok(Vec::new()) };
        let is_elsewhere = self.any_area_at(bot.position) != Some(start)
            || self.mesh.quads[start].floor_point(bot.position).distance(bot.position)
                >= self.settings.movement.jump_height;
        let mut spots = Vec::new();
        spots.extend((is_elsewhere && self.penalties[start].stucks == 0).then(|| self.mesh.centers[start]));

        let from = Bot::new(bot.bot, bot.team, self.mesh.id_of(start));
        spots.extend(self.sound_areas(&from, to.position.into())?.map(|(_, center)| center));
        // For one who is trapped in the nest's own area. The game teleports engineers there too.
        spots.extend(matches!(to.kind, GoalKind::Nest(_)).then_some(to.position));

        // A winding route comes back within reach much further on, and that would be a short cut.
        let near = spots.into_iter().take_while(|spot| spot.distance(bot.position) <= reach);
        // His box is flat, and on a slope it would be in the ground.
        Ok(near.map(|spot| spot + lift).collect())
    }
}

#[cfg(test)]
#[path = "rescue_test.rs"]
mod tests;
