//! Finds the cheapest list of areas, or the one that ends nearest a goal that cannot be reached.

use super::component_index::nearness;
use super::costs::{AreaCosts, MultiplierTable};
use super::priced::{CustomLinks, Links, PricedGraph};
use super::tables::{Bounds, PathTables};
use crate::astar::{AStar, Buckets, Way};
use crate::bot::Profile;
use crate::level::Level;
use crate::mesh::{AreaIndex, Mesh};
use crate::path::query::PathQuery;

/// The tables of one mesh, and the memory that its searches reuse.
#[derive(Debug)]
pub(in crate::path) struct CorridorFinder {
    /// Made when first needed, and again when the settings' profile changes.
    tables: Option<PathTables>,
    /// For a profile that takes some link more cheaply than the settings' own.
    loose_bounds: Option<Bounds>,
    multipliers: MultiplierTable,
    searches: Searches,
}

#[derive(Debug)]
struct Searches {
    buckets: Buckets,
    astar: AStar,
}

impl CorridorFinder {
    pub(in crate::path) fn new(mesh: &Mesh) -> Self {
        Self {
            tables: None,
            loose_bounds: None,
            multipliers: MultiplierTable::default(),
            searches: Searches {
                buckets: Buckets::new(mesh.area_count()),
                astar: AStar::new(mesh.area_count()),
            },
        }
    }

    /// Makes the tables for the settings' profile, unless they are there. With `whole`, it also works out the next
    /// steps toward every goal, and the bounds for other profiles.
    pub(in crate::path) fn prepare(&mut self, level: &Level, whole: bool) {
        let buckets = &mut self.searches.buckets;
        if whole {
            self.loose_bounds.get_or_insert_with(|| Bounds::of_any_profile(level.mesh(), buckets));
        }
        let PathTables { next_steps, bounds, .. } = current(&mut self.tables, level, buckets);
        if let Some(next_steps) = next_steps.as_mut().filter(|_| whole) {
            bounds.graph.areas().for_each(|goal| _ = next_steps.toward(goal, &bounds.graph, buckets));
        }
    }

    /// Lists in `corridor` the areas from `start` on.
    pub(in crate::path) fn find(
        &mut self,
        level: &Level,
        query: &PathQuery<'_>,
        start: AreaIndex,
        corridor: &mut Vec<AreaIndex>,
    ) -> Way {
        let Self { tables, loose_bounds, multipliers, searches } = self;
        let PathTables { profile, rows, bounds, next_steps } = current(tables, level, &mut searches.buckets);
        bounds.landmarks.add_next(&mut searches.buckets);
        let (mesh, costs) = (level.mesh(), AreaCosts::new(level, query));
        let bounds = match query.profile.is_bounded_by(profile) {
            true => bounds,
            false => loose_bounds.get_or_insert_with(|| Bounds::of_any_profile(mesh, &mut searches.buckets)),
        };

        // If the goal is plainly out of reach, the target is the nearest area that may be within reach. A way to that
        // one is the partial path, found without searching the whole mesh.
        let can_end = |area| (area == start || costs.of(area).is_finite()) && !costs.is_unsafe_end(area);
        let reach = bounds.components.reach(&bounds.graph, start);
        let goal = query.to.area.filter(|&area| reach.contains(area) && can_end(area));
        let nearest = || query.partial.then(|| reach.nearest(mesh, query.to.position, can_end))?;
        let target = goal.or_else(nearest).unwrap_or(start);
        let ends = [start, target];

        let has_usual_profile = query.multipliers.list().is_empty() && query.profile.prices_like(profile);
        let has_link_costs = costs.has_link_costs();
        let is_plain = |link @ [_, to]: [AreaIndex; 2]| {
            (costs.of(to) == 0.0 || to == target)
                && !(has_link_costs && costs.of_link(link, query.profile.hull_width) > 0.0)
        };
        // Teammates reserve the very ways that the table holds, so among reservations it is not worth a look.
        let looked_up = next_steps
            .as_mut()
            .filter(|_| {
                has_usual_profile && query.pricing.reserved.is_empty() && has_ample_budget(query, mesh)
            })
            .and_then(|steps| steps.follow(ends, &bounds.graph, &mut searches.buckets, is_plain, corridor));

        let mut way = match looked_up {
            Some(cost) => Way { cost, spent: false, expanded: corridor.len() as u32 - 1 },
            None if has_usual_profile && !has_link_costs => {
                searches.run(&*rows, costs, bounds, query, ends, corridor)
            }
            None => {
                multipliers.fill(mesh.area_count(), query.multipliers);
                let usual = has_usual_profile.then_some(&*rows);
                let links = CustomLinks { costs: &costs, profile: &query.profile, multipliers, usual };
                let way = searches.run(links, costs, bounds, query, ends, corridor);
                multipliers.clear(query.multipliers);
                way
            }
        };
        if corridor.last() == Some(&target) && target != start {
            way.cost += costs.of(target);
        }
        way
    }
}

/// The tables for the settings' profile.
fn current<'a>(
    tables: &'a mut Option<PathTables>,
    level: &Level,
    buckets: &mut Buckets,
) -> &'a mut PathTables {
    let profile = Profile::of(level);
    let old = tables.take_if(|tables| !tables.profile.prices_like(&profile));
    tables.get_or_insert_with(|| PathTables::new(level.mesh(), profile, old, buckets))
}

/// Whether the budget cannot run out. Only A* can stop at a count of areas.
fn has_ample_budget(query: &PathQuery<'_>, mesh: &Mesh) -> bool {
    query.budget as usize >= mesh.area_count()
}

impl Searches {
    /// The way's cost leaves out the target's entry cost.
    #[inline(never)]
    fn run(
        &mut self,
        links: impl Links,
        costs: AreaCosts<'_>,
        bounds: &Bounds,
        query: &PathQuery<'_>,
        ends @ [_, target]: [AreaIndex; 2],
        corridor: &mut Vec<AreaIndex>,
    ) -> Way {
        let mesh = costs.level.mesh();
        let graph = PricedGraph::new(links, costs, &bounds.landmarks, target);
        let nearness = |area| (costs.is_unsafe_end(area), nearness(mesh, area, query.to.position));
        match has_ample_budget(query, mesh) {
            true => self.buckets.find(&graph, ends, nearness, corridor),
            false => self.astar.find(&graph, ends, query.budget, nearness, corridor),
        }
    }
}
