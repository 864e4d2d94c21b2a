//! Engineers take nests, build on them and move up. Their buildings do nothing but outlive them.

use navwise_core::{Engineer, World};

use super::Game;
use super::fighter::Errand;
use crate::arena::{Arena, Mode};
use crate::error::Result;
use crate::model::{BUILD, PAUSE, REACH, SECOND, TURN_SECONDS};

pub(super) fn has_nests(arena: &Arena<'_>, world: &World) -> bool {
    arena.mode == Mode::Bomb && world.nests().iter().any(|nest| !nest.state.disabled)
}

impl Game<'_> {
    /// Tells the world what has become of each nest.
    pub(super) fn report_nests(&mut self) -> Result<()> {
        for nest in 0..self.buildings.len() {
            let (origin, mut state) = (self.world.nests()[nest].origin, self.world.nests()[nest].state);
            state.occupied = self.bots.iter().any(|bot| bot.nest == Some(nest));
            state.stale = self.buildings[nest] && !state.occupied;
            state.blocked = self.bots.iter().any(|bot| bot.alive && bot.position.distance(origin) < REACH);
            self.world.set_nest_state(nest, state)?;
        }
        Ok(())
    }

    /// Gives an engineer that has none the nest that the world picks, if it picks one.
    pub(super) fn take_nest(&mut self, index: usize) -> Result<Option<usize>> {
        self.report_nests()?;
        let bot = &mut self.bots[index];
        let asker = match bot.engineer {
            Some(Engineer::Teleport) if bot.alive => Engineer::Teleported,
            other => other.unwrap_or(Engineer::Walk),
        };
        (bot.nest, bot.life.arrived_at_nest) = (self.world.pick_nest(asker)?.ok(), None);
        Ok(bot.nest)
    }

    pub(super) fn head_for_nest(&mut self, index: usize) -> Result<()> {
        let nest = match self.bots[index].nest {
            None => self.take_nest(index)?,
            nest => nest,
        };
        let Some(nest) = nest else {
            self.bots[index].life.stays_until = self.now + PAUSE;
            return Ok(());
        };
        let origin = self.world.nests()[nest].origin;
        self.set_out(index, Errand::Nest(nest), (origin.into(), origin), 0.0)
    }

    /// Finishes buildings, and moves their owners up.
    pub(super) fn tend_nests(&mut self) -> Result<()> {
        for index in 0..self.bots.len() {
            let bot = &self.bots[index];
            let Some(engineer) = bot.engineer else { continue };
            // An engineer that is due to spawn is waiting from its second try on.
            if bot.alive || bot.spawns_at < self.now {
                self.tally.engineer_waiting.count(bot.nest.is_none());
            }
            let (Some(nest), Some(arrived_at)) = (bot.nest, bot.life.arrived_at_nest) else { continue };
            let (built_at, hit_at) = (arrived_at + BUILD, bot.life.hit_at);
            if self.now < built_at || !(self.now - built_at).is_multiple_of(SECOND) {
                continue;
            }
            self.report_nests()?;
            if self.now == built_at {
                self.buildings[nest] = true;
                self.world.stale_nests().for_each(|stale| self.buildings[stale] = false);
                self.tally.nests_built += 1;
                continue;
            }
            // What hits an engineer hits its buildings.
            let whole_for = (self.now - built_at.max(hit_at.unwrap_or(0))) as f32 * TURN_SECONDS;
            if let Some(better) = self.world.move_up(nest, engineer, Some(whole_for))? {
                let bot = &mut self.bots[index];
                (bot.nest, bot.life.arrived_at_nest, self.buildings[nest]) = (Some(better), None, false);
                self.head_for_nest(index)?;
            }
        }
        Ok(())
    }
}
