//! A moving box against one convex shape.
//!
//! Each of the shape's planes is pushed out by the box's reach toward it, which turns the box into a point and the
//! test into clipping a line. That is exact when the planes include the axis-aligned ones and the edge bevels: the
//! map compiler adds those to each brush, and they are computed here for a triangle.

use glam::{DVec3, Vec3};

use crate::{Bounds, Solid};

/// The distance at which a box stops in front of a surface, so that rounding never leaves it inside.
const SKIN: f64 = 1.0 / 32.0;
/// A box that is less deep than this in a shape only touches it.
const TOUCH: f64 = 1.0 / 256.0;

/// Where a moving box is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The share of the move that is free, from 0 to 1.
    pub fraction: f32,
    /// The surface's outward normal.
    pub normal: Vec3,
}

impl Hit {
    /// Of two hits at one moment the more level surface counts, so that a box beside a slope still finds its floor.
    pub(super) fn comes_before(&self, other: &Self) -> bool {
        (self.fraction, -self.normal.z) < (other.fraction, -other.normal.z)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Brush(Solid),
    Triangle([Vec3; 3]),
}

impl Shape {
    pub(super) fn brush(mut solid: Solid) -> Option<(Bounds, Self)> {
        let reach = |axis: Vec3| Some(solid.planes.iter().find(|plane| plane.normal == axis)?.distance);
        let corner = |sign: f32| {
            Some(Vec3::new(reach(Vec3::X * sign)?, reach(Vec3::Y * sign)?, reach(Vec3::Z * sign)?) * sign)
        };
        let bounds = match corner(-1.0).zip(corner(1.0)) {
            Some((min, max)) => Bounds { min, max },
            // Finding the corners takes time that is quadratic in the planes. The compiler allows 128.
            None if solid.planes.len() <= 128 => solid.bounds()?,
            None => return None,
        };
        // The box stands in for the axis-aligned planes.
        solid.planes.retain(|plane| plane.normal.abs().element_sum() != 1.0);
        bounds.min.cmple(bounds.max).all().then_some((bounds, Self::Brush(solid)))
    }

    pub(super) fn triangle(corners @ [a, b, c]: [Vec3; 3]) -> (Bounds, Self) {
        (Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }, Self::Triangle(corners))
    }

    /// Whether `test` holds for every plane, given as a normal and a distance. Faces come before bevels.
    fn all_planes(&self, bounds: &Bounds, mut test: impl FnMut(DVec3, f64) -> bool) -> bool {
        let (min, max) = (bounds.min.as_dvec3(), bounds.max.as_dvec3());
        let mut slab = |axis: DVec3, low: f64, high: f64| test(axis, high) && test(-axis, -low);
        match self {
            Self::Brush(solid) => {
                (0..3).all(|axis| slab(DVec3::AXES[axis], min[axis], max[axis]))
                    && solid.planes.iter().all(|plane| test(plane.normal.as_dvec3(), plane.distance.into()))
            }
            Self::Triangle(corners) => {
                let corners @ [a, b, c] = corners.map(|corner| corner.as_dvec3());
                let bevels = [b - a, c - b, a - c]
                    .into_iter()
                    .flat_map(|edge| DVec3::AXES.map(|axis| edge.cross(axis)));
                let axes = [(b - a).cross(c - a)].into_iter().chain(DVec3::AXES).chain(bevels);
                axes.filter_map(DVec3::try_normalize).all(|axis| {
                    let heights = DVec3::from_array(corners.map(|corner| axis.dot(corner)));
                    slab(axis, heights.min_element(), heights.max_element())
                })
            }
        }
    }
}

/// A box's move, as the path of its centre.
pub(super) struct Sweep {
    from: DVec3,
    to: DVec3,
    half_size: DVec3,
}

impl Sweep {
    pub(super) fn new(hull: Bounds, from: Vec3, to: Vec3) -> Self {
        let center = hull.center().as_dvec3();
        Self {
            from: from.as_dvec3() + center,
            to: to.as_dvec3() + center,
            half_size: (hull.max - hull.min).as_dvec3() / 2.0,
        }
    }

    /// A box around everything that the move can touch.
    pub(super) fn bounds(&self) -> Bounds {
        let reach = self.half_size + 2.0 * SKIN;
        Bounds {
            min: (self.from.min(self.to) - reach).as_vec3(),
            max: (self.from.max(self.to) + reach).as_vec3(),
        }
    }

    /// How far the box is in front of a plane, when its centre is at `center`.
    fn gap(&self, center: DVec3, normal: DVec3, distance: f64) -> f64 {
        normal.dot(center) - distance - normal.abs().dot(self.half_size)
    }

    pub(super) fn starts_in(&self, bounds: &Bounds, shape: &Shape) -> bool {
        shape.all_planes(bounds, |normal, distance| self.gap(self.from, normal, distance) < -TOUCH)
    }

    pub(super) fn against(&self, bounds: &Bounds, shape: &Shape) -> Option<Hit> {
        let (mut enter, mut leave, mut surface) = (f64::NEG_INFINITY, 1.0f64, None);
        let crosses = shape.all_planes(bounds, |normal, distance| {
            let [before, after] = [self.from, self.to].map(|center| self.gap(center, normal, distance));
            if before >= -TOUCH {
                // A move along a surface, which rounding may tilt a little, does not hit it.
                if after > 0.0 || after >= before - TOUCH / 4.0 && after >= -TOUCH {
                    return false;
                }
                let share = (before - SKIN) / (before - after);
                if share > enter {
                    (enter, surface) = (share, Some(normal));
                }
            } else if after > 0.0 {
                leave = leave.min(before / (before - after));
            }
            true
        });
        let normal = surface.filter(|_| crosses && enter < leave)?.as_vec3();
        Some(Hit { fraction: enter.max(0.0) as f32, normal })
    }
}
