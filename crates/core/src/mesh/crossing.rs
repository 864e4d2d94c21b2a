//! Whether a link can be taken, and how. Paths, searches, queries and rays all ask here.

use super::{Edge, Via, area_flags};
use crate::geometry::{Quad, Side};

/// Linked areas that are further apart than this have a gap between them. It is the game's own threshold: a little
/// under two steps of the mesh generator.
pub(crate) const MAX_WALKED_GAP: f32 = 47.5;
/// A bot that runs off a ledge covers this distance times the root of the drop, at 200 units a second.
const RUN_OFF_REACH: f32 = 10.0;
/// A rise is judged on the gentlest stretch of the shared edge that is this long, so that a player's box fits on it.
const JUDGED_LENGTH: f32 = 50.0;

/// How a link is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Crossing {
    /// On foot.
    Walk,
    /// With a jump up a ledge, or into an area that is marked for one.
    Jump,
    /// Down over a ledge.
    Drop,
    /// With a running jump over a gap.
    Gap,
    /// On a ladder.
    Ladder,
}

/// Why a link cannot be taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// It rises by `jump_height` or more all along the shared edge.
    TooHigh,
    /// It drops by more than `max_drop` all along the shared edge.
    TooDeep,
    /// Its areas are further apart than `jump_length`, plus what a fall adds to a jump.
    TooFar,
}

/// What the areas' attribute bits say about a link.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Mark {
    #[default]
    None,
    Walk,
    Jump,
}

/// The shape of the place where two linked areas meet. On a ladder all of it is 0.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Seam {
    /// The step up at the middle of the shared edge, where the game judges it. A drop is negative.
    pub(crate) rise: f32,
    /// How much more the rise is at the edge's greater end than at its middle.
    tilt: f32,
    /// The rise on the gentlest stretch.
    gentlest: f32,
    /// The level distance between the areas.
    pub(crate) gap: f32,
    mark: Mark,
}

impl Seam {
    /// Each area comes with its attribute bits.
    pub(super) fn new(
        (from, from_flags): (&Quad, u32),
        side: Side,
        (to, to_flags): (&Quad, u32),
        rise: f32,
    ) -> Self {
        let (near, far) = (from.portal(side, to), to.portal(side.opposite(), from));
        let length = (near[1] - near[0])[side.along()];
        let [near_climb, far_climb] = [near, far].map(|[low, high]| high.z - low.z);
        let tilt = if length > 0.0 { (far_climb - near_climb) / 2.0 } else { 0.0 };
        let change = if length > 0.0 { 2.0 * tilt.abs() / length * JUDGED_LENGTH } else { 0.0 };
        let gentlest = (rise.abs() - tilt.abs() + change).max(change / 2.0).min(rise.abs()).copysign(rise);
        // An edge that climbs is the side of the stairs, which is a real ledge.
        let ends_stairs =
            |flags: u32, climb: f32| flags & area_flags::STAIRS != 0 && climb.abs() <= length / 8.0;
        let mark = if (from_flags | to_flags) & area_flags::NO_JUMP != 0
            || ends_stairs(from_flags, near_climb)
            || ends_stairs(to_flags, far_climb)
        {
            Mark::Walk
        } else if to_flags & area_flags::JUMP != 0 && to.center().z >= far[0].z.min(far[1].z) {
            Mark::Jump
        } else {
            Mark::None
        };
        Self { rise, tilt, gentlest, gap: from.gap(side, to).max(0.0), mark }
    }
}

/// What a bot can climb, drop and leap. Each field is the setting of the same name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Agility {
    pub(crate) step_height: f32,
    pub(crate) jump_height: f32,
    pub(crate) jump_length: f32,
    pub(crate) max_drop: f32,
}

impl Agility {
    /// A TF2 player's.
    pub(crate) const PLAYER: Self =
        Self { step_height: 18.0, jump_height: 72.0, jump_length: 256.0, max_drop: 1000.0 };

    /// How a link is taken, or why it cannot be.
    #[inline]
    pub(crate) fn crossing(&self, edge: &Edge) -> Result<Crossing, Obstacle> {
        let Seam { gentlest: rise, gap, mark, .. } = edge.seam;
        if let Via::Ladder(_) = edge.via {
            return Ok(Crossing::Ladder);
        }
        if rise >= self.jump_height {
            return Err(Obstacle::TooHigh);
        }
        if rise < -self.max_drop {
            return Err(Obstacle::TooDeep);
        }
        if gap > MAX_WALKED_GAP {
            let run_off = RUN_OFF_REACH * (-rise).max(0.0).sqrt();
            if gap > run_off {
                return if gap > self.jump_length + run_off {
                    Err(Obstacle::TooFar)
                } else {
                    Ok(Crossing::Gap)
                };
            }
        }
        let is_step = rise.abs() < self.step_height || rise == 0.0;
        Ok(match mark {
            Mark::Walk if rise > -self.jump_height => Crossing::Walk,
            Mark::Jump if is_step => Crossing::Jump,
            _ if is_step => Crossing::Walk,
            _ if rise > 0.0 => Crossing::Jump,
            _ => Crossing::Drop,
        })
    }

    /// The part of the shared edge on which a link is taken in this way, as shares of the edge from its lesser end.
    #[inline]
    pub(crate) fn stretch(&self, edge: &Edge, crossing: Crossing) -> [f32; 2] {
        let Seam { rise, tilt, mark, .. } = edge.seam;
        if tilt == 0.0 {
            return [0.0, 1.0];
        }
        let rises = match crossing {
            Crossing::Walk if mark == Mark::Walk => [-self.jump_height, self.jump_height],
            Crossing::Walk => [-self.step_height, self.step_height],
            Crossing::Drop => [-self.max_drop, -self.step_height],
            _ => [-self.max_drop, self.jump_height],
        };
        // The limits themselves are too much, so the stretch ends a hair inside them.
        let [a, b] = [rises[0] + 0.01, rises[1] - 0.01]
            .map(|limit| (0.5 + (limit - rise) / (2.0 * tilt)).clamp(0.0, 1.0));
        [a.min(b), a.max(b)]
    }

    /// The part of the shared edge over which the floor is unbroken, as in [`Agility::stretch`].
    pub(crate) fn level_stretch(&self, edge: &Edge) -> Option<[f32; 2]> {
        let is_level = match self.crossing(edge).ok()? {
            Crossing::Walk => edge.seam.gap <= MAX_WALKED_GAP,
            Crossing::Jump => edge.seam.gentlest < self.step_height,
            _ => false,
        };
        is_level.then(|| self.stretch(edge, Crossing::Walk))
    }
}

#[cfg(test)]
#[path = "crossing_test.rs"]
mod tests;
