//! Seeing, shooting, grenades and dying.

use navwise_core::tactics::{Hazard, Place};
use navwise_core::{Area, Sight, Vec3};

use super::Game;
use super::fighter::Threat;
use super::frames::{IN_ATTACK, IN_ATTACK2, IN_RELOAD};
use crate::error::Result;
use crate::model::*;

#[derive(Clone, Copy, Debug)]
pub(super) struct Grenade<'a> {
    thrower: usize,
    area: Area<'a>,
    position: Vec3,
    goes_off_at: u32,
}

impl Grenade<'_> {
    /// The damage to someone who stands there. Walls stop it.
    fn damage(&self, area: Area<'_>, position: Vec3) -> Option<f32> {
        let share = 1.0 - self.position.distance(position) / BLAST_RADIUS;
        (share > 0.0 && self.area.sight(area) != Sight::Hidden).then_some(share * BLAST_DAMAGE)
    }
}

impl Game<'_> {
    /// Lists each bot's threats. Nobody fights into or out of a spawn room.
    pub(super) fn look_around(&mut self) -> Result<()> {
        let mut exposed = Vec::with_capacity(self.bots.len());
        for (index, bot) in self.bots.iter_mut().enumerate() {
            bot.life.threats.clear();
            if bot.alive && !self.world.in_spawn_room(bot.area.id(), bot.team)? {
                exposed.push((index, bot.team, bot.area, bot.position));
            }
        }
        for &(index, team, area, position) in &exposed {
            let threats = &mut self.bots[index].life.threats;
            for &(bot, _, other_area, other_position) in exposed.iter().filter(|other| other.1 != team) {
                let distance = position.distance(other_position);
                let sight = if distance < SIGHT_RANGE { area.sight(other_area) } else { Sight::Hidden };
                if sight != Sight::Hidden {
                    threats.push(Threat { bot, distance, sight });
                }
            }
            threats.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        }
        Ok(())
    }

    /// Throws or shoots at the nearest enemy.
    pub(super) fn fight(&mut self, index: usize) -> Result<()> {
        let Some(&threat) = self.bots[index].life.threats.first() else { return Ok(()) };
        let target = self.bots[threat.bot].position;
        let bot = &mut self.bots[index];
        bot.facing = target - bot.position;
        if self.now < bot.life.reloaded_at {
            bot.buttons |= IN_RELOAD;
            return Ok(());
        }
        if bot.life.has_grenade && THROW_RANGE.contains(&threat.distance) && bot.rng.chance(THROW_CHANCE) {
            return self.throw(index, threat.bot);
        }
        bot.buttons |= IN_ATTACK;
        bot.life.clip -= 1;
        if bot.life.clip == 0 {
            (bot.life.clip, bot.life.reloaded_at) = (CLIP, self.now + 1 + RELOAD);
        }
        let blinded = self.world.hazard_time_left(bot.team, bot.area.id(), false)? > 0.0;
        let clear = threat.sight == Sight::Complete && !blinded;
        if bot.rng.chance(if clear { HIT_CHANCE } else { HIT_CHANCE / 2.0 }) {
            self.wound(threat.bot, index, HIT_DAMAGE);
        }
        Ok(())
    }

    /// The grenade lands at the target's feet, and the target's team learns of the hazard.
    fn throw(&mut self, thrower: usize, target: usize) -> Result<()> {
        let bot = &mut self.bots[thrower];
        (bot.life.has_grenade, bot.buttons) = (false, bot.buttons | IN_ATTACK2);
        let (hazard, turns) =
            if bot.rng.chance(SMOKE_SHARE) { (Hazard::Smoke, SMOKE) } else { (Hazard::Deadly, FUSE) };
        let target = &self.bots[target];
        self.world.mark_hazard(target.team, target.area.id(), hazard, turns as f32 * TURN_SECONDS, false)?;
        if hazard == Hazard::Deadly {
            let (area, position) = (target.area, target.position);
            self.grenades.push(Grenade { thrower, area, position, goes_off_at: self.now + FUSE });
        }
        self.tally.grenades += 1;
        Ok(())
    }

    /// The oldest enemy grenade that would hurt a bot where it stands, and when it goes off.
    pub(super) fn grenade_near(&self, index: usize) -> Option<(Place, u32)> {
        let bot = &self.bots[index];
        let mut hostile = self.grenades.iter().filter(|grenade| self.bots[grenade.thrower].team != bot.team);
        let grenade = hostile.find(|grenade| grenade.damage(bot.area, bot.position).is_some())?;
        Some((Place::On(grenade.area.id(), grenade.position), grenade.goes_off_at))
    }

    pub(super) fn explode(&mut self) {
        while self.grenades.first().is_some_and(|grenade| grenade.goes_off_at <= self.now) {
            let grenade = self.grenades.remove(0);
            for index in 0..self.bots.len() {
                let bot = &self.bots[index];
                let is_enemy = bot.alive && bot.team != self.bots[grenade.thrower].team;
                if let Some(damage) = grenade.damage(bot.area, bot.position).filter(|_| is_enemy) {
                    self.wound(index, grenade.thrower, damage);
                }
            }
        }
    }

    fn wound(&mut self, victim: usize, attacker: usize, damage: f32) {
        let life = &mut self.bots[victim].life;
        if life.health > 0.0 && life.attackers[0] != Some(attacker) {
            life.attackers = [Some(attacker), life.attackers[0]];
        }
        (life.health, life.hit_at) = (life.health - damage, Some(self.now));
    }

    /// Removes those who have no health left.
    pub(super) fn bury(&mut self) -> Result<()> {
        for index in 0..self.bots.len() {
            let bot = &self.bots[index];
            if !bot.alive || bot.life.health > 0.0 {
                continue;
            }
            self.world.bot_died(bot.id, Some(bot.place()))?;
            let [killer, helper] = bot.life.attackers;
            if let Some(killer) = killer {
                let score = &mut self.bots[killer].score;
                score.kills += 1;
                score.defences += i32::from(self.objective.carrier == Some(index));
            }
            if let Some(helper) = helper {
                self.bots[helper].score.assists += 1;
            }
            self.tally.deaths += 1;
            self.end_trip(index, false);
            self.bots[index].leave(self.now + RESPAWN);
        }
        Ok(())
    }
}
