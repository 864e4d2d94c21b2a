//! A player whose body is moved from outside. The game's turns see it as any other [`Fighter`].

use navwise_core::observe::Score;
use navwise_core::tactics::Follow;
use navwise_core::{Area, Team, Vec3, World};

use super::{Outcome, mesh_body};
use crate::body::{Body, Controls, Hull, TICK_SECONDS};
use crate::error::Result;
use crate::game::Game;
use crate::game::frames::IN_ATTACK;

/// An agent's shot can hit an enemy who is within this many degrees of its yaw.
const AIM_DEGREES: f32 = 15.0;

/// What an agent had at the end of a step, which the next step's reward is measured from.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Standing {
    pub(super) score: Score,
    pub(super) alive: bool,
    pub(super) carries: bool,
    /// The length of its way to the objective, or to the hatch while it carries.
    pub(super) way: Option<f32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Agent {
    /// `None` while it is dead.
    pub(super) body: Option<Body>,
    /// Its latest command, which also holds where it faces.
    pub(super) controls: Controls,
    /// Whether it is in the air from a jump.
    pub(super) jumped: bool,
    /// Whether it has touched the bomb of the reach task.
    pub(super) arrived: bool,
    pub(super) standing: Standing,
    pub(super) outcome: Outcome,
}

fn is_open(world: &World, area: Area<'_>, team: Team) -> bool {
    world.is_blocked_for(area.id(), team) == Ok(false)
        && world.in_spawn_room(area.id(), team.other()) == Ok(false)
}

impl Agent {
    /// Gives it a body when the game has spawned it, and takes the body away when it has died.
    pub(super) fn follow_life(&mut self, game: &mut Game<'_>, index: usize) {
        let bot = &mut game.bots[index];
        if !bot.alive {
            (self.body, self.jumped) = (None, false);
        } else if self.body.is_none() {
            let (speed, position) = (bot.class.speed, bot.position);
            let among_solids =
                game.arena.solids.as_ref().and_then(|solids| Body::place(solids, Hull::TF2, speed, position));
            self.body = among_solids.or_else(|| mesh_body::place(speed, position));
            // The game must not move it too.
            bot.life.body = None;
            bot.position = self.body.map_or(position, |body| body.position);
        }
    }

    /// Plays one tick of its command.
    pub(super) fn tick(&mut self, game: &mut Game<'_>, index: usize) -> Result<()> {
        let (Some(body), bot) = (&mut self.body, &mut game.bots[index]) else { return Ok(()) };
        let stood = body.on_ground;
        if let Some(solids) = &game.arena.solids {
            body.step(solids, &self.controls, TICK_SECONDS);
            match game.world.area_at(body.position)? {
                Some(area) => bot.area = game.mesh.area(area)?,
                // It has fallen out of the map.
                None => bot.life.health = 0.0,
            }
        } else {
            bot.area =
                mesh_body::step(body, bot.area, &self.controls, |area| is_open(&game.world, area, bot.team));
        }
        self.jumped = !body.on_ground && (self.jumped || stood && body.velocity.z > 0.0);
        (bot.position, bot.life.velocity) = (body.position, body.velocity);
        Ok(())
    }

    /// The command that the path follower would give it.
    pub(super) fn ask_follower(&self, game: &mut Game<'_>, index: usize, fights: bool) -> Result<Controls> {
        let still = Controls { view_angles: self.controls.view_angles, ..Controls::default() };
        let Some(body) = self.body else { return Ok(still) };
        let (bot, goal) = (&game.bots[index], game.destination(index).0);
        if !game.world.move_follower_goal(bot.id, goal)? {
            game.world.follow(&bot.asker(), &Follow::to(goal))?;
        }
        let guidance = game.world.update_follower(bot.id, &body.motion())?;
        let target = bot.life.threats.first().filter(|_| fights).map(|threat| game.bots[threat.bot].position);
        let look = target.map_or(guidance.direction, |target| target - body.position).with_z(0.0);
        let Some(forward) = look.try_normalize() else { return Ok(still) };
        let wish = Vec3::new(guidance.direction.dot(forward), guidance.direction.cross(forward).z, 0.0);
        Ok(Controls {
            wish_velocity: wish * body.max_speed,
            buttons: Controls::following(&guidance, 0.0).buttons | target.map_or(0, |_| IN_ATTACK),
            ..Controls::toward(forward, 0.0)
        })
    }

    /// Tells the game where it faces and what it presses, before a turn.
    pub(super) fn announce(&self, game: &mut Game<'_>, index: usize) {
        let (sin, cos) = libm::sincosf(self.controls.view_angles.y.to_radians());
        (game.bots[index].facing, game.bots[index].buttons) =
            (Vec3::new(cos, sin, 0.0), self.controls.buttons);
    }
}

impl Game<'_> {
    /// Each agent that holds the attack button shoots at the nearest enemy in its aim. Agents throw no grenades.
    pub(in crate::game) fn fire_as_told(&mut self) -> Result<()> {
        for index in 0..self.bots.len() {
            let bot = &self.bots[index];
            if !bot.driven || bot.buttons & IN_ATTACK == 0 {
                continue;
            }
            let is_in_aim = |target: Vec3| {
                let direction = (target - bot.position).with_z(0.0).normalize_or(bot.facing);
                direction.dot(bot.facing) >= libm::cosf(AIM_DEGREES.to_radians())
            };
            let aimed_at =
                bot.life.threats.iter().find(|threat| is_in_aim(self.bots[threat.bot].position)).copied();
            let life = &mut self.bots[index].life;
            let (threats, has_grenade) =
                (std::mem::take(&mut life.threats), std::mem::take(&mut life.has_grenade));
            life.threats.extend(aimed_at);
            self.fight(index)?;
            (self.bots[index].life.threats, self.bots[index].life.has_grenade) = (threats, has_grenade);
        }
        Ok(())
    }
}
