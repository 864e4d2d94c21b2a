//! Asking a world about its nests: verdicts, picks and upkeep.

use libc::c_char;
use navwise_core::{Engineer, NoNest, Verdict};

use crate::nest::state_bits;
use crate::plumbing::*;

/// An engineer that is about to teleport to its nest.
pub const NAVWISE_ENGINEER_TELEPORT: i32 = 0;
/// An engineer that walks from the spawn.
pub const NAVWISE_ENGINEER_WALK: i32 = 1;
/// An engineer that has teleported in and asks again. No nest counts as blocked for it.
pub const NAVWISE_ENGINEER_TELEPORTED: i32 = 2;

/// The map has switched the nest off.
pub const NAVWISE_VERDICT_DISABLED: i32 = 0;
/// An engineer owns it.
pub const NAVWISE_VERDICT_OCCUPIED: i32 = 1;
/// No area is near it.
pub const NAVWISE_VERDICT_OFF_MESH: i32 = 2;
/// It has no route to the hatch.
pub const NAVWISE_VERDICT_NO_ROUTE: i32 = 3;
/// In the band, but something stands where the engineer would teleport in.
pub const NAVWISE_VERDICT_BLOCKED: i32 = 4;
/// In the band, with abandoned buildings: list 1.
pub const NAVWISE_VERDICT_STALE: i32 = 5;
/// In the band, but too near the bomb.
pub const NAVWISE_VERDICT_TOO_CLOSE: i32 = 6;
/// In the band: list 2.
pub const NAVWISE_VERDICT_FREE: i32 = 7;
/// Further from the hatch than the band: list 3.
pub const NAVWISE_VERDICT_BEHIND: i32 = 8;
/// Any other nest: list 4.
pub const NAVWISE_VERDICT_AHEAD: i32 = 9;

/// The map has no nests.
pub const NAVWISE_REASON_NO_NESTS: i32 = 0;
/// All nests are switched off.
pub const NAVWISE_REASON_ALL_DISABLED: i32 = 1;
/// There is no hatch, or no area near it.
pub const NAVWISE_REASON_NO_HATCH: i32 = 2;
/// A nest would qualify, but something stands on it.
pub const NAVWISE_REASON_BLOCKED: i32 = 3;
/// The empty nests in the band are too near the bomb.
pub const NAVWISE_REASON_TOO_CLOSE: i32 = 4;
/// The empty nests lie outside the band, where this engineer may not go.
pub const NAVWISE_REASON_OUT_OF_BAND: i32 = 5;
/// Every usable nest has its engineer.
pub const NAVWISE_REASON_ALL_OCCUPIED: i32 = 6;
/// The enabled nests are off the mesh or have no route.
pub const NAVWISE_REASON_NO_ROUTE: i32 = 7;

same_numbers! {
    NAVWISE_ENGINEER_TELEPORT = Engineer::Teleport, NAVWISE_ENGINEER_WALK = Engineer::Walk,
    NAVWISE_ENGINEER_TELEPORTED = Engineer::Teleported,
    NAVWISE_VERDICT_DISABLED = Verdict::Disabled, NAVWISE_VERDICT_OCCUPIED = Verdict::Occupied,
    NAVWISE_VERDICT_OFF_MESH = Verdict::OffMesh, NAVWISE_VERDICT_NO_ROUTE = Verdict::NoRoute,
    NAVWISE_VERDICT_BLOCKED = Verdict::Blocked, NAVWISE_VERDICT_STALE = Verdict::Stale,
    NAVWISE_VERDICT_TOO_CLOSE = Verdict::TooClose, NAVWISE_VERDICT_FREE = Verdict::Free,
    NAVWISE_VERDICT_BEHIND = Verdict::Behind, NAVWISE_VERDICT_AHEAD = Verdict::Ahead,
    NAVWISE_REASON_NO_NESTS = NoNest::NoNests, NAVWISE_REASON_ALL_DISABLED = NoNest::AllDisabled,
    NAVWISE_REASON_NO_HATCH = NoNest::NoHatch, NAVWISE_REASON_BLOCKED = NoNest::Blocked,
    NAVWISE_REASON_TOO_CLOSE = NoNest::TooClose, NAVWISE_REASON_OUT_OF_BAND = NoNest::OutOfBand,
    NAVWISE_REASON_ALL_OCCUPIED = NoNest::AllOccupied, NAVWISE_REASON_NO_ROUTE = NoNest::NoRoute,
}

/// One nest as an engineer sees it now.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseNestReport {
    pub origin: NavwiseVec3,
    /// NAVWISE_NEST bits.
    pub state_bits: u32,
    /// A NAVWISE_VERDICT.
    pub verdict: i32,
    pub area: u32,
    /// Whether `distance` is valid.
    pub has_distance: i32,
    /// From the hatch, by the metric in force.
    pub distance: f32,
    /// Whether the pick could be this nest.
    pub candidate: i32,
}

fn asker(engineer: i32) -> Outcome<Engineer> {
    variant(Engineer::ALL, engineer, "kind of engineer")
}

/// Picks a nest for a NAVWISE_ENGINEER. It does not mark the nest occupied.
///
/// If there is none, the status is NAVWISE_NO_NEST and `reason` gets a NAVWISE_REASON. `reason` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_nest_pick(
    world: NavwiseWorld,
    engineer: i32,
    nest: *mut u32,
    reason: *mut i32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (nest, reason) = (output(nest, "nest")?, optional(reason, || output(reason, "reason"))?);
        Ok(answer(world.pick_nest(asker(engineer)?)?.map(|picked| *nest = picked as u32), reason))
    })
    .zero_on_error(nest)
    .zero_on_error(reason)
}

/// Tells whether navwise_nest_pick would find one, without drawing a random number. `reason` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_nest_probe(
    world: NavwiseWorld,
    engineer: i32,
    reason: *mut i32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let reason = optional(reason, || output(reason, "reason"))?;
        Ok(answer(world.probe_nest(asker(engineer)?)?, reason))
    })
    .zero_on_error(reason)
}

fn answer(pick: Result<(), NoNest>, reason: Option<&mut i32>) -> NavwiseStatus {
    let Err(why) = pick else { return NAVWISE_OK };
    reason.into_iter().for_each(|reason| *reason = why as i32);
    NAVWISE_NO_NEST
}

/// Lists every nest, by index, with its verdict.
///
/// - `engineer`: a NAVWISE_ENGINEER.
/// - `out`, `capacity`, `needed` (out): one report for each nest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_nest_reports(
    world: NavwiseWorld,
    engineer: i32,
    out: *mut NavwiseNestReport,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let list = List::new(out, capacity, needed)?;
        list.fill(world.nest_reports(asker(engineer)?)?.zip(world.nests()).map(|(report, nest)| {
            NavwiseNestReport {
                origin: nest.origin.into(),
                state_bits: state_bits(nest.state),
                verdict: report.verdict as i32,
                area: report.area.map_or(0, |id| id.0),
                has_distance: report.distance.is_some().into(),
                distance: report.distance.unwrap_or(0.0),
                candidate: report.candidate.into(),
            }
        }))
    })
    .zero_on_error(needed)
}

/// Says in words why a nest has its verdict, and what counts against picking it.
///
/// - `nest`: the nest's index.
/// - `engineer`: a NAVWISE_ENGINEER.
/// - `out`, `capacity`, `needed` (out): the text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_nest_explain(
    world: NavwiseWorld,
    nest: u32,
    engineer: i32,
    out: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        Text::new(out, capacity, needed)?.fill(&world.explain_nest(nest as usize, asker(engineer)?)?)
    })
    .empty_on_error(out, capacity, needed)
}

/// Gives the name of a NAVWISE_VERDICT, such as "too_close".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_verdict_name(
    verdict: i32,
    out: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    guard(|| Text::new(out, capacity, needed)?.fill(variant(Verdict::ALL, verdict, "verdict")?.name()))
        .empty_on_error(out, capacity, needed)
}

/// Explains a NAVWISE_REASON in words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_reason_explain(
    reason: i32,
    out: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    guard(|| Text::new(out, capacity, needed)?.fill(variant(NoNest::ALL, reason, "reason")?.explain()))
        .empty_on_error(out, capacity, needed)
}

/// Gives the nest that a nest's owner should move up to. The status is NAVWISE_NO_NEST if the owner should stay.
///
/// - `nest`: the index of the engineer's current nest.
/// - `engineer`: a NAVWISE_ENGINEER.
/// - `whole_for`: the seconds for which all its buildings have been at full health, or a negative number while one is
///   damaged.
/// - `next` (out): the index of the nest to move to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_nest_move_up(
    world: NavwiseWorld,
    nest: u32,
    engineer: i32,
    whole_for: f32,
    next: *mut u32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let next = output(next, "next")?;
        let whole_for = Some(whole_for).filter(|seconds| !seconds.is_finite() || *seconds >= 0.0);
        found(
            world.move_up(nest as usize, asker(engineer)?, whole_for)?.map(|nest| nest as u32),
            next,
            NAVWISE_NO_NEST,
        )
    })
    .zero_on_error(next)
}

/// Lists the nests whose buildings should be destroyed once an engineer has finished building.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_nest_stale(
    world: NavwiseWorld,
    out: *mut u32,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        List::new(out, capacity, needed)?.fill(world.stale_nests().map(|nest| nest as u32))
    })
    .zero_on_error(needed)
}

/// Makes the `nearest` policy skip a nest for `nest_cooldown` seconds, as after a bot gave up on it.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_nest_cool(world: NavwiseWorld, nest: u32) -> NavwiseStatus {
    with_world(world, |world| done(world.cool_nest(nest as usize)))
}
