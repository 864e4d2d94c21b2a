//! What a body moves among.

use std::sync::Arc;

use navwise_core::{Area, Climb, Mesh};
use navwise_maps::{Bounds, Solids};

/// The fixed parts of a map.
#[derive(Debug)]
pub struct Terrain {
    pub(super) mesh: Arc<Mesh>,
    /// With none, the mesh's areas are the floors and its outer edges are the walls.
    pub(super) solids: Option<Solids>,
    /// One for each ladder of the mesh.
    pub(super) ladders: Vec<Climb>,
}

impl Terrain {
    /// A mesh, alone or among solids. The solids must include the floors.
    pub fn new(mesh: Arc<Mesh>, solids: Option<Solids>) -> Self {
        let mut ladders =
            Vec::from_iter(mesh.areas().flat_map(Area::links).filter_map(|link| link.climb.copied()));
        ladders.sort_by_key(|ladder| ladder.ends.map(|end| end.to_array().map(f32::to_bits)));
        ladders.dedup_by_key(|ladder| ladder.ends);
        Self { mesh, solids, ladders }
    }

    /// Its solids, if it has any.
    pub fn solids(&self) -> Option<&Solids> {
        self.solids.as_ref()
    }
}

/// All that one body meets in one tick.
#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    /// The map.
    pub terrain: &'a Terrain,
    /// The boxes of the other bodies that are solid to it, and of anything else that comes and goes.
    pub boxes: &'a [Bounds],
    /// On a bare mesh: whether it may enter an area.
    pub is_open: &'a dyn Fn(Area<'_>) -> bool,
}

impl<'a> Obstacles<'a> {
    /// The map alone, with every area open.
    pub fn of(terrain: &'a Terrain) -> Self {
        Self { terrain, boxes: &[], is_open: &|_| true }
    }
}
