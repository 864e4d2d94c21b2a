//! Frames and lookups for the tests of this folder.

use glam::Vec3;

use super::{Body, Frame, Objective, Player};
use crate::{BotId, Team, World};

pub(crate) fn bot(number: u8) -> BotId {
    BotId::new(number.into()).unwrap()
}

pub(crate) fn at(x: f32, y: f32) -> Body {
    Body { position: Vec3::new(x, y, 0.0), ..Body::default() }
}

pub(crate) fn player(number: u8, team: Team, body: Body) -> Player {
    Player { body, health: 125.0, ..Player::new(bot(number), team) }
}

pub(crate) fn frame(players: &[Player]) -> Frame {
    Frame { players: players.to_vec(), ..Frame::default() }
}

/// A frame with one bomb.
pub(crate) fn bomb_frame(players: &[Player], body: Body, carrier: Option<u8>) -> Frame {
    Frame { objectives: vec![Objective::new(7, body, carrier.map(bot))], ..frame(players) }
}

/// A world with no mesh and these settings.
pub(crate) fn world_with(settings: &[(&str, &str)]) -> World {
    let mut world = World::default();
    settings.iter().for_each(|(key, value)| crate::testing::set(&mut world, key, value));
    world
}

pub(crate) fn see(world: &mut World, time: f64, frame: &Frame) {
    world.set_time(time).unwrap();
    world.observe(frame).unwrap();
}

pub(crate) fn observation(world: &World, number: u8) -> Vec<f32> {
    let mut out = vec![f32::NAN; world.schema().width()];
    world.observation(bot(number), &mut out).unwrap();
    out
}

/// The columns of a bot's observation whose names start with `prefix`.
pub(crate) fn columns(world: &World, number: u8, prefix: &str) -> Vec<f32> {
    let named = world.schema().columns().zip(observation(world, number));
    let values: Vec<_> =
        named.filter(|(column, _)| column.name().starts_with(prefix)).map(|pair| pair.1).collect();
    assert!(!values.is_empty(), "no column starts with {prefix}");
    values
}
