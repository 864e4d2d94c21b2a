//! What happened on the map in play, from a journal or replays.

use std::collections::BTreeMap;

use navwise_core::watch::{Cause, IncidentKind};
use navwise_core::{Area, Vec3};
use serde::Serialize;

use crate::args::Scene;
use crate::output;

/// How often each kind of incident, known by its name, happened at each position in whole units.
pub(crate) type Events = BTreeMap<&'static str, BTreeMap<[i32; 3], u64>>;

/// One player's walk from a spawn or a teleport to the next, in whole units.
#[derive(Serialize)]
pub(crate) struct Track {
    pub(crate) team: &'static str,
    pub(crate) points: Vec<[i32; 3]>,
}

#[derive(Default)]
pub(crate) struct Activity {
    pub(crate) events: Events,
    /// Where each stall was, with its cause.
    pub(crate) stalls: Vec<(Vec3, Cause)>,
    pub(crate) tracks: Vec<Track>,
    /// Sentences for the page on where this came from.
    pub(crate) remarks: Vec<String>,
    /// Why it may not belong to this map.
    pub(crate) warnings: Vec<String>,
}

impl Activity {
    pub(crate) fn add(&mut self, kind: IncidentKind, position: Vec3, count: u64) {
        let position = position.round().to_array().map(|value| value as i32);
        *self.events.entry(kind.name()).or_default().entry(position).or_default() += count;
    }

    /// Tells the terminal and the page.
    pub(crate) fn warn(&mut self, warning: String) {
        output::note(&warning);
        self.warnings.push(warning);
    }

    /// For each kind, the counts by the area's index.
    pub(crate) fn heat(&self, scene: &Scene) -> BTreeMap<&'static str, BTreeMap<usize, u64>> {
        let mut heat = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (&kind, counts) in &self.events {
            for (&position, count) in counts {
                if let Some(area) = area_under(scene, point(position)) {
                    *heat.entry(kind).or_default().entry(area).or_default() += count;
                }
            }
        }
        heat
    }
}

pub(crate) fn point(position: [i32; 3]) -> Vec3 {
    position.map(|value| value as f32).into()
}

/// Goes by position and not by a recorded id, since ids change when the mapper regenerates the mesh.
pub(crate) fn area_under(scene: &Scene, position: Vec3) -> Option<usize> {
    let radius = scene.world.settings().movement.area_search_radius;
    scene.map.mesh.nearest_area(position, radius).map(Area::index)
}
