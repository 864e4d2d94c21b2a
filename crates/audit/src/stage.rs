//! What the audit of one state of a map has found.

use std::sync::Arc;

use navwise_core::{AreaId, Policy};
use navwise_maps::{Stage, State};

use crate::avoid::Volume;
use crate::starvation::Sweeps;
use crate::{Figures, Finding, Outcome, Result, Route, SpawnPlace, Stretch, within};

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
    pub(crate) in_blue_room: Vec<bool>,
    /// The enabled nav volumes.
    pub(crate) volumes: Vec<Volume>,
    pub(crate) sweeps: Arc<Sweeps>,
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
