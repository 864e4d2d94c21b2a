//! The ways in which the game, a map, a mission or a plugin stops a robot on purpose.

/// TF2's conditions: taunting, stunned, sapped, stunned by a gate's capture, and frozen.
const STUNNING_CONDITIONS: [usize; 5] = [7, 15, 50, 71, 87];
const FL_FROZEN: u32 = 1 << 5;
const FL_ATCONTROLS: u32 = 1 << 6;
const MOVETYPE_WALK: i32 = 2;
const MOVETYPE_LADDER: i32 = 9;
/// A gravity of 0 is the usual one. Missions make a robot fly with one just above that.
const FLYING_GRAVITY: f32 = 0.1;

/// The properties of a bot that may keep it from walking.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Restraints {
    /// A bit for each of TF2's first 96 conditions.
    pub conditions: [u32; 3],
    /// Its `FL_` bits, as SourceMod numbers them for all games.
    pub flags: u32,
    /// Its `m_MoveType`.
    pub move_type: i32,
    /// Its `m_flGravity`.
    pub gravity: f32,
    /// It is tied to another entity.
    pub has_parent: bool,
}

impl Restraints {
    /// It is stunned, sapped or taunting.
    pub fn is_stunned(&self) -> bool {
        STUNNING_CONDITIONS.iter().any(|number| self.conditions[number / 32] & (1 << (number % 32)) != 0)
    }

    /// It has been frozen, tied to another entity, or made to fly.
    pub fn is_frozen(&self) -> bool {
        self.flags & (FL_FROZEN | FL_ATCONTROLS) != 0
            || !matches!(self.move_type, MOVETYPE_WALK | MOVETYPE_LADDER)
            || (self.gravity != 0.0 && self.gravity < FLYING_GRAVITY)
            || self.has_parent
    }
}

#[cfg(test)]
#[path = "restraints_test.rs"]
mod tests;
