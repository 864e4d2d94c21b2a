use super::*;
use crate::World;
use crate::testing::{cell, corridor, middle};
use crate::watch::Errand;
use crate::watch::test_support::{robot, wait};

/// Repeats the game's event once a second, and counts the stucks that it adds.
fn charges(world: &mut World, bot: &WatchedBot, events: usize) -> usize {
    let mut event = || {
        wait(world, 1.0);
        world.watch_stuck(bot).unwrap()
    };
    (0..events).filter_map(|_| event()).count()
}

#[test]
fn repeated_events_give_one_incident_at_the_robots_feet() {
    let (mut world, bot) = (corridor(0, &[]), robot(Errand::Bomb, middle(20, 0) + 3.0));
    let expected = Incident::new(IncidentKind::Stuck, bot.position, Some(cell(20, 0)), Team::Blue);
    assert_eq!(world.watch_stuck(&bot), Ok(Some(expected)));
    assert_eq!(charges(&mut world, &bot, 9), 0);
    assert_eq!(world.penalty(cell(20, 0)).unwrap().stucks, 1);
}

#[test]
fn a_dead_robot_is_a_death_and_no_stuck_until_it_spawns() {
    let (mut world, bot) = (corridor(0, &[]), robot(Errand::Bomb, middle(20, 0)));
    assert_eq!(world.watch_died(&bot).unwrap().area, Some(cell(20, 0)));
    assert_eq!(world.penalty(cell(20, 0)).unwrap().deaths, 1);
    assert_eq!(charges(&mut world, &bot, 3), 0);
    world.watch_spawned(bot.bot);
    assert_eq!(charges(&mut world, &bot, 3), 1);
}

#[test]
fn a_crowd_at_spawn_is_not_stuck() {
    let mut world = corridor(0, &[]);
    world.add_spawn_point(Team::Blue, middle(99, 0)).unwrap();
    assert_eq!(charges(&mut world, &robot(Errand::Bomb, middle(99, 0)), 30), 0);
}

#[test]
fn a_sapped_robot_is_not_stuck_nor_in_the_second_that_it_needs_to_get_going() {
    let (mut world, bot) = (corridor(0, &[]), robot(Errand::Bomb, middle(20, 0)));
    assert_eq!(charges(&mut world, &WatchedBot { held: true, ..bot }, 30), 0);
    assert_eq!(charges(&mut world, &bot, 1), 0);
    assert_eq!(charges(&mut world, &bot, 1), 1);
}

#[test]
fn a_robot_at_a_closed_gate_is_not_stuck_but_one_far_behind_it_is() {
    let mut world = corridor(0, &[]);
    world.set_blocked(cell(19, 0), true).unwrap();
    assert_eq!(charges(&mut world, &robot(Errand::Bomb, middle(20, 0)), 5), 0);
    assert_eq!(charges(&mut world, &robot(Errand::Bomb, middle(19, 0) - 20.0), 5), 0);
    assert_eq!(charges(&mut world, &robot(Errand::Bomb, middle(40, 0)), 5), 1);
}

#[test]
fn an_ignored_bot_leaves_no_record_even_on_the_next_map() {
    let (mut world, bot) = (corridor(0, &[]), robot(Errand::Bomb, middle(20, 0)));
    world.watch_set_ignored(bot.bot, true);
    world.new_map(world.mesh().clone());
    world.set_hatch(Some(middle(0, 0))).unwrap();
    assert_eq!(world.watch_stuck(&bot), Ok(None));
    assert_eq!(crate::watch::test_support::gives_up_on_turn(&mut world, &bot), None);
    world.watch_died(&bot).unwrap();
    assert_eq!(world.penalty(cell(20, 0)), Ok(Default::default()));
    world.watch_set_ignored(bot.bot, false);
    assert!(world.watch_stuck(&bot).unwrap().is_some());
}
