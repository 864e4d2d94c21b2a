use super::*;
use crate::testing::{cell, drawn, grid};
use crate::{AreaId, Error, MeshBuilder, Quad, Side, Vec3};

fn distances(builder: &MeshBuilder) -> Vec<f32> {
    flood(&builder.build().unwrap(), Some(AreaIndex(0)), 45.0).unwrap().0
}

#[test]
fn the_flood_climbs_45_and_no_more() {
    let ledge = |height| distances(&grid(&[vec![Some(0.0), Some(height)]]))[1];
    assert_eq!((ledge(45.0), ledge(45.5)), (12025f32.sqrt(), f32::INFINITY));
}

#[test]
fn a_pit_with_no_way_out_has_a_distance() {
    assert_eq!(
        distances(&grid(&[vec![Some(0.0), Some(-2400.0)]]))[1],
        (100.0f32 * 100.0 + 2400.0 * 2400.0).sqrt()
    );
}

#[test]
fn ladders_are_ignored() {
    let mut builder = drawn(&[". ."]);
    builder.add_ladder(cell(0, 0), cell(2, 0), Vec3::ZERO, Vec3::Z).unwrap();
    assert_eq!(distances(&builder)[1], f32::INFINITY);
}

#[test]
fn an_area_reached_the_long_way_takes_its_own_shortcut_back() {
    // Around a wall to the far end, which has a one-way link across it to the hatch.
    let mut builder = drawn(&[". .", "..."]);
    assert_eq!(distances(&builder)[1], 400.0);
    builder.add_link(cell(2, 0), cell(0, 0), Side::West).unwrap();
    assert_eq!(distances(&builder)[1], 200.0);
}

/// A chain whose every area is also reached, in few links, by a far detour: the nearer the area is to the chain's
/// end, the sooner the queue gets there, so each better distance has to sweep the rest of the chain again.
#[test]
fn a_mesh_that_makes_the_flood_quadratic_is_refused() {
    let (mut builder, count) = (MeshBuilder::new(), 9000);
    let mut add =
        |id, x: f32, y: f32| builder.add_area(AreaId(id), Quad::flat([x, y], [x, y], 0.0), 0).unwrap();
    (1..=count).for_each(|id| add(id, 0.0, id as f32 * 0.01));
    (2..=count).for_each(|id| add(count + id, id as f32 * 50.0, 0.0));
    for id in (2..=count).rev() {
        for (from, to) in [(1, count + id), (count + id, id), (id - 1, id)] {
            builder.add_link(AreaId(from), AreaId(to), Side::North).unwrap();
        }
    }
    assert!(matches!(flood(&builder.build().unwrap(), Some(AreaIndex(0)), 45.0), Err(Error::Limit { .. })));
}
