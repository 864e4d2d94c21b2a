//! The costs that a caller adds to areas and links.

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

/// Removes all added costs.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_cost_clear(world: NavwiseWorld) -> NavwiseStatus {
    with_world(world, |world| {
        world.clear_costs();
        Ok(NAVWISE_OK)
    })
}
