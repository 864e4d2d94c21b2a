//! An audit for scripts.

use std::path::PathBuf;

use navwise_audit::{Finding, setpos};
use serde_json::{Value, json};

use super::{Audited, Mark, waves};

pub(super) fn map(audited: &Audited) -> Value {
    let Audited { file, map, mission, settings, audit, marks, .. } = audited;
    let worst = audit.worst_stage(settings.policy);
    let (starved, avoidable) = worst.map(|stage| stage.shares(settings.policy)).unzip();
    json!({
        "map": map.name,
        "file": file.to_string_lossy(),
        "policy": settings.policy.name(),
        "metric": settings.metric_in_use().name(),
        "starved_share": starved,
        "avoidable_share": avoidable,
        "worst_stage": worst.map(|stage| &stage.name),
        "ignores_blocking": worst.unwrap_or(&audit.stages[0]).ignores_blocking,
        "stages": audit.stages.iter().map(|each| super::stages::json(each, settings.policy)).collect::<Value>(),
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
