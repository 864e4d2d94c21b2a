//! The nearest area, against rstar, bulk-loaded, with the quickest of three node sizes counting.

use std::hint::black_box;

use navwise_bench::{Random, Sample, race};
use navwise_core::{Quad, Vec3, World};
use rstar::{AABB, PointDistance, RStarInsertionStrategy, RTree, RTreeObject, RTreeParams};

const POINTS: usize = 20_000;
const LIMIT: f32 = 1000.0;

#[derive(Clone)]
struct Floor(Quad, AABB<[f32; 3]>);

impl RTreeObject for Floor {
    type Envelope = AABB<[f32; 3]>;

    fn envelope(&self) -> Self::Envelope {
        self.1
    }
}

impl PointDistance for Floor {
    fn distance_2(&self, &point: &[f32; 3]) -> f32 {
        self.0.floor_point(point.into()).distance_squared(point.into())
    }
}

struct Nodes<const MOST: usize>;

impl<const MOST: usize> RTreeParams for Nodes<MOST> {
    const MIN_SIZE: usize = MOST / 2;
    const MAX_SIZE: usize = MOST;
    const REINSERTION_COUNT: usize = 1;
    type DefaultInsertionStrategy = RStarInsertionStrategy;
}

/// Builds a tree, checks it against our squared distances, and returns the work to time.
fn peer<const MOST: usize>(floors: &[Floor], points: &[Vec3], expected: &[Option<f32>]) -> impl FnMut() {
    let tree = RTree::<_, Nodes<MOST>>::bulk_load_with_params(floors.to_vec());
    // `nearest_neighbor` is the quicker call, but on slopes it can miss by a little, so the iterator does the checking.
    let exact = |point: &Vec3| {
        tree.nearest_neighbor_iter_with_distance_2(point.to_array()).next().map(|found| found.1)
    };
    for (theirs, &ours) in
        points.iter().map(|point| exact(point).filter(|&gap| gap < LIMIT * LIMIT)).zip(expected)
    {
        assert!(
            ours.zip(theirs).map_or(ours == theirs, |(a, b)| (a.sqrt() - b.sqrt()).abs() < 0.01),
            "{ours:?}, {theirs:?}"
        );
    }
    move || points.iter().for_each(|point| _ = black_box(tree.nearest_neighbor(point.to_array())))
}

pub(crate) fn measure(sample: &Sample) -> f64 {
    let world = World::new(sample.mesh.clone());
    let floor = |quad: &Quad| Floor(*quad, AABB::from_points(&quad.corners().map(<[f32; 3]>::from)));
    let floors: Vec<Floor> = sample.mesh.areas().map(|area| floor(area.quad())).collect();
    // Half stand on the mesh, and half are scattered up to 1000 units to the side and 300 up or down.
    let mut random = Random::new(2);
    let points: Vec<Vec3> = (0..POINTS)
        .map(|number| {
            let quad = floors[random.below(floors.len())].0;
            let offset = Vec3::from([(); 3].map(|()| random.below(2001) as f32 / 1000.0 - 1.0));
            let on_floor =
                quad.floor_point(quad.center() + (quad.se - quad.nw) * offset / 2.0) + Vec3::Z * 10.0;
            if number % 2 == 0 { on_floor } else { quad.center() + offset * Vec3::new(1000.0, 1000.0, 300.0) }
        })
        .collect();
    let nearest = |point| world.nearest_area(point, LIMIT).unwrap();
    let gap = |&point: &Vec3| {
        Some(sample.mesh.area(nearest(point)?).unwrap().quad().floor_point(point).distance_squared(point))
    };
    let expected: Vec<Option<f32>> = points.iter().map(gap).collect();
    let [ours, small, medium, large] = race(
        7,
        [
            &mut || points.iter().for_each(|&point| _ = black_box(nearest(point))),
            &mut peer::<4>(&floors, &points, &expected),
            &mut peer::<6>(&floors, &points, &expected),
            &mut peer::<12>(&floors, &points, &expected),
        ],
    )
    .map(|seconds| seconds * 1e9 / POINTS as f64);
    let rstar = small.min(medium).min(large);
    println!("{:16} ours {ours:7.0}  rstar {rstar:7.0}  ratio {:.2}", sample.name, rstar / ours);
    rstar / ours
}
