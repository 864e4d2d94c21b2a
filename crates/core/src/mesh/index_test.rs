use proptest::prelude::*;

use super::*;
use crate::testing::{cell, drawn, seeded};

fn scan(quads: &[Quad], point: Vec3, limit: f32, allow: impl Fn(AreaIndex) -> bool) -> Option<AreaIndex> {
    let gaps = (0..)
        .zip(quads)
        .map(|(area, quad)| (quad.floor_point(point).distance_squared(point), AreaIndex(area)));
    let within = gaps.filter(|&(gap, area)| gap < limit * limit && allow(area));
    within.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, area)| area)
}

/// Multiples of 25, as in real meshes, so that ties are common.
fn point() -> impl Strategy<Value = Vec3> {
    (-40..40, -40..40, -8..8).prop_map(|(x, y, z)| Vec3::new(x as f32, y as f32, z as f32) * 25.0)
}

/// Overlapping, sloped, zero-size and inverted areas.
fn quad() -> impl Strategy<Value = Quad> {
    (point(), -1..12, -1..12, prop::array::uniform3(prop_oneof![Just(0f32), -60f32..60.0])).prop_map(
        |(nw, width, depth, z)| Quad {
            nw,
            se: nw + Vec3::new(width as f32 * 25.0, depth as f32 * 25.0, z[0]),
            ne_z: nw.z + z[1],
            sw_z: nw.z + z[2],
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_index_agrees_with_a_linear_scan(
        quads in prop::collection::vec(quad(), 1..700),
        queries in prop::collection::vec((point(), prop_oneof![Just(25f32), Just(1e30), 0f32..600.0]), 30),
        stride in 2u32..9,
    ) {
        let index = Index::new(&quads);
        for (point, limit) in queries {
            let allow = |area: AreaIndex| !area.0.is_multiple_of(stride);
            prop_assert_eq!(index.nearest(&quads, point * 1.5, limit, allow), scan(&quads, point * 1.5, limit, allow));
        }
    }
}

#[test]
fn the_limit_is_strict() {
    let mesh = drawn(&["."]).build().unwrap();
    let above = |z| mesh.nearest_area(Vec3::new(50.0, 50.0, z), 1000.0).map(|area| area.id());
    assert_eq!((above(999.9), above(1000.0)), (Some(cell(0, 0)), None));
}

#[test]
fn the_largest_mesh_with_every_area_on_one_spot_is_searched_whole() {
    let quads = vec![Quad::flat([0.0, 0.0], [1.0, 1.0], 0.0); crate::limits::AREAS];
    let last = AreaIndex(quads.len() as u32 - 1);
    assert_eq!(Index::new(&quads).nearest(&quads, Vec3::Z, 10.0, |area| area == last), Some(last));
}

#[test]
fn points_that_are_not_finite_or_absurdly_far_find_nothing() {
    let mesh = drawn(&["..."]).build().unwrap();
    for x in [f32::NAN, f32::INFINITY, f32::MAX] {
        assert!(mesh.nearest_area(Vec3::X * x, f32::INFINITY).is_none());
    }
}

#[test]
fn a_search_among_overlapping_areas_measures_few_of_them() {
    let shifted = |area: u32| Quad::flat([-(area as f32) / 100.0, 0.0], [100.0, 100.0], 64.0);
    let twisted = Quad { ne_z: 80.0, ..shifted(0) };
    for quads in [(0..4096).map(shifted).collect(), vec![twisted; 4096]] {
        // The search is given only the start of the list, so measuring every area would panic.
        let index = Index::new(&quads);
        let given = 1 + index.nodes.iter().map(|node| node.first_area as usize).max().unwrap();
        let found = index.nearest(&quads[..given], Vec3::new(50.0, 50.0, 64.0), 10.0, |_| true);
        assert!(given < quads.len() && found == Some(AreaIndex(0)));
    }
}
