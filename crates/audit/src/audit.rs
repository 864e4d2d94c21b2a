//! A whole audit.

use navwise_core::{Policy, Settings};
use navwise_maps::{Mission, Play, Solids};

use crate::avoid::Volume;
use crate::context::AuditContext;
use crate::findings::{self, Evidence};
use crate::stage::{StageAuditor, within_memory};
use crate::starvation::game_rule;
use crate::waves::MissionAudit;
use crate::{Finding, Result, Rule, Severity, StageAudit, WaveAudit, catalog};

/// What a map does to its robots under every policy, and what is wrong with it.
pub struct Audit {
    /// One for each stage of the [`Play`]; never empty.
    pub stages: Vec<StageAudit>,
    /// Those of the whole map, of every stage and of the mission. Errors first, then warnings, then notes.
    pub findings: Vec<Finding>,
    /// The mission's waves that were checked.
    pub waves: Vec<WaveAudit>,
}

impl Audit {
    /// Audits the stages of a map, and the waves of the mission that they were played with.
    ///
    /// The figures ignore the map's own bombs.
    pub fn new(play: &Play, settings: &Settings, mission: Option<&Mission>) -> Result<Self> {
        within_memory(&play.stages)?;
        let mut auditor = StageAuditor::new(settings);
        let stages: Vec<_> = play.stages.iter().map(|stage| auditor.audit(stage)).collect::<Result<_>>()?;

        let mut world = play.start.world(&game_rule(settings))?;
        let context = AuditContext::new(&play.start, &world)?;
        let volumes = Volume::all(&context)?;
        let evidence =
            Evidence { map: context.map, context: &context, volumes: &volumes, stages: &stages, mission };
        let mut findings = findings::of_map(&evidence, &mut world)?;
        findings::merge_stages(&mut findings, &stages);

        let mut waves = Vec::new();
        if let Some(mission) = mission {
            let checked = MissionAudit::new(play, settings, mission)?;
            findings.extend(checked.findings);
            waves = checked.waves;
        }
        catalog::sort(&mut findings);
        Ok(Self { stages, findings, waves })
    }

    /// Adds the places on the stages' bomb routes where the map's brushes leave a giant no room.
    pub fn check_giants(&mut self, solids: &Solids) {
        if self.findings.iter().any(|finding| matches!(finding.rule, Rule::MESH_MISMATCH | Rule::NOT_MVM)) {
            return;
        }
        findings::giants::check(solids, &mut self.stages);
        let mut merged = Vec::new();
        findings::merge_stages(&mut merged, &self.stages);
        self.findings.extend(merged.into_iter().filter(|finding| finding.rule == Rule::GIANT_NO_ROOM));
        catalog::sort(&mut self.findings);
    }

    /// The first of the stages that starve engineers most; `None` on a map with no nests.
    pub fn worst_stage(&self, policy: Policy) -> Option<&StageAudit> {
        let with_nests = self.stages.iter().filter(|stage| stage.has_nests());
        with_nests.rev().max_by(|a, b| a.shares(policy).0.total_cmp(&b.shares(policy).0))
    }

    /// How many findings have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}
