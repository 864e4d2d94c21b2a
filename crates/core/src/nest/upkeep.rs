//! What happens to nests once taken: moving up, cooling down, and the clean-up of stale ones.

use super::verdict::Survey;
use super::{Engineer, Policy};
use crate::error::{Error, Result};
use crate::limits;
use crate::world::World;

impl Survey<'_> {
    /// Whether the owner of `nest`, whose buildings have been whole for so many seconds, wants another.
    pub(crate) fn wants_to_move(&self, nest: usize, whole_for: f32) -> bool {
        let delay = if self.settings.policy == Policy::Nearest { self.settings.move_up_delay } else { 0.0 };
        self.front.bomb.is_some()
            && whole_for >= delay
            && self.distance(nest).is_some_and(|distance| distance > self.far)
    }

    /// Whether he may move from one nest to another. Under `nearest` each move gets closer, so none is ever undone.
    pub(crate) fn may_move(&self, from: usize, to: usize) -> bool {
        to != from && (self.settings.policy != Policy::Nearest || self.gap(to) < self.gap(from))
    }

    /// Whether a nest is stuck-prone or cooling.
    #[inline]
    pub(super) fn is_troubled(&self, nest: usize) -> bool {
        let world = self.world;
        self.areas[nest].is_some_and(|area| world.penalties[area].is_stuck_prone(&world.settings.penalties))
            || world
                .nests
                .cooling
                .iter()
                .any(|&(origin, until)| until > world.now && origin == self.nests[nest].origin)
    }
}

impl World {
    /// The nest that the owner of `nest` should move up to, if he should.
    ///
    /// `whole_for` is the seconds for which all his buildings have been at full health; `None` while one is not.
    pub fn move_up(
        &mut self,
        nest: usize,
        engineer: Engineer,
        whole_for: Option<f32>,
    ) -> Result<Option<usize>> {
        self.nest(nest)?;
        if whole_for.is_some_and(|seconds| !seconds.is_finite()) {
            return Err(Error::NotFinite("the time at full health"));
        }
        let mut random = self.random.clone();
        let survey = self.survey(if engineer == Engineer::Walk { engineer } else { Engineer::Teleported })?;
        let wants = whole_for.is_some_and(|seconds| survey.wants_to_move(nest, seconds));
        let pick = if wants { survey.pick(&mut random, |to| survey.may_move(nest, to)) } else { None };
        self.random = random;
        Ok(pick)
    }

    /// The nests whose buildings are destroyed once an engineer has finished building: stale, enabled and unowned.
    pub fn stale_nests(&self) -> impl Iterator<Item = usize> {
        let states = self.nests.list.iter().map(|nest| nest.state).enumerate();
        states.filter(|(_, state)| state.stale && !state.disabled && !state.occupied).map(|(index, _)| index)
    }

    /// Has the `nearest` policy pass a nest over for `nest_cooldown` seconds, as after a bot gave up on it.
    pub fn cool_nest(&mut self, nest: usize) -> Result<()> {
        let (origin, now) = (self.nest(nest)?.origin, self.now);
        let cooling = &mut self.nests.cooling;
        cooling.retain(|&(other, until)| until > now && other != origin);
        if cooling.len() == limits::NESTS {
            cooling.remove(0);
        }
        cooling.push((origin, now + f64::from(self.settings.nests.nest_cooldown)));
        Ok(())
    }
}

#[cfg(test)]
#[path = "upkeep_test.rs"]
mod tests;
