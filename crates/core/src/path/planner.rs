//! Finds the cheapest list of areas, or the one that ends nearest a goal that cannot be reached.

use super::buckets::Buckets;
use super::component_index::nearness;
use super::costs::{AreaCosts, CustomGraph, Multipliers, TableGraph};
use super::known_ways::{Conditions, KnownWays};
use super::tables::PathTables;
use super::waypoints::WaypointFinder;
use super::{Path, PathEnd, PathRequest};
use crate::astar::AStar;
use crate::bot::{Bot, Place, Profile, ResolvedPlace};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::mesh::{AreaId, AreaIndex};
use crate::player::Team;
use crate::reservations::Reservations;

/// One path to find, with everything checked.
struct PathQuery {
    from: ResolvedPlace,
    to: ResolvedPlace,
    profile: Profile,
    budget: u32,
    waypoints: bool,
}

/// The last path, and the memory for the next.
#[derive(Debug, Default)]
pub(crate) struct Planner {
    /// Made when first needed, so that a world used only for nests does not pay for them.
    prepared: Option<Box<(PathTables, Buckets, AStar)>>,
    multipliers: Multipliers,
    corridor: Vec<AreaIndex>,
    funnel: WaypointFinder,
    path: Path,
}

impl Planner {
    /// Makes the tables for the settings' profile, unless they are there.
    pub(crate) fn prepare(&mut self, level: &Level) {
        let (mesh, profile) = (level.mesh(), Profile::of(level));
        let is_current =
            self.prepared.as_ref().is_some_and(|prepared| prepared.0.profile.prices_like(&profile));
        if !is_current && mesh.area_count() > 0 {
            // Followers and observations need the outline even if the settings' hull is a point.
            mesh.outline();
            // The old tables go first, so that both are never in memory together.
            self.prepared = None;
            let (tables, areas) = (PathTables::new(mesh, profile), mesh.area_count());
            self.prepared = Some(Box::new((tables, Buckets::new(areas), AStar::new(areas))));
            let longest = mesh.area_count().min(1024) + 2;
            self.corridor.reserve(longest);
            self.funnel.reserve(longest);
            self.path.areas.reserve(longest);
            self.path.waypoints.reserve(longest);
        }
    }

    /// The path that was found last.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Finds a bot's cheapest path, and reserves it if the request says so.
    pub(crate) fn find(
        &mut self,
        level: &Level,
        reservations: &mut Reservations,
        bot: &Bot,
        request: &PathRequest,
        multipliers: impl IntoIterator<Item = (AreaId, f32)>,
    ) -> Result<&Path> {
        let (from, profile) = bot.locate(level)?;
        let to = request.goal.resolve_goal(level)?;
        let holder = bot.id.zip(bot.team).filter(|_| request.reserve);
        if request.reserve && holder.is_none() {
            return Err(Error::BadArgument("only a bot with a number and a team can reserve a path".into()));
        }
        self.multipliers.set(level.mesh(), multipliers)?;
        let mut costs = AreaCosts::for_bot(level, bot, request.avoid_hazards);
        if !request.ignore_penalties {
            costs = costs.with_penalties(bot.team, reservations.tally(level.now(), bot.team, bot.id));
        }
        let budget = request.budget.unwrap_or(level.settings().tactics.search_budget);
        self.plan(&costs, &PathQuery { from, to, profile, budget, waypoints: request.waypoints });
        if let Some((id, team)) = holder {
            reservations.reserve(level, id, team, self.path.areas.iter().copied())?;
        }
        Ok(&self.path)
    }

    pub(crate) fn travel_distance(&mut self, level: &Level, bot: &Bot, goal: Place) -> Result<Option<f32>> {
        let (from, profile) = bot.locate(level)?;
        let to = goal.resolve_goal(level)?;
        let path = self.find_plain(level, [from, to], bot.team, profile);
        Ok((path.end == PathEnd::Complete).then_some(path.length))
    }

    /// Like [`Planner::find`], by a way that takes none of the `avoided` links if there is one.
    pub(crate) fn find_avoiding(
        &mut self,
        level: &Level,
        reservations: &mut Reservations,
        bot: &Bot,
        request: &PathRequest,
        avoided: impl Iterator<Item = [AreaIndex; 2]>,
    ) -> Result<&Path> {
        self.multipliers.avoided.extend(avoided);
        let found = self.find(level, reservations, bot, request, []).map(drop);
        self.multipliers.avoided.clear();
        found.map(|()| &self.path)
    }

    /// Like [`Planner::find_plain`], but with no search if the way is among the `known` ones. The path has no cost then.
    pub(crate) fn find_known(
        &mut self,
        level: &Level,
        known: &mut KnownWays,
        [from, to]: [ResolvedPlace; 2],
        team: Option<Team>,
        profile: Profile,
    ) -> &Path {
        known.keep_if(Conditions { goal: to, team, profile, level_revision: level.revision() });
        self.corridor.clear();
        self.corridor.extend(from.area.into_iter().flat_map(|start| known.way_from(start)));
        if let Some(&last) = self.corridor.last() {
            self.path.clear();
            self.path.end = if Some(last) == to.area { PathEnd::Complete } else { PathEnd::NoWay };
            self.describe_corridor(level, &PathQuery { from, to, profile, budget: 0, waypoints: true });
        } else if self.find_plain(level, [from, to], team, profile).end != PathEnd::BudgetSpent {
            known.add(&self.corridor);
        }
        &self.path
    }

    /// The path with no penalties or added costs, whose length does not jump when some other bot gets stuck.
    fn find_plain(
        &mut self,
        level: &Level,
        [from, to]: [ResolvedPlace; 2],
        team: Option<Team>,
        profile: Profile,
    ) -> &Path {
        self.multipliers.clear();
        let costs = AreaCosts::plain(level, team);
        let budget = level.settings().tactics.search_budget;
        self.plan(&costs, &PathQuery { from, to, profile, budget, waypoints: true });
        &self.path
    }

    fn plan(&mut self, costs: &AreaCosts<'_>, query: &PathQuery) {
        self.prepare(costs.level);
        let Self { prepared, multipliers, corridor, path, .. } = self;
        corridor.clear();
        path.clear();
        let (Some((tables, buckets, astar)), Some(start)) = (prepared.as_deref_mut(), query.from.area) else {
            return;
        };
        let mesh = costs.level.mesh();
        let bounded = query.profile.is_bounded_by(&tables.profile);
        let target = choose_target(tables, bounded, costs, start, query.to);

        let usual = TableGraph {
            tables,
            rows: &tables.rows,
            costs: *costs,
            target,
            distances: tables.landmarks.distances(target),
        };
        let is_usual =
            !costs.has_link_costs() && multipliers.is_empty() && query.profile.prices_like(&tables.profile);
        let custom = CustomGraph { usual, profile: &query.profile, multipliers, bounded };
        let (ends, nearness) = ([start, target], |area| nearness(mesh, area, query.to.position));
        // The buckets cannot stop at a count of areas, so they take only a search whose budget cannot run out.
        let bucketed = match bounded && query.budget as usize >= mesh.area_count() {
            true if is_usual => buckets.find(&custom.usual, ends, nearness, corridor),
            true => buckets.find(&custom, ends, nearness, corridor),
            false => None,
        };
        let way = bucketed.unwrap_or_else(|| match is_usual {
            true => astar.find(&custom.usual, ends, query.budget, nearness, corridor),
            false => astar.find(&custom, ends, query.budget, nearness, corridor),
        });

        let last = corridor.last().copied().unwrap_or(start);
        path.end = match (way.spent, Some(last) == query.to.area) {
            (true, _) => PathEnd::BudgetSpent,
            (false, true) => PathEnd::Complete,
            (false, false) => PathEnd::NoWay,
        };
        path.cost = way.cost + if last == target && last != start { costs.of(last) } else { 0.0 };
        path.expanded = way.expanded;
        self.describe_corridor(costs.level, query);
    }

    /// Fills in the path's areas, and its waypoints if they are wanted.
    fn describe_corridor(&mut self, level: &Level, query: &PathQuery) {
        let (mesh, Self { corridor, funnel, path, .. }) = (level.mesh(), self);
        path.areas.extend(corridor.iter().map(|&area| mesh.id_of(area)));
        if query.waypoints {
            funnel.pull(
                mesh,
                &query.profile,
                corridor,
                [query.from.position, query.to.position],
                &mut path.waypoints,
            );
            path.length = path
                .waypoints
                .windows(2)
                .map(|leg| leg[0].position.distance(leg[1].position))
                .fold(0.0, |a, b| a + b);
        }
    }
}

/// The goal's area or, if that is plainly out of reach, the nearest to the goal that may be within it. A way to that
/// one is the partial path, found without searching the whole mesh.
fn choose_target(
    tables: &mut PathTables,
    bounded: bool,
    costs: &AreaCosts<'_>,
    start: AreaIndex,
    goal: ResolvedPlace,
) -> AreaIndex {
    let (mesh, open) = (costs.level.mesh(), |area| area == start || costs.of(area).is_finite());
    let target = match bounded {
        true => tables.components.closest(mesh, &tables.graph, start, goal, open),
        false => goal.area.filter(|&area| open(area)).or_else(|| mesh.nearest(goal.position, f32::MAX, open)),
    };
    target.unwrap_or(start)
}

#[cfg(test)]
#[path = "planner_test.rs"]
mod tests;
