use crate::testing::{change, corridor};
use crate::{Error, World};

fn allowed(world: &World, backward_range: f32) -> Vec<usize> {
    let allows = |&nest: &usize| world.stock_allows(nest, 0.0, backward_range, 1300.0) == Ok(Some(true));
    (0..world.nests().len()).filter(allows).collect()
}

#[test]
fn the_game_draws_from_the_band_that_its_own_ranges_give() {
    // The nests are too close, in the band twice, behind it twice, and ahead.
    let world = corridor(10, &[15, 25, 35, 60, 90, 5]);
    assert_eq!(allowed(&world, 3000.0), [1, 2]);
    assert_eq!(allowed(&world, 2000.0), [1]);
    assert_eq!(allowed(&world, 1000.0), [1, 2, 3, 4]);
}

#[test]
fn a_blocked_stale_nest_goes_to_a_walker_and_the_next_to_a_teleporter() {
    let mut world = corridor(10, &[25, 35, 60]);
    change(&mut world, 0, |state| state.stale = true);
    assert_eq!(allowed(&world, 3000.0), [0]);
    change(&mut world, 0, |state| state.blocked = true);
    assert_eq!(allowed(&world, 3000.0), [0, 1]);
}

#[test]
fn bad_arguments_are_refused() {
    let world = corridor(10, &[25]);
    assert_eq!(world.stock_allows(1, 0.0, 0.0, 0.0), Err(Error::UnknownNest(1)));
    assert!(matches!(world.stock_allows(0, 0.0, f32::NAN, 0.0), Err(Error::NotFinite(_))));
}
