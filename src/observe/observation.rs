//! A player's view of the latest frame.

use navwise_core::BotId;

use crate::plumbing::*;

/// Gives a player's observation of the latest frame, by the NAVWISE_COLUMN indices.
///
/// - `bot`: the player's number in the frame.
/// - `out`, `capacity`, `needed` (out): the columns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_observation_get(
    world: NavwiseWorld,
    bot: i32,
    out: *mut f32,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_session(world, |session| {
        let (out, observation) = (List::new(out, capacity, needed)?, &mut session.observe.observation);
        observation.resize(session.world.schema().width(), 0.0);
        session.world.observation(BotId::new(bot.into())?, observation)?;
        out.copy_from(observation)
    })
    .zero_on_error(needed)
}

/// Gives a player's derived features in the latest frame, by the NAVWISE_DERIVED indices. With no objective they
/// are 0.
///
/// - `bot`: the player's number in the frame.
/// - `out`, `capacity`, `needed` (out): the features.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_observation_derived(
    world: NavwiseWorld,
    bot: i32,
    out: *mut f32,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let out = List::new(out, capacity, needed)?;
        out.fill(world.derived_features(BotId::new(bot.into())?)?)
    })
    .zero_on_error(needed)
}
