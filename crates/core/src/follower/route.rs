//! A follower's own copy of its path, and how far along it the bot is.

use glam::{Vec2, Vec3};

use super::Motion;
use crate::mesh::{AreaIndex, Mesh};
use crate::path::{Move, Path, PathEnd, Waypoint};

/// A bot that is further than this from its leg, as seen from above, is off the path.
const OFF_PATH_DISTANCE: f32 = 96.0;
/// So is one that stands this far under the path's floor, or [`OFF_PATH_ABOVE`] over it.
const OFF_PATH_BELOW: f32 = 40.0;
/// A box on a slope or on clutter stands well over the mesh.
const OFF_PATH_ABOVE: f32 = 80.0;
/// A bot is at the height of a landing or a ladder's end when it is within this.
const SAME_LEVEL: f32 = 18.0;
/// How many of the path's areas are searched for the one that the bot is on.
const AREA_WINDOW: usize = 5;
/// A bot turns to the next leg this many seconds before the corner, as it cannot turn at once.
const TURN_EARLY: f32 = 0.03;
/// It has passed a waypoint from this distance at any speed.
const PASS_DISTANCE: f32 = 4.0;

#[derive(Debug, Default)]
pub(super) struct Route {
    pub(super) complete: bool,
    pub(super) waypoints: Vec<Waypoint>,
    /// Per waypoint: the length from it to the end.
    lengths_left: Vec<f32>,
    areas: Vec<AreaIndex>,
    /// The waypoint that the bot is heading for. It is at least 1, and stays on the last.
    pub(super) next: usize,
    /// The index in `areas` of the one that the bot is on.
    on: usize,
    /// The index in `areas` of the last one that was checked for being open.
    checked: usize,
}

/// Where a bot is on the leg between two waypoints, as seen from above.
pub(super) struct Leg<'a> {
    pub(super) from: &'a Waypoint,
    pub(super) to: &'a Waypoint,
    /// Zero on a leg that goes straight up or down.
    pub(super) direction: Vec2,
    /// How far the bot is short of the leg's end, along it.
    pub(super) left: f32,
}

impl Route {
    /// Takes a path that has waypoints.
    pub(super) fn set(&mut self, mesh: &Mesh, path: &Path) {
        self.waypoints.clone_from(&path.waypoints);
        if let [only] = self.waypoints[..] {
            self.waypoints.push(only);
        }
        self.areas.clear();
        self.areas.extend(path.areas.iter().filter_map(|&id| mesh.find(id)));
        (self.complete, self.next, self.on, self.checked) = (path.end == PathEnd::Complete, 1, 0, 0);
        self.lengths_left.clear();
        self.lengths_left.resize(self.waypoints.len(), 0.0);
        for index in (1..self.waypoints.len()).rev() {
            let length = self.waypoints[index - 1].position.distance(self.waypoints[index].position);
            self.lengths_left[index - 1] = self.lengths_left[index] + length;
        }
    }

    /// Makes room for any ordinary path, so that a repath does not allocate.
    pub(super) fn reserve(&mut self, mesh: &Mesh) {
        self.clear();
        self.areas.reserve(mesh.area_count().min(512));
        self.waypoints.reserve(256);
        self.lengths_left.reserve(256);
    }

    pub(super) fn clear(&mut self) {
        self.waypoints.clear();
        self.lengths_left.clear();
        self.areas.clear();
        (self.complete, self.next, self.on) = (false, 0, 0);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waypoints.is_empty()
    }

    pub(super) fn area(&self) -> AreaIndex {
        self.areas[self.on]
    }

    /// The link that the bot is trying to take; `None` on the last area.
    pub(super) fn link(&self) -> Option<[AreaIndex; 2]> {
        self.areas[self.on..].first_chunk().copied()
    }

    pub(super) fn is_on_ladder(&self) -> bool {
        self.waypoints[self.next - 1].leave_by == Move::Climb
    }

    pub(super) fn is_on_last_leg(&self) -> bool {
        self.next + 1 == self.waypoints.len()
    }

    /// Moves the path's end within the area that the bot is on, if that is the last. Returns whether it did.
    pub(super) fn move_end(&mut self, mesh: &Mesh, area: AreaIndex, from: Vec3, to: Vec3) -> bool {
        let movable = self.complete
            && self.is_on_last_leg()
            && self.areas[self.on..] == [area]
            && self.waypoints[self.next - 1].leave_by == Move::Walk;
        if movable {
            self.waypoints[self.next - 1].position = mesh.quads[area].floor_point(from);
            self.waypoints[self.next].position = mesh.quads[area].floor_point(to);
        }
        movable
    }

    /// The next area, and in turn a few of those after it: the ones to check for being open in this update.
    pub(super) fn areas_to_check(&mut self) -> impl Iterator<Item = AreaIndex> + use<'_> {
        const PER_UPDATE: usize = 4;
        let first =
            if (self.on + 1..self.areas.len()).contains(&self.checked) { self.checked } else { self.on + 1 };
        self.checked = first + PER_UPDATE;
        self.areas[first..].iter().take(PER_UPDATE).chain(self.areas.get(self.on + 1)).copied()
    }

    pub(super) fn leg(&self, position: Vec3) -> Leg<'_> {
        let (from, to) = (&self.waypoints[self.next - 1], &self.waypoints[self.next]);
        let direction = (to.position - from.position).truncate().normalize_or_zero();
        Leg { from, to, direction, left: (to.position - position).truncate().dot(direction) }
    }

    /// The length of the path from a position on the present leg.
    pub(super) fn length_left(&self, position: Vec3) -> f32 {
        let Leg { from, to, .. } = self.leg(position);
        let way = to.position - position;
        // On foot the height is left out, so that hopping on the spot is no progress.
        let vertical = matches!(from.leave_by, Move::Climb | Move::Drop);
        self.lengths_left[self.next] + if vertical { way.length() } else { way.truncate().length() }
    }

    /// Moves on past the waypoints that the bot has passed.
    pub(super) fn advance(&mut self, motion: &Motion, hull_width: f32) {
        while !self.is_on_last_leg() && self.has_passed_next(motion, hull_width) {
            self.next += 1;
        }
    }

    /// Moves on, or one back, to the area of the path that is nearest the bot.
    pub(super) fn find_area(&mut self, mesh: &Mesh, position: Vec3) {
        let mut nearest = f32::INFINITY;
        for (index, &area) in self.areas.iter().enumerate().skip(self.on.saturating_sub(1)).take(AREA_WINDOW)
        {
            let distance = mesh.quads[area].floor_point(position).distance_squared(position);
            if distance < nearest {
                (nearest, self.on) = (distance, index);
            }
        }
    }

    /// Whether the bot is past any jump, drop or climb of the present leg.
    pub(super) fn is_level_with_leg(&self, motion: &Motion) -> bool {
        let Leg { from, to, .. } = self.leg(motion.position);
        from.leave_by == Move::Walk || (motion.position.z - to.position.z).abs() < SAME_LEVEL
    }

    fn has_passed_next(&self, motion: &Motion, hull_width: f32) -> bool {
        let Leg { from, to, direction, left } = self.leg(motion.position);
        let (above, drop) = (motion.position.z - to.position.z, from.position.z - to.position.z);
        let is_level_with =
            left <= PASS_DISTANCE + motion.velocity.truncate().dot(direction).max(0.0) * TURN_EARLY;
        match from.leave_by {
            Move::Climb if drop > 0.0 => above < SAME_LEVEL,
            Move::Climb => above > -1.0 || motion.on_ground && above > -SAME_LEVEL,
            Move::Drop => motion.on_ground && above < drop / 2.0,
            Move::Jump => is_level_with && above > -SAME_LEVEL,
            // The ledge may come sooner than the mesh says.
            Move::Walk if to.leave_by == Move::Drop => {
                is_level_with || above < -SAME_LEVEL && !motion.on_ground
            }
            // A ladder's ends lie on the ladder itself, which the front of the box meets first.
            Move::Walk if to.leave_by == Move::Climb => left <= hull_width / 2.0 + 2.0 * PASS_DISTANCE,
            Move::Walk => is_level_with,
        }
    }

    /// Whether the bot has been pushed or teleported away, or has fallen.
    pub(super) fn is_left_behind(&self, mesh: &Mesh, motion: &Motion) -> bool {
        let Leg { from, to, direction, left } = self.leg(motion.position);
        let length = (to.position - from.position).truncate().length();
        let nearest = to.position.truncate() - direction * left.clamp(0.0, length);
        // A falling bot drifts, and cannot help it.
        let limit = if from.leave_by == Move::Drop { 3.0 * OFF_PATH_DISTANCE } else { OFF_PATH_DISTANCE };
        let floor = mesh.quads[self.area()].floor_point(motion.position).z;
        let (low, high) = match from.leave_by {
            Move::Walk => (floor, floor),
            _ => (from.position.z.min(to.position.z), from.position.z.max(to.position.z)),
        };
        nearest.distance_squared(motion.position.truncate()) > limit * limit
            || motion.on_ground
                && !(low - OFF_PATH_BELOW..=high + OFF_PATH_ABOVE).contains(&motion.position.z)
    }

    /// The point of the path that is `distance` ahead of the bot, or its end.
    pub(super) fn point_ahead(&self, position: Vec3, mut distance: f32) -> Vec3 {
        let mut point = position;
        for waypoint in &self.waypoints[self.next..] {
            let length = point.distance(waypoint.position);
            if length > distance {
                return point.lerp(waypoint.position, distance / length);
            }
            (point, distance) = (waypoint.position, distance - length);
        }
        point
    }
}
