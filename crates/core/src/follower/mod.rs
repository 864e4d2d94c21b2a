//! Path followers: each tick a bot says where it is, and is told where to move and look and which buttons to press.

mod route;
mod state;
mod steer;
mod unstick;

use glam::Vec3;

use crate::bot::{Bot, Place};
use crate::error::{Error, Result, finite};
use crate::level::Level;
use crate::limits;
use crate::named::named_enum;
use crate::path::{PathEnd, Planner, Waypoint};
use crate::player::BotId;
use crate::reservations::Reservations;
use crate::stuck::Episodes;
use state::Follower;

/// The most followers that find a new path of their own accord in one tick.
const REPATHS_PER_TICK: u32 = 2;
/// A follower that has waited this many updates finds its path anyway, so that none waits for ever.
const MAX_WAIT: u32 = 32;

/// Where a follower should lead. Start from [`Follow::to`], and change the fields that you need.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Follow {
    /// The goal.
    pub goal: Place,
    /// The bot has arrived when this much of its path is left, or less. From 1 to 100,000.
    pub radius: f32,
    /// Whether the bot's hazards are refused.
    pub avoid_hazards: bool,
    /// Whether the bot reserves each path. It needs a team for that.
    pub reserve: bool,
}

impl Follow {
    /// To within 24 units, through hazards, and reserving nothing.
    pub fn to(goal: impl Into<Place>) -> Self {
        Self { goal: goal.into(), radius: 24.0, avoid_hazards: false, reserve: false }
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
}

named_enum! {
    /// How a follower is doing.
    pub enum FollowStatus {
        /// It has no goal: none was given, or it ended with a stop, a death, a spawn, a new round or a new mesh.
        Idle = "idle",
        /// It is on its way.
        Moving = "moving",
        /// It is at the goal, and sets out again if the goal moves away.
        Arrived = "arrived",
        /// It was pushed off its path, fell or was teleported. A new path follows when it has landed.
        OffPath = "off_path",
        /// It could not slip free. It keeps trying, by another way if there is one, until it makes progress.
        Stuck = "stuck",
        /// It is as near as it can get to a goal with no route, and waits for a way to open.
        NoWay = "no_way",
        /// No area is near it. It looks again now and then.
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
    /// Along the path.
    pub distance_left: f32,
    /// Whether this update found a new path.
    pub repathed: bool,
}

impl Guidance {
    fn stand(status: FollowStatus, position: Vec3) -> Self {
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

/// The parts of the world that a follower uses.
pub(crate) struct Surroundings<'a> {
    pub(crate) level: &'a mut Level,
    pub(crate) planner: &'a mut Planner,
    pub(crate) reservations: &'a mut Reservations,
    pub(crate) episodes: &'a mut Episodes,
}

/// Spreads repaths over ticks. A tick is one value of the world's time.
#[derive(Debug, Default)]
struct RepathBudget {
    tick: f64,
    used: u32,
}

impl RepathBudget {
    fn take(&mut self, now: f64, waited: u32) -> bool {
        if self.tick != now {
            *self = Self { tick: now, used: 0 };
        }
        let granted = self.used < REPATHS_PER_TICK || waited >= MAX_WAIT;
        self.used = self.used.saturating_add(granted.into());
        granted
    }
}

/// Every bot's follower. One that has stopped keeps its memory for the next goal.
#[derive(Debug, Default)]
pub(crate) struct Followers {
    /// By bot number, up to the highest that has had a goal.
    all: Vec<Follower>,
    budget: RepathBudget,
}

impl Followers {
    pub(crate) fn new_round(&mut self) {
        self.all.iter_mut().for_each(Follower::reset);
    }

    /// Also forgets the links on which the bot was stuck.
    pub(crate) fn reset(&mut self, bot: BotId) {
        self.all.get_mut(bot.index()).into_iter().for_each(Follower::reset);
    }

    pub(crate) fn stop(&mut self, reservations: &mut Reservations, bot: BotId) {
        if self.all.get_mut(bot.index()).and_then(Follower::stop).is_some_and(|follow| follow.reserve) {
            reservations.release(bot);
        }
    }

    pub(crate) fn start(
        &mut self,
        around: &mut Surroundings<'_>,
        bot: &Bot,
        follow: &Follow,
    ) -> Result<PathEnd> {
        let Some(id) = bot.id else {
            return Err(Error::BadArgument("only a bot with a number can follow a path".into()));
        };
        if !follow.radius.is_finite() {
            return Err(Error::NotFinite("the follower's radius"));
        }
        if !(1.0..=1e5).contains(&follow.radius) {
            return Err(Error::BadArgument(format!(
                "the follower's radius {} is not from 1 to 100000",
                follow.radius
            )));
        }
        if self.all.len() <= id.index() {
            self.all.resize_with(id.index() + 1, Follower::default);
        }
        self.all[id.index()].start(around, id, bot, follow)
    }

    /// Returns whether the bot has a goal to move.
    pub(crate) fn move_goal(&mut self, level: &Level, bot: BotId, goal: Place) -> Result<bool> {
        self.all.get_mut(bot.index()).map_or(Ok(false), |follower| follower.move_goal(level, goal))
    }

    pub(crate) fn update(
        &mut self,
        around: &mut Surroundings<'_>,
        bot: BotId,
        motion: &Motion,
    ) -> Result<Guidance> {
        // Far outside any map, but near enough that squared lengths stay finite.
        let bounded =
            |vector: Vec3| vector.clamp(Vec3::splat(-limits::COORDINATE), Vec3::splat(limits::COORDINATE));
        let position = bounded(finite(motion.position, "the bot's position")?);
        let motion =
            Motion { position, velocity: bounded(finite(motion.velocity, "the bot's velocity")?), ..*motion };
        match self.all.get_mut(bot.index()) {
            Some(follower) => follower.update(around, &mut self.budget, &motion),
            None => Ok(Guidance::stand(FollowStatus::Idle, position)),
        }
    }

    /// The waypoints from the one that the bot last passed.
    pub(crate) fn waypoints(&self, bot: BotId) -> &[Waypoint] {
        self.all.get(bot.index()).map_or(&[], Follower::waypoints)
    }
}

#[cfg(test)]
#[path = "follower_test.rs"]
mod tests;
