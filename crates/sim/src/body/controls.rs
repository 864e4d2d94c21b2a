//! One user command.

use navwise_core::Vec3;

/// The jump button, as in a user command.
pub const IN_JUMP: u32 = 1 << 1;
/// The crouch button.
pub const IN_DUCK: u32 = 1 << 2;

/// What `OnPlayerRunCmd` calls `vel`, `angles` and `buttons`. Every number must be finite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// The speed wished for: x is forward and y is to the right. z is for swimming, and is ignored.
    pub wish_velocity: Vec3,
    /// Pitch, which is positive downward, yaw and roll, in degrees. The pitch matters only on a ladder.
    pub view_angles: Vec3,
    /// [`IN_JUMP`] and [`IN_DUCK`]. Other buttons are ignored.
    pub buttons: u32,
}

impl Controls {
    /// Faces along `direction` and runs forward at `speed`. With no level direction, it stands still.
    pub fn toward(direction: Vec3, speed: f32) -> Self {
        Self::looking(direction.with_z(0.0), direction.with_z(0.0).normalize_or_zero() * speed)
    }

    /// Looks along `view`, and wishes for a level velocity that is given in the map's axes.
    pub fn looking(view: Vec3, wish: Vec3) -> Self {
        let degrees =
            |y: f32, x: f32| if y == 0.0 && x >= 0.0 { 0.0 } else { libm::atan2f(y, x).to_degrees() };
        let (level, wish) = (view.truncate(), wish.truncate());
        let forward = level.normalize_or(Vec3::X.truncate());
        Self {
            wish_velocity: Vec3::new(wish.dot(forward), -wish.dot(forward.perp()), 0.0) + 0.0,
            view_angles: Vec3::new(degrees(-view.z, level.length()), degrees(view.y, view.x), 0.0),
            buttons: 0,
        }
    }

    /// The level velocity wished for, in the map's axes.
    pub(crate) fn wish_in_world(&self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.view_angles.y.to_radians());
        Vec3::new(cos, sin, 0.0) * self.wish_velocity.x + Vec3::new(sin, -cos, 0.0) * self.wish_velocity.y
    }

    /// The sum of the directions, up and down included, of the movement keys that this command stands for.
    pub(super) fn keys_in_world(&self) -> Vec3 {
        let [(pitch_sin, pitch_cos), (sin, cos)] =
            [self.view_angles.x, self.view_angles.y].map(|angle| libm::sincosf(angle.to_radians()));
        let keys = self.wish_velocity.with_z(0.0).normalize_or_zero().round();
        Vec3::new(cos * pitch_cos, sin * pitch_cos, -pitch_sin) * keys.x + Vec3::new(sin, -cos, 0.0) * keys.y
    }
}
