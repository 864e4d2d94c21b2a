//! The four searches for somewhere safer: attack, retreat, grenade and hazard escape.

mod reach;
mod rules;

use glam::Vec3;

use crate::bot::{Bot, Place, ResolvedPlace};
use crate::error::{Error, Result, finite, within};
use crate::level::{Level, Penalty};
use crate::limits;
use crate::mesh::{AreaId, AreaIndex, Sight};
use crate::named::named_enum;
use crate::player::Team;
use crate::random::Random;
use crate::reservations::Reservations;
use reach::{Reach, Visit};
use rules::Rank;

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
    /// The area's place in [`World::search_areas`](crate::World::search_areas).
    pub order: usize,
}

/// One search to run.
pub(crate) struct SearchQuery<'a> {
    bot: &'a Bot,
    search: Search<'a>,
    /// The caller's own sight, in place of the mesh's visibility.
    pub(crate) sight: Option<&'a mut dyn FnMut(Look) -> Sight>,
    /// The caller's own count of what an area's record weighs against it, in place of its stucks. `None` skips the
    /// area as stuck-prone.
    pub(crate) weigh: Option<&'a dyn Fn(Penalty) -> Option<u32>>,
}

impl<'a> SearchQuery<'a> {
    pub(crate) fn new(bot: &'a Bot, search: Search<'a>) -> Self {
        Self { bot, search, sight: None, weigh: None }
    }

    /// The stucks that count against an area, or the reason why no search may pick it. A search may still cross it.
    #[inline]
    fn stucks_or_skip_reason(&self, level: &Level, area: AreaIndex) -> std::result::Result<u32, Skip> {
        if self.bot.has_hazard_at(level, area) {
            return Err(Skip::Hazard);
        }
        let stucks = match self.weigh {
            Some(weigh) => weigh(level.penalty(area)),
            None => (!level.is_stuck_prone(area)).then(|| level.penalty(area).stucks),
        };
        stucks.ok_or(Skip::StuckProne)
    }
}

/// The last search, and the memory for the next.
#[derive(Debug, Default)]
pub(crate) struct Searcher {
    reach: Reach,
    threats: Vec<ResolvedPlace>,
    /// The visits of the best rank, nearest first.
    best: Vec<Visit>,
    found: Found,
}

impl Searcher {
    /// The areas that a search would look at, nearest first.
    pub(crate) fn areas<'a>(
        &'a mut self,
        level: &'a Level,
        bot: &Bot,
        search: Search<'_>,
    ) -> Result<impl ExactSizeIterator<Item = AreaId> + use<'a>> {
        self.visit(level, &SearchQuery::new(bot, search))?;
        Ok(self.reach.visits.iter().map(|visit| level.mesh().id_of(visit.area)))
    }

    pub(crate) fn run(
        &mut self,
        level: &Level,
        reservations: &mut Reservations,
        random: &mut Random,
        mut query: SearchQuery<'_>,
    ) -> Result<&Found> {
        level.need_mesh()?;
        let mesh = level.mesh();
        if query.sight.is_none() && query.search != Search::Escape && !mesh.has_visibility() {
            return Err(Error::NoVisibility);
        }
        let at = self.visit(level, &query)?;
        let Self { reach, threats, best, found } = self;
        match query.sight.take() {
            Some(sight) => reach.ask_sight(mesh, threats, sight),
            None => reach.read_sight(mesh, threats),
        }
        let reserved = match query.search {
            Search::Attack { .. } => reservations.tally(level.now(), query.bot.team, query.bot.id),
            _ => &[],
        };
        let rules = rules::Rules { level, query: &query, at, threats, reserved };
        found.visited = reach.visits.len() as u32;
        found.skipped.clear();
        found.skipped.reserve(reach.visits.capacity());
        best.clear();
        best.reserve(reach.visits.capacity());
        let mut best_rank = Rank::MAX;
        for visit in &reach.visits {
            match rules.judge(visit) {
                Ok(rank) if rank > best_rank => {}
                Ok(rank) => {
                    if std::mem::replace(&mut best_rank, rank) != rank {
                        best.clear();
                    }
                    best.push(*visit);
                }
                Err(reason) => found.skipped.push((mesh.id_of(visit.area), reason)),
            }
        }
        let count = best.len().min(rules.choices());
        found.pick = best.get(if count > 1 { random.below(count) } else { 0 }).map(|visit| Pick {
            area: mesh.id_of(visit.area),
            position: mesh.centers[visit.area],
            distance: visit.distance,
            seen_by: visit.seen_by,
        });
        Ok(found)
    }

    /// Checks the arguments, lists the threats and the areas in range, and returns where the bot is.
    fn visit(&mut self, level: &Level, query: &SearchQuery<'_>) -> Result<ResolvedPlace> {
        let (at, profile) = query.bot.locate(level)?;
        within(query.search.threats().len(), limits::BOTS, "threats")?;
        if let Search::Attack { goal, .. } = query.search {
            finite(goal, "the goal's position")?;
        }
        self.threats.clear();
        self.threats.reserve(limits::BOTS);
        for threat in query.search.threats() {
            self.threats.push(threat.resolve(
                level,
                query.bot.team.map(Team::other),
                "a threat's position",
            )?);
        }
        self.reach.fill(level, query, at, &profile);
        Ok(at)
    }
}

#[cfg(test)]
#[path = "search_test.rs"]
mod tests;
