//! An audit for scripts.

use std::path::PathBuf;

use navwise_audit::{Audit, Finding, Route, RouteKind, Stretch, setpos};
use navwise_core::Policy;
use serde_json::{Value, json};

use super::{Audited, Mark, waves};

pub(super) fn map(audited: &Audited) -> Value {
    let Audited { file, map, mission, settings, audit, marks, .. } = audited;
    let (starved, avoidable) = audited.shares(settings.policy);
    let routes = audit.routes.iter().enumerate().map(|(at, each)| route(audit, each, at == 0));
    json!({
        "map": map.name,
        "file": file.to_string_lossy(),
        "policy": settings.policy.name(),
        "metric": settings.metric_in_use().name(),
        "starved_share": starved,
        "avoidable_share": avoidable,
        "ignores_blocking": audit.ignores_blocking,
        "stages": audit.stages.iter().map(|each| super::stages::json(each, settings.policy)).collect::<Value>(),
        "routes": routes.collect::<Value>(),
        "findings": audit.findings.iter().zip(marks).map(finding).collect::<Value>(),
        "mission": mission,
        "waves": audit.waves.iter().map(waves::json).collect::<Value>(),
        "pacing_settings": mission.as_ref().and_then(|mission| waves::pacing_section(mission, &audit.waves)),
    })
}

pub(super) fn batch(
    maps: Vec<Value>,
    missions: Vec<Value>,
    unpaired: &[PathBuf],
    failed: &[(PathBuf, anyhow::Error)],
) -> Value {
    let failed = failed
        .iter()
        .map(|(file, error)| json!({"file": file.to_string_lossy(), "error": format!("{error:#}")}));
    let unpaired: Value = unpaired.iter().map(|file| file.to_string_lossy()).collect();
    json!({"maps": maps, "missions": missions, "unpaired": unpaired, "failed": failed.collect::<Value>()})
}

fn route(audit: &Audit, route: &Route, with_stretches: bool) -> Value {
    let (kind, group, tag) = match &route.kind {
        RouteKind::Shortest => ("shortest", &None, &None),
        RouteKind::Avoiding { group, tag } => ("avoiding", group, tag),
        RouteKind::Reachable => ("reachable", &None, &None),
    };
    let policies = Policy::ALL.iter().map(|&policy| {
        let figures = audit.figures(route, policy);
        let mut value = json!({
            "starved_share": figures.starved_share,
            "avoidable_share": figures.avoidable_share,
            "starved_share_occupied": figures.starved_share_occupied,
            "outside_share": figures.outside_share,
            "outside_mean": figures.outside_mean,
            "outside_max": figures.outside_max,
        });
        if with_stretches {
            value["stretches"] = audit.stretches(route, policy).iter().map(stretch).collect();
        }
        (policy.name(), value)
    });
    json!({
        "kind": kind,
        "group": group,
        "tag": tag,
        "length": route.length(),
        "off_route_share": route.share(|step| !audit.routes[0].contains(step.index)),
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

fn finding((finding, mark): (&Finding, &Mark)) -> Value {
    json!({
        "rule": finding.rule.name(),
        "severity": finding.severity.name(),
        "entity": finding.entity,
        "position": finding.position.map(|position| position.to_array()),
        "setpos": finding.position.map(setpos),
        "message": finding.message,
        "fix": finding.fix,
        "stages": finding.stages,
        "wave": finding.wave,
        "wave_spawn": finding.wave_spawn,
        "file": finding.place.as_ref().map(|place| &*place.file),
        "line": finding.place.as_ref().map(|place| place.line),
        "in_baseline": mark.is_known,
        "fails": mark.fails,
    })
}
