//! The costs that a caller adds to areas and links, and reading and clearing stucks.

use navwise_core::AreaId;

use crate::plumbing::*;

/// Adds a cost, from 0 to a billion, to entering an area. It replaces the area's earlier one, applies to every bot's
/// paths, and stays until the map ends.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_cost_set_area(world: NavwiseWorld, area: u32, cost: f32) -> NavwiseStatus {
    with_world(world, |world| done(world.set_area_cost(AreaId(area), cost)))
}

/// Gives the cost that was added to an area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_cost_get_area(
    world: NavwiseWorld,
    area: u32,
    cost: *mut f32,
) -> NavwiseStatus {
    with_world(world, |world| {
        *output(cost, "cost")? = world.area_cost(AreaId(area))?;
        Ok(NAVWISE_OK)
    })
    .zero_on_error(cost)
}

/// Like navwise_cost_set_area, for the link from one area to another, in that direction alone.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_cost_set_link(world: NavwiseWorld, from: u32, to: u32, cost: f32) -> NavwiseStatus {
    with_world(world, |world| done(world.set_link_cost(AreaId(from), AreaId(to), cost)))
}

/// Gives the cost that was added to a link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_cost_get_link(
    world: NavwiseWorld,
    from: u32,
    to: u32,
    cost: *mut f32,
) -> NavwiseStatus {
    with_world(world, |world| {
        *output(cost, "cost")? = world.link_cost(AreaId(from), AreaId(to))?;
        Ok(NAVWISE_OK)
    })
    .zero_on_error(cost)
}

/// Like navwise_cost_set_area, for one team. Its bots pay this on top of the cost for every bot.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_cost_set_area_for(
    world: NavwiseWorld,
    area: u32,
    team: i32,
    cost: f32,
) -> NavwiseStatus {
    with_world(world, |world| done(world.set_area_cost_for(AreaId(area), values::team(team)?, cost)))
}

/// Gives the cost that was added to an area for one team alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_cost_get_area_for(
    world: NavwiseWorld,
    area: u32,
    team: i32,
    cost: *mut f32,
) -> NavwiseStatus {
    with_world(world, |world| {
        *output(cost, "cost")? = world.area_cost_for(AreaId(area), values::team(team)?)?;
        Ok(NAVWISE_OK)
    })
    .zero_on_error(cost)
}

/// Like navwise_cost_set_link, for one team.
///
/// - `from`, `to`: the areas that the link leaves and enters.
/// - `team`: the team whose bots pay it, on top of the cost for every bot.
/// - `cost`: from 0 to a billion.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_cost_set_link_for(
    world: NavwiseWorld,
    from: u32,
    to: u32,
    team: i32,
    cost: f32,
) -> NavwiseStatus {
    with_world(world, |world| {
        done(world.set_link_cost_for(AreaId(from), AreaId(to), values::team(team)?, cost))
    })
}

/// Gives the cost that was added to a link for one team alone.
///
/// - `from`, `to`: the areas that the link leaves and enters.
/// - `team`: the team.
/// - `cost` (out): the cost, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_cost_get_link_for(
    world: NavwiseWorld,
    from: u32,
    to: u32,
    team: i32,
    cost: *mut f32,
) -> NavwiseStatus {
    with_world(world, |world| {
        *output(cost, "cost")? = world.link_cost_for(AreaId(from), AreaId(to), values::team(team)?)?;
        Ok(NAVWISE_OK)
    })
    .zero_on_error(cost)
}

/// Removes all added costs.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_cost_clear(world: NavwiseWorld) -> NavwiseStatus {
    with_world(world, |world| {
        world.clear_costs();
        Ok(NAVWISE_OK)
    })
}

/// Forgets an area's stucks, whoever recorded them. Those of its links stay.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_area_clear_stucks(world: NavwiseWorld, area: u32) -> NavwiseStatus {
    with_world(world, |world| done(world.clear_stucks(AreaId(area))))
}

/// Gives the stucks that followers have recorded on a link in this round, and that no crossing has taken back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_link_stucks(
    world: NavwiseWorld,
    from: u32,
    to: u32,
    stucks: *mut u32,
) -> NavwiseStatus {
    with_world(world, |world| {
        *output(stucks, "stucks")? = world.link_stucks(AreaId(from), AreaId(to))?;
        Ok(NAVWISE_OK)
    })
    .zero_on_error(stucks)
}

/// Forgets a link's stucks and those that came with them to the area that it leaves, as a crossing does. Call it when
/// you open a door, and followers use the door again at once.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_link_clear_stucks(world: NavwiseWorld, from: u32, to: u32) -> NavwiseStatus {
    with_world(world, |world| done(world.clear_link_stucks(AreaId(from), AreaId(to))))
}
