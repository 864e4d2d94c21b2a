//! How far a straight walk stays on the mesh, as seen from above.

use glam::Vec2;

use super::{Agility, AreaIndex, Crossing, Edge, MAX_WALKED_GAP, Mesh};
use crate::geometry::Side;

/// Ends a ray that gets no further among areas that have no size, or that overlap.
const MAX_IDLE_LINKS: usize = 32;
/// Rounding must not stop a ray that passes exactly through a corner, or along an edge.
const SLACK: f32 = 0.05;

/// A straight line over the floor.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ray {
    /// A point of `area`.
    pub(crate) from: Vec2,
    pub(crate) area: AreaIndex,
    /// Of length 1.
    pub(crate) direction: Vec2,
    pub(crate) length: f32,
}

impl Mesh {
    /// Follows a ray over the links that are walked and lead into open areas. Returns how far it gets, and the area
    /// in which it ends.
    pub(crate) fn cast(
        &self,
        ray: Ray,
        agility: &Agility,
        is_open: impl Fn(AreaIndex) -> bool,
    ) -> (f32, AreaIndex) {
        let Ray { from, mut area, direction, length } = ray;
        let (mut walked, mut idle_links) = (0.0, 0);
        let is_rising = direction.cmpgt(Vec2::ZERO);
        // The sides by which the ray can leave an area, along x and along y.
        let sides = [
            if direction.x > 0.0 { Side::East } else { Side::West },
            if direction.y > 0.0 { Side::South } else { Side::North },
        ];
        while idle_links < MAX_IDLE_LINKS {
            let quad = &self.quads[area];
            let far_corner = Vec2::select(is_rising, quad.se.truncate(), quad.nw.truncate());
            let exits =
                Vec2::select(direction.cmpeq(Vec2::ZERO), Vec2::INFINITY, (far_corner - from) / direction);
            let axis = usize::from(exits.y < exits.x);
            let exit = exits.to_array()[axis];
            idle_links = if exit > walked { 0 } else { idle_links + 1 };
            walked = if exit > walked { exit } else { walked };
            if walked >= length - SLACK {
                return (length, area);
            }
            let point = from + direction * walked;
            // At a corner two areas lie ahead, and the ray is about to leave one of them.
            let room = |to: AreaIndex| {
                let (to, ahead) = (&self.quads[to], point + direction);
                (to.nw.truncate() - ahead).max(ahead - to.se.truncate()).max_element()
            };
            let is_corner = (exits.x - exits.y).abs() <= SLACK;
            let mut next = None;
            for &axis in &[axis, 1 - axis][..1 + usize::from(is_corner)] {
                let (side, along) = (sides[axis], 1 - axis);
                let at = point.to_array()[along];
                for edge in self.edges_on(area, side) {
                    let to = &self.quads[edge.to];
                    let [low, high] = [to.nw, to.se].map(|corner| corner.to_array()[along]);
                    if (low - SLACK <= at) & (at <= high + SLACK)
                        && self.is_walked_at(area, edge, side, agility, at)
                        && is_open(edge.to)
                        && next.is_none_or(|other| room(edge.to) < room(other))
                    {
                        next = Some(edge.to);
                    }
                }
            }
            let Some(next) = next else { break };
            area = next;
        }
        (walked, area)
    }

    /// Whether a link is crossed on foot at this coordinate along its edge.
    #[inline]
    fn is_walked_at(&self, from: AreaIndex, edge: &Edge, side: Side, agility: &Agility, at: f32) -> bool {
        if agility.crossing(edge) != Ok(Crossing::Walk) || edge.seam.gap > MAX_WALKED_GAP {
            return false;
        }
        let shares = agility.stretch(edge, Crossing::Walk);
        shares == [0.0, 1.0] || {
            let [low, high] =
                self.quads[from].portal(side, &self.quads[edge.to]).map(|end| end[side.along()]);
            let [low, high] = shares.map(|share| low + share * (high - low));
            (low - SLACK..=high + SLACK).contains(&at)
        }
    }
}
