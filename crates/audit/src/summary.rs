//! Adds up the outcomes along a route.

use navwise_core::AreaId;

use crate::{Cause, Outcome, Route, Step};

/// One policy on one route. Shares are of the route's length, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    /// Where a teleporting engineer gets no nest.
    pub starved_share: f64,
    /// Where it gets none although a usable one lies behind the bomb.
    pub avoidable_share: f64,
    /// Where it gets none after one other engineer has taken a nest, and after two have.
    pub starved_share_occupied: [f64; 2],
    /// Where a walking engineer's nest lies outside the band by route.
    pub outside_share: f64,
    /// How far outside those nests lie on average.
    pub outside_mean: f64,
    /// How far outside one can lie.
    pub outside_max: f32,
}

impl Figures {
    pub(crate) fn of(route: &Route, outcomes: &[Option<Outcome>]) -> Self {
        let at = |step: &Step| outcomes[step.index].unwrap_or_default();
        let starved = |occupied| route.share(|step| at(step).served <= occupied);
        let outside_share = route.mean(|step| at(step).outside_chance.into());
        Self {
            starved_share: starved(0),
            avoidable_share: route.share(|step| at(step).starved.is_some_and(Cause::is_avoidable)),
            starved_share_occupied: [starved(1), starved(2)],
            outside_share,
            outside_mean: route.mean(|step| at(step).outside_mean.into())
                / outside_share.max(f64::MIN_POSITIVE),
            outside_max: route.steps.iter().map(|step| at(step).outside_max).fold(0.0, f32::max),
        }
    }
}

/// Areas of a route that follow one another and are starved for one cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    /// Why.
    pub cause: Cause,
    /// Its share of the route.
    pub share: f64,
    /// Its step farthest from the hatch.
    pub first: Step,
    /// The step by which the bomb leaves it.
    pub last: Step,
    /// All its areas, in the mesh's order.
    pub areas: Vec<AreaId>,
}

impl Stretch {
    /// In the order in which the bomb meets them.
    pub(crate) fn all(route: &Route, outcomes: &[Option<Outcome>]) -> Vec<Self> {
        let cause = |at: usize| outcomes[route.steps[at].index].and_then(|outcome| outcome.starved);
        let onward =
            |at: usize| route.position(route.steps[at].next).filter(|&next| cause(next) == cause(at));
        let mut stretch_of: Vec<Option<usize>> = vec![None; route.steps.len()];
        let (mut stretches, length) = (Vec::new(), route.length());
        for (at, step) in route.steps.iter().enumerate() {
            let Some(cause) = cause(at) else { continue };
            // Walks only ever merge, so the steps of a stretch all lead to its last.
            let trail =
                std::iter::successors(Some(at), |&at| onward(at).filter(|_| stretch_of[at].is_none()));
            let trail: Vec<_> = trail.collect();
            let end = trail[trail.len() - 1];
            let number = stretch_of[end].unwrap_or_else(|| {
                let last = route.steps[end];
                stretches.push(Self { cause, share: 0.0, first: last, last, areas: Vec::new() });
                stretches.len() - 1
            });
            trail.into_iter().for_each(|at| stretch_of[at] = Some(number));
            let stretch = &mut stretches[number];
            stretch.share += f64::from(step.length) / length;
            stretch.areas.push(step.area);
            if step.distance > stretch.first.distance {
                stretch.first = *step;
            }
        }
        stretches.sort_by(|a, b| b.first.distance.total_cmp(&a.first.distance));
        stretches
    }
}
