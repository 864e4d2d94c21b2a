//! Lower bounds on path costs from the triangle inequality (the ALT method).
//!
//! Penalties, multipliers and blocking only raise costs, so bounds on base costs hold through all of them. Unlike a
//! straight line they see walls and one-way drops, and a ladder that is shorter than the gap between its areas'
//! centres cannot break them.

use super::graph::Graph;
use crate::mesh::AreaIndex;

/// Each lane holds the costs to, or from, one landmark.
const LANES: usize = 32;
/// Stands for every cost from here up, and for no way at all. Capping costs keeps the bounds valid.
const FAR: i16 = i16::MAX;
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
    /// Spreads landmarks over `mainland`, each as far as can be from those before. One on an island or behind a
    /// one-way drop would bound next to nothing, and those are the very areas that are furthest.
    pub(super) fn new(graph: &Graph, reversed: &Graph, mainland: &[AreaIndex]) -> Self {
        let mut flood = Flood::new(graph.areas().len());
        let furthest = |costs: &[i16]| {
            mainland.iter().copied().max_by_key(|area| costs[area.get()]).unwrap_or(mainland[0])
        };
        // The finest unit at which the mainland fits, even seen from its rim.
        let mut unit = 0.25;
        let mut landmark = loop {
            let costs = flood.run(graph, mainland[0], unit);
            let rim = furthest(costs);
            if costs[rim.get()] < FAR / 2 {
                break rim;
            }
            unit *= if costs[rim.get()] < FAR { 2.0 } else { 4.0 };
        };
        let mut bearings = vec![Bearings([0; LANES]); graph.areas().len()];
        let mut gaps = vec![FAR; bearings.len()];
        for lane in 0..LANES {
            let toward = lane % 2 == 0;
            let costs = flood.run(if toward { reversed } else { graph }, landmark, unit);
            for ((bearings, gap), &cost) in bearings.iter_mut().zip(&mut gaps).zip(costs) {
                bearings.0[lane] = if toward { cost } else { FAR - cost };
                *gap = cost.min(*gap);
            }
            if !toward {
                landmark = furthest(&gaps);
            }
        }
        Self { bearings, unit }
    }

    pub(super) fn bearings(&self, area: AreaIndex) -> Bearings {
        self.bearings[area]
    }

    /// No way from an area to the one with these bearings costs less.
    #[inline]
    pub(super) fn bound(&self, from: AreaIndex, to: &Bearings) -> f32 {
        let lanes = self.bearings[from].0.iter().zip(&to.0);
        f32::from(lanes.fold(0, |best, (from, to)| from.wrapping_sub(*to).max(best))) * self.unit
    }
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

    fn run(&mut self, graph: &Graph, source: AreaIndex, unit: f32) -> &[i16] {
        let Self { costs, heads, entries } = self;
        costs.fill(FAR);
        entries.clear();
        entries.push((source, END));
        (costs[source], heads[0]) = (0, 0);
        let (mut cost, mut taken, per_unit) = (0, 0, 1.0 / unit);
        while taken < entries.len() {
            cost += heads[cost..].iter().take_while(|&&head| head == END).count();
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
                }
            }
        }
        costs
    }
}
