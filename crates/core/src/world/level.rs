//! The world's calls for the level: the hatch, bombs, blocked areas, spawn rooms, distances, penalties and hazards.

use glam::Vec3;

use super::World;
use crate::error::Result;
use crate::field::{Direction, TravelDistances};
use crate::level::{Bomb, Hazard, Level, Penalty};
use crate::mesh::AreaId;
use crate::player::Team;
use crate::settings::Metric;

impl World {
    /// Where the bomb is delivered.
    pub fn hatch(&self) -> Option<Vec3> {
        self.level.hatch()
    }

    /// Places or removes the hatch. [`World::hatch_area`] tells whether it is on the mesh.
    pub fn set_hatch(&mut self, hatch: Option<Vec3>) -> Result<()> {
        self.change_level(|level| level.set_hatch(hatch))
    }

    /// The area that the distances lead to; `None` without a hatch, or with no area near it.
    pub fn hatch_area(&self) -> Option<AreaId> {
        self.level.hatch_area().map(|area| self.mesh().id_of(area))
    }

    /// The bombs as last set.
    pub fn bombs(&self) -> &[Bomb] {
        self.level.bombs()
    }

    /// Replaces the bombs.
    pub fn set_bombs(&mut self, bombs: &[Bomb]) -> Result<()> {
        self.level.set_bombs(bombs)
    }

    /// Whether an area is blocked for either team.
    pub fn is_blocked(&self, area: AreaId) -> Result<bool> {
        Ok(self.level.blocked().contains(self.mesh().index_of(area)?, None))
    }

    /// Whether an area is blocked for one team.
    pub fn is_blocked_for(&self, area: AreaId, team: Team) -> Result<bool> {
        Ok(self.level.blocked().contains(self.mesh().index_of(area)?, Some(team)))
    }

    /// Blocks or opens an area, for both teams.
    pub fn set_blocked(&mut self, area: AreaId, blocked: bool) -> Result<()> {
        self.change_level(|level| level.set_blocked(area, &[Team::Red, Team::Blue], blocked))
    }

    /// Blocks or opens an area for one team.
    ///
    /// The route distances go around the areas that are blocked for BLU, the robots. A path or a search goes around
    /// those of the bot's team, and for a bot with no team around those of either.
    pub fn set_blocked_for(&mut self, area: AreaId, team: Team, blocked: bool) -> Result<()> {
        self.change_level(|level| level.set_blocked(area, &[team], blocked))
    }

    /// Opens every area.
    pub fn clear_blocked(&mut self) {
        self.change_level(Level::clear_blocked);
    }

    /// The area whose floor is closest to `point`, strictly within `limit`, among those blocked for neither team.
    #[inline]
    pub fn nearest_area(&self, point: Vec3, limit: f32) -> Result<Option<AreaId>> {
        self.level.nearest_area(point, limit)
    }

    /// The area that a nest or a bomb at `point` is on: the [nearest](World::nearest_area) within `area_search_radius`.
    pub fn area_at(&self, point: Vec3) -> Result<Option<AreaId>> {
        self.nearest_area(point, self.settings().movement.area_search_radius)
    }

    /// Forgets all spawn points and spawn rooms.
    pub fn clear_spawns(&mut self) {
        self.level.clear_spawns();
    }

    /// Adds an enabled `info_player_teamspawn`. Add them all, in entity order, before any spawn room.
    pub fn add_spawn_point(&mut self, team: Team, position: Vec3) -> Result<()> {
        self.level.add_spawn_point(team, position)
    }

    /// The points to test against the solids of an enabled `func_respawnroom` that has this box around it.
    ///
    /// Only the caller knows the solids, and the box alone is often far too large.
    pub fn spawn_room_probes(&self, mins: Vec3, maxs: Vec3) -> Result<Vec<Vec3>> {
        self.level.spawn_room_probes(mins, maxs)
    }

    /// Adds a room, given whether each of its [probes](World::spawn_room_probes) is inside.
    ///
    /// It takes the team of its first spawn point. Without one it is no spawn room, and `None` is returned.
    pub fn add_spawn_room(&mut self, mins: Vec3, maxs: Vec3, inside: &[bool]) -> Result<Option<Team>> {
        self.level.add_spawn_room(mins, maxs, inside)
    }

    /// Whether an area lies in one of a team's spawn rooms.
    pub fn in_spawn_room(&self, area: AreaId, team: Team) -> Result<bool> {
        Ok(self.level.in_spawn_room(self.mesh().index_of(area)?, team))
    }

    /// An area's attribute bits of TF2: those that are stored, and the [`tf_flags`](crate::tf_flags) that the game works
    /// out from the spawn rooms.
    pub fn tf_flags(&self, area: AreaId) -> Result<u32> {
        Ok(self.level.tf_flags(self.mesh().index_of(area)?))
    }

    /// The walking or the game's distance from an area to the hatch; `None` if there is none, or no hatch.
    pub fn distance(&self, area: AreaId, metric: Metric) -> Result<Option<f32>> {
        let area = self.mesh().index_of(area)?;
        Ok(self.level.field(metric)?.get(area))
    }

    /// The next area on the shortest route to the hatch; `None` at the hatch and where there is no route.
    pub fn next_toward_hatch(&self, area: AreaId) -> Result<Option<AreaId>> {
        Ok(self.level.next_toward_hatch(self.mesh().index_of(area)?).map(|next| self.mesh().id_of(next)))
    }

    /// Every area's walking distance from, or to, the nearest of `areas`, over the links that the route metric takes.
    ///
    /// The walks go around the areas that are blocked for the team `blocking`. With `None` they ignore blocking.
    pub fn travel_distances(
        &self,
        areas: &[AreaId],
        direction: Direction,
        blocking: Option<Team>,
    ) -> Result<TravelDistances> {
        self.level.travel_distances(areas, direction, blocking)
    }

    /// A team's walking distance from its nearest spawn point. As in the game's MvM mode, blocking is ignored.
    pub fn incursion(&self, area: AreaId, team: Team) -> Result<Option<f32>> {
        let area = self.mesh().index_of(area)?;
        Ok(self.level.incursion_field(team).get(area))
    }

    /// The neighbours that a team can walk to from an area and that lie further from its spawn.
    pub fn flow(&self, area: AreaId, team: Team) -> Result<impl Iterator<Item = AreaId>> {
        Ok(self.level.flow(self.mesh().index_of(area)?, team).map(|next| self.mesh().id_of(next)))
    }

    /// Charges one stuck to an area. With no bot named, it always counts.
    pub fn record_stuck(&mut self, area: AreaId) -> Result<()> {
        self.mesh().index_of(area).map(|area| self.level.add_stucks(area, 1))
    }

    /// Charges one death to an area.
    pub fn record_death(&mut self, area: AreaId) -> Result<()> {
        self.mesh().index_of(area).map(|area| self.level.add_death(area))
    }

    /// An area's record.
    pub fn penalty(&self, area: AreaId) -> Result<Penalty> {
        Ok(self.level.penalty(self.mesh().index_of(area)?))
    }

    /// Marks an area as a hazard to `team` for so many seconds from now, unless it already is for longer.
    ///
    /// With `spread`, so are the areas completely visible from it, which takes a mesh with visibility.
    pub fn mark_hazard(
        &mut self,
        team: Team,
        area: AreaId,
        kind: Hazard,
        seconds: f32,
        spread: bool,
    ) -> Result<()> {
        self.level.mark_hazard(team, area, kind, seconds, spread)
    }

    /// The seconds for which an area remains a hazard to a team; 0 if it is none.
    pub fn hazard_time_left(&self, team: Team, area: AreaId, ignores_smoke: bool) -> Result<f32> {
        Ok(self.level.hazard_left(team, self.mesh().index_of(area)?, ignores_smoke) as f32)
    }
}
