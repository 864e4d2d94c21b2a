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

mod advice;
mod bot;
mod frontier;
mod goal;
mod hazards;
mod path;
mod profile;
mod queue;
mod reservations;
mod search;
mod settings;
mod stuck;
#[cfg(test)]
mod test_support;

pub use advice::Advice;
pub use bot::{Bot, Place};
pub use goal::{Goal, GoalKind, GoalState, Progress, Turn};
pub use hazards::Hazard;
pub use path::{Move, Path, PathEnd, PathRequest, Waypoint};
pub use profile::Profile;
#[doc(hidden)]
pub use search::PassedOver;
pub use search::{Found, Look, Pick, Search, Skip};
pub use settings::TacticsSettings;

use crate::limits;

/// What is remembered of one bot.
#[derive(Debug, Default, Clone)]
struct Memory {
    dead: bool,
    episode: Option<stuck::Episode>,
    pursuit: Option<goal::Pursuit>,
    /// Since it last spawned.
    give_ups: u32,
}

/// Tables with an entry per area are made when first needed, so that a world used only for nests pays for none.
#[derive(Debug)]
pub(crate) struct Tactics {
    bots: Vec<Memory>,
    hazards: hazards::Hazards,
    reservations: reservations::Reservations,
    frontier: Option<Box<frontier::Frontier>>,
    planner: path::Planner,
    searcher: search::Searcher,
    /// See [`World::use_published_baseline`](crate::World::use_published_baseline).
    pub(crate) baseline: bool,
}

impl Tactics {
    pub(crate) fn new() -> Self {
        Self {
            bots: vec![Memory::default(); limits::BOTS],
            hazards: Default::default(),
            reservations: Default::default(),
            frontier: None,
            planner: Default::default(),
            searcher: Default::default(),
            baseline: false,
        }
    }

    /// Lends the frontier out, so that a search can read the rest of the world. Put it back afterwards.
    fn take_frontier(&mut self, mesh: &crate::Mesh) -> Box<frontier::Frontier> {
        self.frontier.take().unwrap_or_else(|| Box::new(frontier::Frontier::new(mesh.area_count())))
    }

    pub(crate) fn new_round(&mut self) {
        for bot in &mut self.bots {
            (bot.episode, bot.pursuit) = (None, None);
        }
        self.hazards.clear();
        self.reservations.clear();
    }
}
