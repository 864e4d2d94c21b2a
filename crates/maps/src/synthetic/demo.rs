//! The demo map: four lanes that wind uphill to the hatch, with one balcony to drop from.
//!
//! ```text
//!   RED H . . . . . . . . . . . . . .    lane 3, z 384
//!                                 ^ ^
//!       . . . . . . . . . . . . . . .    lane 2, z 256
//!       ^ ^                   v          v: a balcony, down only
//!       . . . . . . . . . . . . . . .    lane 1, z 128
//!                                 ^ ^    ^: a ramp
//!   BLU B . . . . . . . . . . . . . .    lane 0, z 0
//! ```
//!
//! The game measures outward from the hatch, over the balcony, and so takes lane 1 for much nearer than it
//! is. The lanes lie so close that nests far behind the bomb by route are too close in a straight line.

use glam::Vec3;
use navwise_core::Quad;

use super::MapBuilder;
use crate::{BLU, Entity, Kind, RED};

const CELL: f32 = 256.0;
const LANES: u32 = 4;
/// In cells. A lane is two wide, and the wall after it one.
const LANE_LENGTH: u32 = 15;
const LANE_PITCH: f32 = 3.0 * CELL;
const LANE_RISE: f32 = 128.0;
const BALCONY_COLUMN: f32 = 11.0;

/// A point on a lane's floor, in cells along it and across it.
fn at(lane: u32, along: f32, across: f32) -> Vec3 {
    Vec3::new(along * CELL, lane as f32 * LANE_PITCH + across * CELL, lane as f32 * LANE_RISE)
}

/// The demo map, which is sound: all its nests are enabled, have their hints and can be reached.
pub fn demo() -> MapBuilder {
    let mut map = MapBuilder::default();
    for lane in 0..LANES {
        map.grid(at(lane, 0.0, 0.0), LANE_LENGTH, 2, CELL);
    }
    let end = LANE_LENGTH as f32;
    for (lane, column) in [(0, end - 2.0), (1, 0.0), (2, end - 2.0)] {
        for column in [column, column + 1.0] {
            let (nw, se) = (at(lane, column, 2.0), at(lane + 1, column + 1.0, 0.0));
            map.area(Quad { nw, se, ne_z: nw.z, sw_z: se.z });
        }
    }
    map.grid(at(2, BALCONY_COLUMN, -1.0), 1, 1, CELL);
    for (lane, from, to) in
        [(0, -2.0, end - 2.0), (1, 2.0, BALCONY_COLUMN), (1, BALCONY_COLUMN + 1.0, end), (2, -2.0, end - 2.0)]
    {
        map.wall(at(lane, from, 2.0).truncate().into(), at(lane, to, 3.0).truncate().into());
    }
    for (team, name, lane) in [(BLU, "spawnbot", 0), (RED, "spawn_red", LANES - 1)] {
        map.grid(at(lane, -2.0, 0.0), 2, 2, CELL);
        map.spawn(team, name, at(lane, -2.0, 0.0), at(lane, 0.0, 2.0));
    }
    map.bomb(at(0, 0.5, 0.5));
    map.hatch(at(LANES - 1, 1.5, 0.5));
    furnish(&mut map);
    map
}

fn furnish(map: &mut MapBuilder) {
    for (name, lane, along, across) in [
        ("nest_gate", 0, 4.5, 1.5),
        ("nest_yard", 0, 12.5, 0.5),
        ("nest_landing", 1, 9.5, 0.5),
        ("nest_alley", 1, 3.5, 1.5),
        ("nest_bend", 2, 2.5, 1.5),
        ("nest_balcony", 2, 12.5, 1.5),
        ("nest_hatch", 3, 7.5, 1.5),
    ] {
        map.nest(name, at(lane, along, across));
    }
    for lane in 0..LANES {
        map.add(Entity::point(Kind::HealthPack, "", at(lane, 6.5, 0.25)));
        map.add(Entity::point(Kind::AmmoPack, "", at(lane, 10.5, 1.75)));
    }
}
