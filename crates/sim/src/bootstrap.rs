//! Percentile bootstrap intervals for paired runs.

use crate::rng::{Rng, Stream};
use crate::tally::Ratio;

/// How often the runs are resampled.
pub const DRAWS: usize = 4000;

/// A figure, pooled over the runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// `None` if there was nothing to count.
    pub value: Option<f64>,
    /// The middle 95% of the resampled values; `None` without a value, or with only one run.
    pub interval: Option<[f64; 2]>,
}

/// The first arm, the second, and the second less the first, from each run's pair of counts.
///
/// Whole runs are drawn, with both their arms: what happens within a match is far from independent.
pub(crate) fn estimate(runs: &[[Ratio; 2]], seed: u64) -> [Estimate; 3] {
    let mut rng = Rng::new(seed, Stream::Bootstrap);
    let mut draws: [Vec<f64>; 3] = Default::default();
    for _ in 0..if runs.len() > 1 { DRAWS } else { 0 } {
        let values = pool(runs.iter().map(|_| rng.choose(runs)));
        draws.iter_mut().zip(values).for_each(|(draws, value)| draws.extend(value));
    }
    let values = pool(runs.iter().copied());
    std::array::from_fn(|at| Estimate { value: values[at], interval: middle(&mut draws[at]) })
}

fn pool(runs: impl Iterator<Item = [Ratio; 2]>) -> [Option<f64>; 3] {
    let mut sums = [Ratio::default(); 2];
    for run in runs {
        sums.iter_mut().zip(run).for_each(|(sum, ratio)| sum.add(ratio.part, ratio.whole));
    }
    let [first, second] = sums.map(Ratio::value);
    [first, second, first.zip(second).map(|(first, second)| second - first)]
}

/// The ends of what is left without the lowest and the highest 2.5%.
fn middle(values: &mut [f64]) -> Option<[f64; 2]> {
    values.sort_unstable_by(f64::total_cmp);
    let tail = values.len() / 40;
    Some([*values.get(tail)?, values[values.len() - 1 - tail]])
}

#[cfg(test)]
#[path = "bootstrap_test.rs"]
mod tests;
