//! Creating and destroying a world, and setting its map, round, time and seed.

use crate::plumbing::*;

/// Creates a world with no mesh and the default settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_world_create(world: *mut NavwiseWorld) -> NavwiseStatus {
    guard(|| {
        let world = output(world, "world")?;
        *world = handles::create()?;
        Ok(NAVWISE_OK)
    })
    .zero_on_error(world)
}

/// Frees a world, poisoned or not.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_world_destroy(world: NavwiseWorld) -> NavwiseStatus {
    guard(|| handles::destroy(world).map(|()| NAVWISE_OK))
}

/// Starts afresh on the same mesh, as loading a mesh does: only the settings and the random stream are kept.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_world_new_map(world: NavwiseWorld) -> NavwiseStatus {
    with_session(world, |session| {
        session.new_map(session.world.mesh().clone());
        Ok(NAVWISE_OK)
    })
}

/// Forgets stucks, hazards, reservations, goals and nest cool-downs. Deaths are kept.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_world_new_round(world: NavwiseWorld) -> NavwiseStatus {
    with_world(world, |world| {
        world.new_round();
        Ok(NAVWISE_OK)
    })
}

/// Gives the game's time, which drives every timer and expiry. It is 0 on a new map and may not run backwards.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_world_set_time(world: NavwiseWorld, now: f64) -> NavwiseStatus {
    with_world(world, |world| done(world.set_time(now)))
}

/// Restarts the random stream from which all picks are drawn. A new world's seed is 0.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_world_set_seed(world: NavwiseWorld, seed: u32) -> NavwiseStatus {
    with_world(world, |world| {
        world.set_seed(seed.into());
        Ok(NAVWISE_OK)
    })
}
