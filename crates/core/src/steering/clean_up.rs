//! When abandoned buildings are destroyed.
//!
//! The game does it once in an engineer's life, when its sentry and its teleporter are finished, but it cannot see
//! masked nests. A server cannot tell whether an engineer is going to build a teleporter, so one that has none is
//! given `teleporter_grace` seconds to start it.

use super::plan::Buildings;
use crate::level::Level;
use crate::nest::Nests;

#[derive(Debug, Clone, Copy)]
struct Owner {
    life: u32,
    finished_since: Option<f64>,
    has_cleaned_up: bool,
    is_present: bool,
}

#[derive(Debug, Default)]
pub(super) struct CleanUp {
    owners: Vec<Owner>,
}

impl CleanUp {
    /// Returns whether an engineer's clean-up has just become due.
    pub(super) fn follow(&mut self, level: &Level, nests: &Nests, buildings: &[Buildings]) -> bool {
        let (now, grace) = (level.now(), f64::from(level.settings().steering.teleporter_grace));
        let mut is_due = false;
        for (nest, buildings) in buildings.iter().enumerate() {
            if !nests.all()[nest].state.occupied {
                continue;
            }
            let owner = self.owner(buildings.life);
            owner.is_present = true;
            owner.finished_since = buildings.finished.then(|| owner.finished_since.unwrap_or(now));
            let is_done =
                owner.finished_since.is_some_and(|since| !buildings.lacks_teleporter || now - since >= grace);
            is_due |= is_done && !owner.has_cleaned_up;
            owner.has_cleaned_up |= is_done;
        }
        self.owners.retain_mut(|owner| std::mem::take(&mut owner.is_present));
        is_due
    }

    fn owner(&mut self, life: u32) -> &mut Owner {
        let index = self.owners.iter().position(|owner| owner.life == life).unwrap_or_else(|| {
            self.owners.push(Owner { life, finished_since: None, has_cleaned_up: false, is_present: false });
            self.owners.len() - 1
        });
        &mut self.owners[index]
    }
}
