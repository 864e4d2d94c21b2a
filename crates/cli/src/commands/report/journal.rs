//! Stucks, deaths and give-ups from a server's journal.

use std::path::Path;

use anyhow::Result;
use navwise_core::watch::IncidentKind;
use navwise_store::journal::{self, Journal};

use super::activity::{Activity, Heat, area_under};
use crate::args::Scene;
use crate::output;

/// Replaces the heat from replays, as a server's journal holds the same events again.
pub(super) fn add(path: &Path, scene: &Scene, activity: &mut Activity) -> Result<()> {
    let path = if path.is_dir() { path.join(journal::file_name(&scene.map.name)) } else { path.to_owned() };
    let journal = Journal::open(&path)?;
    if let [first, ..] = journal.damaged_lines[..] {
        let count = journal.damaged_lines.len();
        output::note(format_args!(
            "{}: {count} damaged line(s) are passed over; the first is line {first}",
            path.display()
        ));
    }
    let mut heat = Heat::default();
    let mut off_mesh = 0;
    for incident in journal.entries.iter().map(|entry| &entry.incident) {
        let counts = match incident.kind {
            IncidentKind::Stuck => &mut heat.stuck,
            IncidentKind::Death => &mut heat.death,
            IncidentKind::GiveUp => &mut heat.give_up,
            _ => continue,
        };
        match area_under(scene, incident.position) {
            Some(area) => *counts.entry(area).or_default() += 1,
            None => off_mesh += 1,
        }
    }
    let lost = if off_mesh > 0 { format!(", {off_mesh} of them off this mesh") } else { String::new() };
    activity.remarks.push(format!("Journal entries: {}{lost}.", journal.entries.len()));
    activity.heat = heat;
    Ok(())
}
