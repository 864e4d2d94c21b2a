//! A file of known findings, so that only new ones fail an audit.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use navwise_audit::Finding;
use navwise_core::text::{MAX_TEXT_BYTES, decode};
use serde::{Deserialize, Serialize};

use crate::save;

const VERSION: u32 = 1;

/// What makes two findings the same. It holds no line and no message, so edits elsewhere do not change it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Identity {
    map: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mission: Option<String>,
    rule: String,
    severity: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    entity: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wave: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wave_spawn: Option<String>,
}

impl Identity {
    /// A fault of the map itself is the same fault under every mission.
    pub(super) fn new(map: &str, mission: Option<&str>, finding: &Finding) -> Self {
        Self {
            map: map.into(),
            mission: mission.filter(|_| finding.place.is_some()).map(Into::into),
            rule: finding.rule.name().into(),
            severity: finding.severity.name().into(),
            entity: finding.entity.clone(),
            wave: finding.wave,
            wave_spawn: finding.wave_spawn.clone(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    findings: Vec<Identity>,
}

/// How many findings of each identity are known.
#[derive(Default)]
pub(super) struct Baseline(BTreeMap<Identity, usize>);

impl Baseline {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            let file =
                File::open(path).context("cannot open the baseline; make one with --write-baseline")?;
            file.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            let stored: Stored = serde_json::from_str(&decode(&bytes)?).context("this is not a baseline")?;
            ensure!(stored.version == VERSION, "the baseline has version {}, not {VERSION}", stored.version);
            Ok(Self::of(&stored.findings))
        };
        read().with_context(|| path.display().to_string())
    }

    fn of<'a>(findings: impl IntoIterator<Item = &'a Identity>) -> Self {
        let mut counts = BTreeMap::new();
        findings.into_iter().for_each(|identity| *counts.entry(identity.clone()).or_default() += 1);
        Self(counts)
    }

    /// For each of one audit's findings, whether it is known. Those past the recorded number are new.
    pub(super) fn knows(&self, findings: &[Identity]) -> Vec<bool> {
        let mut seen = BTreeMap::<_, usize>::new();
        let is_known = |identity| {
            let count = seen.entry(identity).or_default();
            *count += 1;
            self.0.get(identity).is_some_and(|known| *count <= *known)
        };
        findings.iter().map(is_known).collect()
    }

    /// Adds one audit's findings.
    pub(super) fn record<'a>(&mut self, findings: impl IntoIterator<Item = &'a Identity>) {
        for (identity, count) in Self::of(findings).0 {
            let known = self.0.entry(identity).or_default();
            *known = count.max(*known);
        }
    }

    /// The findings are sorted, so that a change to the file is easy to review.
    pub(super) fn write(&self, path: &Path, inputs: &[PathBuf]) -> Result<()> {
        let findings =
            self.0.iter().flat_map(|(identity, &count)| std::iter::repeat_n(identity.clone(), count));
        let text =
            serde_json::to_string_pretty(&Stored { version: VERSION, findings: findings.collect() })? + "\n";
        let is_other =
            path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && Self::read(path).is_err();
        ensure!(!is_other, "{} exists and is not a baseline, so it is left alone", path.display());
        save::replace(
            path,
            text.as_bytes(),
            &[&path.extension().unwrap_or_default().to_string_lossy()],
            inputs,
        )
    }
}
