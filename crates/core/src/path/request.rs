//! What a caller asks for, and the path that it gets.

use super::line::Waypoint;
use crate::bot::Place;
use crate::mesh::AreaId;
use crate::named::named_enum;

/// A path to find. Write `PathRequest { reserve: true, ..PathRequest::to(place) }` to keep the other defaults.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PathRequest {
    /// Where it should lead.
    pub goal: Place,
    /// Whether the bot's hazards are refused. If not, a deadly one is crossed only if there is no other way.
    pub avoid_hazards: bool,
    /// Whether the bot reserves the path in place of its last. It needs a number and a team for that.
    pub reserve: bool,
    /// Whether stucks, deaths and reservations cost nothing. Added costs, blocking and hazards still apply.
    pub ignore_penalties: bool,
    /// Whether waypoints and the length are wanted.
    pub waypoints: bool,
    /// The most areas to expand; `None` for the setting `search_budget`.
    pub budget: Option<u32>,
}

impl PathRequest {
    /// With waypoints and penalties, and reserving nothing.
    pub fn to(goal: impl Into<Place>) -> Self {
        Self {
            goal: goal.into(),
            avoid_hazards: false,
            reserve: false,
            ignore_penalties: false,
            waypoints: true,
            budget: None,
        }
    }
}

named_enum! {
    /// Why a path ends where it does.
    pub enum PathEnd {
        /// It is the cheapest way to the goal.
        Complete = "complete",
        /// There is no way through, or the goal is off the mesh; it ends as near the goal as the bot can get.
        NoWay = "no_way",
        /// The budget ran out; it ends as near the goal as the search got.
        BudgetSpent = "budget_spent",
        /// The bot is not on the mesh, and the path is empty.
        OffMesh = "off_mesh",
    }
}

/// A whole or partial path.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// Whether it gets there.
    pub end: PathEnd,
    /// Its links from centre to centre, with all multipliers and penalties.
    pub cost: f32,
    /// From the bot's own area on.
    pub areas: Vec<AreaId>,
    /// From the floor under the bot on.
    pub waypoints: Vec<Waypoint>,
    /// Along the waypoints.
    pub length: f32,
    /// How much of the budget was used.
    pub expanded: u32,
}

impl Default for Path {
    fn default() -> Self {
        Self {
            end: PathEnd::OffMesh,
            cost: 0.0,
            areas: Vec::new(),
            waypoints: Vec::new(),
            length: 0.0,
            expanded: 0,
        }
    }
}

impl Path {
    pub(super) fn clear(&mut self) {
        (self.end, self.cost, self.length, self.expanded) = (PathEnd::OffMesh, 0.0, 0.0, 0);
        self.areas.clear();
        self.waypoints.clear();
    }
}
