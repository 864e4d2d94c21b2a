//! How far a straight walk stays on the mesh, as seen from above.

use glam::Vec2;

use super::{Agility, AreaIndex, Crossing, Edge, MAX_WALKED_GAP, Mesh, Via};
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
        let faces_ray: [bool; 4] =
            std::array::from_fn(|side| Side::ALL[side].direction().truncate().dot(direction) > 0.0);
        while idle_links < MAX_IDLE_LINKS {
            let quad = &self.quads[area];
            let exits = [0, 1].map(|axis| match direction[axis] {
                0.0 => f32::INFINITY,
                part => (if part > 0.0 { quad.se[axis] } else { quad.nw[axis] } - from[axis]) / part,
            });
            let exit = exits[0].min(exits[1]);
            idle_links = if exit > walked { 0 } else { idle_links + 1 };
            walked = exit.max(walked);
            if walked >= length - SLACK {
                return (length, area);
            }
            let point = from + direction * walked;
            let is_exit = exits.map(|distance| distance <= exit + SLACK);
            // Written without `&&`: which link lies under the ray cannot be predicted, so one branch beats four.
            let is_under = |edge: &&Edge| {
                let Via::Side(side) = edge.via else { return false };
                let (along, to) = (side.along(), &self.quads[edge.to]);
                is_exit[1 - along]
                    & faces_ray[side as usize]
                    & (to.nw[along] - SLACK <= point[along])
                    & (point[along] <= to.se[along] + SLACK)
            };
            let leads_on = |edge: &&Edge| {
                let Via::Side(side) = edge.via else { return false };
                self.is_walked_at(area, edge, side, agility, point[side.along()]) && is_open(edge.to)
            };
            // At a corner two areas lie ahead, and the ray is about to leave one of them.
            let room = |edge: &&Edge| {
                let (to, ahead) = (&self.quads[edge.to], point + direction);
                (to.nw.truncate() - ahead).max(ahead - to.se.truncate()).max_element()
            };
            let onward = self.edges(area).iter().filter(is_under).filter(leads_on);
            let Some(next) = onward.min_by(|a, b| room(a).total_cmp(&room(b))) else { break };
            area = next.to;
        }
        (walked + 0.0, area)
    }

    /// Whether a link is crossed on foot at this coordinate along its edge.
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
