//! One game's state. Each subject adds its own calls to [`World`] in its own module.

mod terrain;

use std::sync::Arc;

use glam::Vec3;

pub use terrain::CaptureZone;

use crate::error::{Error, Result};
use crate::field::Fields;
use crate::mesh::Mesh;
use crate::nest::Nests;
use crate::observe::Observer;
use crate::penalties::Penalty;
use crate::player::Team;
use crate::random::Random;
use crate::settings::Settings;
use crate::steering::Steering;
use crate::tactics::Tactics;
use crate::watch::Watch;

/// A mesh with all that happens on it. The same calls give the same answers on every platform.
///
/// The default world has no mesh, the default settings, time 0 and seed 0.
#[derive(Debug)]
pub struct World {
    pub(crate) mesh: Arc<Mesh>,
    pub(crate) settings: Settings,
    /// Seconds, as last given to [`World::set_time`].
    pub(crate) now: f64,
    pub(crate) random: Random,
    pub(crate) blocked: Vec<bool>,
    pub(crate) blocked_count: usize,
    /// Per area and [`Team::index`].
    pub(crate) spawn_rooms: Vec<[bool; 2]>,
    pub(crate) spawn_points: Vec<(Team, Vec3)>,
    pub(crate) hatch: Option<Vec3>,
    pub(crate) penalties: Vec<Penalty>,
    pub(crate) fields: Fields,
    pub(crate) nests: Nests,
    pub(crate) steering: Steering,
    pub(crate) tactics: Tactics,
    pub(crate) watch: Watch,
    pub(crate) observer: Observer,
}

impl Default for World {
    fn default() -> Self {
        Self::new(Mesh::default())
    }
}

impl World {
    /// A world on this mesh, which other worlds may share.
    pub fn new(mesh: impl Into<Arc<Mesh>>) -> Self {
        let mesh = mesh.into();
        let areas = mesh.area_count();
        Self {
            settings: Settings::default(),
            now: 0.0,
            random: Random::new(0),
            blocked: vec![false; areas],
            blocked_count: 0,
            spawn_rooms: vec![[false; 2]; areas],
            spawn_points: Vec::new(),
            hatch: None,
            penalties: vec![Penalty::default(); areas],
            fields: Fields::default(),
            nests: Nests::default(),
            steering: Steering::default(),
            tactics: Tactics::new(),
            watch: Watch::default(),
            observer: Observer::default(),
            mesh,
        }
    }

    /// The mesh; one with no areas if none was given.
    pub fn mesh(&self) -> &Arc<Mesh> {
        &self.mesh
    }

    /// Starts a new map on `mesh`. Only the settings and the random stream stay; the time returns to 0.
    pub fn new_map(&mut self, mesh: impl Into<Arc<Mesh>>) {
        *self = Self {
            settings: std::mem::take(&mut self.settings),
            random: self.random.clone(),
            ..Self::new(mesh)
        };
    }

    /// Starts a new round: forgets stucks, hazards, reservations, goals and nest cool-downs. Deaths stay.
    pub fn new_round(&mut self) {
        if !self.tactics.baseline {
            self.forget_stucks();
        }
        self.nests.new_round();
        self.steering = Steering::default();
        self.tactics.new_round();
        self.watch.new_round();
        self.observer.new_round();
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Replaces the settings, unless one is out of its range.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        let old = std::mem::replace(&mut self.settings, settings);
        if old.movement != self.settings.movement {
            self.fields = Fields::default();
            self.reroute();
        }
        self.nests.forget_front();
        Ok(())
    }

    /// The time in seconds by which hazards, reservations and cool-downs run.
    pub fn time(&self) -> f64 {
        self.now
    }

    /// Moves the time on. It may stand still but not run backwards within a map.
    pub fn set_time(&mut self, now: f64) -> Result<()> {
        if !now.is_finite() {
            return Err(Error::NotFinite("the time"));
        }
        if now < self.now {
            return Err(Error::TimeBackwards { last: self.now, now });
        }
        self.now = now;
        Ok(())
    }

    /// Restarts the random stream from which all picks are drawn.
    pub fn set_seed(&mut self, seed: u64) {
        self.random = Random::new(seed);
    }

    pub(crate) fn need_mesh(&self) -> Result<()> {
        if self.mesh.area_count() == 0 { Err(Error::NoMesh) } else { Ok(()) }
    }
}

#[cfg(test)]
#[path = "world_test.rs"]
mod tests;
