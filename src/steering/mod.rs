//! Masking nests, so that the game's own finder takes Navwise's pick.

use navwise_core::AreaId;
use navwise_core::steering::{Buildings, WIDE_RANGE};

use crate::plumbing::*;

/// The buildings of the engineer that owns a nest. All fields are 0 for a nest with no owner.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseBuildings {
    /// A number that stays with the engineer from its spawn to its death, and that no other living engineer has.
    pub life: u32,
    /// Its sentry stands at the nest, or the nest has no hint for one, and none of its buildings is still going up.
    pub finished: i32,
    /// One of its buildings, anywhere, is below full health.
    pub damaged: i32,
    /// The nest has a teleporter hint, and the engineer has no teleporter there.
    pub lacks_teleporter: i32,
}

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

impl From<&NavwiseBuildings> for Buildings {
    fn from(given: &NavwiseBuildings) -> Self {
        let mut buildings = Self::default();
        buildings.life = given.life;
        buildings.finished = given.finished != 0;
        buildings.damaged = given.damaged != 0;
        buildings.lacks_teleporter = given.lacks_teleporter != 0;
        buildings
    }
}

/// Plans how to make the game's own finder choose Navwise's pick, given the nests and bombs as last set. Call it several
/// times a second, and whenever a nest's owner changes.
///
/// - `buildings`, `count`: one item for each nest.
/// - `waiting`: the number of living engineer bots that own no nest.
/// - `plan` (out): what to do to the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_steering_plan(
    world: NavwiseWorld,
    buildings: *const NavwiseBuildings,
    count: usize,
    waiting: u32,
    plan: *mut NavwisePlan,
) -> NavwiseStatus {
    with_session(world, |Session { world, buildings: decoded, .. }| {
        decoded.clear();
        decoded.extend(
            items(buildings, count, "buildings")?.iter().take(world.nests().len() + 1).map(Buildings::from),
        );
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

/// Internal. Gives the area that the game itself finds for a nest, or 0 to go by the nearest one.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_steering_set_nest_area(world: NavwiseWorld, nest: u32, area: u32) -> NavwiseStatus {
    with_world(world, |world| done(world.set_nest_area(nest as usize, (area != 0).then_some(AreaId(area)))))
}
