//! Engineer nests: where the front is, each nest's verdict, and which nest an engineer gets.

mod entities;
mod explain;
mod front;
mod policy;
mod upkeep;
mod verdict;
mod what_if;

use std::sync::OnceLock;

use glam::Vec3;

pub use entities::{Bomb, Hint, HintKind, Nest, NestState};
pub use front::Front;
pub use policy::{Engineer, NoNest, Policy};
pub use verdict::{NestReport, Verdict};
pub(crate) use verdict::{STOCK_NO_DISTANCE, Survey};
pub use what_if::{Mark, MarkKind};

use crate::field::Metric;
use crate::mesh::AreaIndex;
use crate::settings::settings_group;

settings_group! {
    /// Which nest an engineer gets.
    pub struct NestSettings {
        /// How a nest is chosen: nearest, lists or stock.
        policy: Policy = Policy::Nearest;
        /// How the distance to the hatch is measured: route, stock, or auto for the policy's own.
        metric: Option<Metric> = None;
        /// How far ahead of the bomb the band of preferred nests begins.
        forward_range: f32 = 0.0, -1e12..=1e12;
        /// How far behind the bomb the band ends.
        backward_range: f32 = 3000.0, -1e12..=1e12;
        /// An empty nest in the band must be at least this far from the bomb, in a straight line.
        min_distance: f32 = 1300.0, -1e12..=1e12;
        /// Lets teleporting engineers take a nest ahead of the bomb when there is no other. Off keeps the game's
        /// pacing, where they wait until the bomb has passed a nest.
        teleport_ahead: bool = true;
        /// Under the nearest policy, the seconds that an engineer's buildings must have been whole before he moves up.
        move_up_delay: f32 = 5.0, 0.0..=1e4;
        /// The seconds for which the nearest policy passes over a nest that a bot gave up on.
        nest_cooldown: f32 = 30.0, 0.0..=1e4;
    }
}

impl NestSettings {
    /// The metric that is set, or else the policy's own.
    pub fn metric_in_use(&self) -> Metric {
        self.metric.unwrap_or(if self.policy == Policy::Stock { Metric::Stock } else { Metric::Route })
    }
}

/// The nests, hints and bombs of a world, with what is worked out from them and kept until it changes.
#[derive(Debug, Default)]
pub(crate) struct Nests {
    list: Vec<Nest>,
    hints: Vec<Hint>,
    bombs: Vec<Bomb>,
    /// Origins with the time their cool-down ends. Not indices, so that it outlasts a fresh list of the same nests.
    cooling: Vec<(Vec3, f64)>,
    nest_areas: OnceLock<Vec<Option<AreaIndex>>>,
    /// The front with no bomb: by route, by route without blocking, and by the stock metric.
    far_fronts: [OnceLock<f32>; 3],
    cut_off: OnceLock<bool>,
    front: OnceLock<Front>,
}

impl Nests {
    pub(crate) fn new_round(&mut self) {
        self.cooling.clear();
    }

    /// Call after the bombs or the settings change.
    pub(crate) fn forget_front(&mut self) {
        self.cut_off.take();
        self.front.take();
    }

    /// Call after the distances, the blocked areas or the spawn rooms change.
    pub(crate) fn forget_places(&mut self) {
        self.nest_areas.take();
        self.far_fronts = Default::default();
        self.forget_front();
    }
}
