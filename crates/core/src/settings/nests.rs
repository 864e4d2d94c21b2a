//! The settings that decide which nest an engineer gets.

use crate::named::named_enum;
use crate::setting_group::settings_group;

named_enum! {
    /// How a nest is chosen from the four lists.
    pub enum Policy {
        /// The lists in order, with the best nest of each.
        Nearest = "nearest",
        /// Any nest of the first list that is not empty: the rule as mappers know it.
        Lists = "lists",
        /// The game exactly.
        Stock = "stock",
    }
}

named_enum! {
    /// How the distance to the hatch is measured.
    pub enum Metric {
        /// The true shortest walk, around blocked areas.
        Route = "route",
        /// What TF2 computes, faults included.
        Stock = "stock",
    }
}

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
        /// Under the nearest policy, the seconds that an engineer's buildings must have been whole before it moves up.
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
