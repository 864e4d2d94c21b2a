//! Where to put a trapped robot: along the route that the game would plan for it.

use glam::Vec3;

use super::memory::Memory;
use super::reach::from_robots_spawn;
use super::state::Watch;
use crate::error::{Result, finite};
use crate::field::{Field, WalkGraph};
use crate::level::Level;
use crate::mesh::{AreaId, AreaIndex, Edge, Via};
use crate::nest::Nests;
use crate::player::BotId;

/// A robot that is teleported keeps its old path for up to this many seconds, and would walk straight back.
pub const HOLD_SECONDS: f32 = 5.0;

/// What a `func_nav_avoid` multiplies the cost of an area by. A `func_nav_prefer` divides by it.
const VOLUME_FACTOR: f32 = 25.0;
/// Volumes stack, but past this many, single precision could no longer tell the areas behind them apart.
const MOST_VOLUMES: i32 = 2;

/// What the map's entities make of one robot's route.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct RouteHints {
    /// Where a `func_nav_prerequisite` sends it, in place of the hatch.
    pub goal: Option<Vec3>,
    /// The areas in each `func_nav_avoid` that it heeds. An area in two volumes is listed twice.
    pub avoided: Vec<AreaId>,
    /// The same for each `func_nav_prefer`.
    pub preferred: Vec<AreaId>,
}

/// A point on a robot's way. The robot must not be moved past a gate that stands between two of them.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// Where its feet would be.
    pub position: Vec3,
    /// It may be put here, if it fits.
    pub is_target: bool,
}

/// The game's costs to one goal.
struct Route<'a> {
    level: &'a Level,
    /// For each area, its avoid volumes less its prefer volumes.
    volumes: Vec<i32>,
    costs: Field,
}

impl<'a> Route<'a> {
    fn new(level: &'a Level, hints: &RouteHints, goal: Vec3, blocked: &[bool]) -> Result<Self> {
        let mut volumes = vec![0; level.mesh().area_count()];
        for (areas, change) in [(&hints.avoided, 1), (&hints.preferred, -1)] {
            for &area in areas {
                volumes[level.mesh().index_of(area)?.get()] += change;
            }
        }
        let mut route = Self { level, volumes, costs: Field::default() };
        let graph = WalkGraph::priced(level.mesh(), |edge| route.cost(edge));
        route.costs = graph.flood(level.any_area_at(goal).as_slice(), blocked);
        Ok(route)
    }

    fn cost(&self, edge: &Edge) -> Option<f32> {
        let volumes = self.volumes[edge.to.get()].clamp(-MOST_VOLUMES, MOST_VOLUMES);
        let factor = (0..volumes.abs()).fold(1.0, |factor, _| factor * VOLUME_FACTOR);
        let cost = if volumes < 0 { edge.length / factor } else { edge.length * factor };
        self.level.settings().movement.walks(edge).then_some(cost)
    }

    fn next(&self, area: AreaIndex) -> Option<AreaIndex> {
        let links = self.level.mesh().edges(area).iter().filter_map(|edge| Some((edge.to, self.cost(edge)?)));
        self.costs.downhill(area, links)
    }

    /// The middle of the opening between two areas. A line between their centres could pass beside a door there.
    fn portal(&self, from: AreaIndex, to: AreaIndex) -> Option<Vec3> {
        let mesh = self.level.mesh();
        let Via::Side(side) = mesh.edges(from).iter().find(|edge| edge.to == to)?.via else { return None };
        let [low, high] = mesh.quads[from].portal(side, &mesh.quads[to]);
        Some(low.midpoint(high))
    }

    /// The area that the robot was last on. From a pit it is the nearest that robots use, on this side of any gate.
    fn start(&self, memory: &Memory, position: Vec3) -> Option<AreaIndex> {
        let (mesh, reach) = (self.level.mesh(), self.level.settings().watch.rescue_distance);
        if let Some(area) = memory.area.filter(|_| memory.has_route(self.level)) {
            return self.costs.get(area).map(|_| area);
        }
        let from_spawn = from_robots_spawn(self.level);
        let is_used = |area| {
            self.costs.get(area).is_some()
                && from_spawn.as_ref().is_none_or(|walks| walks.get(area).is_some())
        };
        mesh.nearest(position, reach, |area| is_used(area) && self.volumes[area.get()] <= 0)
            .or_else(|| mesh.nearest(position, reach, is_used))
    }
}

impl Watch {
    pub(crate) fn spots(
        &self,
        level: &Level,
        nests: &Nests,
        bot: BotId,
        hints: &RouteHints,
    ) -> Result<Vec<Spot>> {
        level.need_mesh()?;
        hints.goal.map(|goal| finite(goal, "the goal's position")).transpose()?;
        let (mesh, settings, memory) = (level.mesh(), level.settings(), &self.robots[bot.index()]);
        let Some(robot) = memory.living(level) else { return Ok(Vec::new()) };
        let nest = robot.nest.filter(|_| !robot.carrier).and_then(|nest| Some(nests.get(nest).ok()?.origin));
        let Some(goal) = hints.goal.or(nest).or(level.hatch()) else { return Ok(Vec::new()) };
        let route = Route::new(level, hints, goal, level.blocked().flags(Some(robot.team)))?;
        let Some(start) = route.start(memory, robot.position) else { return Ok(Vec::new()) };

        // The bottom of a robot's box is flat, so on a slope it would be in the ground without the lift.
        let spot = |floor: Vec3, is_target| Spot {
            position: floor + Vec3::Z * settings.movement.step_height,
            is_target,
        };
        // What a robot is wedged on or has fallen past is no gate, so its way begins at the area.
        let is_elsewhere = memory.area != Some(start) || !memory.is_on_mesh || memory.is_wedged(level);
        let mut spots = Vec::from_iter((!is_elsewhere).then(|| spot(robot.position, false)));
        let (mut origin, mut previous) = (robot.position, start);
        for area in
            std::iter::successors(Some(start), |&area| route.next(area)).skip(usize::from(!is_elsewhere))
        {
            let center = mesh.centers[area];
            let is_passed = memory.must_leave_spawn && level.in_spawn_room(area, robot.team);
            if is_passed {
                origin = center;
            } else if center.distance(origin) > settings.watch.rescue_distance {
                // A winding route comes back within reach much further on, and that would be a short cut.
                return Ok(spots);
            }
            let is_bad = level.penalty(area).stucks > 0
                || level.in_spawn_room(area, robot.team.other())
                || (robot.carrier && level.hatch_area() == Some(area));
            spots
                .extend(route.portal(std::mem::replace(&mut previous, area), area).map(|at| spot(at, false)));
            spots.push(spot(center, !is_passed && !is_bad));
        }
        // This is for an engineer that is trapped in the nest's own area. The game teleports engineers there too.
        let nest =
            nest.filter(|&nest| nest == goal && nest.distance(origin) <= settings.watch.rescue_distance);
        spots.extend(nest.map(|nest| spot(nest, true)));
        Ok(spots)
    }
}

#[cfg(test)]
#[path = "route_test.rs"]
mod tests;
