//! Findings that a comment in the mission accepts.

use navwise_core::text::did_you_mean;
use navwise_maps::Mission;

use super::quoted;
use crate::rule::rules;
use crate::{Finding, Rule, Severity};

rules! {
    FINDING_ACCEPTED = "finding_accepted", Note {
        means: "A comment `// navwise: allow RULE` in the mission marks an error or a warning as meant.",
        why: "That finding no longer fails the audit. The wave keeps its ending.",
        fix: "Remove the comment to see the finding again.",
    }
}

pub(super) fn apply(mission: &Mission, found: &mut Vec<Finding>) {
    // What could not be checked is accepted only by whoever runs the audit.
    let is_meant = |finding: &Finding| {
        let is_covered = |place| mission.marks.iter().any(|mark| mark.covers(finding.rule.name(), place));
        finding.rule != Rule::WAVES_NOT_CHECKED && finding.place.as_ref().is_some_and(is_covered)
    };
    found.retain(|finding| finding.severity != Severity::Note || !is_meant(finding));
    for finding in found.iter_mut().filter(|finding| is_meant(finding)) {
        finding.message = format!("A comment accepts this {}. {}", finding.rule.name(), finding.message);
        let rule = Rule::FINDING_ACCEPTED;
        (finding.rule, finding.severity, finding.fix) = (rule, Severity::Note, rule.fix().into());
    }
    let named = mission.marks.iter().flat_map(|mark| mark.rules.iter().map(move |name| (mark, name)));
    for (mark, name) in named.filter(|(_, name)| Rule::all().all(|rule| rule.name() != *name)).take(50) {
        let message =
            format!("A comment in the block at {} allows {}, which is no rule.", mark.block, quoted(name));
        let likely = did_you_mean(name, Rule::all().map(Rule::name));
        let fix = likely.map_or("Put a reason in brackets after the rules.".into(), |rule| {
            format!("Did you mean {rule}?")
        });
        found.push(Finding::new(Rule::MISSION_SYNTAX, Severity::Note, message, fix).written_at(&mark.block));
    }
}
