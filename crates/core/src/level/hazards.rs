//! Areas that a team knows to be dangerous for a while.

use super::Level;
use crate::error::{Error, Result};
use crate::mesh::{AreaId, AreaIndex, Sight};
use crate::named::named_enum;
use crate::player::Team;

named_enum! {
    /// A kind of danger.
    pub enum Hazard {
        /// The team's paths cross it only if there is no other way.
        Deadly = "deadly",
        /// One that a bot may ignore.
        Smoke = "smoke",
    }
}

/// Per team, area and kind: when the hazard expires. Empty for a team that has marked none this round.
#[derive(Debug, Default)]
pub(super) struct Hazards {
    expiries: [Vec<[f64; 2]>; 2],
    /// Per team: when its last hazard expires.
    latest: [f64; 2],
}

impl Hazards {
    pub(super) fn clear(&mut self) {
        self.expiries.iter_mut().for_each(Vec::clear);
        self.latest = [0.0; 2];
    }
}

impl Level {
    pub(crate) fn mark_hazard(
        &mut self,
        team: Team,
        area: AreaId,
        kind: Hazard,
        seconds: f32,
        spread: bool,
    ) -> Result<()> {
        let area = self.mesh.index_of(area)?;
        if !seconds.is_finite() {
            return Err(Error::NotFinite("the hazard's duration"));
        }
        if seconds < 0.0 {
            return Err(Error::BadArgument(format!("a hazard cannot last {seconds} seconds")));
        }
        if spread && !self.mesh.has_visibility() {
            return Err(Error::NoVisibility);
        }
        let expiries = &mut self.hazards.expiries[team.index()];
        expiries.resize(self.mesh.area_count(), [0.0; 2]);
        let until = self.now + f64::from(seconds);
        self.hazards.latest[team.index()] = self.hazards.latest[team.index()].max(until);
        self.alarms += 1;
        let mut mark = |area: AreaIndex| {
            let expiry = &mut expiries[area][kind as usize];
            *expiry = expiry.max(until);
        };
        mark(area);
        if spread {
            let seen = self.mesh.visibility.seen_from(area);
            seen.filter(|&(_, sight)| sight == Sight::Complete).for_each(|(other, _)| mark(other));
        }
        Ok(())
    }

    /// Whether any area is a hazard to a team.
    pub(crate) fn has_hazards(&self, team: Team) -> bool {
        self.hazards.latest[team.index()] > self.now
    }

    /// Whether an area is a deadly hazard to a bot of this team.
    #[inline]
    pub(crate) fn is_deadly(&self, area: AreaIndex, team: Option<Team>) -> bool {
        team.is_some_and(|team| self.hazard_left(team, area, true) > 0.0)
    }

    #[inline]
    pub(crate) fn hazard_left(&self, team: Team, area: AreaIndex, ignores_smoke: bool) -> f64 {
        self.hazards.expiries[team.index()].get(area.get()).map_or(0.0, |&[deadly, smoke]| {
            let expiry = if ignores_smoke { deadly } else { deadly.max(smoke) };
            (expiry - self.now).max(0.0)
        })
    }
}

#[cfg(test)]
#[path = "hazards_test.rs"]
mod tests;
