//! A priority queue for keys that mostly lie a little above the first, as those of a best-first search do.
//!
//! A heap spends most of a search's time on branches that cannot be predicted. Here a key goes straight into a narrow
//! bucket, and the first full bucket is found by counting zeros. The order is exact all the same.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::mesh::AreaIndex;

const BUCKETS: usize = 64 * 64;
const BUCKETS_PER_UNIT: f32 = 0.5;
const END: u32 = u32::MAX;

/// A cost above an area. Bits of non-negative floats sort as the floats do, and ties fall to the lower area.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u64);

#[derive(Debug)]
pub(super) struct Queue {
    /// The cost at which the buckets start.
    floor: f32,
    /// A bit for each word of `full` that is not 0.
    summary: u64,
    /// A bit for each bucket that holds anything.
    full: [u64; 64],
    /// Each bucket is a sorted, linked list of `entries`.
    heads: [u32; BUCKETS],
    entries: Vec<(Key, u32)>,
    /// What lies past the last bucket.
    beyond: BinaryHeap<Reverse<Key>>,
}

impl Queue {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        let (entries, beyond) = (Vec::with_capacity(capacity), BinaryHeap::with_capacity(capacity / 2));
        Self { floor: 0.0, summary: 0, full: [0; 64], heads: [END; BUCKETS], entries, beyond }
    }

    /// Empties the queue, for costs from `floor` up.
    pub(super) fn restart(&mut self, floor: f32) {
        (self.floor, self.summary, self.full) = (floor, 0, [0; 64]);
        self.entries.clear();
        self.beyond.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, cost: f32, area: AreaIndex) {
        let key = Key(u64::from(cost.to_bits()) << 32 | u64::from(area.0));
        let bucket = ((cost - self.floor) * BUCKETS_PER_UNIT) as u32 as usize;
        if bucket >= BUCKETS {
            return self.beyond.push(Reverse(key));
        }
        let (word, bit) = (bucket / 64, 1 << (bucket % 64));
        let new = self.entries.len() as u32;
        if self.full[word] & bit == 0 {
            self.full[word] |= bit;
            self.summary |= 1 << word;
            self.heads[bucket] = new;
            return self.entries.push((key, END));
        }
        let (mut before, mut after) = (END, self.heads[bucket]);
        while let Some(&(_, next)) = self.entries.get(after as usize).filter(|entry| entry.0 < key) {
            (before, after) = (after, next);
        }
        *self.entries.get_mut(before as usize).map_or(&mut self.heads[bucket], |entry| &mut entry.1) = new;
        self.entries.push((key, after));
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<AreaIndex> {
        if self.summary == 0 {
            return self.beyond.pop().map(|Reverse(key)| AreaIndex(key.0 as u32));
        }
        let word = self.summary.trailing_zeros() as usize;
        let bucket = (64 * word + self.full[word].trailing_zeros() as usize) % BUCKETS;
        let (key, next) = self.entries[self.heads[bucket] as usize];
        self.heads[bucket] = next;
        self.full[word] ^= u64::from(next == END) << (bucket % 64);
        self.summary ^= u64::from(self.full[word] == 0) << word;
        Some(AreaIndex(key.0 as u32))
    }
}

#[cfg(test)]
#[path = "queue_test.rs"]
mod tests;
