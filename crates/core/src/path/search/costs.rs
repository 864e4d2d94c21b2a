//! What one bot pays on one path.

use crate::level::{Level, LinkEnds};
use crate::mesh::AreaIndex;
use crate::path::query::{Multipliers, PathQuery, Pricing};
use crate::player::Team;

/// What a failed link adds: more than any detour on a real map.
const LAST_RESORT: f32 = 1e5;
/// What a deadly hazard adds: a bot would rather try a few failed links.
const DEADLY_COST: f32 = 5e5;
/// What a follower adds for a link at which bodies hold it up.
const JAM_COST: f32 = 3000.0;

/// What entering an area adds, and where the bot may not go. A search asks for thousands of areas, so the tables are
/// looked up once.
#[derive(Clone, Copy)]
pub(super) struct AreaCosts<'a> {
    pub(super) level: &'a Level,
    team: Option<Team>,
    closed: &'a [bool],
    pricing: Pricing<'a>,
    /// Whether the team has hazards, and they count.
    has_hazards: bool,
    /// The level's entry costs; empty if stucks and deaths are not paid for.
    with_penalties: &'a [f32],
    reservation_cost: f32,
    /// Per area, the stucks that a follower does not pay for, because it goes by the failed links.
    excused_stucks: &'a [u32],
    /// Whether the level has extra costs, and they are paid.
    extras: bool,
    /// Whether the entry costs and the reservations are all that there is to pay.
    is_simple: bool,
}

impl<'a> AreaCosts<'a> {
    pub(super) fn new(level: &'a Level, query: &PathQuery<'a>) -> Self {
        let (team, pricing) = (query.team, query.pricing);
        let has_hazards = pricing.dangers && team.is_some_and(|team| level.has_hazards(team));
        let excused_stucks = if pricing.follower.is_some() { level.failures().area_stucks() } else { &[] };
        Self {
            level,
            team,
            closed: level.closed_to(team),
            pricing,
            has_hazards,
            with_penalties: if pricing.penalties { level.entry_costs(team) } else { &[] },
            reservation_cost: level.settings().tactics.reservation_cost,
            excused_stucks,
            extras: pricing.dangers && !level.extra_costs().is_empty(),
            is_simple: !has_hazards && excused_stucks.is_empty(),
        }
    }

    pub(super) fn has_link_costs(&self) -> bool {
        self.extras && self.level.extra_costs().has_links()
            || self.pricing.penalties && !self.level.failures().is_empty()
            || self.pricing.follower.is_some_and(|follower| !follower.jams.is_empty())
    }

    /// Whether any link out of an area may cost more than its length.
    #[inline]
    pub(super) fn has_link_costs_from(&self, area: AreaIndex) -> bool {
        self.level.extra_costs().has_links_from(area)
            || self.level.failures().has_any_from(area)
            || self.pricing.follower.is_some_and(|follower| follower.jams.iter().any(|link| link[0] == area))
    }

    /// Whether a follower must not stop on an area.
    pub(super) fn is_unsafe_end(&self, area: AreaIndex) -> bool {
        self.has_hazards && self.pricing.follower.is_some() && self.level.is_deadly(area, self.team)
    }

    #[inline]
    fn per_stuck(&self) -> f32 {
        if self.pricing.penalties { self.level.settings().penalties.stuck_cost } else { 0.0 }
    }

    /// What a link costs beyond its length.
    #[inline]
    pub(super) fn of_link(&self, link: LinkEnds, hull_width: f32) -> f32 {
        let (level, per_stuck) = (self.level, self.per_stuck());
        let extra = if self.extras { level.extra_costs().link(link).cost(self.team, per_stuck) } else { 0.0 };
        let stucks = match self.pricing.follower {
            Some(follower) if level.failures().is_shut(link, level.now(), follower.id, hull_width) => {
                LAST_RESORT
            }
            Some(follower) if follower.jams.contains(&link) => JAM_COST,
            Some(_) => 0.0,
            None => level.failures().stucks(link) as f32 * per_stuck,
        };
        extra + stucks
    }

    /// Infinite for an area that is refused.
    #[inline(always)]
    pub(super) fn of(&self, area: AreaIndex) -> f32 {
        let cost = match (self.with_penalties.get(area.get()), self.pricing.reserved.get(area.get())) {
            (Some(&cost), Some(&count)) => cost + f32::from(count) * self.reservation_cost,
            (Some(&cost), None) => cost,
            (None, _) if self.closed[area.get()] => f32::INFINITY,
            (None, _) if self.extras => self.level.extra_costs().area(area).cost(self.team, 0.0),
            (None, _) => 0.0,
        };
        if self.is_simple { cost } else { self.adjusted(area, cost) }
    }

    /// Takes the excused stucks off an area's cost, and adds its hazard.
    fn adjusted(&self, area: AreaIndex, cost: f32) -> f32 {
        let excused =
            self.excused_stucks.get(area.get()).map_or(0.0, |&count| count as f32 * self.per_stuck());
        let hazard = match self.pricing.wary {
            _ if !self.has_hazards => 0.0,
            Some(bot) if bot.has_hazard_at(self.level, area) => f32::INFINITY,
            _ if self.level.is_deadly(area, self.team) => DEADLY_COST,
            _ => 0.0,
        };
        (cost - excused).max(0.0) + hazard
    }
}

/// One path's [`Multipliers`], laid out by area.
#[derive(Debug, Default)]
pub(super) struct MultiplierTable {
    /// Empty until some are given. All are 1 between two paths.
    by_area: Vec<f32>,
}

impl MultiplierTable {
    /// Of two for one area the larger counts.
    pub(super) fn fill(&mut self, areas: usize, multipliers: &Multipliers) {
        for &(area, multiplier) in multipliers.list() {
            self.by_area.resize(areas, 1.0);
            self.by_area[area] = self.by_area[area].max(multiplier);
        }
    }

    #[inline]
    pub(super) fn of(&self, area: AreaIndex) -> f32 {
        self.by_area.get(area.get()).copied().unwrap_or(1.0)
    }

    pub(super) fn clear(&mut self, multipliers: &Multipliers) {
        multipliers.list().iter().for_each(|&(area, _)| self.by_area[area] = 1.0);
    }
}
