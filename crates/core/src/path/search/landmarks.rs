//! Lower bounds on path costs from the triangle inequality (the ALT method).
//!
//! Penalties, multipliers and blocking only raise costs, so bounds on base costs hold through all of them. Unlike a
//! straight line they see walls and one-way drops, and a ladder that is shorter than the gap between its areas'
//! centres cannot break them.

use std::cmp::Reverse;

use wide::i16x8;

use super::components::Component;
use super::graph::Graph;
use crate::astar::{Buckets, Rows};
use crate::mesh::AreaIndex;

/// Each lane holds the costs to, or from, one landmark.
const LANES: usize = 32;
/// Stands for every cost from here up, and for no way at all. Capping costs keeps the bounds valid.
const FAR: i16 = i16::MAX;
/// A component with less than this fraction of the areas gets no landmark.
const SMALLEST_SHARE: usize = 16;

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
    pub(super) fn new(
        graph: &Graph,
        reversed: &Graph,
        components: &[Component],
        buckets: &mut Buckets,
    ) -> Self {
        let count = graph.areas().len();
        let large = components.iter().take_while(|component| component.areas.len() >= count / SMALLEST_SHARE);
        let components = &components[..large.count().max(1)];
        let mut costs = vec![0.0; count];
        let mut flood = |rows: &Rows, sources: &[AreaIndex], costs: &mut [f32]| {
            buckets.flood(rows, sources, &[]);
            costs.iter_mut().zip(buckets.arrivals()).for_each(|(cost, arrival)| *cost = arrival);
        };

        // Per area, the cost to the nearest landmark of its own component. At first it is the cost to any one area of
        // the component, raised past all that a lane holds.
        let mut gaps = vec![f32::INFINITY; count];
        // The finest unit at which any cost within a component fits a lane.
        let mut unit = 0.25;
        let rows = graph.rows(|cost| cost);
        for component in components {
            flood(&rows, &component.areas[..1], &mut costs);
            for &area in &component.areas {
                gaps[area] = f32::from(FAR) + costs[area];
                while costs[area] > unit * f32::from(FAR / 2) {
                    unit *= 2.0;
                }
            }
        }

        let [away, toward] =
            [graph, reversed].map(|graph| graph.rows(|cost| f32::from((cost / unit) as u16)));
        let mut distances = vec![LandmarkDistances([[0; 8]; LANES / 8]); count];
        for pair in 0..LANES / 2 {
            let marks = next_landmarks(components, &gaps);
            let sources = Vec::from_iter(marks.iter().map(|mark| mark.1));
            for (lane, rows) in [(2 * pair, &toward), (2 * pair + 1, &away)] {
                flood(rows, &sources, &mut costs);
                for (distances, &cost) in distances.iter_mut().zip(&costs) {
                    // The conversion stops at `FAR`.
                    let cost = cost as i16;
                    distances.0.as_flattened_mut()[lane] = if lane % 2 == 0 { cost } else { FAR - cost };
                }
                for &area in marks.iter().flat_map(|mark| &mark.0.areas) {
                    gaps[area] = gaps[area].min(costs[area]);
                }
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
fn next_landmarks<'a>(components: &'a [Component], gaps: &[f32]) -> Vec<(&'a Component, AreaIndex)> {
    let furthest = |component: &'a Component| {
        Some((component, *component.areas.iter().max_by_key(|area| gaps[area.get()].to_bits())?))
    };
    let mut wanted: Vec<_> = components.iter().filter_map(furthest).collect();
    wanted.sort_by_key(|(_, area)| Reverse(gaps[area.get()].to_bits()));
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
