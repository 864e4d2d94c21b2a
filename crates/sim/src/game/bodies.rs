//! The bots' bodies, tick by tick. The world's path follower drives those that no agent plays.

use navwise_core::tactics::FollowStatus;
use navwise_core::{Area, AreaId, Vec3};

use super::Game;
use crate::body::{Body, Controls, Hull, Obstacles};
use crate::error::Result;
use crate::model::SNAG_CHANCE;

/// No body that is further away along an axis can be met in one tick.
const COLLISION_RANGE: f32 = 128.0;

impl Game<'_> {
    /// Gives a bot a body where it stands, or else in the middle of its area. With no room there, it has none.
    pub(super) fn embody(&mut self, index: usize) {
        let (terrain, bot) = (&self.arena.terrain, &mut self.bots[index]);
        let place = |position| Body::place(terrain, Hull::of(self.mesh), bot.class.speed, position);
        let mut around = bot.area.links().map(|link| link.to.center());
        bot.life.body =
            place(bot.position).or_else(|| place(bot.area.center())).or_else(|| around.find_map(place));
        bot.position = bot.life.body.map_or(bot.position, |body| body.position);
    }

    /// Moves the bodies through the tick that starts at `time`.
    pub(super) fn tick_bodies(&mut self, time: f64, seconds: f32) -> Result<()> {
        self.world.set_time(time)?;
        for index in 0..self.bots.len() {
            self.command(index)?;
            self.move_body(index, seconds)?;
        }
        Ok(())
    }

    /// Sets a built-in bot's command, and tells the followers of a body that none of them drives.
    fn command(&mut self, index: usize) -> Result<()> {
        let bot = &mut self.bots[index];
        let Some(body) = &bot.life.body else { return Ok(()) };
        let Some(trip) = &mut bot.life.trip else {
            if !bot.driven {
                // A bot whose trip has ended at a run brakes.
                let is_running = body.on_ground && body.velocity.length() > body.max_speed / 2.0;
                bot.life.controls = if is_running {
                    Controls::toward(-body.velocity, body.max_speed)
                } else {
                    Controls::default()
                };
            }
            return match bot.life.is_guided {
                true => Ok(()),
                false => Ok(self.world.report_body(bot.id, Some(bot.team), &body.motion(), [0.0; 2])?),
            };
        };
        let guidance = self.world.update_follower(bot.id, &body.motion())?;
        trip.left = match guidance.status {
            FollowStatus::Arrived => 0.0,
            FollowStatus::OffMesh => body.position.distance(trip.target),
            _ => guidance.distance_left,
        };
        // A snag's episode was counted when it caught the bot.
        let is_stuck = guidance.status == FollowStatus::Stuck;
        self.tally.stuck_episodes +=
            u32::from(is_stuck && !bot.life.is_stuck && !bot.life.caught.contains(&self.now));
        (bot.life.is_stuck, bot.life.controls) = (is_stuck, body.following(&guidance));
        Ok(())
    }

    fn move_body(&mut self, index: usize, seconds: f32) -> Result<()> {
        let (bot, world) = (&self.bots[index], &self.world);
        let Some(mut body) = bot.life.body else { return Ok(()) };
        let (controls, stood) = (bot.life.controls, body.on_ground);
        let is_idle =
            body.velocity == Vec3::ZERO && controls.wish_velocity == Vec3::ZERO && controls.buttons == 0;
        if stood && (bot.life.caught.contains(&self.now) || is_idle && !body.crouched && !bot.driven) {
            body.velocity = Vec3::ZERO;
        } else {
            let solid = world.settings().tactics.solid_bodies_on(self.mesh);
            let others = self
                .bots
                .iter()
                .filter(|other| other.id != bot.id && solid.collide(Some(bot.team), Some(other.team)));
            let is_near =
                |other: &&Body| (other.position - body.position).abs().max_element() < COLLISION_RANGE;
            self.boxes.clear();
            self.boxes.extend(
                others.filter_map(|other| other.life.body.as_ref()).filter(is_near).map(Body::bounds),
            );
            let is_open = |area: Area<'_>| {
                world.is_blocked_for(area.id(), bot.team) == Ok(false)
                    && world.in_spawn_room(area.id(), bot.team.other()) == Ok(false)
            };
            let obstacles = Obstacles { terrain: &self.arena.terrain, boxes: &self.boxes, is_open: &is_open };
            body.step(&obstacles, &controls, seconds);
        }
        let life = &mut self.bots[index].life;
        life.jumped =
            !body.on_ground && !body.is_on_ladder() && (life.jumped || stood && body.velocity.z > 0.0);
        life.body = Some(body);
        Ok(())
    }

    /// The area that a body is on. `None` if the mesh has no way there: the body has then gone through a door, a prop or
    /// a floor that the solids lack.
    fn area_reached(&mut self, index: usize, body: &Body) -> Result<Option<AreaId>> {
        let bot = &self.bots[index];
        if body.area().is_some() {
            return Ok(body.area());
        }
        let Some(area) = self.world.area_at(body.position)? else { return Ok(None) };
        let is_reached =
            bot.driven || area == bot.area.id() || self.world.travel_distance(&bot.asker(), area)?.is_some();
        Ok(is_reached.then_some(area))
    }

    /// Copies where a body is to its bot, and lets a snag catch it.
    pub(super) fn locate_body(&mut self, index: usize) -> Result<()> {
        let Some(body) = self.bots[index].life.body else { return Ok(()) };
        let Some(area) = self.area_reached(index, &body)? else {
            // A built-in bot goes back to where it was a turn ago. An agent has fallen out of the map.
            match self.bots[index].driven {
                true => self.bots[index].life.health = 0.0,
                false => self.embody(index),
            }
            return Ok(());
        };
        let (bot, area) = (&mut self.bots[index], self.mesh.area(area)?);
        bot.position = body.position;
        let entered = std::mem::replace(&mut bot.area, area).id() != area.id();
        if bot.life.caught.contains(&self.now) {
            self.struggle(index)?;
        } else if entered && !bot.driven && self.snags[area.index()] && bot.rng.chance(SNAG_CHANCE) {
            self.catch(index);
        }
        Ok(())
    }
}
