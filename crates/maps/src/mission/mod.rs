//! A `.pop` mission: its waves, and what it changes in its map.

mod additions;
mod bases;
mod find;
mod gather;
mod marks;
mod model;
mod play;
mod populator;
mod spawners;
mod tree;
mod vocabulary;
mod waves;

use std::path::Path;
use std::sync::Arc;

use navwise_core::text::{
    Dialect, Document, Entries, Entry, MAX_ENTRIES, bare_name, condition_holds, decode, parse_f32,
};

use crate::error::{Result, refuse};
use crate::files::Source;
use crate::logic::Finder;
use crate::{Error, GameDirs, Kind, Place, Scripts};

use bases::MissionFile;
pub use find::map_names_for;
pub use marks::Mark;
pub use model::*;
pub use play::*;
pub use populator::*;
use spawners::SpawnerReader;
use tree::{Key, Tree};

/// The default of `tf_mvm_max_invaders`.
const ROBOT_LIMIT: i32 = 22;
/// The most lost waves that are counted, as finding each one's line scans the file.
const MAX_LOST: usize = 100;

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
    /// The templates that waves, robots, outputs and players spawn later.
    pub templates: Vec<PointTemplate>,
    /// Its VScript and Lua.
    pub scripts: Arc<Scripts>,
    /// It uses keys of sigsegv-mvm, and so is played under that extension's rules for slots and waits.
    pub is_extended: bool,
    /// `FixWavespawnReserveSlotsOnDisabledSpawnbot`.
    pub frees_unused_slots: bool,
    /// `SendBotsToSpectatorImmediately`: a dead robot's slot is free at once.
    pub frees_slots_at_death: bool,
    /// The words for which the game refuses the whole file.
    pub refusals: Vec<Misread>,
    /// The `Wave` blocks that a spare or missing brace has put where the game does not look.
    pub lost_waves: Vec<Place>,
    /// The `WaveSpawn` blocks that stand in another block than a `Wave`.
    pub lost_spawns: Vec<Place>,
    /// The keys for which the game drops an output.
    pub dropped_outputs: Vec<Misread>,
    /// The unknown keys that the game passes over.
    pub ignored_keys: Vec<Misread>,
    /// The `SpawnTemplate` keys that name no template.
    pub unknown_point_templates: Vec<Reference>,
    /// The names of its `Templates` and its `PointTemplates`, in lower case.
    pub template_names: Vec<String>,
    /// Its own file has a `Templates` or `PointTemplates` block.
    pub has_own_templates: bool,
    /// Its first block is one of those, as in a snippet for pasting into missions.
    pub is_snippet: bool,
    /// The comments that mark findings as meant.
    pub marks: Vec<Mark>,
    /// Each `#base` that was not found, as a sentence that names the places tried.
    pub missing_bases: Vec<String>,
    /// Faults that the game also passes over, such as a missing brace.
    pub notes: Vec<String>,
}

impl Mission {
    /// Reads a mission. It and its `#base` files are also sought in the game's `scripts/population`.
    pub fn load(path: &Path, game: &GameDirs) -> Result<Self> {
        let source = bases::locate(path, game)?;
        let file_name = source.path().file_name().unwrap_or_default().to_string_lossy();
        let name = bare_name(&*file_name).to_owned();
        let (files, missing_bases) = bases::load(&source, game)?;
        Self { name, missing_bases, ..Self::default() }
            .read(&files, &mut |language, name| gather::find(&source, game, language, name))
    }

    /// Reads one file's bytes, and follows no `#base` and no script file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let file = MissionFile { source: Source::Loose("mission".into()), text: decode(bytes)?.into_owned() };
        Self::default().read(&[file], &mut |_, _| Ok(None))
    }

    /// `files` come in order of precedence.
    fn read(mut self, files: &[MissionFile], find: Finder) -> Result<Self> {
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
        self.read_schedule(&Tree::new(&roots), find).map_err(|error| error.in_file(&files[0].source))?;
        if let Some(root) = root(&documents[0]) {
            let holds_templates = |entry: Entry| entry.key.is("Templates") || entry.key.is("PointTemplates");
            self.has_own_templates = root.children().any(holds_templates);
            self.is_snippet = holds_templates(root);
        }
        let after_root = active(documents[0].entries()).filter(|entry| entry.value.is_none()).skip(1);
        let outside = after_root.flat_map(|entry| entry.children().chain([entry]));
        for wave in outside.filter(|entry| entry.key.is("Wave") && entry.value.is_none()).take(MAX_LOST) {
            let line = wave.key.span.line_and_column(&files[0].text).0;
            self.lost_waves.push(Place { file: self.file.as_str().into(), line });
        }
        let spawns = self.waves.iter().flat_map(|wave| &wave.spawns).map(|spawn| &spawn.place);
        let others = self.populators.iter().map(|each| &each.place);
        let mut blocks: Vec<_> =
            self.waves.iter().map(|wave| &wave.place).chain(spawns).chain(others).collect();
        blocks.sort();
        self.marks = files.iter().flat_map(|file| marks::read(file, &blocks)).collect();
        Ok(self)
    }

    fn read_schedule(&mut self, tree: &Tree, find: Finder) -> Result<()> {
        let setting = |name| tree.top(name).pop();
        self.robot_limit = setting("RobotLimit").map_or(ROBOT_LIMIT, |key| key.number() as i32);
        let is_on = |name| setting(name).as_ref().map(Key::number).is_some_and(|on| on != 0.0);
        self.is_reversed = is_on("ReverseWinConditions");
        self.frees_unused_slots = is_on("FixWavespawnReserveSlotsOnDisabledSpawnbot");
        self.frees_slots_at_death = is_on("SendBotsToSpectatorImmediately");
        let keys = tree.roots().iter().flat_map(Key::children).filter(|key| !key.name().is_empty());
        let unknown = keys.filter(|key| !tree.knows(&vocabulary::SCHEDULE, key.name()));
        self.refusals = unknown.map(|key| tree.misread(&key, key.name(), &[&vocabulary::SCHEDULE])).collect();
        self.lost_waves = tree.misplaced("Wave", |_, depth| depth == 0);
        self.lost_spawns = tree.misplaced("WaveSpawn", |parent, depth| depth == 0 || parent.is("Wave"));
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
        let mut reader = SpawnerReader::new(tree);
        self.additions = reader.templates.at_load()?;
        self.waves = waves::waves(&mut reader)?;
        self.populators = waves::populators(&mut reader, &mut self.refusals)?;
        reader.templates.add_named()?;
        self.template_names = tree.template_names().chain(reader.templates.names()).cloned().collect();
        (self.dropped_outputs, self.ignored_keys) = (reader.dropped_outputs, reader.ignored_keys);
        (self.templates, self.unknown_point_templates) = (reader.templates.list, reader.templates.unknown);
        self.is_extended = tree.is_extended()
            || self.waves.iter().flat_map(Wave::outputs).any(|output| output.input.starts_with('$'));
        self.scripts = gather::scripts(self, tree, &reader.templates.scripts, find)?.into();
        Ok(())
    }

    /// Whether it is meant to be played, and is not a file of templates for other missions.
    pub fn is_mission(&self) -> bool {
        let is_broken =
            !self.refusals.is_empty() && (!self.lost_spawns.is_empty() || !self.has_own_templates);
        let may_inherit_waves = !self.missing_bases.is_empty() && !self.has_own_templates;
        !self.waves.is_empty()
            || !self.lost_waves.is_empty()
            || (may_inherit_waves || is_broken) && !self.is_snippet
    }

    /// The `Mission` blocks and their like that run in the wave of this number.
    pub fn populators_of(&self, number: usize) -> impl Iterator<Item = &Populator> + Clone {
        self.populators.iter().filter(move |each| each.waves.contains(&(number as i64)))
    }

    /// The robots of a wave's WaveSpawns, and then those of its [populators](Mission::populators_of).
    pub fn robots_of(&self, number: usize) -> impl Iterator<Item = &Robots> + Clone {
        let own = self.waves[number - 1].spawns.iter().map(|spawn| &spawn.robots);
        own.chain(self.populators_of(number).map(|each| &each.robots))
    }

    /// Whether some block has an engineer that teleports to a nest or looks for one.
    pub fn has_engineers(&self) -> bool {
        let mut bots =
            (1..=self.waves.len()).flat_map(|number| self.robots_of(number)).flat_map(Robots::bots);
        bots.any(|bot| bot.teleports || bot.seeks_nest)
    }

    /// Whether scripts, or templates with no known place, may create entities of a kind.
    pub fn may_create(&self, kind: Kind) -> bool {
        let unplaced = self.templates.iter().filter(|template| !template.name.is_empty());
        unplaced.flat_map(|template| &template.spawned.entities).any(|entity| entity.kind == kind)
            || self.scripts.iter().any(|script| script.has_word(kind.class()))
    }
}

/// The entries whose condition holds on a PC server with sigsegv-mvm. The game drops the others.
fn active(entries: Entries<'_>) -> impl Iterator<Item = Entry<'_>> + Clone {
    entries.filter(|entry| entry.condition.is_none_or(|condition| condition_holds(condition.text)))
}

#[cfg(test)]
#[path = "mission_test.rs"]
mod tests;
