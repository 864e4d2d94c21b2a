//! What a bot does next. It decides only when to ask; the world says where to go.

use navwise_core::tactics::{Advice, Place, Search};

use super::Game;
use super::fighter::Errand;
use crate::error::Result;
use crate::model::{ESCORT_DISTANCE, PAUSE, REPATH};

impl Game<'_> {
    pub(super) fn think(&mut self, index: usize) -> Result<()> {
        if self.react(index)? {
            return Ok(());
        }
        let bot = &self.bots[index];
        match &bot.life.trip {
            None if self.now >= bot.life.stays_until => self.carry_on(index),
            Some(trip) if trip.errand == Errand::Objective && self.now >= trip.planned_at + REPATH => {
                let moved = self.destination(index).0.distance(trip.target) > ESCORT_DISTANCE;
                // A bot that is held keeps its goal, or it would never run out of patience.
                if moved && !bot.life.caught.contains(&self.now) {
                    self.head_for_objective(index)
                } else {
                    Ok(())
                }
            }
            _ => Ok(()),
        }
    }

    /// Answers the worst danger that it is not yet answering. Returns whether it set out.
    fn react(&mut self, index: usize) -> Result<bool> {
        let (bot, now) = (&self.bots[index], self.now);
        if self.objective.carrier == Some(index) {
            return Ok(false);
        }
        if let Some((grenade, goes_off_at)) =
            self.grenade_near(index).filter(|_| now >= bot.life.dodges_until)
        {
            self.bots[index].life.dodges_until = goes_off_at + 1;
            return self.seek(index, Errand::Dodge, Search::Grenade { grenade });
        }
        let errand = bot.errand();
        if now < bot.life.searches_at || matches!(errand, Some(Errand::Dodge | Errand::Escape)) {
            return Ok(false);
        }
        let is_passing = errand.is_some();
        if !is_passing && self.world.hazard_time_left(bot.team, bot.area.id(), false)? > 0.0 {
            return self.seek(index, Errand::Escape, Search::Escape);
        }
        let Some(threat) = bot.life.threats.first() else { return Ok(false) };
        let (threat, is_staying) = (self.bots[threat.bot].place(), !is_passing && now < bot.life.stays_until);
        let is_losing = now < bot.life.reloaded_at || bot.is_hurt() && bot.life.hit_at == Some(now);
        match errand {
            Some(Errand::Retreat) => Ok(false),
            _ if is_losing => self.retreat(index),
            None | Some(Errand::Objective) if !is_staying && bot.engineer.is_none() => {
                let goal = self.destination(index).0;
                self.seek(index, Errand::Attack, Search::Attack { threat, goal })
            }
            _ => Ok(false),
        }
    }

    fn retreat(&mut self, index: usize) -> Result<bool> {
        let threats = self.bots[index].life.threats.iter().map(|threat| self.bots[threat.bot].place());
        let threats: Vec<Place> = threats.collect();
        self.seek(index, Errand::Retreat, Search::Retreat { threats: &threats })
    }

    /// Runs a search and sets out for its pick. Returns whether there was one.
    fn seek(&mut self, index: usize, errand: Errand, search: Search<'_>) -> Result<bool> {
        let (pick, passed) = self.penalty_rule.search(&mut self.world, &self.bots[index].asker(), search)?;
        match errand {
            Errand::Attack => self.tally.attack_passed_for_deaths.count(passed.for_deaths > 0),
            Errand::Retreat => self.tally.retreat_skipped_stuck.count(passed.for_stucks > 0),
            _ => {}
        }
        if errand.is_cover() {
            self.tally.hard_cover_passed.count(passed.hard_cover);
        }
        self.bots[index].life.searches_at = self.now + PAUSE;
        let Some(pick) = pick else { return Ok(false) };
        self.set_out(index, errand, (pick.area.into(), pick.position), 0.0)?;
        Ok(true)
    }

    /// What a bot does when nothing threatens it.
    fn carry_on(&mut self, index: usize) -> Result<()> {
        if self.bots[index].engineer.is_some() {
            return self.head_for_nest(index);
        }
        match self.wanted_pack(index) {
            Some(pack) => self.set_out(index, Errand::Pack, (pack.into(), pack), 0.0),
            None => self.head_for_objective(index),
        }
    }

    pub(super) fn head_for_objective(&mut self, index: usize) -> Result<()> {
        let (target, radius) = self.destination(index);
        self.set_out(index, Errand::Objective, (target.into(), target), radius)
    }

    /// Does as advised after giving up.
    pub(super) fn follow(&mut self, index: usize, advice: Advice) -> Result<()> {
        match advice {
            Advice::LeaveHazard => _ = self.seek(index, Errand::Escape, Search::Escape)?,
            Advice::TakeCover => _ = self.retreat(index)?,
            Advice::PickAnotherNest => {
                self.bots[index].nest = None;
                self.head_for_nest(index)?;
            }
            Advice::HeadForObjective => self.head_for_objective(index)?,
            _ => self.bots[index].life.stays_until = self.now + PAUSE,
        }
        Ok(())
    }
}
