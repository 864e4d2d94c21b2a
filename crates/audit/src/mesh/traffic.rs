//! How much of the bots' walking goes over each link.

use navwise_core::{Area, Link};

use super::network::Network;
use crate::words::percent;

/// How many goals are sampled. Each costs a flood of the whole mesh.
const GOALS: usize = 32;
/// A link that this share of all walks takes is one that bots really use. The average link has about half of it.
const BUSY: f32 = 0.02;

/// The use that bots make of a link or an area. The greater one is ranked first.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Load {
    /// It lies on a route from a robot spawn to the hatch.
    pub(super) on_route: bool,
    /// The share of the walks between two random places that take it.
    pub(super) share: f32,
}

impl Load {
    pub(super) fn is_busy(self) -> bool {
        self.on_route || self.share >= BUSY
    }

    pub(super) fn max(self, other: Self) -> Self {
        Self { on_route: self.on_route || other.on_route, share: self.share.max(other.share) }
    }

    /// A sentence with a space before it; empty if nobody passes.
    pub(super) fn in_words(self) -> String {
        match self {
            Self { on_route: true, .. } => " It lies on the robots' route to the hatch.".into(),
            Self { share, .. } if share < 0.001 => String::new(),
            Self { share, .. } => format!(" About {} of all walks pass here.", percent(share.into())),
        }
    }
}

/// In square units, and at least 1.
pub(super) fn floor_size(area: Area) -> f32 {
    let size = (area.quad().se - area.quad().nw).abs();
    (size.x * size.y).max(1.0)
}

/// The load of every link, by [`Link::index`].
pub(super) struct Traffic(Vec<Load>);

impl Traffic {
    /// Walks start and end all over the floor of `ground`. `routes` are the robots' links, as pairs of area indices.
    pub(super) fn new(network: &Network, ground: &[bool], routes: &[[usize; 2]]) -> Self {
        let size = |area: &Area| if ground[area.index()] { floor_size(*area) } else { 0.0 };
        let sizes: Vec<f32> = network.areas.iter().map(size).collect();
        let total: f64 = sizes.iter().copied().map(f64::from).sum();
        let links = network.areas.iter().map(|area| area.links().len()).sum();
        // Per link: the floor whose walks take it, summed over the goals, and the most for one goal.
        let (mut flows, mut passing) = (vec![[0f32; 2]; links], Vec::new());
        let (mut covered, mut drawn) = (0.0, 0);
        for &goal in &network.areas {
            covered += f64::from(sizes[goal.index()]);
            let due = (covered / total * GOALS as f64).round() as usize;
            let times = due - std::mem::replace(&mut drawn, due);
            if times == 0 {
                continue;
            }
            passing.clone_from(&sizes);
            for [from, link, to] in network.priced.walks_to(goal).steps() {
                passing[to] += passing[from];
                let [sum, most] = flows[link];
                flows[link] = [sum + passing[from] * times as f32, most.max(passing[from])];
            }
        }
        // Every walk to a goal ends on the few links around it, so each link's busiest goal is left out.
        let share = |[sum, most]: [f32; 2]| (sum - most) / (total as f32 * (GOALS - 1) as f32).max(1.0);
        let mut loads: Vec<_> =
            flows.into_iter().map(|flow| Load { on_route: false, share: share(flow) }).collect();
        for &[from, to] in routes {
            let links = network.areas[from].links().filter(|link| link.to.index() == to);
            links.for_each(|link| loads[link.index].on_route = true);
        }
        Self(loads)
    }

    pub(super) fn of_link(&self, link: &Link) -> Load {
        self.0[link.index]
    }

    /// The walks that leave an area.
    pub(super) fn of_area(&self, area: Area) -> Load {
        area.links().map(|link| self.of_link(&link)).fold(Load::default(), |sum, load| Load {
            on_route: sum.on_route || load.on_route,
            share: sum.share + load.share,
        })
    }
}
