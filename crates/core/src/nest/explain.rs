//! Verdicts and refusals in words, the same on a server and on the command line.

use super::policy::NoNest;
use super::verdict::{NestContext, Verdict};
use crate::settings::Policy;

impl NoNest {
    /// The reason as a sentence without its full stop.
    pub fn explain(self) -> &'static str {
        match self {
            Self::NoNests => "the map has no bot_hint_engineer_nest",
            Self::AllDisabled => "every nest is disabled",
            Self::NoHatch => "the map has no hatch (func_capturezone) on the mesh, so no nest has a distance",
            Self::Blocked => "a player or a building stands on each nest that would do",
            Self::TooClose => "the empty nests in the band are nearer the bomb than min_distance",
            Self::OutOfBand => {
                "the empty nests lie outside the band, where a teleporting engineer may not go"
            }
            Self::AllOccupied => "every usable nest already has an engineer",
            Self::NoRoute => "the enabled nests are off the mesh or have no route to the hatch",
        }
    }
}

impl NestContext<'_> {
    pub(crate) fn explain(&self, nest: usize) -> String {
        let place = self.place(nest);
        match self.verdict(nest).list().and_then(|list| self.passed_over(nest, list)) {
            Some(reason) => format!("{place}; {reason}"),
            None => place,
        }
    }

    fn place(&self, nest: usize) -> String {
        let unreached = self.areas[nest].is_some_and(|area| self.field.get(area).is_none());
        let lead = self.distance(nest).unwrap_or_default() - self.front.distance;
        let (front, from) = match self.front.bomb {
            Some(_) => ("the bomb", "the bomb"),
            None => ("the front", "the map's origin (there is no bomb)"),
        };
        let (bomb_gap, gap) = (self.bomb_gap(nest).unwrap_or_default(), self.gap(nest));
        match self.verdict(nest) {
            Verdict::Disabled => "it is switched off".into(),
            Verdict::Occupied => "an engineer owns it".into(),
            Verdict::OffMesh => {
                format!("no open area within {:.0} units", self.level.settings().movement.area_search_radius)
            }
            Verdict::NoRoute => "no walk leads from it to the hatch".into(),
            Verdict::Blocked => "in the band, but a player or a building stands on it".into(),
            Verdict::Stale => "in the band, with buildings to take over".into(),
            Verdict::TooClose => {
                format!(
                    "in the band, but {bomb_gap:.0} from {from} in a straight line, under {:.0}",
                    self.settings.min_distance
                )
            }
            _ if unreached => "the game's flood never reaches it, so it counts as distance -1".into(),
            Verdict::Free if lead < 0.0 => format!("in the band, {:.0} ahead of {front}", -lead),
            Verdict::Free => format!("in the band, {lead:.0} behind {front}"),
            Verdict::Behind => format!("{gap:.0} past the far end of the band"),
            Verdict::Ahead if gap == 0.0 => "exactly on an end of the band, which is not part of it".into(),
            Verdict::Ahead => format!("{gap:.0} short of the band, toward the hatch"),
        }
    }

    fn passed_over(&self, nest: usize, list: u8) -> Option<String> {
        let stock = self.settings.policy == Policy::Stock;
        let Some(rank) = self.rank(nest) else {
            return Some(match (self.may_use(list), stock) {
                (true, _) => "a player or a building stands on it".into(),
                (false, true) => "the game gives a teleporting engineer no nest outside the band".into(),
                (false, false) => "teleport_ahead is off".into(),
            });
        };
        let best = self.best(|_| true)?;
        Some(match rank {
            _ if rank == best => return None,
            _ if rank.list != best.list => format!("list {} comes first", best.list),
            _ if rank.is_passed_over != best.is_passed_over => "passed over as stuck-prone or cooling".into(),
            _ if rank.is_empty != best.is_empty => "a stale nest comes first".into(),
            _ if rank.is_too_close != best.is_too_close => {
                "passed over as nearer the bomb than min_distance".into()
            }
            _ if stock => "the game takes the first stale nest".into(),
            _ => "another is at least as near the band".into(),
        })
    }
}

#[cfg(test)]
#[path = "explain_test.rs"]
mod tests;
