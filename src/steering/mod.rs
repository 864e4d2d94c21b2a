//! Steering the game's own nest finder.

use navwise_core::steering::{Buildings, WIDE_RANGE};

use crate::plumbing::*;

/// The owner's sentry stands at the nest, or the nest has no hint for one, and none of the owner's buildings is still
/// going up.
pub const NAVWISE_BUILDINGS_FINISHED: u32 = 1;
/// One of the owner's buildings, anywhere, is below full health.
pub const NAVWISE_BUILDINGS_DAMAGED: u32 = 2;
/// The nest has a teleporter hint, and the owner has no teleporter there.
pub const NAVWISE_BUILDINGS_LACKS_TELEPORTER: u32 = 4;
/// Add this times a number from 1 to 65535 that stays with the owner from its spawn to its death. Without it, an
/// engineer that moves to another nest counts as a new one, and causes a second clean-up.
pub const NAVWISE_BUILDINGS_LIFE: u32 = 65536;

/// Ranges of plus and minus this value cover any map. No operator would choose this exact number, so the plugin can
/// tell its own cvar values from an operator's.
pub const NAVWISE_WIDE_RANGE: u32 = 1048576;
const _: () = assert!(NAVWISE_WIDE_RANGE as f32 == WIDE_RANGE);

/// What to do to the game until the next step.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwisePlan {
    /// The nest for the next engineer that asks, or -1.
    pub offer: i32,
    /// Mask every empty nest but the offer. This is set only in the mode `on`, and not under the stock policy or in
    /// the short trial after an offer has gone untaken.
    pub masks: i32,
    /// A teleporting engineer will refuse the offer.
    pub walkers_only: i32,
    /// `backward_range` sends an engineer to the offer. Its value depends on where the bombs are, so step again when
    /// they move.
    pub evicts: i32,
    /// An engineer has just finished building: destroy what stands on the nests of navwise_nest_stale.
    pub destroys_stale: i32,
    /// The values for the game's three cvars.
    pub forward_range: f32,
    pub backward_range: f32,
    pub min_distance: f32,
}

fn decode(bits: u32) -> Outcome<Buildings> {
    let known = NAVWISE_BUILDINGS_FINISHED | NAVWISE_BUILDINGS_DAMAGED | NAVWISE_BUILDINGS_LACKS_TELEPORTER;
    if (bits % NAVWISE_BUILDINGS_LIFE) & !known != 0 {
        return Err(fail(
            NAVWISE_ERROR_BAD_ARGUMENT,
            format_args!("the buildings {bits:#x} have unknown bits"),
        ));
    }
    let mut buildings = Buildings::default();
    buildings.finished = bits & NAVWISE_BUILDINGS_FINISHED != 0;
    buildings.damaged = bits & NAVWISE_BUILDINGS_DAMAGED != 0;
    buildings.lacks_teleporter = bits & NAVWISE_BUILDINGS_LACKS_TELEPORTER != 0;
    buildings.life = (bits / NAVWISE_BUILDINGS_LIFE) as u16;
    Ok(buildings)
}

/// Plans how to make the game's own finder choose Navwise's pick, given the nests and bombs as last set. Call it several
/// times a second, and whenever a nest's owner changes.
///
/// - `buildings`, `count`: a sum of NAVWISE_BUILDINGS bits for each nest.
/// - `waiting`: the number of living engineer bots that own no nest.
/// - `plan` (out): what to do to the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_steering_step(
    world: NavwiseWorld,
    buildings: *const u32,
    count: usize,
    waiting: u32,
    plan: *mut NavwisePlan,
) -> NavwiseStatus {
    with_session(world, |Session { world, buildings: decoded, .. }| {
        decoded.clear();
        for &bits in items(buildings, count, "buildings")?.iter().take(world.nests().len() + 1) {
            decoded.push(decode(bits)?);
        }
        let (out, plan) = (output(plan, "plan")?, world.steer(decoded, waiting)?);
        *out = NavwisePlan {
            offer: plan.offer.map_or(-1, |nest| nest as i32),
            masks: plan.masks.into(),
            walkers_only: plan.walkers_only.into(),
            evicts: plan.evicts.into(),
            destroys_stale: plan.destroys_stale.into(),
            forward_range: plan.forward_range,
            backward_range: plan.backward_range,
            min_distance: plan.min_distance,
        };
        Ok(NAVWISE_OK)
    })
    .zero_on_error(plan)
}

/// Overrules the last plan's offer, from the next step on. An enabled, empty `nest` replaces the offer for as long as
/// the offer would have lasted. -1 vetoes the offer for `offer_timeout` seconds.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_steering_replace_offer(world: NavwiseWorld, nest: i32) -> NavwiseStatus {
    with_world(world, |world| done(world.replace_offer((nest != -1).then_some(nest as usize))))
}

/// Whether the game's own rule could give a nest to some kind of engineer, whatever the policy and ranges in force.
///
/// - `nest`: the nest's index.
/// - `forward_range`, `backward_range`, `min_distance`: the values of the game's three cvars.
/// - `allowed` (out): 1 or 0; or -1 on a mesh that has no stock distances.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_steering_stock_allows(
    world: NavwiseWorld,
    nest: u32,
    forward_range: f32,
    backward_range: f32,
    min_distance: f32,
    allowed: *mut i32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let out = output(allowed, "allowed")?;
        *out = world
            .stock_allows(nest as usize, forward_range, backward_range, min_distance)?
            .map_or(-1, i32::from);
        Ok(NAVWISE_OK)
    })
    .zero_on_error(allowed)
}
