//! What the journal keeps.

use glam::Vec3;

use crate::mesh::AreaId;
use crate::named::named_enum;
use crate::player::Team;

named_enum! {
    /// What happened to a bot.
    pub enum IncidentKind {
        /// A stuck was charged to an area.
        Stuck = "stuck",
        /// He died.
        Death = "death",
        /// He gave up on his goal.
        GiveUp = "give_up",
    }
}

/// Something that happened to a bot, and where.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Incident {
    /// What happened.
    pub kind: IncidentKind,
    /// Where his feet were.
    pub position: Vec3,
    /// The area there; `None` off the mesh.
    pub area: Option<AreaId>,
    /// His team.
    pub team: Team,
}

impl Incident {
    /// An incident with these fields.
    pub fn new(kind: IncidentKind, position: Vec3, area: Option<AreaId>, team: Team) -> Self {
        Self { kind, position, area, team }
    }
}
