//! Spreads the followers' new paths over ticks, the longest waiting first.

use crate::limits;
use crate::player::BotId;

/// Followers find this many paths a second of their own accord, which is two in a tick of TF2.
const PATHS_PER_SECOND: f64 = 140.0;
/// The least and the most that one tick may find, however short or long it is.
const LEAST_PER_TICK: usize = 2;
const MOST_PER_TICK: usize = 8;
/// A path whose search expands more areas than this counts as two.
const LONG_SEARCH: u32 = 256;

#[derive(Debug, Default)]
pub(super) struct RepathBudget {
    time: f64,
    /// A bit for each bot that has been updated in this tick.
    updated: [u64; limits::BOTS / 64],
    /// The paths that this tick may still find.
    left: usize,
    has_searched_long: bool,
    /// Only a follower that has waited this many updates gets one of them.
    least_wait: u32,
    /// The longest waits of those that this tick has refused, longest first.
    refused: [u32; MOST_PER_TICK],
}

impl RepathBudget {
    /// A new tick begins when the time moves on, or when a bot comes round again although the time stands still.
    pub(super) fn begin_update(&mut self, now: f64, bot: BotId) {
        let (word, bit) = (bot.index() / 64, 1 << (bot.index() % 64));
        if now != self.time || self.updated[word] & bit != 0 || self.updated == [0; 4] {
            let left = (((now - self.time) * PATHS_PER_SECOND) as usize).clamp(LEAST_PER_TICK, MOST_PER_TICK);
            // Long searches come in runs, as after a grenade. Counting on more keeps the longest waiting first.
            let served = if self.has_searched_long { left / 2 } else { left };
            *self = Self { time: now, left, least_wait: self.refused[served - 1], ..Self::default() };
        }
        self.updated[word] |= bit;
    }

    /// Takes note of how many areas the search for a path has expanded.
    pub(super) fn spend(&mut self, expanded: u32) {
        if expanded > LONG_SEARCH {
            (self.left, self.has_searched_long) = (self.left.saturating_sub(1), true);
        }
    }

    /// Whether a follower that has been refused `waited` times may find its path now.
    pub(super) fn take(&mut self, waited: u32) -> bool {
        if self.left > 0 && waited >= self.least_wait {
            self.left -= 1;
            return true;
        }
        let mut wait = waited.saturating_add(1);
        for longer in &mut self.refused {
            if wait > *longer {
                std::mem::swap(&mut wait, longer);
            }
        }
        false
    }
}
