//! What a map's entities make of its mesh: the hatch, spawn rooms and blocked areas.

use glam::Vec3;

use super::World;
use crate::error::{Error, Result, finite, within};
use crate::limits;
use crate::mesh::{AreaId, AreaIndex};
use crate::player::Team;

/// A `func_capturezone`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CaptureZone {
    /// Its `TeamNum`, which may be any number.
    pub team: i32,
    /// The least corner of its box, in world space.
    pub mins: Vec3,
    /// The greatest corner.
    pub maxs: Vec3,
}

impl CaptureZone {
    /// The hatch among a map's zones, given in entity order: the centre of the robots' first, else of the last.
    pub fn hatch(zones: &[Self]) -> Option<Vec3> {
        let zone = zones.iter().find(|zone| zone.team == Team::Blue as i32).or(zones.last())?;
        Some((zone.mins + zone.maxs) * 0.5)
    }
}

/// What a point that is tested against a spawn room stands for.
#[derive(Clone, Copy)]
enum Probe {
    Spawn(Team),
    Area(AreaIndex),
}

impl World {
    /// Where the bomb is delivered.
    pub fn hatch(&self) -> Option<Vec3> {
        self.hatch
    }

    /// Places or removes the hatch. [`World::hatch_area`] tells whether it is on the mesh.
    pub fn set_hatch(&mut self, hatch: Option<Vec3>) -> Result<()> {
        hatch.map(|hatch| finite(hatch, "the hatch's position")).transpose()?;
        if std::mem::replace(&mut self.hatch, hatch) != hatch {
            self.reroute();
        }
        Ok(())
    }

    /// Whether an area is blocked.
    pub fn is_blocked(&self, area: AreaId) -> Result<bool> {
        Ok(self.blocked[self.mesh.index_of(area)?])
    }

    /// Blocks or opens an area, for both teams.
    pub fn set_blocked(&mut self, area: AreaId, blocked: bool) -> Result<()> {
        if std::mem::replace(&mut self.blocked[self.mesh.index_of(area)?], blocked) != blocked {
            self.blocked_count = if blocked { self.blocked_count + 1 } else { self.blocked_count - 1 };
            self.reroute();
        }
        Ok(())
    }

    /// Opens every area.
    pub fn clear_blocked(&mut self) {
        if std::mem::take(&mut self.blocked_count) > 0 {
            self.blocked.fill(false);
            self.reroute();
        }
    }

    /// The unblocked area whose floor is closest to `point`, strictly within `limit`.
    #[inline]
    pub fn nearest_area(&self, point: Vec3, limit: f32) -> Result<Option<AreaId>> {
        self.need_mesh()?;
        finite(point, "the position")?;
        if !limit.is_finite() {
            return Err(Error::NotFinite("the distance limit"));
        }
        Ok(self.mesh.nearest(point, limit, |area| !self.blocked[area]).map(|area| self.mesh.id_of(area)))
    }

    /// The area that a nest, a bomb or a bot at `point` is on.
    #[inline]
    pub(crate) fn area_at(&self, point: Vec3) -> Option<AreaIndex> {
        self.mesh.nearest(point, self.settings.movement.area_search_radius, |area| !self.blocked[area])
    }

    /// Forgets all spawn points and spawn rooms.
    pub fn clear_spawns(&mut self) {
        self.spawn_points.clear();
        self.spawn_rooms.fill([false; 2]);
        self.forget_incursion();
        self.nests.forget_places();
    }

    /// Adds an enabled `info_player_teamspawn`. Add them all, in entity order, before any spawn room.
    pub fn add_spawn_point(&mut self, team: Team, position: Vec3) -> Result<()> {
        within(self.spawn_points.len() + 1, limits::NESTS, "spawn points")?;
        self.spawn_points.push((team, finite(position, "the spawn point's position")?));
        self.forget_incursion();
        Ok(())
    }

    /// The points to test against the solids of an enabled `func_respawnroom` that has this box around it.
    ///
    /// Only the caller knows the solids, and the box alone is often far too large.
    pub fn spawn_room_probes(&self, mins: Vec3, maxs: Vec3) -> Result<Vec<Vec3>> {
        Ok(self.probes(mins, maxs)?.map(|(point, _)| point).collect())
    }

    /// Adds a room, given whether each of its [probes](World::spawn_room_probes) is inside.
    ///
    /// It takes the team of its first spawn point. Without one it is no spawn room, and `None` is returned.
    pub fn add_spawn_room(&mut self, mins: Vec3, maxs: Vec3, inside: &[bool]) -> Result<Option<Team>> {
        let probes: Vec<Probe> = self.probes(mins, maxs)?.map(|(_, probe)| probe).collect();
        if probes.len() != inside.len() {
            let (expected, given) = (probes.len(), inside.len());
            return Err(Error::BadArgument(format!(
                "this room has {expected} probes, but {given} answers were given"
            )));
        }
        let mut team = None;
        for (probe, _) in probes.into_iter().zip(inside).filter(|(_, inside)| **inside) {
            match (probe, team) {
                (Probe::Spawn(first), None) => team = Some(first),
                (Probe::Area(area), Some(team)) => self.spawn_rooms[area][team.index()] = true,
                _ => {}
            }
        }
        self.nests.forget_places();
        Ok(team)
    }

    /// Whether an area lies in one of a team's spawn rooms.
    pub fn in_spawn_room(&self, area: AreaId, team: Team) -> Result<bool> {
        Ok(self.spawn_rooms[self.mesh.index_of(area)?][team.index()])
    }

    #[inline]
    pub(crate) fn in_any_spawn_room(&self, area: AreaIndex) -> bool {
        self.spawn_rooms[area] != [false; 2]
    }

    /// The spawn points in the box, then each area's centre and corners raised by a step.
    fn probes(&self, mins: Vec3, maxs: Vec3) -> Result<impl Iterator<Item = (Vec3, Probe)>> {
        self.need_mesh()?;
        // Brush coordinates are not exact.
        let (low, high) = (finite(mins, "the room's box")? - 0.5, finite(maxs, "the room's box")? + 0.5);
        let lift = Vec3::Z * self.settings.movement.step_height;
        let spawns = self.spawn_points.iter().map(|&(team, point)| (point, Probe::Spawn(team)));
        let areas = self.mesh.indices().flat_map(move |area| {
            let points = std::iter::once(self.mesh.centers[area]).chain(self.mesh.quads[area].corners());
            points.map(move |point| (point + lift, Probe::Area(area)))
        });
        Ok(spawns.chain(areas).filter(move |(point, _)| point.cmpge(low).all() && point.cmple(high).all()))
    }
}

#[cfg(test)]
#[path = "terrain_test.rs"]
mod tests;
