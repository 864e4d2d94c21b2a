//! What a [`Run`] needs to go from one wave of a mission to the next.

use super::Run;
use crate::Kind;

impl Run {
    /// The spawn points that a mission's `Where` names. The game takes no wildcard there, and any team.
    pub fn spawn_points(&self, name: &str) -> impl Iterator<Item = usize> {
        self.find(name).into_iter().filter(move |&index| {
            let entity = &self.entities()[index];
            entity.kind == Kind::SpawnPoint && entity.name.eq_ignore_ascii_case(name)
        })
    }

    /// Whether a delayed output has disabled the entity in this wave, so that it was enabled for a while.
    pub fn has_lapsed(&self, entity: usize) -> bool {
        self.status[entity].has_lapsed
    }

    pub(crate) fn forget_lapses(&mut self) {
        self.status.iter_mut().for_each(|status| status.has_lapsed = false);
    }

    /// Lets the random cases draw anew, except those for which the user has named a branch.
    pub fn forget_draws(&mut self) {
        self.choices = self.pinned.clone();
    }

    /// Kills the entities that were added last.
    pub(crate) fn remove_last(&mut self, count: usize) {
        self.status.iter_mut().rev().take(count).for_each(|status| status.exists = false);
    }
}
