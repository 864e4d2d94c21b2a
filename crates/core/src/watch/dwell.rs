//! How long a robot has stayed in one place, and whether rescues have got it out of that place.

use glam::Vec3;

use super::WatchedBot;
use crate::level::Level;

/// How long a robot must stay in one place on the road before its turns count. One at full speed never does, so no
/// path is searched for it.
const ROAD_SECONDS: f64 = 1.0;
/// A trapped robot stops asking to move while it plans again, for up to 2 s. A longer pause is its own choice.
const REST_SECONDS: f64 = 3.0;
/// A robot is out of a trap when it has changed place this often. The rescue itself is one of the changes.
const MOVES_TO_GET_FREE: u32 = 3;

/// A place is all that lies within `detour_distance` of where the robot entered it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Dwell {
    place: Option<Vec3>,
    since: f64,
    /// When it last asked to move.
    tried_at: Option<f64>,
    /// It has walked on a route to the hatch, outside the spawn rooms.
    has_walked: bool,
    trap: Option<Trap>,
}

/// Where a robot last gave up while `rescue` was on.
#[derive(Debug, Clone, Copy)]
struct Trap {
    position: Vec3,
    failed_rescues: u32,
    moves_since: u32,
}

impl Dwell {
    /// Takes note of a turn. Returns whether the robot has stayed in one place for long, and not by choice.
    pub(super) fn note_turn(&mut self, level: &Level, bot: &WatchedBot) -> bool {
        let (now, settings) = (level.now(), level.settings());
        if self.place.is_none_or(|place| place.distance(bot.position) > settings.tactics.detour_distance) {
            (self.place, self.since) = (Some(bot.position), now);
            if let Some(trap) = &mut self.trap {
                trap.moves_since = trap.moves_since.saturating_add(1);
            }
        }
        let area = level.any_area_at(bot.position);
        let has_route = area.is_some_and(|area| level.unblocked_field().get(area).is_some());
        let is_in_spawn = area.is_some_and(|area| level.in_any_spawn_room(area));
        if bot.moving {
            self.tried_at = Some(now);
            self.has_walked |= has_route && !is_in_spawn;
        }
        // A robot that was knocked into a pit finds no path, so it stops asking to move although it is trapped.
        // One that has never walked on a route was put there by the mission, and is left alone.
        let is_stranded = self.has_walked && !has_route;
        if !is_stranded && self.tried_at.is_none_or(|tried_at| now - tried_at > REST_SECONDS) {
            self.since = now;
            return false;
        }
        now - self.since >= if is_in_spawn { settings.watch.spawn_crowd_time.into() } else { ROAD_SECONDS }
    }

    /// Takes note of a give-up that a rescue follows. Returns how many rescues in a row have failed before it.
    ///
    /// A rescue has failed if the robot could not walk on from it, or walked back into the same trap.
    pub(super) fn note_give_up(&mut self, level: &Level, position: Vec3) -> u32 {
        let same_trap = 2.0 * level.settings().tactics.detour_distance;
        let has_failed = |trap: &Trap| {
            trap.moves_since < MOVES_TO_GET_FREE || trap.position.distance(position) <= same_trap
        };
        let failed_rescues =
            self.trap.filter(has_failed).map_or(0, |trap| trap.failed_rescues.saturating_add(1));
        self.trap = Some(Trap { position, failed_rescues, moves_since: 0 });
        failed_rescues
    }
}

#[cfg(test)]
#[path = "dwell_test.rs"]
mod tests;
