//! The world's calls for overlays.

use glam::Vec3;

use super::World;
use crate::beam::Beam;
use crate::bot::Bot;
use crate::error::Result;
use crate::level::Level;
use crate::overlay::{distances, penalties, searches};
use crate::player::Team;
use crate::random::Random;
use crate::search::{Found, Search, SearchQuery};
use crate::tactics::Tactics;

impl World {
    /// The what-if view for a bomb at `bomb`: nests, hints, the sphere, then the band's areas. At most `most` beams.
    pub fn what_if_beams(&self, bomb: Vec3, most: usize) -> Result<Vec<Beam>> {
        distances::what_if_beams(&self.level, &self.nests, bomb, most)
    }

    /// The outlines of the areas nearest `at`, from green at the hatch to red at the far end, and grey with no distance.
    pub fn distance_beams(&self, at: Vec3, most: usize) -> Result<Vec<Beam>> {
        distances::distance_beams(&self.level, at, most)
    }

    /// Arrows along a team's flow, from the areas nearest `at`.
    pub fn flow_beams(&self, at: Vec3, team: Team, most: usize) -> Result<Vec<Beam>> {
        distances::flow_beams(&self.level, at, team, most)
    }

    /// The outlines of the penalised areas nearest `at`: red and crossed when stuck-prone, yellow with fewer stucks,
    /// and after those, blue with deaths alone. An avoided area has a post.
    pub fn penalty_beams(&self, at: Vec3, most: usize) -> Result<Vec<Beam>> {
        penalties::penalty_beams(&self.level, self.watch.avoided(), at, most)
    }

    /// The totals, then a line for each of the areas with the most stucks and deaths.
    pub fn explain_penalties(&self) -> String {
        penalties::explain_penalties(&self.level, self.watch.avoided())
    }

    /// A search's pick as a green outline with a post, then a cross on each area that it skipped.
    pub fn search_beams(&mut self, bot: &Bot, search: Search<'_>, most: usize) -> Result<Vec<Beam>> {
        searches::search_beams(&self.level, preview(&self.level, &mut self.tactics, bot, search)?, most)
    }

    /// The same in words: the pick, then a line for each reason to skip.
    pub fn explain_search(&mut self, bot: &Bot, search: Search<'_>) -> Result<String> {
        preview(&self.level, &mut self.tactics, bot, search).map(searches::explain_search)
    }
}

/// Runs a search with a random stream of its own, so that it draws the same each time and changes no later pick.
fn preview<'a>(level: &Level, tactics: &'a mut Tactics, bot: &Bot, search: Search<'_>) -> Result<&'a Found> {
    tactics.searcher.run(level, &mut tactics.reservations, &mut Random::new(0), SearchQuery::new(bot, search))
}
