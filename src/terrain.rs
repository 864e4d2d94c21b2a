//! The state that a map's entities add to its mesh: blocked areas, the hatch and spawn rooms.

use navwise_core::{AreaId, CaptureZone, Team, Vec3, World};

use crate::plumbing::*;

/// A `func_capturezone`, with its box in world space.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseCaptureZone {
    pub team: i32,
    pub mins: NavwiseVec3,
    pub maxs: NavwiseVec3,
}

/// Blocks or opens an area for one team, or with team 0 for both. Distances are recomputed when they are next asked
/// for, so a burst of changes is cheap.
///
/// Route distances avoid the areas that are blocked for BLU, the robots. A path or a search avoids those of the bot's
/// team, or those of either team if the bot has none.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_area_set_blocked_for(
    world: NavwiseWorld,
    area: u32,
    team: i32,
    blocked: i32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let teams: &[Team] = if team == 0 { &[Team::Red, Team::Blue] } else { &[values::team(team)?] };
        done(teams.iter().try_for_each(|&team| world.set_blocked_for(AreaId(area), team, blocked != 0)))
    })
}

/// Tells whether an area is blocked for one team.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_is_blocked_for(
    world: NavwiseWorld,
    area: u32,
    team: i32,
    blocked: *mut i32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let blocked = output(blocked, "blocked")?;
        *blocked = world.is_blocked_for(AreaId(area), values::team(team)?)?.into();
        Ok(NAVWISE_OK)
    })
    .zero_on_error(blocked)
}

/// Opens every area, for both teams.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_world_clear_blocked(world: NavwiseWorld) -> NavwiseStatus {
    with_world(world, |world| {
        world.clear_blocked();
        Ok(NAVWISE_OK)
    })
}

fn hatch_status(world: &World) -> NavwiseStatus {
    match (world.hatch(), world.hatch_area()) {
        (None, _) => NAVWISE_NO_HATCH,
        (_, None) => NAVWISE_NO_AREA,
        _ => NAVWISE_OK,
    }
}

fn place_hatch(world: &mut World, hatch: Option<Vec3>) -> Outcome {
    world.set_hatch(hatch)?;
    Ok(hatch_status(world))
}

/// Places the hatch, or removes it if `position` is NULL. The status is that of navwise_hatch_get.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_hatch_set(
    world: NavwiseWorld,
    position: *const NavwiseVec3,
) -> NavwiseStatus {
    with_world(world, |world| place_hatch(world, optional(position, || point(position, "position"))?))
}

/// Places the hatch as the game would, given all capture zones in entity order. The status is that of
/// navwise_hatch_get.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_hatch_set_from_zones(
    world: NavwiseWorld,
    zones: *const NavwiseCaptureZone,
    count: usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let zones = items(zones, count, "zones")?.iter();
        let zones =
            zones.map(|zone| CaptureZone { team: zone.team, mins: zone.mins.into(), maxs: zone.maxs.into() });
        place_hatch(world, CaptureZone::hatch(&zones.collect::<Vec<_>>()))
    })
}

/// Gives the hatch and its area. The status is NAVWISE_NO_HATCH if there is none, and NAVWISE_NO_AREA if it is off
/// the mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_hatch_get(
    world: NavwiseWorld,
    position: *mut NavwiseVec3,
    area: *mut u32,
) -> NavwiseStatus {
    with_world(world, |world| {
        *output(position, "position")? = world.hatch().unwrap_or_default().into();
        *output(area, "area")? = world.hatch_area().map_or(0, |id| id.0);
        Ok(hatch_status(world))
    })
    .zero_on_error(position)
    .zero_on_error(area)
}

/// Forgets all spawn points and spawn rooms.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_spawn_clear(world: NavwiseWorld) -> NavwiseStatus {
    with_world(world, |world| {
        world.clear_spawns();
        Ok(NAVWISE_OK)
    })
}

/// Adds an enabled `info_player_teamspawn`. Add them all, in entity order, before any spawn room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_spawn_add_point(
    world: NavwiseWorld,
    team: i32,
    position: *const NavwiseVec3,
) -> NavwiseStatus {
    with_world(world, |world| done(world.add_spawn_point(values::team(team)?, point(position, "position")?)))
}

/// Lists the points to test against the solids of an enabled `func_respawnroom`.
///
/// - `mins`, `maxs`: the corners of the box around the room, in world space.
/// - `out`, `capacity`, `needed` (out): the points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_spawn_room_probes(
    world: NavwiseWorld,
    mins: *const NavwiseVec3,
    maxs: *const NavwiseVec3,
    out: *mut NavwiseVec3,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (mins, maxs) = (point(mins, "mins")?, point(maxs, "maxs")?);
        List::new(out, capacity, needed)?
            .fill(world.spawn_room_probes(mins, maxs)?.into_iter().map(Into::into))
    })
    .zero_on_error(needed)
}

/// Adds a spawn room, which takes the team of its first spawn point. A room without one is not a spawn room, and the
/// status is NAVWISE_NOTHING.
///
/// - `mins`, `maxs`: the same box as for navwise_spawn_room_probes.
/// - `inside`, `count`: a flag for each of that call's points, set if the point is inside the room.
/// - `team` (out): the room's team.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_spawn_add_room(
    world: NavwiseWorld,
    mins: *const NavwiseVec3,
    maxs: *const NavwiseVec3,
    inside: *const i32,
    count: usize,
    team: *mut i32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (mins, maxs) = (point(mins, "mins")?, point(maxs, "maxs")?);
        let inside: Vec<bool> = items(inside, count, "inside")?.iter().map(|&flag| flag != 0).collect();
        let team = output(team, "team")?;
        found(world.add_spawn_room(mins, maxs, &inside)?.map(|team| team as i32), team, NAVWISE_NOTHING)
    })
    .zero_on_error(team)
}
