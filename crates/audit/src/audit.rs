//! A whole audit.

use std::sync::Arc;

use navwise_core::{Policy, Settings};
use navwise_maps::{Map, Mission, PlayStage, Solids};

use crate::avoid::{self, Volume};
use crate::catalog;
use crate::context::AuditContext;
use crate::findings::{self, Evidence};
use crate::starvation::Sweeps;
use crate::{
    Figures, Finding, MissionAudit, Outcome, Result, Route, RouteKind, Rule, Severity, StageAudit,
    StageAuditor, Stretch, WaveAudit,
};

/// The name of the only stage of a map that its user has put in a state.
pub(crate) const AS_GIVEN: &str = "as given";

/// What a map does to its robots under every policy, and what is wrong with it.
pub struct Audit {
    /// The states that occur in a match; never empty.
    pub stages: Vec<StageAudit>,
    /// Of the map as it was given: the shortest route, each group of nav volumes' routes, then all reachable areas.
    ///
    /// Only the last is there when no spawn has a route, and none without a hatch.
    pub routes: Vec<Route>,
    /// Those of the whole map and of every stage. Errors first, then warnings, then notes.
    pub findings: Vec<Finding>,
    /// Blocking cuts every spawn off from the hatch, so the routes are those without it.
    pub ignores_blocking: bool,
    /// The mission's waves that were checked.
    pub waves: Vec<WaveAudit>,
    sweeps: Arc<Sweeps>,
}

impl Audit {
    /// Audits a map and [its stages](Map::stages). The figures ignore the map's own bombs.
    ///
    /// With a mission the stages are those of its waves, which are played from `map`. It must then have the entities
    /// of [`Mission::add_entities`].
    pub fn new(map: &Map, settings: &Settings, mission: Option<&Mission>) -> Result<Self> {
        match mission {
            Some(mission) => {
                Self::with_waves(map, settings, mission, MissionAudit::new(map, settings, mission, None)?)
            }
            None => Self::with_stages(map, &map.stages(), settings, None),
        }
    }

    /// As [`Audit::new`], with waves that are already checked. `map` may then be in any state.
    pub fn with_waves(
        map: &Map,
        settings: &Settings,
        mission: &Mission,
        waves: MissionAudit,
    ) -> Result<Self> {
        let mut audit = Self::with_stages(map, &waves.stages_of(map), settings, Some(mission))?;
        audit.waves = waves.waves;
        if waves.stages.is_empty() {
            audit.waves.iter_mut().for_each(|wave| wave.stages.clear());
        }
        audit.findings.extend(waves.findings);
        catalog::sort(&mut audit.findings);
        Ok(audit)
    }

    /// With no stages, the map as it is given is the only one.
    fn with_stages(
        map: &Map,
        stages: &[PlayStage],
        settings: &Settings,
        mission: Option<&Mission>,
    ) -> Result<Self> {
        crate::stage::within_memory(map, stages)?;
        let mut auditor = StageAuditor::new(settings);
        let mut world = map.world(settings)?;
        let context = AuditContext::new(map, &world)?;
        let volumes = Volume::all(&context)?;
        let mut routes = Vec::from_iter(Route::main(&context));
        if routes.first().is_some_and(|route| route.kind == RouteKind::Shortest) {
            routes.extend(avoid::routes(&context, &volumes)?);
            routes.extend(Route::reachable(&context));
        }
        let sweeps = auditor.sweeps(&context, &mut world)?;
        let stages = match stages {
            [] => vec![auditor.audit(AS_GIVEN, map)?],
            _ => stages.iter().map(|stage| auditor.audit_stage(stage)).collect::<Result<_>>()?,
        };
        let evidence = Evidence { map, context: &context, volumes: &volumes, stages: &stages, mission };
        let mut findings = findings::of_map(&evidence, &mut world)?;
        findings::merge_stages(&mut findings, &stages);
        catalog::sort(&mut findings);
        Ok(Self {
            stages,
            waves: Vec::new(),
            routes,
            findings,
            ignores_blocking: context.ignores_blocking,
            sweeps,
        })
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

    /// One entry for each area in the mesh's order; `None` in spawn rooms and where there is no route.
    pub fn outcomes(&self, policy: Policy) -> &[Option<Outcome>] {
        self.sweeps.outcomes(policy)
    }

    /// The totals for one of [`Audit::routes`].
    pub fn figures(&self, route: &Route, policy: Policy) -> Figures {
        Figures::of(route, self.outcomes(policy))
    }

    /// The starved stretches of one of [`Audit::routes`], in the order in which the bomb meets them.
    pub fn stretches(&self, route: &Route, policy: Policy) -> Vec<Stretch> {
        Stretch::all(route, self.outcomes(policy))
    }

    /// How many findings have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}

impl MissionAudit {
    /// The stages to measure: those of the waves, or with none, those of `map`.
    pub fn stages_of(&self, map: &Map) -> Vec<PlayStage> {
        if self.stages.is_empty() { map.stages() } else { self.stages.clone() }
    }
}
