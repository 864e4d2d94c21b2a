//! The table that ends an audit of several maps and missions.

use std::path::PathBuf;

use navwise_audit::{Ending, Severity, counted, percent};
use navwise_core::text::{escaped, printable};

use super::audited::Audited;
use crate::output;

const HEADINGS: [&str; 11] = [
    "Map",
    "Mission",
    ">Waves",
    ">Cannot end",
    ">May not",
    ">Stages",
    ">Most starved",
    ">Avoidably",
    ">Errors",
    ">Warnings",
    ">Notes",
];

#[derive(Default)]
pub(super) struct Summary {
    rows: Vec<[String; HEADINGS.len()]>,
    maps: usize,
    missions: usize,
}

impl Summary {
    /// Counts an audit that gets no row.
    pub(super) fn count(&mut self, audited: &Audited) {
        *if audited.is_paired { &mut self.missions } else { &mut self.maps } += 1;
    }

    pub(super) fn add(&mut self, audited: &Audited) {
        let (audit, policy) = (&audited.audit, audited.settings.policy);
        let worst = audit.worst_stage(policy).map(|stage| stage.shares(policy));
        let shares = worst
            .map_or(["-"; 2].map(String::from), |(starved, avoidable)| [starved, avoidable].map(percent));
        let [starved, avoidable] = shares;
        let waves = |wanted: fn(Ending) -> bool| {
            let count = audit.waves.iter().filter(|wave| wanted(wave.ending)).count();
            if audited.mission.is_some() { count.to_string() } else { "-".into() }
        };
        let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note]
            .map(|severity| audit.count(severity).to_string());
        self.count(audited);
        self.rows.push([
            printable(&audited.map),
            audited.mission.as_deref().map_or("-".into(), printable),
            waves(|_| true),
            waves(|ending| ending == Ending::Never),
            waves(|ending| ending == Ending::Conditional),
            audit.stages.len().to_string(),
            starved,
            avoidable,
            errors,
            warnings,
            notes,
        ]);
    }

    pub(super) fn text(self, unpaired: &[PathBuf], failed: &[(PathBuf, String)]) -> String {
        let maps = counted(self.maps, "map");
        let missions = if self.missions == 0 {
            String::new()
        } else {
            format!(" and {}", counted(self.missions, "mission"))
        };
        let mut lines = vec![format!("{maps}{missions} audited, {} failed.", failed.len())];
        lines.extend(failed.iter().map(|(file, _)| format!("failed: {}", escaped(&file.display()))));
        lines.extend(
            unpaired.iter().map(|file| format!("no map was found for: {}", escaped(&file.display()))),
        );
        if !self.rows.is_empty() {
            lines.push(output::table(&HEADINGS, self.rows));
        }
        lines.join("\n")
    }
}
