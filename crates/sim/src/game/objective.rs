//! The bomb or the flag: picked up, carried, dropped and delivered.

use navwise_core::{Bomb, Team, Vec3};

use super::Game;
use super::fighter::Fighter;
use crate::arena::{Mode, side};
use crate::error::Result;
use crate::model::{DEPLOY, ESCORT_DISTANCE, OBJECTIVE_RETURN, REACH};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Objective {
    pub(super) position: Vec3,
    pub(super) carrier: Option<usize>,
    home: Vec3,
    /// Where it last was on the arena's ground. Bots head there, and there it falls, so that it is never out of reach.
    landing: Vec3,
    /// The last turn in which it was carried.
    carried_at: u32,
    deploying_since: Option<u32>,
    /// Nobody may pick it up.
    is_fixed: bool,
}

impl Game<'_> {
    pub(super) fn place_objective(&mut self) -> Result<()> {
        let home = self.site_rng.choose(&self.arena.sites);
        self.objective = Objective { position: home, home, landing: home, ..Objective::default() };
        self.report_bomb()
    }

    /// Puts it at `home` for the rest of the round.
    pub(super) fn fix_objective(&mut self, home: Vec3) -> Result<()> {
        self.objective =
            Objective { position: home, home, landing: home, is_fixed: true, ..Objective::default() };
        self.report_bomb()
    }

    fn report_bomb(&mut self) -> Result<()> {
        Ok(self.world.set_bombs(&[Bomb::at(self.objective.position)])?)
    }

    fn may_carry(&self, bot: &Fighter<'_>) -> bool {
        bot.alive && bot.engineer.is_none() && (self.arena.mode == Mode::Flag || bot.team == Team::Blue)
    }

    /// Where the round wants a bot to be, and how near is near enough.
    pub(super) fn destination(&self, index: usize) -> (Vec3, f32) {
        let (bot, Objective { landing, carrier, .. }) = (&self.bots[index], self.objective);
        match carrier {
            Some(carrier) if carrier == index => (self.arena.bases[side(bot.team.other())], 0.0),
            None if self.may_carry(bot) => (landing, 0.0),
            _ => (landing, ESCORT_DISTANCE),
        }
    }

    pub(super) fn move_objective(&mut self) -> Result<()> {
        match self.objective.carrier {
            Some(carrier) if self.bots[carrier].alive => self.carry(carrier),
            Some(_) => {
                let position = self.objective.landing;
                self.objective =
                    Objective { position, carrier: None, deploying_since: None, ..self.objective };
            }
            None if self.objective.is_fixed => {}
            None => self.offer_objective()?,
        }
        self.report_bomb()
    }

    fn offer_objective(&mut self) -> Result<()> {
        if self.now > self.objective.carried_at + OBJECTIVE_RETURN {
            (self.objective.position, self.objective.landing) = (self.objective.home, self.objective.home);
        }
        let gap = |index: usize| self.bots[index].position.distance(self.objective.position);
        let near =
            (0..self.bots.len()).filter(|&index| self.may_carry(&self.bots[index]) && gap(index) < REACH);
        let Some(taker) = near.min_by(|&a, &b| gap(a).total_cmp(&gap(b))) else { return Ok(()) };
        self.objective.carrier = Some(taker);
        self.carry(taker);
        if self.bots[taker].driven { Ok(()) } else { self.head_for_objective(taker) }
    }

    fn carry(&mut self, carrier: usize) {
        let (bot, objective) = (&mut self.bots[carrier], &mut self.objective);
        (objective.position, objective.carried_at) = (bot.position, self.now);
        if self.arena.is_ground[bot.area.index()] {
            objective.landing = bot.position;
        }
        if bot.position.distance(self.arena.bases[side(bot.team.other())]) >= REACH {
            objective.deploying_since = None;
            return;
        }
        bot.score.shots += i32::from(objective.deploying_since.is_none());
        if self.now >= *objective.deploying_since.get_or_insert(self.now) + DEPLOY {
            bot.score.captures += 1;
            (self.winner, self.tally.delivered) = (Some(bot.team), true);
        }
    }

    /// When the time is up, defenders have won; with a flag, nobody has.
    pub(super) fn end_round(&mut self) {
        self.winner = self.winner.or((self.arena.mode == Mode::Bomb).then_some(Team::Red));
        if let Some(winner) = self.winner {
            self.scores[side(winner)] += 1;
        }
    }
}
