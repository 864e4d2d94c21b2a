use super::*;
use crate::testing::{cell, change, corridor, drawn, middle, set, with_hatch};
use crate::{AreaId, Bomb, Metric, Quad, Side, World};

const BUILT: Buildings = Buildings { finished: true, damaged: false, lacks_teleporter: false, life: 0 };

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
fn the_clean_up_waits_for_the_teleporter() {
    let mut world = corridor(10, &[30]);
    change(&mut world, 0, |state| state.occupied = true);
    let sentry_only = Buildings { lacks_teleporter: true, ..BUILT };
    let steps = [(0.0, sentry_only), (4.0, Buildings::default()), (9.0, Buildings::default()), (10.0, BUILT)];
    let flags = steps.map(|(now, buildings)| step_with(&mut world, now, buildings, 0).destroys_stale);
    assert_eq!(flags, [false, false, false, true]);
}

#[test]
fn an_engineer_that_builds_no_teleporter_cleans_up_after_the_grace_time() {
    let mut world = corridor(10, &[30]);
    change(&mut world, 0, |state| state.occupied = true);
    let sentry_only = Buildings { lacks_teleporter: true, ..BUILT };
    let flags = [1.0, 5.9, 6.0, 7.0].map(|now| step_with(&mut world, now, sentry_only, 0).destroys_stale);
    assert_eq!(flags, [false, false, true, false]);
}

#[test]
fn an_engineer_cleans_up_once_in_its_life() {
    let mut world = corridor(10, &[30, 25]);
    let flags = [(0, 7), (1, 7), (1, 8)].map(|(nest, life)| {
        (0..2).for_each(|other| change(&mut world, other, |state| state.occupied = other == nest));
        step_with(&mut world, 0.0, Buildings { life, ..BUILT }, 0).destroys_stale
    });
    assert_eq!(flags, [true, false, true]);
}

/// The half seconds from `from` to `to` at which the game is left to choose, with so many engineers waiting.
/// Nest 0 must be the offer throughout.
fn unmasked_times(world: &mut World, from: u32, to: u32, waiting: u32) -> Vec<f64> {
    let times = (2 * from..2 * to).map(|half| f64::from(half) / 2.0);
    let is_unmasked = |&now: &f64| {
        let plan = step(world, now, waiting);
        assert_eq!(plan.offer, Some(0), "at {now}");
        !plan.masks
    };
    times.filter(is_unmasked).collect()
}

#[test]
fn an_engineer_that_never_asks_costs_a_short_trial_and_never_the_offer() {
    let mut world = corridor(10, &[30, 60, 70]);
    set(&mut world, "backward_range", "2500");
    assert_eq!(unmasked_times(&mut world, 0, 37, 1), [5.0, 5.5, 6.0, 6.5, 7.0]);
    // It may have begun to ask since.
    let plan = step(&mut world, 37.5, 1);
    assert_eq!((plan.masks, plan.backward_range), (false, 2500.0));
}

#[test]
fn the_only_free_nest_stays_on_offer() {
    let mut world = corridor(10, &[30]);
    assert_eq!(unmasked_times(&mut world, 0, 7, 1), []);
    assert_eq!(unmasked_times(&mut world, 7, 40, 0), []);
}

#[test]
fn a_nest_that_has_been_taken_before_needs_no_trial() {
    let mut world = corridor(10, &[30, 60]);
    occupy(&mut world, &[0]);
    change(&mut world, 0, |state| state.occupied = false);
    assert_eq!(unmasked_times(&mut world, 0, 60, 1), []);
}

#[test]
fn a_newcomer_ends_a_trial_and_gets_the_offer() {
    let mut world = corridor(10, &[30, 60]);
    assert_eq!(unmasked_times(&mut world, 0, 6, 1), [5.0, 5.5]);
    assert_eq!(unmasked_times(&mut world, 6, 9, 2), [8.5]);
}

#[test]
fn a_death_among_the_waiting_puts_the_rest_on_trial_again() {
    let mut world = corridor(10, &[30, 60]);
    unmasked_times(&mut world, 0, 10, 1);
    assert_eq!(unmasked_times(&mut world, 10, 11, 2), []);
    assert_eq!(unmasked_times(&mut world, 11, 13, 1), [12.5]);
}

#[test]
fn a_trial_says_nothing_of_a_request_that_the_game_could_not_answer() {
    // The game has no nest for a teleporting engineer until the bomb is within 3000 of the second.
    let mut world = corridor(10, &[50, 60]);
    change(&mut world, 0, |state| state.stale = true);
    assert_eq!(unmasked_times(&mut world, 0, 10, 1).len(), 5);
    world.set_bombs(&[Bomb::at(middle(35, 0))]).unwrap();
    assert_eq!(unmasked_times(&mut world, 10, 20, 1), [10.0, 10.5, 11.0, 11.5, 12.0]);
}

#[test]
fn a_nest_is_blamed_when_the_engineer_takes_another_and_is_then_the_last_resort() {
    let mut world = corridor(10, &[30, 60, 70]);
    assert_eq!(unmasked_times(&mut world, 0, 6, 1), [5.0, 5.5]);
    change(&mut world, 2, |state| state.occupied = true);
    let plan = step(&mut world, 6.0, 0);
    assert_eq!((plan.offer, plan.masks), (Some(1), true));
    assert_eq!(step(&mut world, 100.0, 0).offer, Some(1));
    change(&mut world, 1, |state| state.occupied = true);
    assert_eq!(step(&mut world, 101.0, 0).offer, Some(0));
}

#[test]
fn no_policy_offers_a_teleporting_engineer_a_blocked_nest() {
    for policy in ["nearest", "lists"] {
        let mut world = corridor(10, &[60, 5]);
        set(&mut world, "policy", policy);
        change(&mut world, 0, |state| state.blocked = true);
        assert_eq!(step(&mut world, 0.0, 0).offer, Some(1), "{policy}");
        change(&mut world, 1, |state| state.blocked = true);
        let plan = step(&mut world, 0.0, 0);
        assert_eq!((plan.offer, plan.walkers_only), (Some(0), true), "{policy}");
    }
}

#[test]
fn the_games_own_rule_stands_in_where_the_policy_has_no_nest() {
    // A gate cuts the nest off from the hatch, which the game's distance ignores.
    let mut world = corridor(10, &[30]);
    world.set_blocked(cell(20, 0), true).unwrap();
    assert!(world.probe_nest(Engineer::Walk).unwrap().is_err());
    let plan = step(&mut world, 0.0, 0);
    assert_eq!((plan.offer, plan.masks, plan.walkers_only), (Some(0), true, false));
}

#[test]
fn a_mesh_past_the_stock_floods_limit_is_steered() {
    // Beside a corridor lies a chain that the flood sweeps again for each of its areas.
    let (mut builder, count) = (drawn(&[&".".repeat(100)]), 9000);
    let (link, detour) = (|i: u32| AreaId(10_000 + i), |i: u32| AreaId(20_000 + i));
    for i in 1..=count {
        for (id, at) in [(link(i), [0.0, -5000.0 - i as f32 * 0.01]), (detour(i), [i as f32 * 50.0, -5000.0])]
        {
            builder.add_area(id, Quad::flat(at, at, 0.0), 0).unwrap();
        }
    }
    builder.add_link(cell(0, 0), link(1), Side::North).unwrap();
    for i in (2..=count).rev() {
        for (from, to) in [(link(1), detour(i)), (detour(i), link(i)), (link(i - 1), link(i))] {
            builder.add_link(from, to, Side::North).unwrap();
        }
    }
    let mut world = with_hatch(&builder);
    assert!(matches!(world.distance(cell(1, 0), Metric::Stock), Err(Error::Limit { .. })));
    world.set_bombs(&[Bomb::at(middle(10, 0))]).unwrap();
    for column in [90, 30] {
        world.add_nest("", middle(column, 0)).unwrap();
    }
    occupy(&mut world, &[0]);
    let plan = step(&mut world, 9.0, 0);
    assert_eq!((plan.offer, plan.masks, plan.evicts), (Some(1), true, false));
    assert_eq!(world.stock_allows(1, 0.0, 3000.0, 1300.0), Ok(None));

    // The only free nest lies ahead of the bomb by route, but the game's own distance may put it behind.
    set(&mut world, "teleport_ahead", "off");
    world.set_bombs(&[Bomb::at(middle(60, 0))]).unwrap();
    assert!(!step(&mut world, 10.0, 0).masks);

    for (policy, metric) in [("stock", "auto"), ("nearest", "stock")] {
        set(&mut world, "policy", policy);
        set(&mut world, "metric", metric);
        let plan = step(&mut world, 11.0, 1);
        assert_eq!((plan.offer, plan.masks, plan.backward_range), (None, false, 3000.0));
    }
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
