use super::Verdict::*;
use super::*;
use crate::testing::{cell, change, corridor, drawn, middle, set, with_hatch};
use crate::{Bomb, Error, HintKind, Vec3, World, limits};

fn verdicts(world: &World, engineer: Engineer) -> Vec<Verdict> {
    world.nest_reports(engineer).unwrap().map(|report| report.verdict).collect()
}

#[test]
fn both_ends_of_the_band_are_strict_and_count_as_ahead() {
    let mut world = corridor(20, &[14, 15, 16, 49, 50, 51]);
    set(&mut world, "forward_range", "500");
    set(&mut world, "min_distance", "0");
    assert_eq!(verdicts(&world, Engineer::Walk), [Ahead, Ahead, Free, Free, Ahead, Behind]);
}

#[test]
fn a_nest_exactly_min_distance_away_is_not_too_close() {
    let mut world = corridor(20, &[33]);
    world.add_nest("", middle(33, 0) - Vec3::X * 0.5).unwrap();
    assert_eq!(verdicts(&world, Engineer::Walk), [Free, TooClose]);
}

#[test]
fn closeness_is_a_straight_line_in_three_dimensions() {
    let mut world = corridor(20, &[32]);
    world.add_nest("", middle(32, 0) + Vec3::Z * 500.0).unwrap();
    assert_eq!(verdicts(&world, Engineer::Walk), [TooClose, Free]);
}

#[test]
fn the_first_verdict_that_applies_is_given() {
    let mut world = corridor(20, &[21; 5]);
    for nest in 0..4 {
        change(&mut world, nest, |state| {
            (state.disabled, state.occupied, state.blocked, state.stale) =
                (nest < 1, nest < 2, nest < 3, true);
        });
    }
    assert_eq!(verdicts(&world, Engineer::Teleport), [Disabled, Occupied, Blocked, Stale, TooClose]);
    for engineer in [Engineer::Walk, Engineer::Teleported] {
        assert_eq!(verdicts(&world, engineer)[2], Stale, "only one about to teleport is blocked");
    }
}

#[test]
fn outside_the_band_stale_and_blocked_do_not_change_the_verdict() {
    let mut world = corridor(20, &[10, 60]);
    (0..2).for_each(|nest| change(&mut world, nest, |state| (state.stale, state.blocked) = (true, true)));
    assert_eq!(verdicts(&world, Engineer::Teleport), [Ahead, Behind]);
}

#[test]
fn a_nest_on_an_island_has_no_route_but_takes_part_under_the_stock_metric() {
    let mut world = with_hatch(&drawn(&[".. ."]));
    world.set_bombs(&[Bomb::at(middle(0, 0))]).unwrap();
    world.add_nest("island", middle(3, 0)).unwrap();
    world.add_nest("sky", middle(1, 0) + Vec3::Z * 1000.0).unwrap();
    assert_eq!(verdicts(&world, Engineer::Walk), [NoRoute, OffMesh]);
    set(&mut world, "metric", "stock");
    set(&mut world, "min_distance", "0");
    for (range, verdict) in [("1", Ahead), ("1.5", Free)] {
        set(&mut world, "forward_range", range);
        let report = world.nest_reports(Engineer::Walk).unwrap().next().unwrap();
        assert_eq!((report.verdict, report.distance, report.area), (verdict, None, Some(cell(3, 0))));
    }
}

#[test]
fn with_no_bomb_only_the_stock_policy_finds_nests_too_close_to_the_origin() {
    let mut world = corridor(0, &[5, 20]);
    world.set_bombs(&[]).unwrap();
    set(&mut world, "forward_range", "20000");
    assert_eq!(verdicts(&world, Engineer::Walk), [Free, Free]);
    set(&mut world, "policy", "stock");
    assert_eq!(verdicts(&world, Engineer::Walk), [TooClose, Free]);
}

#[test]
fn verdicts_follow_a_gate() {
    let mut world = corridor(10, &[30]);
    for (blocked, verdict) in [(false, Free), (true, NoRoute), (false, Free)] {
        world.set_blocked(cell(20, 0), blocked).unwrap();
        assert_eq!(verdicts(&world, Engineer::Walk), [verdict]);
    }
}

#[test]
fn hints_belong_to_nests_by_name_in_any_case() {
    let mut world = corridor(0, &[1]);
    let unnamed = world.add_nest("", Vec3::ZERO).unwrap();
    for name in ["nest11", "NEST1", "", "nest1"] {
        world.add_hint(HintKind::Sentry, name, Vec3::ZERO).unwrap();
    }
    assert_eq!(world.hints_of(0).unwrap().collect::<Vec<_>>(), [1, 3]);
    assert_eq!(world.hints_of(unnamed).unwrap().collect::<Vec<_>>(), [2]);
}

#[test]
fn one_nest_past_the_limit_is_refused() {
    let mut world = corridor(0, &[20; limits::NESTS]);
    assert_eq!(world.add_nest("", Vec3::ZERO), Err(Error::Limit { what: "nests", limit: 4096 }));
}
