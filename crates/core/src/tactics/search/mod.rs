//! The four searches for somewhere safer: attack, retreat, grenade and hazard escape.

mod baseline;
mod reach;
mod rules;

use std::mem::take;

pub use baseline::PassedOver;
use glam::Vec3;

use super::bot::Spot;
use super::{Bot, Place};
use crate::error::{Error, Result, finite, within};
use crate::limits;
use crate::mesh::{AreaId, Sight};
use crate::named::named_enum;
use crate::world::World;
use reach::Reach;

/// What a bot is looking for.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Search<'a> {
    /// The next cover on the way to `goal`.
    Attack {
        /// The enemy to keep out of sight of.
        threat: Place,
        /// What the bot is advancing on.
        goal: Vec3,
    },
    /// The area that the fewest enemies see.
    Retreat {
        /// At most [`limits::BOTS`].
        threats: &'a [Place],
    },
    /// The nearest area that is far from a grenade and hidden from it.
    Grenade {
        /// Where it will go off.
        grenade: Place,
    },
    /// A way out of a hazard.
    Escape,
}

impl Search<'_> {
    fn threats(&self) -> &[Place] {
        match self {
            Self::Attack { threat, .. } | Self::Grenade { grenade: threat } => std::slice::from_ref(threat),
            Self::Retreat { threats } => threats,
            Self::Escape => &[],
        }
    }
}

named_enum! {
    /// Why a search could not pick an area. An area gets the first reason that applies.
    pub enum Skip {
        /// In an attack: the bot's own area, or one that is no nearer the goal.
        NoNearer = "no_nearer",
        /// Too close to the grenade.
        TooClose = "too_close",
        /// Completely visible to the threat in an attack; visible at all to a grenade.
        Exposed = "exposed",
        /// A hazard to the bot.
        Hazard = "hazard",
        /// Stuck-prone.
        StuckProne = "stuck_prone",
    }
}

/// The area that a search chose.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// Its id.
    pub area: AreaId,
    /// Its centre.
    pub position: Vec3,
    /// The travel distance from the bot's area.
    pub distance: f32,
    /// How many of the threats may see it.
    pub seen_by: u32,
}

/// What a search found.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// `None` if every area was skipped.
    pub pick: Option<Pick>,
    /// How many areas were looked at; 0 for a bot off the mesh.
    pub visited: u32,
    /// The areas that could not be picked, nearest first.
    pub skipped: Vec<(AreaId, Skip)>,
}

impl Found {
    /// How many areas were skipped for this reason.
    pub fn count(&self, reason: Skip) -> u32 {
        self.skipped.iter().filter(|skipped| skipped.1 == reason).count() as u32
    }
}

/// A question to the caller's own sight: how much of this area does this threat see?
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// The threat's place in the search's list; 0 where there is only one.
    pub threat: usize,
    /// The area.
    pub area: AreaId,
    /// The area's place in [`World::search_areas`].
    pub order: usize,
}

/// The last search, and the memory for the next.
#[derive(Debug, Default)]
pub(super) struct Searcher {
    reach: Reach,
    threats: Vec<Spot>,
    found: Found,
}

impl World {
    /// Runs a search on the mesh's stored visibility. The result lies in memory that the next search reuses.
    pub fn search(&mut self, bot: &Bot, search: Search<'_>) -> Result<&Found> {
        self.need_mesh()?;
        if search != Search::Escape && !self.mesh.has_visibility() {
            return Err(Error::NoVisibility);
        }
        self.run_search(bot, search, None)
    }

    /// Runs a search on the caller's own sight, on any mesh. A threat always sees its own area.
    pub fn search_with_sight(
        &mut self,
        bot: &Bot,
        search: Search<'_>,
        mut sight: impl FnMut(Look) -> Sight,
    ) -> Result<&Found> {
        self.run_search(bot, search, Some(&mut sight))
    }

    /// The areas that a search would look at, nearest first, for a caller who works out its sight beforehand.
    pub fn search_areas(
        &mut self,
        bot: &Bot,
        search: Search<'_>,
    ) -> Result<impl ExactSizeIterator<Item = AreaId> + use<'_>> {
        self.visit(bot, search)?;
        Ok(self.tactics.searcher.reach.visits.iter().map(|visit| self.mesh.id_of(visit.area)))
    }

    /// Checks the arguments, and lists the threats and the areas in range.
    fn visit(&mut self, bot: &Bot, search: Search<'_>) -> Result<Spot> {
        let (at, profile) = self.locate(bot)?;
        within(search.threats().len(), limits::BOTS, "threats")?;
        if let Search::Attack { goal, .. } = search {
            finite(goal, "the goal's position")?;
        }
        self.tactics.searcher.threats.clear();
        self.tactics.searcher.threats.reserve(limits::BOTS);
        for &threat in search.threats() {
            let threat = self.spot(threat, "a threat's position")?;
            self.tactics.searcher.threats.push(threat);
        }
        let (mut reach, mut frontier) =
            (take(&mut self.tactics.searcher.reach), self.tactics.take_frontier(&self.mesh));
        reach.fill(self, &mut frontier, bot, at, &profile, search);
        (self.tactics.searcher.reach, self.tactics.frontier) = (reach, Some(frontier));
        Ok(at)
    }

    fn run_search(
        &mut self,
        bot: &Bot,
        search: Search<'_>,
        sight: Option<&mut dyn FnMut(Look) -> Sight>,
    ) -> Result<&Found> {
        let at = self.visit(bot, search)?;
        let mut searcher = take(&mut self.tactics.searcher);
        let Searcher { reach, threats, found } = &mut searcher;
        match sight {
            Some(sight) => reach.ask_sight(&self.mesh, threats, sight),
            None => reach.read_sight(&self.mesh, threats),
        }
        let rules = rules::Rules {
            world: self,
            bot,
            at,
            search,
            threats,
            teammates: self.teammates(bot.team, bot.id),
        };
        found.visited = reach.visits.len() as u32;
        found.skipped.clear();
        found.skipped.reserve(reach.visits.capacity());
        for visit in &mut reach.visits {
            visit.rank = rules.judge(visit);
            found.skipped.extend(visit.rank.err().map(|reason| (self.mesh.id_of(visit.area), reason)));
        }
        let best = reach.visits.iter().filter_map(|visit| visit.rank.ok()).min();
        let mut choices = reach.visits.iter().filter(|visit| best.is_some() && visit.rank.ok() == best);
        let count = choices.clone().take(rules.choices()).count();
        found.pick = choices.nth(if count > 1 { self.random.below(count) } else { 0 }).map(|visit| Pick {
            area: self.mesh.id_of(visit.area),
            position: self.mesh.centers[visit.area],
            distance: visit.distance,
            seen_by: visit.seen_by,
        });
        self.tactics.searcher = searcher;
        Ok(&self.tactics.searcher.found)
    }
}

#[cfg(test)]
#[path = "search_test.rs"]
mod tests;
