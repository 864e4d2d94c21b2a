//! Climbing as in Counter-Strike, Left 4 Dead and NEOTOKYO: a player who pushes against a ladder holds on to it, and
//! then moves by the view.

use navwise_core::{Climb, Vec3};
use navwise_maps::Bounds;

use super::controls::{Controls, keys_in_world};

pub(super) const CLIMB_SPEED: f32 = 200.0;
/// A jump throws a climber back at this speed.
pub(super) const LET_GO_SPEED: f32 = 270.0;
/// Every ladder is taken to be this wide.
const WIDTH: f32 = 32.0;
/// A box holds a ladder from this far.
const REACH: f32 = 2.0;

/// The point of a ladder's face at a height.
pub(super) fn rung(ladder: &Climb, z: f32) -> Vec3 {
    let [foot, top] = ladder.ends;
    if top.z > foot.z { foot.lerp(top, ((z - foot.z) / (top.z - foot.z)).clamp(0.0, 1.0)) } else { foot }
}

/// Whether the front of a box at `position` is at a ladder's face.
pub(super) fn touches(ladder: &Climb, hull: Bounds, position: Vec3) -> bool {
    let ([foot, top], facing) = (ladder.ends, ladder.facing.direction());
    if position.z >= top.z || position.z + hull.max.z <= foot.z {
        return false;
    }
    let offset = rung(ladder, position.z) - position;
    (hull.max.x / 2.0..=hull.max.x + REACH).contains(&offset.dot(facing))
        && offset.cross(facing).z.abs() < hull.max.x + WIDTH / 2.0
}

/// A push into the ladder becomes a climb, and one away from it a descent, on top of the view's own slope.
pub(super) fn climbing_velocity(ladder: &Climb, controls: &Controls) -> Vec3 {
    let (wish, facing) = (keys_in_world(controls) * CLIMB_SPEED, ladder.facing.direction());
    let [foot, top] = ladder.ends;
    let up = (top - foot).normalize_or(Vec3::Z);
    let inward = facing.reject_from_normalized(up).normalize_or(facing);
    wish + (up - inward) * wish.dot(inward)
}
