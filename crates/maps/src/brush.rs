//! Boxes, convex solids and displacements, as maps are made of.

use glam::{DAffine3, DVec3, Vec3};

use crate::limits::is_coordinate;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The middle of the box.
    pub fn center(&self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    /// Whether a point lies inside or on the box.
    pub fn contains(&self, point: Vec3) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Whether two boxes overlap or touch.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The box with a margin on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(crate) fn moved(self, offset: Vec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

/// One face of a solid. A point is on the inner side when `normal.dot(point) <= distance`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Points outward, and has length 1.
    pub normal: Vec3,
    /// From the origin, along the normal.
    pub distance: f32,
}

impl Plane {
    /// From three points that run clockwise seen from outside. `None` when they lie on one line.
    pub(crate) fn through(points: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = points.map(|point| point.as_dvec3());
        let normal = (a - b).cross(c - b).try_normalize()?;
        Some(Self { normal: normal.as_vec3(), distance: normal.dot(a) as f32 })
    }

    pub(crate) fn moved(self, by: &DAffine3) -> Self {
        let normal = by.matrix3 * self.normal.as_dvec3();
        let distance = f64::from(self.distance) + normal.dot(by.translation);
        Self { normal: normal.as_vec3(), distance: distance as f32 }
    }

    fn height_of(self, point: DVec3) -> f64 {
        self.normal.as_dvec3().dot(point) - f64::from(self.distance)
    }
}

/// A convex brush, in world space.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    /// Its faces.
    pub planes: Vec<Plane>,
}

/// Half the side of the square that each face is cut from: well past the largest map.
const FAR: f64 = 1e6;

impl Solid {
    /// The solid that fills a box.
    pub fn from_bounds(bounds: Bounds) -> Self {
        let faces = |axis: Vec3| {
            [
                Plane { normal: axis, distance: axis.dot(bounds.max) },
                Plane { normal: -axis, distance: -axis.dot(bounds.min) },
            ]
        };
        Self { planes: Vec3::AXES.into_iter().flat_map(faces).collect() }
    }

    /// Whether a point is inside or on the solid, allowing for the rounding in decompiled maps.
    pub fn contains(&self, point: Vec3) -> bool {
        self.planes.iter().all(|plane| plane.normal.dot(point) <= plane.distance + 0.01)
    }

    /// Whether the solid reaches into a convex polygon that is thickened by `reach` up and down. Touching is not enough.
    pub fn cuts_into(&self, polygon: &[Vec3], reach: f32) -> bool {
        let widened =
            |plane: &Plane| Plane { distance: plane.distance + reach * plane.normal.z.abs() - 0.1, ..*plane };
        let polygon = polygon.iter().map(|corner| corner.as_dvec3()).collect();
        !self.planes.iter().map(widened).fold(polygon, |left: Vec<_>, plane| cut(&left, plane)).is_empty()
    }

    /// The box around the solid. `None` when its planes enclose nothing, or leave a side open.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        let corners = self.planes.iter().flat_map(|plane| self.face(*plane));
        let bounds = corners.map(|c| Bounds { min: c.as_vec3(), max: c.as_vec3() }).reduce(Bounds::union)?;
        let reach = bounds.min.abs().max(bounds.max.abs()).max_element();
        (f64::from(reach) < FAR / 2.0).then_some(bounds)
    }

    /// Adds the planes that touch each edge along an axis, as the compiler does. A box that is tested against the
    /// faces alone would be stopped in the air beside a slanted edge.
    pub(crate) fn add_bevels(&mut self) {
        let is_axial = |normal: DVec3| normal.abs().max_element() > 1.0 - 1e-6;
        if self.planes.iter().all(|plane| is_axial(plane.normal.as_dvec3())) {
            return;
        }
        let faces: Vec<_> = self.planes.iter().map(|plane| self.face(*plane)).collect();
        let edges = faces.iter().flat_map(|face| face.iter().zip(face.iter().cycle().skip(1)));
        for (&from, &to) in edges.filter(|(from, to)| from.distance(**to) > 0.5) {
            let normals = DVec3::AXES.into_iter().filter_map(|axis| (to - from).cross(axis).try_normalize());
            for normal in normals.filter(|&normal| !is_axial(normal)) {
                let plane = Plane { normal: normal.as_vec3(), distance: normal.dot(from) as f32 };
                let is_new = self.planes.iter().all(|other| other.normal.dot(plane.normal) < 0.9999);
                if is_new && faces.iter().flatten().all(|&corner| plane.height_of(corner) < 0.1) {
                    self.planes.push(plane);
                }
            }
        }
    }

    /// The corners of what the other planes leave of `plane`.
    pub(crate) fn face(&self, plane: Plane) -> Vec<DVec3> {
        let normal = plane.normal.as_dvec3();
        let center = normal * f64::from(plane.distance) / normal.length_squared();
        let (u, v) = normal.normalize().any_orthonormal_pair();
        let square = [u + v, u - v, -u - v, v - u].map(|corner| center + corner * FAR);
        self.planes
            .iter()
            .filter(|other| **other != plane)
            .fold(square.to_vec(), |face, other| cut(&face, *other))
    }
}

/// The engine's limit is 2,048 displacements of 512 triangles each.
pub(crate) const MAX_TRIANGLES: usize = 1 << 21;

/// The triangles of a displacement. `corners` are those of its face, clockwise from outside, and its rows start at the
/// one nearest `start`. `offsets` move a square grid of points off the face. `None` if one ends far outside any map.
pub(crate) fn displace(mut corners: [Vec3; 4], start: Vec3, offsets: &[Vec3]) -> Option<Vec<[Vec3; 3]>> {
    let from_start = |corner: &usize| corners[*corner].distance_squared(start);
    let first = (0..4).min_by(|a, b| from_start(a).total_cmp(&from_start(b)))?;
    corners.rotate_left(first);
    let [a, b, c, d] = corners;
    let side = offsets.len().isqrt();
    let cells = side - 1;
    let point = |(index, offset): (usize, &Vec3)| {
        let [row, column] = [index / side, index % side].map(|step| step as f32 / cells as f32);
        Some(a.lerp(b, row).lerp(d.lerp(c, row), column) + offset).filter(|&point| is_coordinate(point))
    };
    let points = offsets.iter().enumerate().map(point).collect::<Option<Vec<_>>>()?;
    let halves = |index: usize| {
        let [a, b, c, d] = [index, index + 1, index + side + 1, index + side].map(|corner| points[corner]);
        // The diagonals alternate like the squares of a chessboard.
        if index.is_multiple_of(2) { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
    };
    Some(
        (0..cells)
            .flat_map(|row| (0..cells).map(move |column| row * side + column))
            .flat_map(halves)
            .collect(),
    )
}

/// The part of a convex polygon on the inner side of `plane`.
fn cut(polygon: &[DVec3], plane: Plane) -> Vec<DVec3> {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (from_height, to_height) = (plane.height_of(from), plane.height_of(to));
        if from_height <= 0.0 {
            kept.push(from);
        }
        if from_height * to_height < 0.0 {
            kept.push(from.lerp(to, from_height / (from_height - to_height)));
        }
    }
    kept
}

#[cfg(test)]
#[path = "brush_test.rs"]
mod tests;
