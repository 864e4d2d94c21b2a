//! A box that moves in a straight line, against the mesh's walls, as seen from above.
//!
//! A line whose ends are clear of a wall, and which does not cross it, comes nearest to it at one of the wall's ends.
//! So only the ends that jut out are tested. None is asked to be further from the line than it is from the line's own ends.

use glam::Vec2;
use wide::f32x4;

use crate::mesh::{AreaIndex, Corners, Mesh, Wall};

/// A box that reaches less far than this into a wall's margin is left alone.
const TOLERANCE: f32 = 0.5;

/// A straight line, set up to be measured against four corners at a time.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sweep {
    from: Vec2,
    to: Vec2,
    /// Square to the line. Its dot product with an offset from the line is the half width of the box that spans it.
    across: Vec2,
}

impl Sweep {
    #[inline]
    pub(super) fn new([from, to]: [Vec2; 2]) -> Self {
        let line = to - from;
        Self { from, to, across: line.perp() / line.abs().element_sum().max(f32::MIN_POSITIVE) }
    }

    /// For each corner: the half width of the largest box that passes it on the way along the line, and the room that
    /// is wanted there, which is `radius` or the corner's distance from an end of the line.
    #[inline(always)]
    fn room_and_wanted(&self, corners: &Corners, radius: f32) -> [f32x4; 2] {
        let (x, y) = (f32x4::new(corners.x), f32x4::new(corners.y));
        let [from_x, from_y, to_x, to_y] = [x - self.from.x, y - self.from.y, x - self.to.x, y - self.to.y];
        let outside = |from: f32x4, to: f32x4| from.fast_min(to).fast_max(-from.fast_max(to));
        let across = (from_x * self.across.x + from_y * self.across.y).abs();
        let room = across.fast_max(outside(from_x, to_x)).fast_max(outside(from_y, to_y));
        let at_ends = from_x.abs().fast_max(from_y.abs()).fast_min(to_x.abs().fast_max(to_y.abs()));
        [room, at_ends.fast_min(f32x4::splat(radius))]
    }

    /// Whether the line keeps `radius` from every corner.
    #[inline]
    pub(super) fn is_clear(&self, corners: &[Corners], radius: f32) -> bool {
        let shortfalls = corners.iter().map(|corners| {
            let [room, wanted] = self.room_and_wanted(corners, radius);
            wanted - room
        });
        !shortfalls.fold(f32x4::ZERO, f32x4::fast_max).simd_gt(f32x4::splat(TOLERANCE)).any()
    }

    /// Whether the line keeps `radius` from every corner, or at least as much as the `old` piece that it replaces.
    pub(super) fn is_as_clear_as(&self, old: [Vec2; 2], corners: &[Corners], radius: f32) -> bool {
        let old = Self::new(old);
        corners.iter().all(|corners| {
            let ([room, wanted], [before, _]) =
                (self.room_and_wanted(corners, radius), old.room_and_wanted(corners, radius));
            !(wanted.fast_min(before) - room).simd_gt(f32x4::splat(TOLERANCE)).any()
        })
    }
}

/// The point by which a line in an area should go round the wall that is most in its way; `None` if the line is clear.
/// Where walls leave less than `radius` on both sides, the point lies midway between them.
#[inline]
pub(super) fn corner_in_the_way(
    mesh: &Mesh,
    area: AreaIndex,
    line @ [from, to]: [Vec2; 2],
    radius: f32,
) -> Option<Vec2> {
    // A corner that is further off than the line is long can only reach into the notch between the box's first and last
    // places, whose depth is dx * dy / (dx + dy).
    let size = (to - from).abs();
    let is_notch_shallow = size.x * size.y <= TOLERANCE * (size.x + size.y);
    let range = if is_notch_shallow { radius.min(size.max_element()) } else { radius };
    let quad = &mesh.quads[area];
    let overhang = (quad.nw.truncate() - from.min(to)).max(from.max(to) - quad.se.truncate()).max_element();
    let is_in_range = |corners: &&Corners| corners.distance < range + overhang.max(0.0);
    let sweep = Sweep::new(line);
    let (mut most_gained, mut best) = (TOLERANCE, None);
    for corners in mesh.outline().corners_near(area).iter().take_while(is_in_range) {
        let [room, wanted] = sweep.room_and_wanted(corners, radius);
        if !(wanted - room).simd_gt(f32x4::splat(most_gained)).any() {
            continue;
        }
        for (lane, (room, wanted)) in room.to_array().into_iter().zip(wanted.to_array()).enumerate() {
            if wanted - room <= most_gained {
                continue;
            }
            let (corner, left) = (Vec2::new(corners.x[lane], corners.y[lane]), (to - from).perp());
            // The area's centre tells the free side of a wall that the line runs along.
            let free_side =
                if room < TOLERANCE { mesh.centers[area].truncate() - from } else { from - corner };
            let away = (left * left.dot(free_side).signum()).signum();
            let reach = widest_box(mesh.outline().walls_near(area), corner, away, [room, wanted]);
            if reach - room > most_gained {
                most_gained = reach - room;
                best = Some(corner + away * reach);
            }
        }
    }
    best
}

/// The half width, from `least` to `most`, of the widest box that has one of its corners on `corner`, lies toward
/// `away` from there, and meets no wall.
fn widest_box<'a>(
    walls: impl Iterator<Item = &'a Wall>,
    corner: Vec2,
    away: Vec2,
    [least, most]: [f32; 2],
) -> f32 {
    let limit = |wall: &Wall| {
        let [a, b] = [wall.min, wall.max].map(|end| (end - corner) * away);
        let is_behind = a.max(b).min_element() <= TOLERANCE;
        if is_behind { most } else { (a.min(b).max_element() + TOLERANCE / 2.0) / 2.0 }
    };
    walls.map(limit).fold(most, |reach, limit| if limit < reach { limit } else { reach }).max(least)
}
