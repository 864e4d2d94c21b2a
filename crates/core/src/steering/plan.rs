//! What a server tells of engineers' buildings, and the plan that it gets.

/// A range that covers any map. No operator would choose this exact number, so a server can tell its own values
/// from theirs.
pub const WIDE_RANGE: f32 = 1_048_576.0;

/// The buildings of the engineer that owns a nest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Buildings {
    /// Its sentry stands at this nest, or the nest has no hint for one, and none of its buildings is still going up.
    pub finished: bool,
    /// One of its buildings, anywhere, is below full health.
    pub damaged: bool,
    /// The nest has a teleporter hint, and the engineer has no teleporter there.
    pub lacks_teleporter: bool,
    /// A number that stays with the engineer from its spawn to its death, and that no other living engineer has.
    pub life: u32,
}

/// What to do to the game until the next step.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The nest for the next engineer that asks.
    pub offer: Option<usize>,
    /// Every other empty nest is to be masked. Only in the mode on, and not under the stock policy or in the short
    /// trial after an offer has gone untaken. On a mesh without stock distances, the game also chooses whenever there
    /// is no offer that every engineer accepts.
    pub masks: bool,
    /// A teleporting engineer will refuse the offer.
    pub walkers_only: bool,
    /// `backward_range` sends an engineer to the offer. It depends on where the bombs are, so step when they move.
    pub evicts: bool,
    /// An engineer has just finished building: destroy what stands on the [stale nests](crate::World::stale_nests).
    pub destroys_stale: bool,
    /// The value for the game's cvar.
    pub forward_range: f32,
    /// The value for the game's cvar.
    pub backward_range: f32,
    /// The value for the game's cvar.
    pub min_distance: f32,
}
