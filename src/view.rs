//! The what-if view as data, and overlays as lines to draw.

use navwise_core::{Beam, Color, MarkKind, Team};

use crate::plumbing::*;

/// The sphere of radius `min_distance` around the bomb.
pub const NAVWISE_MARK_SPHERE: i32 = 0;
/// An area in the band and outside spawn rooms.
pub const NAVWISE_MARK_AREA: i32 = 1;
/// A sentry hint on such an area.
pub const NAVWISE_MARK_SENTRY_HINT: i32 = 2;
/// A teleporter hint on such an area.
pub const NAVWISE_MARK_TELEPORTER_HINT: i32 = 3;
/// A nest on such an area.
pub const NAVWISE_MARK_NEST: i32 = 4;
/// A nest on such an area, but inside the sphere.
pub const NAVWISE_MARK_CLOSE_NEST: i32 = 5;

same_numbers! {
    NAVWISE_MARK_SPHERE = MarkKind::Sphere, NAVWISE_MARK_AREA = MarkKind::Area,
    NAVWISE_MARK_SENTRY_HINT = MarkKind::SentryHint, NAVWISE_MARK_TELEPORTER_HINT = MarkKind::TeleporterHint,
    NAVWISE_MARK_NEST = MarkKind::Nest, NAVWISE_MARK_CLOSE_NEST = MarkKind::CloseNest,
}

/// The what-if view for a bomb at the position.
pub const NAVWISE_VIEW_WHAT_IF: i32 = 0;
/// Areas around the position, from green at the hatch to red at the far end.
pub const NAVWISE_VIEW_DISTANCE: i32 = 1;
/// Arrows along RED's flow.
pub const NAVWISE_VIEW_FLOW_RED: i32 = 2;
/// Arrows along BLU's flow.
pub const NAVWISE_VIEW_FLOW_BLUE: i32 = 3;

/// One thing in the what-if view.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseMark {
    /// A NAVWISE_MARK.
    pub kind: i32,
    pub position: NavwiseVec3,
    /// The area it is or lies on.
    pub area: u32,
    /// 0xRRGGBB.
    pub color: u32,
}

/// One line of an overlay.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseBeam {
    pub from: NavwiseVec3,
    pub to: NavwiseVec3,
    /// 0xRRGGBB.
    pub color: u32,
}

fn packed(Color([red, green, blue]): Color) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

impl From<Beam> for NavwiseBeam {
    fn from(beam: Beam) -> Self {
        Self { from: beam.from.into(), to: beam.to.into(), color: packed(beam.color) }
    }
}

/// Lists the what-if view for one bomb at `bomb`. It is empty if the policy would ignore a bomb there.
///
/// - `bomb`: where the bomb would be.
/// - `out`, `capacity`, `needed` (out): the marks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_view_what_if(
    world: NavwiseWorld,
    bomb: *const NavwiseVec3,
    out: *mut NavwiseMark,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let bomb = point(bomb, "bomb")?;
        List::new(out, capacity, needed)?.fill(world.what_if(bomb)?.into_iter().map(|mark| NavwiseMark {
            kind: mark.kind as i32,
            position: mark.position.into(),
            area: mark.area.0,
            color: packed(mark.kind.color()),
        }))
    })
    .zero_on_error(needed)
}

/// Draws an overlay as beams, the most useful first.
///
/// - `view`: a NAVWISE_VIEW.
/// - `position`: the point to draw around.
/// - `out`, `capacity` (out): the beams. No more than `capacity` are drawn, so the buffer is never too short.
/// - `count` (out): the number of beams drawn. It may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_view_beams(
    world: NavwiseWorld,
    view: i32,
    position: *const NavwiseVec3,
    out: *mut NavwiseBeam,
    capacity: usize,
    count: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let position = point(position, "position")?;
        let list = List::new(out, capacity, count)?;
        let beams = match view {
            NAVWISE_VIEW_WHAT_IF => world.what_if_beams(position, capacity),
            NAVWISE_VIEW_DISTANCE => world.distance_beams(position, capacity),
            NAVWISE_VIEW_FLOW_RED => world.flow_beams(position, Team::Red, capacity),
            NAVWISE_VIEW_FLOW_BLUE => world.flow_beams(position, Team::Blue, capacity),
            _ => return Err(fail(NAVWISE_ERROR_BAD_ARGUMENT, format_args!("{view} is not a known view"))),
        };
        list.fill(beams?.into_iter().map(Into::into))
    })
    .zero_on_error(count)
}
