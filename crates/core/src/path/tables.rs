//! What is worked out once per mesh and profile to make paths quick.

use super::components::Components;
use super::graph::Graph;
use super::landmarks::Landmarks;
use super::rows::{Row, rows_of};
use crate::bot::Profile;
use crate::mesh::Mesh;

#[derive(Debug)]
pub(super) struct PathTables {
    pub(super) profile: Profile,
    pub(super) graph: Graph,
    pub(super) reversed: Graph,
    pub(super) rows: Vec<Row>,
    pub(super) landmarks: Landmarks,
    pub(super) components: Components,
}

impl PathTables {
    pub(super) fn new(mesh: &Mesh, profile: Profile) -> Self {
        let graph = Graph::new(mesh, &profile);
        let reversed = graph.reversed();
        let (components, largest) = Components::new(mesh, &graph, &reversed);
        let landmarks = Landmarks::new(&graph, &reversed, &largest);
        Self { profile, rows: rows_of(&graph), graph, reversed, landmarks, components }
    }
}
