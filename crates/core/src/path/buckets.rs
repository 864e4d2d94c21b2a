//! Finds the path that A* would find, in buckets of cost plus heuristic (delta-stepping).
//!
//! A* takes one area at a time, and spends most of its time on branches that cannot be predicted. Here all areas of a
//! bucket are expanded together in any order, and each choice only moves the end of a list. The few areas that were
//! expanded too early are expanded again.

use wide::f32x4;

use super::rows::{NO_ROW, ROW, Row};
use crate::astar::{SearchGraph, Way};
use crate::mesh::AreaIndex;

/// The last one holds all keys that lie beyond the others.
const BUCKETS: usize = 65;
/// A key's bucket is read from the leading bits of a float, which counts up from this. So the first buckets are 16 units
/// wide, for the narrow front of a short search, and after every 16 buckets the width doubles, up to 128.
const FIRST_BUCKET: f32 = 256.0;
const BUCKET_SHIFT: u32 = 19;
/// Past so many entries for each area, a search is left to A*, whose work is bounded.
const MOST_ENTRIES: usize = 4;
/// The same for the rows that it reads and the entries that it spreads.
const MOST_WORK: usize = 16;
const END: u32 = u32::MAX;

/// A graph whose links can be read in rows, and backwards.
pub(super) trait RowGraph: SearchGraph {
    fn first_row(&self, from: AreaIndex) -> u32;
    fn row(&self, from: AreaIndex, row: u32) -> Row;
    /// The links into an area, each with the area that it leaves.
    fn sources(&self, to: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)>;
}

#[derive(Debug, Clone, Copy)]
struct Node {
    /// With the area's own entry cost.
    cost: f32,
    /// With the heuristic as well.
    key: f32,
    /// Whether its links have yet to be followed at this cost.
    is_open: bool,
}

const UNSEEN: Node = Node { cost: f32::INFINITY, key: f32::INFINITY, is_open: false };
const NO_ARRIVAL: u32 = f32::INFINITY.to_bits();

/// An area to which a cheaper way was found.
#[derive(Debug, Clone, Copy, Default)]
struct Entry {
    area: AreaIndex,
    /// The next entry of the same bucket.
    next: u32,
}

/// A row of links to follow.
#[derive(Debug, Clone, Copy, Default)]
struct Task {
    from: AreaIndex,
    row: u32,
    so_far: f32,
}

/// A linked list of entries for each bucket.
struct Lists {
    heads: [u32; BUCKETS],
    /// [`FIRST_BUCKET`] less the key at which the first bucket starts.
    shift: f32,
    /// The bucket that is being expanded.
    current: usize,
}

impl Lists {
    fn new(floor: f32) -> Self {
        Self { heads: [END; BUCKETS], shift: FIRST_BUCKET - floor, current: 0 }
    }

    /// A key below the current bucket counts as in it.
    #[inline(always)]
    fn bucket_of(&self, key: f32) -> usize {
        let start =
            |bucket: usize| f32::from_bits(FIRST_BUCKET.to_bits() + ((bucket as u32) << BUCKET_SHIFT));
        let height = (key + self.shift).clamp(start(self.current), start(BUCKETS - 1));
        ((height.to_bits() - FIRST_BUCKET.to_bits()) >> BUCKET_SHIFT) as usize
    }

    #[inline(always)]
    fn link(&mut self, entry: &mut Entry, at: u32, key: f32) {
        entry.next = std::mem::replace(&mut self.heads[self.bucket_of(key)], at);
    }
}

/// Memory that is reused from search to search. It never grows.
#[derive(Debug)]
pub(super) struct Buckets {
    /// Per area, the least cost known without its own entry cost. The bits of a cost compare as it does, with no branch.
    arrivals: Vec<u32>,
    nodes: Vec<Node>,
    entries: Vec<Entry>,
    /// How many of `entries` this search has filled.
    used: usize,
    tasks: Vec<Task>,
}

impl Buckets {
    pub(super) fn new(areas: usize) -> Self {
        Self {
            arrivals: vec![NO_ARRIVAL; areas],
            nodes: vec![UNSEEN; areas],
            entries: vec![Entry::default(); MOST_ENTRIES * areas + 2 * ROW],
            used: 0,
            tasks: vec![Task::default(); areas + 2 * ROW],
        }
    }

    /// Like [`AStar::find`](crate::astar::AStar::find) with no budget. `None` means that the mesh does not suit this
    /// method.
    pub(super) fn find<K: Ord>(
        &mut self,
        graph: &impl RowGraph,
        [start, target]: [AreaIndex; 2],
        nearness: impl Fn(AreaIndex) -> K,
        areas: &mut Vec<AreaIndex>,
    ) -> Option<Way> {
        let cost = self.search(graph, start, target).and_then(|()| {
            let is_reached = |area: &AreaIndex| self.nodes[*area].cost.is_finite();
            let reached = self.entries[..self.used].iter().map(|entry| entry.area).filter(is_reached);
            let last =
                Some(target).filter(is_reached).or_else(|| reached.min_by_key(|&area| nearness(area)))?;
            self.trace(graph, start, last, areas).map(|()| self.nodes[last].cost)
        });
        let expanded = self.clear(target);
        Some(Way { cost: cost?, spent: false, expanded })
    }

    /// Finds the least cost of `target` or, if there is no way to it, of every area.
    #[inline(never)]
    fn search(&mut self, graph: &impl RowGraph, start: AreaIndex, target: AreaIndex) -> Option<()> {
        let floor = graph.heuristic(start);
        let mut lists = Lists::new(floor);
        self.arrivals[start] = 0;
        self.nodes[start] = Node { cost: 0.0, key: floor, is_open: true };
        (self.entries[0], lists.heads[0], self.used) = (Entry { area: start, next: END }, 0, 1);
        let mut work_left = MOST_WORK * self.tasks.len();
        loop {
            match std::mem::replace(&mut lists.heads[lists.current], END) {
                END if lists.current >= lists.bucket_of(self.nodes[target].cost) => return Some(()),
                END => lists.current += 1,
                first if lists.current < BUCKETS - 1 => {
                    let known = self.used;
                    work_left = work_left.checked_sub(self.expand(graph, first)?)?;
                    self.price(graph, known, &mut lists);
                }
                first => work_left = work_left.checked_sub(self.spread(first, &mut lists))?,
            }
        }
    }

    /// Follows the links of a list's open areas, and adds an entry for each cheaper way. Returns how many rows it read,
    /// or `None` if it ran out of room.
    #[inline(never)]
    fn expand(&mut self, graph: &impl RowGraph, first: u32) -> Option<usize> {
        let (nodes, entries, tasks) = (&mut self.nodes[..], &mut self.entries[..], &mut self.tasks[..]);
        let (mut at, mut listed) = (first, 0);
        while let Some(&Entry { area, next }) = entries.get(at as usize) {
            let node = &mut nodes[area.get()];
            tasks[listed] = Task { from: area, row: graph.first_row(area), so_far: node.cost };
            (at, listed) = (next, listed + usize::from(std::mem::take(&mut node.is_open)));
        }
        let (arrivals, mut done, mut used) = (&mut self.arrivals[..], 0, self.used);
        while done < listed {
            let task = tasks[done];
            let (Some(further), Some(free)) =
                (tasks.get_mut(listed), entries[used..].first_chunk_mut::<ROW>())
            else {
                break;
            };
            let Row { to, costs, next } = graph.row(task.from, task.row);
            *further = Task { row: next, ..task };
            let mut added = 0;
            for (to, arrival) in to.into_iter().zip((f32x4::new(costs) + task.so_far).to_array()) {
                let (arrival, known) = (arrival.to_bits(), &mut arrivals[to.get()]);
                free[added].area = to;
                added += usize::from(arrival < *known);
                *known = arrival.min(*known);
            }
            (done, listed, used) = (done + 1, listed + usize::from(next != NO_ROW), used + added);
        }
        self.used = used;
        (done == listed).then_some(done)
    }

    /// Gives the entries from `first` on their costs and their buckets.
    #[inline(always)]
    fn price(&mut self, graph: &impl SearchGraph, first: usize, lists: &mut Lists) {
        let nodes = &mut self.nodes[..];
        let arrivals = &self.arrivals[..nodes.len()];
        for (entry, at) in self.entries[first..self.used].iter_mut().zip(first as u32..) {
            let (bound, entry_cost) = (graph.heuristic(entry.area), graph.entry_cost(entry.area));
            let node = &mut nodes[entry.area.get()];
            let cost = f32::from_bits(arrivals[entry.area.get()]) + entry_cost;
            (node.cost, node.key, node.is_open) = (cost, cost + bound, true);
            lists.link(entry, at, cost + bound);
        }
    }

    /// Spreads the last bucket's list over new buckets, without its refused areas. Returns the list's length.
    fn spread(&mut self, first: u32, lists: &mut Lists) -> usize {
        let Self { nodes, entries, .. } = self;
        let key_of = |entry: &Entry| Some(nodes[entry.area]).filter(|node| node.is_open).map(|node| node.key);
        let list =
            std::iter::successors(entries.get(first as usize), |entry| entries.get(entry.next as usize));
        *lists = Lists::new(list.filter_map(key_of).fold(f32::MAX, f32::min));
        let (mut at, mut length) = (first, 0);
        while let Some(entry) = entries.get_mut(at as usize) {
            let own = std::mem::replace(&mut at, entry.next);
            if let Some(key) = key_of(entry).filter(|key| key.is_finite()) {
                lists.link(entry, own, key);
            }
            length += 1;
        }
        length
    }

    /// Lists the areas of the cheapest way to `last`. It fails at a link of no cost, which could lead in a circle.
    fn trace(
        &self,
        graph: &impl RowGraph,
        start: AreaIndex,
        last: AreaIndex,
        areas: &mut Vec<AreaIndex>,
    ) -> Option<()> {
        let (nodes, mut area) = (&self.nodes[..], last);
        areas.clear();
        areas.push(area);
        while area != start {
            let arrival = f32::from_bits(self.arrivals[area]);
            // Of equal ways A* keeps the one from the area that it expands first.
            let order = |(from, step): (AreaIndex, f32)| {
                let Node { cost, key, .. } = nodes[from.get()];
                let order = u64::from(key.to_bits()) << 32 | u64::from(from.0);
                std::hint::select_unpredictable(cost + step == arrival, order, u64::MAX)
            };
            area = AreaIndex(graph.sources(area).map(order).fold(u64::MAX, u64::min) as u32);
            nodes.get(area.get()).filter(|from| from.cost < arrival)?;
            areas.push(area);
        }
        areas.reverse();
        Some(())
    }

    /// Forgets the search. Returns how many areas A* would have expanded before the target.
    fn clear(&mut self, target: AreaIndex) -> u32 {
        let nodes = self.nodes.as_mut_slice();
        let last_key = std::mem::replace(&mut nodes[target.get()], UNSEEN).cost.min(f32::MAX);
        let (arrivals, mut expanded) = (&mut self.arrivals[..nodes.len()], 0);
        for entry in &self.entries[..std::mem::take(&mut self.used)] {
            let node = std::mem::replace(&mut nodes[entry.area.get()], UNSEEN);
            arrivals[entry.area.get()] = NO_ARRIVAL;
            expanded += u32::from(node.key <= last_key);
        }
        expanded
    }
}

#[cfg(test)]
#[path = "buckets_test.rs"]
mod tests;
