//! Lower bounds on path costs from the triangle inequality (the ALT method).
//!
//! Penalties, multipliers and blocking only raise costs, so bounds on base costs hold through all of them. Unlike a
//! straight line they see walls and one-way drops, and a ladder that is shorter than the gap between its areas'
//! centres cannot break them.

use std::cmp::Reverse;

use wide::i16x8;

use super::components::Component;
use super::graph::Graph;
use crate::mesh::AreaIndex;

/// Each lane holds the costs to, or from, one landmark.
const LANES: usize = 32;
/// Stands for every cost from here up, and for no way at all. Capping costs keeps the bounds valid.
const FAR: i16 = i16::MAX;
/// A component with less than this fraction of the areas gets no landmark.
const SMALLEST_SHARE: usize = 16;
const END: u32 = u32::MAX;

/// One area's costs to and from every landmark. They fill a cache line, and are compared in a few vector
/// instructions. No link lowers a lane by more than its cost.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub(super) struct LandmarkDistances([[i16; 8]; LANES / 8]);

#[derive(Debug)]
pub(super) struct Landmarks {
    distances: Vec<LandmarkDistances>,
    /// The cost that 1 in a lane stands for. Each link is rounded down to it, so the bounds stay consistent.
    unit: f32,
}

impl Landmarks {
    /// Spreads landmarks over the large components, each as far as possible from the earlier ones. Small islands and
    /// ledges are left out: they are often the furthest areas, but a landmark there gives almost no bounds.
    pub(super) fn new(graph: &Graph, reversed: &Graph, components: &[Component]) -> Self {
        let count = graph.areas().len();
        let components = &components[..components
            .iter()
            .take_while(|component| component.areas.len() >= count / SMALLEST_SHARE)
            .count()
            .max(1)];
        let mut flood = Flood::new(count);
        // Per area, the cost to the nearest landmark of its own component; at first, to any one area of it.
        let mut gaps = vec![FAR; count];
        let mut unit = 0.25;
        for component in components {
            // Finds the finest unit at which any cost within the component fits a lane.
            loop {
                let costs = flood.run(graph, [component.areas[0]], unit);
                if component.areas.iter().all(|area| costs[area.get()] < FAR / 2) {
                    break component.areas.iter().for_each(|&area| gaps[area] = FAR / 2 + costs[area.get()]);
                }
                unit *= 2.0;
            }
        }
        let mut distances = vec![LandmarkDistances([[0; 8]; LANES / 8]); count];
        let mut marks = Vec::new();
        for lane in 0..LANES {
            let toward = lane % 2 == 0;
            if toward {
                marks = next_landmarks(components, &gaps);
            }
            let costs =
                flood.run(if toward { reversed } else { graph }, marks.iter().map(|mark| mark.1), unit);
            for (distances, &cost) in distances.iter_mut().zip(costs) {
                distances.0.as_flattened_mut()[lane] = if toward { cost } else { FAR - cost };
            }
            for &area in marks.iter().flat_map(|mark| &mark.0.areas) {
                gaps[area] = gaps[area].min(costs[area.get()]);
            }
        }
        Self { distances, unit }
    }

    pub(super) fn distances(&self, area: AreaIndex) -> LandmarkDistances {
        self.distances[area]
    }

    /// No way from an area to the one with these distances costs less.
    #[inline(always)]
    pub(super) fn bound(&self, from: AreaIndex, to: &LandmarkDistances) -> f32 {
        let lanes = self.distances[from].0.iter().zip(&to.0);
        let most = lanes.fold(i16x8::ZERO, |most, (&from, &to)| most.max(i16x8::new(from) - i16x8::new(to)));
        f32::from(most.reduce_max()) * self.unit
    }
}

/// The area of each component that lies furthest from a landmark. Components with no way between them can share a lane.
/// Of two that are connected, the one whose areas are further from a landmark gets it.
fn next_landmarks<'a>(components: &'a [Component], gaps: &[i16]) -> Vec<(&'a Component, AreaIndex)> {
    let furthest = |component: &'a Component| {
        Some((component, *component.areas.iter().max_by_key(|area| gaps[area.get()])?))
    };
    let mut wanted: Vec<_> = components.iter().filter_map(furthest).collect();
    wanted.sort_by_key(|(_, area)| Reverse(gaps[area.get()]));
    let (mut taken, mut upstream) = (0, 0);
    wanted.retain(|(component, _)| {
        let apart = component.upstream & taken == 0 && component.bit & upstream == 0;
        if apart {
            (taken, upstream) = (taken | component.bit, upstream | component.upstream);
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
