//! One area: its shape, neighbours, distances and penalties.

use navwise_core::{AreaId, Metric, Team};

use crate::mesh::NAVWISE_SIDE_LADDER;
use crate::plumbing::*;

/// The true shortest walk, around blocked areas.
pub const NAVWISE_METRIC_ROUTE: i32 = 0;
/// What TF2 computes, faults included.
pub const NAVWISE_METRIC_STOCK: i32 = 1;
/// The metric that the settings choose for nests.
pub const NAVWISE_METRIC_AUTO: i32 = -1;

same_numbers! { NAVWISE_METRIC_ROUTE = Metric::Route, NAVWISE_METRIC_STOCK = Metric::Stock }

/// An area as it is now.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseArea {
    /// The corner of least x and y.
    pub nw: NavwiseVec3,
    /// The corner of greatest x and y.
    pub se: NavwiseVec3,
    pub ne_z: f32,
    pub sw_z: f32,
    pub center: NavwiseVec3,
    /// NAVWISE_AREA bits.
    pub flags: u32,
    /// NAVWISE_TF bits. The spawn rooms, their exits and the bomb's places are worked out as in the game.
    pub tf_flags: u32,
    /// Whether it is blocked for either team.
    pub blocked: i32,
    /// Bit `1 << team` is set if it lies in that team's spawn room.
    pub spawn_room_teams: u32,
}

/// A one-way connection out of an area.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseLink {
    pub to: u32,
    /// A NAVWISE_SIDE.
    pub side: i32,
    /// From centre to centre, or the length of the ladder.
    pub length: f32,
    /// The step up at the shared edge; negative for a drop.
    pub rise: f32,
}

/// The stucks and deaths recorded in an area.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwisePenalty {
    /// In this round.
    pub stucks: u32,
    /// On this map.
    pub deaths: u32,
    /// What the stucks and deaths add to the cost of entering the area.
    pub cost: f32,
    pub stuck_prone: i32,
}

/// Finds the unblocked area whose floor is closest to `position`, strictly within `limit`, or gives NAVWISE_NO_AREA.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_nearest(
    world: NavwiseWorld,
    position: *const NavwiseVec3,
    limit: f32,
    area: *mut u32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (position, area) = (point(position, "position")?, output(area, "area")?);
        found(world.nearest_area(position, limit)?.map(|id| id.0), area, NAVWISE_NO_AREA)
    })
    .zero_on_error(area)
}

/// Describes an area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_info(
    world: NavwiseWorld,
    area: u32,
    info: *mut NavwiseArea,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (info, id) = (output(info, "info")?, AreaId(area));
        let area = world.mesh().area(id)?;
        let bit = |team: Team| world.in_spawn_room(id, team).map(|inside| u32::from(inside) << team as u32);
        let quad = area.quad();
        *info = NavwiseArea {
            nw: quad.nw.into(),
            se: quad.se.into(),
            ne_z: quad.ne_z,
            sw_z: quad.sw_z,
            center: area.center().into(),
            flags: area.flags(),
            tf_flags: world.tf_flags(id)?,
            blocked: world.is_blocked(id)?.into(),
            spawn_room_teams: bit(Team::Red)? | bit(Team::Blue)?,
        };
        Ok(NAVWISE_OK)
    })
    .zero_on_error(info)
}

/// Gives the point of an area's floor above or below `position`, after clamping the position to the area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_floor_point(
    world: NavwiseWorld,
    area: u32,
    position: *const NavwiseVec3,
    floor: *mut NavwiseVec3,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (position, floor) = (point(position, "position")?, output(floor, "floor")?);
        *floor = world.mesh().area(AreaId(area))?.quad().floor_point(position).into();
        Ok(NAVWISE_OK)
    })
    .zero_on_error(floor)
}

/// Lists the links out of an area: north, east, south, west, then ladders.
///
/// - `area`: the area that the links leave.
/// - `out`, `capacity`, `needed` (out): the links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_links(
    world: NavwiseWorld,
    area: u32,
    out: *mut NavwiseLink,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        List::new(out, capacity, needed)?.fill(world.mesh().area(AreaId(area))?.links().map(|link| {
            NavwiseLink {
                to: link.to.id().0,
                side: link.side.map_or(NAVWISE_SIDE_LADDER, |side| side as i32),
                length: link.length,
                rise: link.rise,
            }
        }))
    })
    .zero_on_error(needed)
}

/// Tells how much of `to` is visible from `from`, as a NAVWISE_SIGHT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_sight(
    world: NavwiseWorld,
    from: u32,
    to: u32,
    sight: *mut i32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (sight, mesh) = (output(sight, "sight")?, world.mesh());
        let (from, to) = (mesh.area(AreaId(from))?, mesh.area(AreaId(to))?);
        if !mesh.has_visibility() {
            return Err(navwise_core::Error::NoVisibility.into());
        }
        *sight = from.sight(to) as i32;
        Ok(NAVWISE_OK)
    })
    .zero_on_error(sight)
}

/// Gives an area's distance to the hatch by a NAVWISE_METRIC. If it has none, the status is NAVWISE_NO_HATCH or
/// NAVWISE_UNREACHABLE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_distance(
    world: NavwiseWorld,
    area: u32,
    metric: i32,
    distance: *mut f32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let distance = output(distance, "distance")?;
        let metric = match metric {
            NAVWISE_METRIC_AUTO => world.settings().nests.metric_in_use(),
            _ => variant(Metric::ALL, metric, "metric")?,
        };
        let missing = if world.hatch_area().is_some() { NAVWISE_UNREACHABLE } else { NAVWISE_NO_HATCH };
        found(world.distance(AreaId(area), metric)?, distance, missing)
    })
    .zero_on_error(distance)
}

/// Gives the next area on the shortest route to the hatch. The status is NAVWISE_NO_AREA at the hatch and where there
/// is no route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_next_toward_hatch(
    world: NavwiseWorld,
    area: u32,
    next: *mut u32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let next = output(next, "next")?;
        found(world.next_toward_hatch(AreaId(area))?.map(|id| id.0), next, NAVWISE_NO_AREA)
    })
    .zero_on_error(next)
}

/// Gives a team's walking distance from its nearest spawn point. The status is NAVWISE_UNREACHABLE if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_incursion(
    world: NavwiseWorld,
    area: u32,
    team: i32,
    distance: *mut f32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let distance = output(distance, "distance")?;
        found(world.incursion(AreaId(area), values::team(team)?)?, distance, NAVWISE_UNREACHABLE)
    })
    .zero_on_error(distance)
}

/// Lists the neighbours that a team can walk to from an area and that lie further from its spawn.
///
/// - `area`: the area to start from.
/// - `team`: the team.
/// - `out`, `capacity`, `needed` (out): the neighbours' ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_flow(
    world: NavwiseWorld,
    area: u32,
    team: i32,
    out: *mut u32,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        List::new(out, capacity, needed)?.fill(world.flow(AreaId(area), values::team(team)?)?.map(|id| id.0))
    })
    .zero_on_error(needed)
}

/// Charges one stuck to an area. It always counts, because it belongs to no bot's stuck episode.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_area_record_stuck(world: NavwiseWorld, area: u32) -> NavwiseStatus {
    with_world(world, |world| done(world.record_stuck(AreaId(area))))
}

/// Charges one death to an area.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_area_record_death(world: NavwiseWorld, area: u32) -> NavwiseStatus {
    with_world(world, |world| done(world.record_death(AreaId(area))))
}

/// Reads an area's stucks and deaths.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_penalty(
    world: NavwiseWorld,
    area: u32,
    penalty: *mut NavwisePenalty,
) -> NavwiseStatus {
    with_world(world, |world| {
        let out = output(penalty, "penalty")?;
        let (penalty, settings) = (world.penalty(AreaId(area))?, &world.settings().penalties);
        *out = NavwisePenalty {
            stucks: penalty.stucks,
            deaths: penalty.deaths,
            cost: penalty.cost(settings),
            stuck_prone: penalty.is_stuck_prone(settings).into(),
        };
        Ok(NAVWISE_OK)
    })
    .zero_on_error(penalty)
}
