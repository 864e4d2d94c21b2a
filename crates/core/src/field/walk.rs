//! Shortest walks from a few areas to all others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Field, MovementSettings};
use crate::mesh::{AreaIndex, Mesh};

/// Areas that share a centre exist. With no link of length 0, following a field downhill cannot go in a circle.
pub(super) const SHORTEST_STEP: f32 = 1.0 / 16.0;
const BUCKETS: usize = 1024;
const END: u32 = u32::MAX;

/// The links that can be walked, packed for flooding.
#[derive(Debug)]
pub(crate) struct WalkGraph {
    first: Vec<u32>,
    steps: Vec<(u32, f32)>,
    /// The inverse of a bucket's width. No step spans all the buckets.
    buckets_per_unit: f32,
}

impl WalkGraph {
    /// For distances *to* the sources: links are turned around.
    pub(crate) fn toward(mesh: &Mesh, movement: &MovementSettings) -> Self {
        Self::new(mesh, movement, |from, to| (to, from))
    }

    /// For distances *from* the sources.
    pub(crate) fn away(mesh: &Mesh, movement: &MovementSettings) -> Self {
        Self::new(mesh, movement, |from, to| (from, to))
    }

    fn new(mesh: &Mesh, movement: &MovementSettings, turn: impl Fn(u32, u32) -> (u32, u32)) -> Self {
        let links = mesh.indices().flat_map(|from| mesh.edges(from).iter().map(move |edge| (from, edge)));
        let links = links.filter(|(_, edge)| movement.walks(edge));
        let links = links.map(|(from, edge)| (turn(from.0, edge.to.0), edge.length.max(SHORTEST_STEP)));
        // Count each run, then fill it from its end.
        let mut first = vec![0u32; mesh.area_count() + 1];
        links.clone().for_each(|((from, _), _)| first[from as usize] += 1);
        let mut total = 0;
        for end in &mut first {
            total += *end;
            *end = total;
        }
        let mut steps = vec![(0, 0.0); total as usize];
        let (mut sum, mut longest) = (0.0, 1f32);
        for ((from, to), length) in links {
            first[from as usize] -= 1;
            steps[first[from as usize] as usize] = (to, length);
            (sum, longest) = (sum + f64::from(length), longest.max(length));
        }
        let mean = (sum / f64::from(total.max(1))) as f32;
        Self { first, steps, buckets_per_unit: 1.0 / (mean / 4.0).max(longest / (BUCKETS / 2) as f32) }
    }

    #[inline]
    fn steps(&self, area: u32) -> &[(u32, f32)] {
        &self.steps[self.first[area as usize] as usize..self.first[area as usize + 1] as usize]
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
        if !self.flood_by_buckets(&sources, &mut distances) {
            self.finish_by_heap(&mut distances);
        }
        distances
            .iter_mut()
            .for_each(|distance| *distance = if *distance < 0.0 { f32::INFINITY } else { *distance });
        Field(distances)
    }

    /// Takes areas in roughly rising order, a narrow band of distance at a time, and revisits the few that were taken
    /// too early. That is far cheaper than a heap on real meshes. On one where it is not, this gives up.
    fn flood_by_buckets(&self, sources: &[u32], distances: &mut [f32]) -> bool {
        let mut heads = [END; BUCKETS];
        // Each bucket is a linked list of (area, its distance then, next entry).
        let mut entries: Vec<(u32, f32, u32)> = Vec::with_capacity(2 * distances.len());
        for &source in sources {
            entries.push((source, 0.0, heads[0]));
            heads[0] = entries.len() as u32 - 1;
        }
        let mut work_left = 4 * (self.steps.len() + distances.len()) + 8 * BUCKETS;
        let (mut bucket, mut taken) = (0, 0);
        while taken < entries.len() {
            let mut work = 1;
            if let Some(&(area, distance, next)) = entries.get(heads[bucket] as usize) {
                heads[bucket] = next;
                taken += 1;
                if distance == distances[area as usize] {
                    let steps = self.steps(area);
                    work += steps.len();
                    for &(to, length) in steps {
                        let further = distance + length;
                        if further < distances[to as usize] {
                            distances[to as usize] = further;
                            let head =
                                &mut heads[(further * self.buckets_per_unit) as u32 as usize % BUCKETS];
                            entries.push((to, further, *head));
                            *head = entries.len() as u32 - 1;
                        }
                    }
                }
            } else {
                bucket = (bucket + 1) % BUCKETS;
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
            for &(to, length) in self.steps(area) {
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
