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

    /// The game matches the names of files, entities and WaveSpawns in any case.
    fn folded(&self) -> Self {
        let fold = |name: &Option<String>| name.as_deref().map(str::to_lowercase);
        let (mission, entity, wave_spawn) = (fold(&self.mission), fold(&self.entity), fold(&self.wave_spawn));
        Self { map: self.map.to_lowercase(), mission, entity, wave_spawn, ..self.clone() }
    }

    fn unversioned(self) -> Self {
        Self {
            map: without_version(&self.map),
            mission: self.mission.as_deref().map(without_version),
            ..self
        }
    }
}

/// `mvm_smog_adv` for `mvm_smog_rc2a_adv`. The name must be in lower case.
fn without_version(name: &str) -> String {
    const NUMBERED: [&str; 7] = ["a", "b", "rc", "v", "f", "alpha", "test"];
    let is_version = |word: &&str| {
        let letters = &word[..word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len())];
        ["final", "fix", "fixed", "beta"].contains(&letters)
            || (letters != *word && NUMBERED.contains(&letters))
    };
    // The first two words are the mode and the map's own name, as in `mvm_b52`.
    let words = name.split('_').enumerate().filter(|(at, word)| *at < 2 || !is_version(word));
    words.map(|(_, word)| word).collect::<Vec<_>>().join("_")
}

fn counts(identities: impl Iterator<Item = Identity>) -> BTreeMap<Identity, usize> {
    let mut counts = BTreeMap::new();
    identities.for_each(|identity| *counts.entry(identity).or_default() += 1);
    counts
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    findings: Vec<Identity>,
}

/// The names of a map and of its mission, without their versions.
type Family = (String, Option<String>);

/// The findings of a baseline file, with their names in lower case.
#[derive(Default)]
pub(super) struct Baseline {
    /// Each identity, and how often it is recorded.
    by_family: BTreeMap<Family, Vec<(Identity, usize)>>,
}

/// The findings for a new baseline file, with how many there are of each.
#[derive(Default)]
pub(super) struct Recording(BTreeMap<Identity, usize>);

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

    fn of(findings: &[Identity]) -> Self {
        let mut by_family = BTreeMap::<_, Vec<_>>::new();
        for (identity, count) in counts(findings.iter().map(Identity::folded)) {
            let Identity { map, mission, .. } = identity.clone().unversioned();
            by_family.entry((map, mission)).or_default().push((identity, count));
        }
        Self { by_family }
    }

    pub(super) fn ensure_replaceable(path: &Path) -> Result<()> {
        let is_other = save::has_contents(path) && Self::read(path).is_err();
        ensure!(!is_other, "{} exists and is not a baseline, so it is left alone", path.display());
        Ok(())
    }

    /// For each of one audit's findings, whether it is known. Those past the recorded number are new.
    pub(super) fn knows(&self, findings: &[Identity]) -> Vec<bool> {
        let (mut recorded, mut seen) = (BTreeMap::new(), BTreeMap::<_, usize>::new());
        let is_known = |identity: &Identity| {
            let folded = identity.folded();
            let of_file = recorded
                .entry((folded.map.clone(), folded.mission.clone()))
                .or_insert_with_key(|(map, mission)| self.of_file(map, mission));
            let unversioned = folded.unversioned();
            let known = of_file.get(&unversioned);
            let count = seen.entry(unversioned).or_default();
            *count += 1;
            known.is_some_and(|known| *count <= *known)
        };
        findings.iter().map(is_known).collect()
    }

    /// What is recorded for a map or its mission, or if nothing is, for other versions of it.
    fn of_file(&self, map: &str, mission: &Option<String>) -> BTreeMap<Identity, usize> {
        let family = (without_version(map), mission.as_deref().map(without_version));
        let related = self.by_family.get(&family).map_or(&[][..], Vec::as_slice);
        let is_own = |identity: &Identity| identity.map == map && identity.mission == *mission;
        let has_own = related.iter().any(|(identity, _)| is_own(identity));
        let mut counts = BTreeMap::new();
        for (identity, count) in related.iter().filter(|(identity, _)| !has_own || is_own(identity)) {
            let known = counts.entry(identity.clone().unversioned()).or_default();
            *known = *count.max(known);
        }
        counts
    }
}

impl Recording {
    /// Adds one audit's findings.
    pub(super) fn record<'a>(&mut self, findings: impl IntoIterator<Item = &'a Identity>) {
        for (identity, count) in counts(findings.into_iter().cloned()) {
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
        Baseline::ensure_replaceable(path)?;
        save::replace(
            path,
            text.as_bytes(),
            &[&path.extension().unwrap_or_default().to_string_lossy()],
            inputs,
        )
    }
}
