//! Faults in reading a mission's files, which the game passes over too.

use navwise_maps::{Mission, Place};

use crate::{Finding, Rule, Severity};

pub(super) fn check(mission: &Mission, found: &mut Vec<Finding>) {
    let top = Place { file: mission.file.as_str().into(), line: 1 };
    let mut note =
        |rule, message, fix| found.push(Finding::new(rule, Severity::Note, message, fix).written_at(&top));
    for base in &mission.missing_bases {
        let message = format!("{base}. Robots from its templates are not checked.");
        note(Rule::BASE_NOT_FOUND, message, "Name the game's tf folder with --game-dir.");
    }
    for fault in &mission.notes {
        let fix = "Correct the mission, unless a #base file that was not found explains it.";
        note(Rule::MISSION_SYNTAX, format!("In the mission: {fault}."), fix);
    }
}
