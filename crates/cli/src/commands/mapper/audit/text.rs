//! An audit for people: the answer, what to do, then the detail.

use navwise_audit::{Finding, Severity, counted, setpos};
use navwise_core::text::printable;

use super::audited::Audited;
use super::{engineers, waves};
use crate::output::wrap;

const FINDINGS_SHOWN: usize = 3;

/// With a mission its own findings come first, as its author can mend those.
pub(super) fn describe(audited: &Audited, all: bool) -> String {
    let audit = &audited.audit;
    let (of_mission, of_map): (Vec<_>, Vec<_>) =
        audit.findings.iter().partition(|finding| finding.place.is_some());
    let mut answer = vec![heading(audited, audit.findings.iter())];
    answer.extend(waves::verdict(&audit.waves));
    answer.extend(engineers::answer(audited));
    let mut parts = vec![answer.iter().map(|line| wrap(line, "")).collect::<Vec<_>>().join("\n")];
    parts.extend(by_rule(&of_mission, all, audit.stages.len()));
    parts.extend(engineers::tables(audited, all));
    parts.extend(audited.mission.as_ref().and_then(|mission| waves::plugin(mission, &audit.waves)));
    parts.extend(by_rule(&of_map, all, audit.stages.len()));
    parts.join("\n\n")
}

/// Only the findings that the baseline does not record, all of them.
pub(super) fn new_findings(audited: &Audited) -> String {
    let new: Vec<_> =
        audited.findings().filter(|(_, mark)| !mark.is_known).map(|(finding, _)| finding).collect();
    let heading = format!("{} that the baseline lacks", heading(audited, new.iter().copied()));
    [vec![heading], by_rule(&new, true, audited.audit.stages.len())].concat().join("\n\n")
}

fn heading<'a>(audited: &Audited, findings: impl Iterator<Item = &'a Finding> + Clone) -> String {
    let count = |severity: Severity| {
        counted(findings.clone().filter(|finding| finding.severity == severity).count(), severity.name())
    };
    let names: Vec<_> = audited.map.iter().chain(&audited.mission).map(|name| printable(name)).collect();
    format!(
        "{}: {}",
        names.join(" with "),
        [Severity::Error, Severity::Warning, Severity::Note].map(count).join(", ")
    )
}

fn by_rule(found: &[&Finding], all: bool, stages: usize) -> Vec<String> {
    let groups = found.chunk_by(|a, b| (a.rule, a.severity) == (b.rule, b.severity)).map(|same| {
        // Every wave that cannot end is named, as each needs a mend of its own.
        let is_whole = all || (same[0].severity == Severity::Error && same[0].wave.is_some());
        findings(same, if is_whole { same.len() } else { FINDINGS_SHOWN }, stages)
    });
    groups.collect()
}

/// Findings of one rule and severity. Advice that they share is given once.
fn findings(same: &[&Finding], limit: usize, stages: usize) -> String {
    const INDENT: &str = "  ";
    let mut lines = vec![format!("{}[{}]", same[0].severity.name(), same[0].rule.name())];
    let shown = &same[..limit.min(same.len())];
    for (at, finding) in shown.iter().enumerate() {
        lines.push(wrap(&finding.message, INDENT));
        if !finding.stages.is_empty() && finding.stages.len() < stages {
            let names =
                finding.stages.iter().map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ");
            lines.push(wrap(&format!("Only in: {names}"), INDENT));
        }
        lines.extend(finding.position.map(|position| format!("{INDENT}{INDENT}{}", setpos(position))));
        if shown.get(at + 1).is_none_or(|next| next.fix != finding.fix) {
            lines.push(wrap(&format!("Fix: {}", finding.fix), INDENT));
        }
    }
    if same.len() > shown.len() {
        lines.push(format!("{INDENT}{} more: --all lists them.", same.len() - shown.len()));
    }
    lines.join("\n")
}
