//! What is worked out beforehand to make paths quick.

use super::components::Components;
use super::graph::Graph;
use super::landmarks::Landmarks;
use super::next_steps::NextSteps;
use crate::astar::{Buckets, Rows};
use crate::bot::Profile;
use crate::mesh::Mesh;

/// What is known of all ways under one pricing of the links. It holds for any pricing that is nowhere cheaper.
#[derive(Debug)]
pub(super) struct Bounds {
    pub(super) graph: Graph,
    pub(super) landmarks: Landmarks,
    pub(super) components: Components,
}

impl Bounds {
    fn new(mesh: &Mesh, graph: Graph, rows: &Rows, reversed: &Graph, buckets: &mut Buckets) -> Self {
        let (components, largest) = Components::new(mesh, &graph, reversed);
        let landmarks = Landmarks::new(&graph, rows, reversed, largest, buckets);
        Self { graph, landmarks, components }
    }

    /// The bounds that hold for every profile: each link is taken, and costs its length.
    pub(super) fn of_any_profile(mesh: &Mesh, buckets: &mut Buckets) -> Self {
        let graph = Graph::new(mesh, |edge| Some(edge.length));
        let (rows, reversed) = (graph.rows(|cost| cost), graph.reversed());
        let mut bounds = Self::new(mesh, graph, &rows, &reversed, buckets);
        bounds.landmarks.add_all(buckets);
        bounds
    }
}

/// The tables of the settings' profile.
#[derive(Debug)]
pub(super) struct PathTables {
    pub(super) profile: Profile,
    pub(super) rows: Rows,
    pub(super) bounds: Bounds,
    pub(super) next_steps: Option<NextSteps>,
}

impl PathTables {
    /// Tables that replace `old` ones are made in the middle of a game. They reuse the memory of the next steps, and
    /// leave their landmarks to be added one by one.
    pub(super) fn new(mesh: &Mesh, profile: Profile, old: Option<Self>, buckets: &mut Buckets) -> Self {
        let is_first = old.is_none();
        let old_steps = old.and_then(|old| old.next_steps);
        let graph = Graph::new(mesh, |edge| profile.cost(mesh, edge));
        let reversed = graph.reversed();
        let (rows, next_steps) = (graph.rows(|cost| cost), NextSteps::new(&reversed, old_steps));
        let mut bounds = Bounds::new(mesh, graph, &rows, &reversed, buckets);
        if is_first {
            bounds.landmarks.add_all(buckets);
        }
        Self { profile, rows, bounds, next_steps }
    }
}
