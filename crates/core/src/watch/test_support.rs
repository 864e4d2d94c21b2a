//! A robot for the tests, and its turns.

use glam::Vec3;

use super::{Errand, GiveUp, WatchedBot};
use crate::{BotId, Team, World};

/// A robot that is asking to move.
pub(crate) fn robot(errand: Errand, position: Vec3) -> WatchedBot {
    let bot = WatchedBot::new(BotId::new(5).unwrap(), Team::Blue, position);
    WatchedBot { errand: Some(errand), moving: true, ..bot }
}

pub(crate) fn wait(world: &mut World, seconds: f64) {
    world.set_time(world.time() + seconds).unwrap();
}

pub(crate) fn turn(world: &mut World, bot: &WatchedBot) -> Option<GiveUp> {
    wait(world, 0.25);
    world.watch_turn(bot).unwrap()
}

/// The turn, counted from 1, on which it gives up if it stays as it is; `None` if not within five minutes.
pub(crate) fn gives_up_on_turn(world: &mut World, bot: &WatchedBot) -> Option<u32> {
    (1..=1200).find(|_| turn(world, bot).is_some())
}
