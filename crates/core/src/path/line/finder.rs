//! Draws the line through a list of areas.

use glam::Vec3;

use super::funnel::Funnel;
use super::hull::HullLine;
use super::portal::Portal;
use super::portals::Portals;
use super::waypoint::Waypoint;
use crate::bot::Profile;
use crate::geometry::Side;
use crate::mesh::{AreaIndex, Crossing, Mesh};

/// Scratch memory for making waypoints.
#[derive(Debug, Default)]
pub(crate) struct WaypointFinder {
    portals: Portals,
    funnel: Funnel,
    hull_line: HullLine,
}

impl WaypointFinder {
    pub(crate) fn reserve(&mut self, areas: usize) {
        self.portals.reserve(areas);
        self.funnel.reserve(areas);
        self.hull_line.reserve(areas);
    }

    /// Works out the mesh's outline, and every link's portals for a profile.
    pub(in crate::path) fn prepare(&mut self, mesh: &Mesh, profile: &Profile) {
        // Followers and observations need the outline even if the profile's hull is a point.
        mesh.outline();
        self.portals.prepare(mesh, profile);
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

    /// Like [`WaypointFinder::pull`], but it may stop once `is_enough` accepts a waypoint. Returns the length that is
    /// left from the last waypoint, which leaves out the small bends round corners.
    pub(crate) fn pull_start(
        &mut self,
        mesh: &Mesh,
        profile: &Profile,
        corridor: &[AreaIndex],
        ends: [Vec3; 2],
        is_enough: impl Fn(&Waypoint) -> bool,
        out: &mut Vec<Waypoint>,
    ) -> f32 {
        // A crouch starts early, and so changes the waypoints before it.
        let has_crouch = || corridor.iter().any(|&area| profile.crouches_in(mesh, area));
        let (Some(radius), Some(&first)) = (profile.clearance().filter(|_| !has_crouch()), corridor.first())
        else {
            self.pull(mesh, profile, corridor, ends, out);
            return 0.0;
        };
        let start = mesh.quads[first].floor_point(ends[0]);
        let portals = self.portals.along(mesh, profile, corridor, ends[1]);
        let mut line = self.hull_line.start(mesh, profile, radius, start, first);
        // From the last waypoint on: the length so far, and the point that it is measured to.
        let mut rest: Option<(f32, Vec3)> = None;
        self.funnel.pull(start, portals, |leg @ [_, corner], portals| {
            rest = match rest {
                Some((length, last)) => Some((length + last.distance(corner), corner)),
                None => {
                    line.add_leg(leg, portals);
                    let end = line.settle(out);
                    out.last().filter(|last| is_enough(last)).map(|last| (last.position.distance(end), end))
                }
            };
        });
        if rest.is_none() {
            line.finish(out);
        }
        rest.map_or(0.0, |(length, _)| length)
    }
}

#[cfg(test)]
#[path = "finder_test.rs"]
mod tests;
