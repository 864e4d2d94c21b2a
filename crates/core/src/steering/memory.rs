//! What masking carries from one step to the next: the offer, and what is known about each nest.

use super::clean_up::CleanUp;
use super::offer::Offer;
use super::plan::Buildings;
use super::waiting::Waiting;
use crate::level::Level;
use crate::nest::Nests;

/// What the game's finder has been seen to do with a nest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Acceptance {
    #[default]
    Unknown,
    /// An engineer has owned it.
    Accepted,
    /// An engineer left it untaken, and then took another as soon as it could.
    Refused,
}

#[derive(Debug, Clone, Copy, Default)]
struct NestMemory {
    occupied: bool,
    acceptance: Acceptance,
    /// Since when its owner's buildings have all been at full health.
    whole_since: Option<f64>,
    vetoed_until: f64,
    /// An engineer that was to move there did not, so nobody is moved there until then.
    kept_from_movers_until: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Masking {
    nests: Vec<NestMemory>,
    pub(super) waiting: Waiting,
    pub(super) clean_up: CleanUp,
    /// The pick for an engineer with no nest.
    pub(super) pick: Option<Offer>,
    /// That pick, or the one for an engineer that moves up.
    pub(super) chosen: Option<Offer>,
    /// What a caller wants offered in place of `chosen`.
    replacement: Option<usize>,
    /// The nest that an idle engineer is being moved to, and since when.
    move_target: Option<(usize, f64)>,
}

impl Masking {
    pub(crate) fn forget_nests(&mut self) {
        *self = Self { clean_up: std::mem::take(&mut self.clean_up), ..Self::default() };
    }

    pub(super) fn acceptance(&self, nest: usize) -> Acceptance {
        self.nests[nest].acceptance
    }

    pub(super) fn is_vetoed(&self, nest: usize, now: f64) -> bool {
        self.nests[nest].vetoed_until > now
    }

    /// Whether some nest is enabled, empty and not vetoed.
    pub(super) fn has_free_nest(&self, nests: &Nests, now: f64) -> bool {
        let mut states = nests.all().iter().map(|nest| nest.state).enumerate();
        states.any(|(nest, state)| !(state.disabled || state.occupied || self.is_vetoed(nest, now)))
    }

    pub(super) fn allows_move_to(&self, nest: usize, now: f64) -> bool {
        self.nests[nest].kept_from_movers_until <= now
            && !self.is_vetoed(nest, now)
            && self.acceptance(nest) != Acceptance::Refused
    }

    pub(super) fn whole_for(&self, nest: usize, now: f64) -> Option<f32> {
        self.nests[nest].whole_since.map(|since| (now - since) as f32)
    }

    /// Notes which nests have been taken, and how many engineers are still waiting.
    pub(super) fn follow_nests(&mut self, now: f64, nests: &Nests, buildings: &[Buildings], waiting: u32) {
        self.nests.resize(buildings.len(), NestMemory::default());
        let mut taken = 0;
        for ((memory, nest), buildings) in self.nests.iter_mut().zip(nests.all()).zip(buildings) {
            let occupied = nest.state.occupied;
            if occupied && !memory.occupied {
                memory.acceptance = Acceptance::Accepted;
                taken += 1;
            }
            memory.whole_since = (occupied && !buildings.damaged).then(|| memory.whole_since.unwrap_or(now));
            memory.occupied = occupied;
        }

        // A teleporting engineer also leaves a good nest untaken, if it is blocked or offered to walkers alone.
        if let Some(Offer { nest, walkers_only: false }) = self.waiting.recount(now, waiting, taken)
            && !nests.all()[nest].state.blocked
            && self.acceptance(nest) == Acceptance::Unknown
        {
            self.nests[nest].acceptance = Acceptance::Refused;
            self.replacement = None;
        }
    }

    /// Gives up a move that has not happened within `offer_timeout`. The nest is still offered to others.
    pub(super) fn time_out_move(&mut self, level: &Level) {
        let (now, timeout) = (level.now(), level.settings().steering.offer_timeout);
        if let Some((nest, _)) = self.move_target.take_if(|(_, since)| now - *since >= f64::from(timeout)) {
            self.nests[nest].kept_from_movers_until =
                now + f64::from(timeout.max(level.settings().nests.nest_cooldown));
        }
    }

    pub(super) fn follow_move(&mut self, now: f64, target: Option<usize>) {
        let same = self.move_target.filter(|&(nest, _)| Some(nest) == target);
        self.move_target = same.or(target.map(|nest| (nest, now)));
    }

    /// The offer, with the caller's replacement if it still applies.
    pub(super) fn replaced(&self, nests: &Nests, chosen: Option<Offer>) -> Option<Offer> {
        let is_free = |&nest: &usize| !(nests.all()[nest].state.disabled || nests.all()[nest].state.occupied);
        let replacement = self.replacement.filter(is_free).filter(|_| chosen == self.chosen);
        chosen.map(|offer| Offer { nest: replacement.unwrap_or(offer.nest), ..offer })
    }

    pub(super) fn follow_choice(&mut self, chosen: Option<Offer>, offer: Option<Offer>) {
        self.replacement = self.replacement.filter(|_| offer != chosen);
        self.chosen = chosen;
    }

    /// Replaces the offer, or with `None` vetoes it. Fails when there is none.
    pub(super) fn overrule(&mut self, nest: Option<usize>, until: f64) -> Option<()> {
        let chosen = self.chosen?;
        self.replacement = nest;
        if nest.is_none() {
            self.nests[chosen.nest].vetoed_until = until;
        }
        Some(())
    }
}
