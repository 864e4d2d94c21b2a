//! Coloured line segments, of which overlays are made.

use glam::Vec3;

use crate::geometry::Quad;

/// Lines are drawn this far over the floor, so that it does not hide them.
pub(crate) const LIFT: Vec3 = Vec3::new(0.0, 0.0, 6.0);

/// Red, green and blue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub(crate) const RED: Self = Self([255, 0, 0]);
    pub(crate) const ORANGE: Self = Self([255, 128, 0]);
    pub(crate) const YELLOW: Self = Self([255, 255, 0]);
    pub(crate) const GREEN: Self = Self([0, 255, 0]);
    pub(crate) const BLUE: Self = Self([0, 0, 255]);
    pub(crate) const GRAY: Self = Self([128, 128, 128]);
}

/// One line of an overlay.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Beam {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// Its colour.
    pub color: Color,
}

impl Beam {
    /// An upright line, about a player's height.
    pub(crate) fn post(foot: Vec3, color: Color) -> Self {
        Self { from: foot, to: foot + Vec3::Z * 80.0, color }
    }

    /// A line over the floor with one barb at its far end: two beams.
    pub(crate) fn arrow(from: Vec3, to: Vec3, color: Color) -> [Self; 2] {
        let (from, to) = (from + LIFT, from.lerp(to, 0.8) + LIFT);
        let back = (from - to).normalize_or_zero() * 12.0;
        [Self { from, to, color }, Self { from: to, to: to + back + back.cross(Vec3::Z) * 0.6, color }]
    }

    /// The four edges of an area.
    pub(crate) fn outline(quad: &Quad, color: Color) -> [Self; 4] {
        let corners = quad.corners().map(|corner| corner + LIFT);
        std::array::from_fn(|side| Self { from: corners[side], to: corners[(side + 1) % 4], color })
    }

    /// The two diagonals of an area.
    pub(crate) fn cross(quad: &Quad, color: Color) -> [Self; 2] {
        let sides = Self::outline(quad, color);
        [0, 1].map(|corner| Self { to: sides[corner + 2].from, ..sides[corner] })
    }
}
