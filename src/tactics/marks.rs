//! What a team marks on the mesh: hazards and reservations.

use navwise_core::AreaId;
use navwise_core::tactics::Hazard;

use super::bot::{bot_id, optional_bot_id};
use crate::plumbing::*;

/// A hazard to every bot of the team.
pub const NAVWISE_HAZARD_DEADLY: i32 = 0;
/// One that a bot may ignore.
pub const NAVWISE_HAZARD_SMOKE: i32 = 1;

same_numbers! { NAVWISE_HAZARD_DEADLY = Hazard::Deadly, NAVWISE_HAZARD_SMOKE = Hazard::Smoke }

/// Marks an area as a NAVWISE_HAZARD to a team for so many seconds from now, unless it already is for longer.
///
/// With `spread`, so are the areas completely visible from it, which takes a mesh with visibility.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_hazard_mark(
    world: NavwiseWorld,
    team: i32,
    area: u32,
    kind: i32,
    seconds: f32,
    spread: i32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let kind = variant(Hazard::ALL, kind, "kind of hazard")?;
        done(world.mark_hazard(values::team(team)?, AreaId(area), kind, seconds, spread != 0))
    })
}

/// The seconds for which an area remains a hazard to a team; 0 if it is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_hazard_time_left(
    world: NavwiseWorld,
    team: i32,
    area: u32,
    ignores_smoke: i32,
    seconds: *mut f32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let out = output(seconds, "seconds")?;
        *out = world.hazard_time_left(values::team(team)?, AreaId(area), ignores_smoke != 0)?;
        Ok(NAVWISE_OK)
    })
}

/// Reserves areas for a bot in place of those it held; a `count` of 0 releases them.
///
/// This is for paths found elsewhere: navwise_path_find can reserve its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_reservation_set(
    world: NavwiseWorld,
    bot: i32,
    team: i32,
    areas: *const u32,
    count: usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let areas = items(areas, count, "areas")?.iter().copied().map(AreaId);
        done(world.reserve(bot_id(bot)?, values::team(team)?, areas))
    })
}

/// The number of bots of a team, other than `asker`, with a live reservation on an area. `asker` may be -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_reservation_count(
    world: NavwiseWorld,
    team: i32,
    area: u32,
    asker: i32,
    count: *mut u32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let out = output(count, "count")?;
        *out = world.reservations(values::team(team)?, AreaId(area), optional_bot_id(asker)?)?;
        Ok(NAVWISE_OK)
    })
}
