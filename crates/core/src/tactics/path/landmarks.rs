//! Lower bounds on path costs from the triangle inequality (the ALT method).
//!
//! Penalties, multipliers and blocking only raise costs, so bounds on base costs hold through all of them. Unlike a
//! straight line they see walls and one-way drops, and a ladder that is shorter than the gap between its areas'
//! centres cannot break them.

use std::cmp::Reverse;

use super::graph::Graph;
use super::lands::Land;
use crate::mesh::AreaIndex;

/// Each lane holds the costs to, or from, one landmark.
const LANES: usize = 32;
/// Stands for every cost from here up, and for no way at all. Capping costs keeps the bounds valid.
const FAR: i16 = i16::MAX;
/// A land with less than this fraction of the areas gets no landmark.
const SMALLEST_SHARE: usize = 16;
const END: u32 = u32::MAX;

/// One area's costs: a cache line, compared in a few vector instructions. No link lowers a lane by more than its cost.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub(super) struct Bearings([i16; LANES]);

#[derive(Debug)]
pub(super) struct Landmarks {
    bearings: Vec<Bearings>,
    /// The cost that 1 in a lane stands for. Each link is rounded down to it, so the bounds stay consistent.
    unit: f32,
}

impl Landmarks {
    /// Spreads landmarks over the large lands, each as far as can be from those before. One on an islet or a ledge
    /// would bound next to nothing, and those are the very areas that are furthest.
    pub(super) fn new(graph: &Graph, reversed: &Graph, lands: &[Land]) -> Self {
        let count = graph.areas().len();
        let lands = &lands
            [..lands.iter().take_while(|land| land.areas.len() >= count / SMALLEST_SHARE).count().max(1)];
        let mut flood = Flood::new(count);
        // Per area, the cost to the nearest landmark of its own land; at first, to any one area of it.
        let mut gaps = vec![FAR; count];
        let mut unit = 0.25;
        for land in lands {
            // The finest unit at which the land fits, even seen from its rim.
            loop {
                let costs = flood.run(graph, [land.areas[0]], unit);
                if land.areas.iter().all(|area| costs[area.get()] < FAR / 2) {
                    break land.areas.iter().for_each(|&area| gaps[area] = FAR / 2 + costs[area.get()]);
                }
                unit *= 2.0;
            }
        }
        let mut bearings = vec![Bearings([0; LANES]); count];
        let mut marks = Vec::new();
        for lane in 0..LANES {
            let toward = lane % 2 == 0;
            if toward {
                marks = next_landmarks(lands, &gaps);
            }
            let costs =
                flood.run(if toward { reversed } else { graph }, marks.iter().map(|mark| mark.1), unit);
            for (bearings, &cost) in bearings.iter_mut().zip(costs) {
                bearings.0[lane] = if toward { cost } else { FAR - cost };
            }
            for &area in marks.iter().flat_map(|mark| &mark.0.areas) {
                gaps[area] = gaps[area].min(costs[area.get()]);
            }
        }
        Self { bearings, unit }
    }

    pub(super) fn bearings(&self, area: AreaIndex) -> Bearings {
        self.bearings[area]
    }

    /// No way from an area to the one with these bearings costs less.
    // Inlined into the search loop, this is compiled lane by lane, and paths take half as long again.
    #[inline(never)]
    pub(super) fn bound(&self, from: AreaIndex, to: &Bearings) -> f32 {
        let lanes = self.bearings[from].0.iter().zip(&to.0);
        f32::from(lanes.fold(0, |best, (from, to)| from.wrapping_sub(*to).max(best))) * self.unit
    }
}

/// The area of each land that lies furthest from a landmark. Lands with no way between them share a lane at no loss;
/// of two that have one, the worse served gets it.
fn next_landmarks<'a>(lands: &'a [Land], gaps: &[i16]) -> Vec<(&'a Land, AreaIndex)> {
    let furthest = |land: &'a Land| Some((land, *land.areas.iter().max_by_key(|area| gaps[area.get()])?));
    let mut wanted: Vec<_> = lands.iter().filter_map(furthest).collect();
    wanted.sort_by_key(|(_, area)| Reverse(gaps[area.get()]));
    let (mut taken, mut upstream) = (0, 0);
    wanted.retain(|(land, _)| {
        let apart = land.upstream & taken == 0 && land.bit & upstream == 0;
        if apart {
            (taken, upstream) = (taken | land.bit, upstream | land.upstream);
        }
        apart
    });
    wanted
}

/// Dial's algorithm: with whole costs below [`FAR`], a list per cost replaces the heap.
struct Flood {
    costs: Vec<i16>,
    heads: Vec<u32>,
    /// An area, and the next entry of the same cost.
    entries: Vec<(AreaIndex, u32)>,
}

impl Flood {
    fn new(areas: usize) -> Self {
        Self {
            costs: vec![FAR; areas],
            heads: vec![END; FAR as usize],
            entries: Vec::with_capacity(2 * areas),
        }
    }

    fn run(&mut self, graph: &Graph, sources: impl IntoIterator<Item = AreaIndex>, unit: f32) -> &[i16] {
        let Self { costs, heads, entries } = self;
        costs.fill(FAR);
        entries.clear();
        // A bit for each cost that has had an entry. On a small mesh nearly all lists stay empty.
        let mut used = [0u64; (FAR as usize).div_ceil(64)];
        for source in sources {
            entries.push((source, heads[0]));
            (costs[source], heads[0]) = (0, entries.len() as u32 - 1);
        }
        let (mut cost, mut taken, per_unit) = (0, 0, 1.0 / unit);
        while taken < entries.len() {
            while heads[cost] == END {
                let later = used[cost / 64] >> (cost % 64) >> 1;
                cost = if later == 0 { (cost | 63) + 1 } else { cost + 1 + later.trailing_zeros() as usize };
            }
            let area;
            (area, heads[cost]) = entries[heads[cost] as usize];
            taken += 1;
            if costs[area] as usize != cost {
                continue;
            }
            for &(to, step) in graph.steps(area) {
                let further = cost + usize::from((step * per_unit) as u16);
                if further < costs[to] as usize {
                    costs[to] = further as i16;
                    entries.push((to, heads[further]));
                    heads[further] = entries.len() as u32 - 1;
                    used[further / 64] |= 1 << (further % 64);
                }
            }
        }
        costs
    }
}
