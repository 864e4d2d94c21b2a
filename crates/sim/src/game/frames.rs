//! The match as a server would show it to a recorder.

use navwise_core::Vec3;
use navwise_core::observe::{Body, Objective, Pickup, Player};
use navwise_store::replay::Recorder;

use super::Game;
use super::fighter::Fighter;
use crate::body::{Controls, wish_in_world};
use crate::error::Result;
use crate::model::TURN_SECONDS;

/// The engine's button bits. The second attack throws a grenade.
pub(super) const IN_ATTACK: u32 = 1 << 0;
pub(super) const IN_ATTACK2: u32 = 1 << 11;
pub(super) const IN_RELOAD: u32 = 1 << 13;

impl Fighter<'_> {
    fn player(&self) -> Player {
        let (mut player, body) = (Player::new(self.id, self.team), self.life.body.as_ref());
        let (position, velocity) =
            body.map_or((self.position, Vec3::ZERO), |body| (body.position, body.velocity));
        player.body = Body { position, rotation: self.view_angles, velocity };
        (player.health, player.dead, player.class) = (self.life.health, !self.alive, self.class.number);
        (player.on_ground, player.jumped) = (body.is_some_and(|body| body.on_ground), self.life.jumped);
        player.weapon_slot = if self.alive { 0 } else { -1 };
        player.score = self.score;
        let score = &mut player.score;
        score.points = score.kills + score.defences + score.assists / 2 + 2 * score.captures;
        player
    }

    /// A built-in bot's command as a frame shows it: the bot looks at its enemy, or else where it is going.
    fn shown_controls(&self) -> Controls {
        let controls = self.life.controls;
        let (wish, buttons) = (wish_in_world(&controls), controls.buttons | self.buttons);
        match self.life.body {
            Some(body) if body.is_on_ladder() => Controls { buttons, ..controls },
            _ if !self.life.threats.is_empty() => {
                Controls { buttons, ..Controls::looking(self.facing, wish) }
            }
            _ if wish != Vec3::ZERO => Controls { buttons, ..Controls::looking(wish, wish) },
            _ => Controls { buttons, view_angles: self.view_angles, ..Controls::default() },
        }
    }
}

impl Game<'_> {
    pub(super) fn observe(&mut self, round_ended: bool) -> Result<()> {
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
        Ok(self.world.observe(&self.frame)?)
    }

    /// Records the latest frame with the commands that follow it. The next frame shows the views of those commands.
    pub(super) fn record(&mut self, mut recorder: Option<&mut Recorder>) -> Result<()> {
        for bot in &mut self.bots {
            let controls = if bot.driven { bot.life.controls } else { bot.shown_controls() };
            bot.view_angles = controls.view_angles;
            if let Some(recorder) = recorder.as_deref_mut() {
                recorder.record(&self.world, bot.id, controls)?;
            }
        }
        Ok(())
    }
}
