use glam::Vec3;

use super::*;
use crate::tactics::Hazard;
use crate::tactics::test_support::*;
use crate::testing::{cell, corridor, drawn, middle};
use crate::{Engineer, Error, Team, World};

fn at_distance(distance: f32) -> Turn {
    Turn { distance: Some(distance), ..Turn::default() }
}

fn idle(world: &World) -> u32 {
    world.goal_state(id(1)).turns_without_progress
}

/// Ends turns in one place. Returns how many after the first it took, and how the goal ended.
fn stand(world: &mut World, position: Vec3, turn: &Turn) -> (u32, Progress) {
    let mut turns = (0..1000).map(|number| (number, world.end_turn(&red(position), turn).unwrap()));
    turns.find(|(_, progress)| *progress != Progress::Pursuing).unwrap_or((1000, Progress::Pursuing))
}

fn pursuing(goal: Goal) -> World {
    let mut world = world(&row(30));
    world.set_goal(id(1), goal).unwrap();
    world
}

#[test]
fn a_bot_holds_on_at_turn_40_and_gives_up_at_41() {
    let mut world = pursuing(Goal::at(middle(9, 0)));
    for turn in 0..=40 {
        assert_eq!(world.end_turn(&red(middle(2, 0)), &Turn::default()), Ok(Progress::Pursuing));
        assert_eq!(idle(&world), turn);
    }
    let gave_up = Progress::GaveUp { advice: Advice::Hold, charged: Some(cell(2, 0)) };
    assert_eq!(world.end_turn(&red(middle(2, 0)), &Turn::default()), Ok(gave_up));
    assert_eq!(world.end_turn(&red(middle(2, 0)), &Turn::default()), Ok(Progress::NoGoal));
    assert_eq!((stucks(&world, 2), idle(&world)), (1, 0));
}

#[test]
fn patience_falls_by_five_to_twenty_and_spawning_restores_it() {
    let mut world = world(&row(30));
    for patience in [40, 35, 30, 25, 20, 20] {
        assert_eq!(world.goal_state(id(1)).patience, patience);
        world.set_goal(id(1), Goal::at(middle(9, 0))).unwrap();
        assert_eq!(stand(&mut world, middle(2, 0), &at_distance(5.0)).0, patience + 1);
    }
    assert_eq!(world.goal_state(id(2)).patience, 40);
    world.bot_spawned(id(1));
    assert_eq!(world.goal_state(id(1)).patience, 40);
}

#[test]
fn reaching_or_ending_a_goal_costs_no_patience() {
    let mut world = pursuing(Goal { radius: 100.0, ..Goal::at(middle(9, 0)) });
    assert_eq!(world.end_turn(&red(middle(8, 0) - Vec3::X), &Turn::default()), Ok(Progress::Pursuing));
    assert_eq!(world.end_turn(&red(middle(8, 0)), &Turn::default()), Ok(Progress::Reached));
    world.set_goal(id(1), Goal::at(middle(9, 0))).unwrap();
    world.end_goal(id(1));
    assert_eq!((world.goal_state(id(1)).goal, world.goal_state(id(1)).patience), (None, 40));
}

#[test]
fn the_callers_distance_must_only_be_strictly_closer_than_ever() {
    let mut world = pursuing(Goal::at(middle(9, 0)));
    for (distance, turns) in [(50.0, 0), (50.0, 1), (80.0, 2), (60.0, 3), (49.99, 0)] {
        world.end_turn(&red(middle(2, 0)), &at_distance(distance)).unwrap();
        assert_eq!(idle(&world), turns);
    }
}

#[test]
fn the_travel_distance_must_gain_eight_units() {
    let mut world = pursuing(Goal::at(middle(9, 0)));
    for (gain, turns) in [(0.0, 0), (4.0, 1), (7.5, 2), (8.0, 0), (15.0, 1)] {
        world.end_turn(&red(middle(2, 0) + Vec3::X * gain), &Turn::default()).unwrap();
        assert_eq!(idle(&world), turns);
    }
    assert_eq!(world.goal_state(id(1)).closest, Some(692.0));
}

#[test]
fn the_way_around_a_wall_is_progress() {
    let mut world = world(&drawn(&["......", "#####.", "......"]));
    world.set_goal(id(1), Goal::at(middle(0, 2))).unwrap();
    for step in 0..20 {
        world.end_turn(&red(middle(0, 0) + Vec3::X * 20.0 * step as f32), &Turn::default()).unwrap();
        assert_eq!(idle(&world), 0, "step {step}");
    }
}

#[test]
fn a_goal_that_cannot_be_reached_is_approached_and_then_given_up() {
    let mut world = world(&drawn(&["...#."]));
    world.set_goal(id(1), Goal::at(middle(4, 0))).unwrap();
    for column in 0..2 {
        world.end_turn(&red(middle(column, 0)), &Turn::default()).unwrap();
        assert_eq!(idle(&world), 0);
    }
    assert_eq!(stand(&mut world, middle(2, 0), &Turn::default()).0, 41);
}

#[test]
fn a_gate_that_opens_onto_a_long_way_round_does_not_hide_progress() {
    let mut world = world(&drawn(&["......", "#####.", "......"]));
    world.set_blocked(cell(5, 1), true).unwrap();
    world.set_goal(id(1), Goal::at(middle(0, 2))).unwrap();
    world.end_turn(&red(middle(0, 0)), &Turn::default()).unwrap();
    world.clear_blocked();
    for column in [0, 1] {
        world.end_turn(&red(middle(column, 0)), &Turn::default()).unwrap();
    }
    assert_eq!(idle(&world), 0);
}

#[test]
fn a_detour_sets_the_goal_anew_only_when_asked() {
    for takes_detours in [true, false] {
        let mut world = pursuing(Goal { takes_detours, ..Goal::at(middle(0, 0)) });
        let away = |step: u32| red(middle(2, 0) + Vec3::X * 15.0 * step as f32);
        let held =
            (0..100).all(|step| world.end_turn(&away(step), &Turn::default()) == Ok(Progress::Pursuing));
        assert_eq!(held, takes_detours);
    }
    let mut world = pursuing(Goal { takes_detours: true, ..Goal::at(middle(0, 0)) });
    assert_eq!(stand(&mut world, middle(2, 0), &Turn::default()).0, 41);
}

#[test]
fn excused_turns_do_not_count() {
    let mut world = pursuing(Goal::at(middle(9, 0)));
    assert_eq!(
        stand(&mut world, middle(2, 0), &Turn { excused: true, ..Turn::default() }).1,
        Progress::Pursuing
    );
    assert_eq!(idle(&world), 0);
}

#[test]
fn giving_up_during_an_episode_adds_no_stuck() {
    let mut world = pursuing(Goal::at(middle(9, 0)));
    world.bot_stuck(id(1), middle(2, 0)).unwrap();
    assert!(matches!(
        stand(&mut world, middle(2, 0), &Turn::default()).1,
        Progress::GaveUp { charged: None, .. }
    ));
    assert_eq!(stucks(&world, 2), 1);
}

#[test]
fn death_and_a_new_round_end_a_goal() {
    let mut world = pursuing(Goal::at(middle(9, 0)));
    world.set_goal(id(2), Goal::at(middle(9, 0))).unwrap();
    world.bot_died(id(1), None).unwrap();
    assert_eq!([1, 2].map(|bot| world.goal_state(id(bot)).goal.is_some()), [false, true]);
    world.new_round();
    assert_eq!(world.goal_state(id(2)).goal, None);
}

fn advice(world: &mut World, kind: GoalKind, turn: Turn) -> Advice {
    world.set_goal(id(1), Goal { kind, ..Goal::at(middle(4, 0)) }).unwrap();
    match stand(world, middle(2, 0), &turn).1 {
        Progress::GaveUp { advice, .. } => advice,
        other => panic!("{other:?}"),
    }
}

#[test]
fn advice_fits_the_surroundings() {
    let mut builder = row(5);
    see(&mut builder, 4, "  +");
    let mut world = world(&builder);
    let free = Turn { has_objective: true, ..Turn::default() };
    let [seen, unseen] = [4, 0].map(|column| Turn { threat: Some(middle(column, 0).into()), ..free });
    assert_eq!(advice(&mut world, GoalKind::Other, Turn::default()), Advice::Hold);
    assert_eq!(advice(&mut world, GoalKind::Objective, free), Advice::Hold);
    assert_eq!(advice(&mut world, GoalKind::Other, unseen), Advice::HeadForObjective);
    assert_eq!(advice(&mut world, GoalKind::Other, seen), Advice::TakeCover);
    world.mark_hazard(Team::Red, cell(2, 0), Hazard::Deadly, 5.0, false).unwrap();
    assert_eq!(advice(&mut world, GoalKind::Other, seen), Advice::LeaveHazard);
}

#[test]
fn a_nest_given_up_on_cools_for_thirty_seconds() {
    let picks_it = |world: &mut World| (0..40).any(|_| world.pick_nest(Engineer::Walk) == Ok(Ok(0)));
    let mut world = corridor(10, &[30, 32]);
    assert_eq!(advice(&mut world, GoalKind::Nest(0), Turn::default()), Advice::PickAnotherNest);
    world.set_time(29.9).unwrap();
    assert!(!picks_it(&mut world));
    world.set_time(30.0).unwrap();
    assert!(picks_it(&mut world));
    assert_eq!(advice(&mut corridor(10, &[30]), GoalKind::Nest(0), Turn::default()), Advice::Hold);
}

#[test]
fn bad_input_changes_no_goal() {
    let goal = Goal::at(middle(9, 0));
    let mut world = pursuing(goal);
    assert_eq!(world.set_goal(id(1), Goal { kind: GoalKind::Nest(3), ..goal }), Err(Error::UnknownNest(3)));
    assert_eq!(world.set_goal(id(1), Goal::at(AreaId(99))), Err(Error::UnknownArea(AreaId(99))));
    assert!(world.set_goal(id(1), Goal { radius: f32::NAN, ..goal }).is_err());
    assert!(world.end_turn(&red(middle(2, 0)), &at_distance(f32::NAN)).is_err());
    assert!(world.end_turn(&Bot::at(middle(2, 0)), &Turn::default()).is_err());
    assert_eq!((world.goal_state(id(1)).goal, world.goal_state(id(1)).closest), (Some(goal), None));
}

/// The turn on which a bot gives up a goal that moves every turn; both are given as columns.
fn chase(bot_at: impl Fn(u32) -> u32, goal_at: impl Fn(u32) -> u32) -> Option<u32> {
    let mut world = world(&row(200));
    world.set_goal(id(1), Goal::at(middle(goal_at(0), 0))).unwrap();
    (1..=90).find(|&turn| {
        assert_eq!(world.move_goal(id(1), middle(goal_at(turn), 0)), Ok(true));
        let progress = world.end_turn(&red(middle(bot_at(turn), 0)), &Turn::default()).unwrap();
        progress != Progress::Pursuing
    })
}

#[test]
fn a_wedged_chaser_gives_up_however_its_goal_moves() {
    // The first turn is progress, and the patience of 40 is exceeded 41 turns later.
    assert_eq!(chase(|_| 0, |turn| 150 - turn), Some(42));
    assert_eq!(chase(|_| 0, |turn| 50 + turn), Some(42));
    assert_eq!(chase(|_| 0, |turn| 50 + turn % 2), Some(42));
}

#[test]
fn a_chaser_that_walks_keeps_a_goal_that_outruns_it() {
    assert_eq!(chase(|turn| turn, |turn| 10 + 2 * turn), None);
    assert_eq!(world(&row(1)).move_goal(id(1), middle(0, 0)), Ok(false));
}

#[test]
fn giving_up_a_goal_with_no_route_charges_no_stuck() {
    for distance in [None, Some(300.0)] {
        let mut world = world(&drawn(&[".. ."]));
        world.set_goal(id(1), Goal::at(middle(3, 0))).unwrap();
        let turns =
            (0..42).map(|_| world.end_turn(&red(middle(0, 0)), &Turn { distance, ..Turn::default() }));
        assert_eq!(turns.last(), Some(Ok(Progress::GaveUp { advice: Advice::Hold, charged: None })));
        assert_eq!(stucks(&world, 0), 0);
    }
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(40))]

    #[test]
    fn a_turn_measures_what_a_fresh_path_does_wherever_the_bot_has_been(
        heights in proptest::collection::vec(proptest::collection::vec(0f32..90.0, 6), 6),
        moves in proptest::collection::vec((0..6u32, 0..6u32, 0..12u8), 60),
    ) {
        let heights: Vec<Vec<_>> = heights.into_iter().map(|row| row.into_iter().map(Some).collect()).collect();
        let mut world = world(&crate::testing::grid(&heights));
        for (column, row, event) in moves {
            let bot = red(cell(column, row));
            if event == 0 {
                world.set_blocked(cell(row, column), true).unwrap();
                continue;
            }
            world.set_goal(id(1), Goal { radius: -1.0, ..Goal::at(cell(5, 5)) }).unwrap();
            world.end_turn(&bot, &Turn::default()).unwrap();
            let goal = world.mesh().area(cell(5, 5)).unwrap().center();
            let path = world.find_path(&bot, &crate::tactics::PathRequest::to(cell(5, 5))).unwrap();
            let fresh = path.length + path.waypoints.last().unwrap().position.distance(goal);
            proptest::prop_assert!((world.goal_state(id(1)).closest.unwrap() - fresh).abs() < 0.01);
        }
    }
}
