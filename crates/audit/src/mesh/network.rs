//! The links that the game's bots plan over, and which areas they join.

use navwise_core::{Area, Link, Mesh, MovementSettings, PricedLinks};

use crate::context::is_walkable;

/// The game doubles the cost of a link that takes a jump.
const JUMP_COST: f32 = 2.0;

/// What the game's bots pay for a link; `None` if they refuse it.
pub(crate) fn game_cost(movement: &MovementSettings, link: &Link) -> Option<f32> {
    let effort = if link.rise >= movement.step_height { JUMP_COST } else { 1.0 };
    is_walkable(movement, link).then_some(link.length * effort)
}

/// A mesh as the game's bots plan on it. Tables of areas go by [`Area::index`].
pub(super) struct Network<'a> {
    pub(super) areas: Vec<Area<'a>>,
    pub(super) movement: &'a MovementSettings,
    /// The areas that a path may enter; `None` for all.
    open: Option<&'a [bool]>,
    pub(super) priced: PricedLinks<'a>,
}

impl<'a> Network<'a> {
    pub(super) fn new(mesh: &'a Mesh, movement: &'a MovementSettings, open: Option<&'a [bool]>) -> Self {
        let priced = PricedLinks::new(mesh, |from, link| {
            game_cost(movement, link)
                .filter(|_| open.is_none_or(|open| open[from.index()] && open[link.to.index()]))
        });
        Self { areas: mesh.areas().collect(), movement, open, priced }
    }

    /// Every link, with the area that it leaves.
    pub(super) fn links(&self) -> impl Iterator<Item = (Area<'a>, Link<'a>)> {
        self.areas.iter().flat_map(|&from| from.links().map(move |link| (from, link)))
    }

    pub(super) fn is_planned(&self, link: &Link) -> bool {
        self.open.is_none_or(|open| open[link.to.index()]) && game_cost(self.movement, link).is_some()
    }

    /// The areas that one planned link leads to.
    pub(super) fn targets(&self, area: usize) -> impl Iterator<Item = usize> {
        self.areas[area].links().filter(|link| self.is_planned(link)).map(|link| link.to.index())
    }

    /// The areas that `starts` lead to, themselves included.
    pub(super) fn reached_from(&self, starts: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut reached = vec![false; self.areas.len()];
        spread(starts, &mut reached, |area| self.targets(area));
        reached
    }

    /// The areas that lead to `goals`, themselves included.
    pub(super) fn leading_to(&self, goals: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut leading = vec![false; self.areas.len()];
        spread(goals, &mut leading, |area| self.priced.sources(area));
        leading
    }

    /// Sorts the areas that pass a test into the groups that planned links join, in either direction.
    pub(super) fn groups(&self, is_member: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let mut taken: Vec<_> = (0..self.areas.len()).map(|area| !is_member(area)).collect();
        let both_ways = |area| self.targets(area).chain(self.priced.sources(area));
        let groups = (0..self.areas.len()).map(|area| spread([area], &mut taken, both_ways));
        groups.filter(|group| !group.is_empty()).collect()
    }

    /// The sets of areas that all lead to each other, largest first, by Kosaraju's algorithm.
    pub(super) fn components(&self) -> Vec<Vec<usize>> {
        let (mut seen, mut finished) = (vec![false; self.areas.len()], Vec::new());
        let mut stack = Vec::new();
        for root in 0..self.areas.len() {
            stack.extend((!std::mem::replace(&mut seen[root], true)).then(|| (root, self.targets(root))));
            while let Some((area, targets)) = stack.last_mut() {
                match targets.find(|&to| !std::mem::replace(&mut seen[to], true)) {
                    Some(to) => stack.push((to, self.targets(to))),
                    None => {
                        finished.push(*area);
                        stack.pop();
                    }
                }
            }
        }
        seen.fill(false);
        let component = |area| spread([area], &mut seen, |area| self.priced.sources(area));
        let mut components: Vec<_> =
            finished.into_iter().rev().map(component).filter(|set| !set.is_empty()).collect();
        components.sort_by_key(|set| (std::cmp::Reverse(set.len()), set.iter().copied().min()));
        components
    }
}

/// Marks the unmarked areas that `starts` lead to, and lists them in the order in which it met them.
pub(super) fn spread<Next: Iterator<Item = usize>>(
    starts: impl IntoIterator<Item = usize>,
    marked: &mut [bool],
    neighbors: impl Fn(usize) -> Next,
) -> Vec<usize> {
    let mut is_new = |area: &usize| !std::mem::replace(&mut marked[*area], true);
    let (mut found, mut done) = (Vec::from_iter(starts.into_iter().filter(&mut is_new)), 0);
    while let Some(&area) = found.get(done) {
        done += 1;
        found.extend(neighbors(area).filter(&mut is_new));
    }
    found
}
