//! An audit's stages, as a table and as JSON.

use navwise_audit::{Route, RouteKind, StageAudit, Stretch, percent};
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
    let blocked = |team| stage.state.blocked_for(team).into_iter().map(|area| area.0).collect::<Value>();
    let routes = stage.routes.iter().enumerate().map(|(at, each)| route(stage, each, at == 0));
    let (starved, avoidable) = stage.shares(policy);
    json!({
        "name": stage.name,
        "starved_share": starved,
        "avoidable_share": avoidable,
        "nests_enabled": stage.nests_enabled(),
        "policies": Policy::ALL.iter().map(|&policy| (policy.name(), shares(policy))).collect::<Value>(),
        "blocked": {"red": blocked(Team::Red), "blu": blocked(Team::Blue)},
        "ignores_blocking": stage.ignores_blocking,
        "routes": routes.collect::<Value>(),
    })
}

fn route(stage: &StageAudit, route: &Route, with_stretches: bool) -> Value {
    let (kind, tag) = match &route.kind {
        RouteKind::Shortest => ("shortest", &None),
        RouteKind::Avoiding { tag } => ("avoiding", tag),
        RouteKind::Reachable => ("reachable", &None),
    };
    let policies = Policy::ALL.iter().map(|&policy| {
        let figures = stage.figures(route, policy);
        let mut value = json!({
            "starved_share": figures.starved_share,
            "avoidable_share": figures.avoidable_share,
            "starved_share_occupied": figures.starved_share_occupied,
            "outside_share": figures.outside_share,
            "outside_mean": figures.outside_mean,
            "outside_max": figures.outside_max,
        });
        if with_stretches {
            value["stretches"] = stage.stretches(route, policy).iter().map(stretch).collect();
        }
        (policy.name(), value)
    });
    json!({
        "kind": kind,
        "tag": tag,
        "length": route.length(),
        "off_route_share": route.share(|step| !stage.routes[0].contains(step.index)),
        "policies": policies.collect::<Value>(),
    })
}

fn stretch(stretch: &Stretch) -> Value {
    json!({
        "cause": stretch.cause.name(),
        "avoidable": stretch.cause.is_avoidable(),
        "share": stretch.share,
        "from": stretch.first.distance,
        "to": stretch.last.distance,
        "position": stretch.first.center.to_array(),
        "areas": stretch.areas.iter().map(|area| area.0).collect::<Value>(),
    })
}
