//! Paths, searches for cover, hazards, reservations, stuck episodes and goals.
//!
//! The calls are methods of [`World`](crate::World), and run by its [time](crate::World::set_time).
//!
//! ```
//! use navwise_core::tactics::{Bot, Hazard, PathRequest, Search};
//! use navwise_core::{AreaId, MeshBuilder, Quad, Side, Team, Vec3, World};
//!
//! let mut mesh = MeshBuilder::new();
//! mesh.add_area(AreaId(1), Quad::flat([0.0, 0.0], [100.0, 100.0], 0.0), 0)?;
//! mesh.add_area(AreaId(2), Quad::flat([100.0, 0.0], [200.0, 100.0], 0.0), 0)?;
//! mesh.add_link(AreaId(1), AreaId(2), Side::East)?;
//! let mut world = World::new(mesh.build()?);
//!
//! world.mark_hazard(Team::Red, AreaId(1), Hazard::Deadly, 5.0, false)?;
//! let bot = Bot { team: Some(Team::Red), ..Bot::at(Vec3::new(20.0, 50.0, 0.0)) };
//! let safety = world.search(&bot, Search::Escape)?.pick.expect("area 2 is safe");
//! let path = world.find_path(&bot, &PathRequest::to(safety.area))?;
//! assert_eq!((path.cost, path.length), (100.0, 130.0));
//! # Ok::<(), navwise_core::Error>(())
//! ```

#[cfg(test)]
pub(crate) mod test_support;

pub use crate::bot::{Bot, Place, Profile};
use crate::crowd::Crowd;
use crate::error::Result;
use crate::follower::Followers;
pub use crate::follower::{Follow, FollowStatus, Guidance, Motion};
use crate::goal::Goals;
pub use crate::goal::{Advice, Goal, GoalKind, GoalState, Progress, Turn};
pub use crate::level::Hazard;
use crate::level::Level;
use crate::mesh::AreaId;
use crate::nest::Nests;
pub use crate::path::{Move, Path, PathEnd, PathRequest, Waypoint};
use crate::path::{Multipliers, PathQuery, Planner};
use crate::player::{BotId, Team};
use crate::query::Queries;
pub use crate::query::{PointFilter, StraightWalk};
use crate::reservations::Reservations;
use crate::search::Searcher;
pub use crate::search::{Found, Look, Pick, Search, Skip};
pub use crate::settings::{SolidBodies, TacticsSettings};
use crate::stuck::Episodes;

/// The state of the subjects that concern single bots, with the events that touch several of them at once.
#[derive(Debug, Default)]
pub(crate) struct Tactics {
    pub(crate) episodes: Episodes,
    pub(crate) goals: Goals,
    pub(crate) followers: Followers,
    pub(crate) crowd: Crowd,
    pub(crate) reservations: Reservations,
    pub(crate) planner: Planner,
    /// Those of the path that was asked for last.
    multipliers: Multipliers,
    pub(crate) searcher: Searcher,
    pub(crate) queries: Queries,
}

impl Tactics {
    pub(crate) fn new_round(&mut self) {
        self.episodes.new_round();
        self.goals.new_round();
        self.followers.new_round();
        self.crowd.clear();
        self.reservations.clear();
    }

    /// Finds a bot's cheapest path, and reserves it if the request says so.
    pub(crate) fn find_path(
        &mut self,
        level: &Level,
        bot: &Bot,
        request: &PathRequest,
        multipliers: impl IntoIterator<Item = (AreaId, f32)>,
    ) -> Result<&Path> {
        let mut query = PathQuery::requested(level, &mut self.reservations, bot, request)?;
        self.multipliers.set(level.mesh(), multipliers)?;
        query.multipliers = &self.multipliers;
        let path = self.planner.find(level, query);
        if let Some((id, team)) = bot.id.zip(bot.team).filter(|_| request.reserve) {
            self.reservations.reserve(level, id, team, path.areas.iter().copied())?;
        }
        Ok(path)
    }

    pub(crate) fn spawned(&mut self, bot: BotId) {
        self.episodes.set_alive(bot, true);
        self.goals.spawned(bot);
        self.followers.reset(bot);
        self.crowd.remove(bot);
        self.reservations.release(bot);
    }

    /// Returns the area to which the death was charged.
    pub(crate) fn died(
        &mut self,
        level: &mut Level,
        bot: BotId,
        team: Option<Team>,
        place: Option<Place>,
    ) -> Result<Option<AreaId>> {
        let place = place.map(|place| place.resolve(level, team, "the bot's position")).transpose()?;
        let area = place.and_then(|place| place.area);
        area.into_iter().for_each(|area| level.add_death(area));
        self.episodes.set_alive(bot, false);
        self.goals.end(bot);
        self.followers.reset(bot);
        self.crowd.remove(bot);
        self.reservations.release(bot);
        Ok(area.map(|area| level.mesh().id_of(area)))
    }

    pub(crate) fn end_turn(
        &mut self,
        level: &mut Level,
        nests: &mut Nests,
        bot: &Bot,
        turn: &Turn,
    ) -> Result<Progress> {
        self.goals.end_turn(level, nests, &mut self.episodes, &mut self.planner, bot, turn)
    }
}
