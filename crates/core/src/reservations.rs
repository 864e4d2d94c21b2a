//! Which bots mean to walk through which areas, so that teammates spread out.
//!
//! An area keeps the set of its holders and no count. Counts are taken against the bots whose reservation is live,
//! so expiry needs no sweep and nothing can leak.

use crate::error::Result;
use crate::level::Level;
use crate::limits;
use crate::mesh::{AreaId, AreaIndex};
use crate::player::{BotId, Team};

const WORDS: usize = limits::BOTS / 64;

/// A set of bots.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(crate) struct BotSet([u64; WORDS]);

impl BotSet {
    fn set(&mut self, bot: BotId, member: bool) {
        let (word, bit) = (&mut self.0[bot.index() / 64], bot.index() % 64);
        *word = *word & !(1 << bit) | u64::from(member) << bit;
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Debug)]
struct Claim {
    bot: BotId,
    team: Team,
    until: f64,
    /// A bit for each area, so that no path is too long for it.
    areas: Vec<u64>,
}

impl Claim {
    fn release(&mut self, holders: &mut [Vec<u64>; WORDS]) {
        let (holders, own_bit) = (&mut holders[self.bot.index() / 64], 1 << (self.bot.index() % 64));
        self.until = 0.0;
        for (word, bits) in self.areas.iter_mut().enumerate() {
            while *bits != 0 {
                holders[64 * word + bits.trailing_zeros() as usize] &= !own_bit;
                *bits &= *bits - 1;
            }
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Reservations {
    /// For each word of a [`BotSet`], that word of every area's holders. A table is empty until one of its bots
    /// reserves, so most servers have only the first.
    holders: [Vec<u64>; WORDS],
    /// One for each bot that has ever reserved.
    claims: Vec<Claim>,
}

impl Reservations {
    pub(crate) fn clear(&mut self) {
        self.claims.iter_mut().for_each(|claim| claim.release(&mut self.holders));
    }

    pub(crate) fn release(&mut self, bot: BotId) {
        if let Some(claim) = self.claims.iter_mut().find(|claim| claim.bot == bot) {
            claim.release(&mut self.holders);
        }
    }

    /// How many of `bots` hold an area.
    #[inline(always)]
    pub(crate) fn count(&self, area: AreaIndex, bots: &BotSet) -> u32 {
        let mut count = 0;
        for (holders, bots) in self.holders.iter().zip(&bots.0) {
            if let Some(holders) = holders.get(area.get()) {
                count += (holders & bots).count_ones();
            }
        }
        count
    }

    /// Reserves areas for a bot in place of those it held.
    pub(crate) fn reserve(
        &mut self,
        level: &Level,
        bot: BotId,
        team: Team,
        areas: impl Iterator<Item = AreaId> + Clone,
    ) -> Result<()> {
        level.need_mesh()?;
        let mesh = level.mesh();
        areas.clone().try_for_each(|area| mesh.index_of(area).map(drop))?;
        self.release(bot);
        let Self { holders, claims } = self;
        let holders = &mut holders[bot.index() / 64];
        holders.resize(mesh.area_count(), 0);
        let at = claims.iter().position(|claim| claim.bot == bot).unwrap_or_else(|| {
            claims.push(Claim { bot, team, until: 0.0, areas: vec![0; holders.len().div_ceil(64)] });
            claims.len() - 1
        });
        let claim = &mut claims[at];
        (claim.team, claim.until) =
            (team, level.now() + f64::from(level.settings().tactics.reservation_time));
        for area in areas.filter_map(|area| mesh.find(area)) {
            holders[area] |= 1 << (bot.index() % 64);
            claim.areas[area.get() / 64] |= 1 << (area.get() % 64);
        }
        Ok(())
    }

    /// The bots whose reservations count against `asker`.
    pub(crate) fn teammates(&self, now: f64, team: Option<Team>, asker: Option<BotId>) -> BotSet {
        let mut bots = BotSet::default();
        for claim in &self.claims {
            let live = claim.until > now;
            bots.set(claim.bot, live && Some(claim.team) == team && Some(claim.bot) != asker);
        }
        bots
    }
}

#[cfg(test)]
#[path = "reservations_test.rs"]
mod tests;
