//! Spawn points, and the areas that lie in spawn rooms.

use glam::Vec3;

use super::Level;
use crate::error::{Error, Result, finite, within};
use crate::limits;
use crate::mesh::AreaIndex;
use crate::player::Team;

/// What a point that is tested against a spawn room stands for.
#[derive(Clone, Copy)]
enum Probe {
    Spawn(Team),
    Area(AreaIndex),
}

impl Level {
    pub(crate) fn clear_spawns(&mut self) {
        self.spawn_points.clear();
        self.spawn_rooms.fill([false; 2]);
        self.update_all_entries();
        self.fields.forget_incursion();
        self.spawn_marks.take();
        self.spawn_rooms_changed();
    }

    pub(crate) fn add_spawn_point(&mut self, team: Team, position: Vec3) -> Result<()> {
        within(self.spawn_points.len() + 1, limits::NESTS, "spawn points")?;
        self.spawn_points.push((team, finite(position, "the spawn point's position")?));
        self.fields.forget_incursion();
        Ok(())
    }

    pub(crate) fn spawn_room_probes(&self, mins: Vec3, maxs: Vec3) -> Result<Vec<Vec3>> {
        Ok(self.probes(mins, maxs)?.map(|(point, _)| point).collect())
    }

    pub(crate) fn add_spawn_room(&mut self, mins: Vec3, maxs: Vec3, inside: &[bool]) -> Result<Option<Team>> {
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
                (Probe::Area(area), Some(team)) => {
                    self.spawn_rooms[area][team.index()] = true;
                    self.update_entry(area);
                }
                _ => {}
            }
        }
        self.spawn_marks.take();
        self.spawn_rooms_changed();
        Ok(team)
    }

    #[inline]
    pub(crate) fn in_spawn_room(&self, area: AreaIndex, team: Team) -> bool {
        self.spawn_rooms[area][team.index()]
    }

    pub(crate) fn spawn_points(&self) -> &[(Team, Vec3)] {
        &self.spawn_points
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
