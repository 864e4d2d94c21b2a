//! The places where a new nest and its two buildings have room.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use navwise_core::{Area, AreaId, Mesh, Vec3};
use navwise_maps::Kind;

use super::Tuner;

/// The least side of an area on which an engineer can stand, which is also the width of a teleporter.
const ROOM: f32 = 48.0;
/// A new nest keeps this far from the map's own nests and hints.
const SPACING: f32 = 128.0;
/// From a nest to each of its hints, so that an engineer can stand between the buildings.
pub(super) const HINT_GAP: f32 = 64.0;
/// The engine's attribute bits for areas where bots crouch, jump, or should not go.
const AWKWARD: u32 = 0x1 | 0x2 | 0x80;

/// On the floor, in whole units.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) area: AreaId,
    pub(super) origin: Vec3,
    pub(super) sentry: Vec3,
    pub(super) teleporter: Vec3,
    /// Along the way to the hatch, from which the defenders come. In degrees.
    pub(super) yaw: i32,
}

impl Tuner {
    /// The middles of roomy areas, the largest first. Robots reach each in some stage, and can leave it in all.
    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        let map = self.stages[0].state.map();
        let areas: Vec<_> = map.mesh.areas().collect();
        let size = |area: &Area| (area.quad().se - area.quad().nw).truncate();
        let steps = self.stages.iter().rev().flat_map(|stage| &stage.reachable);
        let onward: BTreeMap<_, _> = steps.map(|step| (step.index, step.next)).collect();
        let mut roomy: Vec<_> = onward.into_iter().map(|(area, next)| (areas[area], areas[next])).collect();
        roomy.retain(|(area, _)| {
            size(area).min_element() >= ROOM
                && area.flags() & AWKWARD == 0
                && self.stages.iter().all(|stage| stage.is_battlefield[area.index()])
        });
        roomy.sort_by_key(|(area, _)| Reverse(size(area).element_product().to_bits()));
        let parts = map
            .entities
            .iter()
            .filter(|entity| matches!(entity.kind, Kind::Nest | Kind::SentryHint | Kind::TeleporterHint));
        let taken: Vec<_> = parts.map(|entity| entity.origin).collect();
        let places = roomy.into_iter().filter_map(|(area, next)| place(&map.mesh, area, next));
        places.filter(move |place| taken.iter().all(|other| other.distance(place.origin) > SPACING))
    }
}

/// Puts the sentry on the side toward the hatch if it fits there, and the teleporter as far from it as it can.
fn place(mesh: &Mesh, area: Area, next: Area) -> Option<Place> {
    let origin = on_floor(area, area.center());
    let mut sides = [(Vec3::X, 0), (Vec3::Y, 90), (Vec3::NEG_X, 180), (Vec3::NEG_Y, 270)];
    let onward = next.center() - origin;
    sides.sort_by(|a, b| b.0.dot(onward).total_cmp(&a.0.dot(onward)));
    let mut spots = sides.iter().filter_map(|(side, _)| building_spot(mesh, origin + *side * HINT_GAP));
    Some(Place {
        area: area.id(),
        origin,
        sentry: spots.next()?,
        teleporter: spots.next_back()?,
        yaw: sides[0].1,
    })
}

/// The floor at a point, if the mesh lies under a whole building there, within a step of the point's height.
fn building_spot(mesh: &Mesh, point: Vec3) -> Option<Vec3> {
    const STEP: f32 = 18.0;
    let under = |point: Vec3| {
        mesh.nearest_area(point, STEP)
            .filter(|area| (area.quad().floor_point(point) - point).truncate().length() < 1.0)
    };
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
        .map(|(x, y)| point + Vec3::new(x, y, 0.0) * ROOM / 2.0);
    under(point)
        .filter(|_| corners.into_iter().all(|corner| under(corner).is_some()))
        .map(|area| on_floor(area, point))
}

fn on_floor(area: Area, point: Vec3) -> Vec3 {
    let floor = area.quad().floor_point(point.round());
    floor.with_z(floor.z.ceil()) + 0.0
}
