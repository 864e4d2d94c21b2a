//! Each area's next step toward each goal, where nothing is blocked and nothing costs extra.
//!
//! Blocking and penalties only raise costs. A way from this table that meets none of them is therefore still the
//! cheapest, and needs no search. The table depends on the mesh and the profile alone, so nothing in play outdates it.

use super::graph::Graph;
use crate::astar::{Buckets, Rows};
use crate::mesh::AreaIndex;

/// The table takes a byte for each pair of areas. A mesh of more than 2,896 areas has none.
const MOST_BYTES: usize = 8 << 20;
/// In place of a step: the area is the goal, has no way, or leaves by a link whose number does not fit a byte.
const NO_STEP: u8 = u8::MAX;
const CACHE_LINE: usize = 64;

#[derive(Debug)]
pub(super) struct NextSteps {
    reversed: Rows,
    /// Per goal and then per area: the place of the next link among the area's [steps](Graph::steps).
    steps: Vec<u8>,
    /// Per goal: whether its steps have been worked out.
    is_filled: Vec<bool>,
}

impl NextSteps {
    /// An empty table, in the memory of an `old` one of the same mesh; `None` if the mesh is too large for one.
    pub(super) fn new(reversed: &Graph, old: Option<Self>) -> Option<Self> {
        let areas = reversed.areas().len();
        let bytes = areas.checked_mul(areas).filter(|&bytes| bytes <= MOST_BYTES)?;
        Some(Self {
            reversed: reversed.rows(|cost| cost),
            steps: old.map_or_else(|| vec![0; bytes], |old| old.steps),
            is_filled: vec![false; areas],
        })
    }

    /// Every area's step toward a goal. The first call for a goal floods the mesh, so that an answer never depends on
    /// what was asked before.
    #[inline]
    pub(super) fn toward(&mut self, goal: AreaIndex, graph: &Graph, buckets: &mut Buckets) -> &[u8] {
        let areas = self.is_filled.len();
        let steps = &mut self.steps[goal.get() * areas..][..areas];
        if !std::mem::replace(&mut self.is_filled[goal], true) {
            buckets.flood(&self.reversed, &[goal], &[]);
            for (area, step) in graph.areas().zip(&mut *steps) {
                *step = buckets.way_back(area).nth(1).map_or(NO_STEP, |next| step_to(graph, area, next));
            }
        }
        steps
    }

    /// Lists in `areas` the way from `start` to `goal`, and returns its cost. It is `None` if the table has no way, or
    /// if `is_plain` refuses one of the way's links.
    pub(super) fn follow(
        &mut self,
        [start, goal]: [AreaIndex; 2],
        graph: &Graph,
        buckets: &mut Buckets,
        is_plain: impl Fn([AreaIndex; 2]) -> bool,
        areas: &mut Vec<AreaIndex>,
    ) -> Option<f32> {
        let steps = self.toward(goal, graph, buckets);
        // Each step depends on the one before, and would wait for memory in turn. Loads that depend on nothing overlap.
        std::hint::black_box(steps.iter().step_by(CACHE_LINE).fold(0, |all, step| all | step));
        let (mut area, mut cost) = (start, 0.0);
        areas.clear();
        areas.push(start);
        while area != goal {
            let step = Some(steps[area.get()]).filter(|&step| step != NO_STEP)?;
            let (next, link_cost) = graph.step(area, step.into());
            // Rounding can lose the cost of a link, and areas that are tied in that way may point at each other.
            if !is_plain([area, next]) || areas.len() == steps.len() {
                return None;
            }
            areas.push(next);
            area = next;
            cost += link_cost;
        }
        Some(cost)
    }
}

/// The place of the cheapest link to `next` among an area's steps.
#[inline]
fn step_to(graph: &Graph, area: AreaIndex, next: AreaIndex) -> u8 {
    // The cost in the high bits and the place in the low ones, so that the least is found with no branch.
    let order = |(place, &(to, cost)): (usize, &(AreaIndex, f32))| {
        let order = u64::from(cost.to_bits()) << 8 | place.min(NO_STEP.into()) as u64;
        std::hint::select_unpredictable(to == next, order, u64::MAX)
    };
    graph.steps(area).iter().enumerate().map(order).fold(u64::MAX, u64::min) as u8
}
