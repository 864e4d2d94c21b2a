//! petgraph's and pathfinding's A* in their best set-up.
//!
//! Both get packed links with every cost and penalty worked out beforehand, untimed. Both get the full straight line
//! as their estimate, although a short ladder can make that cost them the cheapest path.

use navwise_core::{Crossing, Link, MovementSettings, Vec3, World};
use petgraph::csr::Csr;

/// pathfinding needs ordered costs, and whole numbers are the quickest.
pub(crate) const WHOLE: f32 = 256.0;

pub(crate) struct Peers {
    pub(crate) centers: Vec<Vec3>,
    floats: Csr<(), f32>,
    wholes: Csr<(), u32>,
}

/// The rule, written out again so that it checks ours.
fn cost(world: &World, link: Link<'_>) -> Option<f32> {
    let effort = match MovementSettings::default().crossing(&link).ok()? {
        Crossing::Ladder => 3.0,
        Crossing::Jump | Crossing::Gap => 2.0,
        _ => 1.0,
    };
    let penalty = world.penalty(link.to.id()).unwrap();
    Some(link.length * effort + 1000.0 * penalty.stucks as f32 + 10.0 * penalty.deaths as f32)
}

impl Peers {
    pub(crate) fn new(world: &World) -> Self {
        let mesh = world.mesh();
        let (mut floats, mut wholes) =
            (Csr::with_nodes(mesh.area_count()), Csr::with_nodes(mesh.area_count()));
        for area in mesh.areas() {
            let mut links: Vec<_> =
                area.links().filter_map(|link| Some((link.to.index() as u32, cost(world, link)?))).collect();
            // Of two links to one area the graph keeps the first.
            links.sort_by(|a, b| a.1.total_cmp(&b.1));
            for (to, cost) in links {
                floats.add_edge(area.index() as u32, to, cost);
                wholes.add_edge(area.index() as u32, to, (cost * WHOLE).round() as u32);
            }
        }
        Self { centers: mesh.areas().map(|area| area.center()).collect(), floats, wholes }
    }

    pub(crate) fn petgraph(&self, from: usize, to: usize) -> Option<f32> {
        let goal = self.centers[to];
        let estimate = |area: u32| self.centers[area as usize].distance(goal);
        let found = petgraph::algo::astar(
            &self.floats,
            from as u32,
            |area| area == to as u32,
            |link| *link.weight(),
            estimate,
        );
        found.map(|(cost, _)| cost)
    }

    pub(crate) fn pathfinding(&self, from: usize, to: usize) -> Option<f32> {
        let goal = self.centers[to];
        let estimate = |&area: &u32| (self.centers[area as usize].distance(goal) * WHOLE) as u32;
        let found = pathfinding::prelude::astar(
            &(from as u32),
            |&area| self.steps(area),
            estimate,
            |&area| area == to as u32,
        );
        found.map(|(_, cost)| cost as f32 / WHOLE)
    }

    /// The true cheapest cost, by Dijkstra's algorithm.
    pub(crate) fn exact(&self, from: usize, to: usize) -> Option<f32> {
        let found = pathfinding::prelude::dijkstra(
            &(from as u32),
            |&area| self.steps(area),
            |&area| area == to as u32,
        );
        found.map(|(_, cost)| cost as f32 / WHOLE)
    }

    /// What a list of areas costs.
    pub(crate) fn cost_of(&self, areas: &[u32]) -> f32 {
        let cost = |pair: &[u32]| self.steps(pair[0]).find(|step| step.0 == pair[1]).expect("a link").1;
        areas.windows(2).map(cost).sum::<u32>() as f32 / WHOLE
    }

    pub(crate) fn steps(&self, area: u32) -> impl Iterator<Item = (u32, u32)> + use<'_> {
        self.wholes.neighbors_slice(area).iter().copied().zip(self.wholes.edges_slice(area).iter().copied())
    }
}
