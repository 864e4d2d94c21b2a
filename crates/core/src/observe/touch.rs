//! Follows an objective from frame to frame: its motion, and who last picked it up or dropped it.

use glam::Vec3;

use super::motion::{Motion, direction};
use super::{Body, Objective};
use crate::player::BotId;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Touch {
    /// `None` before the first touch, and once the toucher has left the game.
    pub(super) by: Option<BotId>,
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tracked {
    pub(super) id: i32,
    pub(super) motion: Motion,
    pub(super) touch: Option<Touch>,
    carrier: Option<BotId>,
}

impl Tracked {
    /// `before` is this objective `seconds` ago, and `body_of` finds a player of the new frame.
    pub(super) fn new(
        objective: &Objective,
        before: Option<&Self>,
        seconds: f64,
        body_of: impl Fn(BotId) -> Option<Body>,
    ) -> Self {
        let body = match objective.carrier.and_then(&body_of) {
            Some(carrier) => Body { rotation: objective.body.rotation, ..carrier },
            None => objective.body,
        };
        let touch_at = |position: Vec3, by: BotId, fallback: Vec3| Touch {
            by: Some(by),
            position,
            normal: direction(body_of(by).map_or(fallback, |toucher| toucher.position), position),
        };
        let was_at = before.map_or(body.position, |before| before.motion.body.position);
        let touch = match (before.and_then(|before| before.carrier), objective.carrier) {
            // By now it is at its carrier, so it was picked up where the previous frame had it.
            (old, Some(new)) if old != Some(new) => Some(touch_at(was_at, new, was_at)),
            (Some(old), None) => Some(touch_at(body.position, old, was_at)),
            _ => before.and_then(|before| before.touch),
        };
        // Games reuse numbers, and a newcomer has touched nothing.
        let touch = touch.map(|touch| Touch { by: touch.by.filter(|&by| body_of(by).is_some()), ..touch });
        let motion = Motion::new(body, before.map(|before| &before.motion.body), seconds);
        Self { id: objective.id, motion, touch, carrier: objective.carrier }
    }
}
