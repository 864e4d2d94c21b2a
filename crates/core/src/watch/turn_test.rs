use glam::Vec3;

use crate::tactics::Goal;
use crate::tactics::test_support::add_spawn_room;
use crate::testing::{cell, corridor, drawn, middle, set, with_hatch};
use crate::watch::test_support::{gives_up_after, robot, turn, walk};
use crate::watch::{Action, ScriptAnswer};
use crate::{Team, World};

fn whole(seconds: Option<f64>) -> Option<u32> {
    seconds.map(|seconds| seconds as u32)
}

/// A road, with a pit beside its last column that can only be dropped into.
fn road_with_a_pit() -> World {
    let mut world = with_hatch(&drawn(&["999999", "     0"]));
    world.set_hatch(Some(middle(0, 0) + Vec3::Z * 90.0)).unwrap();
    world
}

#[test]
fn patience_is_ten_seconds_and_wears_down_to_five() {
    let (mut world, pinned) = (corridor(0, &[]), robot(middle(20, 0)));
    let seconds = [(); 6].map(|()| whole(gives_up_after(&mut world, &pinned)).unwrap());
    assert_eq!(seconds, [10, 9, 7, 6, 5, 5]);
}

#[test]
fn a_crowd_in_the_spawn_room_gets_ten_seconds_more() {
    let mut world = corridor(0, &[]);
    add_spawn_room(&mut world, Team::Blue, 20, 0);
    assert_eq!(whole(gives_up_after(&mut world, &robot(middle(20, 0)))), Some(20));
}

#[test]
fn the_slowest_giant_is_not_trapped_while_it_walks_even_away_from_the_hatch() {
    let (mut world, mut giant) = (corridor(0, &[]), robot(Vec3::ZERO));
    giant.look.top_speed = 16.0;
    walk(&mut world, &mut giant, (0..400).map(|turn| middle(20, 0) + Vec3::X * 3.0 * turn as f32));
}

#[test]
fn a_robot_that_asks_for_no_move_is_trapped_only_off_the_ground_and_out_of_the_water() {
    for (airborne, swims, gives_up) in [(false, false, false), (true, false, true), (true, true, false)] {
        let mut still = robot(middle(20, 0) + Vec3::Z * 30.0);
        (still.robot.heading, still.robot.airborne, still.look.swims) = (Vec3::ZERO, airborne, swims);
        assert_eq!(gives_up_after(&mut corridor(0, &[]), &still).is_some(), gives_up);
    }
}

#[test]
fn a_robot_that_fell_into_a_pit_gives_up_but_one_that_spawned_there_is_caged() {
    let (mut world, mut subject) = (road_with_a_pit(), robot(middle(5, 1)));
    assert_eq!(gives_up_after(&mut world, &subject), None);

    world.watch_spawned(subject.robot.bot);
    let road = (2..=5).map(|column| middle(column, 0) + Vec3::Z * 90.0);
    walk(&mut world, &mut subject, road.chain([middle(5, 1)]));
    subject.robot.heading = Vec3::ZERO;
    assert!(gives_up_after(&mut world, &subject).is_some());
    assert_eq!(world.penalty(cell(5, 1)).unwrap().stucks, 0);
}

#[test]
fn the_games_own_area_decides_whether_a_robot_has_a_route() {
    let (mut world, mut subject) = (road_with_a_pit(), robot(Vec3::ZERO));
    // The nearest area is the pit, but the game has the robot on the road, where it stands by choice.
    subject.look.answer = Some(ScriptAnswer { area: Some(cell(5, 0)), ..ScriptAnswer::default() });
    let road = (2..=5).map(|column| middle(column, 0) + Vec3::Z * 90.0);
    walk(&mut world, &mut subject, road.chain([middle(5, 1) + Vec3::Z * 40.0]));
    subject.robot.heading = Vec3::ZERO;
    assert_eq!(gives_up_after(&mut world, &subject), None);
}

#[test]
fn a_robot_that_another_plugin_gave_a_goal_is_left_to_it_unless_it_has_the_bomb() {
    let (mut world, mut subject) = (corridor(0, &[]), robot(middle(20, 0)));
    world.set_goal(subject.robot.bot, Goal::at(middle(50, 0))).unwrap();
    assert_eq!(gives_up_after(&mut world, &subject), None);
    subject.robot.carrier = true;
    assert!(gives_up_after(&mut world, &subject).is_some());
    assert_eq!(world.goal_state(subject.robot.bot).goal, Some(Goal::at(middle(50, 0))));
}

#[test]
fn a_robot_looks_for_a_gate_along_the_mean_of_its_steps() {
    let (mut world, mut subject) = (corridor(0, &[]), robot(middle(20, 0)));
    let mut step = |side| {
        subject.robot.set_command(400.0, side, 180.0);
        turn(&mut world, &subject)
    };
    [400.0, -400.0, 400.0, -400.0].map(&mut step).iter().for_each(|it| assert_eq!(it.action, Action::None));
    subject.robot.heading = Vec3::ZERO;
    crate::watch::test_support::wait(&mut world, 0.25);
    let action = world.report_robot(crate::watch::Event::Turn, &subject.robot).unwrap().action;
    let Action::Look { toward, .. } = action else { panic!("{action:?}") };
    assert!(toward.distance(middle(20, 0) - Vec3::X * 90.0) < 0.1, "{toward}");
}

#[test]
fn a_robot_that_hangs_over_an_open_street_is_never_removed() {
    let (mut world, mut subject) = (corridor(0, &[]), robot(Vec3::ZERO));
    set(&mut world, "rescue", "on");
    set(&mut world, "remove_after_rescues", "1");
    walk(&mut world, &mut subject, [middle(22, 0), middle(20, 0), middle(20, 0) + Vec3::Z * 300.0]);
    subject.robot.airborne = true;
    let actions: Vec<_> =
        (0..200).map(|_| turn(&mut world, &subject).action).filter(|&it| it != Action::None).collect();
    assert!(actions.len() > 2 && actions.iter().all(|&action| action == Action::Move));
}

#[test]
fn a_robot_that_walks_on_between_traps_is_never_removed() {
    let (mut world, mut subject) = (corridor(0, &[]), robot(Vec3::ZERO));
    set(&mut world, "rescue", "on");
    set(&mut world, "remove_after_rescues", "1");
    // The players cannot get past this.
    world.set_blocked_for(cell(5, 0), Team::Red, true).unwrap();
    let mut give_up_at = |columns: &[u32]| {
        walk(&mut world, &mut subject, columns.iter().map(|&column| middle(column, 0)));
        std::iter::repeat_with(|| turn(&mut world, &subject))
            .take(200)
            .find(|it| it.give_up.is_some())
            .unwrap()
            .action
    };
    assert_eq!(give_up_at(&[90]), Action::Move);
    assert_eq!(give_up_at(&[88, 86, 84, 82]), Action::Move);
    assert!(matches!(give_up_at(&[80, 82]), Action::Remove(_)));
}
