//! A stretch of a shared edge that the line may pass through.

use glam::Vec3;

use crate::geometry::Side;
use crate::mesh::{AreaIndex, Crossing};

/// Something that the path must pass through: a shared edge, or a single point.
#[derive(Debug, Clone, Copy)]
pub(super) struct Portal {
    /// Left and right, for one who passes.
    pub(super) ends: [Vec3; 2],
    pub(super) into: AreaIndex,
    pub(super) crossing: Crossing,
    /// The way in which it is passed; on a ladder, the way that a climber faces.
    pub(super) side: Side,
}

/// Positive if `point` is to the left of the line from `from` through `through`.
pub(super) fn leftness(from: Vec3, through: Vec3, point: Vec3) -> f64 {
    let offset = |to: Vec3| (f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y));
    let (line, to_point) = (offset(through), offset(point));
    line.0 * to_point.1 - line.1 * to_point.0
}

impl Portal {
    pub(super) fn point(position: Vec3, into: AreaIndex, crossing: Crossing, side: Side) -> Self {
        Self { ends: [position; 2], into, crossing, side }
    }

    pub(super) fn closest_to(&self, point: Vec3) -> Vec3 {
        let [left, right] = self.ends;
        let flat = point.clamp(left.min(right), left.max(right));
        let width = (right - left).truncate().abs().max_element();
        let share = if width > 0.0 { (flat - left).truncate().abs().max_element() / width } else { 0.0 };
        flat.with_z(left.z + share * (right.z - left.z))
    }

    /// Where the line between two points passes.
    pub(super) fn passed_at(&self, [from, to]: [Vec3; 2]) -> Vec3 {
        let [before, after] = [from, to].map(|point| leftness(self.ends[0], self.ends[1], point));
        let share = if before == after { 0.0 } else { (before / (before - after)).clamp(0.0, 1.0) };
        self.closest_to(from + (to - from) * share as f32)
    }
}
