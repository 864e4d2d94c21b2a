//! What the tests of this module share.

use glam::Vec3;

use crate::testing::{cell, drawn, middle};
use crate::{AreaId, BotId, MeshBuilder, Sight, Team, World};

use super::{Bot, Place};

pub(crate) fn id(number: i64) -> BotId {
    BotId::new(number).unwrap()
}

/// Bot 1 of RED.
pub(crate) fn red(place: impl Into<Place>) -> Bot {
    Bot::new(id(1), Team::Red, place)
}

pub(crate) fn world(builder: &MeshBuilder) -> World {
    World::new(builder.build().unwrap())
}

/// A world whose bots have no hull.
pub(crate) fn point_world(builder: &MeshBuilder) -> World {
    let mut world = world(builder);
    ["hull_width", "hull_height"].iter().for_each(|key| crate::testing::set(&mut world, key, "0"));
    world
}

/// One row of level areas.
pub(crate) fn row(areas: usize) -> MeshBuilder {
    drawn(&[&".".repeat(areas)])
}

/// Says what one column of a row sees of each: `#` is all, `+` a part, anything else nothing.
pub(crate) fn see(builder: &mut MeshBuilder, from: u32, seen: &str) {
    for (column, letter) in (0..).zip(seen.chars()) {
        let sight = match letter {
            '#' => Sight::Complete,
            '+' => Sight::Partial,
            _ => Sight::Hidden,
        };
        builder.add_sight(cell(from, 0), cell(column, 0), sight).unwrap();
    }
}

pub(crate) fn add_stucks(world: &mut World, area: AreaId, count: u32) {
    (0..count).for_each(|_| world.record_stuck(area).unwrap());
}

pub(crate) fn stucks(world: &World, column: u32) -> u32 {
    world.penalty(cell(column, 0)).unwrap().stucks
}

/// Makes one drawn area a team's spawn room, with a spawn point in its middle.
pub(crate) fn add_spawn_room(world: &mut World, team: Team, column: u32, row: u32) {
    let (center, half) = (middle(column, row), Vec3::splat(40.0));
    world.add_spawn_point(team, center).unwrap();
    let probes = world.spawn_room_probes(center - half, center + half).unwrap();
    world.add_spawn_room(center - half, center + half, &vec![true; probes.len()]).unwrap();
}
