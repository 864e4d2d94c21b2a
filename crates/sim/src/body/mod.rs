//! A player's body: a box that walks, jumps, crouches, climbs steps and ladders and slides along walls and other
//! bodies, as Source moves one. There is no swimming or fall damage, and a crouch takes no time.

mod controls;
mod ladder;
mod on_mesh;
mod slide;
mod terrain;

use navwise_core::tactics::{Guidance, Motion};
use navwise_core::{AreaId, Climb, Mesh, Vec3};
use navwise_maps::{Bounds, Solids};

pub(crate) use controls::wish_in_world;
pub use controls::{Controls, IN_DUCK, IN_JUMP};
use on_mesh::MeshMover;
use slide::{GROUND_REACH, Mover, STEP_HEIGHT};
pub use terrain::{Obstacles, Terrain};

/// The length of a server tick in TF2, in seconds.
pub const TICK_SECONDS: f32 = 0.015;

// TF2's defaults: sv_gravity, sv_friction, sv_stopspeed and sv_accelerate (and sv_airaccelerate).
const GRAVITY: f32 = 800.0;
const FRICTION: f32 = 4.0;
const STOP_SPEED: f32 = 100.0;
const ACCELERATION: f32 = 10.0;
const JUMP_SPEED: f32 = 289.0;
/// In the air, a player gains speed in the direction wished for only up to this.
const AIR_SPEED: f32 = 30.0;
const CROUCH_SPEED_SHARE: f32 = 1.0 / 3.0;
/// The eyes' height as a share of the standing hull's.
const EYE_SHARE: f32 = 0.85;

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

    /// The player of a mesh's game.
    pub fn of(mesh: &Mesh) -> Self {
        if mesh.is_tf2() { Self::TF2 } else { Self::HL2 }
    }

    /// The box, relative to the middle of the feet.
    pub fn bounds(&self, crouched: bool) -> Bounds {
        let (half, height) = (self.width / 2.0, if crouched { self.crouch_height } else { self.height });
        Bounds { min: Vec3::new(-half, -half, 0.0), max: Vec3::new(half, half, height) }
    }
}

/// A box that moves.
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
    /// The ladder that it holds.
    ladder: Option<Climb>,
    /// On a bare mesh: the area that it is on, or from which it has stepped onto its ladder.
    area: Option<AreaId>,
}

impl Body {
    /// Stands a body on the ground at `position`, or as near as it fits. `None` if there is no room or no ground.
    pub fn place(terrain: &Terrain, hull: Hull, max_speed: f32, position: Vec3) -> Option<Self> {
        let (position, area) = match &terrain.solids {
            Some(solids) => {
                (Mover { solids, boxes: &[], hull: hull.bounds(false) }.room_near(position)?, None)
            }
            None => {
                let area = terrain.mesh.nearest_area(position, hull.height)?;
                (area.quad().floor_point(position), Some(area.id()))
            }
        };
        let (velocity, crouched, jump_held, ladder) = (Vec3::ZERO, false, false, None);
        Some(Self { hull, max_speed, position, velocity, on_ground: true, crouched, jump_held, ladder, area })
    }

    /// What a follower needs to know of the body.
    pub fn motion(&self) -> Motion {
        Motion::new(self.position, self.velocity, self.on_ground)
    }

    /// Its box, where it is now.
    pub fn bounds(&self) -> Bounds {
        let Bounds { min, max } = self.hull.bounds(self.crouched);
        Bounds { min: min + self.position, max: max + self.position }
    }

    /// Whether it holds a ladder.
    pub fn is_on_ladder(&self) -> bool {
        self.ladder.is_some()
    }

    /// The area that it is on, if it moves on a bare mesh.
    pub(crate) fn area(&self) -> Option<AreaId> {
        self.area
    }

    /// The command that does what a follower says, at full speed.
    pub fn following(&self, guidance: &Guidance) -> Controls {
        let view = guidance.look_at - self.position - Vec3::Z * self.hull.height * EYE_SHARE;
        let buttons = if guidance.jump { IN_JUMP } else { 0 } | if guidance.crouch { IN_DUCK } else { 0 };
        Controls { buttons, ..Controls::looking(view, guidance.direction * self.max_speed) }
    }

    /// Moves the body by one user command that lasts `seconds`, usually [`TICK_SECONDS`].
    pub fn step(&mut self, obstacles: &Obstacles<'_>, controls: &Controls, seconds: f32) {
        self.set_crouched(obstacles, controls.buttons & IN_DUCK != 0);
        let jumps = controls.buttons & IN_JUMP != 0 && !self.jump_held;
        self.jump_held = controls.buttons & IN_JUMP != 0;
        let wish = wish_in_world(controls).clamp_length_max(self.max_speed);
        self.ladder = self.ladder_held(obstacles, wish);
        if let Some(ladder) = self.ladder {
            // On a bare mesh there is nothing to fall onto from a ladder.
            if !jumps || self.area.is_some() {
                self.velocity = ladder::climbing_velocity(&ladder, controls);
                return self.climb(obstacles, &ladder, wish, seconds);
            }
            (self.ladder, self.velocity) = (None, ladder.facing.direction() * -ladder::LET_GO_SPEED);
        } else if jumps && self.on_ground && !self.crouched {
            (self.velocity.z, self.on_ground) = (JUMP_SPEED, false);
        }

        if self.on_ground {
            let friction = self.velocity.length().max(STOP_SPEED) * FRICTION;
            self.velocity = self.velocity.move_towards(Vec3::ZERO, friction * seconds);
            self.accelerate(
                wish * if self.crouched { CROUCH_SPEED_SHARE } else { 1.0 },
                self.max_speed,
                seconds,
            );
            self.velocity = self.velocity.clamp_length_max(self.max_speed);
        } else {
            // Steering is weak near the top of a jump, which also keeps a body from creeping up a steep slope.
            let grip = if self.velocity.z > 0.0 && self.velocity.z <= JUMP_SPEED / 2.0 { 0.25 } else { 1.0 };
            self.accelerate(wish, AIR_SPEED, seconds * grip);
            // Half of the tick's gravity acts before the move and half after, which makes the arc exact.
            self.velocity.z -= GRAVITY * seconds / 2.0;
        }
        let was_in_air = !self.on_ground;
        match &obstacles.terrain.solids {
            Some(solids) => self.travel_among(solids, obstacles.boxes, seconds),
            None => _ = self.on_mesh(obstacles, |mover| mover.travel(seconds)),
        }
        if was_in_air && !self.on_ground {
            self.velocity.z -= GRAVITY * seconds / 2.0;
        }
    }

    fn travel_among(&mut self, solids: &Solids, boxes: &[Bounds], seconds: f32) {
        let mover = Mover { solids, boxes, hull: self.hull.bounds(self.crouched) };
        (self.position, self.velocity) = match self.on_ground {
            true => mover.walk(self.position, self.velocity, seconds),
            false => mover.slide(self.position, self.velocity, seconds),
        };
        // A walking body keeps to the ground down stairs and slopes. One that is rising fast does not land.
        let reach = if self.on_ground { STEP_HEIGHT + GROUND_REACH } else { GROUND_REACH };
        let rising =
            !self.on_ground && self.velocity.z > if self.is_on_ladder() { 0.0 } else { JUMP_SPEED / 2.0 };
        let ground = if rising { None } else { mover.ground_under(self.position, reach) };
        self.on_ground = ground.is_some();
        if let Some(ground) = ground {
            (self.position, self.velocity.z) = (ground, 0.0);
        }
    }

    /// Lends the body to a mover on the bare mesh. `None` among solids.
    fn on_mesh<T>(
        &mut self,
        obstacles: &Obstacles<'_>,
        act: impl FnOnce(&mut MeshMover<'_>) -> T,
    ) -> Option<T> {
        let Self { position, velocity, on_ground, crouched, .. } = *self;
        let (area, hull) = (obstacles.terrain.mesh.area(self.area?).ok()?, self.hull.bounds(crouched));
        let mut mover = MeshMover { obstacles, hull, crouched, area, position, velocity, on_ground };
        let outcome = act(&mut mover);
        (self.position, self.velocity) = (mover.position, mover.velocity);
        (self.on_ground, self.area) = (mover.on_ground, Some(mover.area.id()));
        Some(outcome)
    }

    /// The ladder that the body keeps hold of, or pushes against.
    fn ladder_held(&mut self, obstacles: &Obstacles<'_>, wish: Vec3) -> Option<Climb> {
        let ladders = &obstacles.terrain.ladders;
        if self.area.is_some() && !ladders.is_empty() {
            return self.ladder.or_else(|| self.on_mesh(obstacles, |mover| mover.ladder_in_reach(wish))?);
        }
        let touches =
            |ladder: &Climb| ladder::touches(ladder, self.hull.bounds(self.crouched), self.position);
        let pushed = || {
            ladders
                .iter()
                .copied()
                .find(|ladder| touches(ladder) && wish.dot(ladder.facing.direction()) > 0.0)
        };
        self.ladder.filter(touches).or_else(pushed)
    }

    fn climb(&mut self, obstacles: &Obstacles<'_>, ladder: &Climb, wish: Vec3, seconds: f32) {
        let Some(solids) = &obstacles.terrain.solids else {
            let holds_on = self.on_mesh(obstacles, |mover| mover.climb(ladder, wish, seconds));
            self.ladder = self.ladder.filter(|_| holds_on == Some(true));
            return;
        };
        let facing = ladder.facing.direction();
        // With its feet on the floor, a player can walk away from a ladder.
        if std::mem::take(&mut self.on_ground) && wish.dot(facing) < 0.0 {
            self.velocity -= facing * ladder::CLIMB_SPEED;
        }
        self.travel_among(solids, obstacles.boxes, seconds);
    }

    /// Adds speed in the direction of `wish`, until the speed that way is the wish's or `limit`.
    fn accelerate(&mut self, wish: Vec3, limit: f32, seconds: f32) {
        let (direction, speed) = (wish.normalize_or_zero(), wish.length());
        let missing = speed.min(limit) - self.velocity.dot(direction);
        self.velocity += direction * missing.min(ACCELERATION * speed * seconds).max(0.0);
    }

    /// On the ground a crouch lowers the head. In the air it lifts the feet, which is how a crouch jump works.
    fn set_crouched(&mut self, obstacles: &Obstacles<'_>, crouch: bool) {
        let lift = if self.on_ground { 0.0 } else { self.hull.height - self.hull.crouch_height };
        if crouch && !self.crouched {
            (self.position.z, self.crouched) = (self.position.z + lift, true);
        } else if !crouch && self.crouched {
            let standing = self.position - Vec3::Z * lift;
            let hull = self.hull.bounds(false);
            let is_free = match obstacles.terrain.solids() {
                Some(solids) => !solids.overlaps(hull, standing),
                None => {
                    self.on_mesh(obstacles, |mover| mover.area.quad().floor_point(standing).z <= standing.z)
                        != Some(false)
                }
            };
            if is_free {
                (self.position, self.crouched) = (standing, false);
            }
        }
    }
}

#[cfg(test)]
#[path = "body_test.rs"]
mod tests;

#[cfg(test)]
mod following_test;
