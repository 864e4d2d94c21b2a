//! An audit for scripts.

use std::path::PathBuf;

use anyhow::Result;
use navwise_audit::{Finding, setpos};
use navwise_core::nav::Edit;
use serde_json::{Value, json};

use super::audited::{Audited, Mark};
use super::waves;
use crate::output;

pub(super) fn audit(audited: &Audited) -> Value {
    let Audited { file, map, mission, settings, audit, .. } = audited;
    let worst = audit.worst_stage(settings.policy);
    let (starved, avoidable) = worst.map(|stage| stage.shares(settings.policy)).unzip();
    json!({
        "map": map,
        "file": file.to_string_lossy(),
        "policy": settings.policy.name(),
        "metric": settings.metric_in_use().name(),
        "starved_share": starved,
        "avoidable_share": avoidable,
        "worst_stage": worst.map(|stage| &stage.name),
        "ignores_blocking": worst.or(audit.stages.first()).is_some_and(|stage| stage.ignores_blocking),
        "stages": audit.stages.iter().map(|each| super::stages::json(each, settings.policy)).collect::<Value>(),
        "findings": audited.findings().map(finding).collect::<Value>(),
        "mission": mission,
        "waves": audit.waves.iter().map(waves::json).collect::<Value>(),
        "pacing_settings": mission.as_ref().and_then(|mission| waves::pacing_section(mission, &audit.waves)),
    })
}

/// The object for several audits. Its missions are printed as they come, so that they take no memory.
#[derive(Default)]
pub(super) struct Batch {
    maps: Vec<String>,
    has_missions: bool,
}

const OPENING: &str = "{\"missions\":[";

impl Batch {
    pub(super) fn add(&mut self, audited: &Audited) -> Result<()> {
        let text = output::json_text(&audit(audited))?;
        if !audited.is_paired && audited.map.is_some() {
            self.maps.push(text);
            return Ok(());
        }
        let before = if std::mem::replace(&mut self.has_missions, true) { "," } else { OPENING };
        output::json_part(&format!("{before}{text}"))
    }

    pub(super) fn finish(self, unpaired: &[PathBuf], failed: &[(PathBuf, String)]) -> Result<()> {
        let failed =
            failed.iter().map(|(file, error)| json!({"file": file.to_string_lossy(), "error": error}));
        let unpaired: Value = unpaired.iter().map(|file| file.to_string_lossy()).collect();
        output::json_part(&format!(
            "{}],\"maps\":[{}],\"unpaired\":{},\"failed\":{}}}\n",
            if self.has_missions { "" } else { OPENING },
            self.maps.join(","),
            output::json_text(&unpaired)?,
            output::json_text(&failed.collect::<Value>())?,
        ))
    }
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
        "areas": finding.areas.iter().map(|area| area.0).collect::<Value>(),
        "cure": finding.cure.iter().map(edit).collect::<Value>(),
        "wave": finding.wave,
        "wave_spawn": finding.wave_spawn,
        "file": finding.place.as_ref().map(|place| &*place.file),
        "line": finding.place.as_ref().map(|place| place.line),
        "in_baseline": mark.is_known,
        "fails": mark.fails,
    })
}

fn edit(edit: &Edit) -> Value {
    let (action, from, to) = match edit {
        Edit::Cut(from, to) => ("cut", from, to),
        Edit::Link(from, to) => ("link", from, to),
    };
    json!({"action": action, "from": from.0, "to": to.0})
}
