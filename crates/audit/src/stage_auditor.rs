//! Measures the stages of a map, and finds the faults that are each one's own.

use std::sync::Arc;

use navwise_core::{AreaId, Settings, Team, Vec3, World};
use navwise_maps::{Kind, Stage};

use crate::avoid::{self, Volume};
use crate::context::AuditContext;
use crate::findings::{self, StageEvidence};
use crate::starvation::{MAX_PAIRS, Sweeps};
use crate::{Result, Route, RouteKind, StageAudit, within};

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
        let AuditContext { in_blue_room, spawns, ignores_blocking, .. } = context;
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
            in_blue_room,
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
