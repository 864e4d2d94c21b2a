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
    ">Undecided",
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
        *if audited.is_paired || audited.map.is_none() { &mut self.missions } else { &mut self.maps } += 1;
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
            audited.map.as_deref().map_or("-".into(), printable),
            audited.mission.as_deref().map_or("-".into(), printable),
            waves(|_| true),
            waves(|ending| ending == Ending::Never),
            waves(|ending| matches!(ending, Ending::Conditional | Ending::Unknown)),
            audit.stages.len().to_string(),
            starved,
            avoidable,
            errors,
            warnings,
            notes,
        ]);
    }

    pub(super) fn text(self, unpaired: usize, failed: &[(PathBuf, String)]) -> String {
        let counts =
            [(self.maps, "map"), (self.missions, "mission")].into_iter().filter(|&(count, _)| count > 0);
        let counts: Vec<_> = counts.map(|(count, what)| counted(count, what)).collect();
        let audited = if counts.is_empty() { "Nothing".into() } else { counts.join(" and ") };
        let mut lines = vec![format!("{audited} audited.")];
        lines.extend(
            failed.iter().map(|(file, _)| format!("Could not be used: {}", escaped(&file.display()))),
        );
        if unpaired > 0 && !self.rows.is_empty() {
            let missions = counted(unpaired, "mission");
            lines.push(format!("With no map, spawn points and relays are taken to exist: {missions}."));
        }
        if !self.rows.is_empty() {
            lines.push(output::table(&HEADINGS, self.rows));
        }
        lines.join("\n")
    }
}
