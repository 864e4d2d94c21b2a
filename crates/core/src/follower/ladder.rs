//! Getting onto a ladder, along it and off it. The engine moves a player on a ladder in the direction of the view.

use glam::{Vec2, Vec3};

use super::guidance::Motion;
use super::route::{Leg, Route};
use crate::geometry::Side;

/// A bot steps over a ladder's top at this speed, so that it can still reach back for the rungs.
const CREEP_SPEED: f32 = 90.0;
/// It brakes from this speed on, which is more than a climber's, and below it lets friction slow it.
const BRAKING_SPEED: f32 = 210.0;
/// It heads for the point of its line that is this far ahead.
const CREEP_AHEAD: f32 = 12.0;
/// A climber aims at the ladder's middle from this far in front of it.
const AIM_DEPTH: f32 = 24.0;
/// How far up or down a climber looks for each unit ahead.
const STEEP: f32 = 6.0;
/// A bot keeps climbing while it steps off, until it is this far over its landing.
const LANDING_MARGIN: f32 = 8.0;

/// What a bot does at a ladder.
pub(super) struct Hold {
    /// The level direction in which to push, of any length.
    pub(super) push: Vec2,
    /// The direction in which to look, of any length.
    pub(super) view: Vec3,
    pub(super) jump: bool,
}

impl Hold {
    /// Pushes and looks one way, and up by `slope`.
    fn toward(way: Vec2, slope: f32) -> Self {
        Self { push: way, view: way.normalize_or_zero().extend(slope), jump: false }
    }
}

/// `None` unless the route is at a ladder.
pub(super) fn hold(route: &Route, motion: &Motion, hull_width: f32) -> Option<Hold> {
    let leg = route.leg(motion.position);
    match (leg.from.facing, route.previous()) {
        (Some(facing), before) => {
            let approach = before.map_or(motion.position, |approach| approach.position);
            Some(climb(&leg, facing, approach, motion, hull_width))
        }
        (None, Some(mount)) => Some(step_off(&leg, mount.facing?, mount.position, motion)),
        (None, None) => None,
    }
}

fn climb(leg: &Leg<'_>, facing: Side, approach: Vec3, motion: &Motion, hull_width: f32) -> Hold {
    let (facing, position) = (facing.direction().truncate(), motion.position.truncate());
    // Where the middle of the box is when its front touches the rungs.
    let hang = leg.from.position.truncate() - facing * (hull_width / 2.0 + 1.5);
    let aside = facing.perp() * (hang - position).dot(facing.perp());
    let onto_rungs = facing * AIM_DEPTH.max((hang - position).dot(facing)) + aside;
    if leg.to.position.z >= leg.from.position.z {
        // A bot that stands beside or behind the ladder gets in front of it first.
        let is_misplaced = motion.on_ground && (hang - position).dot(facing) < -hull_width / 4.0;
        return Hold::toward(if is_misplaced { hang - facing * 4.0 - position } else { onto_rungs }, STEEP);
    }
    if !motion.on_ground {
        return Hold::toward(onto_rungs, -STEEP);
    }
    // It makes for the place where it will hang, and on from there while it has floor underfoot.
    let from_floor = hang - approach.truncate();
    let (depth, sideways) = (from_floor.dot(facing), from_floor.dot(facing.perp()));
    let outward = match depth > hull_width / 2.0 {
        _ if sideways.abs() > depth.abs() + 4.0 => facing.perp() * sideways.signum(),
        true => facing,
        false => -facing,
    };
    let target = hang + outward * ((position - hang).dot(outward) + CREEP_AHEAD);
    let (way, velocity) = ((target - position).normalize_or_zero(), motion.velocity.truncate());
    // Pushing back at a lower speed would shake a bot that has caught hold of the ladder, and so moves at once.
    let push = match velocity.dot(way) {
        _ if velocity.length() > BRAKING_SPEED => -velocity,
        CREEP_SPEED.. => Vec2::ZERO,
        _ => way * BRAKING_SPEED - velocity.reject_from_normalized(way),
    };
    Hold { push, view: facing.extend(-STEEP), jump: false }
}

fn step_off(leg: &Leg<'_>, facing: Side, mount: Vec3, motion: &Motion) -> Hold {
    let (way, facing) = ((leg.to.position - motion.position).truncate(), facing.direction().truncate());
    if motion.on_ground {
        return Hold::toward(way, 0.0);
    }
    if mount.z > leg.from.position.z {
        return Hold::toward(facing, -STEEP);
    }
    let is_low = motion.position.z < leg.to.position.z + LANDING_MARGIN;
    match way.normalize_or_zero().dot(facing) {
        // A push against the rungs climbs on by itself.
        0.7.. => Hold::toward(way, 0.0),
        -0.7.. => Hold::toward(way, if is_low { 1.0 } else { 0.0 }),
        _ if is_low && motion.velocity.z > 0.0 => Hold::toward(facing, STEEP),
        // Only a jump takes a player straight back off a ladder.
        _ => Hold { jump: true, ..Hold::toward(way, 0.0) },
    }
}
