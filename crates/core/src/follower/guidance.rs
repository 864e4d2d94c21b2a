//! What a follower is told, and what it answers.

use glam::Vec3;

use crate::bot::Place;
use crate::error::{Error, Result, finite};
use crate::limits;
use crate::named::named_enum;

/// Where a follower should lead. Start from [`Follow::to`], and change the fields that you need.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Follow {
    /// The goal.
    pub goal: Place,
    /// The bot has arrived when this much of its path is left, or less. From 1 to 100,000.
    pub radius: f32,
    /// Whether the bot's hazards are refused. If not, a deadly one is crossed only if there is no other way.
    pub avoid_hazards: bool,
    /// Whether the bot reserves each path. It needs a team for that.
    pub reserve: bool,
}

impl Follow {
    /// To within 24 units, and reserving nothing.
    pub fn to(goal: impl Into<Place>) -> Self {
        Self { goal: goal.into(), radius: 24.0, avoid_hazards: false, reserve: false }
    }

    pub(super) fn check(&self) -> Result<()> {
        match self.radius {
            radius if !radius.is_finite() => Err(Error::NotFinite("the follower's radius")),
            radius if (1.0..=1e5).contains(&radius) => Ok(()),
            radius => {
                Err(Error::BadArgument(format!("the follower's radius {radius} is not from 1 to 100000")))
            }
        }
    }
}

/// A bot's body in this tick.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// The middle of its feet.
    pub position: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// Whether it stands on something.
    pub on_ground: bool,
}

impl Motion {
    /// A body with these fields.
    pub fn new(position: Vec3, velocity: Vec3, on_ground: bool) -> Self {
        Self { position, velocity, on_ground }
    }

    /// Refuses numbers that are not finite, and bounds the others so that squared lengths stay finite.
    pub(super) fn checked(&self) -> Result<Self> {
        let bounded =
            |vector: Vec3| vector.clamp(Vec3::splat(-limits::COORDINATE), Vec3::splat(limits::COORDINATE));
        let position = bounded(finite(self.position, "the bot's position")?);
        Ok(Self { position, velocity: bounded(finite(self.velocity, "the bot's velocity")?), ..*self })
    }
}

named_enum! {
    /// How a follower is doing.
    pub enum FollowStatus {
        /// It has no goal: none was given, or it ended with a stop, a death, a spawn, a new round or a new mesh.
        Idle = "idle",
        /// It is on its way, or waits for other bodies to let it pass.
        Moving = "moving",
        /// It is at the goal, and sets out again if the goal moves away.
        Arrived = "arrived",
        /// It was pushed off its path, fell or was teleported. A new path follows when it has landed.
        OffPath = "off_path",
        /// It could not slip free. It keeps trying, by another way if there is one, until it makes progress.
        Stuck = "stuck",
        /// It is as near as it can get to a goal that is cut off, off the mesh or in a deadly hazard, and waits.
        NoWay = "no_way",
        /// No area that it could walk onto is near it. It looks again now and then.
        OffMesh = "off_mesh",
    }
}

/// What a bot should do in this tick.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Guidance {
    /// How it is doing.
    pub status: FollowStatus,
    /// The level direction in which to push at full speed, of length 1; zero to stand still. It allows for momentum.
    pub direction: Vec3,
    /// A point in that direction, for a NextBot's `Approach`.
    pub move_to: Vec3,
    /// A point ahead on the path, at eye height.
    pub look_at: Vec3,
    /// Whether to hold the jump button.
    pub jump: bool,
    /// Whether to hold the crouch button.
    pub crouch: bool,
    /// Along the path, and straight on to the goal from the end of a path that stops short.
    pub distance_left: f32,
    /// Whether this update found a new path.
    pub repathed: bool,
}

impl Guidance {
    pub(super) fn stand(status: FollowStatus, position: Vec3) -> Self {
        Self {
            status,
            direction: Vec3::ZERO,
            move_to: position,
            look_at: position,
            jump: false,
            crouch: false,
            distance_left: 0.0,
            repathed: false,
        }
    }
}
