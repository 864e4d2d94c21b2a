//! A*, or Dijkstra's algorithm with no heuristic. It visits areas one at a time and in exact order, so it serves the
//! searches for cover, the queries, and paths whose budget may run out.

use super::queue::Queue;
use crate::mesh::{AreaIndex, Mesh};

/// What is being searched.
pub(crate) trait SearchGraph {
    /// The links out of an area, with their costs.
    fn neighbors(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)>;
    /// What entering an area adds; infinite if it is refused.
    fn entry_cost(&self, area: AreaIndex) -> f32;
    /// A lower bound on the cost from an area to the goal. No link may lower it by more than the link's cost.
    fn heuristic(&self, area: AreaIndex) -> f32;
}

#[derive(Debug, Clone, Copy)]
struct Node {
    /// The least cost known without the area's own entry cost, which is the same from every side.
    arrival: f32,
    parent: AreaIndex,
    /// With the entry cost; infinite until it is final.
    cost: f32,
}

const UNSEEN: Node = Node { arrival: f32::INFINITY, parent: AreaIndex(0), cost: f32::INFINITY };
/// The arrival of an area whose cost is final. No way improves on it, not even by a rounding error.
const CLOSED: f32 = -1.0;
/// Marks an area that is in the queue a second time, with its entry cost added. Most areas in the queue are never
/// taken from it, so the entry cost is looked up only for those that are.
const PAID: u32 = 1 << 31;

/// How a search for one area ended.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Way {
    pub(crate) cost: f32,
    /// The budget ran out.
    pub(crate) spent: bool,
    pub(crate) expanded: u32,
}

/// Memory that is reused from search to search.
#[derive(Debug)]
pub(crate) struct AStar {
    nodes: Vec<Node>,
    queue: Queue,
}

impl AStar {
    pub(crate) fn new(areas: usize) -> Self {
        Self { nodes: vec![UNSEEN; areas], queue: Queue::with_capacity(2 * areas) }
    }

    /// The one in `slot`, which is made when first needed.
    pub(crate) fn made<'a>(slot: &'a mut Option<Box<Self>>, mesh: &Mesh) -> &'a mut Self {
        slot.get_or_insert_with(|| Box::new(Self::new(mesh.area_count())))
    }

    /// Shows `visit` each area and its cost, by rising cost plus heuristic, until it says `false` or none is left.
    #[inline(never)]
    pub(crate) fn explore(
        &mut self,
        graph: &impl SearchGraph,
        start: AreaIndex,
        mut visit: impl FnMut(AreaIndex, f32) -> bool,
    ) {
        let (nodes, queue) = (self.nodes.as_mut_slice(), &mut self.queue);
        queue.history().for_each(|item| nodes[(item & !PAID) as usize] = UNSEEN);
        nodes[start.get()] = Node { arrival: CLOSED, parent: start, cost: 0.0 };
        let floor = graph.heuristic(start);
        queue.restart(floor);
        queue.push(floor, start.0 | PAID);
        while let Some(item) = queue.pop() {
            let area = AreaIndex(item & !PAID);
            let node = &mut nodes[area.get()];
            if item & PAID == 0 {
                let arrival = std::mem::replace(&mut node.arrival, CLOSED);
                if arrival == CLOSED {
                    continue;
                }
                let entry_cost = graph.entry_cost(area);
                node.cost = arrival + entry_cost;
                if entry_cost > 0.0 {
                    if entry_cost.is_finite() {
                        queue.push(node.cost + graph.heuristic(area), item | PAID);
                    }
                    continue;
                }
            }
            let so_far = node.cost;
            if !visit(area, so_far) {
                return;
            }
            for (to, step) in graph.neighbors(area) {
                let (node, arrival) = (&mut nodes[to.get()], so_far + step);
                if arrival < node.arrival {
                    (node.arrival, node.parent) = (arrival, area);
                    queue.push(arrival + graph.heuristic(to), to.0);
                }
            }
        }
    }

    /// Lists in `areas` the cheapest way to `target`, expanding at most `budget` areas. Failing that, the way leads to
    /// the reached area of the least `nearness`.
    pub(crate) fn find<K: Ord>(
        &mut self,
        graph: &impl SearchGraph,
        [start, target]: [AreaIndex; 2],
        budget: u32,
        nearness: impl Fn(AreaIndex) -> K,
        areas: &mut Vec<AreaIndex>,
    ) -> Way {
        let (mut expanded, mut stopped) = (0, None);
        self.explore(graph, start, |area, _| {
            stopped = (area == target || expanded == budget).then_some(area);
            expanded += u32::from(stopped.is_none());
            stopped.is_none()
        });
        let queued = self.queue.history().map(|item| AreaIndex(item & !PAID));
        let reached = queued.filter(|&area| self.nodes[area].cost.is_finite());
        let arrived = stopped.filter(|&area| area == target);
        let last = arrived.or_else(|| reached.min_by_key(|&area| nearness(area))).unwrap_or(start);
        let parent = |&area: &AreaIndex| Some(self.nodes[area].parent).filter(|&parent| parent != area);
        areas.clear();
        areas.extend(std::iter::successors(Some(last), parent));
        areas.reverse();
        Way { cost: self.nodes[last].cost, spent: stopped != arrived, expanded }
    }
}
