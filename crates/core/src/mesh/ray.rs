//! How far a straight walk stays on the mesh, as seen from above.

use glam::Vec2;

use super::{AreaIndex, Edge, MAX_WALKED_GAP, Mesh, Via};
use crate::geometry::Side;

/// Ends a ray among areas that have no size, or that overlap.
const MAX_LINKS: usize = 128;
/// Rounding must not stop a ray that passes exactly through a corner.
const CORNER_SLACK: f32 = 0.01;

impl Mesh {
    /// How far, up to `limit`, a walk from `from` in `area` goes in the unit `direction` over links that it may take.
    pub(crate) fn ray(
        &self,
        mut area: AreaIndex,
        from: Vec2,
        direction: Vec2,
        limit: f32,
        may_take: impl Fn(&Edge) -> bool,
    ) -> f32 {
        let mut walked = 0.0;
        for _ in 0..MAX_LINKS {
            let quad = &self.quads[area];
            let exit = |axis: usize| match direction[axis] {
                0.0 => f32::INFINITY,
                part => (if part > 0.0 { quad.se[axis] } else { quad.nw[axis] } - from[axis]) / part,
            };
            let axis = usize::from(exit(1) < exit(0));
            walked = exit(axis).max(walked);
            if walked >= limit {
                return limit;
            }
            let side = [[Side::West, Side::East], [Side::North, Side::South]][axis]
                [usize::from(direction[axis] > 0.0)];
            let across = (from + direction * walked)[1 - axis];
            let next = self.edges(area).iter().find(|edge| {
                let to = &self.quads[edge.to];
                edge.via == Via::Side(side)
                    && (to.nw[1 - axis] - CORNER_SLACK..=to.se[1 - axis] + CORNER_SLACK).contains(&across)
                    && quad.gap(side, to) <= MAX_WALKED_GAP
                    && may_take(edge)
            });
            let Some(next) = next else { break };
            area = next.to;
        }
        walked + 0.0
    }
}
