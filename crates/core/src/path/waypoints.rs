//! Pulls a list of areas taut through their shared edges (the funnel algorithm), as seen from above.

use glam::Vec3;

use crate::bot::Profile;
use crate::geometry::{Quad, Side};
use crate::mesh::{AreaId, AreaIndex, Mesh, Via};
use crate::named::named_enum;

/// Areas nearer than this touch.
const LEAST_GAP: f32 = 1.0;

named_enum! {
    /// How a bot leaves a waypoint.
    pub enum Move {
        /// On foot.
        Walk = "walk",
        /// With a jump, up a ledge of a step's height or more.
        Jump = "jump",
        /// Over a ledge of a step's height or more.
        Drop = "drop",
        /// On a ladder, which ends at the next waypoint.
        Climb = "climb",
    }
}

/// A point at which a path starts, turns, ends, or is not simply walked.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// On the floor, or at the end of a ladder.
    pub position: Vec3,
    /// The area that the path goes on in.
    pub area: AreaId,
    /// How it goes on.
    pub leave_by: Move,
}

/// Something that the path must pass through: a shared edge, or a single point.
#[derive(Debug, Clone, Copy)]
struct Gate {
    /// Left and right, for one that passes.
    ends: [Vec3; 2],
    into: AreaIndex,
    leave_by: Move,
}

/// Positive if `point` is to the left of the line from `from` through `through`.
fn leftness(from: Vec3, through: Vec3, point: Vec3) -> f64 {
    let offset = |to: Vec3| (f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y));
    let (line, to_point) = (offset(through), offset(point));
    line.0 * to_point.1 - line.1 * to_point.0
}

impl Gate {
    fn point(position: Vec3, into: AreaIndex, leave_by: Move) -> Self {
        Self { ends: [position; 2], into, leave_by }
    }

    fn closest_to(&self, point: Vec3) -> Vec3 {
        let [left, right] = self.ends;
        let flat = point.clamp(left.min(right), left.max(right));
        let width = (right - left).truncate().abs().max_element();
        let share = if width > 0.0 { (flat - left).truncate().abs().max_element() / width } else { 0.0 };
        flat.with_z(left.z + share * (right.z - left.z))
    }

    /// Where the line between two points passes.
    fn crossing(&self, from: Vec3, to: Vec3) -> Vec3 {
        let [before, after] = [from, to].map(|point| leftness(self.ends[0], self.ends[1], point));
        let share = if before == after { 0.0 } else { (before / (before - after)).clamp(0.0, 1.0) };
        self.closest_to(from + (to - from) * share as f32)
    }
}

#[derive(Debug, Default)]
pub(super) struct Funnel {
    gates: Vec<Gate>,
}

impl Funnel {
    pub(super) fn reserve(&mut self, gates: usize) {
        self.gates.reserve(gates);
    }

    /// Appends the waypoints from the floor at `ends[0]`, through `corridor`, to the floor nearest `ends[1]`.
    pub(super) fn pull(
        &mut self,
        mesh: &Mesh,
        profile: &Profile,
        corridor: &[AreaIndex],
        ends: [Vec3; 2],
        out: &mut Vec<Waypoint>,
    ) {
        let (Some(&first), Some(&last)) = (corridor.first(), corridor.last()) else { return };
        self.gates.clear();
        corridor.windows(2).for_each(|pair| self.add_gates(mesh, profile, pair[0], pair[1]));
        self.gates.push(Gate::point(mesh.quads[last].floor_point(ends[1]), last, Move::Walk));

        let mut apex = mesh.quads[first].floor_point(ends[0]);
        out.push(Waypoint { position: apex, area: mesh.id_of(first), leave_by: Move::Walk });
        let mut add = |position: Vec3, gate: &Gate| {
            let waypoint = Waypoint { position, area: mesh.id_of(gate.into), leave_by: gate.leave_by };
            match out.last_mut() {
                Some(last) if last.position == position && last.leave_by == Move::Walk => *last = waypoint,
                _ => out.push(waypoint),
            }
        };
        let mut ahead = &self.gates[..];
        while !ahead.is_empty() {
            let (at, corner) = next_corner(apex, ahead);
            for gate in ahead[..at].iter().filter(|gate| gate.leave_by != Move::Walk) {
                add(gate.crossing(apex, corner), gate);
            }
            add(corner, &ahead[at]);
            (apex, ahead) = (corner, &ahead[at + 1..]);
        }
    }

    fn add_gates(&mut self, mesh: &Mesh, profile: &Profile, from: AreaIndex, into: AreaIndex) {
        let links = mesh.edges(from).iter().filter(|edge| edge.to == into);
        let priced = links.filter_map(|edge| Some((profile.cost(mesh, edge)?.to_bits(), edge)));
        let Some((_, edge)) = priced.min_by_key(|(cost, _)| *cost) else { return };
        match edge.via {
            Via::Ladder(climb) => {
                let [mount, dismount] = mesh.climbs[usize::from(climb)];
                self.gates
                    .extend([Gate::point(mount, into, Move::Climb), Gate::point(dismount, into, Move::Walk)]);
            }
            Via::Side(side) => {
                let (source, target) = (&mesh.quads[from], &mesh.quads[into]);
                let ends = |quad: &Quad, edge, other| {
                    let [low, high] = narrowed(quad, quad.portal(edge, other), profile.waypoint_margin);
                    if matches!(side, Side::South | Side::West) { [low, high] } else { [high, low] }
                };
                let leave_by = match edge.rise {
                    rise if rise.abs() < profile.step_height || rise == 0.0 => Move::Walk,
                    rise if rise > 0.0 => Move::Jump,
                    _ => Move::Drop,
                };
                self.gates.push(Gate { ends: ends(source, side, target), into, leave_by });
                // Linked areas often do not touch, and a line across the gap must still land on the second.
                let gap = match side {
                    Side::North => source.nw.y - target.se.y,
                    Side::East => target.nw.x - source.se.x,
                    Side::South => target.nw.y - source.se.y,
                    Side::West => source.nw.x - target.se.x,
                };
                if gap > LEAST_GAP {
                    let ends = ends(target, side.opposite(), source);
                    self.gates.push(Gate { ends, into, leave_by: Move::Walk });
                }
            }
        }
    }
}

/// A stretch of an area's edge, less `margin` at each end, or its middle if it is too short for that.
fn narrowed(quad: &Quad, [low, high]: [Vec3; 2], margin: f32) -> [Vec3; 2] {
    let span = (high - low).with_z(0.0);
    match span.length() {
        _ if margin == 0.0 => [low, high],
        width if width <= 2.0 * margin => [quad.floor_point((low + high) * 0.5); 2],
        width => [low + span / width * margin, high - span / width * margin].map(|end| quad.floor_point(end)),
    }
}

/// The first point at which a string from `apex` through `gates` bends or ends, and the gate that it is on.
fn next_corner(apex: Vec3, gates: &[Gate]) -> (usize, Vec3) {
    let [mut left, mut right] = gates[0].ends.map(|end| (0, end));
    // A point, or an edge that the apex is in line with or already past, opens no funnel.
    if leftness(apex, right.1, left.1) <= 0.0 {
        return (0, gates[0].closest_to(apex));
    }
    for (at, gate) in gates.iter().enumerate().skip(1) {
        let [new_left, new_right] = gate.ends;
        if leftness(apex, left.1, new_right) > 0.0 && leftness(apex, left.1, new_left) > 0.0 {
            return left;
        }
        if leftness(apex, right.1, new_left) < 0.0 && leftness(apex, right.1, new_right) < 0.0 {
            return right;
        }
        // A gate that is a single point, or that faces away, is passed where it is nearest.
        if leftness(apex, new_right, new_left) <= 0.0 {
            let corner = gate.closest_to(apex);
            return match (leftness(apex, left.1, corner) > 0.0, leftness(apex, right.1, corner) < 0.0) {
                (true, _) => left,
                (_, true) => right,
                _ => (at, corner),
            };
        }
        if leftness(apex, left.1, new_left) <= 0.0 {
            left = (at, new_left);
        }
        if leftness(apex, right.1, new_right) >= 0.0 {
            right = (at, new_right);
        }
    }
    left
}

#[cfg(test)]
#[path = "waypoints_test.rs"]
mod tests;
