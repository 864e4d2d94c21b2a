//! The three policies. Each ranks the nests, and the pick is drawn evenly from those that share the best rank.

use super::verdict::{Survey, Verdict};
use crate::error::Result;
use crate::named::named_enum;
use crate::random::Random;
use crate::world::World;

named_enum! {
    /// How a nest is chosen from the four lists.
    pub enum Policy {
        /// The lists in order, with the best nest of each.
        Nearest = "nearest",
        /// Any nest of the first list that is not empty: the rule as mappers know it.
        Lists = "lists",
        /// The game exactly.
        Stock = "stock",
    }
}

named_enum! {
    /// Who asks for a nest.
    pub enum Engineer {
        /// One who is about to teleport to it.
        Teleport = "teleport",
        /// One who walks from the spawn.
        Walk = "walk",
        /// One who has teleported in and asks again. The lists of a teleporting engineer apply, but nothing blocks him.
        Teleported = "teleported",
    }
}

named_enum! {
    /// Why there is no nest. The first that applies is given.
    pub enum NoNest {
        /// The map has none.
        NoNests = "no_nests",
        /// All are switched off.
        AllDisabled = "all_disabled",
        /// There is no hatch, or no area near it.
        NoHatch = "no_hatch",
        /// A nest would do, but something stands on it.
        Blocked = "blocked",
        /// The empty nests in the band are too near the bomb.
        TooClose = "too_close",
        /// The empty nests lie outside the band, where this engineer may not go.
        OutOfBand = "out_of_band",
        /// Every usable nest has its engineer.
        AllOccupied = "all_occupied",
        /// The enabled nests are off the mesh or have no route.
        NoRoute = "no_route",
    }
}

/// Lower is better. From the top bit down: the list, the three flags, the gap to the band, the nest's index.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(pub(super) u64);

impl Rank {
    pub(super) const LIST: u32 = 60;
    pub(super) const TROUBLED: u64 = 1 << 59;
    pub(super) const EMPTY: u64 = 1 << 58;
    pub(super) const CLOSE: u64 = 1 << 57;
    const GAP: u32 = 16;
}

/// The nests that share the best rank.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Best {
    pub(crate) rank: Rank,
    first: usize,
    count: usize,
    /// Which of the 64 nests from `first` on are among them; it spares most picks a second pass.
    near_first: u64,
}

impl Survey<'_> {
    /// The last list that the policy lets this engineer use.
    #[inline]
    fn last_list(&self) -> u8 {
        match (self.engineer, self.settings.policy) {
            (Engineer::Walk, _) => 4,
            (_, Policy::Stock) => 2,
            _ => 3 + u8::from(self.settings.teleport_ahead),
        }
    }

    #[inline]
    pub(super) fn may_use(&self, list: u8) -> bool {
        list <= self.last_list()
    }

    /// `None` for a nest that this engineer cannot get.
    #[inline]
    pub(crate) fn rank(&self, nest: usize) -> Option<Rank> {
        self.rank_on(self.verdict(nest).list().filter(|&list| self.may_use(list))?, nest)
    }

    #[inline(always)]
    fn rank_on(&self, list: u8, nest: usize) -> Option<Rank> {
        let flag = |set: bool, bit: u64| if set { bit } else { 0 };
        let stale = self.nests[nest].state.stale;
        let within_list = match self.settings.policy {
            Policy::Lists => 0,
            Policy::Stock => flag(stale && list > 2, nest as u64),
            Policy::Nearest if list <= 2 => flag(self.is_troubled(nest), Rank::TROUBLED),
            Policy::Nearest if self.is_blocked(nest) => return None,
            Policy::Nearest => {
                flag(self.is_troubled(nest), Rank::TROUBLED)
                    | flag(self.is_too_close(nest), Rank::CLOSE)
                    | u64::from(self.gap(nest).to_bits()) << Rank::GAP
                    | nest as u64
            }
        };
        Some(Rank(u64::from(list) << Rank::LIST | flag(!stale, Rank::EMPTY) | within_list))
    }

    #[inline]
    pub(crate) fn best(&self, allow: impl Fn(usize) -> bool) -> Option<Best> {
        let mut best = Best { rank: Rank(u64::MAX), first: 0, count: 0, near_first: 0 };
        let mut last_list = self.last_list();
        for nest in (0..self.nests.len()).filter(|&nest| allow(nest)) {
            let Some(list) = self.verdict(nest).list().filter(|&list| list <= last_list) else { continue };
            match self.rank_on(list, nest) {
                Some(rank) if rank < best.rank => {
                    (best, last_list) = (Best { rank, first: nest, count: 1, near_first: 1 }, list);
                }
                Some(rank) if rank == best.rank => {
                    best.count += 1;
                    best.near_first |= 1u64.checked_shl((nest - best.first) as u32).unwrap_or(0);
                }
                _ => {}
            }
        }
        (best.count > 0).then_some(best)
    }

    /// Draws among the best of the allowed nests.
    #[inline]
    pub(crate) fn pick(&self, random: &mut Random, allow: impl Fn(usize) -> bool) -> Option<usize> {
        let best = self.best(&allow)?;
        let drawn = random.below(best.count);
        if drawn < best.near_first.count_ones() as usize {
            let rest = (0..drawn).fold(best.near_first, |bits, _| bits & (bits - 1));
            return Some(best.first + rest.trailing_zeros() as usize);
        }
        (best.first..self.nests.len())
            .filter(|&nest| allow(nest) && self.rank(nest) == Some(best.rank))
            .nth(drawn)
    }

    /// The reason, given that no nest has a rank.
    pub(crate) fn why_none(&self) -> NoNest {
        let reason = |nest| match self.verdict(nest) {
            Verdict::Disabled => None,
            Verdict::Occupied => Some(NoNest::AllOccupied),
            Verdict::OffMesh | Verdict::NoRoute => Some(NoNest::NoRoute),
            Verdict::TooClose => Some(NoNest::TooClose),
            listed if listed.list().is_some_and(|list| !self.may_use(list)) => Some(NoNest::OutOfBand),
            _ => Some(NoNest::Blocked),
        };
        match (0..self.nests.len()).filter_map(reason).min() {
            None if self.nests.is_empty() => NoNest::NoNests,
            None => NoNest::AllDisabled,
            Some(_) if self.world.hatch_area().is_none() => NoNest::NoHatch,
            Some(reason) => reason,
        }
    }
}

impl World {
    /// Picks a nest for an engineer. It does not mark the nest occupied: the game does, when he takes it.
    pub fn pick_nest(&mut self, engineer: Engineer) -> Result<std::result::Result<usize, NoNest>> {
        let mut random = self.random.clone();
        let survey = self.survey(engineer)?;
        let pick = survey.pick(&mut random, |_| true).ok_or_else(|| survey.why_none());
        self.random = random;
        Ok(pick)
    }

    /// Whether [`World::pick_nest`] would find one. It draws no random number.
    pub fn probe_nest(&self, engineer: Engineer) -> Result<std::result::Result<(), NoNest>> {
        let survey = self.survey(engineer)?;
        let found = (0..survey.nests.len()).any(|nest| survey.rank(nest).is_some());
        Ok(if found { Ok(()) } else { Err(survey.why_none()) })
    }
}

#[cfg(test)]
#[path = "policy_test.rs"]
mod tests;
