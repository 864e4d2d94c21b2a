//! The rule that ours is compared with, as NEOTOKYO;REBUILD published it, and the counts for that comparison.
//!
//! Under the baseline, stucks and deaths make one penalty that no round clears. The searches skip an area once that
//! reaches the cost of one stuck, and an attack prefers the area with the least of it.

use navwise_core::tactics::{Bot, Pick, Place, Search, Skip};
use navwise_core::{AreaId, Penalty, Sight, World};

use crate::error::Result;

/// What penalties kept a search from picking. Areas that it could not have picked anyway do not count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct PassedOver {
    /// Areas that were skipped, and would not have been without their deaths; and in an attack the area that would
    /// have been picked without them.
    pub(crate) for_deaths: u32,
    /// Areas that were skipped for their stucks alone.
    pub(crate) for_stucks: u32,
    /// Whether one of those is hidden from every threat, while the pick is not, or there is none.
    pub(crate) hard_cover: bool,
}

/// Whose penalties a match is played with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PenaltyRule {
    Navwise,
    Baseline,
}

impl PenaltyRule {
    pub(crate) fn new_round(self, world: &mut World) -> Result<()> {
        let mut kept = Vec::new();
        if self == Self::Baseline {
            for area in world.mesh().areas() {
                kept.extend(std::iter::repeat_n(area.id(), world.penalty(area.id())?.stucks as usize));
            }
        }
        world.new_round();
        Ok(kept.into_iter().try_for_each(|area| world.record_stuck(area))?)
    }

    pub(crate) fn search(
        self,
        world: &mut World,
        bot: &Bot,
        search: Search<'_>,
    ) -> Result<(Option<Pick>, PassedOver)> {
        let settings = world.settings().penalties.clone();
        let skips = |record: Penalty| match self {
            Self::Navwise => record.is_stuck_prone(&settings),
            Self::Baseline => record.cost(&settings) >= settings.stuck_cost.max(f32::MIN_POSITIVE),
        };
        let is_attack = matches!(search, Search::Attack { .. });
        let found = match self {
            Self::Navwise => world.search(bot, search)?,
            // The bits of a cost sort as the cost does.
            Self::Baseline => world.search_with_weights(bot, search, |record| {
                (!skips(record)).then(|| if is_attack { record.cost(&settings).to_bits() } else { 0 })
            })?,
        };
        let pick = found.pick;
        let skipped = found.skipped.iter().filter(|(_, reason)| *reason == Skip::StuckProne);
        let skipped: Vec<AreaId> = skipped.map(|&(area, _)| area).collect();

        let (mut passed, mut passed_hidden) = (PassedOver::default(), false);
        for area in skipped {
            let mut stucks_alone = world.penalty(area)?;
            stucks_alone.deaths = 0;
            passed.for_stucks += u32::from(skips(stucks_alone));
            passed.for_deaths += u32::from(!skips(stucks_alone));
            passed_hidden |= is_hidden(world, area, search)?;
        }
        if self == Self::Baseline && is_attack {
            // An attack draws no random number, so asking again changes nothing.
            let unranked =
                world.search_with_weights(bot, search, |record| (!skips(record)).then_some(0))?.pick;
            if let Some(best) = unranked.filter(|&best| Some(best) != pick) {
                passed.for_deaths += 1;
                passed_hidden |= best.seen_by == 0;
            }
        }
        passed.hard_cover = passed_hidden && pick.is_none_or(|pick| pick.seen_by > 0);
        Ok((pick, passed))
    }
}

/// Whether none of a search's threats sees any of an area.
fn is_hidden(world: &World, area: AreaId, search: Search<'_>) -> Result<bool> {
    let threats = match &search {
        Search::Attack { threat, .. } | Search::Grenade { grenade: threat } => std::slice::from_ref(threat),
        Search::Retreat { threats } => threats,
        _ => &[],
    };
    for threat in threats {
        let from = match *threat {
            Place::Area(from) | Place::On(from, _) => Some(from),
            Place::Point(point) => world.area_at(point)?,
            _ => None,
        };
        if let Some(from) = from
            && world.mesh().area(from)?.sight(world.mesh().area(area)?) != Sight::Hidden
        {
            return Ok(false);
        }
    }
    Ok(true)
}

#[cfg(test)]
#[path = "baseline_test.rs"]
mod tests;
