//! Which areas each search may pick, and which it likes best. Deaths appear nowhere here, but through the
//! simulator's baseline.

use super::reach::Visit;
use super::{Search, Skip};
use crate::mesh::{AreaIndex, Sight};
use crate::tactics::Bot;
use crate::tactics::bot::Spot;
use crate::tactics::reservations::Bots;
use crate::world::World;

/// Less is better. Among equals the nearest area comes first.
pub(super) type Rank = [u32; 3];

pub(super) struct Rules<'a> {
    pub(super) world: &'a World,
    pub(super) bot: &'a Bot,
    pub(super) at: Spot,
    pub(super) search: Search<'a>,
    pub(super) threats: &'a [Spot],
    pub(super) teammates: Bots,
}

impl Rules<'_> {
    pub(super) fn judge(&self, visit: &Visit) -> Result<Rank, Skip> {
        let (world, area) = (self.world, visit.area);
        let (center, stucks) = (world.mesh.centers[area], world.penalties[area].stucks);
        let rank = match self.search {
            Search::Attack { goal, .. } => {
                if Some(area) == self.at.area || center.distance(goal) >= self.at.position.distance(goal) {
                    return Err(Skip::NoNearer);
                }
                if visit.sight == Sight::Complete {
                    return Err(Skip::Exposed);
                }
                let reservations = world.tactics.reservations.count(area, &self.teammates);
                [world.shared_penalty(area).unwrap_or(stucks), reservations, visit.sight as u32]
            }
            Search::Retreat { .. } => [visit.seen_by.saturating_add(stucks), 0, 0],
            Search::Grenade { .. } => {
                if center.distance(self.threats[0].position) < world.settings.tactics.grenade_distance {
                    return Err(Skip::TooClose);
                }
                if visit.sight != Sight::Hidden {
                    return Err(Skip::Exposed);
                }
                [(visit.distance + stucks as f32 * world.settings.penalties.stuck_cost).to_bits(), 0, 0]
            }
            Search::Escape => [stucks, 0, 0],
        };
        world.trouble(area, self.bot).map_or(Ok(rank), Err)
    }

    /// From how many of the best areas the pick is drawn.
    pub(super) fn choices(&self) -> usize {
        match self.search {
            Search::Retreat { .. } => self.world.settings.tactics.retreat_choices as usize,
            Search::Escape => self.world.settings.tactics.escape_choices as usize,
            Search::Attack { .. } | Search::Grenade { .. } => 1,
        }
    }
}

impl World {
    /// Why no search may pick an area, though it may cross it.
    pub(super) fn trouble(&self, area: AreaIndex, bot: &Bot) -> Option<Skip> {
        if self.is_hazard(area, bot) {
            return Some(Skip::Hazard);
        }
        self.is_shunned(self.penalties[area]).then_some(Skip::StuckProne)
    }
}
