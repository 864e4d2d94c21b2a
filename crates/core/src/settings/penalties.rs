//! What stucks and deaths cost.

use crate::setting_group::settings_group;

settings_group! {
    /// What stucks and deaths cost.
    pub struct PenaltySettings {
        /// What each stuck of this round adds to the cost of entering an area, in units of path length.
        stuck_cost: f32 = 1000.0, 0.0..=1e6;
        /// What each death on this map adds to the cost of entering an area.
        death_cost: f32 = 10.0, 0.0..=1e6;
        /// The stucks in one round that make an area stuck-prone, so that searches and nest picks pass it over.
        stuck_prone_count: u32 = 2, 1..=1_000_000;
        /// The share of the stucks that path costs carry into each next round: 0 forgets them, and 0.5 halves them
        /// every round. Searches and nest picks always forget them.
        stuck_memory: f32 = 0.0, 0.0..=1.0;
    }
}
