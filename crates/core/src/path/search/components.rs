//! The strongly connected components of a mesh, which tell which areas lead to which.
//!
//! Some meshes have large parts with no way between them, and all have ledges that can only be left. Without this, a
//! path to such a place would search everything that can be reached.

use std::cmp::Reverse;

use glam::Vec3;

use super::component_index::{ComponentIndex, nearness};
use super::graph::Graph;
use crate::mesh::{AreaIndex, Mesh};

/// Only this many of the largest components are tracked, so that a set of them is the bits of a `u32`.
const TRACKED: usize = 32;

/// One of the largest sets of areas that all lead to each other.
#[derive(Debug)]
pub(super) struct Component {
    pub(super) areas: Vec<AreaIndex>,
    /// Its bit in a set of components.
    pub(super) bit: u32,
    /// The set of the components that lead to it, itself among them.
    pub(super) upstream: u32,
}

#[derive(Debug, Clone, Copy, Default)]
struct Membership {
    /// The bit of the area's own component; 0 if that is not tracked.
    own: u32,
    upstream: u32,
}

#[derive(Debug)]
pub(super) struct Components {
    membership: Vec<Membership>,
    index: ComponentIndex,
    /// The areas that the last start leads to without passing through a tracked component, as flags and as a list.
    near: Vec<bool>,
    near_list: Vec<AreaIndex>,
}

impl Components {
    /// Also lists the tracked components, largest first.
    pub(super) fn new(mesh: &Mesh, graph: &Graph, reversed: &Graph) -> (Self, Vec<Component>) {
        let mut components = graph.components(reversed);
        let mut largest = Vec::from_iter(0..components.len());
        largest.sort_by_key(|&at| Reverse(components[at].len()));
        largest.truncate(TRACKED);
        let mut membership = vec![Membership::default(); graph.areas().len()];
        for (at, areas) in components.iter().enumerate() {
            let own = largest.iter().position(|&large| large == at).map_or(0, |rank| 1 << rank);
            let entries = areas.iter().flat_map(|&area| reversed.steps(area));
            let upstream = entries.fold(own, |set, &(from, _)| set | membership[from].upstream);
            areas.iter().for_each(|&area| membership[area] = Membership { own, upstream });
        }
        let component = |at: usize| {
            let Membership { own, upstream } = membership[components[at][0]];
            Component { areas: std::mem::take(&mut components[at]), bit: own, upstream }
        };
        let tracked = largest.into_iter().map(component).collect();
        let index = ComponentIndex::new(mesh, |area| membership[area].upstream);
        (
            Self {
                near: vec![false; membership.len()],
                near_list: Vec::with_capacity(membership.len()),
                membership,
                index,
            },
            tracked,
        )
    }

    /// The areas that `start` leads to.
    pub(super) fn reach(&mut self, graph: &Graph, start: AreaIndex) -> Reach<'_> {
        let Self { membership, near, near_list, .. } = self;
        near_list.iter().for_each(|&area| near[area] = false);
        let mut entered = 0;
        graph.spread(start, near_list, |area| {
            entered |= membership[area].own;
            membership[area].own == 0 && !std::mem::replace(&mut near[area], true)
        });
        Reach { components: self, entered }
    }
}

/// The areas that one area leads to.
pub(super) struct Reach<'a> {
    components: &'a Components,
    /// The set of the tracked components that it leads to first.
    entered: u32,
}

impl Reach<'_> {
    pub(super) fn contains(&self, area: AreaIndex) -> bool {
        self.components.membership[area].upstream & self.entered != 0 || self.components.near[area]
    }

    /// The allowed area that lies nearest to a point.
    pub(super) fn nearest(
        &self,
        mesh: &Mesh,
        point: Vec3,
        allow: impl Fn(AreaIndex) -> bool,
    ) -> Option<AreaIndex> {
        let Components { index, near_list, .. } = self.components;
        let on_the_way =
            near_list.iter().filter(|&&area| allow(area)).map(|&area| nearness(mesh, area, point));
        on_the_way.chain(index.nearest(mesh, self.entered, point, &allow)).min().map(|(_, area)| area)
    }
}
