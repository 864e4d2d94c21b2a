//! A player's body: a box that walks, jumps, crouches, climbs steps and slides along walls, as Source moves one.
//!
//! It collides with [`Solids`], which says what a map lacks. There is no swimming, ladder or fall damage, and a
//! crouch takes no time.

mod slide;

use navwise_core::Vec3;
use navwise_core::tactics::{Guidance, Motion};
use navwise_maps::{Bounds, Solids};

use slide::Mover;

/// The jump button, as in a user command.
pub const IN_JUMP: u32 = 1 << 1;
/// The crouch button.
pub const IN_DUCK: u32 = 1 << 2;
/// The length of a server tick in TF2, in seconds.
pub const TICK_SECONDS: f32 = 0.015;

// TF2's defaults: sv_gravity, sv_friction, sv_stopspeed, sv_accelerate (and sv_airaccelerate) and sv_stepsize.
const GRAVITY: f32 = 800.0;
const FRICTION: f32 = 4.0;
const STOP_SPEED: f32 = 100.0;
const ACCELERATION: f32 = 10.0;
pub(crate) const STEP_HEIGHT: f32 = 18.0;
const JUMP_SPEED: f32 = 289.0;
/// In the air, a player gains speed in the direction wished for only up to this.
const AIR_SPEED: f32 = 30.0;
const CROUCH_SPEED_SHARE: f32 = 1.0 / 3.0;
/// A surface whose normal has a smaller z is too steep to stand on.
const GROUND_NORMAL: f32 = 0.7;
/// A falling body lands on ground that is this near.
const GROUND_REACH: f32 = 2.0;

/// The size of a body's box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    /// Along x and along y. The box never turns.
    pub width: f32,
    /// When standing.
    pub height: f32,
    /// When crouching.
    pub crouch_height: f32,
}

impl Hull {
    /// A player of TF2.
    pub const TF2: Self = Self { width: 48.0, height: 82.0, crouch_height: 62.0 };
    /// A player of Half-Life 2 and of most mods.
    pub const HL2: Self = Self { width: 32.0, height: 72.0, crouch_height: 36.0 };

    /// The box, relative to the middle of the feet.
    pub fn bounds(&self, crouched: bool) -> Bounds {
        let (half, height) = (self.width / 2.0, if crouched { self.crouch_height } else { self.height });
        Bounds { min: Vec3::new(-half, -half, 0.0), max: Vec3::new(half, half, height) }
    }
}

/// One user command: what `OnPlayerRunCmd` calls `vel`, `angles` and `buttons`. Every number must be finite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// The speed wished for: x is forward and y is to the right. z is for swimming, and is ignored.
    pub wish_velocity: Vec3,
    /// Pitch, yaw and roll in degrees. Only the yaw moves the body.
    pub view_angles: Vec3,
    /// [`IN_JUMP`] and [`IN_DUCK`]. Other buttons are ignored.
    pub buttons: u32,
}

impl Controls {
    /// Faces along `direction` and runs forward at `speed`. With no level direction, it stands still.
    pub fn toward(direction: Vec3, speed: f32) -> Self {
        let speed = if direction.x == 0.0 && direction.y == 0.0 { 0.0 } else { speed };
        let yaw = libm::atan2f(direction.y, direction.x).to_degrees();
        Self { wish_velocity: Vec3::X * speed, view_angles: Vec3::Y * yaw, buttons: 0 }
    }

    /// Does what a follower says, at `speed`.
    pub fn following(guidance: &Guidance, speed: f32) -> Self {
        let buttons = if guidance.jump { IN_JUMP } else { 0 } | if guidance.crouch { IN_DUCK } else { 0 };
        Self { buttons, ..Self::toward(guidance.direction, speed) }
    }

    /// The level velocity wished for, in the map's axes.
    fn wish_in_world(&self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.view_angles.y.to_radians());
        Vec3::new(cos, sin, 0.0) * self.wish_velocity.x + Vec3::new(sin, -cos, 0.0) * self.wish_velocity.y
    }
}

/// A box that moves among solids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Its size.
    pub hull: Hull,
    /// Its running speed, in units a second.
    pub max_speed: f32,
    /// The middle of its feet.
    pub position: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// Whether it stands on something.
    pub on_ground: bool,
    /// Whether it is crouching.
    pub crouched: bool,
    /// The jump button must be let go between two jumps.
    jump_held: bool,
}

impl Body {
    /// Stands a body on the ground at `position`, or as near as it fits. `None` if there is no room or no ground.
    pub fn place(solids: &Solids, hull: Hull, max_speed: f32, position: Vec3) -> Option<Self> {
        let sideways = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].into_iter();
        let diagonal =
            [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|(x, y)| Vec3::new(x, y, 0.0));
        let shifts = [0.27, 0.53].into_iter().flat_map(|share| {
            sideways.clone().chain(diagonal).map(move |direction| direction * share * hull.width)
        });
        let mover = Mover { solids, hull: hull.bounds(false) };
        let position = [Vec3::ZERO].into_iter().chain(shifts).find_map(|shift| {
            // On a slope the box rests on its uphill edge, above the floor at its middle.
            let mut raised =
                [1.0, STEP_HEIGHT, 2.0 * STEP_HEIGHT].into_iter().map(|z| position + shift.with_z(z));
            let free = raised.find(|&point| !solids.overlaps(mover.hull, point))?;
            mover.ground_under(free, 4.0 * STEP_HEIGHT)
        })?;
        let velocity = Vec3::ZERO;
        Some(Self { hull, max_speed, position, velocity, on_ground: true, crouched: false, jump_held: false })
    }

    /// What a follower needs to know of the body.
    pub fn motion(&self) -> Motion {
        Motion::new(self.position, self.velocity, self.on_ground)
    }

    /// Moves the body by one user command that lasts `seconds`, usually [`TICK_SECONDS`].
    pub fn step(&mut self, solids: &Solids, controls: &Controls, seconds: f32) {
        self.set_crouched(solids, controls.buttons & IN_DUCK != 0);
        let jump = controls.buttons & IN_JUMP != 0;
        if jump && !self.jump_held && self.on_ground && !self.crouched {
            (self.velocity.z, self.on_ground) = (JUMP_SPEED, false);
        }
        self.jump_held = jump;

        let mover = Mover { solids, hull: self.hull.bounds(self.crouched) };
        let share = if self.crouched && self.on_ground { CROUCH_SPEED_SHARE } else { 1.0 };
        let wish = controls.wish_in_world().clamp_length_max(self.max_speed) * share;
        if self.on_ground {
            let speed = self.velocity.length();
            self.velocity =
                self.velocity.move_towards(Vec3::ZERO, speed.max(STOP_SPEED) * FRICTION * seconds);
            self.accelerate(wish, self.max_speed, seconds);
            self.velocity = self.velocity.clamp_length_max(self.max_speed);
            (self.position, self.velocity) = mover.walk(self.position, self.velocity, seconds);
        } else {
            // Steering is weak near the top of a jump, which also keeps a body from creeping up a steep slope.
            let grip = if self.velocity.z > 0.0 && self.velocity.z <= JUMP_SPEED / 2.0 { 0.25 } else { 1.0 };
            self.accelerate(wish, AIR_SPEED, seconds * grip);
            // Half of the tick's gravity acts before the move and half after, which makes the arc exact.
            self.velocity.z -= GRAVITY * seconds / 2.0;
            (self.position, self.velocity) = mover.slide(self.position, self.velocity, seconds);
            self.velocity.z -= GRAVITY * seconds / 2.0;
        }

        // A walking body keeps to the ground down stairs and slopes. One that is rising fast does not land.
        let reach = if self.on_ground { STEP_HEIGHT + GROUND_REACH } else { GROUND_REACH };
        let rising = !self.on_ground && self.velocity.z > JUMP_SPEED / 2.0;
        let ground = if rising { None } else { mover.ground_under(self.position, reach) };
        self.on_ground = ground.is_some();
        if let Some(ground) = ground {
            (self.position, self.velocity.z) = (ground, 0.0);
        }
    }

    /// Adds speed in the direction of `wish`, until the speed that way is the wish's or `limit`.
    fn accelerate(&mut self, wish: Vec3, limit: f32, seconds: f32) {
        let (direction, speed) = (wish.normalize_or_zero(), wish.length());
        let missing = speed.min(limit) - self.velocity.dot(direction);
        self.velocity += direction * missing.min(ACCELERATION * speed * seconds).max(0.0);
    }

    /// On the ground a crouch lowers the head. In the air it lifts the feet, which is how a crouch jump works.
    fn set_crouched(&mut self, solids: &Solids, crouch: bool) {
        let lift = if self.on_ground { 0.0 } else { self.hull.height - self.hull.crouch_height };
        if crouch && !self.crouched {
            (self.position.z, self.crouched) = (self.position.z + lift, true);
        } else if !crouch && self.crouched {
            let standing = self.position - Vec3::Z * lift;
            if !solids.overlaps(self.hull.bounds(false), standing) {
                (self.position, self.crouched) = (standing, false);
            }
        }
    }
}

#[cfg(test)]
#[path = "body_test.rs"]
mod tests;
