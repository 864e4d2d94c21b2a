//! The world's calls for added costs, and for reading and clearing stucks.

use super::World;
use crate::error::Result;
use crate::mesh::AreaId;
use crate::player::Team;

impl World {
    /// Adds a cost, from 0 to a billion, to entering an area. It replaces the area's earlier one, applies to every
    /// bot's paths, and stays until the map ends.
    pub fn set_area_cost(&mut self, area: AreaId, cost: f32) -> Result<()> {
        self.level.set_area_cost(area, None, cost)
    }

    /// Like [`World::set_area_cost`], for one team. Its bots pay this on top of the cost for every bot.
    pub fn set_area_cost_for(&mut self, area: AreaId, team: Team, cost: f32) -> Result<()> {
        self.level.set_area_cost(area, Some(team), cost)
    }

    /// The cost that was added to an area for every bot.
    pub fn area_cost(&self, area: AreaId) -> Result<f32> {
        Ok(self.level.extra_costs().area(self.mesh().index_of(area)?).added(None))
    }

    /// The cost that was added to an area for one team alone.
    pub fn area_cost_for(&self, area: AreaId, team: Team) -> Result<f32> {
        Ok(self.level.extra_costs().area(self.mesh().index_of(area)?).added(Some(team)))
    }

    /// Like [`World::set_area_cost`], for the link from one area to another, in that direction alone.
    pub fn set_link_cost(&mut self, from: AreaId, to: AreaId, cost: f32) -> Result<()> {
        self.level.set_link_cost(from, to, None, cost)
    }

    /// Like [`World::set_link_cost`], for one team.
    pub fn set_link_cost_for(&mut self, from: AreaId, to: AreaId, team: Team, cost: f32) -> Result<()> {
        self.level.set_link_cost(from, to, Some(team), cost)
    }

    /// The cost that was added to a link for every bot.
    pub fn link_cost(&self, from: AreaId, to: AreaId) -> Result<f32> {
        Ok(self.level.extra_costs().link(self.level.link(from, to)?).added(None))
    }

    /// The cost that was added to a link for one team alone.
    pub fn link_cost_for(&self, from: AreaId, to: AreaId, team: Team) -> Result<f32> {
        Ok(self.level.extra_costs().link(self.level.link(from, to)?).added(Some(team)))
    }

    /// Removes all added costs.
    pub fn clear_costs(&mut self) {
        self.level.clear_added_costs();
    }

    /// Forgets an area's stucks, whoever recorded them. Those of its links stay.
    pub fn clear_stucks(&mut self, area: AreaId) -> Result<()> {
        self.mesh().index_of(area).map(|area| self.level.clear_area_stucks(area))
    }

    /// The stucks that followers have recorded on a link in this round, and that no crossing has taken back.
    pub fn link_stucks(&self, from: AreaId, to: AreaId) -> Result<u32> {
        Ok(self.level.failures().stucks(self.level.link(from, to)?))
    }

    /// Forgets a link's stucks and those that came with them to the area that it leaves, as a crossing does.
    pub fn clear_link_stucks(&mut self, from: AreaId, to: AreaId) -> Result<()> {
        self.level.link(from, to).map(|link| self.level.clear_link_stucks(link))
    }
}
