//! A robot for the tests, and his turns.

use glam::Vec3;

use super::{Errand, GiveUp, WatchedBot};
use crate::{BotId, Team, World};

/// A robot who is asking to move.
pub(super) fn robot(errand: Errand, position: Vec3) -> WatchedBot {
    let bot = WatchedBot::new(BotId::new(5).unwrap(), Team::Blue, position);
    WatchedBot { errand: Some(errand), moving: true, ..bot }
}

pub(super) fn wait(world: &mut World, seconds: f64) {
    world.set_time(world.time() + seconds).unwrap();
}

pub(super) fn turn(world: &mut World, bot: &WatchedBot) -> Option<GiveUp> {
    wait(world, 0.25);
    world.watch_turn(bot).unwrap()
}

/// The turn, counted from 1, on which he gives up if he stays as he is; `None` if not within five minutes.
pub(super) fn gives_up_on_turn(world: &mut World, bot: &WatchedBot) -> Option<u32> {
    (1..=1200).find(|_| turn(world, bot).is_some())
}
