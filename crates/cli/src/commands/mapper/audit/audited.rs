//! One audit, with what it was made from and what each finding means for the exit status.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use navwise_audit::{Audit, Finding, Options, Rule};
use navwise_core::NestSettings;
use navwise_maps::Players;

use super::baseline::{Baseline, Identity};
use super::ci::CiArgs;
use crate::args::{LoneMission, NestArgs, Scene, SceneArgs};
use crate::recorded;

pub(super) struct Audited {
    /// The file that names the map, or with no map the mission.
    pub(super) file: PathBuf,
    /// The map's name.
    pub(super) map: Option<String>,
    /// The mission's name.
    pub(super) mission: Option<String>,
    /// The mission is one of several that were found for the map.
    pub(super) is_paired: bool,
    /// The nests matter: the mission has engineers that use them, or a map with entities is audited alone.
    pub(super) has_engineers: bool,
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

/// What every audit of one run shares.
pub(super) struct Auditor<'a> {
    pub(super) scene: &'a SceneArgs,
    pub(super) ci: &'a CiArgs,
    pub(super) baseline: Baseline,
    pub(super) nests: NestArgs,
    pub(super) players: Players,
    pub(super) journal: Option<&'a Path>,
}

impl Auditor<'_> {
    /// `skips_mesh` is for a mission whose map is also audited alone.
    pub(super) fn on_map(&self, scene: Scene, journal: Option<&Path>, skips_mesh: bool) -> Result<Audited> {
        let (file, settings) = (scene.file().to_owned(), scene.world.settings().nests.clone());
        let stuck_spots = &recorded::stuck_spots(journal, &scene)?;
        let options = Options { stuck_spots, skips_mesh, players: self.players, ..Options::default() };
        let mut audit = scene.audit_with(&scene.map, options).with_context(|| file.display().to_string())?;
        if let Some(limit) = self.ci.max_starved {
            audit.limit_starvation(settings.policy, limit);
        }
        let mut inputs = self.scene.inputs(&scene.map);
        inputs.extend(journal.map(Path::to_owned));
        let has_engineers = match &scene.mission {
            Some(mission) if !mission.waves.is_empty() => mission.has_engineers(),
            _ => scene.map.entities_source.is_ok(),
        };
        let (map, mission) = (Some(scene.map.name), scene.mission.map(|mission| mission.name));
        let marks = self.mark(&audit.findings, map.as_deref(), mission.as_deref());
        Ok(Audited { file, map, mission, is_paired: false, has_engineers, settings, audit, marks, inputs })
    }

    /// `expects_map` is for a mission among others whose maps are there.
    pub(super) fn without_map(
        &self,
        LoneMission { mission, wave }: LoneMission,
        expects_map: bool,
    ) -> Result<Audited> {
        let mut audit = Audit::without_map(&mission, wave, self.players);
        if expects_map {
            audit.expect_map();
        }
        Ok(Audited {
            file: PathBuf::from(&mission.file),
            map: None,
            is_paired: false,
            has_engineers: false,
            settings: self.scene.settings.resolve("", Some(&mission), &self.nests)?.nests,
            marks: self.mark(&audit.findings, None, Some(&mission.name)),
            mission: Some(mission.name),
            audit,
            inputs: self.scene.settings.inputs().cloned().collect(),
        })
    }

    fn mark(&self, findings: &[Finding], map: Option<&str>, mission: Option<&str>) -> Vec<Mark> {
        let identities = findings.iter().map(|finding| Identity::new(map.unwrap_or(""), mission, finding));
        let identities: Vec<_> = identities.collect();
        let known = self.baseline.knows(&identities);
        let marks = findings.iter().zip(identities).zip(known).map(|((finding, identity), is_known)| {
            // A baseline records no figure, so it would let a share grow without bound.
            let is_limit = finding.rule == Rule::STARVATION_LIMIT;
            let is_known = is_known && !is_limit;
            let is_recorded = self.ci.write_baseline.is_some() && !is_limit;
            Mark { identity, is_known, fails: !is_known && !is_recorded && self.ci.denies(finding) }
        });
        marks.collect()
    }
}

impl Audited {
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
