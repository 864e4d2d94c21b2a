//! Moves a body on a map that has no solids, such as a bare mesh. The mesh's outer edges are its walls, and they stop
//! the middle of the body. Speed, friction, gravity and jumps are those of [`Body`], which walks on an endless floor.

use std::sync::LazyLock;

use navwise_core::{Area, Side, Vec3};
use navwise_maps::{Bounds, Solids};

use crate::body::{Body, Controls, Hull, STEP_HEIGHT, TICK_SECONDS};

/// The engine's attribute of an area under a low ceiling.
const CROUCH_AREA: u32 = 0x1;
/// A link can be taken from this far beside the area that it leads to, since many linked areas meet only at a corner.
const LINK_SLACK: f32 = 25.0;
/// The most links that one tick crosses along one axis.
const MAX_LINKS: usize = 8;

static FLOOR: LazyLock<Solids> = LazyLock::new(|| {
    Solids::from_boxes([Bounds {
        min: Vec3::new(-1000.0, -1000.0, -100.0),
        max: Vec3::new(1000.0, 1000.0, 0.0),
    }])
});

/// A body at rest at `position`, whatever is there.
pub(super) fn place(max_speed: f32, position: Vec3) -> Option<Body> {
    let mut body = Body::place(&FLOOR, Hull::TF2, max_speed, Vec3::ZERO)?;
    body.position = position;
    Some(body)
}

/// Plays one tick of a body that is on `area`, and gives the area that it is on afterwards.
pub(super) fn step<'a>(
    body: &mut Body,
    mut area: Area<'a>,
    controls: &Controls,
    is_open: impl Fn(Area<'a>) -> bool,
) -> Area<'a> {
    let start = body.position;
    let floor = area.quad().floor_point(start).z;
    body.position = Vec3::Z * (start.z - floor).max(0.0);
    body.step(&FLOOR, controls, TICK_SECONDS);
    let (wanted, mut position) = (start + body.position, start.with_z(floor + body.position.z));

    // Areas are aligned with the axes, so moving along one axis at a time slides along their edges.
    for (axis, sides) in [[Side::West, Side::East], [Side::North, Side::South]].into_iter().enumerate() {
        for _ in 0..MAX_LINKS {
            // A body in the gap between two linked areas is outside its own, and may only get nearer to it.
            let (low, high) =
                (area.quad().nw[axis].min(position[axis]), area.quad().se[axis].max(position[axis]));
            position[axis] = wanted[axis].max(low).min(high);
            if position[axis] == wanted[axis] {
                break;
            }
            let side = sides[usize::from(wanted[axis] > high)];
            let reach = position.z + if body.on_ground { STEP_HEIGHT } else { 0.0 };
            let miss = |to: &Area<'_>| (to.quad().floor_point(position) - position)[1 - axis].abs();
            let linked = area.links().filter(|link| link.side == Some(side)).map(|link| link.to);
            let entered = linked.filter(|to| {
                miss(to) <= LINK_SLACK
                    && to.quad().floor_point(position).z <= reach
                    && (body.crouched || to.flags() & CROUCH_AREA == 0)
                    && is_open(*to)
            });
            let Some(next) = entered.min_by(|a, b| miss(a).total_cmp(&miss(b))) else {
                body.velocity[axis] = 0.0;
                break;
            };
            area = next;
        }
    }

    let floor = area.quad().floor_point(position).z;
    let keeps_to_ground = body.on_ground && position.z - floor <= STEP_HEIGHT;
    body.on_ground = keeps_to_ground || position.z <= floor && body.velocity.z <= 0.0;
    if body.on_ground {
        (position.z, body.velocity.z) = (floor, 0.0);
    }
    body.position = position.with_z(position.z.max(floor));
    area
}
