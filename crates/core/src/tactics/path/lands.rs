//! Which areas lead to which. Some meshes are several maps' worth of land with no way between, and all have ledges
//! that can only be left; without this, a path to such a place would search all that can be reached.

use std::cmp::Reverse;

use super::graph::Graph;
use super::patches::{Patches, nearness};
use crate::mesh::{AreaIndex, Mesh};
use crate::tactics::bot::Spot;

/// One for each bit of a set.
const LANDS: usize = 32;

/// One of the largest sets of areas that all lead to each other.
pub(super) struct Land {
    pub(super) areas: Vec<AreaIndex>,
    /// The set that holds it alone.
    pub(super) bit: u32,
    /// The set of the lands that lead to it, itself among them.
    pub(super) upstream: u32,
}

#[derive(Debug, Clone, Copy, Default)]
struct Ties {
    /// The area's own land; empty if it is in none.
    own: u32,
    upstream: u32,
}

#[derive(Debug)]
pub(super) struct Lands {
    ties: Vec<Ties>,
    patches: Patches,
    /// The areas that the last start leads to without passing through a land, as flags and as a list.
    near: Vec<bool>,
    near_list: Vec<AreaIndex>,
}

impl Lands {
    /// Also lists the lands, largest first.
    pub(super) fn new(mesh: &Mesh, graph: &Graph, reversed: &Graph) -> (Self, Vec<Land>) {
        let mut components = graph.components(reversed);
        let mut largest = Vec::from_iter(0..components.len());
        largest.sort_by_key(|&at| Reverse(components[at].len()));
        largest.truncate(LANDS);
        let mut ties = vec![Ties::default(); graph.areas().len()];
        for (at, areas) in components.iter().enumerate() {
            let own = largest.iter().position(|&large| large == at).map_or(0, |rank| 1 << rank);
            let entries = areas.iter().flat_map(|&area| reversed.steps(area));
            let upstream = entries.fold(own, |set, &(from, _)| set | ties[from].upstream);
            areas.iter().for_each(|&area| ties[area] = Ties { own, upstream });
        }
        let land = |at: usize| {
            let Ties { own, upstream } = ties[components[at][0]];
            Land { areas: std::mem::take(&mut components[at]), bit: own, upstream }
        };
        let lands = largest.into_iter().map(land).collect();
        let patches = Patches::new(mesh, |area| ties[area].upstream);
        (
            Self { near: vec![false; ties.len()], near_list: Vec::with_capacity(ties.len()), ties, patches },
            lands,
        )
    }

    /// Among the allowed areas that `start` leads to: the goal's own, else the one nearest to the goal.
    pub(super) fn closest(
        &mut self,
        mesh: &Mesh,
        graph: &Graph,
        start: AreaIndex,
        goal: Spot,
        allow: impl Fn(AreaIndex) -> bool,
    ) -> Option<AreaIndex> {
        let Self { ties, patches, near, near_list } = self;
        near_list.iter().for_each(|&area| near[area] = false);
        let mut lands = 0;
        graph.spread(start, near_list, |area| {
            lands |= ties[area].own;
            ties[area].own == 0 && !std::mem::replace(&mut near[area], true)
        });
        goal.area.filter(|&area| (ties[area].upstream & lands != 0 || near[area]) && allow(area)).or_else(
            || {
                let on_the_way = near_list
                    .iter()
                    .filter(|&&area| allow(area))
                    .map(|&area| nearness(mesh, area, goal.position));
                on_the_way
                    .chain(patches.nearest(mesh, lands, goal.position, &allow))
                    .min()
                    .map(|(_, area)| area)
            },
        )
    }
}
