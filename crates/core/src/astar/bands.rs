//! Finishes a long search in bands of cost plus heuristic (delta-stepping), with the path that A* would find.
//!
//! A* takes one area at a time, and spends most of its time on branches that cannot be predicted. Here all areas of a
//! band are expanded together in any order, and each choice only moves the end of a list. The few areas that were
//! expanded too early are expanded again. That pays only once the search has a wide front.

use std::hint::select_unpredictable;

use super::{AStar, CLOSED, Node, PAID, SearchGraph, UNSEEN};
use crate::mesh::AreaIndex;

/// The width of a band: about half of an average link.
const BAND: f32 = 48.0;
/// A search that handles more entries than this for each area of the mesh is left to A*, whose work is bounded.
const MOST_WORK: usize = 32;

/// An area that was reached at this cost.
#[derive(Debug, Clone, Copy)]
struct Entry {
    area: AreaIndex,
    arrival: f32,
    /// With the entry cost.
    cost: f32,
    /// With the heuristic too.
    key: f32,
}

/// A list that takes an item with no branch: the item is always written, and kept only if the end moves past it.
#[derive(Debug)]
struct List<T> {
    items: Vec<T>,
    len: usize,
}

impl<T: Copy> List<T> {
    fn new(capacity: usize, filler: T) -> Self {
        Self { items: vec![filler; capacity], len: 0 }
    }

    /// `None` if the list is full.
    #[inline(always)]
    fn push_if(&mut self, keep: bool, item: T) -> Option<()> {
        *self.items.get_mut(self.len)? = item;
        self.len += usize::from(keep);
        Some(())
    }

    #[inline(always)]
    fn drain(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.len)]
    }
}

/// Its lists never grow. A search that needs more room is left to A*.
#[derive(Debug)]
pub(super) struct Bands {
    /// Areas whose arrival has just improved.
    improved: List<(AreaIndex, f32)>,
    /// Entries in the band.
    near: List<Entry>,
    /// Entries beyond it.
    far: List<Entry>,
    /// The areas that A* had not yet expanded, each once.
    touched: List<AreaIndex>,
}

impl Bands {
    pub(super) fn new(areas: usize) -> Self {
        let (area, front) = (AreaIndex(0), areas.min(2048) + 64);
        let entry = Entry { area, arrival: 0.0, cost: 0.0, key: 0.0 };
        Self {
            improved: List::new(front, (area, 0.0)),
            near: List::new(front, entry),
            far: List::new(2 * front, entry),
            touched: List::new(areas + 1, area),
        }
    }

    pub(super) fn touched(&self) -> impl Iterator<Item = AreaIndex> {
        self.touched.items[..self.touched.len].iter().copied()
    }

    pub(super) fn reset(&mut self, nodes: &mut [Node]) {
        self.touched.drain().iter().for_each(|area| nodes[area.get()] = UNSEEN);
        (self.improved.len, self.near.len, self.far.len) = (0, 0, 0);
    }
}

impl AStar {
    /// Goes on with a search that was stopped at `stopped`, until it has the cheapest way to `target` or to every area.
    ///
    /// Returns how many more areas A* would have expanded before the target. `None` means that the mesh does not suit
    /// this method, and that the search must be run again.
    #[inline(never)]
    pub(super) fn finish(
        &mut self,
        graph: &impl SearchGraph,
        stopped: AreaIndex,
        target: AreaIndex,
    ) -> Option<u32> {
        let nodes = self.nodes.as_mut_slice();
        let Bands { improved, near, far, touched } =
            self.bands.get_or_insert_with(|| Bands::new(nodes.len()));
        let mut reach = nodes[stopped.get()].cost + graph.heuristic(stopped);
        let queued = std::iter::once(stopped.0 | PAID).chain(std::iter::from_fn(|| self.queue.pop()));
        for item in queued {
            let area = AreaIndex(item & !PAID);
            let node = &mut nodes[area.get()];
            // An area can be in the queue more than once, so its key marks it as handed over.
            if node.key.is_infinite() && (item & PAID != 0 || node.arrival != CLOSED) {
                let cost = if item & PAID != 0 { node.cost } else { node.arrival + graph.entry_cost(area) };
                node.key = f32::MAX;
                touched.push_if(true, area)?;
                far.push_if(
                    true,
                    Entry { area, arrival: node.arrival, cost, key: cost + graph.heuristic(area) },
                )?;
            }
        }

        let mut work_left = MOST_WORK * nodes.len();
        while far.len > 0 && reach <= nodes[target.get()].arrival {
            work_left = work_left.checked_sub(far.len)?;
            reach = (reach + BAND).min(nodes[target.get()].arrival);
            for at in 0..std::mem::take(&mut far.len) {
                sort(nodes, far.items[at], reach, near, far)?;
            }
            if near.len == 0 {
                // A large penalty leaves many empty bands, which are skipped.
                let least = far.items[..far.len].iter().fold(f32::MAX, |least, entry| least.min(entry.key));
                reach = least;
            }
            while near.len > 0 {
                work_left = work_left.checked_sub(near.len)?;
                for entry in near.drain() {
                    expand(graph, nodes, entry, improved, touched)?;
                }
                for &(area, arrival) in improved.drain() {
                    let cost = arrival + graph.entry_cost(area);
                    sort(
                        nodes,
                        Entry { area, arrival, cost, key: cost + graph.heuristic(area) },
                        reach,
                        near,
                        far,
                    )?;
                }
            }
        }

        let goal = &mut nodes[target.get()];
        goal.cost = goal.arrival;
        let last_key = goal.cost.min(f32::MAX.next_down());
        let expanded = touched.items[..touched.len]
            .iter()
            .filter(|&&area| nodes[area.get()].key <= last_key && area != target);
        Some(expanded.count() as u32)
    }
}

/// Lists an entry as near or far, unless it is out of date or its area is refused.
#[inline(always)]
fn sort(
    nodes: &[Node],
    entry: Entry,
    reach: f32,
    near: &mut List<Entry>,
    far: &mut List<Entry>,
) -> Option<()> {
    let is_wanted = (entry.arrival == nodes[entry.area.get()].arrival) & entry.key.is_finite();
    near.push_if(is_wanted & (entry.key <= reach), entry)?;
    far.push_if(is_wanted & (entry.key > reach), entry)
}

#[inline(always)]
fn expand(
    graph: &impl SearchGraph,
    nodes: &mut [Node],
    from: &Entry,
    improved: &mut List<(AreaIndex, f32)>,
    touched: &mut List<AreaIndex>,
) -> Option<()> {
    (nodes[from.area.get()].cost, nodes[from.area.get()].key) = (from.cost, from.key);
    for (to, step) in graph.neighbors(from.area) {
        let (arrival, known) = (from.cost + step, nodes[to.get()]);
        let is_better = arrival < known.arrival;
        // Of two equal ways A* keeps the one that it found first. A link of no cost could make a circle of parents.
        if arrival == known.arrival && from.cost < arrival {
            let rival = nodes[known.parent.get()];
            // An area that A* itself expanded has no key, and came before all that are expanded here.
            if rival.key.is_finite() && (from.key, from.area) < (rival.key, known.parent) {
                nodes[to.get()].parent = from.area;
            }
            continue;
        }
        touched.push_if(known.arrival == f32::INFINITY, to)?;
        improved.push_if(is_better, (to, arrival))?;
        let node = &mut nodes[to.get()];
        node.arrival =
            f32::from_bits(select_unpredictable(is_better, arrival.to_bits(), known.arrival.to_bits()));
        node.parent = select_unpredictable(is_better, from.area, known.parent);
    }
    Some(())
}

#[cfg(test)]
#[path = "bands_test.rs"]
mod tests;
