//! The least change to the three ranges.
//!
//! Loosening a range never starves an area. So the loosest ranges serve all that can be served, and the search
//! is for the nearest ranges that serve the same.

use navwise_core::{Metric, World};

use super::{Shares, Starved, Tuner, is_served};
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
#[derive(Clone, Debug, PartialEq)]
pub struct Ranges {
    /// In the order of [`Range::ALL`].
    pub values: [f32; 3],
    /// What stays starved.
    pub starved: Shares,
}

impl Tuner {
    /// Of the changes to the `free` ranges that remove the most starvation, the one with the least sum in units.
    pub fn ranges(&self, free: &[Range]) -> Result<Ranges> {
        let mut worlds = self.worlds()?;
        let (present, extent) = (values_in(&worlds[0]), extent(&worlds)?);
        let choices = Range::ALL.map(|range| {
            let value = present[range as usize];
            if free.contains(&range) { looser_values(range, value, extent) } else { vec![value] }
        });
        let loosest = choices.each_ref().map(|values| values[values.len() - 1]);
        let mut steps = Vec::new();
        for step in self.starved_steps(&mut worlds)? {
            if is_served_with(&mut worlds, step, loosest)? {
                steps.push(step);
            }
        }
        let values = Search { worlds: &mut worlds, steps, present }.run(&choices, loosest)?;
        worlds.iter_mut().try_for_each(|world| apply(world, values))?;
        Ok(Ranges { values, starved: self.measure(&mut worlds)? })
    }
}

/// No bomb and nest differ by more than this in their distance.
fn extent(worlds: &[World]) -> Result<f32> {
    let mut extent = 0f32;
    for world in worlds {
        for area in world.mesh().areas() {
            extent = extent.max(world.distance(area.id(), Metric::Stock)?.unwrap_or(0.0));
        }
    }
    Ok(extent + STEP)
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

fn values_in(world: &World) -> [f32; 3] {
    let nests = &world.settings().nests;
    [nests.forward_range, nests.backward_range, nests.min_distance]
}

fn is_served_with(worlds: &mut [World], step: Starved, values: [f32; 3]) -> Result<bool> {
    apply(&mut worlds[step.stage], values)?;
    is_served(&mut worlds[step.stage], step.bomb)
}

fn apply(world: &mut World, values: [f32; 3]) -> Result<()> {
    if values_in(world) == values {
        return Ok(());
    }
    let mut settings = world.settings().clone();
    [settings.nests.forward_range, settings.nests.backward_range, settings.nests.min_distance] = values;
    Ok(world.set_settings(settings)?)
}

struct Search<'a> {
    worlds: &'a mut [World],
    /// The places that must be served.
    steps: Vec<Starved>,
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
        for at in 0..self.steps.len() {
            if !is_served_with(self.worlds, self.steps[at], values)? {
                // The place that failed is the likeliest to fail next.
                self.steps[..=at].rotate_right(1);
                return Ok(false);
            }
        }
        Ok(true)
    }
}
