//! When a point that runs in each of 16 directions first meets a box, as seen from above.
//!
//! A player's box never turns, so one box meets another when its middle enters the other grown by half its width.

use glam::Vec2;
use wide::f32x4;

pub(super) const DIRECTIONS: usize = 16;
const GROUPS: usize = DIRECTIONS / 4;
/// The cosines of 0, 22.5, 45 ... degrees. The axes are among them, so that a box can slide along another.
const COSINES: [f32; DIRECTIONS] = {
    let (near, half, far) = (0.923_879_5, std::f32::consts::FRAC_1_SQRT_2, 0.382_683_43);
    [1.0, near, half, far, 0.0, -far, -half, -near, -1.0, -near, -half, -far, 0.0, far, half, near]
};
/// Stands in for a speed of 0, which could not be divided by.
const CRAWL: f32 = 1e-3;
/// A box that moves on at this share of the runner's speed is as good as none.
const BRISK: f32 = 0.65;

pub(super) fn direction(index: usize) -> Vec2 {
    Vec2::new(COSINES[index], COSINES[(index + 12) % DIRECTIONS])
}

/// A box relative to the runner.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Obstacle {
    pub(super) low: Vec2,
    pub(super) high: Vec2,
    pub(super) velocity: Vec2,
}

impl Obstacle {
    /// The seconds until a runner with this velocity enters the box; infinite if it never does, or is inside.
    pub(super) fn time_to_meet(&self, velocity: Vec2) -> f32 {
        let per_unit = (velocity - self.velocity + CRAWL).recip();
        let (a, b) = (self.low * per_unit, self.high * per_unit);
        let (enters, leaves) = (a.min(b).max_element(), a.max(b).min_element());
        if enters >= 0.0 && enters < leaves { enters } else { f32::INFINITY }
    }
}

/// For each direction, the seconds for which the runner is free.
#[derive(Debug, Clone, Copy)]
pub(super) struct FreeTimes {
    speed: f32,
    most: f32,
    times: [f32x4; GROUPS],
}

impl FreeTimes {
    pub(super) fn new(speed: f32, most: f32) -> Self {
        Self { speed, most, times: [f32x4::splat(most); GROUPS] }
    }

    /// [`Obstacle::time_to_meet`] for all directions at once. A runner who catches up with a box that moves on can
    /// follow it, so a share of the time after that counts as free too.
    #[inline]
    pub(super) fn add(&mut self, obstacle: &Obstacle) {
        let onward = obstacle.velocity / (self.speed * BRISK);
        let cosines = COSINES.as_chunks::<4>().0;
        for (group, times) in self.times.iter_mut().enumerate() {
            let span = |axis: usize, parts: [f32; 4]| {
                let per_unit =
                    f32x4::ONE / (f32x4::new(parts) * self.speed + (CRAWL - obstacle.velocity[axis]));
                let (a, b) = (per_unit * obstacle.low[axis], per_unit * obstacle.high[axis]);
                (a.min(b), a.max(b))
            };
            let parts = [cosines[group], cosines[(group + 3) % GROUPS]];
            let (x, y) = (span(0, parts[0]), span(1, parts[1]));
            let (enters, leaves) = (x.0.max(y.0), x.1.min(y.1));
            let pace = f32x4::new(parts[0]) * onward.x + f32x4::new(parts[1]) * onward.y;
            let time = enters + (self.most - enters) * pace.fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
            let is_sooner = enters.simd_ge(f32x4::ZERO) & enters.simd_lt(leaves) & time.simd_lt(*times);
            *times = is_sooner.select(time, *times);
        }
    }

    /// Each time as a share of the most.
    pub(super) fn shares(self) -> [f32; DIRECTIONS] {
        let groups = self.times.map(|times| (times / self.most).to_array());
        std::array::from_fn(|index| groups[index / 4][index % 4])
    }
}
