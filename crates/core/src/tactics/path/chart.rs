//! What is worked out once per mesh and profile to make paths quick.

use super::graph::Graph;
use super::landmarks::Landmarks;
use super::lands::Lands;
use crate::mesh::Mesh;
use crate::tactics::Profile;

#[derive(Debug)]
pub(super) struct Chart {
    pub(super) profile: Profile,
    pub(super) graph: Graph,
    pub(super) landmarks: Landmarks,
    pub(super) lands: Lands,
}

impl Chart {
    pub(super) fn new(mesh: &Mesh, profile: Profile) -> Self {
        let graph = Graph::new(mesh, &profile);
        let reversed = graph.reversed();
        let (lands, largest) = Lands::new(mesh, &graph, &reversed);
        let landmarks = Landmarks::new(&graph, &reversed, &largest);
        Self { profile, graph, landmarks, lands }
    }
}
