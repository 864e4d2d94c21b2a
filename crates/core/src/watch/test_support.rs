//! A robot for the tests, and its turns.

use glam::Vec3;

use super::{Action, Event, Look, Response, Robot, ScriptAnswer};
use crate::{BotId, Team, World};

/// A robot with what a look at it shows.
#[derive(Clone, Copy)]
pub(crate) struct Subject {
    pub(crate) robot: Robot,
    pub(crate) look: Look,
}

/// A robot that is asking to move toward the first column.
pub(crate) fn robot(position: Vec3) -> Subject {
    Subject {
        robot: Robot { heading: Vec3::NEG_X, ..Robot::new(BotId::new(5).unwrap(), Team::Blue, position) },
        look: Look {
            half_width: 24.0,
            top_speed: 300.0,
            answer: Some(ScriptAnswer::default()),
            ..Look::default()
        },
    }
}

pub(crate) fn wait(world: &mut World, seconds: f64) {
    world.set_time(world.time() + seconds).unwrap();
}

/// Reports an event as a server does, with a look if one is asked for.
pub(crate) fn report(world: &mut World, event: Event, subject: &Subject) -> Response {
    let response = world.report_robot(event, &subject.robot).unwrap();
    let Action::Look { asks_scripts, .. } = response.action else { return response };
    let answer = subject.look.answer.filter(|_| asks_scripts);
    world.report_look(subject.robot.bot, &Look { answer, ..subject.look }).unwrap();
    world.report_robot(event, &subject.robot).unwrap()
}

pub(crate) fn turn(world: &mut World, subject: &Subject) -> Response {
    wait(world, 0.25);
    report(world, Event::Turn, subject)
}

/// The seconds after which it gives up if it stays as it is; `None` if not within five minutes.
pub(crate) fn gives_up_after(world: &mut World, subject: &Subject) -> Option<f64> {
    let start = world.time();
    (0..1200).find(|_| turn(world, subject).give_up.is_some()).map(|_| world.time() - start)
}

/// Takes a turn at each position, and ends at the last.
pub(crate) fn walk(world: &mut World, subject: &mut Subject, positions: impl IntoIterator<Item = Vec3>) {
    for position in positions {
        subject.robot.position = position;
        assert_eq!(turn(world, subject).give_up, None);
    }
}
