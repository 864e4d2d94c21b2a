//! The three policies. Each ranks the nests, and the pick is drawn evenly from those that share the best rank.

use super::verdict::{Engineer, NestContext, NestReport, Verdict};
use crate::named::named_enum;
use crate::random::Random;
use crate::settings::Policy;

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

/// Lower is better, and an earlier field decides before a later one. A policy leaves those that it ignores at 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) struct Rank {
    pub(super) list: u8,
    /// Stuck-prone or cooling down.
    pub(super) is_passed_over: bool,
    /// It has no abandoned buildings to take over.
    pub(super) is_empty: bool,
    pub(super) is_too_close: bool,
    /// How far it lies outside the band.
    gap: f32,
    /// Its index, where the first nest wins and no draw is made.
    order: usize,
}

impl NestContext<'_> {
    /// Whether the policy lets this engineer use a list.
    pub(super) fn may_use(&self, list: u8) -> bool {
        match (self.engineer, self.settings.policy) {
            (Engineer::Walk, _) => true,
            (_, Policy::Stock) => list <= 2,
            _ => list <= 3 || self.settings.teleport_ahead,
        }
    }

    /// `None` for a nest that this engineer cannot get.
    pub(crate) fn rank(&self, nest: usize) -> Option<Rank> {
        let list = self.verdict(nest).list().filter(|&list| self.may_use(list))?;
        let stale = self.nests.all()[nest].state.stale;
        let rank = Rank { list, is_empty: !stale, ..Rank::default() };
        Some(match self.settings.policy {
            Policy::Stock if stale && list > 2 => Rank { order: nest, ..rank },
            Policy::Stock | Policy::Lists => rank,
            Policy::Nearest if list <= 2 => Rank { is_passed_over: self.is_passed_over(nest), ..rank },
            Policy::Nearest if self.is_blocked(nest) => return None,
            Policy::Nearest => Rank {
                is_passed_over: self.is_passed_over(nest),
                is_too_close: self.is_too_close(nest),
                gap: self.gap(nest),
                order: nest,
                ..rank
            },
        })
    }

    /// The best rank among the allowed nests.
    pub(crate) fn best(&self, allow: impl Fn(usize) -> bool) -> Option<Rank> {
        let ranks = self.indices().filter(|&nest| allow(nest)).filter_map(|nest| self.rank(nest));
        ranks.reduce(|best, rank| if rank < best { rank } else { best })
    }

    /// Draws among the best of the allowed nests.
    pub(crate) fn pick(&self, random: &mut Random, allow: impl Fn(usize) -> bool) -> Option<usize> {
        let best = self.best(&allow)?;
        let mut candidates = self.indices().filter(|&nest| allow(nest) && self.rank(nest) == Some(best));
        candidates.nth(random.below(candidates.clone().count()))
    }

    /// Whether a pick would find a nest.
    pub(crate) fn probe(&self) -> Result<(), NoNest> {
        if self.indices().any(|nest| self.rank(nest).is_some()) { Ok(()) } else { Err(self.why_none()) }
    }

    /// Every nest's verdict, and whether it could be picked.
    pub(crate) fn reports(self) -> impl ExactSizeIterator<Item = NestReport> {
        let best = self.best(|_| true);
        self.indices().map(move |nest| NestReport {
            verdict: self.verdict(nest),
            area: self.areas[nest].map(|area| self.level.mesh().id_of(area)),
            distance: self.areas[nest].and_then(|area| self.field.get(area)),
            candidate: best.is_some() && self.rank(nest) == best,
        })
    }

    fn is_passed_over(&self, nest: usize) -> bool {
        self.areas[nest].is_some_and(|area| self.level.is_stuck_prone(area))
            || self.nests.is_cooling(nest, self.level.now())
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
        match self.indices().filter_map(reason).min() {
            None if self.nests.all().is_empty() => NoNest::NoNests,
            None => NoNest::AllDisabled,
            Some(_) if self.level.hatch_area().is_none() => NoNest::NoHatch,
            Some(reason) => reason,
        }
    }
}

#[cfg(test)]
#[path = "policy_test.rs"]
mod tests;
