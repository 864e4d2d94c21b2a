//! Shortest walks from a few areas to all others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Field;
use crate::mesh::{AreaIndex, Edge, Mesh};
use crate::settings::MovementSettings;

/// Some areas share a centre. Giving every link at least this length keeps a walk down a field from going in a circle.
pub(super) const SHORTEST_STEP: f32 = 1.0 / 16.0;
/// An area's links are stored in groups of this many, padded with links of infinite length, so that most areas take
/// one pass of a fixed loop.
const RUN: usize = 4;

/// The links that can be walked, packed for flooding.
#[derive(Debug)]
pub(crate) struct WalkGraph {
    first: Vec<u32>,
    /// Each step's target and length.
    runs: Vec<[(u32, f32); RUN]>,
    /// How far the flood advances in one round.
    stride: f32,
}

impl WalkGraph {
    /// For distances *to* the sources: links are turned around.
    pub(crate) fn toward(mesh: &Mesh, movement: &MovementSettings) -> Self {
        Self::priced(mesh, |edge| movement.walks(edge).then_some(edge.length))
    }

    /// For costs *to* the sources. A link whose cost is `None` is left out.
    pub(crate) fn priced(mesh: &Mesh, cost: impl Fn(&Edge) -> Option<f32>) -> Self {
        Self::new(mesh, cost, |from, to| (to, from))
    }

    /// For distances *from* the sources.
    pub(crate) fn away(mesh: &Mesh, movement: &MovementSettings) -> Self {
        Self::new(mesh, |edge| movement.walks(edge).then_some(edge.length), |from, to| (from, to))
    }

    fn new(mesh: &Mesh, cost: impl Fn(&Edge) -> Option<f32>, turn: impl Fn(u32, u32) -> (u32, u32)) -> Self {
        let links = mesh.indices().flat_map(|from| mesh.edges(from).iter().map(move |edge| (from, edge)));
        let links =
            links.filter_map(|(from, edge)| Some((turn(from.0, edge.to.0), cost(edge)?.max(SHORTEST_STEP))));
        let mut counts = vec![0usize; mesh.area_count()];
        links.clone().for_each(|((from, _), _)| counts[from as usize] += 1);
        let (mut first, mut runs) = (vec![0], Vec::new());
        for (area, count) in (0..).zip(&counts) {
            runs.resize(runs.len() + count.div_ceil(RUN), [(area, f32::INFINITY); RUN]);
            first.push(runs.len() as u32);
        }
        runs.shrink_to_fit();
        let (mut sum, mut total) = (0.0, 0u32);
        for ((from, to), length) in links {
            let left = &mut counts[from as usize];
            *left -= 1;
            runs[first[from as usize] as usize + *left / RUN][*left % RUN] = (to, length);
            (sum, total) = (sum + f64::from(length), total + 1);
        }
        Self { first, runs, stride: (0.75 * sum / f64::from(total.max(1))) as f32 }
    }

    #[inline]
    fn runs(&self, area: u32) -> &[[(u32, f32); RUN]] {
        &self.runs[self.first[area as usize] as usize..self.first[area as usize + 1] as usize]
    }

    /// The links out of an area, with their lengths.
    pub(super) fn steps(&self, area: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)> {
        let steps = self.runs(area.0).as_flattened().iter().filter(|(_, length)| length.is_finite());
        steps.map(|&(to, length)| (AreaIndex(to), length))
    }

    /// Distances from the nearest source. `blocked` has a flag per area, or is empty.
    pub(crate) fn flood(&self, sources: &[AreaIndex], blocked: &[bool]) -> Field {
        let areas = self.first.len() - 1;
        let mut distances = vec![f32::INFINITY; areas];
        // Nothing improves on a negative distance, which keeps the test for blocking out of the inner loop.
        distances
            .iter_mut()
            .zip(blocked)
            .for_each(|(distance, &blocked)| *distance = if blocked { -1.0 } else { *distance });
        let open = sources.iter().filter(|source| !blocked.get(source.get()).is_some_and(|&blocked| blocked));
        let sources: Vec<u32> = open.map(|source| source.0).collect();
        sources.iter().for_each(|&source| distances[source as usize] = 0.0);
        if !self.flood_by_strides(&sources, &mut distances) {
            self.finish_by_heap(&mut distances);
        }
        distances
            .iter_mut()
            .for_each(|distance| *distance = if *distance < 0.0 { f32::INFINITY } else { *distance });
        Field(distances)
    }

    /// Delta-stepping: advances a stride at a time, expands all areas within reach in any order, and revisits the few
    /// that were expanded too early. Mispredicted branches are most of a heap's cost, and here each choice only moves a list's end.
    ///
    /// On a mesh where that takes too many revisits, this gives up.
    fn flood_by_strides(&self, sources: &[u32], distances: &mut [f32]) -> bool {
        // Areas with the distance that they had when listed. Both lists have spare room past their ends.
        let mut waiting: Vec<(u32, f32)> = sources.iter().map(|&source| (source, 0.0)).collect();
        let mut due = Vec::new();
        let (mut waiting_end, mut reach) = (waiting.len(), 0.0);
        let mut work_left = 12 * (self.runs.len() + distances.len());
        while waiting_end > 0 {
            reach += self.stride;
            due.resize(waiting.len(), (0, 0.0));
            let (listed, mut due_end) = (std::mem::take(&mut waiting_end), 0);
            for at in 0..listed {
                let entry = waiting[at];
                let (current, near) = (entry.1 == distances[entry.0 as usize], entry.1 <= reach);
                (due[due_end], waiting[waiting_end]) = (entry, entry);
                due_end += usize::from(current & near);
                waiting_end += usize::from(current & !near);
            }
            let mut work = listed;
            for &(area, _) in &due[..due_end] {
                let distance = distances[area as usize];
                for run in self.runs(area) {
                    if waiting.len() < waiting_end + RUN {
                        waiting.resize(2 * waiting_end + 256, (0, 0.0));
                    }
                    let room = &mut waiting[waiting_end..waiting_end + RUN];
                    let mut added = 0;
                    for &(to, length) in run {
                        let (further, known) = (distance + length, &mut distances[to as usize]);
                        room[added % RUN] = (to, further);
                        added += usize::from(further < *known);
                        // A lone `min` on the bits, where a conditional store would become a branch again.
                        *known =
                            f32::from_bits((further.to_bits() as i32).min(known.to_bits() as i32) as u32);
                    }
                    waiting_end += added;
                    work += 1;
                }
            }
            let Some(left) = work_left.checked_sub(work) else { return false };
            work_left = left;
        }
        true
    }

    /// Dijkstra's algorithm from upper bounds. Bits of non-negative floats sort as the floats do.
    #[cold]
    fn finish_by_heap(&self, distances: &mut [f32]) {
        let reached = (0..).zip(&*distances).filter(|(_, distance)| (0.0..f32::INFINITY).contains(*distance));
        let mut heap: BinaryHeap<_> =
            reached.map(|(area, distance)| Reverse((distance.to_bits(), area))).collect();
        while let Some(Reverse((bits, area))) = heap.pop() {
            if bits != distances[area as usize].to_bits() {
                continue;
            }
            for &(to, length) in self.runs(area).as_flattened() {
                let further = f32::from_bits(bits) + length;
                if further < distances[to as usize] {
                    distances[to as usize] = further;
                    heap.push(Reverse((further.to_bits(), to)));
                }
            }
        }
    }
}

#[cfg(test)]
#[path = "walk_test.rs"]
mod tests;
