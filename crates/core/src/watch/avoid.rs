//! Which stuck-prone areas get a `func_nav_avoid`, the one penalty that the game's own bots feel.

use std::cmp::Reverse;

use super::state::Watch;
use super::volumes::Sizes;
use crate::level::Level;
use crate::mesh::AreaIndex;

/// The game wipes the flags of an area under such a volume until the mesh is loaded again. Only these can be spared,
/// since no TF2 bot reads them: don't hide, no hostages, no merge, obstacle top, cliff, and the volumes' own mark.
const SPARE_FLAGS: u32 = 0x200 | 0x800 | 0x2000 | 0x4000 | 0x8000 | 0x2000_0000;
/// A volume is a small box, and marks every area whose centre is in it. No other centre may be this near.
const CLEARANCE: f32 = 4.0;

impl Watch {
    /// The sizes that were trapped in an area. Stucks that another plugin has recorded are taken to concern both.
    pub(crate) fn trapped_sizes(&self, area: AreaIndex) -> Sizes {
        self.volumes.trapped.get(&area).copied().unwrap_or(Sizes { small: true, giant: true })
    }

    /// The areas that have a volume.
    pub(crate) fn avoided(&self) -> &[AreaIndex] {
        &self.volumes.areas
    }

    /// The areas that should have one: those that do, and then the worst of the others, up to the limit.
    pub(crate) fn wanted_avoided(&self, level: &Level) -> Vec<AreaIndex> {
        let settings = level.settings();
        let is_on = settings.watch.avoid && self.wave.allows_action(level);
        let limit = if is_on { settings.watch.avoid_limit as usize } else { 0 };
        let mut new = Vec::new();
        if self.volumes.areas.len() < limit {
            new.extend(level.mesh().indices().filter(|&area| self.should_avoid(level, area)));
            new.sort_by_key(|&area| Reverse(level.penalty(area).stucks));
        }
        self.volumes.areas.iter().copied().chain(new).take(limit).collect()
    }

    pub(crate) fn update_avoided(&mut self, level: &Level) {
        self.volumes.areas = self.wanted_avoided(level);
    }

    fn should_avoid(&self, level: &Level, area: AreaIndex) -> bool {
        let (mesh, center) = (level.mesh(), level.mesh().centers[area]);
        let shares_center =
            |other: AreaIndex| other != area && mesh.centers[other].distance(center) < CLEARANCE;
        level.is_stuck_prone(area)
            && !self.volumes.areas.contains(&area)
            && mesh.flags[area] & !SPARE_FLAGS == 0
            // A blocker's mark is one of the flags too.
            && !level.blocked().contains(area, None)
            // There is no way around these, and each would waste a volume.
            && !level.in_any_spawn_room(area)
            && level.hatch_area() != Some(area)
            && mesh.nearest(center, CLEARANCE, shares_center).is_none()
    }
}

#[cfg(test)]
#[path = "avoid_test.rs"]
mod tests;
