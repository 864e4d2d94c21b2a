//! The one best-first search behind paths and the four searches: A*, or Dijkstra's algorithm with no heuristic.

mod bands;
mod queue;

use queue::Queue;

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
    /// With the heuristic too. Only the bands set it.
    key: f32,
}

const UNSEEN: Node =
    Node { arrival: f32::INFINITY, parent: AreaIndex(0), cost: f32::INFINITY, key: f32::INFINITY };
/// The arrival of an area whose cost is final. No way improves on it, not even by a rounding error.
const CLOSED: f32 = -1.0;
/// Marks an area that is in the queue a second time, with its entry cost added. Most areas in the queue are never
/// taken from it, so the entry cost is looked up only for those that are.
const PAID: u32 = 1 << 31;

/// A search for one area goes on in bands once it has expanded this many.
const BANDS_AFTER: u32 = 32;

/// How a search for one area ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub(crate) arrived: bool,
    /// The budget ran out.
    pub(crate) spent: bool,
    pub(crate) expanded: u32,
}

/// Memory that is reused from search to search.
#[derive(Debug)]
pub(crate) struct AStar {
    nodes: Vec<Node>,
    queue: Queue,
    bands: Option<bands::Bands>,
}

impl AStar {
    pub(crate) fn new(areas: usize) -> Self {
        Self { nodes: vec![UNSEEN; areas], queue: Queue::with_capacity(2 * areas), bands: None }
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
        self.bands.iter_mut().for_each(|bands| bands.reset(nodes));
        nodes[start.get()] = Node { arrival: CLOSED, parent: start, cost: 0.0, ..UNSEEN };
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

    /// Finds the cheapest way to `target`, expanding at most `budget` areas.
    pub(crate) fn find(
        &mut self,
        graph: &impl SearchGraph,
        start: AreaIndex,
        target: AreaIndex,
        budget: u32,
    ) -> Outcome {
        let run = |astar: &mut Self, budget: u32| {
            let (mut expanded, mut stopped) = (0, None);
            astar.explore(graph, start, |area, _| {
                stopped = (area == target || expanded == budget).then_some(area);
                expanded += u32::from(stopped.is_none());
                stopped.is_none()
            });
            (expanded, stopped)
        };
        // The bands cannot stop at a count of areas, so they take only a search whose budget cannot run out.
        let head = if budget as usize >= self.nodes.len() { BANDS_AFTER.min(budget) } else { budget };
        let (mut expanded, mut stopped) = run(self, head);
        if let Some(area) = stopped.filter(|&area| area != target && head < budget) {
            (expanded, stopped) = match self.finish(graph, area, target) {
                Some(more) => (expanded + more, self.cost(target).is_finite().then_some(target)),
                None => run(self, budget),
            };
        }
        let arrived = stopped == Some(target);
        Outcome { arrived, spent: stopped.is_some() && !arrived, expanded }
    }

    /// Every area to which the last search found the cheapest way; some more than once.
    pub(crate) fn reached(&self) -> impl Iterator<Item = AreaIndex> {
        let queued = self.queue.history().map(|item| AreaIndex(item & !PAID));
        queued
            .chain(self.bands.iter().flat_map(bands::Bands::touched))
            .filter(|&area| self.cost(area).is_finite())
    }

    /// Infinite for an area that was not reached.
    pub(crate) fn cost(&self, area: AreaIndex) -> f32 {
        self.nodes[area].cost
    }

    /// The way to a reached area, backwards.
    pub(crate) fn way_back(&self, end: AreaIndex) -> impl Iterator<Item = AreaIndex> {
        std::iter::successors(Some(end), |&area| {
            Some(self.nodes[area].parent).filter(|&parent| parent != area)
        })
    }
}
