use std::collections::BTreeMap;

use super::*;
use crate::World;
use crate::testing::{cell, change, corridor, set};

/// The bomb is in column 20, so that the band spans columns 21 to 49 and is free from 33 on.
fn world(policy: &str, nests: &[u32], stale: &[usize]) -> World {
    let mut world = corridor(20, nests);
    set(&mut world, "policy", policy);
    stale.iter().for_each(|&nest| change(&mut world, nest, |state| state.stale = true));
    world
}

fn tally(world: &mut World, engineer: Engineer, draws: usize) -> BTreeMap<usize, usize> {
    let mut counts = BTreeMap::new();
    (0..draws)
        .filter_map(|_| world.pick_nest(engineer).unwrap().ok())
        .for_each(|nest| *counts.entry(nest).or_default() += 1);
    counts
}

/// Every nest that many picks give, which must be the ones reported as candidates.
fn picked(world: &mut World, engineer: Engineer) -> Vec<usize> {
    let picked: Vec<usize> = tally(world, engineer, 100).into_keys().collect();
    let candidates = world.nest_reports(engineer).unwrap().enumerate().filter(|(_, report)| report.candidate);
    assert_eq!(picked, candidates.map(|(nest, _)| nest).collect::<Vec<_>>());
    assert_eq!(world.probe_nest(engineer).unwrap().is_ok(), !picked.is_empty());
    picked
}

#[test]
fn every_policy_takes_the_lists_in_order() {
    for policy in Policy::ALL {
        let mut world = world(policy.name(), &[10, 60, 40, 22], &[3]);
        for nest in (0..4).rev() {
            assert_eq!(picked(&mut world, Engineer::Walk), [nest], "{policy}");
            change(&mut world, nest, |state| state.occupied = true);
        }
        assert_eq!(world.pick_nest(Engineer::Walk), Ok(Err(NoNest::AllOccupied)));
    }
}

#[test]
fn picks_are_uniform() {
    // More than 64 nests, with others between them. 99.9% of fair runs have a chi-square under 111 (69 degrees).
    let nests: Vec<u32> = (0..140).map(|nest| if nest % 2 == 0 { 33 + nest % 16 } else { 60 }).collect();
    for policy in Policy::ALL {
        let counts = tally(&mut world(policy.name(), &nests, &[]), Engineer::Teleport, 3500);
        assert!(counts.keys().copied().eq((0..140).step_by(2)));
        let chi_square: f64 = counts.values().map(|&count| (count as f64 - 50.0).powi(2) / 50.0).sum();
        assert!(chi_square < 111.0, "{policy}: {chi_square}");
    }
}

#[test]
fn the_first_pick_is_uniform_over_consecutive_seeds() {
    let mut world = world("nearest", &[40, 41, 42, 43], &[]);
    let mut counts = [0f64; 4];
    for seed in 0..2000 {
        world.set_seed(seed);
        counts[world.pick_nest(Engineer::Walk).unwrap().unwrap()] += 1.0;
    }
    assert!(counts.iter().map(|count| (count - 500.0).powi(2) / 500.0).sum::<f64>() < 16.3, "{counts:?}");
}

#[test]
fn a_probe_draws_no_random_number() {
    let run = |probes| {
        let mut world = world("lists", &[40, 41, 42, 43], &[]);
        let pick = |_| {
            (0..probes).for_each(|_| world.probe_nest(Engineer::Teleport).unwrap().unwrap());
            world.pick_nest(Engineer::Teleport)
        };
        (0..20).map(pick).collect::<Vec<_>>()
    };
    assert_eq!(run(0), run(3));
}

#[test]
fn outside_the_band_lists_draws_among_the_stale_and_stock_takes_the_first() {
    for nests in [[60, 80, 70, 55], [1, 2, 3, 4]] {
        assert_eq!(picked(&mut world("lists", &nests, &[1, 2]), Engineer::Walk), [1, 2]);
        assert_eq!(picked(&mut world("stock", &nests, &[1, 2]), Engineer::Walk), [1]);
        assert_eq!(picked(&mut world("stock", &nests, &[]), Engineer::Walk), [0, 1, 2, 3]);
    }
    assert_eq!(
        picked(&mut world("stock", &[40, 41, 42], &[1, 2]), Engineer::Walk),
        [1, 2],
        "but in the band it draws"
    );
}

#[test]
fn the_stock_policy_keeps_teleporting_engineers_in_the_band() {
    for engineer in [Engineer::Teleport, Engineer::Teleported] {
        assert_eq!(world("stock", &[10, 60], &[]).pick_nest(engineer), Ok(Err(NoNest::OutOfBand)));
        assert_eq!(picked(&mut world("lists", &[10, 60], &[]), engineer), [1]);
    }
}

#[test]
fn teleport_ahead_opens_list_4_to_teleporting_engineers() {
    for policy in ["lists", "nearest"] {
        let mut world = world(policy, &[5], &[]);
        assert_eq!(picked(&mut world, Engineer::Teleport), [0]);
        set(&mut world, "teleport_ahead", "off");
        assert_eq!(world.pick_nest(Engineer::Teleport), Ok(Err(NoNest::OutOfBand)));
        assert_eq!(picked(&mut world, Engineer::Walk), [0]);
    }
}

#[test]
fn nearest_takes_stale_then_far_enough_from_the_bomb_then_nearest_the_band() {
    assert_eq!(picked(&mut world("nearest", &[80, 55, 70], &[]), Engineer::Walk), [1]);
    assert_eq!(picked(&mut world("nearest", &[80, 55, 70], &[0, 2]), Engineer::Walk), [2]);
    assert_eq!(picked(&mut world("nearest", &[19, 2, 7, 8], &[]), Engineer::Walk), [2]);
    assert_eq!(picked(&mut world("nearest", &[19, 2], &[0]), Engineer::Walk), [0]);
    assert_eq!(picked(&mut world("nearest", &[10, 19], &[]), Engineer::Walk), [1]);
}

#[test]
fn nearest_never_teleports_onto_a_blocked_nest() {
    let mut world = world("nearest", &[55, 5], &[]);
    change(&mut world, 0, |state| state.blocked = true);
    assert_eq!(
        (picked(&mut world, Engineer::Teleport), picked(&mut world, Engineer::Walk)),
        (vec![1], vec![0])
    );
    change(&mut world, 1, |state| state.blocked = true);
    assert_eq!(world.pick_nest(Engineer::Teleport), Ok(Err(NoNest::Blocked)));
}

#[test]
fn nearest_passes_over_a_stuck_prone_nest_while_its_list_has_another() {
    for columns in [[40, 41], [55, 70]] {
        let mut world = world("nearest", &[columns[0], columns[1], 5], &[]);
        world.record_stuck(cell(columns[0], 0)).unwrap();
        assert!(picked(&mut world, Engineer::Walk).contains(&0), "one stuck is only a cost");
        world.record_stuck(cell(columns[0], 0)).unwrap();
        assert_eq!(picked(&mut world, Engineer::Walk), [1]);
        change(&mut world, 1, |state| state.occupied = true);
        assert_eq!(picked(&mut world, Engineer::Walk), [0]);
    }
}

#[test]
fn a_nest_cools_for_30_seconds_or_until_the_next_round() {
    let mut world = world("nearest", &[40, 41], &[]);
    world.cool_nest(0).unwrap();
    world.set_time(29.9).unwrap();
    assert_eq!(picked(&mut world, Engineer::Walk), [1]);
    world.set_time(30.0).unwrap();
    assert_eq!(picked(&mut world, Engineer::Walk), [0, 1]);
    world.cool_nest(0).unwrap();
    let nests = world.nests().to_vec();
    world.clear_nests();
    nests.iter().rev().for_each(|nest| drop(world.add_nest(&nest.name, nest.origin)));
    assert_eq!(picked(&mut world, Engineer::Walk), [0], "the cool-down follows the nest to its new index");
    world.new_round();
    assert_eq!(picked(&mut world, Engineer::Walk), [0, 1]);
}

#[test]
fn no_nest_comes_with_its_reason() {
    let reason = |world: &World| world.probe_nest(Engineer::Teleport).unwrap().unwrap_err();
    assert_eq!(reason(&world("nearest", &[], &[])), NoNest::NoNests);
    let mut world = world("nearest", &[25], &[]);
    assert_eq!(reason(&world), NoNest::TooClose);
    world.set_blocked(cell(22, 0), true).unwrap();
    assert_eq!(reason(&world), NoNest::NoRoute);
    world.set_hatch(None).unwrap();
    assert_eq!(reason(&world), NoNest::NoHatch);
    change(&mut world, 0, |state| state.disabled = true);
    assert_eq!(reason(&world), NoNest::AllDisabled);
}
