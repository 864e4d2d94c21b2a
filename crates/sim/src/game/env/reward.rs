//! The parts of a reward.

use super::task::Task;

/// The names of the parts, in the order of [`Rewards`].
pub const REWARD_PARTS: [&str; 7] = ["progress", "arrival", "time", "kill", "death", "capture", "win"];

/// The length of way, in units, that counts as a progress of 1.
const PROGRESS_UNITS: f32 = 1000.0;

/// A number for each of [`REWARD_PARTS`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rewards(pub [f32; REWARD_PARTS.len()]);

/// What happened to an agent in one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Events {
    /// How much shorter its way became, in units.
    pub(super) way_gained: f32,
    /// Whether it reached the bomb, or picked it up.
    pub(super) arrived: bool,
    pub(super) seconds: f32,
    pub(super) kills: i32,
    pub(super) died: bool,
    pub(super) captures: i32,
    /// 1 if its team won, and -1 if the other did.
    pub(super) win: i32,
}

impl Rewards {
    pub(super) fn default_weights(task: Task) -> Self {
        match task {
            Task::Reach => Self([1.0, 1.0, -0.01, 0.0, -1.0, 0.0, 0.0]),
            Task::Match => Self([0.1, 0.5, 0.0, 0.5, -0.5, 2.0, 5.0]),
        }
    }

    pub(super) fn progress(&self) -> f32 {
        self.0[0]
    }

    /// The reward for `events` under these weights.
    pub(super) fn weigh(&self, events: &Events) -> Self {
        let Events { way_gained, arrived, seconds, kills, died, captures, win } = *events;
        let amounts = [
            way_gained / PROGRESS_UNITS,
            arrived.into(),
            seconds,
            kills as f32,
            died.into(),
            captures as f32,
            win as f32,
        ];
        Self(std::array::from_fn(|part| amounts[part] * self.0[part] + 0.0))
    }

    /// All parts together.
    pub fn total(&self) -> f64 {
        self.0.iter().copied().map(f64::from).sum()
    }
}
