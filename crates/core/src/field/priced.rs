//! The cheapest walks to a goal under a caller's own costs, for the audit.

use super::distances::SHORTEST_STEP;
use super::walk::WalkGraph;
use crate::mesh::{Area, AreaIndex, Link, Mesh};

/// Marks an area with no next link.
const NONE: u32 = u32::MAX;

/// A mesh's links with a cost for each.
#[derive(Debug)]
pub struct PricedLinks<'a> {
    mesh: &'a Mesh,
    graph: WalkGraph,
    /// Where each area's run of `incoming` starts, and one past the last.
    first_incoming: Vec<u32>,
    incoming: Vec<Incoming>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Incoming {
    from: u32,
    /// Its place among the links of `from`.
    number: u32,
    cost: f32,
}

impl<'a> PricedLinks<'a> {
    /// A link whose cost is `None` is not taken. A cost must be finite.
    pub fn new(mesh: &'a Mesh, cost: impl Fn(Area<'a>, &Link<'a>) -> Option<f32>) -> Self {
        let (mut costs, mut first_incoming) = (Vec::new(), vec![0u32; mesh.area_count() + 1]);
        for area in mesh.areas() {
            for link in area.links() {
                let cost = cost(area, &link).map(|cost| cost.max(SHORTEST_STEP));
                first_incoming[link.to.index()] += u32::from(cost.is_some());
                costs.push(cost);
            }
        }
        for area in 0..mesh.area_count() {
            first_incoming[area + 1] += first_incoming[area];
        }
        // Each entry is now its run's end, and counts down to the start as the run is filled.
        let mut incoming = vec![Incoming::default(); first_incoming[mesh.area_count()] as usize];
        for from in mesh.indices() {
            for (number, edge) in (0..).zip(mesh.edges(from)) {
                let Some(cost) = costs[edge.index as usize] else { continue };
                first_incoming[edge.to] -= 1;
                incoming[first_incoming[edge.to] as usize] = Incoming { from: from.0, number, cost };
            }
        }
        let graph = WalkGraph::priced(mesh, |edge| costs[edge.index as usize]);
        Self { mesh, graph, first_incoming, incoming }
    }

    /// The indices of the areas from which a link that is taken leads to `area`.
    pub fn sources(&self, area: usize) -> impl Iterator<Item = usize> {
        self.links_into(area).iter().map(|link| link.from as usize)
    }

    fn links_into(&self, area: usize) -> &[Incoming] {
        &self.incoming[self.first_incoming[area] as usize..self.first_incoming[area + 1] as usize]
    }

    /// Every area's cheapest walk to `goal`.
    pub fn walks_to(&self, goal: Area<'_>) -> Walks<'a> {
        let goal = AreaIndex(goal.index() as u32);
        let costs = self.graph.flood(&[goal], &[]).0;
        let (mut next, mut order) = (vec![NONE; costs.len()], Vec::with_capacity(costs.len()));
        // Following the exact sums outward gives a tree even where a short link is lost in rounding a large cost.
        order.push(goal.0);
        let mut done = 0;
        while let Some(&area) = order.get(done) {
            done += 1;
            for link in self.links_into(area as usize) {
                let from = link.from as usize;
                if costs[from] == costs[area as usize] + link.cost
                    && next[from] == NONE
                    && link.from != goal.0
                {
                    next[from] = link.number;
                    order.push(link.from);
                }
            }
        }
        Walks { mesh: self.mesh, next, order }
    }
}

/// The walks of all areas to one goal.
#[derive(Debug)]
pub struct Walks<'a> {
    mesh: &'a Mesh,
    /// Per area: the place of its first link among its links.
    next: Vec<u32>,
    /// The goal, then every area with a walk, each after the one that it leads to.
    order: Vec<u32>,
}

impl<'a> Walks<'a> {
    /// The first link of an area's walk; `None` at the goal and where there is no walk.
    pub fn next(&self, area: Area<'a>) -> Option<Link<'a>> {
        area.links().nth(self.next[area.index()] as usize)
    }

    /// The areas from `start` to the goal; `None` if there is no walk.
    pub fn path(&self, start: Area<'a>) -> Option<Vec<Area<'a>>> {
        let areas: Vec<_> = std::iter::successors(Some(start), |&area| Some(self.next(area)?.to)).collect();
        (areas[areas.len() - 1].index() == self.order[0] as usize).then_some(areas)
    }

    /// Each area's first link, as the indices of the area, the link and the next area. An area comes before the one
    /// that it leads to, so that one pass can add up what flows along the walks.
    pub fn steps(&self) -> impl Iterator<Item = [usize; 3]> {
        self.order[1..].iter().rev().map(|&area| {
            let edge = &self.mesh.edges(AreaIndex(area))[self.next[area as usize] as usize];
            [area as usize, edge.index as usize, edge.to.get()]
        })
    }
}

#[cfg(test)]
#[path = "priced_test.rs"]
mod tests;
