//! A map's faults. Each file holds the rules for one subject.

mod bombs;
mod distances;
mod doors;
mod fit;
mod hints;
mod names;
mod nests;
mod outputs;
mod rooms;
mod spawns;
mod tracks;
mod unfollowed;
mod volumes;

use std::collections::BTreeMap;

use navwise_core::World;
use navwise_maps::{Map, Mission, State};

use crate::avoid::Volume;
use crate::context::AuditContext;
use crate::mesh::{robots, traps};
use crate::words::{called, counted, listed, percent};
use crate::{Finding, Result, Route, Rule, Severity, StageAudit};

pub(crate) use fit::Fit;
pub(crate) use names::has_hint;
pub(crate) use tracks::AT_HATCH;
pub use tracks::tank_tracks;

pub(crate) const MAP_RULES: &[&[Rule]] = &[unfollowed::RULES, fit::RULES, bombs::RULES, outputs::RULES];
pub(crate) const ROUTE_RULES: &[&[Rule]] =
    &[spawns::RULES, doors::RULES, rooms::RULES, robots::RULES, tracks::RULES, volumes::RULES];
pub(crate) const ENGINEER_RULES: &[&[Rule]] = &[names::RULES, hints::RULES, nests::RULES, distances::RULES];

/// All that was measured before the rules about the whole map run.
pub(crate) struct Evidence<'a> {
    pub(crate) map: &'a Map,
    pub(crate) context: &'a AuditContext<'a>,
    pub(crate) volumes: &'a [Volume],
    pub(crate) stages: &'a [StageAudit],
    pub(crate) mission: Option<&'a Mission>,
}

impl Evidence<'_> {
    fn is_ever_enabled(&self, entity: usize) -> bool {
        self.stages.iter().any(|stage| stage.state.is_enabled(entity))
    }
}

/// All that was measured before the rules about one stage run.
pub(crate) struct StageEvidence<'a> {
    pub(crate) state: &'a State,
    pub(crate) map: &'a Map,
    pub(crate) context: &'a AuditContext<'a>,
    pub(crate) routes: &'a [Route],
}

/// The faults that no map logic changes. `world` must be under the stock policy. Its bombs are replaced.
pub(crate) fn of_map(evidence: &Evidence, world: &mut World) -> Result<Vec<Finding>> {
    let mut found = Vec::from_iter(bombs::hatch(evidence, world));
    world.set_bombs(&[])?;
    spawns::check_disabled(evidence, world, &mut found)?;
    names::check(evidence, world, &mut found)?;
    nests::check(evidence, world, &mut found)?;
    hints::check(evidence, &mut found);
    volumes::check(evidence, &mut found);
    tracks::check(evidence, world, &mut found);
    outputs::check(evidence, &mut found);
    Ok(found)
}

/// The faults of one state. `world` must be under the stock policy. Its bombs are replaced.
pub(crate) fn of_stage(evidence: &StageEvidence, world: &mut World) -> Result<Vec<Finding>> {
    let mut found = Vec::new();
    bombs::check_stage(evidence, world, &mut found)?;
    spawns::check(evidence, world, &mut found)?;
    rooms::check(evidence, &mut found);
    found.extend(traps::of_stage(evidence.context));
    distances::check(evidence, world, &mut found)?;
    unfollowed::check(evidence.state, &mut found);
    if !found.is_empty() {
        Fit::of(evidence.map).drop_consequences(&mut found);
    }
    Ok(found)
}

/// Adds each of the stages' findings once, in the words of the first stage that has it.
pub(crate) fn merge_stages(found: &mut Vec<Finding>, stages: &[StageAudit]) {
    let (first, mut places) = (found.len(), BTreeMap::new());
    for stage in stages {
        for finding in &stage.findings {
            let place = *places.entry(identity(finding)).or_insert_with(|| {
                found.push(finding.clone());
                found.len() - 1
            });
            if found[place].stages.last() != Some(&stage.name) {
                found[place].stages.push(stage.name.clone());
            }
        }
    }
    for finding in found[first..].iter_mut().filter(|finding| finding.stages.len() == stages.len()) {
        finding.stages.clear();
    }
}

/// What must be equal for findings of two stages to be one. Figures in their messages may differ.
fn identity(finding: &Finding) -> (Rule, Severity, Option<&str>, Option<[u32; 3]>, &str) {
    let position = finding.position.map(|position| position.to_array().map(f32::to_bits));
    let (position, words) = match finding.rule {
        // These name spawns, which differ between stages.
        Rule::ROUTE_BLOCKED
        | Rule::RED_ROOM_ON_ROUTE
        | Rule::SPAWN_OUTSIDE_ROOM
        | Rule::LOGIC_NOT_FOLLOWED
        | Rule::STAGES_NOT_CHECKED => (position, finding.message.as_str()),
        Rule::STOCK_DISTANCE_WRONG => (None, finding.fix.as_str()),
        Rule::STOCK_DISTANCE_MISSING => (None, ""),
        _ => (position, ""),
    };
    (finding.rule, finding.severity, finding.entity.as_deref(), position, words)
}
