//! An audit's stages, as a table and as JSON.

use navwise_audit::{StageAudit, percent};
use navwise_core::{Policy, Team};
use serde_json::{Value, json};

use crate::output;

/// A row for each stage, with a column for each of `policies`.
pub(super) fn table(stages: &[StageAudit], policies: &[Policy]) -> String {
    let rows = stages.iter().map(|stage| {
        let shares = policies.iter().map(|&policy| {
            let (starved, avoidable) = stage.shares(policy);
            format!("{} ({})", percent(starved), percent(avoidable))
        });
        [stage.name.clone(), stage.nests_enabled().to_string()].into_iter().chain(shares)
    });
    let columns: Vec<_> = policies.iter().map(|policy| format!(">{policy}")).collect();
    let headings: Vec<_> =
        ["Stage", ">Nests"].into_iter().chain(columns.iter().map(String::as_str)).collect();
    format!("Starved (and avoidably) in each stage\n{}", output::table(&headings, rows))
}

pub(super) fn json(stage: &StageAudit, policy: Policy) -> Value {
    let shares = |policy| {
        let (starved, avoidable) = stage.shares(policy);
        json!({"starved_share": starved, "avoidable_share": avoidable})
    };
    let blocked = |team| {
        let blocks = stage.map.blocks.iter().filter(|block| block.team == team).map(|block| block.area);
        let areas: std::collections::BTreeSet<_> = blocks.chain(stage.map.blocked.iter().copied()).collect();
        areas.into_iter().map(|area| area.0).collect::<Value>()
    };
    let (starved, avoidable) = stage.shares(policy);
    json!({
        "name": stage.name,
        "starved_share": starved,
        "avoidable_share": avoidable,
        "nests_enabled": stage.nests_enabled(),
        "policies": Policy::ALL.iter().map(|&policy| (policy.name(), shares(policy))).collect::<Value>(),
        "blocked": {"red": blocked(Team::Red), "blu": blocked(Team::Blue)},
        "ignores_blocking": stage.ignores_blocking,
    })
}
