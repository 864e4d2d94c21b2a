//! The audit of one state of a map.

use std::sync::Arc;

use navwise_core::{AreaId, Policy, Settings, Team, Vec3, World};
use navwise_maps::{Kind, Stage, State};

use crate::avoid::{self, Volume};
use crate::context::AuditContext;
use crate::findings::{self, StageEvidence};
use crate::starvation::{MAX_PAIRS, Sweeps};
use crate::{Figures, Finding, Outcome, Result, Route, RouteKind, SpawnPlace, Stretch, within};

/// Each stage has its own tables of entities and of areas. Real maps need fifty thousand.
const MAX_STAGE_ITEMS: usize = 4_000_000;

/// Refuses stages that would take too much memory together.
pub(crate) fn within_memory(stages: &[Stage]) -> Result<()> {
    let items =
        stages.iter().map(|stage| stage.state.map()).map(|map| map.entities.len() + map.mesh.area_count());
    within(items.sum(), MAX_STAGE_ITEMS, "entities and areas in all stages")
}

/// What one state of a map does to its robots.
pub struct StageAudit {
    /// Such as `wave start`. It is safe to print.
    pub name: String,
    /// Which entities are enabled, and which areas are blocked.
    pub state: State,
    /// Where robots appear.
    pub spawns: Vec<SpawnPlace>,
    /// The bomb route, the routes of carriers with other tags, then all reachable areas.
    ///
    /// Only the last is there when no spawn has a route, and none without a hatch.
    pub routes: Vec<Route>,
    /// What is wrong in this state, errors first. [`Audit::findings`](crate::Audit::findings) has these too.
    pub findings: Vec<Finding>,
    /// Blocking cuts every spawn off from the hatch, so the routes are those without it.
    pub ignores_blocking: bool,
    pub(crate) hatch: Option<AreaId>,
    /// The areas that a robot's path may enter.
    pub(crate) open: Vec<bool>,
    /// The enabled nav volumes.
    pub(crate) volumes: Vec<Volume>,
    sweeps: Arc<Sweeps>,
}

impl StageAudit {
    /// The walks of carriers from the enabled spawns, who heed the enabled nav volumes and avoid RED's spawn rooms.
    pub fn bomb_route(&self) -> Option<&Route> {
        self.routes.first()
    }

    /// The starved and the avoidable share of the bomb route. With no hatch, no engineer teleports anywhere.
    pub fn shares(&self, policy: Policy) -> (f64, f64) {
        let figures = self.bomb_route().map(|route| self.figures(route, policy));
        figures.map_or((1.0, 0.0), |figures| (figures.starved_share, figures.avoidable_share))
    }

    /// One entry for each area in the mesh's order; `None` in spawn rooms and where there is no route.
    pub fn outcomes(&self, policy: Policy) -> &[Option<Outcome>] {
        self.sweeps.outcomes(policy)
    }

    /// The totals for one of [`StageAudit::routes`].
    pub fn figures(&self, route: &Route, policy: Policy) -> Figures {
        Figures::of(route, self.outcomes(policy))
    }

    /// The starved stretches of one of [`StageAudit::routes`], in the order in which the bomb meets them.
    pub fn stretches(&self, route: &Route, policy: Policy) -> Vec<Stretch> {
        Stretch::all(route, self.outcomes(policy))
    }

    /// For each nest, whether the game teleports an engineer to it with the bomb somewhere.
    pub fn chosen_nests(&self) -> &[bool] {
        &self.sweeps.chosen
    }

    /// Whether the nest with this number among the nests is enabled.
    pub fn is_nest_enabled(&self, nest: usize) -> bool {
        self.sweeps.enabled.get(nest) == Some(&true)
    }

    /// Whether the map has any nest, enabled or not.
    pub fn has_nests(&self) -> bool {
        !self.sweeps.enabled.is_empty()
    }

    /// How many nests are enabled.
    pub fn nests_enabled(&self) -> usize {
        self.sweeps.enabled.iter().filter(|enabled| **enabled).count()
    }
}

/// All that the sweeps of one mesh depend on, besides the settings.
#[derive(PartialEq)]
struct SweepKey {
    nests: Vec<(Vec3, bool)>,
    hatch: Option<AreaId>,
    blocked: ([Vec<AreaId>; 2], bool),
    rooms: [Vec<bool>; 2],
}

/// Audits states of one map. States that differ only in their routes share the costly part.
pub(crate) struct StageAuditor {
    settings: Settings,
    cache: Vec<(SweepKey, Arc<Sweeps>)>,
    /// The pairs of an area and a nest in all sweeps so far.
    pairs: usize,
}

impl StageAuditor {
    /// An auditor for one mesh under these settings.
    pub(crate) fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone(), cache: Vec::new(), pairs: 0 }
    }

    /// Measures a stage, and finds the faults that are its own.
    pub(crate) fn audit(&mut self, stage: &Stage) -> Result<StageAudit> {
        let Stage { name, state, .. } = stage;
        let mut world = state.world(&self.settings)?;
        let context = AuditContext::new(state, &world)?;
        let volumes = Volume::enabled(&context)?;
        let mut routes = avoid::bomb_routes(&context, &volumes)?;
        if routes.first().is_some_and(|route| route.kind != RouteKind::Reachable) {
            routes.extend(Route::reachable(&context));
        }
        let sweeps = self.sweeps(&context, &mut world)?;
        let evidence = StageEvidence { map: state.map(), state, context: &context, routes: &routes };
        let mut findings = findings::of_stage(&evidence, &mut world)?;
        crate::catalog::sort(&mut findings);
        let (hatch, open) = (context.hatch.map(|area| area.id()), context.open());
        let AuditContext { spawns, ignores_blocking, .. } = context;
        let (name, state) = (name.clone(), state.clone());
        Ok(StageAudit {
            name,
            state,
            spawns,
            routes,
            findings,
            ignores_blocking,
            hatch,
            open,
            volumes,
            sweeps,
        })
    }

    /// Leaves the world under the game's own rule, of which findings speak whatever metric is set.
    fn sweeps(&mut self, context: &AuditContext, world: &mut World) -> Result<Arc<Sweeps>> {
        let state = context.state;
        let key = SweepKey {
            nests: state.of_kind(Kind::Nest).map(|(nest, enabled)| (nest.origin, enabled)).collect(),
            hatch: context.hatch.map(|area| area.id()),
            blocked: ([Team::Red, Team::Blue].map(|team| state.blocked_for(team)), context.ignores_blocking),
            rooms: [context.in_red_room.clone(), context.in_blue_room.clone()],
        };
        let sweeps = match self.cache.iter().find(|(known, _)| *known == key) {
            Some((_, sweeps)) => sweeps.clone(),
            None => {
                self.pairs = self.pairs.saturating_add(context.areas.len().saturating_mul(key.nests.len()));
                within(self.pairs, 2 * MAX_PAIRS, "pairs of an area and a nest in all stages")?;
                let sweeps = Arc::new(Sweeps::new(context, world, &self.settings)?);
                self.cache.push((key, sweeps.clone()));
                sweeps
            }
        };
        world.set_settings(crate::starvation::game_rule(&self.settings))?;
        Ok(sweeps)
    }
}
