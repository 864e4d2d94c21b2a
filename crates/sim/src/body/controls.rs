//! What a body makes of a user command. Every number must be finite, and the pitch matters only on a ladder.

pub use navwise_core::Controls;
use navwise_core::Vec3;

/// The jump button, as in a user command.
pub const IN_JUMP: u32 = 1 << 1;
/// The crouch button. A body heeds no other than these two.
pub const IN_DUCK: u32 = 1 << 2;

/// The level velocity wished for, in the map's axes.
pub(crate) fn wish_in_world(controls: &Controls) -> Vec3 {
    let ((sin, cos), wish) = (libm::sincosf(controls.view_angles.y.to_radians()), controls.wish_velocity);
    Vec3::new(cos, sin, 0.0) * wish.x + Vec3::new(sin, -cos, 0.0) * wish.y
}

/// The sum of the directions, up and down included, of the movement keys that a command stands for.
pub(super) fn keys_in_world(controls: &Controls) -> Vec3 {
    let [(pitch_sin, pitch_cos), (sin, cos)] =
        [controls.view_angles.x, controls.view_angles.y].map(|angle| libm::sincosf(angle.to_radians()));
    let keys = controls.wish_velocity.with_z(0.0).normalize_or_zero().round();
    Vec3::new(cos * pitch_cos, sin * pitch_cos, -pitch_sin) * keys.x + Vec3::new(sin, -cos, 0.0) * keys.y
}
