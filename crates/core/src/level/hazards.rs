//! Areas that a team knows to be dangerous for a while.

use super::Level;
use crate::error::{Error, Result};
use crate::mesh::{AreaId, AreaIndex, Sight};
use crate::named::named_enum;
use crate::player::Team;

named_enum! {
    /// A kind of danger.
    pub enum Hazard {
        /// A hazard to every bot of the team.
        Deadly = "deadly",
        /// One that a bot may ignore.
        Smoke = "smoke",
    }
}

/// Per team, area and kind: when the hazard expires. Empty for a team that has marked none this round.
#[derive(Debug, Default)]
pub(super) struct Hazards([Vec<[f64; 2]>; 2]);

impl Hazards {
    pub(super) fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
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
        let expiries = &mut self.hazards.0[team.index()];
        expiries.resize(self.mesh.area_count(), [0.0; 2]);
        let until = self.now + f64::from(seconds);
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

    #[inline]
    pub(crate) fn hazard_left(&self, team: Team, area: AreaIndex, ignores_smoke: bool) -> f64 {
        self.hazards.0[team.index()].get(area.get()).map_or(0.0, |&[deadly, smoke]| {
            let expiry = if ignores_smoke { deadly } else { deadly.max(smoke) };
            (expiry - self.now).max(0.0)
        })
    }
}

#[cfg(test)]
#[path = "hazards_test.rs"]
mod tests;
