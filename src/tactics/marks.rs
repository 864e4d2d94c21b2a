//! What a team marks on the mesh: hazards and reservations.

use navwise_core::AreaId;
use navwise_core::tactics::Hazard;

use super::bot::{bot_id, optional_bot_id};
use crate::plumbing::*;

/// A hazard that the team's paths cross only if there is no other way.
pub const NAVWISE_HAZARD_DEADLY: i32 = 0;
/// A hazard that a bot may ignore.
pub const NAVWISE_HAZARD_SMOKE: i32 = 1;

same_numbers! { NAVWISE_HAZARD_DEADLY = Hazard::Deadly, NAVWISE_HAZARD_SMOKE = Hazard::Smoke }

/// Marks an area as a hazard to a team, unless it is already marked for longer.
///
/// - `team`: the team that the hazard threatens.
/// - `area`: the area to mark.
/// - `kind`: a NAVWISE_HAZARD.
/// - `seconds`: how long it lasts, from now.
/// - `spread`: whether to mark the areas that are completely visible from `area` too. This needs a mesh with
///   visibility.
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

/// Gives the time for which an area remains a hazard to a team.
///
/// - `team`: the team that asks.
/// - `area`: the area.
/// - `ignores_smoke`: whether to count only deadly hazards.
/// - `seconds` (out): the time left, or 0 if the area is not a hazard.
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
    .zero_on_error(seconds)
}

/// Reserves areas for a bot, in place of those it held. This is for paths found elsewhere: navwise_path_find_segments
/// can reserve its own.
///
/// - `bot`: the bot's number, from 0 to 255.
/// - `team`: its team.
/// - `areas`, `count`: the ids of the areas. A `count` of 0 releases what the bot held.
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

/// Counts the bots of a team that have an unexpired reservation on an area.
///
/// - `team`: the team.
/// - `area`: the area.
/// - `asker`: the number of a bot to leave out, or -1.
/// - `count` (out): the number of bots.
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
    .zero_on_error(count)
}
