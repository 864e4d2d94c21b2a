use proptest::prelude::*;

use super::graph::Graph;
use super::next_steps::NextSteps;
use crate::tactics::test_support::*;
use crate::tactics::{Bot, Hazard, Path, PathEnd, PathRequest, Profile};
use crate::testing::{cell, drawn, grid, seeded, set};
use crate::{AreaId, MeshBuilder, Quad, Side, Team, World};

/// The path with the default budget, which the table or the buckets take, and with one so small that only A* can.
fn both_ways(world: &mut World, bot: &Bot, to: AreaId) -> [Path; 2] {
    [None, Some(world.mesh().area_count() as u32 - 1)]
        .map(|budget| world.find_path(bot, &PathRequest { budget, ..PathRequest::to(to) }).unwrap().clone())
}

#[test]
fn a_way_with_no_penalty_on_it_takes_no_search() {
    // Many ways across an open floor cost the same, and a search looks at most of them.
    let mut world = world(&drawn(&[&*".".repeat(20); 20]));
    world.record_stuck(cell(19, 19)).unwrap();
    let [looked_up, searched] = both_ways(&mut world, &red(cell(0, 0)), cell(12, 12));
    assert_eq!((looked_up.cost, looked_up.expanded), (2400.0, 24));
    assert!(searched.cost == 2400.0 && searched.expanded > 100);

    world.record_stuck(looked_up.areas[12]).unwrap();
    let [around, _] = both_ways(&mut world, &red(cell(0, 0)), cell(12, 12));
    assert!(around.cost == 2400.0 && !around.areas.contains(&looked_up.areas[12]));
}

#[test]
fn paths_are_the_cheapest_while_the_tables_for_new_settings_are_being_made() {
    // The straight way has two jumps and two drops, and the way round is 800 long.
    let mut world = world(&drawn(&[".3.3.", ". . .", "....."]));
    world.prepare_paths();
    for (multiplier, cost) in [("5", 800.0), ("1", 4.0 * 100f32.hypot(30.0))] {
        set(&mut world, "jump_multiplier", multiplier);
        world.prepare_paths();
        for _ in 0..10 {
            for path in both_ways(&mut world, &red(cell(0, 0)), cell(4, 0)) {
                assert!((path.cost - cost).abs() < 0.01, "{} for {cost}", path.cost);
            }
        }
    }
}

#[test]
fn a_mesh_too_large_for_the_table_has_none() {
    for (areas, fits) in [(2896, true), (2897, false)] {
        let graph = Graph::new(&row(areas).build().unwrap(), |edge| Some(edge.length));
        assert_eq!(NextSteps::new(&graph, None).is_some(), fits);
    }
}

#[test]
fn a_step_that_does_not_fit_the_table_is_searched_for() {
    let places = Vec::from_iter((0..300).map(|place| place as f32 * 100.0));
    let mut world = linked(&places, (2..=300).map(|to| (1, to)));
    for to in [255, 256, 257, 258, 300] {
        let [path, _] = both_ways(&mut world, &red(AreaId(1)), AreaId(to));
        assert_eq!((path.cost, path.areas), ((to - 1) as f32 * 100.0, vec![AreaId(1), AreaId(to)]));
    }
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
    for path in both_ways(&mut world, &red(AreaId(4)), AreaId(5)) {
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
            let [bucketed, _] = both_ways(&mut world, &red(AreaId(1)), AreaId(to));
            assert_eq!((bucketed.end, bucketed.cost), (PathEnd::Complete, (to - 1) as f32 * 100.0 + added));
        }
    }
}

/// Rough ground of 12 by 12 areas with marks on some. `link_cost` lies on some of the links across the middle.
fn marked(heights: &[Vec<f32>], marks: &[(u32, u32, u8)], link_cost: Option<f32>) -> World {
    let mut heights: Vec<Vec<_>> =
        heights.iter().map(|row| row.iter().copied().map(Some).collect()).collect();
    // An area that nothing reaches keeps the smaller budget from running out.
    heights.extend([vec![], vec![Some(0.0), None, Some(0.0)]]);
    let mut world = world(&grid(&heights));
    for &(column, row, mark) in marks {
        let area = cell(column, row);
        match mark {
            0 => world.record_stuck(area),
            1 => world.set_blocked(area, true),
            2 => world.set_blocked_for(area, Team::Red, true),
            3 => world.set_area_cost(area, 1e7),
            4 => world.mark_hazard(Team::Blue, area, Hazard::Deadly, 9.0, false),
            5 => world.reserve(id(column as i64 + 2), Team::Red, [area].into_iter()),
            _ => world.record_death(area),
        }
        .unwrap();
    }
    if let Some(cost) = link_cost {
        (0..12).for_each(|row| {
            world.set_link_cost(cell(5, row), cell(6, row), cost * (row % 3) as f32).unwrap()
        });
    }
    world
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_table_and_the_buckets_find_what_a_star_finds_whatever_was_asked_before(
        heights in prop::collection::vec(
            prop::collection::vec(prop_oneof![12 => Just(0f32), 6 => 0f32..30.0, 1 => 0f32..150.0], 12),
            12,
        ),
        marks in prop_oneof![Just(0), Just(6), Just(80)]
            .prop_flat_map(|count| prop::collection::vec((0..12u32, 0..12u32, 0..7u8), count)),
        link_cost in prop::option::of(0f32..500.0),
        trips in prop::collection::vec(([0..12u32, 0..12u32, 0..12u32, 0..12u32], 0..3usize, 0..8usize), 12),
    ) {
        let [mut lazy, mut prepared] = [(); 2].map(|()| marked(&heights, &marks, link_cost));
        prepared.prepare_paths();
        let usual = lazy.profile();
        let profiles = [
            Profile { hull_width: 16.0, ..usual },
            Profile { hull_width: 110.0, ..usual },
            Profile { jump_height: 120.0, jump_multiplier: 1.0, ..usual },
        ];
        let ask = |world: &mut World, &([x, y, to_x, to_y], team, profile): &([u32; 4], usize, usize)| {
            let team = [Some(Team::Red), Some(Team::Blue), None][team];
            let bot = Bot { team, profile: profiles.get(profile).copied(), ..red(cell(x, y)) };
            both_ways(world, &bot, cell(to_x, to_y))
        };
        let answers = Vec::from_iter(trips.iter().map(|trip| ask(&mut lazy, trip)));
        for (trip, answer @ [quick, plain]) in trips.iter().zip(&answers).rev() {
            prop_assert_eq!(&ask(&mut prepared, trip), answer);
            prop_assert_eq!((quick.end, quick.areas.last()), (plain.end, plain.areas.last()));
            prop_assert!((quick.cost - plain.cost).abs() <= plain.cost * 1e-6, "{} for {}", quick.cost, plain.cost);
        }
    }
}
