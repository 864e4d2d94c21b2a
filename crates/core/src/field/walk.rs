//! Shortest walks from a few areas to all others.

use super::distances::{Field, SHORTEST_STEP};
use crate::astar::{Buckets, Rows};
use crate::mesh::{AreaIndex, Edge, Mesh};
use crate::settings::MovementSettings;

/// The links that can be walked, packed for flooding.
#[derive(Debug)]
pub(crate) struct WalkGraph(Rows);

/// The links that have a cost, each as the area that it leaves, the area that it enters, and that cost.
fn links(
    mesh: &Mesh,
    cost: impl Fn(&Edge) -> Option<f32>,
) -> impl Iterator<Item = (AreaIndex, AreaIndex, f32)> {
    let edges = mesh.indices().flat_map(|from| mesh.edges(from).iter().map(move |edge| (from, edge)));
    edges.filter_map(move |(from, edge)| Some((from, edge.to, cost(edge)?.max(SHORTEST_STEP))))
}

impl WalkGraph {
    /// For distances *to* the sources: links are turned around.
    pub(crate) fn toward(mesh: &Mesh, movement: &MovementSettings) -> Self {
        Self::priced(mesh, |edge| movement.walks(edge).then_some(edge.length))
    }

    /// For costs *to* the sources. A link whose cost is `None` is left out.
    pub(crate) fn priced(mesh: &Mesh, cost: impl Fn(&Edge) -> Option<f32>) -> Self {
        Self(Rows::new(mesh.area_count(), links(mesh, cost).map(|(from, to, cost)| (to, from, cost))))
    }

    /// For distances *from* the sources.
    pub(crate) fn away(mesh: &Mesh, movement: &MovementSettings) -> Self {
        Self(Rows::new(mesh.area_count(), links(mesh, |edge| movement.walks(edge).then_some(edge.length))))
    }

    /// For a caller that floods in memory of its own.
    pub(crate) fn rows(&self) -> &Rows {
        &self.0
    }

    /// Distances from the nearest source. `blocked` has a flag per area, or is empty.
    pub(crate) fn flood(&self, sources: &[AreaIndex], blocked: &[bool]) -> Field {
        let is_open = |source: &AreaIndex| blocked.get(source.get()) != Some(&true);
        let mut buckets = Buckets::new(self.0.area_count());
        buckets.flood(&self.0, &Vec::from_iter(sources.iter().copied().filter(is_open)), blocked);
        let mut distances = Vec::from_iter(buckets.arrivals());
        for (distance, &is_blocked) in distances.iter_mut().zip(blocked) {
            *distance = if is_blocked { f32::INFINITY } else { *distance };
        }
        Field(distances)
    }
}

#[cfg(test)]
#[path = "walk_test.rs"]
mod tests;
