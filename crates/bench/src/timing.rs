//! Timing that holds up on a busy machine.

use cpu_time::ThreadTime;

/// The least CPU time, in seconds, that each runner takes in `rounds` runs.
///
/// They take turns, so that a slow spell of the machine hits them all. A run should last a millisecond or more.
pub fn race<const N: usize>(rounds: usize, mut runners: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (runner, best) in runners.iter_mut().zip(&mut best) {
            let start = ThreadTime::now();
            runner();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}

/// The mean that suits ratios.
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
