use navwise_core::Quad;

use super::*;
use crate::MapBuilder;

const HULL: Bounds = Bounds { min: Vec3::new(-16.0, -16.0, 0.0), max: Vec3::new(16.0, 16.0, 72.0) };

/// Pillars of side 10 at x = 100, 200 and so on.
fn pillars() -> Solids {
    Solids::from_boxes((1..50).map(|index| {
        let min = Vec3::X * 100.0 * index as f32;
        Bounds { min, max: min + Vec3::new(10.0, 10.0, 100.0) }
    }))
}

#[test]
fn a_box_stops_at_the_first_face_in_its_way() {
    let hit = pillars().sweep(HULL, Vec3::X * 2050.0, Vec3::X * 1050.0).unwrap();
    assert_eq!(hit.normal, Vec3::X);
    assert!((hit.fraction * 1000.0 - (2050.0 - 16.0 - 2010.0)).abs() < 0.05, "{hit:?}");
}

#[test]
fn touching_is_neither_a_hit_nor_an_overlap() {
    let beside = Vec3::new(100.0, 26.0, 0.0);
    assert_eq!(pillars().sweep(HULL, beside, beside + Vec3::X * 1000.0), None);
    assert!(!pillars().overlaps(HULL, beside));
    assert!(pillars().overlaps(HULL, beside - Vec3::Y * 0.1));
}

#[test]
fn a_box_lands_on_a_slope_with_its_uphill_edge() {
    let slope = [Vec3::new(0.0, -500.0, 0.0), Vec3::new(0.0, 500.0, 0.0), Vec3::new(400.0, 0.0, 200.0)];
    let solids = Solids::new(Vec::new(), vec![slope]);
    let hit = solids.sweep(HULL, Vec3::new(100.0, 0.0, 100.0), Vec3::new(100.0, 0.0, 0.0)).unwrap();
    assert!((100.0 - hit.fraction * 100.0 - 116.0 / 2.0).abs() < 0.05, "{hit:?}");
    assert!(hit.normal.abs_diff_eq(Vec3::new(-1.0, 0.0, 2.0).normalize(), 1e-6));
    // This box is inside the triangle's bounds, but beside its slanted edge.
    assert_eq!(solids.sweep(HULL, Vec3::new(300.0, 300.0, 300.0), Vec3::new(300.0, 300.0, 0.0)), None);
}

#[test]
fn only_areas_that_hang_in_the_air_get_a_floor() {
    let mut map = MapBuilder::default();
    map.area(Quad::flat([0.0, 0.0], [100.0, 100.0], 0.0));
    map.area(Quad::flat([100.0, 0.0], [200.0, 100.0], 0.0));
    let ground = Bounds { min: Vec3::new(0.0, 0.0, -16.0), max: Vec3::new(100.0, 100.0, 0.0) };
    let solids = Solids::from_boxes([ground]).with_floors_of(&map.build("bridge").unwrap().mesh);
    assert_eq!(solids.counts(), (1, 2));
    assert!(solids.sweep(HULL, Vec3::new(150.0, 50.0, 5.0), Vec3::new(150.0, 50.0, -5.0)).is_some());
}
