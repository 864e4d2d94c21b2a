//! The public face of this crate. [`World`] owns the state of every layer below, and each of its methods hands the
//! parts that a call needs to the subject that has the rule.

mod bots;
mod costs;
mod followers;
mod level;
mod nests;
mod observe;
mod overlays;
mod paths;
mod queries;
mod watch;

use std::sync::Arc;

use crate::error::Result;
use crate::level::Level;
use crate::mesh::Mesh;
use crate::nest::Nests;
use crate::observe::Observer;
use crate::random::Random;
use crate::settings::Settings;
use crate::steering::Masking;
use crate::tactics::Tactics;
use crate::watch::Watch;

/// A mesh with all that happens on it. The same calls give the same answers on every platform.
///
/// The default world has no mesh, the default settings, time 0 and seed 0.
#[derive(Debug)]
pub struct World {
    level: Level,
    random: Random,
    nests: Nests,
    tactics: Tactics,
    masking: Masking,
    watch: Watch,
    observer: Observer,
}

impl Default for World {
    fn default() -> Self {
        Self::new(Mesh::default())
    }
}

impl World {
    /// A world on this mesh, which other worlds may share.
    pub fn new(mesh: impl Into<Arc<Mesh>>) -> Self {
        Self {
            level: Level::new(mesh.into(), Settings::default()),
            random: Random::new(0),
            nests: Nests::default(),
            tactics: Tactics::default(),
            masking: Masking::default(),
            watch: Watch::default(),
            observer: Observer::default(),
        }
    }

    /// The mesh; one with no areas if none was given.
    pub fn mesh(&self) -> &Arc<Mesh> {
        self.level.mesh()
    }

    /// Starts a new map on `mesh`. Only the settings, the random stream and the ignored bots stay; the time returns to 0.
    pub fn new_map(&mut self, mesh: impl Into<Arc<Mesh>>) {
        self.level = Level::new(mesh.into(), self.settings().clone());
        self.nests = Nests::default();
        self.tactics = Tactics::default();
        self.masking = Masking::default();
        self.watch = self.watch.new_map();
        self.observer = Observer::default();
    }

    /// Starts a new round: forgets stucks, hazards, reservations, goals and nest cool-downs. Deaths stay.
    pub fn new_round(&mut self) {
        self.level.new_round();
        self.nests.new_round();
        self.tactics.new_round();
        self.masking = Masking::default();
        self.watch.new_round();
        self.observer.new_round();
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        self.level.settings()
    }

    /// Replaces the settings, unless one is out of its range.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        self.change_level(|level| level.set_settings(settings))
    }

    /// The time in seconds by which hazards, reservations and cool-downs run.
    pub fn time(&self) -> f64 {
        self.level.now()
    }

    /// Moves the time on. It may stand still but not run backwards within a map.
    pub fn set_time(&mut self, now: f64) -> Result<()> {
        self.level.set_time(now)
    }

    /// Restarts the random stream from which all picks are drawn.
    pub fn set_seed(&mut self, seed: u64) {
        self.random = Random::new(seed);
    }

    /// Makes a change that may put the nests on other areas.
    fn change_level<T>(&mut self, change: impl FnOnce(&mut Level) -> T) -> T {
        let before = self.level.revision();
        let outcome = change(&mut self.level);
        if self.level.revision() != before {
            self.nests.forget_areas();
        }
        outcome
    }
}

/// For tests of states that the public calls cannot reach or show.
#[cfg(test)]
impl World {
    pub(crate) fn set_penalty(&mut self, area: crate::area_id::AreaId, penalty: crate::level::Penalty) {
        self.level.set_penalty(self.mesh().index_of(area).unwrap(), penalty);
    }

    pub(crate) fn random(&self) -> &Random {
        &self.random
    }

    pub(crate) fn reservations_mut(&mut self) -> &mut crate::reservations::Reservations {
        &mut self.tactics.reservations
    }
}

#[cfg(test)]
#[path = "world_test.rs"]
mod tests;
