//! Waypoints: the line that a bot follows through a path's areas.

use glam::Vec3;

use super::funnel::Funnel;
use super::hull::HullLine;
use super::portals::{Portal, Portals};
use crate::bot::Profile;
use crate::geometry::Side;
use crate::mesh::{AreaId, AreaIndex, Crossing, Mesh};
use crate::named::named_enum;

named_enum! {
    /// How a bot leaves a waypoint.
    pub enum Move {
        /// On foot.
        Walk = "walk",
        /// With a jump, up a ledge of a step's height or more, or over a gap.
        Jump = "jump",
        /// Over a ledge of a step's height or more.
        Drop = "drop",
        /// On a ladder, which ends at the next waypoint.
        Climb = "climb",
    }
}

/// A point at which a path starts, turns, ends, or is not simply walked.
///
/// Unless the bot is a point, the waypoint after a jump or a drop is its landing, a drop's waypoint hangs in the air
/// past the ledge, a ladder has a waypoint on the floor at each end, and so has each end of a crouch.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// On the floor, at the end of a ladder, or past a ledge.
    pub position: Vec3,
    /// The area that the path goes on in.
    pub area: AreaId,
    /// How it goes on.
    pub leave_by: Move,
    /// Whether the jump is over a gap, so that it needs a run-up.
    pub over_gap: bool,
    /// Whether the bot must crouch on the way to the next waypoint.
    pub crouch: bool,
    /// For a climb, up or down: the way that the bot faces on the ladder.
    pub facing: Option<Side>,
}

impl Waypoint {
    pub(super) fn new(
        position: Vec3,
        area: AreaId,
        (crossing, side): (Crossing, Side),
        crouch: bool,
    ) -> Self {
        Self {
            position,
            area,
            leave_by: match crossing {
                Crossing::Walk => Move::Walk,
                Crossing::Jump | Crossing::Gap => Move::Jump,
                Crossing::Drop => Move::Drop,
                Crossing::Ladder => Move::Climb,
            },
            over_gap: crossing == Crossing::Gap,
            crouch,
            facing: (crossing == Crossing::Ladder).then_some(side),
        }
    }

    /// Appends itself, in place of a plain waypoint at the same position.
    pub(super) fn append_to(self, list: &mut Vec<Self>) {
        match list.last_mut() {
            Some(last) if last.position == self.position && last.leave_by == Move::Walk => *last = self,
            _ => list.push(self),
        }
    }
}

/// Scratch memory for making waypoints.
#[derive(Debug, Default)]
pub(crate) struct WaypointFinder {
    portals: Portals,
    funnel: Funnel,
    hull_line: HullLine,
}

impl WaypointFinder {
    pub(super) fn reserve(&mut self, areas: usize) {
        self.portals.reserve(areas);
        self.funnel.reserve(areas);
        self.hull_line.reserve(areas);
    }

    /// Appends the waypoints from the floor at `ends[0]`, through `corridor`, to the floor nearest `ends[1]`.
    pub(crate) fn pull(
        &mut self,
        mesh: &Mesh,
        profile: &Profile,
        corridor: &[AreaIndex],
        ends: [Vec3; 2],
        out: &mut Vec<Waypoint>,
    ) {
        let Some(&first) = corridor.first() else { return };
        let start = mesh.quads[first].floor_point(ends[0]);
        let portals = self.portals.along(mesh, profile, corridor, ends[1]);
        if let Some(radius) = profile.clearance() {
            let mut line = self.hull_line.start(mesh, profile, radius, start, first);
            self.funnel.pull(start, portals, |leg, portals| line.add_leg(leg, portals));
            return line.finish(out);
        }
        let waypoint = |position, area, crossing| {
            Waypoint::new(position, mesh.id_of(area), crossing, profile.crouches_in(mesh, area))
        };
        out.push(waypoint(start, first, (Crossing::Walk, Side::North)));
        self.funnel.pull(start, portals, |leg, portals| {
            let Some((corner, passed)) = portals.split_last() else { return };
            for portal @ &Portal { into, crossing, side, .. } in passed {
                if crossing != Crossing::Walk {
                    waypoint(portal.passed_at(leg), into, (crossing, side)).append_to(out);
                } else if let Some(last) = out.last_mut() {
                    last.crouch |= profile.crouches_in(mesh, into);
                }
            }
            waypoint(leg[1], corner.into, (corner.crossing, corner.side)).append_to(out);
        });
    }
}

#[cfg(test)]
#[path = "waypoints_test.rs"]
mod tests;
