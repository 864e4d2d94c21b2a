//! When an engineer leaves its nest for one nearer the bomb.

use super::verdict::{Engineer, NestContext};
use crate::random::Random;
use crate::settings::Policy;

impl NestContext<'_> {
    /// Whether the owner of `nest`, whose buildings have been whole for so many seconds, wants another.
    pub(crate) fn wants_to_move(&self, nest: usize, whole_for: f32) -> bool {
        let delay = if self.settings.policy == Policy::Nearest { self.settings.move_up_delay } else { 0.0 };
        self.front.bomb.is_some()
            && whole_for >= delay
            && self.distance(nest).is_some_and(|distance| distance > self.far)
    }

    /// Whether it may move from one nest to another. Under `nearest` each move gets closer, so none is ever undone.
    pub(crate) fn may_move(&self, from: usize, to: usize) -> bool {
        to != from && (self.settings.policy != Policy::Nearest || self.gap(to) < self.gap(from))
    }

    /// The nest to move up to. `whole_for` is `None` while a building is damaged.
    pub(crate) fn move_up(&self, nest: usize, whole_for: Option<f32>, random: &mut Random) -> Option<usize> {
        whole_for.filter(|&seconds| self.wants_to_move(nest, seconds))?;
        // An engineer that owns a nest has teleported in already, and walks to the next.
        let engineer = if self.engineer == Engineer::Walk { Engineer::Walk } else { Engineer::Teleported };
        self.for_engineer(engineer).pick(random, |to| self.may_move(nest, to))
    }
}

#[cfg(test)]
#[path = "upkeep_test.rs"]
mod tests;
