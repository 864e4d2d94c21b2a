//! Which stuck-prone areas get a `func_nav_avoid`, the one penalty that the game's own bots feel.

use std::cmp::Reverse;

use crate::mesh::{AreaId, AreaIndex};
use crate::steering::Mode;
use crate::world::World;

/// The game wipes the flags of an area under such a volume until the mesh is loaded again. Only these can be spared,
/// since no TF2 bot reads them: don't hide, no hostages, no merge, obstacle top, cliff, and the volumes' own mark.
const SPARE_FLAGS: u32 = 0x200 | 0x800 | 0x2000 | 0x4000 | 0x8000 | 0x2000_0000;
/// A volume is a small box, and marks every area whose centre is in it. No other centre may be this near.
const CLEARANCE: f32 = 4.0;

impl World {
    /// The areas that should have a volume at their centre, or none unless `avoid` and the mode are on.
    ///
    /// The worst areas are added until there are `avoid_limit`, and stay for the round: each change makes the game
    /// mark its whole mesh again, and sends robots back and forth.
    pub fn avoided_areas(&mut self) -> impl ExactSizeIterator<Item = AreaId> + use<'_> {
        let is_on = self.settings.watch.avoid && self.settings.steering.mode == Mode::On;
        let limit = if is_on { self.settings.watch.avoid_limit as usize } else { 0 };
        self.watch.avoided.truncate(limit);
        let room = limit - self.watch.avoided.len();
        if room > 0 {
            let mut new: Vec<_> = self.mesh.indices().filter(|&area| self.should_avoid(area)).collect();
            new.sort_by_key(|&area| Reverse(self.penalties[area].stucks));
            self.watch.avoided.extend(new.into_iter().take(room));
        }
        self.watch.avoided.iter().map(|&area| self.mesh.id_of(area))
    }

    fn should_avoid(&self, area: AreaIndex) -> bool {
        let center = self.mesh.centers[area];
        let shares_center =
            |other: AreaIndex| other != area && self.mesh.centers[other].distance(center) < CLEARANCE;
        self.penalties[area].is_stuck_prone(&self.settings.penalties)
            && !self.watch.avoided.contains(&area)
            && self.mesh.flags[area] & !SPARE_FLAGS == 0
            // A blocker's mark is one of the flags too.
            && !self.blocked[area]
            // There is no way around these, and each would waste a volume.
            && !self.in_any_spawn_room(area)
            && self.hatch_area() != Some(self.mesh.id_of(area))
            && self.mesh.nearest(center, CLEARANCE, shares_center).is_none()
    }
}

#[cfg(test)]
#[path = "avoid_test.rs"]
mod tests;
