//! The one best-first search behind paths and the four searches: A*, or Dijkstra's algorithm with no estimate.

use super::queue::Queue;
use crate::mesh::AreaIndex;

/// What is being searched.
pub(super) trait Terrain {
    /// The links out of an area, with their costs.
    fn steps(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)>;
    /// What entering an area adds; infinite if it is refused.
    fn toll(&self, area: AreaIndex) -> f32;
    /// A lower bound on the cost from an area to the goal. No link may lower it by more than the link's cost.
    fn estimate(&self, area: AreaIndex) -> f32;
}

#[derive(Debug, Clone, Copy)]
struct Node {
    /// Without the area's own toll, which is the same from every side: ways can be compared without looking it up.
    arrival: f32,
    cost: f32,
    parent: AreaIndex,
}

/// The arrival of an area that has been expanded. No way improves on it, not even by a rounding error.
const CLOSED: f32 = -1.0;
const UNSEEN: Node = Node { arrival: f32::INFINITY, cost: f32::INFINITY, parent: AreaIndex(0) };

/// Memory that is reused from search to search.
#[derive(Debug)]
pub(super) struct Frontier {
    nodes: Vec<Node>,
    /// The nodes to reset; some more than once.
    seen: Vec<AreaIndex>,
    queue: Queue,
}

impl Frontier {
    pub(super) fn new(areas: usize) -> Self {
        Self {
            nodes: vec![UNSEEN; areas],
            seen: Vec::with_capacity(2 * areas),
            queue: Queue::with_capacity(2 * areas),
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
        let Self { nodes, seen, queue } = self;
        let nodes = nodes.as_mut_slice();
        seen.drain(..).for_each(|area| nodes[area.get()] = UNSEEN);
        nodes[start.get()] = Node { arrival: 0.0, cost: 0.0, parent: start };
        seen.push(start);
        queue.restart(terrain.estimate(start));
        queue.push(0.0, start);
        while let Some(area) = queue.pop() {
            let node = &mut nodes[area.get()];
            if std::mem::replace(&mut node.arrival, CLOSED) == CLOSED {
                continue;
            }
            let so_far = node.cost;
            if !visit(area, so_far) {
                return;
            }
            for (to, step) in terrain.steps(area) {
                let (node, arrival) = (&mut nodes[to.get()], so_far + step);
                if arrival < node.arrival {
                    let cost = arrival + terrain.toll(to);
                    *node = Node { arrival, cost, parent: area };
                    seen.push(to);
                    if cost < f32::INFINITY {
                        queue.push(cost + terrain.estimate(to), to);
                    }
                }
            }
        }
    }

    /// Every area to which the last search found a way; some more than once.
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
