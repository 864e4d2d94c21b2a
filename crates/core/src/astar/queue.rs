//! A priority queue for keys that mostly lie a little above the first, as those of a best-first search do.
//!
//! A heap spends most of a search's time on branches that cannot be predicted. Here a key goes straight into a narrow
//! bucket, and the first full bucket is found by counting zeros. The order is exact all the same.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: usize = 64 * 64;
/// From here up floats lie half a unit apart, so adding it leaves a bucket's number in a cost's lowest bits.
const COARSE: f32 = (1 << 22) as f32;
/// Keeps a mesh with thousands of equal costs from taking quadratic time.
const LONGEST_WALK: usize = 8;
const END: u32 = u32::MAX;

/// The cost in the high 32 bits and the item in the low ones, so that one comparison orders both. Bits of non-negative
/// floats sort as the floats do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u64);

#[derive(Debug)]
pub(super) struct Queue {
    /// [`COARSE`] less the cost at which the buckets start.
    shift: f32,
    /// A bit for each word of `full` that is not 0.
    summary: u64,
    /// A bit for each bucket that holds anything.
    full: [u64; 64],
    /// Each bucket is a sorted, linked list of `entries`.
    heads: [u32; BUCKETS],
    entries: Vec<(Key, u32)>,
    /// What lies outside the buckets, or too deep in its own.
    spilled: BinaryHeap<Reverse<Key>>,
}

impl Queue {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        let (entries, spilled) = (Vec::with_capacity(capacity), BinaryHeap::with_capacity(capacity / 2));
        Self { shift: COARSE, summary: 0, full: [0; 64], heads: [END; BUCKETS], entries, spilled }
    }

    /// Empties the queue, for costs from about `floor` up.
    pub(super) fn restart(&mut self, floor: f32) {
        (self.shift, self.summary, self.full) = (COARSE - floor + 1.0, 0, [0; 64]);
        self.entries.clear();
        self.spilled.clear();
    }

    /// Every item pushed since the restart.
    pub(super) fn history(&self) -> impl Iterator<Item = u32> {
        self.entries.iter().map(|entry| entry.0.0 as u32)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, cost: f32, item: u32) {
        let key = Key(u64::from(cost.to_bits()) << 32 | u64::from(item));
        let bucket = (cost + self.shift).to_bits().wrapping_sub(COARSE.to_bits()) as usize;
        let (word, bit, new) = (bucket / 64, 1 << (bucket % 64), self.entries.len() as u32);
        self.entries.push((key, END));
        if bucket >= BUCKETS || self.full[word] & bit != 0 {
            return self.insert(key, bucket, new);
        }
        self.full[word] |= bit;
        self.summary |= 1 << word;
        self.heads[bucket] = new;
    }

    /// Links a new entry into a bucket that holds others.
    #[inline(never)]
    fn insert(&mut self, key: Key, bucket: usize, new: u32) {
        if let Some(head) = self.heads.get_mut(bucket) {
            let (mut before, mut after) = (END, *head);
            for _ in 0..LONGEST_WALK {
                if let Some(&(_, next)) = self.entries.get(after as usize).filter(|entry| entry.0 < key) {
                    (before, after) = (after, next);
                } else {
                    *self.entries.get_mut(before as usize).map_or(head, |entry| &mut entry.1) = new;
                    self.entries[new as usize].1 = after;
                    return;
                }
            }
        }
        self.spilled.push(Reverse(key));
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<u32> {
        if self.summary == 0 {
            return self.pop_spilled();
        }
        let word = self.summary.trailing_zeros() as usize;
        let bucket = (64 * word + self.full[word].trailing_zeros() as usize) % BUCKETS;
        let (key, next) = self.entries[self.heads[bucket] as usize];
        if self.spilled.peek().is_some_and(|other| other.0 < key) {
            return self.pop_spilled();
        }
        self.heads[bucket] = next;
        self.full[word] ^= u64::from(next == END) << (bucket % 64);
        self.summary ^= u64::from(self.full[word] == 0) << word;
        Some(key.0 as u32)
    }

    #[inline(never)]
    fn pop_spilled(&mut self) -> Option<u32> {
        self.spilled.pop().map(|Reverse(key)| key.0 as u32)
    }
}

#[cfg(test)]
#[path = "queue_test.rs"]
mod tests;
