//! Which bots mean to walk through which areas, so that teammates spread out.
//!
//! An area keeps the set of its holders and no count. Counts are taken against the bots whose reservation is live,
//! so expiry needs no sweep and nothing can leak.

use crate::error::Result;
use crate::limits;
use crate::mesh::{AreaId, AreaIndex};
use crate::player::{BotId, Team};
use crate::world::World;

/// Longer than nearly every path, so that a bot's list is allocated once.
const USUAL_PATH: usize = 256;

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
    areas: Vec<AreaIndex>,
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
        for claim in &mut self.claims {
            claim.areas.drain(..).for_each(|area| self.holders[area] = Bots::default());
        }
    }

    pub(super) fn release(&mut self, bot: BotId) {
        if let Some(claim) = self.claims.iter_mut().find(|claim| claim.bot == bot) {
            claim.areas.drain(..).for_each(|area| self.holders[area].set(bot, false));
        }
    }

    /// How many of `bots` hold an area.
    #[inline]
    pub(super) fn count(&self, area: AreaIndex, bots: &Bots) -> u32 {
        let Some(holders) = self.holders.get(area.get()) else { return 0 };
        holders.0.iter().zip(bots.0).map(|(holders, bots)| (holders & bots).count_ones()).sum()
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
            claims.push(Claim { bot, team, until: 0.0, areas: Vec::with_capacity(USUAL_PATH) });
            claims.len() - 1
        });
        let claim = &mut claims[at];
        (claim.team, claim.until) = (team, self.now + f64::from(self.settings.tactics.reservation_time));
        for area in areas.filter_map(|area| self.mesh.find(area)) {
            let before = holders[area];
            holders[area].set(bot, true);
            if holders[area] != before {
                claim.areas.push(area);
            }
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
            let live = claim.until > self.now && !claim.areas.is_empty();
            bots.set(claim.bot, live && Some(claim.team) == team && Some(claim.bot) != asker);
        }
        bots
    }
}

#[cfg(test)]
#[path = "reservations_test.rs"]
mod tests;
