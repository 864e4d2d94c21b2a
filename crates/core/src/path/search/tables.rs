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
    fn new(mesh: &Mesh, graph: Graph, reversed: &Graph, buckets: &mut Buckets) -> Self {
        let (components, largest) = Components::new(mesh, &graph, reversed);
        let landmarks = Landmarks::new(&graph, reversed, &largest, buckets);
        Self { graph, landmarks, components }
    }

    /// The bounds that hold for every profile: each link is taken, and costs its length.
    pub(super) fn of_any_profile(mesh: &Mesh, buckets: &mut Buckets) -> Self {
        let graph = Graph::new(mesh, |edge| Some(edge.length));
        let reversed = graph.reversed();
        Self::new(mesh, graph, &reversed, buckets)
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
    pub(super) fn new(mesh: &Mesh, profile: Profile, buckets: &mut Buckets) -> Self {
        let graph = Graph::new(mesh, |edge| profile.cost(mesh, edge));
        let reversed = graph.reversed();
        Self {
            profile,
            rows: graph.rows(|cost| cost),
            next_steps: NextSteps::new(&reversed),
            bounds: Bounds::new(mesh, graph, &reversed, buckets),
        }
    }
}
