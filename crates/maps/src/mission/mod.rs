//! What a `.pop` mission asks of a map's nests.

mod bases;
mod engineers;

use std::path::Path;

use navwise_core::text::{Dialect, Document, Entries, Entry, MAX_ENTRIES, TextError, decode, parse_f32};

use crate::error::{Result, refuse};
use crate::files::Source;
use crate::{Error, GameDirs, Kind};

use bases::MissionFile;
pub use engineers::MissionEngineer;

/// A mission, with its `#base` files and templates applied as a server with sigsegv-mvm reads it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mission {
    /// The file's name less `.pop`, as settings sections name it.
    pub name: String,
    /// `SentryHintBombForwardRange`.
    pub forward_range: Option<f32>,
    /// `SentryHintBombBackwardRange`.
    pub backward_range: Option<f32>,
    /// `SentryHintMinDistanceFromBomb`.
    pub min_distance: Option<f32>,
    /// Each `TFBot` that is an engineer or teleports to a nest. Templates that nothing uses do not count.
    pub engineers: Vec<MissionEngineer>,
    /// How many nests its point templates and inline scripts create.
    pub own_nests: usize,
    /// How many teleporter hints they create.
    pub own_teleporter_hints: usize,
    /// Whether it runs script files, which we do not read and which may create nests too.
    pub runs_script_files: bool,
    /// Each `#base` that was not found, as a sentence that names the places tried.
    pub missing_bases: Vec<String>,
    /// Faults that the game also passes over, such as a missing brace or an unknown template.
    pub notes: Vec<String>,
}

impl Mission {
    /// Reads a mission. It and its `#base` files are also sought in the game's `scripts/population`.
    pub fn load(path: &Path, game: &GameDirs) -> Result<Self> {
        let source = bases::locate(path, game)?;
        let file_name = source.path().file_name().unwrap_or_default().to_string_lossy();
        let name = crate::locate::strip_suffix(&file_name, ".pop").to_owned();
        let (files, missing_bases) = bases::load(&source, game)?;
        Self { name, missing_bases, ..Self::default() }.read(&files)
    }

    /// Reads one file's bytes, and follows no `#base`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let file = MissionFile { source: Source::Loose("mission".into()), text: decode(bytes)?.into_owned() };
        Self::default().read(&[file])
    }

    /// `files` come in order of precedence.
    fn read(mut self, files: &[MissionFile]) -> Result<Self> {
        let mut documents = Vec::new();
        for file in files {
            let document = Document::parse(&file.text, Dialect::Mission);
            let document = document.map_err(|error| Error::from(error).in_file(&file.source))?;
            self.notes.extend(document.forgiven().map(|fault| format!("{}: {fault}", file.source)));
            documents.push(document);
            if documents.iter().map(Document::entry_count).sum::<usize>() > MAX_ENTRIES {
                refuse!(
                    "{}: with its bases it has more keys than the limit of {MAX_ENTRIES}",
                    files[0].source
                );
            }
        }
        // The game reads the first block, whatever its name.
        let root = |document| active(Document::entries(document)).find(|entry| entry.value.is_none());
        let roots: Vec<_> =
            files.iter().zip(&documents).filter_map(|(file, doc)| Some((file, root(doc)?))).collect();
        if roots.is_empty() && self.missing_bases.is_empty() {
            return Err(
                Error::new("this is not a mission: it has no WaveSchedule block").in_file(&files[0].source)
            );
        }
        for (file, root) in &roots {
            self.read_ranges(file, root).map_err(|error| error.in_file(&file.source))?;
            self.count_own_entities(root);
        }
        self.engineers =
            engineers::find(&roots, &mut self.notes).map_err(|error| error.in_file(&files[0].source))?;
        Ok(self)
    }

    fn read_ranges(&mut self, file: &MissionFile, root: &Entry) -> Result<()> {
        for (key, range) in [
            ("SentryHintBombForwardRange", &mut self.forward_range),
            ("SentryHintBombBackwardRange", &mut self.backward_range),
            ("SentryHintMinDistanceFromBomb", &mut self.min_distance),
        ] {
            let value = active(root.children())
                .filter(|entry| entry.key.is(key))
                .filter_map(|entry| entry.value)
                .last();
            if let (None, Some(value)) = (*range, value) {
                match parse_f32(value.text) {
                    Ok(number) => *range = Some(number),
                    Err(cause) => {
                        refuse!("{}", TextError::at(&file.text, value.span, format!("{key}: {cause}")))
                    }
                }
            }
        }
        Ok(())
    }

    fn count_own_entities(&mut self, root: &Entry) {
        let mut pending = vec![root.clone()];
        while let Some(block) = pending.pop() {
            for entry in active(block.children()) {
                let code = match entry.value {
                    Some(value) => value.text.to_ascii_lowercase(),
                    None => String::new(),
                };
                let spawns = code.contains("spawnentity") || code.contains("createbyclassname");
                let count = |kind: Kind| match entry.value {
                    None => usize::from(entry.key.is(kind.class())),
                    Some(_) if spawns => code.matches(kind.class()).count(),
                    Some(_) => 0,
                };
                self.own_nests += count(Kind::Nest);
                self.own_teleporter_hints += count(Kind::TeleporterHint);
                self.runs_script_files |= code.contains("includescript")
                    || code.contains("runscriptfile")
                    || entry.key.is("LuaScriptFile");
                if entry.value.is_none() {
                    pending.push(entry);
                }
            }
        }
    }
}

/// The entries whose condition holds on a PC server with sigsegv-mvm. The game drops the others.
fn active(entries: Entries<'_>) -> impl Iterator<Item = Entry<'_>> {
    entries.filter(|entry| {
        entry.condition.is_none_or(|condition| {
            let name = condition.text.trim_start_matches('!').trim();
            let holds = ["$SIGSEGV", "$WIN32", "$LINUX", "$POSIX"]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name));
            holds != condition.text.starts_with('!')
        })
    })
}

#[cfg(test)]
#[path = "mission_test.rs"]
mod tests;
