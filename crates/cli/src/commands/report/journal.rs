//! Stucks, deaths and give-ups from a server's journal.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use navwise_core::watch::IncidentKind;
use navwise_store::journal::{self, Journal};

use super::activity::{Activity, Heat, area_under};
use crate::args::Scene;
use crate::output;

/// Replaces the heat from replays, as a server's journal holds the same events again.
pub(super) fn add(path: &Path, scene: &Scene, activity: &mut Activity) -> Result<()> {
    let mut entries = Vec::new();
    for file in files(path, &scene.map.name)? {
        let journal = Journal::open(&file)?;
        if let ([first, ..], Some(cause)) = (&journal.damaged_lines[..], &journal.first_damage) {
            output::note(format_args!(
                "{}: {} damaged line(s) are passed over; the first is line {first}: {cause}",
                file.display(),
                journal.damaged_lines.len()
            ));
        }
        entries.extend(journal.entries);
    }
    let mut heat = Heat::default();
    let mut off_mesh = 0;
    for incident in entries.iter().map(|entry| &entry.incident) {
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
    activity.remarks.push(format!("Journal entries: {}{lost}.", entries.len()));
    activity.heat = heat;
    Ok(())
}

/// The file itself, or a folder's journals of this map.
fn files(path: &Path, map: &str) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let files = journal::files_in(path, map).with_context(|| format!("cannot list {}", path.display()))?;
    ensure!(!files.is_empty(), "{} holds no {}", path.display(), journal::file_name(map));
    Ok(files)
}
