//! The links that one profile can take, packed with their costs.

use crate::astar::Rows;
use crate::mesh::{AreaIndex, Edge, Mesh};

#[derive(Debug)]
pub(super) struct Graph {
    /// Where each area's run of `steps` starts, and one past the last.
    first: Vec<u32>,
    steps: Vec<(AreaIndex, f32)>,
}

impl Graph {
    /// A link whose cost is `None` is left out.
    pub(super) fn new(mesh: &Mesh, cost: impl Fn(&Edge) -> Option<f32>) -> Self {
        let mut first = Vec::with_capacity(mesh.area_count() + 1);
        let mut steps = Vec::with_capacity(mesh.indices().map(|area| mesh.edges(area).len()).sum());
        for area in mesh.indices() {
            first.push(steps.len() as u32);
            steps.extend(mesh.edges(area).iter().filter_map(|edge| Some((edge.to, cost(edge)?))));
        }
        first.push(steps.len() as u32);
        Self { first, steps }
    }

    /// The same links, turned around.
    pub(super) fn reversed(&self) -> Self {
        // Count each run, then fill it from its end.
        let mut first = vec![0u32; self.first.len()];
        self.steps.iter().for_each(|&(to, _)| first[to] += 1);
        for area in 1..first.len() {
            first[area] += first[area - 1];
        }
        let mut steps = self.steps.clone();
        for from in self.areas() {
            for &(to, cost) in self.steps(from) {
                first[to] -= 1;
                steps[first[to] as usize] = (from, cost);
            }
        }
        Self { first, steps }
    }

    /// The links in rows, each with its cost changed by `price`.
    pub(super) fn rows(&self, price: impl Fn(f32) -> f32) -> Rows {
        let links = self.areas().flat_map(|from| self.steps(from).iter().map(move |&step| (from, step)));
        Rows::new(self.areas().len(), links.map(|(from, (to, cost))| (from, to, price(cost))))
    }

    pub(super) fn areas(&self) -> impl ExactSizeIterator<Item = AreaIndex> + Clone + use<> {
        (0..self.first.len() as u32 - 1).map(AreaIndex)
    }

    #[inline]
    pub(super) fn steps(&self, from: AreaIndex) -> &[(AreaIndex, f32)] {
        &self.steps[self.first[from.get()] as usize..self.first[from.get() + 1] as usize]
    }

    /// One of an area's [steps](Self::steps).
    #[inline]
    pub(super) fn step(&self, from: AreaIndex, place: usize) -> (AreaIndex, f32) {
        self.steps[self.first[from.get()] as usize + place]
    }

    /// Lists `start` and the areas that it leads to, entering only those that `claim` accepts. It must accept none twice.
    pub(super) fn spread(
        &self,
        start: AreaIndex,
        found: &mut Vec<AreaIndex>,
        mut claim: impl FnMut(AreaIndex) -> bool,
    ) {
        found.clear();
        found.extend(Some(start).filter(|&start| claim(start)));
        let mut done = 0;
        while let Some(&area) = found.get(done) {
            done += 1;
            found.extend(self.steps(area).iter().map(|step| step.0).filter(|&to| claim(to)));
        }
    }

    /// The sets of areas that all lead to each other, by Kosaraju's algorithm. None leads to an earlier one.
    pub(super) fn components(&self, reversed: &Self) -> Vec<Vec<AreaIndex>> {
        let mut marked = vec![false; self.areas().len()];
        let (mut finished, mut stack) = (Vec::with_capacity(marked.len()), Vec::new());
        for root in self.areas() {
            if !std::mem::replace(&mut marked[root], true) {
                stack.push((root, self.steps(root).iter()));
            }
            while let Some((area, steps)) = stack.last_mut() {
                if let Some(&(to, _)) = steps.find(|step| !marked[step.0]) {
                    marked[to] = true;
                    stack.push((to, self.steps(to).iter()));
                } else {
                    finished.push(*area);
                    stack.pop();
                }
            }
        }
        let components = finished.into_iter().rev().map(|root| {
            let mut found = Vec::new();
            reversed.spread(root, &mut found, |area| std::mem::take(&mut marked[area]));
            found
        });
        components.filter(|found| !found.is_empty()).collect()
    }
}
