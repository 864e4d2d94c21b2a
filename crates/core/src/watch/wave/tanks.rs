//! Following tanks, and finding the next node of one that is stuck.

use glam::Vec3;

use super::facts::Tank;
use crate::level::Level;
use crate::watch::memory::{Advance, Moment};

/// A tank that stays within this distance is not moving. It passes a node at the same distance.
const STILL_RADIUS: f32 = 20.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct TankMemory {
    pub(super) tank: Tank,
    place: Vec3,
    pub(super) placed_at: Moment,
    /// When it spawned or was last hurt.
    hurt_at: Moment,
    advance: Advance,
}

impl TankMemory {
    pub(super) fn follow(level: &Level, before: &[Self], tank: Tank) -> Self {
        let now = Moment::now(level);
        let fresh =
            Self { tank, place: tank.position, placed_at: now, hurt_at: now, advance: Advance::default() };
        let mut memory = before.iter().copied().find(|memory| memory.tank.id == tank.id).unwrap_or(fresh);
        if memory.place.distance(tank.position) > STILL_RADIUS {
            (memory.place, memory.placed_at) = (tank.position, now);
        }
        if tank.health < memory.tank.health {
            memory.hurt_at = now;
        }
        memory.advance.note(level, level.any_area_at(tank.position));
        Self { tank, ..memory }
    }

    pub(super) fn active_at(&self) -> Moment {
        self.hurt_at.max(self.advance.at)
    }
}

/// The node that a tank is probably making for, given each stretch of track as a node and the next one. The game does
/// not tell, so this is the end of the nearest stretch that the tank has not passed.
pub fn next_track_node(tank: Vec3, stretches: impl IntoIterator<Item = [Vec3; 2]>) -> Option<Vec3> {
    let gap = |[from, to]: &[Vec3; 2]| {
        let share = ((tank - *from).dot(*to - *from) / from.distance_squared(*to).max(1.0)).clamp(0.0, 1.0);
        from.lerp(*to, share).distance(tank)
    };
    let ahead = stretches.into_iter().filter(|[_, to]| (*to - tank).truncate().length() >= STILL_RADIUS);
    ahead.min_by(|a, b| gap(a).total_cmp(&gap(b))).map(|[_, to]| to)
}
