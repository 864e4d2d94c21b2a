//! Stucks, deaths, give-ups and stalls from a server's journal.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use navwise_audit::counted;
use navwise_core::text::bare_name;
use navwise_core::watch::Incident;
use navwise_store::journal::{self, Journal};
use percent_encoding::percent_decode_str;

use super::activity::{Activity, Events, area_under};
use crate::args::{Scene, file_name};

/// Replaces the events from replays, as a server's journal holds the same events again.
pub(crate) fn add(path: &Path, scene: &Scene, activity: &mut Activity) -> Result<()> {
    let mut entries = Vec::new();
    for file in files(path, &scene.map.name)? {
        let journal = Journal::open(&file)?;
        if let ([first, ..], Some(cause)) = (&journal.damaged_lines[..], &journal.first_damage) {
            activity.warn(format!(
                "{} passed over in {}; the first is line {first}: {cause}.",
                counted(journal.damaged_lines.len(), "damaged line"),
                file_name(&file),
            ));
        }
        if let Some(other) = other_map(&file, &scene.map.name) {
            activity.warn(format!(
                "{} is the journal of {other}, not of {}.",
                file_name(&file),
                scene.map.name
            ));
        }
        entries.extend(journal.entries);
    }
    activity.events = Events::new();
    for Incident { kind, position, cause, .. } in entries.iter().map(|entry| entry.incident) {
        activity.add(kind, position, 1);
        activity.stalls.extend(cause.map(|cause| (position, cause)));
    }
    let off_mesh =
        entries.iter().filter(|entry| area_under(scene, entry.incident.position).is_none()).count();
    let lost = if off_mesh > 0 { format!(", {off_mesh} of them off this mesh") } else { String::new() };
    activity.remarks.push(format!("Journal entries: {}{lost}.", entries.len()));
    Ok(())
}

/// Whether `path` is this map's journal, or a folder that has one.
pub(crate) fn is_of_map(path: &Path, map: &str) -> bool {
    match path.is_dir() {
        true => journal::files_in(path, map).map_or(true, |files| !files.is_empty()),
        false => other_map(path, map).is_none(),
    }
}

/// The map that a journal is named after, if that is not `map`.
fn other_map(file: &Path, map: &str) -> Option<String> {
    let name = file_name(file).to_ascii_lowercase();
    // A map's own dots and spaces are escaped, so what follows one is an extension or marks a copy.
    let encoded = name.strip_prefix("journal-")?.split(['.', ' ']).next()?;
    let named = percent_decode_str(encoded).decode_utf8_lossy();
    (journal::file_name(&named) != journal::file_name(map)).then(|| bare_name(&*named).to_owned())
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
