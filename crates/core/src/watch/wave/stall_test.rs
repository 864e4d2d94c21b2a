use super::*;
use crate::testing::{corridor, middle};
use crate::watch::test_support::{Subject, report, robot, wait};
use crate::watch::{Event, next_track_node};
use crate::{BotId, Team, World};

const NORMAL: u32 = 1;
const SUPPORT: u32 = 2;

fn running(classes: &[(&str, u32, u32)]) -> World {
    let mut world = corridor(0, &[]);
    world.add_spawn_point(Team::Blue, middle(99, 0)).unwrap();
    for (slot, &(icon, count, flags)) in classes.iter().enumerate() {
        world.set_wave_class(slot, WaveClass { icon: icon.into(), count, flags }).unwrap();
    }
    world
}

fn spawn(world: &mut World, number: i64, icon: &str) -> Subject {
    let mut subject = robot(middle(20, 0));
    (subject.robot.bot, subject.robot.heading) = (BotId::new(number).unwrap(), Vec3::ZERO);
    world.watch_spawned(subject.robot.bot);
    world.set_robot_icon(subject.robot.bot, icon).unwrap();
    subject
}

/// Plays some seconds. Gives the verdicts' times and causes.
fn play(world: &mut World, robots: &[Subject], seconds: u32) -> Vec<(f64, Cause)> {
    let second = |_| {
        wait(world, 1.0);
        robots.iter().for_each(|subject| _ = report(world, Event::Turn, subject));
        let verdict = world.report_wave(&Wave { is_running: true, ..Wave::default() }).unwrap()?;
        Some((world.time(), verdict.diagnosis.cause))
    };
    (0..seconds).filter_map(second).collect()
}

#[test]
fn a_stall_is_told_once_and_a_later_one_again() {
    let mut world = running(&[("soldier", 3, NORMAL)]);
    assert_eq!(play(&mut world, &[], 200), [(61.0, Cause::Unknown)]);
    world.set_wave_class(0, WaveClass { icon: "soldier".into(), count: 2, flags: NORMAL }).unwrap();
    assert_eq!(play(&mut world, &[], 200), [(261.0, Cause::Unknown)]);
}

#[test]
fn hurting_an_awaited_robot_is_progress_and_hurting_support_is_not() {
    for (icon, stalls) in [("Soldier", 0), ("unlisted", 0), ("shared", 0), ("scout", 1)] {
        let mut world =
            running(&[("soldier", 1, NORMAL), ("scout", 9, SUPPORT), ("shared", 1, NORMAL | SUPPORT)]);
        let mut subject = spawn(&mut world, 1, icon);
        subject.robot.was_hurt = true;
        assert_eq!(play(&mut world, &[subject], 200).len(), stalls, "{icon}");
    }
}

#[test]
fn a_bot_that_another_plugin_drives_is_waited_for_but_not_blamed() {
    let mut world = running(&[]);
    let mut subject = spawn(&mut world, 1, "soldier");
    subject.robot.airborne = true;
    world.watch_set_ignored(subject.robot.bot, true);
    assert_eq!(play(&mut world, &[subject], 100), [(61.0, Cause::Unknown)]);
}

fn wedged(world: &mut World, number: i64) -> Subject {
    let mut subject = spawn(world, number, "soldier");
    subject.robot.airborne = true;
    subject
}

#[test]
fn all_wedged_robots_are_freed_in_one_stall_though_the_first_walks_on() {
    let mut world = running(&[]);
    let mut robots = [1, 2, 3].map(|number| wedged(&mut world, number));
    assert_eq!(play(&mut world, &robots, 60), []);
    for number in 0..3 {
        assert_eq!(play(&mut world, &robots, 1), [(61.0 + number as f64, Cause::Wedged)]);
        (robots[number].robot.position, robots[number].robot.airborne) = (middle(18, 0), false);
        report(&mut world, Event::Moved, &robots[number]);
    }
    assert_eq!(play(&mut world, &robots, 50), []);
}

#[test]
fn a_move_that_failed_is_tried_again_and_one_that_did_not_help_is_not() {
    let mut world = running(&[]);
    let robots = [wedged(&mut world, 1)];
    assert_eq!(play(&mut world, &robots, 91), [(61.0, Cause::Wedged), (91.0, Cause::Wedged)]);
    report(&mut world, Event::Moved, &robots[0]);
    assert_eq!(play(&mut world, &robots, 200), []);
    let orders = [true, true].map(|cures| world.ask_about_wave(cures).unwrap());
    assert_eq!(
        orders.map(|it| (it.diagnosis.cure, it.acts)),
        [(Cure::RemoveRobot, false), (Cure::RemoveRobot, true)]
    );
}

#[test]
fn an_order_cures_only_what_the_admin_can_have_read_of() {
    let (mut world, acts) = (running(&[]), |world: &mut World| world.ask_about_wave(true).unwrap().acts);
    let mut frozen = spawn(&mut world, 1, "soldier");
    frozen.look.frozen = true;
    assert_eq!(play(&mut world, &[frozen], 61), [(61.0, Cause::Frozen)]);
    assert!(!acts(&mut world), "the news is of this very moment");

    spawn(&mut world, 1, "soldier");
    play(&mut world, &[frozen], 15);
    report(&mut world, Event::Inspect, &frozen);
    assert_eq!([acts(&mut world), acts(&mut world)], [false, true], "another robot has the number");
}

#[test]
fn a_robot_that_stays_stunned_is_frozen() {
    let mut world = running(&[]);
    let mut subject = spawn(&mut world, 1, "soldier");
    subject.look.stunned = true;
    assert_eq!(play(&mut world, &[subject], 90).last().unwrap().1, Cause::Frozen);
}

#[test]
fn support_hides_no_stall_while_robots_with_its_icon_are_still_to_come() {
    let mut world = running(&[("soldier", 1, NORMAL), ("scout", 20, NORMAL), ("scout", 1, SUPPORT)]);
    let mut robots = [wedged(&mut world, 1), spawn(&mut world, 2, "scout"), spawn(&mut world, 3, "scout")];
    let mut verdicts = Vec::new();
    for turn in 0..19 {
        let support = 1 + turn % 2;
        report(&mut world, Event::Died, &robots[support]);
        robots[support] = spawn(&mut world, 1 + support as i64, "scout");
        verdicts.extend(play(&mut world, &robots, 5));
    }
    assert!(matches!(verdicts[..], [(..=90.0, Cause::Wedged)]), "{verdicts:?}");
}

#[test]
fn a_tank_goes_to_the_end_of_the_stretch_that_it_is_on() {
    let track = [0, 5, 10].map(|column| middle(column, 0));
    let next = |column| next_track_node(middle(column, 0), [[track[0], track[1]], [track[1], track[2]]]);
    assert_eq!([2, 5, 7].map(next), [track[1], track[2], track[2]].map(Some));
}
