//! The areas within a search's range, nearest first, and who sees them.

use super::{Look, Search, SearchQuery, Skip};
use crate::astar::{AStar, SearchGraph};
use crate::bot::{Profile, ResolvedPlace};
use crate::level::Level;
use crate::mesh::{AreaIndex, Mesh, Sight, Via};
use crate::player::Team;

/// More areas than any search of the default ranges visits on a real mesh.
const USUAL_VISITS: usize = 4096;

/// Less is better. Among equals the nearest area comes first.
pub(super) type Rank = [u32; 3];

#[derive(Debug, Clone, Copy)]
pub(super) struct Visit {
    pub(super) area: AreaIndex,
    pub(super) distance: f32,
    pub(super) seen_by: u32,
    /// The most that any threat sees of it.
    pub(super) sight: Sight,
    pub(super) rank: Result<Rank, Skip>,
}

impl Visit {
    fn see(&mut self, sight: Sight) {
        self.seen_by += u32::from(sight != Sight::Hidden);
        self.sight = self.sight.max(sight);
    }
}

/// Links by their plain length, with no ladders.
struct OnFoot<'a> {
    level: &'a Level,
    team: Option<Team>,
    rises: std::ops::Range<f32>,
}

impl SearchGraph for OnFoot<'_> {
    #[inline]
    fn neighbors(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)> {
        let edges = self.level.mesh().edges(from).iter();
        let walked = edges.filter(|edge| matches!(edge.via, Via::Side(_)) && self.rises.contains(&edge.rise));
        walked.map(|edge| (edge.to, edge.length))
    }

    #[inline]
    fn entry_cost(&self, area: AreaIndex) -> f32 {
        if self.level.is_closed(area, self.team) { f32::INFINITY } else { 0.0 }
    }

    #[inline]
    fn heuristic(&self, _: AreaIndex) -> f32 {
        0.0
    }
}

#[derive(Debug, Default)]
pub(super) struct Reach {
    pub(super) visits: Vec<Visit>,
    /// Per area: its place in `visits`. Never cleared, so an entry is true only if the visit there names the area.
    order: Vec<u32>,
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
        self.order.resize(areas, 0);
        let Some(start) = at.area else { return };
        let step = profile.step_height.min(profile.jump_height);
        let (range, highest) = match search {
            Search::Attack { .. } => (settings.attack_range, step),
            Search::Retreat { .. } => (settings.retreat_range, step),
            Search::Grenade { .. } => (settings.grenade_range, step),
            Search::Escape => (f32::INFINITY, profile.jump_height),
        };
        let mut flawless = 0;
        let graph = OnFoot { level, team: bot.team, rises: -profile.max_drop..highest };
        AStar::made(&mut self.astar, level.mesh()).explore(&graph, start, |area, distance| {
            if distance > range {
                return false;
            }
            self.order[area] = self.visits.len() as u32;
            self.visits.push(Visit { area, distance, seen_by: 0, sight: Sight::Hidden, rank: Ok([0; 3]) });
            // An escape has no range: it ends once it has enough areas that nothing further could beat.
            if matches!(search, Search::Escape) {
                flawless += u32::from(query.stucks_or_skip_reason(level, area) == Ok(0));
            }
            flawless < settings.escape_choices && self.visits.len() < settings.search_budget as usize
        });
    }

    pub(super) fn read_sight(&mut self, mesh: &Mesh, threats: &[ResolvedPlace]) {
        for from in threats.iter().filter_map(|threat| threat.area) {
            for (area, sight) in mesh.visibility.seen_from(from).chain([(from, Sight::Complete)]) {
                if let Some(visit) =
                    self.visits.get_mut(self.order[area] as usize).filter(|visit| visit.area == area)
                {
                    visit.see(sight);
                }
            }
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
