//! The line for a box. The funnel gives a line that is clear of the walls where it crosses each shared edge; this bends
//! it round the corners in between, spells out each jump, drop and crouch, and then leaves out needless turns.

use glam::{Vec2, Vec3};

use super::clearance::{Sweep, corner_in_the_way};
use super::portal::Portal;
use super::waypoint::Waypoint;
use crate::bot::Profile;
use crate::geometry::{Quad, Side};
use crate::mesh::{AreaIndex, Crossing, Mesh, WALL_REACH, area_flags};

/// The mesh generator's step. A real ledge lies up to this far past the mesh's edge.
const LEDGE_OVERHANG: f32 = 25.0;
/// The straight run before a jump over a gap.
const RUN_UP: f32 = 48.0;
/// One piece of the line, which lies in one area, gets up to 2 to the power of this, less one, extra corners.
const BEND_DEPTH: u32 = 4;
/// The most points that one shortcut leaves out, which keeps the time linear.
const SHORTCUT_POINTS: usize = 48;
/// An area's list of corners also serves a piece of the line that lies within this distance of the area.
const SHARED_LIST_REACH: f32 = 8.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// The line goes straight on.
    Passing,
    /// The line bends, unless a shortcut is clear.
    Turn,
    /// It is a waypoint in any case.
    Fixed,
}

/// The start of a straight piece that lies in one area.
#[derive(Debug, Clone, Copy)]
struct Point {
    position: Vec3,
    area: AreaIndex,
    crossing: Crossing,
    /// For a ladder: the way that a climber faces.
    facing: Side,
    role: Role,
    crouch: bool,
}

/// Scratch memory for a [`Line`].
#[derive(Debug, Default)]
pub(super) struct HullLine(Vec<Point>);

impl HullLine {
    pub(super) fn reserve(&mut self, areas: usize) {
        self.0.reserve(areas);
    }

    pub(super) fn start<'a>(
        &'a mut self,
        mesh: &'a Mesh,
        profile: &'a Profile,
        radius: f32,
        position: Vec3,
        area: AreaIndex,
    ) -> Line<'a> {
        self.0.clear();
        let mut line = Line { mesh, profile, radius, points: &mut self.0, settled: 0, kept: 0 };
        line.push(position, area, Crossing::Walk, Role::Fixed);
        line
    }
}

/// A line that is being drawn. It always has a point.
pub(super) struct Line<'a> {
    mesh: &'a Mesh,
    profile: &'a Profile,
    /// The distance to keep from walls.
    radius: f32,
    points: &'a mut Vec<Point>,
    /// How many points have been made waypoints or left out.
    settled: usize,
    /// The last point that was made a waypoint.
    kept: usize,
}

impl Line<'_> {
    fn last(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    fn push(&mut self, position: Vec3, area: AreaIndex, crossing: Crossing, role: Role) {
        let crouch = self.profile.crouches_in(self.mesh, area);
        self.points.push(Point { position, area, crossing, facing: Side::North, role, crouch });
    }

    /// The line bends at its last point.
    fn turn(&mut self) {
        if let Some(last) = self.points.last_mut() {
            last.role = last.role.max(Role::Turn);
        }
    }

    /// Adds one straight leg of the funnel's line, which ends on the last of `portals`.
    pub(super) fn add_leg(&mut self, leg: [Vec3; 2], portals: &[Portal]) {
        for (index, portal) in portals.iter().enumerate() {
            let (position, role) = match index + 1 == portals.len() {
                true => (leg[1], Role::Turn),
                false => (portal.passed_at(leg), Role::Passing),
            };
            match portal.crossing {
                Crossing::Jump | Crossing::Drop | Crossing::Gap => self.add_ledge(position, portal),
                Crossing::Ladder => self.add_mount(position, portal),
                Crossing::Walk if self.last().crossing == Crossing::Ladder => {
                    self.add_dismount(position, portal)
                }
                Crossing::Walk => {
                    let last = self.last();
                    // The point before may be a landing, which is off the funnel's line.
                    let bent = self.bend_toward(position, BEND_DEPTH) || last.role == Role::Fixed;
                    let flags = self.mesh.flags[last.area] | self.mesh.flags[portal.into];
                    let role = match flags & area_flags::PRECISE {
                        0 if bent => Role::Turn,
                        0 => role,
                        _ => Role::Fixed,
                    };
                    self.push(position, portal.into, Crossing::Walk, role);
                }
            }
        }
    }

    /// Adds the corners between the last point and `to`. Returns whether there are any.
    fn bend_toward(&mut self, to: Vec3, depth: u32) -> bool {
        let Point { position: from, area, .. } = self.last();
        if depth == 0 {
            return false;
        }
        let line = [from, to].map(Vec3::truncate);
        let Some(corner) = corner_in_the_way(self.mesh, area, line, self.radius) else { return false };
        let corner = corner.extend(self.mesh.quads[area].floor_point(corner.extend(0.0)).z);
        self.turn();
        self.bend_toward(corner, depth - 1);
        self.push(corner, area, Crossing::Walk, Role::Turn);
        self.bend_toward(to, depth - 1);
        true
    }

    /// Adds the approach, the take-off and the landing of a jump or a drop, square to the ledge at `edge`.
    fn add_ledge(&mut self, edge: Vec3, portal: &Portal) {
        let (area, side, forward) = (self.last().area, portal.side, portal.side.direction());
        let (source, target) = (&self.mesh.quads[area], &self.mesh.quads[portal.into]);
        let near_side = source.gap(side, target).max(0.0);
        let far_side = (target.nw - edge).dot(forward).max((target.se - edge).dot(forward));
        let inside =
            |distance: f32| target.floor_point(edge + forward * distance.min(near_side.midpoint(far_side)));
        let back: f32 = if portal.crossing == Crossing::Gap { RUN_UP } else { self.radius };
        let depth = (source.se - source.nw).dot(forward).abs();
        let mut back = back.min(depth / 2.0);
        // A bot that starts beside the ledge need not walk away from it first, unless it needs the run-up.
        if self.points.len() == 1 && portal.crossing != Crossing::Gap {
            back = back.min((edge - self.last().position).dot(forward).max(0.0));
        }
        let approach = source.floor_point(edge - forward * back);
        self.turn();
        self.bend_toward(approach, BEND_DEPTH);
        self.push(approach, area, Crossing::Walk, Role::Fixed);
        let (take_off, landing) = match portal.crossing {
            Crossing::Drop => {
                // The box must clear the ledge, even if that takes it past a narrow landing area.
                let out = edge + forward * (near_side.max(LEDGE_OVERHANG) + self.radius);
                (out, out.with_z(target.floor_point(out).z))
            }
            Crossing::Jump => (approach, inside(near_side + self.radius)),
            _ => (edge, inside(near_side + self.radius)),
        };
        self.push(take_off, portal.into, portal.crossing, Role::Fixed);
        self.push(landing, portal.into, Crossing::Walk, Role::Fixed);
    }

    /// Adds the place from which the box steps onto a ladder, and the ladder's start.
    fn add_mount(&mut self, mount: Vec3, portal: &Portal) {
        let area = self.last().area;
        let approach = self.standing_place(&self.mesh.quads[area], mount, portal.side);
        self.turn();
        self.bend_toward(approach, BEND_DEPTH);
        self.push(approach, area, Crossing::Walk, Role::Fixed);
        let (position, area) = (mount, portal.into);
        let (crossing, facing) = (Crossing::Ladder, portal.side);
        self.points.push(Point { position, area, crossing, facing, role: Role::Fixed, crouch: false });
    }

    /// Adds a ladder's end, and the place onto which the box steps from there.
    fn add_dismount(&mut self, dismount: Vec3, portal: &Portal) {
        self.push(dismount, portal.into, Crossing::Walk, Role::Fixed);
        let landing = self.standing_place(&self.mesh.quads[portal.into], dismount, portal.side);
        self.push(landing, portal.into, Crossing::Walk, Role::Fixed);
    }

    /// The point well inside a floor that is nearest to a box on a ladder.
    fn standing_place(&self, floor: &Quad, rung: Vec3, facing: Side) -> Vec3 {
        floor.point_inside(rung - facing.direction() * self.radius, self.radius)
    }

    /// Starts each crouch a hull's width early, since the front of the box gets under the ceiling first.
    fn crouch_early(&mut self) {
        let mut lead = 0.0;
        for index in (1..self.points.len()).rev() {
            let (point, next) = (self.points[index - 1], self.points[index]);
            if self.profile.crouches_in(self.mesh, next.area) {
                lead = self.profile.hull_width;
            }
            if lead > 0.0 && !point.crouch && point.crossing == Crossing::Walk {
                let length = point.position.distance(next.position);
                if length > lead {
                    let position = next.position.move_towards(point.position, lead);
                    self.points.insert(index, Point { position, crouch: true, role: Role::Fixed, ..point });
                } else {
                    self.points[index - 1].crouch = true;
                }
                lead -= length;
            }
        }
    }

    /// Whether the line may go straight from the first of `points` to the last.
    fn is_shortcut(&self, points: &[Point]) -> bool {
        let ends @ [from, to] = [points[0], points[points.len() - 1]].map(|point| point.position.truncate());
        // Within this distance no wall can slip to the other side of the line, and the areas' lists hold all walls.
        let (direction, stray) =
            ((to - from).normalize_or(Vec2::X), self.radius.min(WALL_REACH - self.radius));
        if points.iter().any(|point| direction.perp_dot(point.position.truncate() - from).abs() > stray) {
            return false;
        }
        let (sweep, outline) = (Sweep::new(ends), self.mesh.outline());
        let spare_reach = SHARED_LIST_REACH.min(WALL_REACH - self.radius - stray);
        // The box around the last area whose corners all leave the full room. Thin areas have nearly the same corners.
        let mut cleared = [Vec2::MAX, Vec2::MIN];
        points.windows(2).all(|piece| {
            let old @ [start, end] = [piece[0], piece[1]].map(|point| point.position.truncate());
            if start.min(end).cmpge(cleared[0]).all() & start.max(end).cmple(cleared[1]).all() {
                return true;
            }
            let (corners, quad) = (outline.corners_near(piece[0].area), &self.mesh.quads[piece[0].area]);
            if sweep.is_clear(corners, self.radius) {
                cleared = [quad.nw.truncate() - spare_reach, quad.se.truncate() + spare_reach];
                return true;
            }
            sweep.is_as_clear_as(old, corners, self.radius)
        })
    }

    /// Appends the waypoints that no further leg can change, unless one leads into a crouch. Returns the line's end.
    pub(super) fn settle(&mut self, out: &mut Vec<Waypoint>) -> Vec3 {
        self.settle_up_to(self.points.len() - 1, out);
        self.last().position
    }

    /// Appends the waypoints that are left.
    pub(super) fn finish(mut self, out: &mut Vec<Waypoint>) {
        self.crouch_early();
        let last = self.points.len() - 1;
        self.points[last].role = Role::Fixed;
        for index in 1..last {
            if self.points[index].crouch != self.points[index - 1].crouch {
                self.points[index].role = Role::Fixed;
            }
        }
        self.settle_up_to(last + 1, out);
    }

    /// Makes waypoints of the points before `end`, but for the turns that a shortcut leaves out.
    fn settle_up_to(&mut self, end: usize, out: &mut Vec<Waypoint>) {
        let points = &self.points[..];
        for index in (self.settled..end).filter(|&index| points[index].role != Role::Passing) {
            let Point { position, area, crossing, facing, role, crouch } = points[index];
            let mut ahead = index + 1..points.len().min(self.kept + SHORTCUT_POINTS + 1);
            let is_needless = role == Role::Turn
                && ahead
                    .find(|&next| points[next].role != Role::Passing)
                    .is_some_and(|next| self.is_shortcut(&points[self.kept..=next]));
            if !is_needless {
                Waypoint::new(position, self.mesh.id_of(area), (crossing, facing), crouch).append_to(out);
                self.kept = index;
            }
        }
        self.settled = end;
    }
}

#[cfg(test)]
#[path = "hull_test.rs"]
mod tests;
