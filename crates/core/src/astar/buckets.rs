//! Best-first search in buckets (delta-stepping). It finds paths, and floods distance fields.
//!
//! A* takes one area at a time, and spends most of its time on branches that cannot be predicted. Here all areas of a
//! bucket are expanded together in any order, and each choice only moves the end of a list. The few areas that were
//! expanded too early are expanded again, so the costs are exactly those of A*.
//!
//! An area's *key* is its cost plus the heuristic, and decides its bucket.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use wide::f32x4;

use super::best_first::Way;
use super::bucket_lists::{BucketLists, END, Spacing};
use super::rows::{NO_ROW, ROW, Row, Rows};
use crate::mesh::AreaIndex;

/// After so many rows and entries for each area, a search goes on with a heap, whose work is bounded on any mesh.
const WORK_PER_AREA: usize = 12;
/// The width of a flood's buckets, as a share of the mean cost of a link.
const FLOOD_STRIDE: f32 = 0.3;
const NO_ARRIVAL: u32 = f32::INFINITY.to_bits();

/// What is being searched.
pub(crate) trait RowGraph {
    fn first_row(&self, from: AreaIndex) -> u32;
    fn row(&self, from: AreaIndex, row: u32) -> Row;
    /// What entering an area adds; infinite if it is refused.
    fn entry_cost(&self, area: AreaIndex) -> f32;
    /// A lower bound on the cost from an area to the target. No link may lower it by more than the link's cost.
    fn heuristic(&self, area: AreaIndex) -> f32;
}

/// A flood goes on from every area but the closed ones.
struct Flooded<'a> {
    rows: &'a Rows,
    closed: &'a [bool],
}

impl RowGraph for Flooded<'_> {
    #[inline(always)]
    fn first_row(&self, from: AreaIndex) -> u32 {
        from.0
    }

    #[inline(always)]
    fn row(&self, _: AreaIndex, row: u32) -> Row {
        self.rows.get(row)
    }

    #[inline(always)]
    fn entry_cost(&self, area: AreaIndex) -> f32 {
        if self.closed.get(area.get()) == Some(&true) { f32::INFINITY } else { -0.0 }
    }

    #[inline(always)]
    fn heuristic(&self, _: AreaIndex) -> f32 {
        // Adding this zero changes no float, so the compiler leaves the addition out.
        -0.0
    }
}

/// A way to an area that was the cheapest when it was found.
#[derive(Debug, Clone, Copy, Default)]
struct Entry {
    area: AreaIndex,
    /// The entry of the area before, or [`END`] at a source.
    parent: u32,
    /// With the area's entry cost.
    cost: f32,
    /// The next entry of the same bucket.
    next: u32,
}

/// A row of links to follow, out of an entry's area.
#[derive(Debug, Clone, Copy, Default)]
struct Task {
    entry: u32,
    from: AreaIndex,
    row: u32,
    so_far: f32,
}

/// The result of the last search, in memory that the next one reuses.
#[derive(Debug, Default)]
pub(crate) struct Buckets {
    /// Per area: the least cost without its own entry cost. The bits of a cost compare as the cost does, with no branch.
    arrivals: Vec<u32>,
    /// Per area: the entry of that way, or [`END`].
    best: Vec<u32>,
    /// This list and the next have spare room at their ends, so that an item is written before it is known to count.
    entries: Vec<Entry>,
    tasks: Vec<Task>,
    entry_count: usize,
    expanded: usize,
}

impl Buckets {
    /// With room for any search of a real mesh. On another mesh the lists grow.
    pub(crate) fn new(areas: usize) -> Self {
        Self {
            arrivals: vec![NO_ARRIVAL; areas],
            best: vec![END; areas],
            entries: vec![Entry::default(); areas + areas / 2 + 256],
            tasks: vec![Task::default(); areas + 256],
            entry_count: 0,
            expanded: 0,
        }
    }

    /// Lists in `areas` the cheapest way to `target`. Failing that, the way leads to the reached area of the least
    /// `nearness`.
    pub(crate) fn find<K: Ord>(
        &mut self,
        graph: &impl RowGraph,
        [start, target]: [AreaIndex; 2],
        nearness: impl Fn(AreaIndex) -> K,
        areas: &mut Vec<AreaIndex>,
    ) -> Way {
        self.search(graph, &[start], Some(target), Spacing::WIDENING);
        let last = match self.cost(target).is_finite() {
            true => target,
            false => {
                let reached = self.entries[..self.entry_count].iter().filter(|entry| entry.cost.is_finite());
                reached.map(|entry| entry.area).min_by_key(|&area| nearness(area)).unwrap_or(start)
            }
        };
        areas.clear();
        areas.extend(self.way_back(last));
        areas.reverse();
        // Every way but the one to the start has expanded the start, and the target's own expansion does not count.
        let expanded = (self.expanded - 1).max(areas.len() - 1).min(self.best.len()) as u32;
        Way { cost: self.cost(last), spent: false, expanded }
    }

    /// Finds every area's least cost from the nearest source. A way may end on a closed area, but not pass through it.
    /// `closed` has a flag per area, or is empty.
    pub(crate) fn flood(&mut self, rows: &Rows, sources: &[AreaIndex], closed: &[bool]) {
        let spacing = Spacing::even(FLOOD_STRIDE * rows.mean_cost());
        self.search(&Flooded { rows, closed }, sources, None, spacing);
    }

    /// Each area's least cost, without its own entry cost; infinite if the area was not reached.
    pub(crate) fn arrivals(&self) -> impl Iterator<Item = f32> {
        self.arrivals.iter().copied().map(f32::from_bits)
    }

    /// One of the [arrivals](Buckets::arrivals).
    pub(crate) fn arrival(&self, area: AreaIndex) -> f32 {
        f32::from_bits(self.arrivals[area])
    }

    /// The areas of the cheapest way, from `area` back to a source; none if `area` was not reached.
    #[inline]
    pub(crate) fn way_back(&self, area: AreaIndex) -> impl Iterator<Item = AreaIndex> {
        let entry = |index: u32| self.entries.get(index as usize);
        std::iter::successors(entry(self.best[area]), move |last| entry(last.parent)).map(|it| it.area)
    }

    fn cost(&self, area: AreaIndex) -> f32 {
        self.entries.get(self.best[area] as usize).map_or(f32::INFINITY, |entry| entry.cost)
    }

    /// Finds the least cost of `target` or, if there is no target or no way to it, of every area.
    #[inline(always)]
    fn search(
        &mut self,
        graph: &impl RowGraph,
        sources: &[AreaIndex],
        target: Option<AreaIndex>,
        spacing: Spacing,
    ) {
        self.forget();
        let mut lists = BucketLists::new(spacing, sources.first().map_or(0.0, |&area| graph.heuristic(area)));
        self.entries.resize(self.entries.len().max(sources.len()), Entry::default());
        for (index, &area) in (0..).zip(sources) {
            self.arrivals[area] = 0;
            self.best[area] = index;
            let next = lists.pusher(0)(index, graph.heuristic(area));
            self.entries[index as usize] = Entry { area, parent: END, cost: 0.0, next };
        }
        self.entry_count = sources.len();

        // A search may stop only when no cheaper entry is left, so it stays on a bucket until that is empty. A flood
        // never stops early, and is quicker for moving on after each round.
        let least_advance = usize::from(target.is_none());
        let mut work = 0;
        while work < WORK_PER_AREA * self.best.len() {
            let list = lists.take_current();
            if list == END {
                if lists.has_reached(target.map_or(f32::INFINITY, |target| self.cost(target))) {
                    return;
                }
                lists.advance();
            } else if lists.is_at_overflow() {
                work += self.redistribute(graph, list, &mut lists);
            } else {
                let first_new = self.entry_count;
                work += self.expand(graph, list);
                self.price_entries(graph, first_new, lists.pusher(least_advance));
            }
        }
        self.finish_by_heap(graph, target);
    }

    fn forget(&mut self) {
        if self.entry_count > self.best.len() / 16 {
            self.arrivals.fill(NO_ARRIVAL);
            self.best.fill(END);
        } else {
            for entry in &self.entries[..self.entry_count] {
                self.arrivals[entry.area] = NO_ARRIVAL;
                self.best[entry.area] = END;
            }
        }
        self.expanded = 0;
    }

    /// Follows the links of a list's entries, and adds an entry for each cheaper way. Returns how many rows it read.
    #[inline(never)]
    fn expand(&mut self, graph: &impl RowGraph, list: u32) -> usize {
        // An entry that is no longer the best of its area gets no task, so there is at most one task for each area.
        let (entries, best, tasks) = (&self.entries[..], &self.best[..], &mut self.tasks[..]);
        let (mut entry, mut count) = (list, 0);
        while let Some(&Entry { area, cost, next, .. }) = entries.get(entry as usize) {
            tasks[count] = Task { entry, from: area, row: graph.first_row(area), so_far: cost };
            count += usize::from(best[area.get()] == entry);
            entry = next;
        }
        self.expanded += count;

        let mut to_do = self.follow_links(graph, 0..count);
        while !to_do.is_empty() {
            grow(&mut self.tasks, to_do.end + 1);
            grow(&mut self.entries, self.entry_count + ROW);
            to_do = self.follow_links(graph, to_do);
        }
        to_do.end
    }

    /// Does a range of the tasks, and those for further rows that they add. Returns the range that is left, which is
    /// empty unless a list has run out of room.
    #[inline(always)]
    fn follow_links(&mut self, graph: &impl RowGraph, mut to_do: Range<usize>) -> Range<usize> {
        let (arrivals, entries, tasks) = (&mut self.arrivals[..], &mut self.entries[..], &mut self.tasks[..]);
        let mut entry_count = self.entry_count;
        while to_do.start < to_do.end && to_do.end < tasks.len() {
            let Some(free) = entries[entry_count..].first_chunk_mut::<ROW>() else { break };
            let task = tasks[to_do.start];
            let row = graph.row(task.from, task.row);
            tasks[to_do.end] = Task { row: row.next, ..task };
            to_do = to_do.start + 1..to_do.end + usize::from(row.next != NO_ROW);

            free.iter_mut().for_each(|entry| entry.parent = task.entry);
            let mut added = 0;
            for (to, arrival) in row.to.into_iter().zip((f32x4::new(row.costs) + task.so_far).to_array()) {
                let (arrival, known) = (arrival.to_bits(), &mut arrivals[to.get()]);
                free[added].area = to;
                added += usize::from(arrival < *known);
                *known = arrival.min(*known);
            }
            entry_count += added;
        }
        self.entry_count = entry_count;
        to_do
    }

    /// Gives the entries from `first` on their costs. `enqueue` takes each with its key, and returns its `next`.
    #[inline(always)]
    fn price_entries(
        &mut self,
        graph: &impl RowGraph,
        first: usize,
        mut enqueue: impl FnMut(u32, f32) -> u32,
    ) {
        let best = &mut self.best[..];
        let arrivals = &self.arrivals[..best.len()];
        for (entry, index) in self.entries[first..self.entry_count].iter_mut().zip(first as u32..) {
            let area = entry.area;
            // Of two new entries for one area, the later is the cheaper and replaces the earlier.
            best[area.get()] = index;
            let cost = f32::from_bits(arrivals[area.get()]) + graph.entry_cost(area);
            entry.cost = cost;
            entry.next = enqueue(index, cost + graph.heuristic(area));
        }
    }

    /// An entry's key; infinite if its area is refused, or has a cheaper entry.
    #[inline]
    fn key(&self, graph: &impl RowGraph, index: u32) -> f32 {
        let Entry { area, cost, .. } = self.entries[index as usize];
        if self.best[area] == index { cost + graph.heuristic(area) } else { f32::INFINITY }
    }

    /// Spreads the overflow bucket's list over new buckets. Returns the list's length.
    #[inline(never)]
    fn redistribute(&mut self, graph: &impl RowGraph, list: u32, lists: &mut BucketLists) -> usize {
        let next = |&entry: &u32| Some(self.entries[entry as usize].next).filter(|&next| next != END);
        let keys = std::iter::successors(Some(list), next).map(|entry| self.key(graph, entry));
        lists.restart(keys.fold(f32::MAX, f32::min));
        let (mut entry, mut length, mut push) = (list, 0, lists.pusher(0));
        while entry != END {
            let (key, next) = (self.key(graph, entry), self.entries[entry as usize].next);
            if key.is_finite() {
                self.entries[entry as usize].next = push(entry, key);
            }
            entry = next;
            length += 1;
        }
        length
    }

    /// Goes on one area at a time, as A* does. Bits of non-negative floats sort as the floats do.
    #[cold]
    fn finish_by_heap(&mut self, graph: &impl RowGraph, target: Option<AreaIndex>) {
        let entries = 0..self.entry_count as u32;
        let mut heap = BinaryHeap::from_iter(entries.map(|it| Reverse((self.key(graph, it).to_bits(), it))));
        while let Some(Reverse((key, entry))) = heap.pop() {
            if f32::from_bits(key) >= target.map_or(f32::INFINITY, |target| self.cost(target)) {
                return;
            }
            let first_new = self.entry_count;
            self.entries[entry as usize].next = END;
            self.expand(graph, entry);
            self.price_entries(graph, first_new, |entry, key| {
                heap.push(Reverse((key.to_bits(), entry)));
                END
            });
        }
    }
}

#[cold]
fn grow<T: Clone + Default>(list: &mut Vec<T>, needed: usize) {
    if list.len() < needed {
        list.resize(2 * needed, T::default());
    }
}

#[cfg(test)]
#[path = "buckets_test.rs"]
mod tests;
