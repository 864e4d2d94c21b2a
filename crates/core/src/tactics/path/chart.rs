//! What is worked out once per mesh and profile to make paths quick.

use super::graph::Graph;
use super::landmarks::Landmarks;
use crate::mesh::{AreaIndex, Mesh};
use crate::tactics::Profile;

#[derive(Debug)]
pub(super) struct Chart {
    pub(super) profile: Profile,
    pub(super) graph: Graph,
    pub(super) landmarks: Landmarks,
    /// Per area: whether the mesh's largest connected part leads to it.
    from_mainland: Vec<bool>,
    scratch: Vec<AreaIndex>,
}

impl Chart {
    pub(super) fn new(mesh: &Mesh, profile: Profile) -> Self {
        let graph = Graph::new(mesh, &profile);
        let reversed = graph.reversed();
        let mainland = graph.mainland(&reversed);
        let landmarks = Landmarks::new(&graph, &reversed, &mainland);
        let (mut from_mainland, mut scratch) =
            (vec![false; mesh.area_count()], Vec::with_capacity(mesh.area_count()));
        graph.spread(mainland[0], &mut from_mainland, &mut scratch);
        Self { profile, graph, landmarks, from_mainland, scratch }
    }

    pub(super) fn is_reached_from_mainland(&self, area: AreaIndex) -> bool {
        self.from_mainland[area]
    }

    /// Shows `look` a flag per area, which is set for at least every area that `start` leads to.
    pub(super) fn with_reach<T>(&mut self, start: AreaIndex, look: impl FnOnce(&[bool]) -> T) -> T {
        self.graph.spread(start, &mut self.from_mainland, &mut self.scratch);
        let answer = look(&self.from_mainland);
        self.scratch.iter().for_each(|&area| self.from_mainland[area] = false);
        answer
    }
}
