//! Random streams, one per purpose, so that the two arms of a run meet the same snags and flag sites however
//! differently their bots behave.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng as _, SeedableRng};

#[derive(Clone, Copy)]
pub(crate) enum Stream {
    /// The seeds of an experiment's runs.
    Runs,
    Bootstrap,
    Snags,
    Sites,
    /// Where an environment's agents start.
    Starts,
    Bot(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Rng(Pcg64);

impl Rng {
    pub(crate) fn new(seed: u64, stream: Stream) -> Self {
        let number = match stream {
            Stream::Runs => 0,
            Stream::Bootstrap => 1,
            Stream::Snags => 2,
            Stream::Sites => 3,
            Stream::Starts => u64::MAX,
            Stream::Bot(index) => 4 + index as u64,
        };
        // Scrambled first, or the streams of neighbouring seeds would be each other's.
        let scrambled = Pcg64::seed_from_u64(seed).next_u64();
        Self(Pcg64::seed_from_u64(scrambled.wrapping_add(number)))
    }

    pub(crate) fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..count`.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    pub(crate) fn chance(&mut self, probability: f32) -> bool {
        const STEPS: usize = 1 << 24;
        (self.below(STEPS) as f32) < probability * STEPS as f32
    }

    /// One of `items`, which must not be empty.
    pub(crate) fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
