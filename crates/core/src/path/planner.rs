//! Answers a query: the search finds the areas, and the line is drawn through them.

use super::line::WaypointFinder;
use super::query::PathQuery;
use super::request::{Path, PathEnd};
use super::search::CorridorFinder;
use crate::bot::Profile;
use crate::level::Level;
use crate::mesh::{AreaIndex, Mesh};

/// The last path, and the memory for the next.
#[derive(Debug, Default)]
pub(crate) struct Planner {
    /// Made when first needed, so that a world used only for nests does not pay for it.
    search: Option<Box<CorridorFinder>>,
    /// Whether [`Planner::prepare`] has run on this mesh.
    was_prepared: bool,
    corridor: Vec<AreaIndex>,
    line: WaypointFinder,
    path: Path,
}

impl Planner {
    /// Makes the tables for the settings' profile, unless they are there.
    ///
    /// The first call on a mesh works out all that paths would otherwise work out one by one. A later call comes in the
    /// middle of a game, where that would stall a tick.
    pub(crate) fn prepare(&mut self, level: &Level) {
        let mesh = level.mesh();
        if mesh.area_count() == 0 {
            return;
        }
        let is_first = !std::mem::replace(&mut self.was_prepared, true);
        self.search(mesh).0.prepare(level, is_first);
        if is_first {
            self.line.prepare(mesh, &Profile::of(level));
        }
    }

    fn search(&mut self, mesh: &Mesh) -> (&mut CorridorFinder, &mut Vec<AreaIndex>) {
        let search = self.search.get_or_insert_with(|| {
            let longest = mesh.area_count().min(1024) + 2;
            self.corridor.reserve(longest);
            self.line.reserve(longest);
            self.path.areas.reserve(longest);
            self.path.waypoints.reserve(longest);
            Box::new(CorridorFinder::new(mesh))
        });
        (search, &mut self.corridor)
    }

    /// For a caller that has found its own areas.
    pub(crate) fn waypoint_finder(&mut self) -> &mut WaypointFinder {
        &mut self.line
    }

    /// The path that was found last.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Finds the cheapest path.
    pub(crate) fn find(&mut self, level: &Level, query: PathQuery<'_>) -> &Path {
        self.path.clear();
        let Some(start) = query.from.area else { return &self.path };
        let mesh = level.mesh();
        let (search, corridor) = self.search(mesh);
        let way = search.find(level, &query, start, corridor);

        let Self { corridor, line, path, .. } = self;
        path.end = match (way.spent, corridor.last().copied() == query.to.area) {
            (true, _) => PathEnd::BudgetSpent,
            (false, true) => PathEnd::Complete,
            (false, false) => PathEnd::NoWay,
        };
        path.cost = way.cost;
        path.expanded = way.expanded;
        path.areas.extend(corridor.iter().map(|&area| mesh.id_of(area)));
        if query.waypoints {
            let ends = [query.from.position, query.to.position];
            line.pull(mesh, &query.profile, corridor, ends, &mut path.waypoints);
            let legs = path.waypoints.windows(2).map(|leg| leg[0].position.distance(leg[1].position));
            path.length = legs.fold(0.0, |length, leg| length + leg);
        }
        path
    }
}

#[cfg(test)]
#[path = "planner_test.rs"]
mod tests;
