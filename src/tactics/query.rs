//! Questions about the areas around a place, and about where a bot can walk.

use navwise_core::AreaId;
use navwise_core::tactics::PointFilter;

use super::bot::{NavwiseBot, NavwisePlace, need_place, read_bot};
use crate::plumbing::*;

/// An area, and how far away it is.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavwiseAreaDistance {
    pub area: u32,
    pub distance: f32,
}

/// Which areas a random point may lie on. Fill it with navwise_point_filter_init.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavwisePointFilter {
    pub struct_size: u32,
    /// The least travel distance from the bot's area.
    pub min_distance: f32,
    /// The greatest travel distance from the bot's area.
    pub max_distance: f32,
    /// How far the point keeps from its area's edges. Areas too small for that are left out.
    pub margin: f32,
    /// The area has all of these engine attribute bits.
    pub required_flags: u32,
    /// It has none of these.
    pub forbidden_flags: u32,
    /// It has all of these bits of the game's own: TF2's attributes, or Left 4 Dead's spawn attributes.
    pub required_game_flags: u32,
    /// It has none of these.
    pub forbidden_game_flags: u32,
    /// Whether both teams' spawn rooms are left out.
    pub outside_spawn_rooms: i32,
    /// An area from which nothing of the point's area is seen, or 0. This needs a mesh with visibility.
    pub hidden_from_area: u32,
}

// SAFETY: it starts with `struct_size`, and holds only 4-byte numbers.
unsafe impl Options for NavwisePointFilter {}

impl Default for NavwisePointFilter {
    fn default() -> Self {
        let PointFilter { min_distance, max_distance, margin, .. } = PointFilter::default();
        Self {
            struct_size: size_of::<Self>() as u32,
            min_distance,
            max_distance,
            margin,
            required_flags: 0,
            forbidden_flags: 0,
            required_game_flags: 0,
            forbidden_game_flags: 0,
            outside_spawn_rooms: 0,
            hidden_from_area: 0,
        }
    }
}

impl From<NavwisePointFilter> for PointFilter {
    fn from(given: NavwisePointFilter) -> Self {
        let mut filter = Self::default();
        (filter.min_distance, filter.max_distance) = (given.min_distance, given.max_distance);
        filter.margin = given.margin;
        (filter.required_flags, filter.forbidden_flags) = (given.required_flags, given.forbidden_flags);
        filter.required_game_flags = given.required_game_flags;
        filter.forbidden_game_flags = given.forbidden_game_flags;
        filter.outside_spawn_rooms = given.outside_spawn_rooms != 0;
        filter.hidden_from = (given.hidden_from_area != 0).then(|| AreaId(given.hidden_from_area).into());
        filter
    }
}

/// Lists the areas whose bounding box overlaps or touches a box, blocked or not, in stored order.
///
/// - `mins`, `maxs`: opposite corners of the box.
/// - `out` (out), `capacity`, `needed` (out): the ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_areas_in_box(
    world: NavwiseWorld,
    mins: *const NavwiseVec3,
    maxs: *const NavwiseVec3,
    out: *mut u32,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let areas = world.mesh().areas_in_box(input(mins, "mins")?.into(), input(maxs, "maxs")?.into())?;
        List::new(out, capacity, needed)?.fill(areas.iter().map(|area| area.id().0))
    })
    .zero_on_error(needed)
}

/// Lists the areas with a point of their floor within a straight distance, blocked or not, nearest first.
///
/// - `center`: the position to measure from.
/// - `radius`: the distance, 0 or more.
/// - `out` (out), `capacity`, `needed` (out): the areas, each with the distance to its floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_areas_in_radius(
    world: NavwiseWorld,
    center: *const NavwiseVec3,
    radius: f32,
    out: *mut NavwiseAreaDistance,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let areas = world.mesh().areas_in_radius(input(center, "center")?.into(), radius)?;
        let areas = areas.iter().map(|&(area, distance)| NavwiseAreaDistance { area: area.id().0, distance });
        List::new(out, capacity, needed)?.fill(areas)
    })
    .zero_on_error(needed)
}

/// Lists the areas that a bot can reach within a travel distance, nearest first. A bot off the mesh reaches none.
///
/// - `bot`: the bot, with its team and movement profile.
/// - `range`: the distance, 0 or more. It runs along the links from centre to centre, with no penalties.
/// - `out` (out), `capacity`, `needed` (out): the areas, each with its distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_areas_within(
    world: NavwiseWorld,
    bot: *const NavwiseBot,
    range: f32,
    out: *mut NavwiseAreaDistance,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let bot = read_bot(world, bot)?;
        let areas = world.areas_within(&bot, range)?;
        let areas = areas.map(|(area, distance)| NavwiseAreaDistance { area: area.0, distance });
        List::new(out, capacity, needed)?.fill(areas)
    })
    .zero_on_error(needed)
}

/// Gives the length, along its waypoints, of a bot's path to a place, with no penalties or added costs. The status is
/// NAVWISE_UNREACHABLE if no way is found.
///
/// - `bot`: the bot.
/// - `area`, `position`: the place. Give either or both; the other is 0 or NULL.
/// - `distance` (out): the length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_travel_distance(
    world: NavwiseWorld,
    bot: *const NavwiseBot,
    area: u32,
    position: *const NavwiseVec3,
    distance: *mut f32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (bot, goal) = (read_bot(world, bot)?, need_place(area, position)?);
        let out = output(distance, "distance")?;
        let Some(found) = world.travel_distance(&bot, goal)? else { return Ok(NAVWISE_UNREACHABLE) };
        *out = found;
        Ok(NAVWISE_OK)
    })
    .zero_on_error(distance)
}

/// Follows a straight line from a bot toward a place, for as long as it stays on linked areas that are open to the bot
/// and takes no jump or drop. The status is NAVWISE_PARTIAL if it ends short, and NAVWISE_NO_AREA for a bot off the mesh.
///
/// - `bot`: the bot, which counts as a point.
/// - `area`, `position`: the place. Give either or both; the other is 0 or NULL.
/// - `end` (out): the last point of the floor that the walk reaches, and its area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_straight_walk(
    world: NavwiseWorld,
    bot: *const NavwiseBot,
    area: u32,
    position: *const NavwiseVec3,
    end: *mut NavwisePlace,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (bot, goal) = (read_bot(world, bot)?, need_place(area, position)?);
        let out = output(end, "end")?;
        let walk = world.straight_walk(&bot, goal)?;
        *out = NavwisePlace { area: walk.area.map_or(0, |area| area.0), position: walk.end.into() };
        Ok(match walk.area {
            None => NAVWISE_NO_AREA,
            Some(_) if walk.is_clear => NAVWISE_OK,
            Some(_) => NAVWISE_PARTIAL,
        })
    })
    .zero_on_error(end)
}

/// Fills a filter with the defaults, which allow every open area. `size` is sizeof(NavwisePointFilter).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_point_filter_init(
    filter: *mut NavwisePointFilter,
    size: usize,
) -> NavwiseStatus {
    guard(|| options::init(filter, size, "filter"))
}

/// Draws a point of the floor from the world's random stream, evenly over the areas that pass a filter. The status is
/// NAVWISE_NO_AREA if none does. Blocked and stuck-prone areas are always left out.
///
/// With a `bot`, so are its hazards and all that it cannot reach. With NULL, the filter's distances have no effect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_random_point(
    world: NavwiseWorld,
    filter: *const NavwisePointFilter,
    bot: *const NavwiseBot,
    point: *mut NavwisePlace,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (filter, bot) = (options::read(filter, "filter")?, optional(bot, || read_bot(world, bot))?);
        let out = output(point, "point")?;
        let Some((area, position)) = world.random_point(bot.as_ref(), &filter.into())? else {
            return Ok(NAVWISE_NO_AREA);
        };
        *out = NavwisePlace { area: area.0, position: position.into() };
        Ok(NAVWISE_OK)
    })
    .zero_on_error(point)
}
