//! What a bot can climb and drop.

use crate::mesh::{Agility, Crossing, Edge, Link, Obstacle, Via};
use crate::setting_group::settings_group;

settings_group! {
    /// What a bot can climb and drop; TF2's by default.
    pub struct MovementSettings {
        /// A rise of this much or more takes a jump.
        step_height: f32 = Agility::PLAYER.step_height, 0.0..=1e4;
        /// A rise of this much or more cannot be climbed.
        jump_height: f32 = Agility::PLAYER.jump_height, 0.0..=1e4;
        /// The widest gap between two linked areas that is jumped. A jump down reaches further.
        jump_length: f32 = Agility::PLAYER.jump_length, 0.0..=1e6;
        /// The deepest drop that is taken.
        max_drop: f32 = Agility::PLAYER.max_drop, 0.0..=1e5;
        /// The highest rise that the game's own flood from the hatch crosses.
        stock_jump_height: f32 = 45.0, 0.0..=1e4;
        /// How far a nest, a bomb or a bot may be from the mesh and still be on it.
        area_search_radius: f32 = 1000.0, 1.0..=1e5;
        /// How far the hatch may be from the mesh.
        hatch_search_radius: f32 = 500.0, 1.0..=1e5;
    }
}

impl MovementSettings {
    /// How a link is taken, or why it cannot be.
    pub fn crossing(&self, link: &Link<'_>) -> Result<Crossing, Obstacle> {
        self.agility().crossing(link.edge)
    }

    /// Whether the game's own bots plan over a link with this rise at its middle. They take no notice of a gap.
    #[inline]
    pub fn allows(&self, rise: f32) -> bool {
        -self.max_drop <= rise && rise < self.jump_height
    }

    /// The same for a link. The route distances go by this, since they foretell where the game's robots walk.
    #[inline]
    pub(crate) fn walks(&self, edge: &Edge) -> bool {
        matches!(edge.via, Via::Ladder(_)) || self.allows(edge.seam.rise)
    }

    #[inline]
    pub(crate) fn agility(&self) -> Agility {
        let Self { step_height, jump_height, jump_length, max_drop, .. } = *self;
        Agility { step_height, jump_height, jump_length, max_drop }
    }
}
