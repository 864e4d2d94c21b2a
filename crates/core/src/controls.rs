//! One user command, as a replay records it and a simulated body obeys it.

use glam::Vec3;

/// What `OnPlayerRunCmd` calls `vel`, `angles` and `buttons`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// The speed wished for: x is forward and y is to the right. z is for swimming.
    pub wish_velocity: Vec3,
    /// Pitch, which is positive downward, yaw and roll, in degrees.
    pub view_angles: Vec3,
    /// The game's button bits.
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

    /// Whether all its numbers are finite.
    pub fn is_finite(&self) -> bool {
        self.wish_velocity.is_finite() && self.view_angles.is_finite()
    }

    /// The wish velocity and then the view angles, in the order of their fields.
    pub fn numbers(&self) -> [f32; 6] {
        let (wish, view) = (self.wish_velocity, self.view_angles);
        [wish.x, wish.y, wish.z, view.x, view.y, view.z]
    }
}
