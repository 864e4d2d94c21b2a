//! Finds the area nearest a point among those that certain components lead to.
//!
//! The mesh's own index would try every area of another component that lies in between, one by one.

use glam::Vec3;

use crate::mesh::{AreaIndex, Mesh};

const CLUSTER_SIZE: usize = 32;
/// Areas are ordered by square cells of this side.
const CELL: f32 = 128.0;

/// Areas that lie close together and that the same components lead to.
#[derive(Debug)]
struct Cluster {
    upstream: u32,
    low: Vec3,
    high: Vec3,
    /// Its run of [`ComponentIndex::areas`].
    areas: std::ops::Range<u32>,
}

#[derive(Debug)]
pub(super) struct ComponentIndex {
    clusters: Vec<Cluster>,
    areas: Vec<AreaIndex>,
}

/// The squared distance from a point to an area's floor, then the area: the least is the nearest.
pub(super) fn nearness(mesh: &Mesh, area: AreaIndex, point: Vec3) -> (u32, AreaIndex) {
    (mesh.quads[area].floor_point(point).distance_squared(point).to_bits(), area)
}

/// A point's place on a curve that stays in one neighbourhood for as long as it can (the Z-order).
fn z_order(point: Vec3) -> u32 {
    let [x, y] = [point.x, point.y].map(|along| (along / CELL + 32768.0) as u32);
    (0..16).fold(0, |order, bit| order | (x >> bit & 1) << (2 * bit) | (y >> bit & 1) << (2 * bit + 1))
}

impl ComponentIndex {
    pub(super) fn new(mesh: &Mesh, upstream: impl Fn(AreaIndex) -> u32) -> Self {
        let mut sorted: Vec<_> =
            mesh.indices().map(|area| (upstream(area), z_order(mesh.centers[area]), area)).collect();
        sorted.sort_unstable();
        let mut end = 0;
        let runs = sorted.chunk_by(|a, b| a.0 == b.0).flat_map(|run| run.chunks(CLUSTER_SIZE));
        let clusters = runs.map(|run| {
            let boxes = run.iter().map(|&(_, _, area)| mesh.quads[area].bounds());
            let (low, high) =
                boxes.fold((Vec3::MAX, Vec3::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1)));
            end += run.len() as u32;
            // A unit of room for rounding in the floor's height.
            Cluster {
                upstream: run[0].0,
                low: low - 1.0,
                high: high + 1.0,
                areas: end - run.len() as u32..end,
            }
        });
        Self { clusters: clusters.collect(), areas: sorted.iter().map(|entry| entry.2).collect() }
    }

    /// The [`nearness`] of the nearest allowed area that one of `components` leads to.
    pub(super) fn nearest(
        &self,
        mesh: &Mesh,
        components: u32,
        point: Vec3,
        allow: impl Fn(AreaIndex) -> bool,
    ) -> Option<(u32, AreaIndex)> {
        let gap =
            |cluster: &Cluster| point.clamp(cluster.low, cluster.high).distance_squared(point).to_bits();
        let clusters = self.clusters.iter().filter(|cluster| cluster.upstream & components != 0);
        // The nearest cluster goes first, since it rules out nearly all the others.
        let first = clusters.clone().min_by_key(|cluster| gap(cluster));
        let mut best = None;
        for cluster in first.into_iter().chain(clusters) {
            if best.is_none_or(|(distance, _)| gap(cluster) <= distance) {
                let areas =
                    self.areas[cluster.areas.start as usize..cluster.areas.end as usize].iter().copied();
                best = areas
                    .filter(|&area| allow(area))
                    .map(|area| nearness(mesh, area, point))
                    .chain(best)
                    .min();
            }
        }
        best
    }
}
