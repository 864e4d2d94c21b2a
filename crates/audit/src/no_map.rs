//! The audit of a mission whose map is not at hand.

use navwise_maps::{Mission, Players};

use crate::waves::MissionAudit;
use crate::{Audit, Rule, Severity, catalog};

impl Audit {
    /// Checks every wave, or the one that `only` numbers from 1, by the rules that need no map. It has no stages.
    pub fn without_map(mission: &Mission, only: Option<usize>, players: Players) -> Self {
        let MissionAudit { waves, findings } = MissionAudit::without_map(mission, only, players);
        Self { stages: Vec::new(), findings, waves, robot_routes: Default::default(), impassable: Vec::new() }
    }

    /// Makes the lack of a map a warning, for a mission among others whose maps are there.
    pub fn expect_map(&mut self) {
        for finding in self.findings.iter_mut().filter(|finding| finding.rule == Rule::MISSION_NO_MAP) {
            finding.severity = Severity::Warning;
        }
        catalog::sort(&mut self.findings);
    }
}
