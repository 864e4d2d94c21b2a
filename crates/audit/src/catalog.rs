//! The list of all rules, in the order of reporting.

use crate::finding::Finding;
use crate::rule::Rule;
use crate::{findings, limit, mesh, waves};

/// Rules that share a section of the manual.
pub struct RuleGroup {
    /// The section's heading.
    pub title: &'static str,
    files: &'static [&'static [Rule]],
}

impl RuleGroup {
    /// Every group.
    pub const ALL: &[Self] = &[
        Self { title: "The map as a whole", files: findings::MAP_RULES },
        Self { title: "Missions", files: waves::RULES },
        Self { title: "Robots and tanks on their way", files: findings::ROUTE_RULES },
        Self { title: "The mesh", files: mesh::RULE_FILES },
        Self { title: "Engineers", files: findings::ENGINEER_RULES },
        Self { title: "Limits that you set", files: &[limit::RULES] },
    ];

    /// Its rules.
    pub fn rules(&self) -> impl Iterator<Item = Rule> + Clone + use<> {
        self.files.iter().copied().flatten().copied()
    }
}

impl Rule {
    /// Every rule.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        RuleGroup::ALL.iter().flat_map(RuleGroup::rules)
    }
}

/// Puts what has happened on a server first, then errors, then warnings, then notes. The findings of one rule keep their order.
pub(crate) fn sort(found: &mut [Finding]) {
    let place = |rule| Rule::all().position(|each| each == rule).expect("every file's rules are in a group");
    found.sort_by_cached_key(|finding| {
        (finding.rule != Rule::STUCK_SPOT, finding.severity, place(finding.rule))
    });
}
