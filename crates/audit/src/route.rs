//! The ways that a bomb travels, each as a set of weighted areas.

use navwise_core::{Area, AreaId, Link, Vec3};

use crate::context::AuditContext;

/// Which areas a [`Route`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RouteKind {
    /// The bomb route: the shortest walks from the robots' enabled spawn points to the hatch.
    Shortest,
    /// The walks of a carrier that heeds the enabled nav volumes.
    Avoiding {
        /// The carrier's own tag, on maps that steer carriers by tags such as `bomb_carrier2`.
        tag: Option<String>,
    },
    /// Every area that robots can walk to and go on from to the hatch.
    Reachable,
}

/// One area of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// The area.
    pub area: AreaId,
    /// Its place in the mesh's areas.
    pub index: usize,
    /// The place of the area that the route goes on to.
    pub next: usize,
    /// Its centre, where the bomb is put.
    pub center: Vec3,
    /// Its route distance from the hatch.
    pub distance: f32,
    /// The length of its link toward the hatch, which is its weight.
    pub length: f32,
}

/// Areas outside spawn rooms that a bomb passes.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// How they were chosen.
    pub kind: RouteKind,
    /// In the mesh's order; never empty.
    pub steps: Vec<Step>,
}

impl Route {
    /// The bomb route, or all the areas with a route on a map that has no usable spawn.
    pub(crate) fn main(context: &AuditContext) -> Option<Self> {
        Self::following(context, RouteKind::Shortest, &context.next).or_else(|| Self::reachable(context))
    }

    /// The union of the walks from each spawn, given every area's next link.
    pub(crate) fn following(context: &AuditContext, kind: RouteKind, next: &[Option<Link>]) -> Option<Self> {
        let mut walked = vec![false; context.areas.len()];
        for start in &context.starts {
            let mut at = Some(start.index());
            while let Some(area) = at.filter(|&area| !walked[area]) {
                walked[area] = true;
                at = next[area].map(|link| link.to.index());
            }
        }
        Self::of(context, kind, next, &walked)
    }

    pub(crate) fn reachable(context: &AuditContext) -> Option<Self> {
        let starts = if context.starts.is_empty() { &context.areas } else { &context.starts };
        let reached = context.reach(starts, |area| context.distance[area.index()].is_some());
        Self::of(context, RouteKind::Reachable, &context.next, &reached)
    }

    fn of(context: &AuditContext, kind: RouteKind, next: &[Option<Link>], members: &[bool]) -> Option<Self> {
        let step = |area: &Area| {
            let (index, link) = (area.index(), next[area.index()]?);
            let (distance, length) = (context.distance[index]?, link.length);
            Some(Step {
                area: area.id(),
                index,
                next: link.to.index(),
                center: area.center(),
                distance,
                length,
            })
        };
        let areas =
            context.areas.iter().filter(|area| members[area.index()] && context.is_battlefield(**area));
        let route = Self { kind, steps: areas.filter_map(step).collect() };
        (route.length() > 0.0).then_some(route)
    }

    /// The sum of its steps' lengths.
    pub fn length(&self) -> f64 {
        self.steps.iter().map(|step| f64::from(step.length)).sum()
    }

    /// The mean of a value over its length.
    pub(crate) fn mean(&self, value: impl Fn(&Step) -> f64) -> f64 {
        self.steps.iter().map(|step| f64::from(step.length) * value(step)).sum::<f64>() / self.length()
    }

    /// The share of its length, from 0 to 1, on which something holds.
    pub fn share(&self, holds: impl Fn(&Step) -> bool) -> f64 {
        self.mean(|step| holds(step).into())
    }

    /// Whether it holds the area at this place in the mesh.
    pub fn contains(&self, index: usize) -> bool {
        self.position(index).is_some()
    }

    pub(crate) fn position(&self, index: usize) -> Option<usize> {
        self.steps.binary_search_by_key(&index, |step| step.index).ok()
    }
}
