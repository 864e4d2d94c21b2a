use super::*;
use crate::testing::{change, corridor, drawn, middle, set, with_hatch};
use crate::{Bomb, World};

const BUILT: Buildings = Buildings { finished: true, damaged: false };

/// A step at this time, in which every owner has the same buildings.
fn step_with(world: &mut World, now: f64, buildings: Buildings, waiting: u32) -> Plan {
    world.set_time(now).unwrap();
    world.steer(&vec![buildings; world.nests().len()], waiting).unwrap()
}

fn step(world: &mut World, now: f64, waiting: u32) -> Plan {
    step_with(world, now, BUILT, waiting)
}

/// Occupies these nests at time 0.
fn occupy(world: &mut World, nests: &[usize]) {
    for &nest in nests {
        change(world, nest, |state| state.occupied = true);
    }
    step(world, 0.0, 0);
}

/// The stock distance above which the game moves an engineer, with the bomb in this column of a corridor.
fn limit(plan: Plan, bomb: u32) -> f32 {
    bomb as f32 * 100.0 + plan.backward_range
}

#[test]
fn one_nest_is_offered_with_ranges_that_take_in_everything() {
    let plan = step(&mut corridor(10, &[90, 30, 5]), 0.0, 0);
    assert_eq!((plan.offer, plan.masks, plan.walkers_only, plan.evicts), (Some(1), true, false, false));
    assert!(plan.forward_range >= 1e6 && plan.backward_range >= 1e6 && plan.min_distance <= 0.0);
}

#[test]
fn an_offer_stands_until_another_is_better() {
    let mut world = corridor(10, &[25, 28, 31, 34]);
    let first = step(&mut world, 0.0, 0).offer.unwrap();
    assert!((1..50).all(|now| step(&mut world, now.into(), 0).offer == Some(first)));
    let other = (first + 1) % 4;
    change(&mut world, other, |state| state.stale = true);
    assert_eq!(step(&mut world, 50.0, 0).offer, Some(other));
}

#[test]
fn what_a_teleporting_engineer_may_not_have_goes_to_walkers_alone() {
    let mut world = corridor(50, &[20]);
    assert!(!step(&mut world, 0.0, 0).walkers_only);
    set(&mut world, "teleport_ahead", "off");
    let plan = step(&mut world, 0.0, 0);
    assert_eq!((plan.offer, plan.walkers_only), (Some(0), true));
    assert!(plan.forward_range <= -1e6);
}

#[test]
fn the_stock_policy_only_sets_the_ranges() {
    let mut world = corridor(10, &[90, 30]);
    set(&mut world, "policy", "stock");
    set(&mut world, "backward_range", "2500");
    occupy(&mut world, &[0]);
    let plan = step(&mut world, 9.0, 0);
    assert!(!plan.masks && !plan.evicts);
    assert_eq!((plan.forward_range, plan.backward_range, plan.min_distance), (0.0, 2500.0, 1300.0));
}

#[test]
fn an_engineer_is_evicted_after_five_whole_seconds() {
    let mut world = corridor(10, &[90, 30]);
    occupy(&mut world, &[0]);
    assert!(!step(&mut world, 4.9, 0).evicts);
    assert!((limit(step(&mut world, 5.0, 0), 10) - 6000.0).abs() <= 1.0);
    assert!(!step_with(&mut world, 6.0, Buildings { damaged: true, ..BUILT }, 0).evicts);
    step(&mut world, 7.0, 0);
    assert!(!step(&mut world, 11.9, 0).evicts);
    assert!(step(&mut world, 12.0, 0).evicts);
}

#[test]
fn the_limit_spares_an_engineer_who_stays() {
    let mut world = corridor(10, &[90, 38, 26]);
    occupy(&mut world, &[0, 1]);
    assert!((limit(step(&mut world, 5.0, 0), 10) - 6400.0).abs() <= 1.0);
}

#[test]
fn nobody_is_evicted_without_a_nest_to_go_to() {
    for nests in [&[60][..], &[60, 90], &[60, 15]] {
        let mut world = corridor(10, nests);
        occupy(&mut world, &[0]);
        assert!(!step(&mut world, 5.0, 0).evicts, "{nests:?}");
    }
}

#[test]
fn the_mover_gets_its_own_pick_only_while_nobody_waits() {
    // A new engineer takes the nest behind. For the one in column 70 only the nest ahead is nearer the band.
    let mut world = corridor(20, &[70, 90, 15]);
    occupy(&mut world, &[0]);
    let (alone, shared) = (step(&mut world, 5.0, 0), step(&mut world, 5.0, 1));
    assert_eq!((alone.offer, alone.evicts), (Some(2), true));
    assert_eq!((shared.offer, shared.evicts), (Some(1), false));
}

#[test]
fn nobody_is_evicted_to_a_larger_stock_distance() {
    // Robots climb the ramp on the right. The game's flood drops off the ledge on the left.
    let wall = " ".repeat(58);
    let rows = ["9".repeat(60), format!("9{wall}6"), format!("9{wall}3"), ".".repeat(60)];
    for (column, evicts) in [(5, false), (50, true)] {
        let mut world = with_hatch(&drawn(&rows.each_ref().map(String::as_str)));
        world.set_bombs(&[Bomb::at(middle(2, 0))]).unwrap();
        world.add_nest("below", middle(column, 3)).unwrap();
        world.add_nest("above", middle(20, 0)).unwrap();
        occupy(&mut world, &[0]);
        let plan = step(&mut world, 5.0, 0);
        assert_eq!((plan.offer, plan.evicts), (Some(1), evicts));
    }
}

#[test]
fn stale_nests_go_once_for_each_engineer_who_finishes() {
    let mut world = corridor(10, &[30]);
    change(&mut world, 0, |state| state.occupied = true);
    let flags = [Buildings::default(), BUILT, BUILT, Buildings::default(), BUILT]
        .map(|buildings| step_with(&mut world, 0.0, buildings, 0).destroys_stale);
    assert_eq!(flags, [false, true, false, false, false]);
}

#[test]
fn untaken_offers_give_way_and_then_the_game_chooses() {
    let mut world = corridor(10, &[50, 60, 70, 80]);
    let offers = [0.0, 4.9, 5.0, 10.0].map(|now| step(&mut world, now, 1).offer);
    assert_eq!(offers, [Some(0), Some(0), Some(1), Some(2)]);
    let plan = step(&mut world, 15.0, 1);
    assert_eq!((plan.masks, plan.backward_range), (false, 3000.0));
    change(&mut world, 2, |state| state.occupied = true);
    assert!(step(&mut world, 16.0, 0).masks);
}

#[test]
fn a_nest_that_a_mover_leaves_untaken_is_still_offered_to_others() {
    let mut world = corridor(10, &[90, 30]);
    occupy(&mut world, &[0]);
    assert!(step(&mut world, 5.0, 0).evicts);
    let plan = step(&mut world, 10.0, 0);
    assert_eq!((plan.offer, plan.evicts), (Some(1), false));
    assert!(step(&mut world, 40.0, 0).evicts);
}

#[test]
fn only_the_mode_on_masks() {
    let mut world = corridor(10, &[30]);
    set(&mut world, "mode", "observe");
    let plan = step(&mut world, 0.0, 0);
    assert_eq!((plan.offer, plan.masks), (Some(0), false));
}

#[test]
fn an_engineer_who_never_asks_does_not_end_the_steering() {
    let mut world = corridor(10, &[50]);
    let masked: Vec<bool> = (0..60).map(|now| step(&mut world, now.into(), 1).masks).collect();
    assert!(!masked[7] && masked[12..].iter().all(|&masks| masks));
    assert_eq!(step(&mut world, 60.0, 1).offer, Some(0));
}

#[test]
fn a_veto_lasts_for_the_timeout_and_never_unmasks() {
    let mut world = corridor(10, &[50]);
    step(&mut world, 0.0, 1);
    world.replace_offer(None).unwrap();
    let plan = step(&mut world, 4.9, 1);
    assert_eq!((plan.offer, plan.masks), (None, true));
    assert!(world.replace_offer(None).is_err());
    assert_eq!(step(&mut world, 5.0, 1).offer, Some(0));
}

#[test]
fn a_replacement_lasts_until_it_is_taken() {
    let mut world = corridor(10, &[30, 90]);
    step(&mut world, 0.0, 0);
    world.replace_offer(Some(1)).unwrap();
    assert_eq!([1.0, 2.0].map(|now| step(&mut world, now, 0).offer), [Some(1); 2]);
    change(&mut world, 1, |state| state.occupied = true);
    assert_eq!(step(&mut world, 3.0, 0).offer, Some(0));
    assert!(world.replace_offer(Some(1)).is_err());
}

#[test]
fn buildings_are_needed_for_every_nest() {
    assert!(matches!(corridor(10, &[30]).steer(&[], 0), Err(Error::BadArgument(_))));
    assert_eq!(World::default().steer(&[], 0), Err(Error::NoMesh));
}
