//! What happened on the map in play, from a journal or replays.

use std::collections::BTreeMap;

use navwise_core::{Area, Vec3};
use serde::Serialize;

use crate::args::Scene;

/// Counts by the area's index.
pub(super) type Counts = BTreeMap<usize, u64>;

#[derive(Default, Serialize)]
pub(super) struct Heat {
    pub(super) stuck: Counts,
    pub(super) death: Counts,
    pub(super) give_up: Counts,
}

/// One player's walk from a spawn or a teleport to the next, in whole units.
#[derive(Serialize)]
pub(super) struct Track {
    pub(super) team: &'static str,
    pub(super) points: Vec<[i32; 3]>,
}

#[derive(Default)]
pub(super) struct Activity {
    pub(super) heat: Heat,
    pub(super) tracks: Vec<Track>,
    /// Sentences for the page on where this came from.
    pub(super) remarks: Vec<String>,
}

/// Goes by position and not by a recorded id, since ids change when the mapper regenerates the mesh.
pub(super) fn area_under(scene: &Scene, position: Vec3) -> Option<usize> {
    let radius = scene.world.settings().movement.area_search_radius;
    scene.map.mesh.nearest_area(position, radius).map(Area::index)
}
