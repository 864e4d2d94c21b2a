//! How doors open and close.

use glam::Vec3;

use super::Run;
use super::queue::Message;
use crate::Entity;
use crate::entities::keys::leading_vector;

/// A door's spawn flags.
const OLD_STARTS_OPEN: u32 = 1;
const STAYS_OPEN: u32 = 32;
const LOCKED: u32 = 2048;
const DEFAULT_SPEED: f32 = 100.0;

pub(super) fn is_door(entity: &Entity) -> bool {
    entity.class.starts_with("func_door")
}

fn slides(door: &Entity) -> bool {
    &*door.class == "func_door"
}

/// A rotating door with the old flag swaps its two positions instead, and so counts as closed.
pub(super) fn starts_open(door: &Entity) -> bool {
    if door.has_spawn_flag(OLD_STARTS_OPEN) { slides(door) } else { door.number("spawnpos") == 1.0 }
}

pub(super) fn starts_locked(door: &Entity) -> bool {
    door.has_spawn_flag(LOCKED)
}

/// How far a sliding door moves as it opens: its own size along its direction, less its lip.
pub(super) fn travel(door: &Entity) -> Option<Vec3> {
    let bounds = door.bounds.filter(|_| slides(door))?;
    let angles = leading_vector(door.key("movedir"));
    let [(sin_pitch, cos_pitch), (sin_yaw, cos_yaw)] =
        [angles.x, angles.y].map(|angle| libm::sincosf(angle.to_radians()));
    let direction = Vec3::new(cos_pitch * cos_yaw, cos_pitch * sin_yaw, -sin_pitch);
    Some(direction * (direction.abs().dot(bounds.max - bounds.min) - door.number("lip").clamp(-1e6, 1e6)))
}

impl Run {
    pub(super) fn accept_as_door(&mut self, door: usize, input: &str) {
        let status = &mut self.status[door];
        match input {
            "lock" | "unlock" => status.locked = input == "lock",
            "open" | "toggle" if !status.value && !status.locked => self.move_door(door, true),
            "toggle" if status.value && !status.locked => self.move_door(door, false),
            "close" if status.value => self.move_door(door, false),
            _ => {}
        }
    }

    /// For blocking, a door counts as open from the moment at which it starts to open, and likewise as closed.
    pub(super) fn move_door(&mut self, door: usize, open: bool) {
        let entity = &self.entities()[door];
        let distance = travel(entity).map_or(entity.number("distance").abs(), Vec3::length);
        let speed = Some(entity.number("speed")).filter(|&speed| speed > 0.0).unwrap_or(DEFAULT_SPEED);
        let status = &mut self.status[door];
        (status.value, status.moves) = (open, status.moves.wrapping_add(1));
        self.queue.push(distance / speed, None, Message::DoorArrives(door, status.moves));
        self.fire_output(door, if open { "OnOpen" } else { "OnClose" });
    }

    pub(super) fn door_arrives(&mut self, door: usize) {
        let (entity, status) = (&self.entities()[door], self.status[door]);
        let (wait, is_swapped) = (entity.number("wait"), entity.has_spawn_flag(OLD_STARTS_OPEN));
        // A wait of 0 or less sets no timer.
        if status.value && wait > 0.0 && !entity.has_spawn_flag(STAYS_OPEN) {
            self.queue.push(wait, None, Message::DoorReturns(door, status.moves));
        }
        self.fire_output(door, if status.value != is_swapped { "OnFullyOpen" } else { "OnFullyClosed" });
    }
}
