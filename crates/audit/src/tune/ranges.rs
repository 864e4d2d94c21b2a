//! The least change to the three ranges.
//!
//! Loosening a range never starves an area. So the loosest ranges serve all that can be served, and the search
//! is for the nearest ranges that serve the same.

use navwise_core::{Metric, Vec3, World};

use super::{Tuner, is_served};
use crate::Result;

/// Ranges are tried at multiples of this.
const STEP: f32 = 50.0;
/// On a map so long that it would take more values than this, the step is larger.
const MAX_VALUES: f32 = 400.0;

/// One of the three ranges. As a number it indexes [`Ranges::values`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    /// `forward_range`.
    Forward,
    /// `backward_range`.
    Backward,
    /// `min_distance`.
    MinDistance,
}

impl Range {
    /// All three, in order.
    pub const ALL: [Self; 3] = [Self::Forward, Self::Backward, Self::MinDistance];

    /// Its key in the settings.
    pub fn key(self) -> &'static str {
        ["forward_range", "backward_range", "min_distance"][self as usize]
    }
}

/// Values for the ranges, and what they achieve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ranges {
    /// In the order of [`Range::ALL`].
    pub values: [f32; 3],
    /// The share of the bomb route that stays starved.
    pub starved_share: f64,
}

impl Tuner<'_> {
    /// Of the changes to the `free` ranges that remove the most starvation, the one with the least sum in units.
    pub fn ranges(&self, free: &[Range]) -> Result<Ranges> {
        let mut world = self.world()?;
        let (present, extent) = (self.measure(&mut world)?.values, self.extent(&world)?);
        let choices = Range::ALL.map(|range| {
            let value = present[range as usize];
            if free.contains(&range) { looser_values(range, value, extent) } else { vec![value] }
        });
        let loosest = choices.each_ref().map(|values| values[values.len() - 1]);
        let starved = self.starved_steps(&mut world)?;
        apply(&mut world, loosest)?;
        let mut bombs = Vec::new();
        for step in starved {
            if is_served(&mut world, step.center)? {
                bombs.push(step.center);
            }
        }
        let best = Search { world: &mut world, bombs, present }.run(&choices, loosest)?;
        apply(&mut world, best)?;
        self.measure(&mut world)
    }

    /// No bomb and nest differ by more than this in their distance.
    fn extent(&self, world: &World) -> Result<f32> {
        let mut extent = 0f32;
        for area in &self.context.areas {
            let distances = [world.distance(area.id(), Metric::Stock)?, self.context.distance[area.index()]];
            extent = distances.into_iter().flatten().fold(extent, f32::max);
        }
        Ok(extent + STEP)
    }
}

/// The present value, then round ones that are ever looser.
fn looser_values(range: Range, present: f32, extent: f32) -> Vec<f32> {
    let step = STEP * (extent / STEP / MAX_VALUES).ceil();
    let count = (extent / step).ceil() as i32;
    let round = (-count..=count).map(|multiple| multiple as f32 * step);
    let looser: Vec<_> = match range {
        Range::MinDistance => round.rev().filter(|value| (0.0..present).contains(value)).collect(),
        _ => round.filter(|&value| value > present).collect(),
    };
    [vec![present], looser].concat()
}

fn apply(world: &mut World, values: [f32; 3]) -> Result<()> {
    let mut settings = world.settings().clone();
    [settings.nests.forward_range, settings.nests.backward_range, settings.nests.min_distance] = values;
    Ok(world.set_settings(settings)?)
}

struct Search<'a> {
    world: &'a mut World,
    /// The places that must be served.
    bombs: Vec<Vec3>,
    present: [f32; 3],
}

impl Search<'_> {
    /// Among equal changes the least forward range wins, as that one alters a map's pacing.
    fn run(mut self, [forwards, backwards, mins]: &[Vec<f32>; 3], mut best: [f32; 3]) -> Result<[f32; 3]> {
        for &forward in forwards {
            for &min in mins {
                let is_less = |&backward: &f32| self.change([forward, backward, min]) < self.change(best);
                let smaller = &backwards[..backwards.partition_point(is_less)];
                // Nearly always the widest fails, and that is the only trial.
                let (mut low, mut high) = (0, smaller.len());
                let mut trial = high.saturating_sub(1);
                while low < high {
                    let values = [forward, smaller[trial], min];
                    if self.serves_all(values)? {
                        (best, high) = (values, trial);
                    } else {
                        low = trial + 1;
                    }
                    trial = (low + high) / 2;
                }
            }
        }
        Ok(best)
    }

    fn change(&self, values: [f32; 3]) -> f64 {
        values.iter().zip(self.present).map(|(&new, old)| (f64::from(new) - f64::from(old)).abs()).sum()
    }

    fn serves_all(&mut self, values: [f32; 3]) -> Result<bool> {
        apply(self.world, values)?;
        for at in 0..self.bombs.len() {
            if !is_served(self.world, self.bombs[at])? {
                // The place that failed is the likeliest to fail next.
                self.bombs[..=at].rotate_right(1);
                return Ok(false);
            }
        }
        Ok(true)
    }
}
