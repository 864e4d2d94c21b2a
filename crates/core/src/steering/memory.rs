//! What steering carries from one step to the next: timers, and offers that were refused.

use super::{Buildings, Offer};
use crate::level::Level;
use crate::nest::Nests;

/// After so many untaken offers in a row, the game is left to choose for itself.
const MOST_MISSES: u32 = 3;

/// Whom an offer is for. An offer that goes untaken is kept only from those who left it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    All,
    Walkers,
    Movers,
}

#[derive(Debug, Clone, Copy, Default)]
struct NestMemory {
    occupied: bool,
    /// Since when its owner's buildings have all been at full health.
    whole_since: Option<f64>,
    /// Its owner has finished building, and the stale nests went then.
    cleaned_up: bool,
    /// Until when it is kept from each [`Audience`].
    passed_over_until: [f64; 3],
}

#[derive(Debug, Default)]
pub(crate) struct Steering {
    nests: Vec<NestMemory>,
    /// The pick for an engineer with no nest.
    pub(super) pick: Option<Offer>,
    /// That pick, or the one for an engineer that moves up.
    pub(super) chosen: Option<Offer>,
    /// What a caller wants offered in place of `chosen`.
    replacement: Option<usize>,
    offer: Option<Offer>,
    untaken_since: Option<f64>,
    was_asking: bool,
    misses: u32,
    given_up_until: Option<f64>,
    /// Engineers that took no nest even from the game, such as those that a script or a mod controls.
    not_asking: u32,
}

impl Steering {
    pub(crate) fn forget_nests(&mut self) {
        *self = Self { not_asking: self.not_asking, ..Self::default() };
    }

    pub(super) fn allows(&self, nest: usize, audience: Audience, now: f64) -> bool {
        self.nests[nest].passed_over_until[audience as usize] <= now
    }

    pub(super) fn whole_for(&self, nest: usize, now: f64) -> Option<f32> {
        self.nests[nest].whole_since.map(|since| (now - since) as f32)
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.given_up_until.is_some()
    }

    /// Returns whether an engineer has just finished building.
    pub(super) fn follow_nests(&mut self, level: &Level, nests: &Nests, buildings: &[Buildings]) -> bool {
        self.nests.resize(buildings.len(), NestMemory::default());
        let mut finished = false;
        for ((memory, nest), buildings) in self.nests.iter_mut().zip(nests.all()).zip(buildings) {
            let occupied = nest.state.occupied;
            if occupied && !memory.occupied {
                (self.misses, self.untaken_since, self.given_up_until) = (0, None, None);
            }
            finished |= occupied && buildings.finished && !memory.cleaned_up;
            memory.cleaned_up = occupied && (buildings.finished || memory.cleaned_up);
            memory.whole_since =
                (occupied && !buildings.damaged).then(|| memory.whole_since.unwrap_or(level.now()));
            memory.occupied = occupied;
        }
        finished
    }

    /// Times out an untaken offer, and returns whether an engineer with no nest is asking for one.
    pub(super) fn follow_waiting(&mut self, level: &Level, waiting: u32) -> bool {
        self.not_asking = self.not_asking.min(waiting);
        if self.given_up_until.is_some_and(|until| until <= level.now()) {
            // The fault was not with the nests.
            self.nests.iter_mut().for_each(|nest| nest.passed_over_until = [0.0; 3]);
            self.not_asking = waiting;
        }
        let is_asking = waiting > self.not_asking;
        if std::mem::replace(&mut self.was_asking, is_asking) != is_asking {
            self.untaken_since = None;
        }
        if !is_asking {
            (self.misses, self.given_up_until) = (0, None);
        }

        let timeout = f64::from(level.settings().steering.offer_timeout);
        if let Some(offer) = self.offer
            && self.untaken_since.is_some_and(|since| level.now() - since >= timeout)
        {
            let until = &mut self.nests[offer.nest].passed_over_until;
            let cooled = level.now() + timeout.max(level.settings().nests.nest_cooldown.into());
            if offer.walkers_only {
                // The waiting engineer may be one that teleports, so this says little about the nest.
                until[Audience::Walkers as usize] = level.now() + timeout;
            } else if is_asking {
                *until = [cooled; 3];
                self.misses += 1;
            } else {
                // The mover may have been on its way to build something, and never have asked.
                until[Audience::Movers as usize] = cooled;
            }
            (self.untaken_since, self.replacement) = (None, None);
        }
        let is_exhausted =
            self.misses >= MOST_MISSES || (self.misses > 0 && self.offer.is_none_or(|o| o.walkers_only));
        if is_exhausted && !self.has_given_up() {
            self.given_up_until = Some(level.now() + timeout);
        }
        is_asking
    }

    /// The offer once the caller has had its say.
    pub(super) fn replaced(&self, nests: &Nests, chosen: Option<Offer>) -> Option<Offer> {
        let is_free = |&nest: &usize| !(nests.all()[nest].state.disabled || nests.all()[nest].state.occupied);
        let replacement = self.replacement.filter(is_free).filter(|_| chosen == self.chosen);
        chosen.map(|offer| Offer { nest: replacement.unwrap_or(offer.nest), ..offer })
    }

    pub(super) fn follow_offer(
        &mut self,
        now: f64,
        chosen: Option<Offer>,
        offer: Option<Offer>,
        is_awaited: bool,
    ) {
        let since = self.untaken_since.filter(|_| offer == self.offer);
        self.untaken_since = (is_awaited && offer.is_some()).then(|| since.unwrap_or(now));
        self.replacement = self.replacement.filter(|_| offer != chosen);
        (self.chosen, self.offer) = (chosen, offer);
    }

    /// Replaces the offer, or with `None` passes it over. Fails when there is none.
    pub(super) fn overrule(&mut self, nest: Option<usize>, until: f64) -> Option<()> {
        let chosen = self.chosen?;
        self.replacement = nest;
        if nest.is_none() {
            self.nests[chosen.nest].passed_over_until = [until; 3];
        }
        Some(())
    }
}
