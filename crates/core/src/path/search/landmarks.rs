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

/// The bounds hold from the start, and get tighter with each landmark that is [added](Landmarks::add_next).
#[derive(Debug)]
pub(super) struct Landmarks {
    distances: Vec<LandmarkDistances>,
    /// The cost that 1 in a lane stands for. Each link is rounded down to it, so the bounds stay consistent.
    unit: f32,
    /// `None` once all lanes are filled.
    placing: Option<Placing>,
}

/// What it takes to add the landmarks that are left.
#[derive(Debug)]
struct Placing {
    components: Vec<Component>,
    /// The links in units: reversed, and as they are.
    rows: [Rows; 2],
    /// Per area, the cost to the nearest landmark of its own component. At first it is the cost to any one area of
    /// the component, raised past all that a lane holds.
    gaps: Vec<f32>,
    next_lane: usize,
}

impl Landmarks {
    /// Makes room for landmarks in the large components. Small islands and ledges are left out: they are often the
    /// furthest areas, but a landmark there gives almost no bounds. `rows` are `graph`'s links at their own costs.
    pub(super) fn new(
        graph: &Graph,
        rows: &Rows,
        reversed: &Graph,
        mut components: Vec<Component>,
        buckets: &mut Buckets,
    ) -> Self {
        let count = graph.areas().len();
        let large = components.iter().take_while(|component| component.areas.len() >= count / SMALLEST_SHARE);
        components.truncate(large.count().max(1));
        let mut gaps = vec![f32::INFINITY; count];
        // The finest unit at which any cost within a component fits a lane.
        let mut unit = 0.25;
        for component in &components {
            buckets.flood(rows, &component.areas[..1], &[]);
            for &area in &component.areas {
                gaps[area] = f32::from(FAR) + buckets.arrival(area);
                while buckets.arrival(area) > unit * f32::from(FAR / 2) {
                    unit *= 2.0;
                }
            }
        }
        let rows = [reversed, graph].map(|graph| graph.rows(|cost| f32::from((cost / unit) as u16)));
        Self {
            distances: vec![LandmarkDistances([[0; 8]; LANES / 8]); count],
            unit,
            placing: Some(Placing { components, rows, gaps, next_lane: 0 }),
        }
    }

    /// Adds a landmark as far as possible from the earlier ones, in two floods. Returns whether more are to come.
    pub(super) fn add_next(&mut self, buckets: &mut Buckets) -> bool {
        let Some(Placing { components, rows, gaps, next_lane }) = &mut self.placing else { return false };
        let marks = next_landmarks(components, gaps);
        let sources = Vec::from_iter(marks.iter().map(|mark| mark.1));
        for (lane, rows) in (*next_lane..).zip(&*rows) {
            buckets.flood(rows, &sources, &[]);
            for (distances, cost) in self.distances.iter_mut().zip(buckets.arrivals()) {
                // The conversion stops at `FAR`.
                let cost = cost as i16;
                distances.0.as_flattened_mut()[lane] = if lane % 2 == 0 { cost } else { FAR - cost };
            }
            for &area in marks.iter().flat_map(|mark| &mark.0.areas) {
                gaps[area] = gaps[area].min(buckets.arrival(area));
            }
        }
        *next_lane += 2;
        self.placing.take_if(|placing| placing.next_lane == LANES);
        self.placing.is_some()
    }

    pub(super) fn add_all(&mut self, buckets: &mut Buckets) {
        while self.add_next(buckets) {}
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
