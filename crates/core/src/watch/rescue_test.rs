use super::*;
use crate::World;
use crate::testing::{cell, corridor, drawn, middle, set, with_hatch};
use crate::watch::Errand;
use crate::watch::test_support::robot;

fn spots(world: &mut World, errand: Errand, position: Vec3) -> Vec<Vec3> {
    set(world, "rescue", "on");
    let spots = world.rescue_spots(&robot(errand, position)).unwrap();
    spots.into_iter().map(|spot| spot - Vec3::Z * 18.0).collect()
}

#[test]
fn nobody_is_moved_unless_the_operator_asks_and_the_mode_is_on() {
    let (mut world, bot) = (corridor(0, &[]), robot(Errand::Bomb, middle(20, 0)));
    assert_eq!(world.rescue_spots(&bot), Ok(vec![]));
    set(&mut world, "mode", "observe");
    assert_eq!(spots(&mut world, Errand::Bomb, bot.position), []);
}

#[test]
fn the_spots_follow_its_own_route_past_other_traps_and_end_within_reach() {
    let mut world = corridor(0, &[50]);
    world.record_stuck(cell(19, 0)).unwrap();
    let toward_hatch: Vec<_> = (10..=18).rev().map(|column| middle(column, 0)).collect();
    assert_eq!(spots(&mut world, Errand::Bomb, middle(20, 0)), toward_hatch);
    assert_eq!(spots(&mut world, Errand::Nest(0), middle(20, 0))[0], middle(21, 0));
}

#[test]
fn a_rescue_is_no_short_cut_through_a_wall() {
    let mut world = with_hatch(&drawn(&["......", "#####.", "......"]));
    set(&mut world, "rescue_distance", "250");
    assert_eq!(spots(&mut world, Errand::Bomb, middle(0, 2)), [middle(1, 2), middle(2, 2)]);
}

#[test]
fn one_in_a_pit_goes_to_the_nearest_area_with_a_route() {
    let mut world = with_hatch(&drawn(&["....", "####", "##.#"]));
    assert_eq!(spots(&mut world, Errand::Bomb, middle(2, 2))[..2], [middle(2, 0), middle(1, 0)]);
}

#[test]
fn an_engineer_trapped_in_its_nests_area_goes_to_the_nest() {
    let mut world = corridor(0, &[20]);
    assert_eq!(spots(&mut world, Errand::Nest(0), middle(20, 0) + Vec3::X * 40.0), [middle(20, 0)]);
}

#[test]
fn a_hazard_is_no_place_for_a_rescue() {
    let mut world = corridor(0, &[]);
    world.mark_hazard(crate::Team::Blue, cell(2, 0), crate::tactics::Hazard::Deadly, 5.0, false).unwrap();
    assert_eq!(spots(&mut world, Errand::Bomb, middle(3, 0)), [middle(1, 0), middle(0, 0)]);
}
