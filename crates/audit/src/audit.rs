//! A whole audit.

use navwise_core::{Policy, Settings};
use navwise_maps::{Map, Mission};

use crate::avoid::{self, Volume};
use crate::findings::{self, Evidence};
use crate::ground::Ground;
use crate::starvation::{self, Sweep};
use crate::{
    Figures, Finding, MissionAudit, Outcome, Result, Route, RouteKind, Severity, Stretch, WaveAudit,
};

/// What a map does to its engineers under every policy, and what is wrong with it.
pub struct Audit {
    /// The bomb route, each group of nav volumes' routes, then all reachable areas.
    ///
    /// Only the last is there when no spawn has a route, and none without a hatch.
    pub routes: Vec<Route>,
    /// Errors first, then warnings, then notes.
    pub findings: Vec<Finding>,
    /// Blocking cuts every spawn off from the hatch, so the routes are those without it.
    pub ignores_blocking: bool,
    /// The mission's waves that were checked.
    pub waves: Vec<WaveAudit>,
    sweeps: Vec<Sweep>,
}

impl Audit {
    /// Audits a map at its present stage. The figures ignore the map's own bombs.
    ///
    /// A mission's waves are played from `map`, which must have the entities of [`Mission::add_entities`].
    pub fn new(map: &Map, settings: &Settings, mission: Option<&Mission>) -> Result<Self> {
        match mission {
            Some(mission) => {
                Self::with_waves(map, settings, mission, MissionAudit::new(map, settings, mission, None)?)
            }
            None => Self::of_map(map, settings, None),
        }
    }

    fn of_map(map: &Map, settings: &Settings, mission: Option<&Mission>) -> Result<Self> {
        let mut world = map.world(settings)?;
        let ground = Ground::new(map, &mut world)?;
        let volumes = Volume::all(&ground)?;
        let mut routes = Vec::from_iter(Route::main(&ground));
        if routes.first().is_some_and(|route| route.kind == RouteKind::Shortest) {
            routes.extend(avoid::routes(&ground, &volumes)?);
            routes.extend(Route::reachable(&ground));
        }
        let sweeps = starvation::sweep_all(&ground, &mut world, settings)?;
        let mut audit = Self {
            routes,
            findings: Vec::new(),
            waves: Vec::new(),
            ignores_blocking: ground.ignores_blocking,
            sweeps,
        };

        // Findings speak of the game itself, whatever metric is set.
        let game = starvation::game_rule(settings);
        world.set_settings(game.clone())?;
        let apart = (game != starvation::under(settings, Policy::Stock))
            .then(|| starvation::sweep(&ground, &mut world, game))
            .transpose()?;
        let (routes, stock) = (&audit.routes, apart.as_ref().unwrap_or(audit.sweep(Policy::Stock)));
        let evidence = Evidence { map, ground: &ground, routes, volumes: &volumes, stock, mission };
        audit.findings = findings::all(&evidence, &mut world)?;
        Ok(audit)
    }

    /// As [`Audit::new`], with waves that are already checked. `map` may then be in any state.
    pub fn with_waves(
        map: &Map,
        settings: &Settings,
        mission: &Mission,
        waves: MissionAudit,
    ) -> Result<Self> {
        let mut audit = Self::of_map(map, settings, Some(mission))?;
        let _ = waves.stages;
        audit.waves = waves.waves;
        audit.findings.extend(waves.findings);
        audit.findings.sort_by_key(|finding| (finding.severity, finding.rule));
        Ok(audit)
    }

    /// One entry for each area in the mesh's order; `None` in spawn rooms and where there is no route.
    pub fn outcomes(&self, policy: Policy) -> &[Option<Outcome>] {
        &self.sweep(policy).outcomes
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

    fn sweep(&self, policy: Policy) -> &Sweep {
        self.sweeps.iter().find(|sweep| sweep.policy == policy).expect("every policy is swept")
    }
}
