//! The match as a server would show it to a recorder.

use navwise_core::Vec3;
use navwise_core::observe::{Body, Objective, Pickup, Player};
use navwise_store::replay::{Controls, Recorder};

use super::Game;
use super::fighter::Fighter;
use crate::error::Result;
use crate::model::TURN_SECONDS;

/// The engine's button bits. The second attack throws a grenade.
pub(super) const IN_ATTACK: u32 = 1 << 0;
pub(super) const IN_JUMP: u32 = 1 << 1;
pub(super) const IN_ATTACK2: u32 = 1 << 11;
pub(super) const IN_RELOAD: u32 = 1 << 13;

impl Fighter<'_> {
    /// Pitch, which is positive downward, yaw and roll.
    fn view_angles(&self) -> Vec3 {
        let degrees = |y: f32, x: f32| libm::atan2f(y, x).to_degrees() + 0.0;
        let way = self.facing;
        Vec3::new(degrees(-way.z, way.truncate().length()), degrees(way.y, way.x), 0.0)
    }

    fn player(&self) -> Player {
        let mut player = Player::new(self.id, self.team);
        player.body =
            Body { position: self.position, rotation: self.view_angles(), velocity: self.life.velocity };
        (player.health, player.dead, player.class) = (self.life.health, !self.alive, self.class.number);
        (player.on_ground, player.jumped) = (self.alive && !self.life.airborne, self.life.airborne);
        player.weapon_slot = if self.alive { 0 } else { -1 };
        player.score = self.score;
        let score = &mut player.score;
        score.points = score.kills + score.defences + score.assists / 2 + 2 * score.captures;
        player
    }

    /// The wish velocity is relative to the view, and its side is positive to the right.
    pub(super) fn controls(&self) -> Controls {
        let wish = self.heading.truncate().normalize_or_zero() * self.class.speed;
        let forward = self.facing.truncate().normalize_or(Vec3::X.truncate());
        let wish_velocity = Vec3::new(wish.dot(forward), -wish.dot(forward.perp()), 0.0) + 0.0;
        Controls { wish_velocity, view_angles: self.view_angles(), buttons: self.buttons }
    }
}

impl Game<'_> {
    pub(super) fn observe(&mut self, round_ended: bool) -> Result<()> {
        self.fill_frame(round_ended);
        Ok(self.world.observe(&self.frame)?)
    }

    pub(super) fn fill_frame(&mut self, round_ended: bool) {
        let frame = &mut self.frame;
        (frame.round, frame.round_ended, frame.winner) = (self.round, round_ended, self.winner);
        [frame.red_score, frame.blue_score] = self.scores;
        frame.players.clear();
        frame.players.extend(self.bots.iter().map(Fighter::player));
        let body = Body { position: self.objective.position, ..Body::default() };
        frame.objectives.clear();
        frame.objectives.push(Objective::new(0, body, self.objective.carrier.map(|bot| self.bots[bot].id)));
        frame.pickups.clear();
        frame.pickups.extend(self.packs.iter().map(|pack| {
            let wait = pack.returns_at.saturating_sub(self.now);
            Pickup::new(wait == 0, wait as f32 * TURN_SECONDS)
        }));
    }

    /// Call it after the turn that followed the observation, whose controls it records.
    pub(super) fn record(&self, recorder: &mut Recorder) -> Result<()> {
        self.bots
            .iter()
            .try_for_each(|bot| Ok(recorder.record(&self.world, bot.id, bot.controls()).map(drop)?))
    }
}
