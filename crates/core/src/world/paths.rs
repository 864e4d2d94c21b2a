//! The world's calls for paths, reservations and searches.

use super::World;
use crate::bot::{Bot, Profile};
use crate::error::Result;
use crate::level::Penalty;
use crate::mesh::{AreaId, Sight};
use crate::path::{Path, PathRequest};
use crate::player::{BotId, Team};
use crate::search::{Found, Look, Search, SearchQuery};

impl World {
    /// The settings' profile, with the hull's size on this mesh.
    pub fn profile(&self) -> Profile {
        Profile::of(&self.level)
    }

    /// Works out the mesh's outline and the tables that make paths quick. The first call on a mesh of up to 2,896 areas
    /// floods it once for each area, and on a larger one 70 times. A later call leaves its floods to the next 16 paths.
    ///
    /// Call it after loading a mesh or changing the settings. If not, paths do the work in the middle of a game.
    pub fn prepare_paths(&mut self) {
        self.tactics.planner.prepare(&self.level);
    }

    /// Finds a bot's cheapest path. The result lies in memory that the next path reuses.
    pub fn find_path(&mut self, bot: &Bot, request: &PathRequest) -> Result<&Path> {
        self.find_path_with(bot, request, [])
    }

    /// Like [`World::find_path`], with the links into some areas costing from 1 to a million times as much.
    pub fn find_path_with(
        &mut self,
        bot: &Bot,
        request: &PathRequest,
        multipliers: impl IntoIterator<Item = (AreaId, f32)>,
    ) -> Result<&Path> {
        self.tactics.find_path(&self.level, bot, request, multipliers)
    }

    /// For the C ABI, which reserves a path only once it knows that the caller's buffers hold it.
    #[doc(hidden)]
    pub fn reserve_last_path(&mut self, bot: BotId, team: Team) -> Result<()> {
        let areas = self.tactics.planner.path().areas.iter().copied();
        self.tactics.reservations.reserve(&self.level, bot, team, areas)
    }

    /// Reserves areas for a bot in place of those it held; none releases them.
    ///
    /// This is for paths found elsewhere: [`PathRequest::reserve`] does it for ours.
    pub fn reserve(
        &mut self,
        bot: BotId,
        team: Team,
        areas: impl Iterator<Item = AreaId> + Clone,
    ) -> Result<()> {
        self.tactics.reservations.reserve(&self.level, bot, team, areas)
    }

    /// The number of bots of a team, other than `asker`, that have a live reservation on an area.
    pub fn reservations(&self, team: Team, area: AreaId, asker: Option<BotId>) -> Result<u32> {
        Ok(self.tactics.reservations.count(self.time(), team, asker, self.mesh().index_of(area)?))
    }

    /// Runs a search on the mesh's stored visibility. The result lies in memory that the next search reuses.
    pub fn search(&mut self, bot: &Bot, search: Search<'_>) -> Result<&Found> {
        self.run_search(SearchQuery::new(bot, search))
    }

    /// Runs a search on the caller's own sight, on any mesh. A threat always sees its own area.
    pub fn search_with_sight(
        &mut self,
        bot: &Bot,
        search: Search<'_>,
        mut sight: impl FnMut(Look) -> Sight,
    ) -> Result<&Found> {
        let mut query = SearchQuery::new(bot, search);
        query.sight = Some(&mut sight);
        self.run_search(query)
    }

    /// Runs a search in which `weigh` says how many stucks an area's record counts for, or with `None` skips the area.
    /// The simulator compares other rules with ours through this.
    #[doc(hidden)]
    pub fn search_with_weights(
        &mut self,
        bot: &Bot,
        search: Search<'_>,
        weigh: impl Fn(Penalty) -> Option<u32>,
    ) -> Result<&Found> {
        let mut query = SearchQuery::new(bot, search);
        query.weigh = Some(&weigh);
        self.run_search(query)
    }

    /// The areas that a search would look at, nearest first, for a caller who works out its sight beforehand.
    pub fn search_areas(
        &mut self,
        bot: &Bot,
        search: Search<'_>,
    ) -> Result<impl ExactSizeIterator<Item = AreaId> + use<'_>> {
        self.tactics.searcher.areas(&self.level, bot, search)
    }

    fn run_search(&mut self, query: SearchQuery<'_>) -> Result<&Found> {
        self.tactics.searcher.run(&self.level, &mut self.tactics.reservations, &mut self.random, query)
    }
}
