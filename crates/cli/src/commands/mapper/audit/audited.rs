//! One audit, with what it was made from and what each finding means for the exit status.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use navwise_audit::{Audit, Finding, Rule};
use navwise_core::NestSettings;

use super::baseline::{Baseline, Identity};
use super::ci::CiArgs;
use crate::args::Scene;

pub(super) struct Audited {
    /// The file that names the map.
    pub(super) file: PathBuf,
    /// The map's name.
    pub(super) map: String,
    /// The mission's name.
    pub(super) mission: Option<String>,
    /// The mission is one of several that were found for the map.
    pub(super) is_paired: bool,
    pub(super) settings: NestSettings,
    pub(super) audit: Audit,
    /// One for each of the audit's findings.
    pub(super) marks: Vec<Mark>,
    /// The files that were read, which no output may replace.
    pub(super) inputs: Vec<PathBuf>,
}

pub(super) struct Mark {
    pub(super) identity: Identity,
    /// The baseline records it.
    pub(super) is_known: bool,
    pub(super) fails: bool,
}

impl Audited {
    pub(super) fn new(scene: Scene, inputs: Vec<PathBuf>, ci: &CiArgs, baseline: &Baseline) -> Result<Self> {
        // A map with no hatch is a finding, but a mesh alone is half a map.
        if scene.map.entities_source.is_err() {
            scene.need_hatch()?;
        }
        let (file, settings) = (scene.file().to_owned(), scene.world.settings().nests.clone());
        let mut audit = scene.audit().with_context(|| file.display().to_string())?;
        if let Some(limit) = ci.max_starved {
            audit.limit_starvation(settings.policy, limit);
        }
        let (map, mission) = (scene.map.name, scene.mission.map(|mission| mission.name));
        let marks = mark(&audit.findings, &map, mission.as_deref(), ci, baseline);
        Ok(Self { file, map, mission, is_paired: false, settings, audit, marks, inputs })
    }

    /// Makes it one of its map's missions, without the findings that the map has alone.
    pub(super) fn pair(&mut self, of_map: &BTreeSet<Identity>) {
        let pairs = std::mem::take(&mut self.audit.findings).into_iter().zip(std::mem::take(&mut self.marks));
        (self.audit.findings, self.marks) =
            pairs.filter(|(_, mark)| !of_map.contains(&mark.identity)).unzip();
        self.is_paired = true;
    }

    pub(super) fn findings(&self) -> impl Iterator<Item = (&Finding, &Mark)> {
        self.audit.findings.iter().zip(&self.marks)
    }
}

fn mark(
    findings: &[Finding],
    map: &str,
    mission: Option<&str>,
    ci: &CiArgs,
    baseline: &Baseline,
) -> Vec<Mark> {
    let identities: Vec<_> = findings.iter().map(|finding| Identity::new(map, mission, finding)).collect();
    let known = baseline.knows(&identities);
    let marks = findings.iter().zip(identities).zip(known).map(|((finding, identity), is_known)| {
        // A baseline records no figure, so it would let a share grow without bound.
        let is_limit = finding.rule == Rule::STARVATION_LIMIT;
        let is_known = is_known && !is_limit;
        let is_recorded = ci.write_baseline.is_some() && !is_limit;
        Mark { identity, is_known, fails: !is_known && !is_recorded && ci.denies(finding) }
    });
    marks.collect()
}
