use super::*;
use crate::testing::{cell, corridor, middle};
use crate::watch::test_support::{Subject, gives_up_after, report, robot, wait};
use crate::{Team, World};

/// Repeats the game's event once a second, and counts the stucks that it adds.
fn charges(world: &mut World, bot: &Subject, events: usize) -> usize {
    let mut event = || {
        wait(world, 1.0);
        report(world, Event::Stuck, bot).incident
    };
    (0..events).filter_map(|_| event()).count()
}

#[test]
fn repeated_events_give_one_incident_at_the_robots_feet() {
    let (mut world, bot) = (corridor(0, &[]), robot(middle(20, 0) + 3.0));
    let expected = Incident::new(IncidentKind::Stuck, bot.robot.position, Some(cell(20, 0)), Team::Blue);
    assert_eq!(report(&mut world, Event::Stuck, &bot).incident, Some(expected));
    assert_eq!(charges(&mut world, &bot, 9), 0);
    assert_eq!(world.penalty(cell(20, 0)).unwrap().stucks, 1);
}

#[test]
fn a_dead_robot_is_a_death_and_no_stuck_until_it_spawns() {
    let (mut world, bot) = (corridor(0, &[]), robot(middle(20, 0)));
    assert_eq!(report(&mut world, Event::Died, &bot).incident.unwrap().area, Some(cell(20, 0)));
    assert_eq!(world.penalty(cell(20, 0)).unwrap().deaths, 1);
    assert_eq!(charges(&mut world, &bot, 3), 0);
    world.watch_spawned(bot.robot.bot);
    assert_eq!(charges(&mut world, &bot, 3), 1);
}

#[test]
fn a_crowd_at_spawn_is_not_stuck() {
    let mut world = corridor(0, &[]);
    world.add_spawn_point(Team::Blue, middle(99, 0)).unwrap();
    assert_eq!(charges(&mut world, &robot(middle(99, 0)), 30), 0);
}

#[test]
fn a_sapped_robot_is_not_stuck_nor_in_the_second_that_it_needs_to_get_going() {
    let (mut world, bot) = (corridor(0, &[]), robot(middle(20, 0)));
    let mut sapped = bot;
    sapped.look.stunned = true;
    assert_eq!(charges(&mut world, &sapped, 30), 0);
    assert_eq!(charges(&mut world, &bot, 1), 0);
    assert_eq!(charges(&mut world, &bot, 1), 1);
}

#[test]
fn a_robot_at_a_closed_gate_is_not_stuck_but_one_far_behind_it_is() {
    let mut world = corridor(0, &[]);
    world.set_blocked(cell(19, 0), true).unwrap();
    assert_eq!(charges(&mut world, &robot(middle(20, 0)), 5), 0);
    assert_eq!(charges(&mut world, &robot(middle(19, 0) - 20.0), 5), 0);
    assert_eq!(charges(&mut world, &robot(middle(40, 0)), 5), 1);
}

#[test]
fn an_ignored_bot_leaves_no_record_even_on_the_next_map() {
    let (mut world, bot) = (corridor(0, &[]), robot(middle(20, 0)));
    world.watch_set_ignored(bot.robot.bot, true);
    world.new_map(world.mesh().clone());
    world.set_hatch(Some(middle(0, 0))).unwrap();
    assert_eq!(charges(&mut world, &bot, 1), 0);
    assert_eq!(gives_up_after(&mut world, &bot), None);
    report(&mut world, Event::Died, &bot);
    assert_eq!(world.penalty(cell(20, 0)), Ok(Default::default()));
    world.watch_set_ignored(bot.robot.bot, false);
    assert_eq!(charges(&mut world, &bot, 1), 1);
}

#[test]
fn stucks_are_recorded_in_games_with_no_hatch() {
    let mut world = corridor(0, &[]);
    world.set_hatch(None).unwrap();
    assert_eq!(charges(&mut world, &robot(middle(20, 0)), 1), 1);
}
