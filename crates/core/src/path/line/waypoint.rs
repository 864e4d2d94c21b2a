//! The points of a line.

use glam::Vec3;

use crate::geometry::Side;
use crate::mesh::{AreaId, Crossing};
use crate::named::named_enum;

named_enum! {
    /// How a bot leaves a waypoint.
    pub enum Move {
        /// On foot.
        Walk = "walk",
        /// With a jump, up a ledge of a step's height or more, or over a gap.
        Jump = "jump",
        /// Over a ledge of a step's height or more.
        Drop = "drop",
        /// On a ladder, which ends at the next waypoint.
        Climb = "climb",
    }
}

/// A point at which a path starts, turns, ends, or is not simply walked.
///
/// Unless the bot is a point, the waypoint after a jump or a drop is its landing, a drop's waypoint hangs in the air
/// past the ledge, a ladder has a waypoint on the floor at each end, and so has each end of a crouch.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// On the floor, at the end of a ladder, or past a ledge.
    pub position: Vec3,
    /// The area that the path goes on in.
    pub area: AreaId,
    /// How it goes on.
    pub leave_by: Move,
    /// Whether the jump is over a gap, so that it needs a run-up.
    pub over_gap: bool,
    /// Whether the bot must crouch on the way to the next waypoint.
    pub crouch: bool,
    /// For a climb, up or down: the way that the bot faces on the ladder.
    pub facing: Option<Side>,
}

impl Waypoint {
    pub(super) fn new(
        position: Vec3,
        area: AreaId,
        (crossing, side): (Crossing, Side),
        crouch: bool,
    ) -> Self {
        Self {
            position,
            area,
            leave_by: match crossing {
                Crossing::Walk => Move::Walk,
                Crossing::Jump | Crossing::Gap => Move::Jump,
                Crossing::Drop => Move::Drop,
                Crossing::Ladder => Move::Climb,
            },
            over_gap: crossing == Crossing::Gap,
            crouch,
            facing: (crossing == Crossing::Ladder).then_some(side),
        }
    }

    /// Appends itself, in place of a plain waypoint at the same position.
    pub(super) fn append_to(self, list: &mut Vec<Self>) {
        match list.last_mut() {
            Some(last) if last.position == self.position && last.leave_by == Move::Walk => *last = self,
            _ => list.push(self),
        }
    }
}
