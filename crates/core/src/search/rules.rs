//! Which areas each search may pick, and which it likes best. Deaths play no part.

use super::reach::Visit;
use super::{Search, SearchQuery, Skip};
use crate::bot::ResolvedPlace;
use crate::level::Level;
use crate::mesh::Sight;

/// Less is better, and each field counts before the next. Among equals the nearest area comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u32, u32, u32);

impl Rank {
    pub(super) const MAX: Self = Self(u32::MAX, u32::MAX, u32::MAX);
}

pub(super) struct Rules<'a, 'q> {
    pub(super) level: &'a Level,
    pub(super) query: &'a SearchQuery<'q>,
    pub(super) at: ResolvedPlace,
    pub(super) threats: &'a [ResolvedPlace],
    /// Per area, the teammates that have reserved it. It may be empty.
    pub(super) reserved: &'a [u16],
}

impl Rules<'_, '_> {
    pub(super) fn judge(&self, visit: &Visit) -> Result<Rank, Skip> {
        let (settings, area) = (self.level.settings(), visit.area);
        let center = self.level.mesh().centers[area];
        let stucks = || self.query.stucks_or_skip_reason(self.level, area);
        Ok(match self.query.search {
            Search::Attack { goal, .. } => {
                if Some(area) == self.at.area || center.distance(goal) >= self.at.position.distance(goal) {
                    return Err(Skip::NoNearer);
                }
                if visit.sight == Sight::Complete {
                    return Err(Skip::Exposed);
                }
                let reserved = self.reserved.get(area.get()).map_or(0, |&count| count.into());
                Rank(stucks()?, reserved, visit.sight as u32)
            }
            Search::Retreat { .. } => Rank(visit.seen_by.saturating_add(stucks()?), 0, 0),
            Search::Grenade { .. } => {
                if center.distance(self.threats[0].position) < settings.tactics.grenade_distance {
                    return Err(Skip::TooClose);
                }
                if visit.sight != Sight::Hidden {
                    return Err(Skip::Exposed);
                }
                Rank((visit.distance + stucks()? as f32 * settings.penalties.stuck_cost).to_bits(), 0, 0)
            }
            Search::Escape => Rank(stucks()?, 0, 0),
        })
    }

    /// From how many of the best areas the pick is drawn.
    pub(super) fn choices(&self) -> usize {
        let settings = &self.level.settings().tactics;
        match self.query.search {
            Search::Retreat { .. } => settings.retreat_choices as usize,
            Search::Escape => settings.escape_choices as usize,
            Search::Attack { .. } | Search::Grenade { .. } => 1,
        }
    }
}
