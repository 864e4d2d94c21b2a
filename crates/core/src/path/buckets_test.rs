use proptest::prelude::*;

use crate::tactics::test_support::*;
use crate::tactics::{Path, PathEnd, PathRequest};
use crate::testing::{cell, drawn, grid, seeded, set};
use crate::{AreaId, MeshBuilder, Quad, Side, Team, World};

/// The path with the default budget, which the buckets take, and with one so small that only A* can take it.
fn both_ways(world: &mut World, from: AreaId, to: AreaId) -> [Path; 2] {
    [None, Some(world.mesh().area_count() as u32 - 1)].map(|budget| {
        world.find_path(&red(from), &PathRequest { budget, ..PathRequest::to(to) }).unwrap().clone()
    })
}

#[test]
fn among_equal_ways_the_buckets_take_the_one_that_a_star_takes() {
    let mut world = world(&drawn(&[&*".".repeat(20); 20]));
    world.reserve(id(2), Team::Red, (0..20).map(|row| cell(15, row))).unwrap();
    let [bucketed, plain] = both_ways(&mut world, cell(0, 0), cell(19, 12));
    assert!(plain.expanded > 100 && plain.cost == 3150.0);
    assert_eq!((bucketed.cost, bucketed.areas), (plain.cost, plain.areas));
}

/// Squares of side 100 at these x positions, with ids from 1, and two more that nothing reaches.
fn linked(places: &[f32], links: impl IntoIterator<Item = (u32, u32)>) -> World {
    let mut builder = MeshBuilder::new();
    for (id, &x) in (1..).zip(places.iter().chain(&[-1e5, -2e5])) {
        builder.add_area(AreaId(id), Quad::flat([x, 0.0], [x + 100.0, 100.0], 0.0), 0).unwrap();
    }
    for (from, to) in links {
        builder.add_link(AreaId(from), AreaId(to), Side::East).unwrap();
    }
    let mut world = point_world(&builder);
    // Some links are far longer than a jump, and cost their plain length here.
    set(&mut world, "jump_length", "1000000");
    set(&mut world, "jump_multiplier", "1");
    world
}

#[test]
fn areas_on_one_spot_do_not_lead_a_path_in_a_circle() {
    let mut world =
        linked(&[100.0, 100.0, 100.0, 0.0, 200.0], [(4, 3), (3, 2), (2, 3), (2, 1), (1, 2), (1, 5)]);
    for path in both_ways(&mut world, AreaId(4), AreaId(5)) {
        assert_eq!((path.cost, path.areas), (200.0, [4, 3, 2, 1, 5].map(AreaId).to_vec()));
    }
}

#[test]
fn every_link_of_an_area_with_several_rows_is_followed() {
    let places = Vec::from_iter((0..14).map(|place| place as f32 * 100.0));
    let mut world = linked(&places, (2..=14).map(|to| (1, to)));
    for added in [0.0, 7.0] {
        for to in 2..=14 {
            if added > 0.0 {
                world.set_link_cost(AreaId(1), AreaId(to), added).unwrap();
            }
            let [bucketed, _] = both_ways(&mut world, AreaId(1), AreaId(to));
            assert_eq!((bucketed.end, bucketed.cost), (PathEnd::Complete, (to - 1) as f32 * 100.0 + added));
        }
    }
}

#[test]
fn a_mesh_with_more_links_than_the_buckets_have_room_for_is_left_to_a_star() {
    let places = Vec::from_iter((0..60).map(|place| place as f32));
    let forward = (1..60).flat_map(|from| (from + 1..60).map(move |to| (from, to)));
    let mut world = linked(&places, forward.chain([(59, 60)]));
    for _ in 0..2 {
        let [bucketed, _] = both_ways(&mut world, AreaId(1), AreaId(60));
        assert_eq!((bucketed.end, bucketed.cost), (PathEnd::Complete, 59.0));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_buckets_find_what_a_star_finds(
        heights in prop::collection::vec(prop::collection::vec(prop_oneof![9 => 0f32..30.0, 1 => 0f32..150.0], 16), 16),
        marks in prop::collection::vec((0..16u32, 0..16u32, 0..4u8), 0..150),
        link_cost in prop::option::of(0f32..500.0),
        [from, to] in [0..16u32, 0..16u32],
    ) {
        let mut heights: Vec<Vec<_>> = heights.into_iter().map(|row| row.into_iter().map(Some).collect()).collect();
        // An area that nothing reaches keeps the smaller budget from running out.
        heights.extend([vec![], vec![Some(0.0), None, Some(0.0)]]);
        let mut world = world(&grid(&heights));
        for (column, row, mark) in marks {
            match mark {
                0 => world.record_stuck(cell(column, row)),
                1 => world.set_blocked(cell(column, row), true),
                2 => world.set_area_cost(cell(column, row), 1e7),
                _ => world.record_death(cell(column, row)),
            }.unwrap();
        }
        if let Some(cost) = link_cost {
            (0..16).for_each(|row| world.set_link_cost(cell(7, row), cell(8, row), cost * (row % 3) as f32).unwrap());
        }
        let [bucketed, plain] = both_ways(&mut world, cell(0, from), cell(15, to));
        prop_assert_ne!(plain.end, PathEnd::BudgetSpent);
        prop_assert_eq!((bucketed.end, bucketed.cost), (plain.end, plain.cost));
        prop_assert!(plain.cost > 1e6 || bucketed.areas == plain.areas);
    }
}
