//! A map at some stage, under some settings, as a world.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use navwise_audit::{Audit, Options};
use navwise_core::text::printable;
use navwise_core::{AreaId, World};
use navwise_maps::{Choice, GameDirs, Kind, Map, Mission, Play, Stage, map_name};

use super::choice::ChoiceArgs;
use super::files::{FileArgs, MapSource, file_name, is_mission};
use super::settings::{NestArgs, SettingsArgs};
use crate::output;
use crate::progress::LateProgress;

/// Flatten this after a command's own options: its help headings stay in force for what follows.
#[derive(clap::Args)]
pub(crate) struct SceneArgs {
    #[command(flatten)]
    stage: ChoiceArgs,
    #[command(flatten)]
    pub(crate) settings: SettingsArgs,
    #[command(flatten)]
    pub(crate) files: FileArgs,
}

/// What [`SceneArgs`] load.
pub(crate) struct Scene {
    /// As it is stored, with what the mission adds to it.
    pub(crate) map: Map,
    pub(crate) mission: Option<Mission>,
    pub(crate) choice: Choice,
    /// The first of the stages that the options choose.
    pub(crate) stage: Stage,
    /// Of that stage.
    pub(crate) world: World,
    source: Arc<MapSource>,
}

impl SceneArgs {
    /// The files that `map` and its settings came from, which no output may replace.
    pub(crate) fn inputs(&self, map: &Map) -> Vec<PathBuf> {
        let named = self
            .settings
            .inputs()
            .chain(&self.files.nav)
            .chain(&self.files.entities)
            .chain(&self.files.add)
            .cloned();
        named.chain(map.entities_source.iter().chain([&map.mesh_source]).map(PathBuf::from)).collect()
    }

    /// The map and these options as the words of a command line. Files go by their names alone, so that it can be
    /// shared. It runs in a folder that holds the files, or in the game's folder.
    pub(crate) fn words(&self, map: &Path, scene: &Scene) -> Vec<String> {
        let (files, settings, name) = (&self.files, &self.settings, |path: &PathBuf| file_name(path));
        let is_in_game = !scene.file().exists() || GameDirs::folder_of(scene.file()).is_some();
        let options = [
            ("nav", files.nav.iter().map(name).collect()),
            ("entities", files.entities.iter().map(name).collect()),
            ("add", files.add.iter().map(name).collect()),
            ("game-dir", files.game_dir.iter().filter(|_| !is_in_game).map(name).collect()),
            ("config", settings.config.iter().map(name).collect()),
            ("mission", settings.mission.iter().map(name).collect()),
            ("set", settings.set.iter().filter(|pair| !pair.contains(['/', '\\'])).cloned().collect()),
        ];
        let map = file_name(map);
        let mut words = vec![if map.starts_with('-') { format!("./{map}") } else { map }];
        for (flag, values) in options.into_iter().chain(self.stage.values()) {
            // With the equals sign, a value may start with a dash.
            words.extend(values.into_iter().map(|value| format!("--{flag}={value}")));
        }
        words.extend(scene.choice.edits.enable_all.then(|| "--enable-all".into()));
        words
    }

    /// Loads a map, or a mission with its map. Pass `&NestArgs::default()` in a command that picks no nests.
    pub(crate) fn load(&self, path: &Path, nests: &NestArgs) -> Result<Scene> {
        let named = self.settings.mission.as_deref();
        self.check_path(path)?;
        let game = self.files.game_for([path].into_iter().chain(named))?;
        let (map, mission) = if is_mission(path) {
            (Mission::find_map(path, &game)?, Some(path))
        } else {
            (game.loose_map(path).unwrap_or(path.into()), named)
        };
        self.load_found(&map, mission, game, nests)
    }

    /// As [`SceneArgs::load`], once the game's folders are open and the map is found.
    pub(super) fn load_found(
        &self,
        map: &Path,
        mission: Option<&Path>,
        game: GameDirs,
        nests: &NestArgs,
    ) -> Result<Scene> {
        let source = Arc::new(self.files.load(map, game)?);
        self.load_on(&source, mission.map(|path| source.mission(path)).transpose()?, nests)
    }

    /// The wave that `--wave` names.
    pub(crate) fn wave(&self) -> Option<usize> {
        self.stage.choice().wave
    }

    /// Whether an option says something about the map, and so means nothing without one.
    pub(crate) fn needs_map(&self) -> bool {
        let (files, choice) = (&self.files, self.stage.choice());
        let names_a_part = files.nav.is_some() || files.entities.is_some() || !files.add.is_empty();
        names_a_part || self.stage.hatch.is_some() || choice.is_one_state() || !choice.branches.is_empty()
    }

    pub(crate) fn check_path(&self, path: &Path) -> Result<()> {
        ensure!(
            self.settings.mission.is_none() || !is_mission(path),
            "--mission goes with a map; a .pop that is named alone finds its own"
        );
        Ok(())
    }

    /// As [`SceneArgs::load`], on a map that is already read.
    pub(crate) fn load_on(
        &self,
        source: &Arc<MapSource>,
        mission: Option<Mission>,
        nests: &NestArgs,
    ) -> Result<Scene> {
        let mut map = Map { hatch: self.stage.hatch, ..source.map.clone() };
        if let Some(mission) = &mission {
            if self.files.nav.is_none() {
                mission.load_mesh(&mut map, &source.file, &source.game)?;
            }
            mission.add_entities(&mut map);
        }
        let choice = self.stage.choice();
        let stage = map.first_stage(mission.as_ref(), &choice)?;
        let world = stage.state.world(&self.settings.resolve(&map.name, mission.as_ref(), nests)?)?;
        let nav_file = &world.settings().steering.nav_file;
        let mesh = &map.mesh_source;
        if !nav_file.is_empty()
            && !map_name(Path::new(nav_file)).eq_ignore_ascii_case(&map_name(Path::new(mesh)))
        {
            output::note(format_args!(
                "the settings have a server load the mesh {nav_file}, but this uses {mesh}; name the other with --nav"
            ));
        }
        Ok(Scene { map, mission, choice, stage, world, source: source.clone() })
    }
}

impl Scene {
    /// The file that names the map.
    pub(crate) fn file(&self) -> &Path {
        &self.source.file
    }

    /// Every stage that the options choose.
    pub(crate) fn play(&self) -> Result<Play> {
        Ok(self.map.play(self.mission.as_ref(), &self.choice)?)
    }

    /// Audits those stages, of this map or of a copy with another mesh. The solids and the progress are added here.
    pub(crate) fn audit_with(&self, map: &Map, options: Options) -> Result<Audit, navwise_audit::Error> {
        let play = map.play(self.mission.as_ref(), &self.choice)?;
        let solids =
            self.source.solids().as_ref().map(Option::as_ref).map_err(ToString::to_string).transpose();
        let bar = LateProgress::new("testing the mesh against the brushes");
        let options = Options { solids, progress: Some(&|share| bar.set(share)), ..options };
        Audit::with(&play, self.world.settings(), self.mission.as_ref(), &options)
    }

    /// The bytes of the map's `.nav` file.
    pub(crate) fn mesh_bytes(&self) -> Result<Vec<u8>> {
        let mesh = &self.map.mesh_source;
        ensure!(
            *mesh == self.source.map.mesh_source,
            "the mission has a mesh of its own, {mesh}; name it with --nav"
        );
        Ok(self.source.files.mesh_bytes(&self.source.game)?)
    }

    /// Such as `mvm_decoy in the stage "wave start"`. A mesh alone has no stages to tell apart.
    pub(crate) fn title(&self) -> String {
        let name = printable(&self.map.name);
        match self.map.entities_source {
            Ok(_) => format!("{name} in the stage \"{}\"", self.stage.name),
            Err(_) => name,
        }
    }

    /// The hatch's area, or an error that says why there is none.
    pub(crate) fn need_hatch(&self) -> Result<AreaId> {
        let name = &self.map.name;
        match (self.world.hatch_area(), self.world.hatch(), &self.map.entities_source) {
            (Some(area), ..) => Ok(area),
            (_, Some(hatch), _) => bail!(
                "{name}: the hatch at {} is off the mesh; is {} this map's mesh?",
                output::position(hatch),
                self.map.mesh_source
            ),
            (_, _, Err(missing)) => {
                bail!("{name}: {missing}; name them with --entities, or give --hatch X,Y,Z")
            }
            _ => bail!("{name} has no hatch (no func_capturezone with a shape); give one with --hatch X,Y,Z"),
        }
    }

    /// Prints what a user should know before reading about nests.
    pub(crate) fn note_on_nests(&self) {
        let count = self.stage.state.of_kind(Kind::Nest).count();
        if count > 0 && self.stage.state.enabled(Kind::Nest).next().is_none() {
            output::note(format_args!(
                "all {count} nests of {} are disabled; if a mission enables them, name it with --mission, or its relay with --fire",
                self.title()
            ));
        }
        note_unfollowed([&self.stage]);
        self.note_on_mission();
    }

    /// Prints what could not be read of the mission.
    pub(crate) fn note_on_mission(&self) {
        let Some(mission) = &self.mission else { return };
        mission.missing_bases.iter().chain(&mission.notes).for_each(output::note);
        if mission.may_create(Kind::Nest) {
            output::note(format_args!(
                "{} creates nests by script or as it is played, which are not shown",
                mission.name
            ));
        }
    }
}

/// Prints what the runs of the map's logic could not follow, each thing once.
pub(crate) fn note_unfollowed<'a>(stages: impl IntoIterator<Item = &'a Stage>) {
    let notes: BTreeSet<_> = stages.into_iter().flat_map(|stage| stage.state.run().notes()).collect();
    notes.into_iter().for_each(|note| output::note(&note.message));
}
