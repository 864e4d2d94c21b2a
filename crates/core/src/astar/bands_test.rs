use proptest::prelude::*;

use crate::tactics::test_support::*;
use crate::tactics::{Path, PathEnd, PathRequest};
use crate::testing::{cell, drawn, grid, seeded};
use crate::{AreaId, Team, World};

/// The path with the default budget, which the bands finish, and with one so small that only A* can take it.
fn both_ways(world: &mut World, from: AreaId, to: AreaId) -> [Path; 2] {
    [None, Some(world.mesh().area_count() as u32 - 1)].map(|budget| {
        world.find_path(&red(from), &PathRequest { budget, ..PathRequest::to(to) }).unwrap().clone()
    })
}

#[test]
fn among_equal_ways_the_bands_take_the_one_that_a_star_takes() {
    let mut world = world(&drawn(&[&*".".repeat(20); 20]));
    world.reserve(id(2), Team::Red, (0..20).map(|row| cell(15, row))).unwrap();
    let [banded, plain] = both_ways(&mut world, cell(0, 0), cell(19, 12));
    assert!(plain.expanded > 100 && plain.cost == 3150.0);
    assert_eq!((banded.cost, banded.areas), (plain.cost, plain.areas));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_bands_find_what_a_star_finds(
        heights in prop::collection::vec(prop::collection::vec(prop_oneof![9 => 0f32..30.0, 1 => 0f32..150.0], 16), 16),
        marks in prop::collection::vec((0..16u32, 0..16u32, 0..4u8), 0..150),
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
        let [banded, plain] = both_ways(&mut world, cell(0, from), cell(15, to));
        prop_assert_ne!(plain.end, PathEnd::BudgetSpent);
        prop_assert_eq!((banded.end, banded.cost), (plain.end, plain.cost));
        prop_assert!(plain.cost > 1e6 || banded.areas == plain.areas);
    }
}
