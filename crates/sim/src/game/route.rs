//! Following a path: along its waypoints, and through each of its areas in order.

use navwise_core::tactics::{Move, Path, PathEnd, Waypoint};
use navwise_core::{Area, AreaId, Mesh, Vec3};

use crate::error::Result;

#[derive(Clone, Debug)]
pub(super) struct Route {
    pub(super) complete: bool,
    waypoints: Vec<Waypoint>,
    areas: Vec<AreaId>,
    /// The waypoint ahead.
    next: usize,
    /// The place in `areas` of the one that the bot is on.
    on: usize,
    /// On the line between two waypoints, which may pass above or below the floor.
    cursor: Vec3,
}

/// What one turn's walk came to.
pub(super) struct Stride<'a> {
    pub(super) area: Area<'a>,
    pub(super) position: Vec3,
    pub(super) jumped: bool,
    /// Whether a snag stopped it.
    pub(super) caught: bool,
}

impl Route {
    pub(super) fn new(path: &Path, from: Vec3) -> Self {
        Self {
            complete: path.end == PathEnd::Complete,
            waypoints: path.waypoints.clone(),
            areas: path.areas.clone(),
            next: 1.min(path.waypoints.len()),
            on: 0,
            cursor: from,
        }
    }

    /// The way to the next waypoint; `None` at the end.
    pub(super) fn heading(&self) -> Option<Vec3> {
        self.waypoints.get(self.next).map(|waypoint| waypoint.position - self.cursor)
    }

    /// The length that is left; on a partial path, with a straight line from its end to `target`.
    pub(super) fn remaining(&self, target: Vec3) -> f32 {
        let ahead = self.waypoints[self.next..].iter().map(|waypoint| waypoint.position);
        let ahead = ahead.chain((!self.complete).then_some(target));
        ahead.fold((0.0, self.cursor), |(length, from), to| (length + from.distance(to), to)).0
    }

    /// Walks on, and asks of each area entered whether it `catches` the bot. After that the route is of no more use.
    ///
    /// Call it only while there is a [heading](Self::heading).
    pub(super) fn advance<'a>(
        &mut self,
        mesh: &'a Mesh,
        mut length: f32,
        mut catches: impl FnMut(Area<'a>) -> bool,
    ) -> Result<Stride<'a>> {
        let mut jumped = false;
        while let Some(way) = self.heading() {
            jumped |= self.waypoints[self.next - 1].leave_by == Move::Jump;
            let leg = way.length();
            if leg > length {
                self.cursor += way * (length / leg);
                break;
            }
            (self.cursor, length) = (self.waypoints[self.next].position, length - leg);
            self.next += 1;
        }
        let (reached, mut caught) = (self.area_under_cursor(mesh)?, false);
        while self.on < reached && !caught {
            self.on += 1;
            caught = catches(mesh.area(self.areas[self.on])?);
        }
        let area = mesh.area(self.areas[self.on])?;
        Ok(Stride { area, position: area.quad().floor_point(self.cursor), jumped, caught })
    }

    /// Only the areas of the present leg are candidates: the nearest of the whole mesh may be on another floor.
    fn area_under_cursor(&self, mesh: &Mesh) -> Result<usize> {
        let place_of = |waypoint: &Waypoint| {
            self.areas[self.on..]
                .iter()
                .position(|&area| area == waypoint.area)
                .map_or(self.on, |at| self.on + at)
        };
        let first = place_of(&self.waypoints[self.next - 1]);
        let last = self.waypoints.get(self.next).map_or(first, place_of);
        let mut best = (f32::INFINITY, first);
        for at in first..=last {
            let floor = mesh.area(self.areas[at])?.quad().floor_point(self.cursor);
            let gap = (floor - self.cursor).truncate().length_squared();
            if gap < best.0 {
                best = (gap, at);
            }
            if gap == 0.0 {
                break;
            }
        }
        Ok(best.1)
    }
}

#[cfg(test)]
#[path = "route_test.rs"]
mod tests;
