//! A `.pop` mission: its waves, and what it changes in its map.

mod additions;
mod bases;
mod find;
mod model;
mod play;
mod tree;
mod waves;

use std::path::Path;

use navwise_core::text::{
    Dialect, Document, Entries, Entry, MAX_ENTRIES, bare_name, condition_holds, decode, parse_f32,
};

use crate::error::{Result, refuse};
use crate::files::Source;
use crate::{Error, GameDirs};

use additions::PointTemplates;
pub use additions::Unplaced;
use bases::MissionFile;
pub use find::map_names_for;
pub use model::{
    Additions, Bot, MissionOutput, Place, Populator, Reference, Robots, Spawner, Support, Tank, Wave,
    WaveSpawn,
};
pub use play::Progress;
use tree::{Key, Tree};
use waves::WaveReader;

/// The default of `tf_mvm_max_invaders`.
const ROBOT_LIMIT: i32 = 22;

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
    /// The file that it was read from.
    pub file: String,
    /// Its waves, in order.
    pub waves: Vec<Wave>,
    /// The blocks that spawn robots beside the waves.
    pub populators: Vec<Populator>,
    /// The most robots alive at once: `RobotLimit`, or the game's 22.
    pub robot_limit: i32,
    /// `ReverseWinConditions`, under which the bomb's delivery ends a wave.
    pub is_reversed: bool,
    /// `CustomNavFile`: the name of the mesh that replaces the map's own.
    pub nav_file: Option<Reference>,
    /// What `ExtraSpawnPoint`, `ExtraTankPath` and its own `SpawnTemplate` keys add to the map.
    pub additions: Additions,
    /// What else it may create.
    pub unplaced: Unplaced,
    /// Each `#base` that was not found, as a sentence that names the places tried.
    pub missing_bases: Vec<String>,
    /// Faults that the game also passes over, such as a missing brace or an unknown template.
    pub notes: Vec<String>,
    /// See [`Mission::is_mission`].
    pub is_meant_for_play: bool,
}

impl Mission {
    /// Reads a mission. It and its `#base` files are also sought in the game's `scripts/population`.
    pub fn load(path: &Path, game: &GameDirs) -> Result<Self> {
        let source = bases::locate(path, game)?;
        let file_name = source.path().file_name().unwrap_or_default().to_string_lossy();
        let name = bare_name(&*file_name).to_owned();
        let (files, missing_bases) = bases::load(&source, game)?;
        Self { name, missing_bases, ..Self::default() }.read(&files)
    }

    /// Reads one file's bytes, and follows no `#base`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let file = MissionFile { source: Source::Loose("mission".into()), text: decode(bytes)?.into_owned() };
        Self::default().read(&[file])
    }

    /// Whether it is meant to be played, and is not a file of templates for other missions.
    pub fn is_mission(&self) -> bool {
        self.is_meant_for_play || !self.waves.is_empty()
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
        self.file = files[0].source.to_string();
        let own: Vec<_> = documents[0].entries().flat_map(|entry| entry.children().chain([entry])).collect();
        let has = |name| own.iter().any(|entry| entry.key.is(name));
        self.is_meant_for_play =
            has("Wave") || !(self.missing_bases.is_empty() || has("Templates") || has("PointTemplates"));
        self.read_schedule(&Tree::new(&roots)).map_err(|error| error.in_file(&files[0].source))?;
        Ok(self)
    }

    fn read_schedule(&mut self, tree: &Tree) -> Result<()> {
        let setting = |name| tree.top(name).pop();
        self.robot_limit = setting("RobotLimit").map_or(ROBOT_LIMIT, |key| key.number() as i32);
        self.is_reversed =
            setting("ReverseWinConditions").as_ref().map(Key::number).is_some_and(|on| on != 0.0);
        for (name, range) in [
            ("SentryHintBombForwardRange", &mut self.forward_range),
            ("SentryHintBombBackwardRange", &mut self.backward_range),
            ("SentryHintMinDistanceFromBomb", &mut self.min_distance),
        ] {
            let Some(key) = setting(name) else { continue };
            *range = Some(key.number());
            if let Err(cause) = parse_f32(key.value()) {
                self.notes.push(format!(
                    "{}: {name}: {cause}; the game reads {}",
                    tree.place(&key),
                    key.number()
                ));
            }
        }
        self.nav_file =
            setting("CustomNavFile").map(|key| tree.reference(&key)).filter(|file| !file.name.is_empty());
        let (templates, mut reader) = (PointTemplates::new(tree), WaveReader::new(tree));
        self.additions = templates.at_load(tree)?;
        self.unplaced = templates.unplaced(tree);
        self.waves = reader.waves(&templates)?;
        self.populators = reader.populators()?;
        self.notes.extend(tree.unknown_templates());
        Ok(())
    }
}

/// The entries whose condition holds on a PC server with sigsegv-mvm. The game drops the others.
fn active(entries: Entries<'_>) -> impl Iterator<Item = Entry<'_>> {
    entries.filter(|entry| entry.condition.is_none_or(|condition| condition_holds(condition.text)))
}

#[cfg(test)]
#[path = "mission_test.rs"]
mod tests;
