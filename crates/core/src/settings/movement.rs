//! What a bot can climb and drop.

use crate::mesh::{Edge, Via};
use crate::setting_group::settings_group;

settings_group! {
    /// What a bot can climb and drop; TF2's by default.
    pub struct MovementSettings {
        /// A rise of this much or more takes a jump.
        step_height: f32 = 18.0, 0.0..=1e4;
        /// A rise of this much or more cannot be climbed.
        jump_height: f32 = 72.0, 0.0..=1e4;
        /// The deepest drop that is taken.
        max_drop: f32 = 1000.0, 0.0..=1e5;
        /// The highest rise that the game's own flood from the hatch crosses.
        stock_jump_height: f32 = 45.0, 0.0..=1e4;
        /// How far a nest, a bomb or a bot may be from the mesh and still be on it.
        area_search_radius: f32 = 1000.0, 1.0..=1e5;
        /// How far the hatch may be from the mesh.
        hatch_search_radius: f32 = 500.0, 1.0..=1e5;
    }
}

impl MovementSettings {
    /// Whether a link with this rise can be walked.
    #[inline]
    pub fn allows(&self, rise: f32) -> bool {
        -self.max_drop <= rise && rise < self.jump_height
    }

    #[inline]
    pub(crate) fn walks(&self, edge: &Edge) -> bool {
        matches!(edge.via, Via::Ladder(_)) || self.allows(edge.rise)
    }
}
