//! A link that is climbed.

use glam::Vec3;

use crate::geometry::{Quad, Side};

/// One way along a ladder, up or down.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Climb {
    /// Where the ladder is joined: on its face, as near the height of the floor as the ladder reaches.
    pub mount: Vec3,
    /// Where it is left, likewise.
    pub dismount: Vec3,
    /// The ladder's own foot and top, which may lie beyond those.
    pub ends: [Vec3; 2],
    /// The way that a climber faces.
    pub facing: Side,
}

impl Climb {
    /// With no `facing` given, a climber faces from the middle of the lower area toward the ladder's foot.
    pub(super) fn new([start, end]: [Vec3; 2], facing: Option<Side>, from: &Quad, to: &Quad) -> Self {
        let (foot, top, lower) = if start.z <= end.z { (start, end, from) } else { (end, start, to) };
        let beside = |floor: &Quad, near: Vec3| match floor.floor_point(near).z {
            _ if foot.z == top.z => near,
            z if z <= foot.z => foot,
            z if z >= top.z => top,
            z => foot.lerp(top, (z - foot.z) / (top.z - foot.z)).with_z(z),
        };
        let facing = facing.unwrap_or_else(|| {
            let toward = |side: &Side| side.direction().dot(foot - lower.center());
            Side::ALL.iter().copied().max_by(|a, b| toward(a).total_cmp(&toward(b))).unwrap_or(Side::North)
        });
        Self { mount: beside(from, start), dismount: beside(to, end), ends: [foot, top], facing }
    }
}
