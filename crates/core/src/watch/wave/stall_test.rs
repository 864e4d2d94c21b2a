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

#[test]
fn each_wedged_robot_is_moved_once_and_never_removed_without_an_order() {
    let mut world = running(&[]);
    let mut robots = [1, 2].map(|number| spawn(&mut world, number, "soldier"));
    robots.iter_mut().for_each(|subject| subject.robot.airborne = true);
    assert_eq!(play(&mut world, &robots, 300), [(61.0, Cause::Wedged), (62.0, Cause::Wedged)]);
    let orders = [true, true].map(|cures| world.ask_about_wave(cures).unwrap());
    assert_eq!(
        orders.map(|it| (it.diagnosis.cure, it.acts)),
        [(Cure::RemoveRobot, false), (Cure::RemoveRobot, true)]
    );
}

#[test]
fn a_tank_goes_to_the_end_of_the_stretch_that_it_is_on() {
    let track = [0, 5, 10].map(|column| middle(column, 0));
    let next = |column| next_track_node(middle(column, 0), [[track[0], track[1]], [track[1], track[2]]]);
    assert_eq!([2, 5, 7].map(next), [track[1], track[2], track[2]].map(Some));
}
