//! A box that moves in a straight line, against the mesh's walls, as seen from above.
//!
//! A line whose ends are clear of a wall, and which does not cross it, comes nearest to it at one of the wall's ends.
//! So only those are tested. None is asked to be further from the line than it is from the line's own ends.

use glam::Vec2;

use crate::mesh::Wall;

/// A box that reaches less far than this into a wall's margin is left alone.
const TOLERANCE: f32 = 0.5;

fn box_distance(a: Vec2, b: Vec2) -> f32 {
    (a - b).abs().max_element()
}

/// The half width of the largest box that passes `point` on the way along a line.
fn room_beside([from, to]: [Vec2; 2], point: Vec2) -> f32 {
    let line = to - from;
    let outside = (from.min(to) - point).max(point - from.max(to)).max_element();
    let across = line.perp_dot(point - from).abs() / line.abs().element_sum().max(f32::MIN_POSITIVE);
    outside.max(across)
}

/// Whether the line `new` keeps `radius` from every wall, or at least as much as the `old` piece that it replaces.
pub(super) fn is_clear<'a>(
    walls: impl Iterator<Item = &'a Wall>,
    new: [Vec2; 2],
    old: [Vec2; 2],
    radius: f32,
) -> bool {
    walls.flat_map(|wall| [wall.min, wall.max]).all(|end| {
        let (room, before) = (room_beside(new, end) + TOLERANCE, room_beside(old, end));
        let at_ends = box_distance(end, new[0]).min(box_distance(end, new[1]));
        room >= radius.min(before).min(at_ends)
    })
}

/// The point by which the line should go round the wall that is most in its way; `None` if it is clear. Where walls
/// leave less than `radius` on both sides, the point lies midway between them.
///
/// `inside` is a point of the line's area. It tells the free side of a wall that the line runs along.
pub(super) fn corner_in_the_way<'a>(
    walls: impl Iterator<Item = &'a Wall> + Clone,
    line @ [from, to]: [Vec2; 2],
    inside: Vec2,
    radius: f32,
) -> Option<Vec2> {
    let mut worst = (TOLERANCE, None);
    for end in walls.clone().flat_map(|wall| [wall.min, wall.max]) {
        let (room, wanted) =
            (room_beside(line, end), radius.min(box_distance(end, from)).min(box_distance(end, to)));
        if wanted - room <= worst.0 {
            continue;
        }
        let left = (to - from).perp();
        let side = if room < TOLERANCE { left.dot(inside - from) } else { left.dot(from - end) };
        let away = (left * side.signum()).signum();
        let fits =
            |reach: f32| walls.clone().all(|wall| wall.distance(end + away * reach) >= reach - TOLERANCE);
        let (mut reach, mut too_far) = if fits(wanted) { (wanted, wanted) } else { (room, wanted) };
        while too_far - reach > TOLERANCE {
            let middle = reach.midpoint(too_far);
            *(if fits(middle) { &mut reach } else { &mut too_far }) = middle;
        }
        if reach - room > worst.0 {
            worst = (reach - room, Some(end + away * reach));
        }
    }
    worst.1
}
