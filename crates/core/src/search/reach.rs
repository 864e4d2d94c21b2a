//! The areas within a search's range, nearest first, and who sees them.

use super::{Look, Search, SearchQuery};
use crate::astar::{AStar, SearchGraph};
use crate::bot::{Profile, ResolvedPlace};
use crate::level::Level;
use crate::mesh::{Agility, AreaIndex, Crossing, Mesh, Sight};

/// More areas than any search of the default ranges visits on a real mesh.
const USUAL_VISITS: usize = 4096;

#[derive(Debug, Clone, Copy)]
pub(super) struct Visit {
    pub(super) area: AreaIndex,
    pub(super) distance: f32,
    pub(super) seen_by: u32,
    /// The most that any threat sees of it.
    pub(super) sight: Sight,
}

impl Visit {
    fn see(&mut self, sight: Sight) {
        self.seen_by += u32::from(sight != Sight::Hidden);
        self.sight = self.sight.max(sight);
    }
}

/// Links by their plain length, with no ladders.
struct OnFoot<'a> {
    mesh: &'a Mesh,
    closed: &'a [bool],
    agility: Agility,
    may_jump: bool,
}

impl SearchGraph for OnFoot<'_> {
    #[inline]
    fn neighbors(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)> {
        let edges = self.mesh.edges(from).iter();
        let walked = edges.filter(|edge| match self.agility.crossing(edge) {
            Ok(Crossing::Walk | Crossing::Drop) => true,
            Ok(Crossing::Jump | Crossing::Gap) => self.may_jump,
            Ok(Crossing::Ladder) | Err(_) => false,
        });
        walked.map(|edge| (edge.to, edge.length))
    }

    #[inline]
    fn entry_cost(&self, area: AreaIndex) -> f32 {
        if self.closed[area.get()] { f32::INFINITY } else { 0.0 }
    }

    #[inline]
    fn heuristic(&self, _: AreaIndex) -> f32 {
        0.0
    }
}

#[derive(Debug, Default)]
pub(super) struct Reach {
    pub(super) visits: Vec<Visit>,
    /// Per area, what one threat sees of it. Only the entries of the visited areas are true.
    sights: Vec<Sight>,
    astar: Option<Box<AStar>>,
}

impl Reach {
    pub(super) fn fill(
        &mut self,
        level: &Level,
        query: &SearchQuery<'_>,
        at: ResolvedPlace,
        profile: &Profile,
    ) {
        let SearchQuery { bot, search, .. } = *query;
        let (settings, areas) = (&level.settings().tactics, level.mesh().area_count());
        self.visits.clear();
        self.visits.reserve(areas.min(USUAL_VISITS));
        self.sights.resize(areas, Sight::Hidden);
        let Some(start) = at.area else { return };
        let range = match search {
            Search::Attack { .. } => settings.attack_range,
            Search::Retreat { .. } => settings.retreat_range,
            Search::Grenade { .. } => settings.grenade_range,
            Search::Escape => f32::INFINITY,
        };
        let mut flawless = 0;
        let graph = OnFoot {
            mesh: level.mesh(),
            closed: level.closed_to(bot.team),
            agility: profile.agility(),
            may_jump: matches!(search, Search::Escape),
        };
        AStar::made(&mut self.astar, level.mesh()).explore(&graph, start, |area, distance| {
            if distance > range {
                return false;
            }
            self.visits.push(Visit { area, distance, seen_by: 0, sight: Sight::Hidden });
            // An escape has no range: it ends once it has enough areas that nothing further could beat.
            if matches!(search, Search::Escape) {
                flawless += u32::from(query.stucks_or_skip_reason(level, area) == Ok(0));
            }
            flawless < settings.escape_choices && self.visits.len() < settings.search_budget as usize
        });
    }

    pub(super) fn read_sight(&mut self, mesh: &Mesh, threats: &[ResolvedPlace]) {
        for from in threats.iter().filter_map(|threat| threat.area) {
            self.visits.iter().for_each(|visit| self.sights[visit.area] = Sight::Hidden);
            mesh.visibility.mark_seen(from, &mut self.sights);
            self.visits.iter_mut().for_each(|visit| visit.see(self.sights[visit.area]));
        }
    }

    pub(super) fn ask_sight(
        &mut self,
        mesh: &Mesh,
        threats: &[ResolvedPlace],
        sight: &mut dyn FnMut(Look) -> Sight,
    ) {
        for (threat, spot) in threats.iter().enumerate() {
            for (order, visit) in self.visits.iter_mut().enumerate() {
                let look = Look { threat, area: mesh.id_of(visit.area), order };
                visit.see(if spot.area == Some(visit.area) { Sight::Complete } else { sight(look) });
            }
        }
    }
}
