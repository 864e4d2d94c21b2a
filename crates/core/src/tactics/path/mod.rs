//! The cheapest way from here to there.

mod chart;
mod costs;
mod graph;
mod landmarks;
mod lands;
mod patches;
mod planner;
mod waypoints;

use std::mem::take;

use glam::Vec3;
pub(super) use planner::Planner;
pub use waypoints::{Move, Waypoint};

use super::bot::Spot;
use super::{Bot, Place, Profile};
use crate::error::{Error, Result};
use crate::mesh::AreaId;
use crate::named::named_enum;
use crate::player::{BotId, Team};
use crate::world::World;
use costs::Tolls;
use planner::Trip;

/// A path to find. Write `PathRequest { reserve: true, ..PathRequest::to(place) }`, since fields may be added.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PathRequest {
    /// Where it should lead.
    pub goal: Place,
    /// Whether the bot's hazards are refused.
    pub avoid_hazards: bool,
    /// Whether the bot reserves the path in place of its last. It needs a number and a team for that.
    pub reserve: bool,
    /// Whether waypoints and the length are wanted.
    pub waypoints: bool,
    /// The most areas to expand; `None` for the setting `search_budget`.
    pub budget: Option<u32>,
}

impl PathRequest {
    /// With waypoints, through hazards, and reserving nothing.
    pub fn to(goal: impl Into<Place>) -> Self {
        Self { goal: goal.into(), avoid_hazards: false, reserve: false, waypoints: true, budget: None }
    }
}

named_enum! {
    /// Why a path ends where it does.
    pub enum PathEnd {
        /// It is the cheapest way to the goal.
        Complete = "complete",
        /// There is no way through; it ends as near the goal as the bot can get.
        NoWay = "no_way",
        /// The budget ran out; it ends as near the goal as the search got.
        BudgetSpent = "budget_spent",
        /// The bot is not on the mesh, and the path is empty.
        OffMesh = "off_mesh",
    }
}

/// A whole or partial path.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// Whether it gets there.
    pub end: PathEnd,
    /// Its links from centre to centre, with all multipliers and penalties.
    pub cost: f32,
    /// From the bot's own area on.
    pub areas: Vec<AreaId>,
    /// From the floor under the bot on.
    pub waypoints: Vec<Waypoint>,
    /// Along the waypoints.
    pub length: f32,
    /// How much of the budget was used.
    pub expanded: u32,
}

impl Default for Path {
    fn default() -> Self {
        Self {
            end: PathEnd::OffMesh,
            cost: 0.0,
            areas: Vec::new(),
            waypoints: Vec::new(),
            length: 0.0,
            expanded: 0,
        }
    }
}

impl Path {
    fn clear(&mut self) {
        (self.end, self.cost, self.length, self.expanded) = (PathEnd::OffMesh, 0.0, 0.0, 0);
        self.areas.clear();
        self.waypoints.clear();
    }
}

impl World {
    /// Works out the tables that make paths quick, which takes some 35 floods of the whole mesh.
    ///
    /// Call it after loading a mesh or changing the settings. If not, the next path does it, in the middle of a game.
    pub fn prepare_paths(&mut self) {
        if self.need_mesh().is_ok() {
            self.tactics.planner.prepare(&self.mesh, Profile::new(&self.settings));
            self.tactics.frontier = Some(self.tactics.take_frontier(&self.mesh));
        }
    }

    /// Finds a bot's cheapest path. The result lies in memory that the next path reuses.
    pub fn find_path(&mut self, bot: &Bot, request: &PathRequest) -> Result<&Path> {
        self.find_path_with(bot, request, [])
    }

    /// Like [`World::find_path`], with the links into some areas dearer by a multiplier from 1 to a million.
    pub fn find_path_with(
        &mut self,
        bot: &Bot,
        request: &PathRequest,
        multipliers: impl IntoIterator<Item = (AreaId, f32)>,
    ) -> Result<&Path> {
        let (from, profile) = self.locate(bot)?;
        let to = self.spot(request.goal, "the goal's position")?;
        let holder = bot.id.zip(bot.team).filter(|_| request.reserve);
        if request.reserve && holder.is_none() {
            return Err(Error::BadArgument("only a bot with a number and a team can reserve a path".into()));
        }
        self.tactics.planner.multipliers.set(&self.mesh, multipliers)?;
        let budget = request.budget.unwrap_or(self.settings.tactics.search_budget);
        self.run_planner(
            bot,
            &Trip { from, to, profile, budget, waypoints: request.waypoints },
            request.avoid_hazards,
            true,
        );
        holder.map(|(id, team)| self.reserve_last_path(id, team)).transpose()?;
        Ok(&self.tactics.planner.path)
    }

    /// For the C ABI, which reserves a path only once it knows that the caller's buffers hold it.
    #[doc(hidden)]
    pub fn reserve_last_path(&mut self, bot: BotId, team: Team) -> Result<()> {
        let areas = take(&mut self.tactics.planner.path.areas);
        let reserved = self.reserve(bot, team, areas.iter().copied());
        self.tactics.planner.path.areas = areas;
        reserved
    }

    /// The areas, with their centres, to which a trapped bot could be moved, in order along its path to `goal`:
    /// those after its own that have no stuck in this round and are no hazard to it.
    pub(crate) fn sound_areas(
        &mut self,
        bot: &Bot,
        goal: Place,
    ) -> Result<impl Iterator<Item = (AreaId, Vec3)> + use<'_>> {
        self.find_path(bot, &PathRequest { waypoints: false, ..PathRequest::to(goal) })?;
        let (world, bot) = (&*self, *bot);
        Ok(world.tactics.planner.path.areas.iter().skip(1).filter_map(move |&id| {
            let area = world.mesh.find(id)?;
            (world.penalties[area].stucks == 0 && !world.is_hazard(area, &bot))
                .then(|| (id, world.mesh.centers[area]))
        }))
    }

    /// The path with no penalties, whose length does not jump when some other bot gets stuck.
    pub(super) fn plain_path(
        &mut self,
        from: Spot,
        to: Spot,
        team: Option<Team>,
        profile: &Profile,
    ) -> &Path {
        self.tactics.planner.multipliers.clear();
        let trip = Trip {
            from,
            to,
            profile: *profile,
            budget: self.settings.tactics.search_budget,
            waypoints: true,
        };
        self.run_planner(&Bot { team, ..Bot::at(from.position) }, &trip, false, false);
        &self.tactics.planner.path
    }

    fn run_planner(&mut self, bot: &Bot, trip: &Trip, avoid_hazards: bool, penalties: bool) {
        self.prepare_paths();
        let (mut planner, mut frontier) =
            (take(&mut self.tactics.planner), self.tactics.take_frontier(&self.mesh));
        let teammates =
            penalties.then(|| self.teammates(bot.team, bot.id)).filter(|teammates| !teammates.is_empty());
        planner.plan(&mut frontier, &Tolls { world: self, bot, avoid_hazards, penalties, teammates }, trip);
        (self.tactics.planner, self.tactics.frontier) = (planner, Some(frontier));
    }
}

#[cfg(test)]
#[path = "path_test.rs"]
mod tests;
