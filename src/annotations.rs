//! What a `.nav` file says about an area besides its shape and links.

use libc::c_char;
use navwise_core::AreaId;

use crate::plumbing::*;

/// A hiding spot is in a corner with hard cover.
pub const NAVWISE_HIDING_IN_COVER: u32 = 1;
/// It has a good line for sniping.
pub const NAVWISE_HIDING_GOOD_SNIPER: u32 = 2;
/// It sees very far, or a large area.
pub const NAVWISE_HIDING_IDEAL_SNIPER: u32 = 4;
/// It is in the open, usually on a ledge.
pub const NAVWISE_HIDING_EXPOSED: u32 = 8;

const HIDING_BITS: u32 = NAVWISE_HIDING_IN_COVER
    | NAVWISE_HIDING_GOOD_SNIPER
    | NAVWISE_HIDING_IDEAL_SNIPER
    | NAVWISE_HIDING_EXPOSED;

/// A place that nav_analyze found fit for hiding or sniping.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavwiseHidingSpot {
    pub position: NavwiseVec3,
    /// A sum of NAVWISE_HIDING bits.
    pub flags: u32,
}

/// An area, and how much of it is seen.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavwiseVisibleArea {
    pub area: u32,
    /// A NAVWISE_SIGHT.
    pub sight: i32,
}

/// Lists every other area of which anything is seen from an area. This needs a mesh with visibility.
///
/// - `area`: the area to look from.
/// - `out` (out), `capacity`, `needed` (out): the areas, in stored order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_visible(
    world: NavwiseWorld,
    area: u32,
    out: *mut NavwiseVisibleArea,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let seen = world.mesh().area(AreaId(area))?.visible_areas();
        if !world.mesh().has_visibility() {
            return Err(navwise_core::Error::NoVisibility.into());
        }
        let seen = seen.map(|(area, sight)| NavwiseVisibleArea { area: area.id().0, sight: sight as i32 });
        List::new(out, capacity, needed)?.fill(seen)
    })
    .zero_on_error(needed)
}

/// Lists an area's hiding spots.
///
/// - `area`: the area.
/// - `out` (out), `capacity`, `needed` (out): the spots, in stored order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_hiding_spots(
    world: NavwiseWorld,
    area: u32,
    out: *mut NavwiseHidingSpot,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let spots = world.mesh().area(AreaId(area))?.hiding_spots().iter();
        let spots = spots.map(|spot| NavwiseHidingSpot {
            position: spot.position.into(),
            flags: u32::from(spot.flags) & HIDING_BITS,
        });
        List::new(out, capacity, needed)?.fill(spots)
    })
    .zero_on_error(needed)
}

/// Gives the name of the place that an area belongs to, such as BombsiteA.
///
/// - `area`: the area.
/// - `out` (out), `capacity`, `needed` (out): the name, which is empty for an area of no place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_place_name(
    world: NavwiseWorld,
    area: u32,
    out: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let name = world.mesh().area(AreaId(area))?.place_name().unwrap_or_default();
        Text::new(out, capacity, needed)?.fill(name)
    })
    .empty_on_error(out, capacity, needed)
}

/// Gives an area's spawn attribute bits in a Left 4 Dead mesh, and 0 in any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_area_spawn_attributes(
    world: NavwiseWorld,
    area: u32,
    attributes: *mut u32,
) -> NavwiseStatus {
    with_world(world, |world| {
        *output(attributes, "attributes")? = world.mesh().area(AreaId(area))?.spawn_attributes();
        Ok(NAVWISE_OK)
    })
    .zero_on_error(attributes)
}
