//! The audit's findings, as the page shows them.

use std::collections::BTreeSet;

use navwise_audit::Audit;
use navwise_core::{Area, Mesh};
use serde::Serialize;

use super::paths::Folders;
use crate::args::Scene;

#[derive(Serialize)]
pub(super) struct Finding {
    rule: &'static str,
    severity: &'static str,
    message: String,
    fix: String,
    position: Option<[f32; 3]>,
    setpos: Option<String>,
    /// The indices of the areas that it is about.
    areas: Vec<usize>,
    /// The names of the stages in which it holds, unless it holds in all.
    stages: Vec<String>,
}

impl Finding {
    pub(super) fn new(finding: &navwise_audit::Finding, mesh: &Mesh, folders: &Folders) -> Self {
        Self {
            rule: finding.rule.name(),
            severity: finding.severity.name(),
            message: folders.remove_from(&finding.message),
            fix: folders.remove_from(&finding.fix),
            position: finding.position.map(Into::into),
            setpos: finding.position.map(navwise_audit::setpos),
            areas: finding.areas.iter().filter_map(|&id| mesh.area(id).ok()).map(Area::index).collect(),
            stages: finding.stages.clone(),
        }
    }
}

/// Those of the whole map, and those of only some stages. Each stage also brings its own, with its own figures.
pub(super) fn beyond_one_stage(audit: &Audit, scene: &Scene, folders: &Folders) -> Vec<Finding> {
    let of_stages = audit.stages.iter().flat_map(|stage| &stage.findings);
    let of_stages: BTreeSet<_> = of_stages.map(|finding| (finding.rule, &finding.message)).collect();
    let is_wanted = |finding: &&navwise_audit::Finding| {
        !finding.stages.is_empty() || !of_stages.contains(&(finding.rule, &finding.message))
    };
    audit
        .findings
        .iter()
        .filter(is_wanted)
        .map(|finding| Finding::new(finding, &scene.map.mesh, folders))
        .collect()
}
