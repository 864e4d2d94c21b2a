//! Engineers that have no nest and leave the offer untaken.
//!
//! Usually the engineer is the cause: squad followers and bots that a mod controls never ask for a nest. Rarely it is
//! the nest, when the game finds no ground under it. A server cannot see who asks, so a short trial tells the two
//! apart. The masks come off for one request, and the nest is blamed only if the engineer then takes another.

use super::offer::Offer;
use crate::nest::Engineer;

/// An engineer that wants a nest asks again within two seconds.
const REQUEST_SECONDS: f64 = 2.5;
/// How long a trial's result stands. A squad follower begins to ask when its squad breaks up.
const RETRIAL_SECONDS: f64 = 30.0;
/// The two requests that an engineer with no nest can make. A trial tests those that the game could answer.
const REQUESTS: [Engineer; 2] = [Engineer::Teleport, Engineer::Walk];

#[derive(Debug, Clone, Copy)]
struct Trial {
    offer: Offer,
    until: f64,
    /// For each of [`REQUESTS`], whether the game has had another nest for it all along.
    tests: [bool; 2],
}

/// The caller gives only the number of waiting engineers, so these are all counts.
#[derive(Debug, Default)]
pub(super) struct Waiting {
    count: u32,
    /// Those that have left an offer untaken for `offer_timeout`.
    ignoring: u32,
    /// For each of [`REQUESTS`], those that a trial has shown not to make it.
    not_asking: [u32; 2],
    retrial_at: f64,
    /// The offer, and when it counts as untaken.
    timeout: Option<(Offer, f64)>,
    trial: Option<Trial>,
}

impl Waiting {
    /// Whether an engineer is expected to take the offer.
    pub(super) fn is_anyone_asking(&self) -> bool {
        self.count > self.ignoring
    }

    /// Whether the game is to choose for itself.
    pub(super) fn is_on_trial(&self) -> bool {
        self.trial.is_some()
    }

    /// Takes the new count, given how many nests were taken since the last. If a trial ends because a waiting
    /// engineer took a nest, this returns the offer that the engineer had left.
    pub(super) fn recount(&mut self, now: f64, count: u32, nests_taken: u32) -> Option<Offer> {
        let before = std::mem::replace(&mut self.count, count);
        let gone = before.saturating_sub(count);
        // Which one died is unknown. Assuming that it was not asking costs a trial; the opposite could cost a stall.
        let died = gone.saturating_sub(nests_taken);
        for known in self.not_asking.iter_mut().chain([&mut self.ignoring]) {
            *known = known.saturating_sub(died).min(count);
        }
        if now >= self.retrial_at {
            self.not_asking = [0; 2];
        }
        if count > before {
            // A newcomer gets its own chance at the offer first.
            self.trial = None;
            self.timeout = self.timeout.map(|(offer, at)| (offer, at.max(now + REQUEST_SECONDS)));
        }
        let ended = self.trial.take_if(|_| gone > died || count == 0)?;
        self.timeout = None;
        (gone > died).then_some(ended.offer)
    }

    /// Times the offer, and starts or ends a trial.
    ///
    /// `is_proven` says that an engineer has taken the offered nest before, so that it needs no trial.
    /// `game_has_other` says whether the game's own rule has a nest for a request, apart from the one given.
    pub(super) fn follow_offer(
        &mut self,
        now: f64,
        offer_timeout: f64,
        offer: Option<Offer>,
        is_proven: bool,
        game_has_other: impl Fn(Engineer, usize) -> bool,
    ) {
        let Some(offer) = offer.filter(|_| self.count > 0) else {
            (self.timeout, self.trial) = (None, None);
            return;
        };
        let at = self.timeout.filter(|&(timed, _)| timed == offer).map_or(now + offer_timeout, |(_, at)| at);
        self.timeout = Some((offer, at));

        if let Some(trial) = &mut self.trial {
            trial.tests = [0, 1].map(|i| trial.tests[i] && game_has_other(REQUESTS[i], trial.offer.nest));
            if now >= trial.until || trial.tests == [false; 2] {
                self.not_asking =
                    [0, 1].map(|i| if trial.tests[i] { self.count } else { self.not_asking[i] });
                (self.trial, self.retrial_at) = (None, now + RETRIAL_SECONDS);
            }
        } else if now >= at {
            self.ignoring = self.count;
            let tests = REQUESTS.map(|request| !is_proven && game_has_other(request, offer.nest));
            if (0..REQUESTS.len()).any(|i| tests[i] && self.count > self.not_asking[i]) {
                self.trial = Some(Trial { offer, until: now + REQUEST_SECONDS, tests });
            }
        }
    }
}
