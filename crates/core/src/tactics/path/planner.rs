//! Finds the cheapest list of areas, or the one that ends nearest a goal that cannot be reached.

use super::chart::Chart;
use super::costs::{Charted, Custom, Multipliers, Tolls};
use super::patches::nearness;
use super::waypoints::Funnel;
use super::{Path, PathEnd};
use crate::mesh::{AreaIndex, Mesh};
use crate::tactics::Profile;
use crate::tactics::bot::Spot;
use crate::tactics::frontier::Frontier;

/// One path to find, with everything checked.
pub(super) struct Trip {
    pub(super) from: Spot,
    pub(super) to: Spot,
    pub(super) profile: Profile,
    pub(super) budget: u32,
    pub(super) waypoints: bool,
}

/// The last path, and the memory for the next.
#[derive(Debug, Default)]
pub(in crate::tactics) struct Planner {
    chart: Option<Box<Chart>>,
    pub(super) multipliers: Multipliers,
    corridor: Vec<AreaIndex>,
    funnel: Funnel,
    pub(super) path: Path,
}

impl Planner {
    /// Makes the chart for the settings' profile, unless it is there.
    pub(super) fn prepare(&mut self, mesh: &Mesh, profile: Profile) {
        if !self.chart.as_ref().is_some_and(|chart| chart.profile.prices_like(&profile)) {
            // The old one goes first, so that the two are never in memory together.
            self.chart = None;
            self.chart = Some(Box::new(Chart::new(mesh, profile)));
            let longest = mesh.area_count().min(1024) + 2;
            self.corridor.reserve(longest);
            self.funnel.reserve(longest);
            self.path.areas.reserve(longest);
            self.path.waypoints.reserve(longest);
        }
    }

    pub(super) fn plan(&mut self, frontier: &mut Frontier, tolls: &Tolls<'_>, trip: &Trip) {
        let Self { chart, multipliers, corridor, funnel, path } = self;
        path.clear();
        let (Some(chart), Some(start)) = (chart.as_deref_mut(), trip.from.area) else { return };
        let mesh = &*tolls.world.mesh;
        let bounded = trip.profile.is_bounded_by(&chart.profile);
        let target = choose_target(chart, bounded, tolls, start, trip.to);

        let (mut arrived, mut spent) = (false, false);
        let visit = |area, _| {
            arrived = area == target;
            spent = !arrived && path.expanded == trip.budget;
            path.expanded += u32::from(!arrived && !spent);
            !arrived && !spent
        };
        let usual = Charted { chart, tolls, target, bearings: chart.landmarks.bearings(target) };
        if multipliers.is_empty() && trip.profile.prices_like(&chart.profile) {
            frontier.explore(&usual, start, visit);
        } else {
            frontier.explore(&Custom { usual, profile: &trip.profile, multipliers, bounded }, start, visit);
        }

        let nearest =
            || frontier.reached().min_by_key(|&area| nearness(mesh, area, trip.to.position)).unwrap_or(start);
        let last = if arrived { target } else { nearest() };
        path.end = match (spent, Some(last) == trip.to.area) {
            (true, _) => PathEnd::BudgetSpent,
            (false, true) => PathEnd::Complete,
            (false, false) => PathEnd::NoWay,
        };
        path.cost = frontier.cost(last) + if last == target && last != start { tolls.of(last) } else { 0.0 };
        corridor.clear();
        corridor.extend(frontier.way_back(last));
        corridor.reverse();
        path.areas.extend(corridor.iter().map(|&area| mesh.id_of(area)));
        if trip.waypoints {
            funnel.pull(
                mesh,
                &trip.profile,
                corridor,
                [trip.from.position, trip.to.position],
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
    chart: &mut Chart,
    bounded: bool,
    tolls: &Tolls<'_>,
    start: AreaIndex,
    goal: Spot,
) -> AreaIndex {
    let (mesh, open) = (&*tolls.world.mesh, |area| area == start || tolls.of(area).is_finite());
    let target = match bounded {
        true => chart.lands.closest(mesh, &chart.graph, start, goal, open),
        false => goal.area.filter(|&area| open(area)).or_else(|| mesh.nearest(goal.position, f32::MAX, open)),
    };
    target.unwrap_or(start)
}

#[cfg(test)]
#[path = "planner_test.rs"]
mod tests;
