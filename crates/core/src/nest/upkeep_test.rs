use super::*;
use crate::World;
use crate::testing::{change, corridor, set};

/// The band spans columns 21 to 49, and the engineer owns the first nest.
fn owner_of_first(policy: &str, nests: &[u32]) -> World {
    let mut world = corridor(20, nests);
    set(&mut world, "policy", policy);
    change(&mut world, 0, |state| state.occupied = true);
    world
}

fn moves(policy: &str, nests: &[u32], whole_for: Option<f32>) -> Option<usize> {
    owner_of_first(policy, nests).move_up(0, Engineer::Walk, whole_for).unwrap()
}

#[test]
fn he_moves_only_from_a_nest_that_has_fallen_behind() {
    assert_eq!(
        [10, 49, 50, 51].map(|own| moves("lists", &[own, 40], Some(9.0))),
        [None, None, None, Some(1)]
    );
}

#[test]
fn he_stays_while_a_building_is_damaged_and_under_nearest_for_5_seconds_more() {
    let times = [None, Some(0.0), Some(4.9), Some(5.0)];
    assert_eq!(times.map(|time| moves("stock", &[60, 40], time)), [None, Some(1), Some(1), Some(1)]);
    assert_eq!(times.map(|time| moves("nearest", &[60, 40], time)), [None, None, None, Some(1)]);
}

#[test]
fn he_stays_with_no_bomb_on_the_mesh() {
    let mut world = owner_of_first("lists", &[99, 40]);
    set(&mut world, "backward_range", "-1000");
    assert_eq!(world.move_up(0, Engineer::Walk, Some(9.0)), Ok(Some(1)));
    world.set_bombs(&[]).unwrap();
    assert_eq!(world.move_up(0, Engineer::Walk, Some(9.0)), Ok(None));
}

#[test]
fn under_nearest_it_moves_only_nearer_the_band() {
    assert_eq!(
        [55, 60, 70, 11, 10].map(|other| moves("nearest", &[60, other], Some(9.0))),
        [Some(1), None, None, Some(1), None]
    );
    assert_eq!(moves("lists", &[60, 70], Some(9.0)), Some(1));
}

#[test]
fn a_stale_nest_further_back_does_not_hide_a_nearer_one() {
    let mut world = owner_of_first("nearest", &[60, 70, 55]);
    change(&mut world, 1, |state| state.stale = true);
    assert_eq!(world.move_up(0, Engineer::Teleport, Some(9.0)), Ok(Some(2)));
}

#[test]
fn only_enabled_unowned_stale_nests_are_cleaned_up() {
    let mut world = owner_of_first("nearest", &[40, 41, 42, 43, 90]);
    [0, 1, 2, 4]
        .into_iter()
        .for_each(|nest| change(&mut world, nest, |state| (state.stale, state.disabled) = (true, nest == 1)));
    assert_eq!(world.stale_nests().collect::<Vec<_>>(), [2, 4]);
}
