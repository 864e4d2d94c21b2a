//! Which bots mean to walk through which areas, so that teammates spread out.
//!
//! The claims are what is true. The counts per area are brought in line with them whenever they are asked for, so expiry
//! needs no sweep and nothing can leak.

use crate::error::Result;
use crate::level::Level;
use crate::mesh::{AreaId, AreaIndex};
use crate::player::{BotId, Team};

#[derive(Debug)]
struct Claim {
    bot: BotId,
    team: Team,
    until: f64,
    /// A bit for each area, so that no path is too long for it.
    areas: Vec<u64>,
    /// Whether its areas are in its team's counts.
    is_counted: bool,
}

impl Claim {
    fn counts_against(&self, now: f64, team: Team, asker: Option<BotId>) -> bool {
        self.until > now && self.team == team && Some(self.bot) != asker
    }

    fn set_counted(&mut self, counts: &mut [Vec<u16>; 2], is_counted: bool) {
        if std::mem::replace(&mut self.is_counted, is_counted) == is_counted {
            return;
        }
        let (counts, change) = (&mut counts[self.team.index()], if is_counted { 1 } else { -1 });
        for (word, mut bits) in self.areas.iter().copied().enumerate() {
            while bits != 0 {
                let count = &mut counts[64 * word + bits.trailing_zeros() as usize];
                (*count, bits) = (count.wrapping_add_signed(change), bits & (bits - 1));
            }
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Reservations {
    /// One for each bot that has ever reserved.
    claims: Vec<Claim>,
    /// Per [`Team::index`] and area. Empty until a bot of the team reserves.
    counts: [Vec<u16>; 2],
}

impl Reservations {
    pub(crate) fn clear(&mut self) {
        self.claims.iter_mut().for_each(|claim| claim.until = 0.0);
    }

    pub(crate) fn release(&mut self, bot: BotId) {
        self.claims.iter_mut().filter(|claim| claim.bot == bot).for_each(|claim| claim.until = 0.0);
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
        let Self { claims, counts } = self;
        counts[team.index()].resize(mesh.area_count(), 0);
        let at = claims.iter().position(|claim| claim.bot == bot).unwrap_or_else(|| {
            let areas = vec![0; mesh.area_count().div_ceil(64)];
            claims.push(Claim { bot, team, until: 0.0, areas, is_counted: false });
            claims.len() - 1
        });
        let claim = &mut claims[at];
        claim.set_counted(counts, false);
        (claim.team, claim.until) =
            (team, level.now() + f64::from(level.settings().tactics.reservation_time));
        claim.areas.fill(0);
        for area in areas.filter_map(|area| mesh.find(area)) {
            claim.areas[area.get() / 64] |= 1 << (area.get() % 64);
        }
        Ok(())
    }

    /// How many bots of a team, other than `asker`, hold an area.
    pub(crate) fn count(&self, now: f64, team: Team, asker: Option<BotId>, area: AreaIndex) -> u32 {
        let claims = self.claims.iter().filter(|claim| claim.counts_against(now, team, asker));
        claims.map(|claim| (claim.areas[area.get() / 64] >> (area.get() % 64)) as u32 & 1).sum()
    }

    /// [`Reservations::count`] for every area, or for none if no teammate of `asker` has a live reservation.
    pub(crate) fn tally(&mut self, now: f64, team: Option<Team>, asker: Option<BotId>) -> &[u16] {
        let Some(team) = team else { return &[] };
        let mut is_any_counted = false;
        for claim in self.claims.iter_mut().filter(|claim| claim.team == team) {
            claim.set_counted(&mut self.counts, claim.counts_against(now, team, asker));
            is_any_counted |= claim.is_counted;
        }
        if is_any_counted { &self.counts[team.index()] } else { &[] }
    }
}

#[cfg(test)]
#[path = "reservations_test.rs"]
mod tests;
