//! A player whose commands come from outside. The game's turns see it as any other fighter.

use navwise_core::Vec3;
use navwise_core::observe::Score;
use navwise_core::tactics::Follow;

use super::Outcome;
use crate::body::Controls;
use crate::error::Result;
use crate::game::Game;
use crate::game::frames::IN_ATTACK;

/// An agent's shot can hit an enemy who is within this many degrees of its yaw.
const AIM_DEGREES: f32 = 15.0;
/// A follower looks up or down by more degrees than this when it steps onto a ladder.
const LADDER_PITCH: f32 = 75.0;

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
    /// Whether it has touched the bomb of the reach task.
    pub(super) arrived: bool,
    pub(super) standing: Standing,
    pub(super) outcome: Outcome,
}

impl Game<'_> {
    /// The command that the path follower would give an agent.
    pub(super) fn ask_follower(&mut self, index: usize, fights: bool) -> Result<Controls> {
        let still = Controls { view_angles: self.bots[index].view_angles, ..Controls::default() };
        let (bot, goal) = (&self.bots[index], self.destination(index).0);
        let Some(body) = bot.life.body else { return Ok(still) };
        if !self.world.move_follower_goal(bot.id, goal)? {
            self.world.follow(&bot.asker(), &Follow::to(goal))?;
        }
        let guidance = self.world.update_follower(bot.id, &body.motion())?;
        let (controls, wish) = (body.following(&guidance), guidance.direction * body.max_speed);
        let target = bot.life.threats.first().filter(|_| fights).map(|threat| self.bots[threat.bot].position);
        let is_at_ladder = body.is_on_ladder() || controls.view_angles.x.abs() > LADDER_PITCH;
        let (view, attack) = match target {
            _ if wish == Vec3::ZERO && target.is_none() => return Ok(still),
            _ if is_at_ladder => return Ok(controls),
            Some(target) => ((target - body.position).with_z(0.0), IN_ATTACK),
            None => (wish, 0),
        };
        Ok(Controls { buttons: controls.buttons | attack, ..Controls::looking(view, wish) })
    }

    /// Each agent that holds the attack button shoots at the nearest enemy in its aim. Agents throw no grenades.
    pub(in crate::game) fn fire_as_told(&mut self) -> Result<()> {
        for index in 0..self.bots.len() {
            let bot = &self.bots[index];
            if !bot.driven || bot.life.controls.buttons & IN_ATTACK == 0 {
                continue;
            }
            let (sin, cos) = libm::sincosf(bot.view_angles.y.to_radians());
            let facing = Vec3::new(cos, sin, 0.0);
            let is_in_aim = |target: Vec3| {
                let direction = (target - bot.position).with_z(0.0).normalize_or(facing);
                direction.dot(facing) >= libm::cosf(AIM_DEGREES.to_radians())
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
