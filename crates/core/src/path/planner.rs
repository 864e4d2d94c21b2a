//! Finds the cheapest list of areas, or the one that ends nearest a goal that cannot be reached.

use super::buckets::Buckets;
use super::component_index::nearness;
use super::costs::{AreaCosts, CustomGraph, MultiplierTable, TableGraph};
use super::known_ways::Conditions;
use super::query::PathQuery;
use super::request::{Path, PathEnd};
use super::tables::PathTables;
use super::waypoints::WaypointFinder;
use crate::astar::AStar;
use crate::bot::{Profile, ResolvedPlace};
use crate::level::Level;
use crate::mesh::AreaIndex;

/// The last path, and the memory for the next.
#[derive(Debug, Default)]
pub(crate) struct Planner {
    /// Made when first needed, so that a world used only for nests does not pay for them.
    prepared: Option<Box<(PathTables, Buckets, AStar)>>,
    multipliers: MultiplierTable,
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

    /// Finds the cheapest path.
    pub(crate) fn find(&mut self, level: &Level, mut query: PathQuery<'_>) -> &Path {
        self.corridor.clear();
        self.path.clear();
        let PathQuery { from, to, team, profile, .. } = query;
        if let Some(known) = &mut query.known {
            known.keep_if(Conditions { goal: to, team, profile, level_revision: level.revision() });
            self.corridor.extend(from.area.into_iter().flat_map(|start| known.way_from(start)));
        }
        if let Some(&last) = self.corridor.last() {
            self.path.end = if Some(last) == to.area { PathEnd::Complete } else { PathEnd::NoWay };
        } else {
            self.multipliers.fill(level.mesh().area_count(), query.multipliers);
            self.search(level, &query);
            self.multipliers.clear(query.multipliers);
            if let Some(known) = query.known.as_mut().filter(|_| self.path.end != PathEnd::BudgetSpent) {
                known.add(&self.corridor);
            }
        }
        self.describe_corridor(level, &query);
        &self.path
    }

    /// Fills in the corridor, and the path's end and cost.
    fn search(&mut self, level: &Level, query: &PathQuery<'_>) {
        self.prepare(level);
        let (Self { prepared, multipliers, corridor, path, .. }, costs) =
            (self, &AreaCosts::new(level, query));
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
        let is_usual = !costs.has_link_costs()
            && query.multipliers.list().is_empty()
            && query.profile.prices_like(&tables.profile);
        let custom = CustomGraph { usual, profile: &query.profile, multipliers, bounded };
        let ends = [start, target];
        let nearness = |area| (costs.is_unsafe_end(area), nearness(mesh, area, query.to.position));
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
    }

    /// Fills in the path's areas, and its waypoints if they are wanted.
    fn describe_corridor(&mut self, level: &Level, query: &PathQuery<'_>) {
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
    let mesh = costs.level.mesh();
    let open = |area| (area == start || costs.of(area).is_finite()) && !costs.is_unsafe_end(area);
    let target = match bounded {
        true => tables.components.closest(mesh, &tables.graph, start, goal, open),
        false => goal.area.filter(|&area| open(area)).or_else(|| mesh.nearest(goal.position, f32::MAX, open)),
    };
    target.unwrap_or(start)
}

#[cfg(test)]
#[path = "planner_test.rs"]
mod tests;
