//! An area's shape: a rectangle with four corner heights.

use glam::Vec3;

use crate::named::named_enum;

named_enum! {
    /// The edge of an area on which a link leaves it.
    pub enum Side {
        /// Toward -y.
        North = "north",
        /// Toward +x.
        East = "east",
        /// Toward +y.
        South = "south",
        /// Toward -x.
        West = "west",
    }
}

impl Side {
    /// The edge that faces this one.
    pub(crate) fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The level direction in which one leaves by this edge, of length 1.
    pub fn direction(self) -> Vec3 {
        [Vec3::NEG_Y, Vec3::X, Vec3::Y, Vec3::NEG_X][self as usize]
    }

    /// The axis that this edge runs along: 0 for x and 1 for y.
    #[doc(hidden)]
    pub fn along(self) -> usize {
        usize::from(matches!(self, Self::East | Self::West))
    }
}

/// The floor of one area, in Hammer units. Real meshes hold zero-size and inverted ones, which are accepted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Quad {
    /// The corner of least x and y.
    pub nw: Vec3,
    /// The corner of greatest x and y.
    pub se: Vec3,
    /// The height at (`se.x`, `nw.y`).
    pub ne_z: f32,
    /// The height at (`nw.x`, `se.y`).
    pub sw_z: f32,
}

/// Unlike `f32::clamp` this accepts an inverted range, where it gives `high` as the game does.
#[inline]
fn clamp(value: f32, low: f32, high: f32) -> f32 {
    let raised = if value < low { low } else { value };
    if raised > high { high } else { raised }
}

impl Quad {
    /// A level floor from `[x, y]` to `[x, y]` at height `z`.
    pub fn flat(nw: [f32; 2], se: [f32; 2], z: f32) -> Self {
        Self { nw: Vec3::new(nw[0], nw[1], z), se: Vec3::new(se[0], se[1], z), ne_z: z, sw_z: z }
    }

    /// The mean of the north-west and south-east corners.
    #[inline]
    pub fn center(&self) -> Vec3 {
        (self.nw + self.se) * 0.5
    }

    /// North-west, north-east, south-east, south-west.
    pub fn corners(&self) -> [Vec3; 4] {
        let (nw, se) = (self.nw, self.se);
        [nw, Vec3::new(se.x, nw.y, self.ne_z), se, Vec3::new(nw.x, se.y, self.sw_z)]
    }

    /// The point of the floor over or under `point`, once that is clamped to the rectangle.
    #[inline]
    pub fn floor_point(&self, point: Vec3) -> Vec3 {
        let (x, y) = (clamp(point.x, self.nw.x, self.se.x), clamp(point.y, self.nw.y, self.se.y));
        let (width, depth) = (self.se.x - self.nw.x, self.se.y - self.nw.y);
        if width <= 0.0 || depth <= 0.0 {
            return Vec3::new(x, y, self.ne_z);
        }
        let (u, v) = ((x - self.nw.x) / width, (y - self.nw.y) / depth);
        let north = self.nw.z + u * (self.ne_z - self.nw.z);
        let south = self.sw_z + u * (self.se.z - self.sw_z);
        Vec3::new(x, y, north + v * (south - north))
    }

    /// The point of the floor nearest `point` that keeps `margin` from its edges, or as much as there is room for.
    pub(crate) fn point_inside(&self, point: Vec3, margin: f32) -> Vec3 {
        let inset = ((self.se - self.nw) / 2.0).min(Vec3::splat(margin));
        self.floor_point(point.max(self.nw + inset).min(self.se - inset))
    }

    /// The least and greatest corner of the box around the floor.
    #[doc(hidden)]
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let corners = self.corners();
        (corners.into_iter().fold(self.nw, Vec3::min), corners.into_iter().fold(self.nw, Vec3::max))
    }

    /// The ends, lesser first, of the stretch of this edge that `other` overlaps.
    #[doc(hidden)]
    pub fn portal(&self, side: Side, other: &Self) -> [Vec3; 2] {
        let along = side.along();
        let (low, high) = (self.nw[along], self.se[along]);
        [low.max(other.nw[along]), high.min(other.se[along])].map(|end| {
            let mut point = if matches!(side, Side::North | Side::West) { self.nw } else { self.se };
            point[along] = clamp(end, low, high);
            self.floor_point(point)
        })
    }

    /// The level distance from this edge to the facing edge of `other`; negative where they overlap.
    pub(crate) fn gap(&self, side: Side, other: &Self) -> f32 {
        match side {
            Side::North => self.nw.y - other.se.y,
            Side::East => other.nw.x - self.se.x,
            Side::South => other.nw.y - self.se.y,
            Side::West => self.nw.x - other.se.x,
        }
    }

    /// How far up a walker steps when it leaves by `side` for `target`; negative for a drop.
    pub(crate) fn rise(&self, side: Side, target: &Self) -> f32 {
        let height = |quad: &Self, side, other| {
            let [a, b] = quad.portal(side, other);
            quad.floor_point((a + b) * 0.5).z
        };
        height(target, side.opposite(), self) - height(self, side, target)
    }
}

/// The console command that moves a player to a position. It holds only numbers, so it is safe to paste.
///
/// The height is rounded up, because rounding down would put the player's feet into the floor.
pub fn setpos(position: Vec3) -> String {
    let [x, y, z] = [position.x.round(), position.y.round(), position.z.ceil()].map(|part| part as i32);
    format!("setpos {x} {y} {z}")
}

#[cfg(test)]
#[path = "geometry_test.rs"]
mod tests;
