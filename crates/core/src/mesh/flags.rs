//! The attribute bits that a mesh stores for each area.

/// The engine's bits, as in [`Area::flags`](crate::Area::flags).
pub mod area_flags {
    /// The area is crouched through.
    pub const CROUCH: u32 = 0x1;
    /// The area is entered with a jump.
    pub const JUMP: u32 = 0x2;
    /// Paths cross the middle of the area's shared edges, and a follower does not step aside on it.
    pub const PRECISE: u32 = 0x4;
    /// A rise at the area's edge is walked, and a follower does not jump on it.
    pub const NO_JUMP: u32 = 0x8;
    /// A link into the area costs `avoid_multiplier` times as much.
    pub const AVOID: u32 = 0x80;
    /// A rise at the area's top or foot is walked.
    pub const STAIRS: u32 = 0x1000;
}
