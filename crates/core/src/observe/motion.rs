//! What two successive frames say about a body. Sums are in `f64`, so that no finite input overflows.

use glam::Vec3;

use super::Body;

/// The same angle in [-180, 180] degrees.
fn wrap_degrees(angle: f64) -> f64 {
    if angle.abs() <= 180.0 { angle } else { libm::remainder(angle, 360.0) }
}

fn saturate(value: f64) -> f32 {
    (value as f32).clamp(f32::MIN, f32::MAX)
}

fn difference(to: Vec3, from: Vec3) -> [f64; 3] {
    [0, 1, 2].map(|axis| f64::from(to[axis]) - f64::from(from[axis]))
}

fn length([x, y, z]: [f64; 3]) -> f64 {
    (x * x + y * y + z * z).sqrt()
}

fn divided(vector: [f64; 3], by: f64) -> Vec3 {
    Vec3::from_array(vector.map(|value| saturate(value / by)))
}

/// A body with what its previous frame adds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    pub(super) body: Body,
    pub(super) angular_velocity: Vec3,
    pub(super) acceleration: Vec3,
}

impl Motion {
    /// `before` is the same body `seconds` ago. Without it, nothing counts as changing.
    #[inline]
    pub(super) fn new(body: Body, before: Option<&Body>, seconds: f64) -> Self {
        let body = Body { rotation: body.rotation.map(|angle| wrap_degrees(angle.into()) as f32), ..body };
        let Some(before) = before else { return Self { body, ..Self::default() } };
        // The short way round: from 179 to -179 is a turn of 2 degrees.
        let turn = difference(body.rotation, before.rotation).map(wrap_degrees);
        let gain = difference(body.velocity, before.velocity);
        Self { body, angular_velocity: divided(turn, seconds), acceleration: divided(gain, seconds) }
    }
}

/// The unit vector from `from` to `to`, or zero if they are one point.
pub(super) fn direction(from: Vec3, to: Vec3) -> Vec3 {
    let way = difference(to, from);
    if from == to { Vec3::ZERO } else { divided(way, length(way)) }
}

/// The horizontal angle from where `body` faces to `target`, in radians, and the distance to it.
pub(super) fn bearing(body: &Body, target: Vec3) -> [f32; 2] {
    let way @ [x, y, _] = difference(target, body.position);
    let angle = if x == 0.0 && y == 0.0 {
        0.0
    } else {
        wrap_degrees(libm::atan2(y, x).to_degrees() - f64::from(body.rotation.y))
    };
    [angle.to_radians() as f32, saturate(length(way))]
}
