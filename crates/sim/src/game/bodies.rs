//! Bots as boxes among a map's walls, each driven by the world's path follower.

use navwise_core::tactics::{Bot, Follow, FollowStatus, PathEnd, Place, Waypoint};
use navwise_core::{AreaId, Vec3};

use super::Game;
use super::fighter::Errand;
use crate::body::{Body, Controls, Hull};
use crate::error::Result;
use crate::model::{SNAG_CHANCE, TICKS_PER_TURN, TURN_SECONDS};

fn length(waypoints: &[Waypoint]) -> f32 {
    waypoints.windows(2).map(|leg| leg[0].position.distance(leg[1].position)).sum()
}

impl Game<'_> {
    /// Gives a bot a body where it stands. It gets none on a map with no solids, or if there is no room on its area.
    pub(super) fn embody(&mut self, index: usize) {
        let (Some(solids), bot) = (&self.arena.solids, &mut self.bots[index]) else { return };
        let place = |position| Body::place(solids, Hull::TF2, bot.class.speed, position);
        bot.life.body = place(bot.position).or_else(|| place(bot.area.center()));
        bot.position = bot.life.body.map_or(bot.position, |body| body.position);
    }

    /// Starts the follower of a bot with a body. Returns the length of its path.
    pub(super) fn start_follower(&mut self, index: usize, errand: Errand, goal: Place) -> Result<f32> {
        let bot = self.bots[index].asker();
        let mut follow = Follow::to(goal);
        (follow.avoid_hazards, follow.reserve) = (errand.avoids_hazards(), true);
        let complete = self.world.follow(&Bot { ignores_smoke: true, ..bot }, &follow)? == PathEnd::Complete;
        let length = length(self.world.follower_waypoints(self.bots[index].id));
        self.count_path(&bot, errand, goal, complete.then_some(length))?;
        Ok(length)
    }

    /// Moves the bodies through one turn, tick by tick.
    pub(super) fn move_bodies(&mut self) -> Result<()> {
        if self.arena.solids.is_none() {
            return Ok(());
        }
        // An environment plays the ticks itself, between the turns.
        if !self.bots.iter().any(|bot| bot.driven) {
            let (start, seconds) = (self.world.time(), TURN_SECONDS / TICKS_PER_TURN as f32);
            for tick in 0..TICKS_PER_TURN {
                self.tick_bodies(start + f64::from(tick as f32 * seconds), seconds)?;
            }
        }
        (0..self.bots.len()).try_for_each(|index| self.locate_body(index))
    }

    /// Moves the bodies through the tick that starts at `time`.
    pub(super) fn tick_bodies(&mut self, time: f64, seconds: f32) -> Result<()> {
        self.world.set_time(time)?;
        (0..self.bots.len()).try_for_each(|index| self.move_body(index, seconds))
    }

    fn move_body(&mut self, index: usize, seconds: f32) -> Result<()> {
        let bot = &mut self.bots[index];
        let (Some(solids), Some(body)) = (&self.arena.solids, &mut bot.life.body) else { return Ok(()) };
        let (held, mut controls) = (bot.life.caught.contains(&self.now), Controls::default());
        if let Some(trip) = &mut bot.life.trip {
            let guidance = self.world.update_follower(bot.id, &body.motion())?;
            trip.left = match guidance.status {
                FollowStatus::Arrived => 0.0,
                FollowStatus::NoWay | FollowStatus::OffMesh => body.position.distance(trip.target),
                _ => guidance.distance_left,
            };
            // A snag's episode was counted when it caught the bot.
            let is_stuck = guidance.status == FollowStatus::Stuck;
            self.tally.stuck_episodes += u32::from(is_stuck && !bot.life.is_stuck && !held);
            controls = Controls::following(&guidance, body.max_speed);
            (bot.life.is_stuck, bot.heading) = (is_stuck, guidance.direction);
            bot.buttons |= controls.buttons;
        } else if body.velocity.truncate().length() > body.max_speed / 2.0 {
            // Its trip has ended at a run, and it brakes.
            controls = Controls::toward(-body.velocity, body.max_speed);
        }
        let is_at_rest = body.on_ground && body.velocity == Vec3::ZERO && controls == Controls::default();
        if held && body.on_ground {
            body.velocity = Vec3::ZERO;
        } else if !is_at_rest {
            body.step(solids, &controls, seconds);
        }
        Ok(())
    }

    /// The area at a body's position. `None` if the mesh has no way there: the body has then gone through a door, a prop
    /// or a floor that the solids lack, and must go back to where it was a turn ago.
    fn area_reached(&mut self, index: usize, position: Vec3) -> Result<Option<AreaId>> {
        let bot = &self.bots[index];
        let Some(area) = self.world.area_at(position)? else { return Ok(None) };
        let is_reached = area == bot.area.id() || self.world.travel_distance(&bot.asker(), area)?.is_some();
        Ok(is_reached.then_some(area))
    }

    /// Copies where a body is to its bot, and lets a snag catch it.
    fn locate_body(&mut self, index: usize) -> Result<()> {
        let Some(body) = self.bots[index].life.body else { return Ok(()) };
        let Some(area) = self.area_reached(index, body.position)? else {
            self.embody(index);
            return Ok(());
        };
        let bot = &mut self.bots[index];
        (bot.position, bot.life.velocity, bot.life.airborne) =
            (body.position, body.velocity, !body.on_ground);
        bot.face_heading();
        let area = self.mesh.area(area)?;
        let entered = std::mem::replace(&mut bot.area, area).id() != area.id();
        if bot.life.caught.contains(&self.now) {
            self.struggle(index)?;
        } else if entered && self.snags[area.index()] && bot.dice.chance(SNAG_CHANCE) {
            self.catch(index);
        }
        Ok(())
    }
}
