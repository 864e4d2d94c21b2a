use glam::Vec3;

use crate::tactics::{Advice, Goal};
use crate::testing::{cell, corridor, drawn, middle, set, with_hatch};
use crate::watch::test_support::{gives_up_on_turn, robot, turn};
use crate::watch::{Errand, WatchedBot};
use crate::{Team, World};

/// A turn is a quarter of a second. After those of the wait, one sets the goal and the 41st exceeds the patience.
const ON_THE_ROAD: u32 = 4 + 42;
const IN_SPAWN: u32 = 40 + 42;

fn pinned(column: usize) -> WatchedBot {
    robot(Errand::Attack, middle(column as _, 0))
}

/// Columns 58 to 62 are the robots' spawn room.
fn corridor_with_spawn() -> World {
    let mut world = corridor(0, &[]);
    world.add_spawn_point(Team::Blue, middle(60, 0)).unwrap();
    let (mins, maxs) = (middle(58, 0) - 40.0, middle(62, 0) + 40.0);
    let inside = vec![true; world.spawn_room_probes(mins, maxs).unwrap().len()];
    assert_eq!(world.add_spawn_room(mins, maxs, &inside), Ok(Some(Team::Blue)));
    world
}

fn advice_on_giving_up(world: &mut World, bot: &WatchedBot) -> Advice {
    (0..IN_SPAWN).find_map(|_| turn(world, bot)).unwrap().advice
}

fn removing_after_two_rescues() -> World {
    let mut world = corridor(0, &[]);
    set(&mut world, "rescue", "on");
    set(&mut world, "remove_after_rescues", "2");
    world
}

#[test]
fn an_ordinary_robot_gives_up_on_the_road_and_later_in_the_spawn_room() {
    let mut world = corridor_with_spawn();
    assert_eq!(gives_up_on_turn(&mut world, &pinned(20)), Some(ON_THE_ROAD));
    assert_eq!(world.penalty(cell(20, 0)).unwrap().stucks, 1);

    world.watch_spawned(pinned(60).bot);
    assert_eq!(gives_up_on_turn(&mut world, &pinned(60)), Some(IN_SPAWN));
    assert_eq!(world.penalty(cell(60, 0)).unwrap().stucks, 0);
}

#[test]
fn a_robot_that_walks_has_no_goal_and_a_very_slow_one_never_gives_up() {
    let mut world = corridor(0, &[]);
    for column in (10..60).rev() {
        turn(&mut world, &pinned(column));
        assert_eq!(world.goal_state(pinned(0).bot).goal, None);
    }
    // 4 units a second toward the hatch, and then 20 away from it.
    for (column, stride) in [(40, -1.0), (50, 5.0)] {
        for step in 0..400 {
            let position = middle(column, 0) + Vec3::X * stride * step as f32;
            assert_eq!(turn(&mut world, &robot(Errand::Attack, position)), None, "step {step}");
        }
    }
}

#[test]
fn a_robot_that_rests_between_shuffles_is_not_trapped_but_one_that_only_plans_again_is() {
    for (rest_turns, gives_up) in [(8, true), (14, false)] {
        let mut world = corridor(0, &[]);
        let has_given_up = (0..1200).any(|step| {
            let moving = step % (8 + rest_turns) < 8;
            turn(&mut world, &WatchedBot { moving, ..pinned(20) }).is_some()
        });
        assert_eq!(has_given_up, gives_up, "resting for {rest_turns} turns");
    }
}

#[test]
fn an_ordinary_robot_that_is_held_fights_stands_or_waits_at_a_gate_never_gives_up() {
    let bot = pinned(31);
    let excused = [
        WatchedBot { held: true, ..bot },
        WatchedBot { fighting: true, ..bot },
        WatchedBot { moving: false, ..bot },
    ];
    for bot in excused {
        assert_eq!(gives_up_on_turn(&mut corridor(0, &[]), &bot), None);
    }
    let mut world = corridor(0, &[]);
    world.set_blocked(cell(30, 0), true).unwrap();
    assert_eq!(gives_up_on_turn(&mut world, &bot), None);
    world.set_blocked_for(cell(30, 0), Team::Blue, false).unwrap();
    assert!(gives_up_on_turn(&mut world, &bot).is_some(), "a door that keeps only RED out is no gate");
}

#[test]
fn an_ordinary_robot_with_a_goal_that_a_plugin_has_set_is_left_to_that_plugin() {
    let (mut world, bot, goal) = (corridor(0, &[]), pinned(20), Goal::at(middle(30, 0)));
    world.set_goal(bot.bot, goal).unwrap();
    assert_eq!(gives_up_on_turn(&mut world, &bot), None);
    assert_eq!(world.goal_state(bot.bot).goal, Some(goal));
}

#[test]
fn a_robot_with_no_route_gives_up_only_if_it_once_had_one() {
    let mut world = with_hatch(&drawn(&["..9..."]));
    let stranded = WatchedBot { moving: false, ..pinned(5) };
    assert_eq!(gives_up_on_turn(&mut world, &stranded), None);
    turn(&mut world, &pinned(1));
    assert_eq!(gives_up_on_turn(&mut world, &stranded), Some(ON_THE_ROAD));
}

#[test]
fn a_robot_that_cannot_walk_on_from_its_rescues_is_to_be_removed() {
    let mut world = removing_after_two_rescues();
    let advice = [40, 35, 30].map(|column| advice_on_giving_up(&mut world, &pinned(column)));
    assert_eq!(advice, [Advice::Hold, Advice::Hold, Advice::Remove]);
    world.watch_spawned(pinned(30).bot);
    assert_eq!(advice_on_giving_up(&mut world, &pinned(30)), Advice::Hold);
}

#[test]
fn walking_on_to_another_trap_is_a_rescue_that_worked_and_walking_back_is_not() {
    for (traps, last) in [([60, 45, 30], Advice::Hold), ([60, 60, 60], Advice::Remove)] {
        let mut world = removing_after_two_rescues();
        let advice = traps.map(|trap| {
            let advice = advice_on_giving_up(&mut world, &pinned(trap));
            assert!((1..10).all(|step| turn(&mut world, &pinned(trap - step)).is_none()));
            advice
        });
        assert_eq!(advice, [Advice::Hold, Advice::Hold, last]);
    }
}

#[test]
fn no_robot_is_to_be_removed_unless_that_rescues_and_the_mode_are_all_on() {
    for (key, value) in [("remove_after_rescues", "0"), ("rescue", "off"), ("mode", "observe")] {
        let mut world = removing_after_two_rescues();
        set(&mut world, key, value);
        assert!((0..8).all(|_| advice_on_giving_up(&mut world, &pinned(30)) == Advice::Hold), "{key}");
    }
}
