//! The attribute bits that TF2 works out from the spawn rooms when a round starts. A `.nav` file does not store them.

use super::Level;
use crate::mesh::tf_flags::{BOMB_CAN_DROP_HERE, SPAWN_ROOM_BLUE, SPAWN_ROOM_EXIT, SPAWN_ROOM_RED};
use crate::mesh::{AreaIndex, Via};
use crate::player::Team;

impl Level {
    /// An area's stored bits of TF2, with those that follow from the spawn rooms.
    #[inline]
    pub(crate) fn tf_flags(&self, area: AreaIndex) -> u32 {
        self.mesh.tf_flags[area] | self.spawn_marks.get_or_init(|| self.mark_spawns())[area]
    }

    fn mark_spawns(&self) -> Vec<u32> {
        let on_foot = |area| self.mesh.edges(area).iter().filter(|edge| matches!(edge.via, Via::Side(_)));
        let room_marks = |area| {
            let bit = |is_set: bool, bit| if is_set { bit } else { 0 };
            let is_exit =
                self.in_any_spawn_room(area) && on_foot(area).any(|edge| !self.in_any_spawn_room(edge.to));
            bit(self.in_spawn_room(area, Team::Red), SPAWN_ROOM_RED)
                | bit(self.in_spawn_room(area, Team::Blue), SPAWN_ROOM_BLUE)
                | bit(is_exit, SPAWN_ROOM_EXIT)
        };
        let mut marks = Vec::from_iter(self.mesh.indices().map(room_marks));
        // The game floods from the last of BLU's spawn areas alone, and takes no notice of blocking.
        let mut pending =
            Vec::from_iter(self.mesh.indices().filter(|&area| self.in_spawn_room(area, Team::Blue)).last());
        let mut is_reached = vec![false; marks.len()];
        while let Some(area) = pending.pop() {
            if !std::mem::replace(&mut is_reached[area], true) {
                marks[area] |= if self.in_any_spawn_room(area) { 0 } else { BOMB_CAN_DROP_HERE };
                let steps = on_foot(area).filter(|edge| edge.seam.rise <= self.settings.movement.step_height);
                pending.extend(steps.map(|edge| edge.to));
            }
        }
        marks
    }
}

#[cfg(test)]
#[path = "spawn_marks_test.rs"]
mod tests;
