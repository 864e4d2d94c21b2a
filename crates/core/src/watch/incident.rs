//! What the journal keeps.

use glam::Vec3;

use super::wave::cause::Cause;
use crate::mesh::AreaId;
use crate::named::named_enum;
use crate::player::Team;

named_enum! {
    /// What happened to a bot.
    pub enum IncidentKind {
        /// A stuck was charged to an area.
        Stuck = "stuck",
        /// It died.
        Death = "death",
        /// It gave up on its goal.
        GiveUp = "give_up",
        /// It kept a wave from going on.
        Stall = "stall",
    }
}

/// Something that happened to a bot, and where.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Incident {
    /// What happened.
    pub kind: IncidentKind,
    /// Where its feet were.
    pub position: Vec3,
    /// The area there; `None` off the mesh.
    pub area: Option<AreaId>,
    /// Its team.
    pub team: Team,
    /// The likeliest cause of a stall.
    pub cause: Option<Cause>,
}

impl Incident {
    /// An incident with these fields, and no cause.
    pub fn new(kind: IncidentKind, position: Vec3, area: Option<AreaId>, team: Team) -> Self {
        Self { kind, position, area, team, cause: None }
    }
}
