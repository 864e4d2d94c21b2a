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

/// TF2's bits, as in [`World::tf_flags`](crate::World::tf_flags).
pub mod tf_flags {
    /// The area lies in one of RED's spawn rooms.
    pub const SPAWN_ROOM_RED: u32 = 0x2;
    /// It lies in one of BLU's.
    pub const SPAWN_ROOM_BLUE: u32 = 0x4;
    /// It lies in a spawn room, and has a link out of it.
    pub const SPAWN_ROOM_EXIT: u32 = 0x8;
    /// It lies outside the spawn rooms, and robots reach it from theirs with no jump, so the bomb may be left there.
    pub const BOMB_CAN_DROP_HERE: u32 = 0x800_0000;
}
