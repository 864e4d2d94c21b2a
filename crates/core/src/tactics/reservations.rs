//! Which bots mean to walk through which areas, so that teammates spread out.
//!
//! An area keeps the set of its holders and no count. Counts are taken against the bots whose reservation is live,
//! so expiry needs no sweep and nothing can leak.

use crate::error::Result;
use crate::limits;
use crate::mesh::{AreaId, AreaIndex};
use crate::player::{BotId, Team};
use crate::world::World;

/// A set of bots.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(super) struct Bots([u64; limits::BOTS / 64]);

impl Bots {
    fn set(&mut self, bot: BotId, member: bool) {
        let (word, bit) = (&mut self.0[bot.index() / 64], bot.index() % 64);
        *word = *word & !(1 << bit) | u64::from(member) << bit;
    }

    pub(super) fn is_empty(&self) -> bool {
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
    fn release(&mut self, holders: &mut [Bots]) {
        self.until = 0.0;
        for (word, bits) in self.areas.iter_mut().enumerate() {
            while *bits != 0 {
                holders[64 * word + bits.trailing_zeros() as usize].set(self.bot, false);
                *bits &= *bits - 1;
            }
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Reservations {
    /// Per area; empty until the first reservation.
    holders: Vec<Bots>,
    /// One for each bot that has ever reserved.
    claims: Vec<Claim>,
}

impl Reservations {
    pub(super) fn clear(&mut self) {
        self.claims.iter_mut().for_each(|claim| claim.release(&mut self.holders));
    }

    pub(super) fn release(&mut self, bot: BotId) {
        if let Some(claim) = self.claims.iter_mut().find(|claim| claim.bot == bot) {
            claim.release(&mut self.holders);
        }
    }

    /// How many of `bots` hold an area.
    #[inline]
    pub(super) fn count(&self, area: AreaIndex, bots: &Bots) -> u32 {
        let Some(holders) = self.holders.get(area.get()) else { return 0 };
        // Baseline x86 has no instruction that counts bits, and most servers' bots all fit the first word.
        let words = holders.0.iter().zip(bots.0).filter(|(_, bots)| *bots != 0);
        words.map(|(holders, bots)| (holders & bots).count_ones()).sum()
    }
}

impl World {
    /// Reserves areas for a bot in place of those it held; none releases them.
    ///
    /// This is for paths found elsewhere: [`PathRequest::reserve`](super::PathRequest::reserve) does it for ours.
    pub fn reserve(
        &mut self,
        bot: BotId,
        team: Team,
        areas: impl Iterator<Item = AreaId> + Clone,
    ) -> Result<()> {
        self.need_mesh()?;
        areas.clone().try_for_each(|area| self.mesh.index_of(area).map(drop))?;
        let reservations = &mut self.tactics.reservations;
        reservations.release(bot);
        let Reservations { holders, claims } = reservations;
        holders.resize(self.mesh.area_count(), Bots::default());
        let at = claims.iter().position(|claim| claim.bot == bot).unwrap_or_else(|| {
            claims.push(Claim { bot, team, until: 0.0, areas: vec![0; holders.len().div_ceil(64)] });
            claims.len() - 1
        });
        let claim = &mut claims[at];
        (claim.team, claim.until) = (team, self.now + f64::from(self.settings.tactics.reservation_time));
        for area in areas.filter_map(|area| self.mesh.find(area)) {
            holders[area].set(bot, true);
            claim.areas[area.get() / 64] |= 1 << (area.get() % 64);
        }
        Ok(())
    }

    /// The number of bots of a team, other than `asker`, that have a live reservation on an area.
    pub fn reservations(&self, team: Team, area: AreaId, asker: Option<BotId>) -> Result<u32> {
        Ok(self.tactics.reservations.count(self.mesh.index_of(area)?, &self.teammates(Some(team), asker)))
    }

    /// The bots whose reservations count against `asker`.
    pub(super) fn teammates(&self, team: Option<Team>, asker: Option<BotId>) -> Bots {
        let mut bots = Bots::default();
        for claim in &self.tactics.reservations.claims {
            let live = claim.until > self.now;
            bots.set(claim.bot, live && Some(claim.team) == team && Some(claim.bot) != asker);
        }
        bots
    }
}

#[cfg(test)]
#[path = "reservations_test.rs"]
mod tests;
