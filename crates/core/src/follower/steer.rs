//! Turns a place on the route into a direction, a place to look at, and buttons.

use glam::{Vec2, Vec3};

use super::route::{Leg, Route};
use super::unstick::Slip;
use super::{Guidance, Motion};
use crate::path::Move;

/// The bot heads for the point of its leg that is this far ahead, which brings it back onto the line.
const MOVE_AHEAD: f32 = 40.0;
/// It looks at the point of its path that is this far ahead, round corners too.
const LOOK_AHEAD: f32 = 160.0;
/// The eyes' height as a share of the hull's.
const EYE_SHARE: f32 = 0.85;
/// A bot jumps while it stands more than this under the landing.
const JUMP_BELOW: f32 = 16.0;
/// Per second: the share of the way to its landing that a falling bot wants to cover.
const FALL_CORRECTION: f32 = 4.0;

/// Fills in how to move. `jumped` says whether the last update pressed jump.
pub(super) fn steer(
    route: &Route,
    motion: &Motion,
    slip: Slip,
    hull_height: f32,
    jumped: bool,
    out: &mut Guidance,
) {
    let (position, leg) = (motion.position, route.leg(motion.position));
    let eyes = Vec3::Z * hull_height * EYE_SHARE;
    out.look_at = route.point_ahead(position, LOOK_AHEAD) + eyes;
    let direction = match (leg.from.leave_by, leg.from.facing) {
        (Move::Climb, Some(facing)) => {
            // The engine moves a player along a ladder in the direction in which it looks.
            let down = leg.to.position.z < leg.from.position.z;
            let way = facing.direction() * if down && motion.on_ground { -1.0 } else { 1.0 };
            out.look_at =
                position + eyes + way * MOVE_AHEAD + Vec3::Z * if down { -LOOK_AHEAD } else { LOOK_AHEAD };
            way.truncate()
        }
        (Move::Drop, _) => off_the_ledge(route, &leg, motion),
        _ => along(&leg, motion, slip.sidestep),
    };
    out.direction = direction.normalize_or_zero().extend(0.0);
    out.move_to = position + out.direction * MOVE_AHEAD;

    let is_jump = leg.from.leave_by == Move::Jump;
    let needs_jump = is_jump
        && (position.z < leg.to.position.z - JUMP_BELOW
            || leg.from.over_gap && leg.left > leg.from.position.distance(leg.to.position) / 2.0);
    // The game takes a jump only from a standing player who has let go of the button.
    out.jump = (needs_jump || slip.jump) && motion.on_ground && !jumped;
    out.crouch = match motion.on_ground {
        true => (leg.from.crouch || slip.crouch) && !needs_jump && !slip.jump,
        false => leg.from.crouch || is_jump || slip.jump || slip.crouch,
    };
}

/// Heads for the line ahead, and leans against the bot's sideways momentum.
fn along(leg: &Leg<'_>, motion: &Motion, sidestep: f32) -> Vec2 {
    let target = leg.to.position.truncate() - leg.direction * (leg.left - MOVE_AHEAD).max(0.0);
    let way = (target + leg.direction.perp() * sidestep - motion.position.truncate()).normalize_or_zero();
    let (velocity, speed) = (motion.velocity.truncate(), motion.velocity.truncate().length());
    // In flight only a push across the velocity has any effect. On foot the lean must be weaker than the momentum, or a
    // bot that turns at once, as an NPC does, would zigzag.
    let push = if motion.on_ground || motion.velocity.z == 0.0 { 1.5 * speed + 100.0 } else { 30.0 };
    way * (speed + push) - velocity
}

/// Keeps going while there is floor underfoot, and then brakes to come down on the landing.
fn off_the_ledge(route: &Route, leg: &Leg<'_>, motion: &Motion) -> Vec2 {
    if motion.on_ground {
        let approach = route.waypoints[route.next.saturating_sub(2)].position;
        return (leg.from.position - approach).truncate();
    }
    ((leg.to.position - motion.position) * FALL_CORRECTION - motion.velocity).truncate()
}
