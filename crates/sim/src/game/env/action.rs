//! What an agent may do in a step.

use navwise_core::Vec3;

use crate::body::{Controls, IN_DUCK, IN_JUMP};
use crate::game::frames::IN_ATTACK;

/// The game's limit on each part of a wish velocity (`cl_forwardspeed`).
const MAX_WISH: f32 = 450.0;
/// The fastest turn of a relative action, in degrees a second.
const TURN_RATE: f32 = 360.0;
/// A relative action presses a button above this value.
const PRESSED: f32 = 0.5;

/// One agent's action, which is held for the whole step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// The controls in a replay's order: wish forward, side and up; view pitch, yaw and roll; and the button bits.
    Controls([f64; 7]),
    /// Numbers from -1 to 1, for learners that explore: forward, side, turn to the left, jump, crouch and attack.
    Relative([f64; 6]),
    /// Whatever Navwise's path follower would do, which also fires at will.
    Follower,
}

impl Action {
    /// Why it cannot be played, if it cannot.
    pub(super) fn fault(&self) -> Option<String> {
        let (numbers, names): (&[f64], &[&str]) = match self {
            Self::Controls(numbers) => (
                numbers,
                &["wish_forward", "wish_side", "wish_up", "view_pitch", "view_yaw", "view_roll", "buttons"],
            ),
            Self::Relative(numbers) => (numbers, &["forward", "side", "turn", "jump", "crouch", "attack"]),
            Self::Follower => return None,
        };
        if let Some(index) = numbers.iter().position(|number| !number.is_finite()) {
            return Some(format!("{} is {}, which is not a finite number", names[index], numbers[index]));
        }
        let buttons = numbers.get(6).filter(|buttons| !(0.0..=f64::from(u32::MAX)).contains(*buttons))?;
        Some(format!("buttons is {buttons}, which is not from 0 to {}", u32::MAX))
    }

    /// The command of a body that faces `yaw` and runs at `max_speed`. `None` for the follower.
    pub(super) fn controls(&self, yaw: f32, max_speed: f32, frame_rate: f32) -> Option<Controls> {
        let angle = |degrees: f64| libm::remainder(degrees, 360.0) as f32;
        match *self {
            Self::Controls([forward, side, up, pitch, yaw, roll, buttons]) => Some(Controls {
                wish_velocity: [forward, side, up]
                    .map(|wish| (wish as f32).clamp(-MAX_WISH, MAX_WISH))
                    .into(),
                view_angles: Vec3::new(angle(pitch).clamp(-89.0, 89.0), angle(yaw), angle(roll)),
                buttons: buttons as u32,
            }),
            Self::Relative(numbers) => {
                let [forward, side, turn, jump, crouch, attack] = numbers.map(|n| n.clamp(-1.0, 1.0) as f32);
                let buttons = [(jump, IN_JUMP), (crouch, IN_DUCK), (attack, IN_ATTACK)].into_iter();
                Some(Controls {
                    wish_velocity: Vec3::new(forward, side, 0.0) * max_speed,
                    view_angles: Vec3::Y * angle((yaw + turn * TURN_RATE / frame_rate).into()),
                    buttons: buttons.filter(|(value, _)| *value > PRESSED).map(|(_, bit)| bit).sum(),
                })
            }
            Self::Follower => None,
        }
    }
}
