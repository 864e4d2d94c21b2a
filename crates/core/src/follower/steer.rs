//! Turns a place on the route into a direction, a place to look at, and buttons.

use glam::{Vec2, Vec3};

use super::guidance::{Guidance, Motion};
use super::ladder;
use super::route::{Leg, Route};
use super::unstick::Slip;
use crate::bot::Profile;
use crate::path::Move;

/// The bot heads for the point of its leg that is this far ahead, which brings it back onto the line.
const MOVE_AHEAD: f32 = 40.0;
/// Among bodies it heads for a point this far ahead, and so returns to the line gently.
const CROWD_AHEAD: f32 = 220.0;
/// It looks at the point of its path that is this far ahead, round corners too.
const LOOK_AHEAD: f32 = 160.0;
/// The eyes' height as a share of the hull's.
const EYE_SHARE: f32 = 0.85;
/// A bot jumps while it stands more than this under the landing.
const JUMP_BELOW: f32 = 16.0;
/// Per second: the share of the way to its landing that a falling bot wants to cover.
const FALL_CORRECTION: f32 = 4.0;
/// A bot that is to stand brakes down to this speed. Friction alone would let it slide some 75 units on.
pub(super) const SLIDING_SPEED: f32 = 100.0;

/// What a bot does in place of following its line.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Deviation {
    pub(super) slip: Slip,
    /// The direction that takes it round other bodies; zero to wait for them.
    pub(super) dodge: Option<Vec2>,
}

/// Fills in how to move. `jumped` says whether the last update pressed jump.
pub(super) fn steer(
    route: &Route,
    motion: &Motion,
    profile: &Profile,
    Deviation { slip, dodge }: Deviation,
    jumped: bool,
    out: &mut Guidance,
) {
    let (position, leg) = (motion.position, route.leg(motion.position));
    let eyes = Vec3::Z * profile.hull_height * EYE_SHARE;
    if let Some(hold) = ladder::hold(route, motion, profile.hull_width) {
        out.look_at = position + eyes + hold.view * MOVE_AHEAD;
        push(dodge.unwrap_or(hold.push), position, out);
        // A jump lets go of the ladder, and helps only to reach one that hangs high.
        out.jump = (hold.jump || slip.jump && motion.on_ground && hold.view.z > 0.0) && !jumped;
        out.crouch = slip.crouch;
        return;
    }
    out.look_at = route.point_ahead(position, LOOK_AHEAD) + eyes;
    let direction = match (dodge, leg.from.leave_by) {
        (Some(dodge), _) => leaning(dodge, motion),
        (None, Move::Drop) => off_the_ledge(route, &leg, motion),
        (None, _) => leaning(toward_line(&leg, position, MOVE_AHEAD, slip.sidestep), motion),
    };
    push(direction, position, out);

    let is_jump = leg.from.leave_by == Move::Jump;
    let is_before_the_middle = leg.left > leg.from.position.distance(leg.to.position) / 2.0;
    let needs_jump = is_jump
        && (position.z < leg.to.position.z - JUMP_BELOW
            || is_before_the_middle && (leg.from.over_gap || !route.has_taken_off));
    // The game takes a jump only from a standing player who has let go of the button.
    out.jump = (needs_jump || slip.jump) && motion.on_ground && !jumped;
    out.crouch = match motion.on_ground {
        true => (leg.from.crouch || slip.crouch) && !needs_jump && !slip.jump,
        false => leg.from.crouch || is_jump || slip.jump || slip.crouch,
    };
}

/// Sets the direction, and the point that lies that way.
pub(super) fn push(direction: Vec2, position: Vec3, out: &mut Guidance) {
    out.direction = direction.normalize_or_zero().extend(0.0);
    out.move_to = position + out.direction * MOVE_AHEAD;
}

/// The direction to the point of a leg that is `ahead` of the bot, or its end, and `sidestep` to the left of that.
fn toward_line(leg: &Leg<'_>, position: Vec3, ahead: f32, sidestep: f32) -> Vec2 {
    let target = leg.to.position.truncate() - leg.direction * (leg.left - ahead).max(0.0);
    (target + leg.direction.perp() * sidestep - position.truncate()).normalize_or_zero()
}

/// The direction that a bot would take if the bodies around it let it.
pub(super) fn way_among_bodies(route: &Route, position: Vec3) -> Vec2 {
    let leg = route.leg(position);
    if leg.direction == Vec2::ZERO || leg.from.leave_by == Move::Climb {
        let approach = route.previous().map_or(position, |approach| approach.position);
        return (leg.from.position - approach).truncate().normalize_or_zero();
    }
    if route.is_on_last_leg() || route.is_committed(position) {
        return toward_line(&leg, position, CROWD_AHEAD, 0.0);
    }
    // Heading for a corner's own waypoint would squeeze a crowd into single file.
    ((leg.to.position - position).truncate() + leg.direction * (CROWD_AHEAD - leg.left))
        .normalize_or(leg.direction)
}

/// The push that takes a bot this way against its sideways momentum. With no way, it brakes.
pub(super) fn leaning(way: Vec2, motion: &Motion) -> Vec2 {
    let (velocity, speed) = (motion.velocity.truncate(), motion.velocity.truncate().length());
    if way == Vec2::ZERO && speed <= SLIDING_SPEED {
        return Vec2::ZERO;
    }
    // In flight only a push across the velocity has any effect. On foot the lean must be weaker than the momentum, or a
    // bot that turns at once, as an NPC does, would zigzag.
    let push = if motion.on_ground || motion.velocity.z == 0.0 { 1.5 * speed + 100.0 } else { 30.0 };
    way * (speed + push) - velocity
}

/// Keeps going while there is floor underfoot, and then brakes to come down on the landing.
fn off_the_ledge(route: &Route, leg: &Leg<'_>, motion: &Motion) -> Vec2 {
    if motion.on_ground {
        let approach = route.previous().unwrap_or(leg.from).position;
        return (leg.from.position - approach).truncate();
    }
    ((leg.to.position - motion.position) * FALL_CORRECTION - motion.velocity).truncate()
}
