//! Which entities are gates. The game blocks no area under a door that merely closes, a breakable, a mover or a prop,
//! so a server finds them with a trace.

use std::ops::RangeInclusive;

const SOLID_NONE: i32 = 0;
const FLAG_NOT_SOLID: u32 = 4;
/// The collision groups of debris, which players walk through.
const DEBRIS_GROUPS: RangeInclusive<i32> = 1..=3;

/// An entity in a bot's way, other than the world or a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Obstacle<'a> {
    /// Its class.
    pub classname: &'a str,
    /// Its `m_nSolidType`.
    pub solid_type: i32,
    /// Its `m_usSolidFlags`.
    pub solid_flags: u32,
    /// Its `m_CollisionGroup`.
    pub collision_group: i32,
    /// Its `m_iTeamNum`.
    pub team: i32,
}

impl Obstacle<'_> {
    /// Whether it stops a bot of the team with this number.
    pub fn is_gate_for(&self, team: i32) -> bool {
        let is_solid = self.solid_type != SOLID_NONE
            && self.solid_flags & FLAG_NOT_SOLID == 0
            && !DEBRIS_GROUPS.contains(&self.collision_group);
        let lets_own_team_pass = self.classname.starts_with("obj_")
            || matches!(self.classname, "func_respawnroomvisualizer" | "func_forcefield");
        let is_passed =
            self.classname.starts_with("tf_projectile") || (lets_own_team_pass && self.team == team);
        is_solid && !is_passed
    }
}

#[cfg(test)]
#[path = "gate_test.rs"]
mod tests;
