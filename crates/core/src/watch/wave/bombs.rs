//! Noticing a bomb that no robot can fetch, with which a wave cannot be lost.

use glam::Vec3;

use super::facts::WaveBomb;
use crate::level::Level;
use crate::player::Team;
use crate::watch::memory::Moment;

/// How long a bomb must lie out of reach. A robot that can get it after all has come by then.
const LOST_SECONDS: f64 = 30.0;
/// The game moves a dropped bomb by up to 500 along each axis, and its carrier was last seen a second before.
const DROP_RANGE: f32 = 1200.0;
/// A robot's box reaches this far beyond the height of its jump, or beyond the edge of an area.
const GRASP: f32 = 24.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct BombMemory {
    pub(super) bomb: WaveBomb,
    carried_at: Option<Vec3>,
    reachable_at: Moment,
    pub(super) is_announced: bool,
    /// It has been moved since it was last carried.
    pub(super) was_moved: bool,
}

impl BombMemory {
    pub(super) fn follow(level: &Level, before: &[Self], bomb: WaveBomb) -> Self {
        let carried_at = (!bomb.is_dropped).then_some(bomb.position);
        let fresh = Self {
            bomb,
            carried_at,
            reachable_at: Moment::now(level),
            is_announced: false,
            was_moved: false,
        };
        match before.iter().find(|memory| memory.bomb.id == bomb.id && bomb.is_dropped) {
            Some(&memory) if is_out_of_reach(level, bomb.position) => Self { bomb, ..memory },
            Some(memory) => Self { carried_at: memory.carried_at, was_moved: memory.was_moved, ..fresh },
            None => fresh,
        }
    }

    pub(super) fn is_lost(&self, level: &Level) -> bool {
        self.reachable_at.age(level) >= LOST_SECONDS
    }

    /// Otherwise the mission may have put it out of the way on purpose.
    pub(super) fn lies_where_it_fell(&self) -> bool {
        self.carried_at
            .is_some_and(|carrier| (carrier - self.bomb.position).truncate().length() <= DROP_RANGE)
    }
}

/// A gate may open, so blocked areas do not count. While the robots have no spawn point there is no telling.
fn is_out_of_reach(level: &Level, position: Vec3) -> bool {
    let walks = level.incursion_field(Team::Blue);
    let is_reached = |area| walks.get(area).is_some() && !level.in_spawn_room(area, Team::Red);
    level.spawn_points().iter().any(|(team, _)| *team == Team::Blue)
        && level.mesh().nearest(position, level.settings().movement.jump_height + GRASP, is_reached).is_none()
}
