//! The one best-first search behind paths and the four searches: A*, or Dijkstra's algorithm with no estimate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::mesh::AreaIndex;

/// What is being searched.
pub(super) trait Terrain {
    /// The links out of an area, with their costs.
    fn steps(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)>;
    /// What entering an area adds; infinite if it is refused. Asked once for each area.
    fn toll(&self, area: AreaIndex) -> f32;
    /// A lower bound on the cost from an area to the goal. Asked once for each area.
    fn estimate(&self, area: AreaIndex) -> f32;
}

#[derive(Debug, Clone, Copy)]
struct Node {
    cost: f32,
    /// Negative until the search first looks at the area.
    estimate: f32,
    toll: f32,
    parent: AreaIndex,
}

const UNSEEN: Node = Node { cost: f32::INFINITY, estimate: -1.0, toll: 0.0, parent: AreaIndex(0) };

/// Bits of non-negative floats sort as the floats do, and ties fall to the lower area.
#[inline]
fn key(total: f32, area: AreaIndex) -> u64 {
    u64::from(total.to_bits()) << 32 | u64::from(area.0)
}

/// Memory that is reused from search to search.
#[derive(Debug, Default)]
pub(super) struct Frontier {
    nodes: Vec<Node>,
    seen: Vec<AreaIndex>,
    open: BinaryHeap<Reverse<u64>>,
}

impl Frontier {
    pub(super) fn fit(&mut self, areas: usize) {
        if self.nodes.len() != areas {
            let (nodes, seen) = (vec![UNSEEN; areas], Vec::with_capacity(areas));
            *self = Self { nodes, seen, open: BinaryHeap::with_capacity(areas) };
        }
    }

    /// Shows `visit` each area and its cost, by rising cost plus estimate, until it says `false` or none is left.
    #[inline]
    pub(super) fn explore(
        &mut self,
        terrain: &impl Terrain,
        start: AreaIndex,
        mut visit: impl FnMut(AreaIndex, f32) -> bool,
    ) {
        let Self { nodes, seen, open } = self;
        let nodes = nodes.as_mut_slice();
        seen.drain(..).for_each(|area| nodes[area.get()] = UNSEEN);
        open.clear();
        nodes[start.get()] = Node { cost: 0.0, estimate: 0.0, toll: 0.0, parent: start };
        seen.push(start);
        open.push(Reverse(key(0.0, start)));
        while let Some(Reverse(next)) = open.pop() {
            let area = AreaIndex(next as u32);
            let Node { cost, estimate, .. } = nodes[area.get()];
            if key(cost + estimate, area) != next {
                continue;
            }
            if !visit(area, cost) {
                return;
            }
            for (to, step) in terrain.steps(area) {
                let node = &mut nodes[to.get()];
                if node.estimate < 0.0 {
                    (node.estimate, node.toll) = (terrain.estimate(to), terrain.toll(to));
                    seen.push(to);
                }
                let further = cost + step + node.toll;
                if further < node.cost {
                    (node.cost, node.parent) = (further, area);
                    open.push(Reverse(key(further + node.estimate, to)));
                }
            }
        }
    }

    /// Every area to which the last search found a way.
    pub(super) fn reached(&self) -> impl Iterator<Item = AreaIndex> {
        self.seen.iter().copied().filter(|&area| self.cost(area).is_finite())
    }

    /// Infinite for an area that was not reached.
    pub(super) fn cost(&self, area: AreaIndex) -> f32 {
        self.nodes[area].cost
    }

    /// The way to a reached area, backwards.
    pub(super) fn way_back(&self, end: AreaIndex) -> impl Iterator<Item = AreaIndex> {
        std::iter::successors(Some(end), |&area| {
            Some(self.nodes[area].parent).filter(|&parent| parent != area)
        })
    }
}
