//! A follower's own copy of its path, and how far along it the bot is.

use glam::{Vec2, Vec3};

use super::guidance::Motion;
use super::task::Task;
use crate::level::{Level, LinkEnds};
use crate::mesh::{AreaIndex, Mesh, Ray};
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
/// A bot has got to an area only if it is this near it. A fall may leave it nearest to one that it never reached.
const CROSSED_DISTANCE: f32 = 40.0;
/// A bot that is this near a ledge or a ladder is about to take it.
const COMMITTED_DISTANCE: f32 = 96.0;
/// A bot's middle may be this far over the mesh's edge with nothing in between.
const OVERHANG: f32 = 15.0;

#[derive(Debug, Default)]
pub(super) struct Route {
    pub(super) complete: bool,
    pub(super) waypoints: Vec<Waypoint>,
    /// Per waypoint: the length from it to the end.
    lengths_left: Vec<f32>,
    /// The present leg's direction.
    direction: Vec2,
    areas: Vec<AreaIndex>,
    /// Per area: whether the bot [minded](Task::minds) entering it when the path was found.
    minded: Vec<bool>,
    /// The level's count of changes when the areas were last checked.
    checked: u64,
    /// The waypoint that the bot is heading for. It is at least 1, and stays on the last.
    pub(super) next: usize,
    /// The index in `areas` of the one that the bot is on.
    on: usize,
    /// The most that `on` has been.
    furthest: usize,
    /// Whether the bot has been off the ground on the present leg.
    pub(super) has_taken_off: bool,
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
    pub(super) fn set(&mut self, level: &Level, task: &Task, path: &Path) {
        let mesh = level.mesh();
        self.clear();
        self.waypoints.extend_from_slice(&path.waypoints);
        if let [only] = self.waypoints[..] {
            self.waypoints.push(only);
        }
        self.areas.extend(path.areas.iter().filter_map(|&id| mesh.find(id)));
        (self.complete, self.checked) = (path.end == PathEnd::Complete, level.changes());
        for index in 0..self.areas.len() {
            self.minded.push(task.minds(level, self.link_into(index)));
        }
        // A path that stops at the edge of a hazard must leave the whole box outside.
        if let (Some(end), Some(&area)) = (self.waypoints.last_mut(), self.areas.last())
            && !self.complete
            && task.bot.team.is_some_and(|team| level.has_hazards(team))
        {
            end.position = mesh.quads[area].point_inside(end.position, task.profile.hull_width);
        }
        self.lengths_left.resize(self.waypoints.len(), 0.0);
        for index in (1..self.waypoints.len()).rev() {
            let length = self.waypoints[index - 1].position.distance(self.waypoints[index].position);
            self.lengths_left[index - 1] = self.lengths_left[index] + length;
        }
        self.head_for(1);
    }

    fn head_for(&mut self, next: usize) {
        let way = self.waypoints[next].position - self.waypoints[next - 1].position;
        (self.next, self.direction) = (next, way.truncate().normalize_or_zero());
    }

    /// Makes room for any ordinary path, so that a repath does not allocate.
    pub(super) fn reserve(&mut self, mesh: &Mesh) {
        self.clear();
        self.areas.reserve(mesh.area_count().min(512));
        self.minded.reserve(mesh.area_count().min(512));
        self.waypoints.reserve(256);
        self.lengths_left.reserve(256);
    }

    pub(super) fn clear(&mut self) {
        self.waypoints.clear();
        self.lengths_left.clear();
        self.areas.clear();
        self.minded.clear();
        self.furthest = 0;
        (self.complete, self.next, self.on, self.has_taken_off) = (false, 0, 0, false);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waypoints.is_empty()
    }

    pub(super) fn area(&self) -> AreaIndex {
        self.areas[self.on]
    }

    pub(super) fn areas(&self) -> &[AreaIndex] {
        &self.areas
    }

    /// The link that the bot is trying to take. On the last area it is that area twice.
    pub(super) fn link(&self) -> LinkEnds {
        self.link_out_of(self.on)
    }

    /// Likewise, the first link that the bot has not yet crossed at all.
    pub(super) fn first_uncrossed_link(&self) -> LinkEnds {
        self.link_out_of(self.furthest)
    }

    fn link_out_of(&self, index: usize) -> LinkEnds {
        [self.areas[index], *self.areas.get(index + 1).unwrap_or(&self.areas[index])]
    }

    fn link_into(&self, index: usize) -> LinkEnds {
        [self.areas[index.saturating_sub(1)], self.areas[index]]
    }

    pub(super) fn end(&self) -> Vec3 {
        self.waypoints[self.waypoints.len() - 1].position
    }

    /// The waypoint before the present leg, if there is one.
    pub(super) fn previous(&self) -> Option<&Waypoint> {
        self.waypoints.get(self.next.checked_sub(2)?)
    }

    /// Whether the bot is on a ladder, or stepping off one.
    pub(super) fn is_on_ladder(&self) -> bool {
        self.waypoints[self.next.saturating_sub(2)..self.next].iter().any(|from| from.leave_by == Move::Climb)
    }

    /// Whether the bot is taking a jump, a drop or a ladder, or is on its run-up to one.
    pub(super) fn is_committed(&self, position: Vec3) -> bool {
        let Leg { from, to, left, .. } = self.leg(position);
        from.leave_by != Move::Walk
            || to.leave_by != Move::Walk && left < COMMITTED_DISTANCE
            || self.is_on_ladder()
    }

    /// How far a position is to the side of the present leg.
    pub(super) fn distance_aside(&self, position: Vec3) -> f32 {
        self.direction.perp_dot((position - self.waypoints[self.next].position).truncate()).abs()
    }

    /// Whether a bot that simply walks has a wall or a ledge between itself and its area of the path.
    pub(super) fn is_walled_off(&self, mesh: &Mesh, task: &Task, motion: &Motion) -> bool {
        let (area, position) = (self.area(), motion.position);
        let from = mesh.quads[area].floor_point(position).truncate();
        let (direction, distance) = (position.truncate() - from).normalize_and_length();
        let ray = Ray { from, area, direction, length: distance - OVERHANG };
        ray.length > 0.0
            && motion.on_ground
            && !self.is_committed(position)
            && mesh.cast(ray, &task.profile.agility(), |_| true).0 < ray.length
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
            self.head_for(self.next);
        }
        movable
    }

    /// Whether the rest of the path has closed, become a hazard or failed another follower since it was found.
    pub(super) fn is_spoilt(&mut self, level: &Level, task: &Task) -> bool {
        // The bot leaves the area that it is on in any case, unless the path ends there.
        let first = (self.on + 1).min(self.areas.len() - 1);
        std::mem::replace(&mut self.checked, level.changes()) != level.changes()
            && (first..self.areas.len()).any(|index| {
                level.is_closed(self.areas[index], task.bot.team) && index > self.on
                    || !self.minded[index] && task.minds(level, self.link_into(index))
            })
    }

    pub(super) fn leg(&self, position: Vec3) -> Leg<'_> {
        let (from, to) = (&self.waypoints[self.next - 1], &self.waypoints[self.next]);
        let direction = self.direction;
        Leg { from, to, direction, left: (to.position - position).truncate().dot(direction) }
    }

    /// The length of the path from a position on the present leg.
    pub(super) fn length_left(&self, position: Vec3) -> f32 {
        let Leg { from, to, .. } = self.leg(position);
        let way = to.position - position;
        // On foot the height is left out, so that hopping on the spot is no progress.
        let height = if matches!(from.leave_by, Move::Climb | Move::Drop) { way.z.abs() } else { 0.0 };
        self.lengths_left[self.next] + way.truncate().length() + height
    }

    /// Moves on past the waypoints that the bot has passed.
    pub(super) fn advance(&mut self, motion: &Motion) {
        self.has_taken_off |= !motion.on_ground;
        while !self.is_on_last_leg() && self.has_passed_next(motion) {
            self.head_for(self.next + 1);
            self.has_taken_off = false;
        }
    }

    /// Moves on, or one back, to the area of the path that is nearest the bot. Gives the links that it has newly crossed.
    pub(super) fn find_area(
        &mut self,
        mesh: &Mesh,
        position: Vec3,
    ) -> impl Iterator<Item = LinkEnds> + use<'_> {
        let (before, mut nearest) = (self.furthest, f32::INFINITY);
        for (index, &area) in self.areas.iter().enumerate().skip(self.on.saturating_sub(1)).take(AREA_WINDOW)
        {
            let distance = mesh.quads[area].floor_point(position).distance_squared(position);
            if distance < nearest {
                (nearest, self.on) = (distance, index);
            }
        }
        if nearest < CROSSED_DISTANCE * CROSSED_DISTANCE {
            self.furthest = before.max(self.on);
        }
        (before..self.furthest).map(|index| self.link_out_of(index))
    }

    /// Whether the bot is past any jump, drop or climb of the present leg.
    pub(super) fn is_level_with_leg(&self, motion: &Motion) -> bool {
        let Leg { from, to, .. } = self.leg(motion.position);
        from.leave_by == Move::Walk || (motion.position.z - to.position.z).abs() < SAME_LEVEL
    }

    fn has_passed_next(&self, motion: &Motion) -> bool {
        let Leg { from, to, direction, left } = self.leg(motion.position);
        let (above, drop) = (motion.position.z - to.position.z, from.position.z - to.position.z);
        let is_level_with =
            left <= PASS_DISTANCE + motion.velocity.truncate().dot(direction).max(0.0) * TURN_EARLY;
        match from.leave_by {
            Move::Climb if drop > 0.0 => above < SAME_LEVEL,
            Move::Climb => above > -1.0 || motion.on_ground && above > -SAME_LEVEL,
            Move::Drop => motion.on_ground && above < (drop / 2.0).max(SAME_LEVEL / 2.0),
            Move::Jump => is_level_with && above > -SAME_LEVEL,
            // The climb itself steers the last steps, since the front of the box meets the ladder first.
            Move::Walk if to.leave_by == Move::Climb => true,
            Move::Walk if self.is_on_ladder() => {
                let distance = (to.position - motion.position).truncate().length();
                let is_over = distance < 3.0 * PASS_DISTANCE && (motion.on_ground || above < SAME_LEVEL);
                (is_level_with && motion.on_ground || is_over) && above > -SAME_LEVEL
            }
            // The ledge may come sooner than the mesh says.
            Move::Walk if to.leave_by == Move::Drop => {
                is_level_with || above < -SAME_LEVEL && !motion.on_ground
            }
            Move::Walk => is_level_with,
        }
    }

    /// Whether the bot has been pushed or teleported away, or has fallen.
    pub(super) fn is_left_behind(&self, mesh: &Mesh, motion: &Motion) -> bool {
        let Leg { from, to, direction, left } = self.leg(motion.position);
        let length = (to.position - from.position).truncate().length();
        let nearest = to.position.truncate() - direction * left.clamp(0.0, length);
        // A falling bot drifts, and a ladder may stand well away from its areas.
        let is_loose = from.leave_by == Move::Drop || self.is_on_ladder();
        let limit = if is_loose { 3.0 * OFF_PATH_DISTANCE } else { OFF_PATH_DISTANCE };
        let floor = mesh.quads[self.area()].floor_point(motion.position).z;
        let (low, high) = match from.leave_by {
            Move::Walk if !is_loose => (floor, floor),
            Move::Climb => (floor.min(to.position.z), floor.max(to.position.z)),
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
