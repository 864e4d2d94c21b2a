use crate::tactics::test_support::*;
use crate::tactics::{Bot, Hazard, PathRequest, Search};
use crate::testing::{cell, drawn, set};
use crate::{Error, Team, World};

/// From the first area to the third is 200 along the first row, and 400 by way of the second.
fn two_rows() -> World {
    world(&drawn(&["...", "..."]))
}

fn cost(world: &mut World, from: u32, to: u32, ignore_penalties: bool) -> f32 {
    let (bot, request) = (red(cell(from, 0)), PathRequest::to(cell(to, 0)));
    if ignore_penalties {
        world.find_path(&bot, &PathRequest { ignore_penalties: true, ..request }).unwrap().cost
    } else {
        world.find_path(&bot, &request).unwrap().cost
    }
}

#[test]
fn an_added_area_cost_is_paid_until_a_way_around_is_cheaper() {
    let mut world = two_rows();
    world.set_area_cost(cell(1, 0), 150.0).unwrap();
    assert_eq!((cost(&mut world, 0, 2, false), cost(&mut world, 0, 1, false)), (350.0, 250.0));
    world.set_area_cost(cell(1, 0), 250.0).unwrap();
    world.new_round();
    assert_eq!((cost(&mut world, 0, 2, false), world.area_cost(cell(1, 0))), (400.0, Ok(250.0)));
    world.clear_costs();
    assert_eq!(cost(&mut world, 0, 2, false), 200.0);
}

#[test]
fn an_added_link_cost_is_paid_in_one_direction() {
    let mut world = two_rows();
    world.set_link_cost(cell(0, 0), cell(1, 0), 70.0).unwrap();
    assert_eq!((cost(&mut world, 0, 2, false), cost(&mut world, 2, 0, false)), (270.0, 200.0));
    assert_eq!(world.link_cost(cell(0, 0), cell(1, 0)), Ok(70.0));
    world.new_map(world.mesh().clone());
    assert_eq!(cost(&mut world, 0, 2, false), 200.0);
}

#[test]
fn bad_costs_and_missing_links_are_refused() {
    let mut world = two_rows();
    assert!(matches!(world.set_area_cost(cell(1, 0), f32::NAN), Err(Error::NotFinite(_))));
    assert!(matches!(world.set_area_cost(cell(1, 0), -1.0), Err(Error::BadArgument(_))));
    let missing = world.set_link_cost(cell(0, 0), cell(2, 0), 1.0).unwrap_err();
    assert_eq!(missing.to_string(), "no link leads from area 1 to area 3");
    assert_eq!(cost(&mut world, 0, 2, false), 200.0);
}

#[test]
fn a_path_that_ignores_penalties_still_pays_added_costs_and_heeds_hazards() {
    let mut world = two_rows();
    add_stucks(&mut world, cell(1, 0), 1);
    world.record_death(cell(2, 0)).unwrap();
    world.reserve(id(2), Team::Red, [cell(2, 0)].into_iter()).unwrap();
    world.set_area_cost(cell(1, 0), 5.0).unwrap();
    assert_eq!((cost(&mut world, 0, 2, false), cost(&mut world, 0, 2, true)), (400.0 + 10.0 + 50.0, 205.0));
    world.mark_hazard(Team::Red, cell(1, 0), Hazard::Deadly, 5.0, false).unwrap();
    let request = PathRequest { avoid_hazards: true, ..PathRequest::to(cell(2, 0)) };
    assert_eq!(
        world.find_path(&red(cell(0, 0)), &PathRequest { ignore_penalties: true, ..request }).unwrap().cost,
        400.0
    );
}

#[test]
fn remembered_stucks_fade_from_paths_round_by_round_and_never_reach_the_searches() {
    let costs_by_round = |memory: &str| {
        let mut world = world(&row(3));
        set(&mut world, "stuck_memory", memory);
        add_stucks(&mut world, cell(1, 0), 4);
        [(); 3].map(|()| {
            world.new_round();
            assert_eq!(world.penalty(cell(1, 0)).unwrap().stucks, 0);
            assert_eq!(world.search(&Bot::at(cell(0, 0)), Search::Escape).unwrap().skipped, []);
            assert_eq!(cost(&mut world, 0, 2, true), 200.0);
            cost(&mut world, 0, 2, false)
        })
    };
    assert_eq!(costs_by_round("0"), [200.0; 3]);
    assert_eq!(costs_by_round("0.5"), [2200.0, 1200.0, 700.0]);
}
