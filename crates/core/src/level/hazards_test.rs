use super::Hazard::{Deadly, Smoke};
use crate::Team::{Blue, Red};
use crate::tactics::test_support::*;
use crate::testing::cell;
use crate::{AreaId, Error, World};

fn left(world: &World, column: u32) -> f32 {
    world.hazard_time_left(Red, cell(column, 0), false).unwrap()
}

#[test]
fn a_hazard_is_one_teams_and_ends_at_its_expiry() {
    let mut world = world(&row(3));
    world.set_time(10.0).unwrap();
    world.mark_hazard(Red, cell(1, 0), Deadly, 4.0, false).unwrap();
    assert_eq!(world.hazard_time_left(Blue, cell(1, 0), false), Ok(0.0));
    world.set_time(13.5).unwrap();
    assert_eq!([0, 1, 2].map(|column| left(&world, column)), [0.0, 0.5, 0.0]);
    world.set_time(14.0).unwrap();
    assert_eq!(left(&world, 1), 0.0);
}

#[test]
fn marking_again_keeps_the_later_expiry() {
    let mut world = world(&row(1));
    for (seconds, expected) in [(5.0, 5.0), (2.0, 5.0), (9.0, 9.0)] {
        world.mark_hazard(Red, cell(0, 0), Deadly, seconds, false).unwrap();
        assert_eq!(left(&world, 0), expected);
    }
    world.new_round();
    assert_eq!(left(&world, 0), 0.0);
    world.mark_hazard(Red, cell(0, 0), Deadly, 1.0, false).unwrap();
    assert_eq!(left(&world, 0), 1.0);
}

#[test]
fn only_smoke_can_be_ignored() {
    let mut world = world(&row(1));
    world.mark_hazard(Red, cell(0, 0), Smoke, 9.0, false).unwrap();
    world.mark_hazard(Red, cell(0, 0), Deadly, 2.0, false).unwrap();
    assert_eq!((left(&world, 0), world.hazard_time_left(Red, cell(0, 0), true)), (9.0, Ok(2.0)));
}

#[test]
fn a_hazard_spreads_once_to_what_is_completely_visible() {
    let mut builder = row(5);
    see(&mut builder, 0, " #+  ");
    see(&mut builder, 1, "    #");
    see(&mut builder, 3, "#    ");
    let mut world = world(&builder);
    world.mark_hazard(Red, cell(0, 0), Deadly, 3.0, true).unwrap();
    assert_eq!([0, 1, 2, 3, 4].map(|column| left(&world, column)), [3.0, 3.0, 0.0, 0.0, 0.0]);
}

#[test]
fn bad_input_marks_nothing() {
    let mut world = world(&row(1));
    assert_eq!(world.mark_hazard(Red, cell(0, 0), Deadly, 3.0, true), Err(Error::NoVisibility));
    assert_eq!(world.mark_hazard(Red, AreaId(9), Deadly, 3.0, false), Err(Error::UnknownArea(AreaId(9))));
    for seconds in [f32::NAN, f32::INFINITY, -1.0] {
        assert!(world.mark_hazard(Red, cell(0, 0), Deadly, seconds, false).is_err());
    }
    assert_eq!(left(&world, 0), 0.0);
}

#[test]
fn time_that_runs_backwards_revives_nothing() {
    let mut world = world(&row(1));
    world.mark_hazard(Red, cell(0, 0), Deadly, 3.0, false).unwrap();
    world.set_time(5.0).unwrap();
    assert!(matches!(world.set_time(1.0), Err(Error::TimeBackwards { .. })));
    assert_eq!(left(&world, 0), 0.0);
}
