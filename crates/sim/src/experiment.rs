//! Paired runs of two settings.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use navwise_core::{Settings, limits};
use navwise_store::replay::{Recorder, RecorderOptions};

use crate::arena::Arena;
use crate::error::{Error, Result};
use crate::figures::{Figure, figures};
use crate::game::Game;
use crate::model::{SECOND, TICKS_PER_TURN};
use crate::rng::{Rng, Stream};
use crate::tally::Tally;

const MOST_ROUNDS: usize = 100;
const MOST_RUNS: usize = 1000;

/// One side of a comparison.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arm {
    /// The world's settings.
    pub settings: Settings,
    /// Whether stucks and deaths make one penalty that no round clears, as in the published baseline.
    pub baseline: bool,
}

/// A comparison. Each run plays one match under each arm, with the same snags, flag sites and random streams.
#[derive(Clone, Debug)]
pub struct Experiment {
    /// What is compared against, and what is tried.
    pub arms: [Arm; 2],
    /// On both teams together. BLU gets the odd one.
    pub bots: usize,
    /// In each match.
    pub rounds: usize,
    /// The pairs of matches. More runs add to those of a shorter experiment with the same seed.
    pub runs: usize,
    /// All else follows from it.
    pub seed: u64,
}

impl Experiment {
    /// Refuses counts that are out of range.
    pub fn check(&self) -> Result<()> {
        let counts = [
            // Bots are numbered from 1, as a server's clients are.
            ("bots", self.bots, 2, limits::BOTS - 1),
            ("rounds", self.rounds, 1, MOST_ROUNDS),
            ("runs", self.runs, 1, MOST_RUNS),
        ];
        match counts.into_iter().find(|&(_, given, least, most)| !(least..=most).contains(&given)) {
            Some((what, given, least, most)) => Err(Error::OutOfRange { what, given, least, most }),
            None => Ok(()),
        }
    }

    /// A recorder for [`Experiment::run`] that writes at `frame_rate`, and waits for the disk.
    pub fn recorder(&self, arena: &Arena<'_>, folder: &Path, mission: &str) -> Result<Recorder> {
        let (world, rate) = (arena.world(&self.arms[1].settings)?, (SECOND * TICKS_PER_TURN) as f32);
        let live = RecorderOptions::new(&world, folder, &arena.map.name, rate);
        let frame_rate = live.frame_rate.min(rate);
        let options = RecorderOptions { offline: true, frame_rate, mission: mission.into(), ..live };
        Ok(Recorder::start(&world, options)?)
    }

    /// Plays every match, on up to `threads` threads, and calls `round_played` after each round of each.
    ///
    /// The recorder gets the second arm's matches. Neither it nor the number of threads changes a figure.
    pub fn run(
        &self,
        arena: &Arena<'_>,
        threads: usize,
        mut recorder: Option<&mut Recorder>,
        round_played: &(dyn Fn() + Sync),
    ) -> Result<Vec<Figure>> {
        self.check()?;
        let mut rng = Rng::new(self.seed, Stream::Runs);
        let seeds: Vec<u64> = (0..self.runs).map(|_| rng.seed()).collect();
        let play = |arm: &Arm, seed, mut recorder: Option<&mut Recorder>| -> Result<Vec<Tally>> {
            let mut game = Game::new(arena, arm, self.bots, seed)?;
            (0..self.rounds)
                .map(|_| game.play_round(recorder.as_deref_mut()).inspect(|_| round_played()))
                .collect()
        };
        let pair = |seed, recorder: Option<&mut Recorder>| {
            let second = play(&self.arms[1], seed, recorder)?;
            Ok([play(&self.arms[0], seed, None)?, second])
        };
        let runs: Result<Vec<_>> = if recorder.is_some() {
            seeds.iter().map(|&seed| pair(seed, recorder.as_deref_mut())).collect()
        } else {
            in_parallel(&seeds, threads, |seed| pair(seed, None)).into_iter().collect()
        };
        Ok(figures(&runs?, self.rounds, self.seed))
    }
}

/// The results in the order of `seeds`, whichever thread got each.
fn in_parallel<T: Send>(seeds: &[u64], threads: usize, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        claimed.map_while(|at| Some((at, work(*seeds.get(at)?)))).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        // A thread that cannot be started leaves its share to the others.
        let helpers: Vec<_> = (1..threads.min(seeds.len()))
            .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, worker).ok())
            .collect();
        let mut results = worker();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}

#[cfg(test)]
#[path = "experiment_test.rs"]
mod tests;
