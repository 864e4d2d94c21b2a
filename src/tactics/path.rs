//! A bot's cheapest path.

use navwise_core::AreaId;
use navwise_core::tactics::{Move, PathEnd, PathRequest, Waypoint};

use super::bot::{NavwiseBot, NavwisePlace, read_bot};
use crate::plumbing::*;

/// The path is the cheapest way to the goal.
pub const NAVWISE_PATH_COMPLETE: i32 = 0;
/// There is no way through, or the goal is off the mesh; it ends as near the goal as the bot can get.
pub const NAVWISE_PATH_NO_WAY: i32 = 1;
/// The budget ran out; it ends as near the goal as the search got.
pub const NAVWISE_PATH_BUDGET_SPENT: i32 = 2;
/// The bot is not on the mesh, and the path is empty.
pub const NAVWISE_PATH_OFF_MESH: i32 = 3;

/// A segment is walked.
pub const NAVWISE_MOVE_WALK: i32 = 0;
/// With a jump, up a ledge or over a gap.
pub const NAVWISE_MOVE_JUMP: i32 = 1;
/// Down over a ledge.
pub const NAVWISE_MOVE_DROP: i32 = 2;
/// On a ladder, which ends at the next waypoint.
pub const NAVWISE_MOVE_CLIMB: i32 = 3;

same_numbers! {
    NAVWISE_PATH_COMPLETE = PathEnd::Complete, NAVWISE_PATH_NO_WAY = PathEnd::NoWay,
    NAVWISE_PATH_BUDGET_SPENT = PathEnd::BudgetSpent, NAVWISE_PATH_OFF_MESH = PathEnd::OffMesh,
    NAVWISE_MOVE_WALK = Move::Walk, NAVWISE_MOVE_JUMP = Move::Jump,
    NAVWISE_MOVE_DROP = Move::Drop, NAVWISE_MOVE_CLIMB = Move::Climb,
}

/// A path to find. Fill it with navwise_path_request_init.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavwisePathRequest {
    pub struct_size: u32,
    /// Where it should lead.
    pub goal: NavwiseVec3,
    /// The goal's area; 0 for the nearest.
    pub goal_area: u32,
    /// Whether the bot's hazards are refused. If not, a deadly one is crossed only if there is no other way.
    pub avoid_hazards: i32,
    /// Whether the bot reserves the path in place of its last. It needs a number and a team for that.
    pub reserve: i32,
    /// The most areas to expand; 0 for the setting `search_budget`.
    pub budget: u32,
    /// Whether stucks, deaths and reservations cost nothing. Added costs, blocking and hazards still apply.
    pub ignore_penalties: i32,
}

// SAFETY: it starts with `struct_size`, and holds only 4-byte numbers.
unsafe impl Options for NavwisePathRequest {}

impl Default for NavwisePathRequest {
    fn default() -> Self {
        let struct_size = size_of::<Self>() as u32;
        Self {
            struct_size,
            goal: NavwiseVec3::default(),
            goal_area: 0,
            avoid_hazards: 0,
            reserve: 0,
            budget: 0,
            ignore_penalties: 0,
        }
    }
}

/// Multiplies the cost of the links into an area, for one path.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavwiseMultiplier {
    pub area: u32,
    /// From 1 to a million.
    pub multiplier: f32,
}

/// A path's outcome, cost and counts.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwisePath {
    /// A NAVWISE_PATH.
    pub end: i32,
    /// The length of its links from centre to centre, with all multipliers and penalties.
    pub cost: f32,
    /// Along the waypoints.
    pub length: f32,
    pub area_count: u32,
    pub waypoint_count: u32,
    /// How much of the budget was used.
    pub expanded: u32,
}

/// A point at which a path starts, turns, ends or is not simply walked, with the way to the next one.
///
/// Unless the bot is a point, the segment after a jump or a drop starts at its landing, a drop starts in the air past
/// the ledge, and a segment starts wherever a crouch starts or ends.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseSegment {
    pub position: NavwiseVec3,
    /// The area in which the path continues.
    pub area: u32,
    /// A NAVWISE_MOVE.
    pub leave_by: i32,
    /// Whether the jump is over a gap, so that it needs a run-up.
    pub over_gap: i32,
    /// Whether the bot must crouch.
    pub crouch: i32,
    /// For a climb, up or down: the level direction that the bot faces on the ladder, of length 1. Otherwise zero.
    pub facing: NavwiseVec3,
}

impl From<&Waypoint> for NavwiseSegment {
    fn from(waypoint: &Waypoint) -> Self {
        let facing = waypoint.facing.map(|side| side.direction().into()).unwrap_or_default();
        Self {
            position: waypoint.position.into(),
            area: waypoint.area.0,
            leave_by: waypoint.leave_by as i32,
            over_gap: waypoint.over_gap.into(),
            crouch: waypoint.crouch.into(),
            facing,
        }
    }
}

/// Fills a request with the defaults: it pays penalties and reserves nothing. `size` is
/// sizeof(NavwisePathRequest).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_path_request_init(
    request: *mut NavwisePathRequest,
    size: usize,
) -> NavwiseStatus {
    guard(|| options::init(request, size, "request"))
}

/// Finds a bot's cheapest path. The status is NAVWISE_PARTIAL if the path ends short of the goal, and NAVWISE_NO_AREA if
/// the bot is off the mesh. If a list does not fit, it is NAVWISE_ERROR_SHORT_BUFFER: `path` then has the counts, and
/// nothing is reserved.
///
/// - `bot`: the bot that is to walk.
/// - `request`: the goal and the options.
/// - `multipliers`, `multiplier_count`: extra costs for this path alone. They may be NULL and 0.
/// - `path` (out): how the path ends, its cost and its counts.
/// - `areas`, `area_capacity` (out): the ids of the path's areas, from the start on. They may be NULL and 0.
/// - `segments`, `segment_capacity` (out): the points to walk through. They may be NULL and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_path_find_segments(
    world: NavwiseWorld,
    bot: *const NavwiseBot,
    request: *const NavwisePathRequest,
    multipliers: *const NavwiseMultiplier,
    multiplier_count: usize,
    path: *mut NavwisePath,
    areas: *mut u32,
    area_capacity: usize,
    segments: *mut NavwiseSegment,
    segment_capacity: usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (bot, request) = (read_bot(world, bot)?, options::read(request, "request")?);
        let multipliers = items(multipliers, multiplier_count, "multipliers")?;
        let out = output(path, "path")?;
        let holder = bot.id.zip(bot.team).filter(|_| request.reserve != 0);
        let request = PathRequest {
            avoid_hazards: request.avoid_hazards != 0,
            // This layer reserves the path below, once it fits. The core sees `reserve` only to refuse a bot that cannot.
            reserve: request.reserve != 0 && holder.is_none(),
            ignore_penalties: request.ignore_penalties != 0,
            budget: (request.budget != 0).then_some(request.budget),
            ..PathRequest::to(NavwisePlace { area: request.goal_area, position: request.goal })
        };
        let multipliers = multipliers.iter().map(|given| (AreaId(given.area), given.multiplier));
        let path = world.find_path_with(&bot, &request, multipliers)?;
        *out = NavwisePath {
            end: path.end as i32,
            cost: path.cost,
            length: path.length,
            area_count: path.areas.len() as u32,
            waypoint_count: path.waypoints.len() as u32,
            expanded: path.expanded,
        };
        let areas = List::new(areas, area_capacity, &mut 0)?.fill(path.areas.iter().map(|area| area.0));
        List::new(segments, segment_capacity, &mut 0)?
            .fill(path.waypoints.iter().map(NavwiseSegment::from))?;
        areas?;
        let status = match path.end {
            PathEnd::Complete => NAVWISE_OK,
            PathEnd::OffMesh => NAVWISE_NO_AREA,
            _ => NAVWISE_PARTIAL,
        };
        holder.map(|(id, team)| world.reserve_last_path(id, team)).transpose()?;
        Ok(status)
    })
    .zero_on_error(path)
}
