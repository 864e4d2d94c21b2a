//! The state of one map that every subject reads: the mesh, the settings, the time, blocked areas, spawn rooms,
//! the bombs and the hatch, penalties, hazards and distance fields.

mod blocked;
mod costs;
mod distances;
mod entry;
mod failures;
mod hazards;
mod objective;
mod penalties;
mod spawn_marks;
mod spawns;

use std::sync::{Arc, OnceLock};

pub(crate) use failures::LinkEnds;
use glam::Vec3;
pub use hazards::Hazard;
pub use objective::{Bomb, CaptureZone};
pub use penalties::Penalty;

use crate::error::{Error, Result, finite};
use crate::mesh::{AreaId, AreaIndex, Mesh};
use crate::player::Team;
use crate::settings::Settings;

/// Its fields are private, because the distance fields and entry costs are cached and every change must tell them.
#[derive(Debug)]
pub(crate) struct Level {
    mesh: Arc<Mesh>,
    settings: Settings,
    /// In seconds.
    now: f64,
    blocked: blocked::Blocked,
    /// Per area and [`Team::index`].
    spawn_rooms: Vec<[bool; 2]>,
    spawn_points: Vec<(Team, Vec3)>,
    /// Per area: the bits of TF2 that follow from the spawn rooms.
    spawn_marks: OnceLock<Vec<u32>>,
    hatch: Option<Vec3>,
    bombs: Vec<Bomb>,
    penalties: Vec<Penalty>,
    extra_costs: costs::ExtraCosts,
    failures: failures::Failures,
    entry: entry::EntryTables,
    hazards: hazards::Hazards,
    fields: distances::Fields,
    revision: u64,
    /// How many hazards have been marked and how many failures added.
    alarms: u64,
}

impl Level {
    pub(crate) fn new(mesh: Arc<Mesh>, settings: Settings) -> Self {
        let areas = mesh.area_count();
        Self {
            mesh,
            settings,
            now: 0.0,
            blocked: blocked::Blocked::new(areas),
            spawn_rooms: vec![[false; 2]; areas],
            spawn_points: Vec::new(),
            spawn_marks: OnceLock::new(),
            hatch: None,
            bombs: Vec::new(),
            penalties: vec![Penalty::default(); areas],
            extra_costs: Default::default(),
            failures: Default::default(),
            entry: entry::EntryTables::new(areas),
            hazards: Default::default(),
            fields: Default::default(),
            revision: 0,
            alarms: 0,
        }
    }

    pub(crate) fn new_round(&mut self) {
        self.fade_stucks();
        self.forget_stucks();
        self.failures = Default::default();
        self.update_all_entries();
        self.hazards.clear();
    }

    #[inline]
    pub(crate) fn mesh(&self) -> &Arc<Mesh> {
        &self.mesh
    }

    pub(crate) fn need_mesh(&self) -> Result<()> {
        if self.mesh.area_count() == 0 { Err(Error::NoMesh) } else { Ok(()) }
    }

    /// Rises whenever the ways through the level change: blocked areas, spawn rooms, the hatch or the movement settings.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// Rises with the revision, and also whenever a hazard or a failed link may have spoilt a follower's path.
    pub(crate) fn changes(&self) -> u64 {
        self.revision + self.alarms
    }

    #[inline]
    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        let old = std::mem::replace(&mut self.settings, settings);
        if old.penalties != self.settings.penalties {
            self.update_all_entries();
        }
        if old.movement != self.settings.movement {
            self.fields = Default::default();
            self.reroute();
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn now(&self) -> f64 {
        self.now
    }

    pub(crate) fn set_time(&mut self, now: f64) -> Result<()> {
        if !now.is_finite() {
            return Err(Error::NotFinite("the time"));
        }
        if now < self.now {
            return Err(Error::TimeBackwards { last: self.now, now });
        }
        self.now = now;
        Ok(())
    }

    #[inline]
    pub(crate) fn blocked(&self) -> &blocked::Blocked {
        &self.blocked
    }

    pub(crate) fn set_blocked(&mut self, area: AreaId, teams: &[Team], blocked: bool) -> Result<()> {
        let area = self.mesh.index_of(area)?;
        if teams.iter().filter(|&&team| self.blocked.set(area, team, blocked)).count() > 0 {
            self.update_entry(area);
            self.reroute();
        }
        Ok(())
    }

    pub(crate) fn clear_blocked(&mut self) {
        if self.blocked.clear() {
            self.update_all_entries();
            self.reroute();
        }
    }

    /// Checks its arguments, and finds the nearest area that is blocked for neither team.
    #[inline]
    pub(crate) fn nearest_area(&self, point: Vec3, limit: f32) -> Result<Option<AreaId>> {
        self.need_mesh()?;
        finite(point, "the position")?;
        if !limit.is_finite() {
            return Err(Error::NotFinite("the distance limit"));
        }
        let area = self.mesh.nearest(point, limit, |area| !self.blocked.contains(area, None));
        Ok(area.map(|area| self.mesh.id_of(area)))
    }

    /// The area that a bot of this team is on. Nests and bombs have no team, so any blocked area is passed over.
    #[inline]
    pub(crate) fn area_at(&self, point: Vec3, team: Option<Team>) -> Option<AreaIndex> {
        let radius = self.settings.movement.area_search_radius;
        self.mesh.nearest(point, radius, |area| !self.blocked.contains(area, team))
    }

    /// The nearest area, blocked or not. The nearest open one could lie beyond a gate that a robot is leaning on.
    pub(crate) fn any_area_at(&self, point: Vec3) -> Option<AreaIndex> {
        self.mesh.nearest(point, self.settings.movement.area_search_radius, |_| true)
    }
}

#[cfg(test)]
#[path = "level_test.rs"]
mod tests;
