//! What a server tells of a wave.

use glam::Vec3;

/// A wave as it is now.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Wave {
    /// A wave is being played.
    pub is_running: bool,
    /// The mission has paused the spawning of robots.
    pub is_paused: bool,
    /// The mission's file sets `ReverseWinConditions`.
    pub has_reverse_win_conditions: bool,
    /// A human is on the robots' team.
    pub has_human_invader: bool,
    /// A human is on the defenders' team.
    pub has_human_defender: bool,
    /// The server has not yet seen that the world matches the game, so nothing may be moved.
    pub is_unchecked: bool,
    /// Where the living defenders and their buildings are.
    pub defenders: Vec<Vec3>,
    /// The robots' tanks.
    pub tanks: Vec<Tank>,
    /// The enabled bombs that are away from home.
    pub bombs: Vec<WaveBomb>,
}

impl Wave {
    /// The players attack and the robots defend. Such a mission is left alone. Humans on the robots' team and none on
    /// the other are the sign of one whose file was not read.
    pub(super) fn is_reverse(&self) -> bool {
        self.has_reverse_win_conditions || (self.has_human_invader && !self.has_human_defender)
    }
}

/// A `tank_boss`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tank {
    /// A number that stays with it.
    pub id: i32,
    /// Its origin.
    pub position: Vec3,
    /// Its health.
    pub health: i32,
    /// The speed that the mission has given it.
    pub speed: f32,
}

/// An `item_teamflag` that is carried or dropped.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct WaveBomb {
    /// A number that stays with it.
    pub id: i32,
    /// Where it or its carrier is.
    pub position: Vec3,
    /// Nobody carries it.
    pub is_dropped: bool,
}

/// One icon on the wave's bar.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct WaveClass {
    /// The icon's name, which each robot has too. It is empty for an unused slot.
    pub icon: String,
    /// How many are left, living or yet to spawn.
    pub count: u32,
    /// The game's `MVM_CLASS_FLAG` bits.
    pub flags: u32,
}

impl WaveClass {
    const NORMAL: u32 = 1;
    const SUPPORT: u32 = 2;
    const MISSION: u32 = 4;

    /// The wave does not end until these are dead.
    pub(super) fn is_awaited(&self) -> bool {
        self.flags & Self::NORMAL != 0
    }

    pub(super) fn is_support(&self) -> bool {
        self.flags & (Self::SUPPORT | Self::MISSION) != 0
    }
}

#[cfg(test)]
#[path = "facts_test.rs"]
mod tests;
