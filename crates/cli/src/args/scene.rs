//! A map at some stage, under some settings, as a world.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use navwise_audit::{Audit, MissionAudit};
use navwise_core::{AreaId, Settings, Vec3, World};
use navwise_maps::{GameDirs, Kind, Map, MapFiles, Mission, PlayStage, Run, Solids, Stage, map_name};

use super::{FileArgs, NestArgs, SettingsArgs, file_name, position};
use crate::output;

#[derive(clap::Args)]
#[command(next_help_heading = "The map's state")]
struct StageArgs {
    /// Where the bomb is delivered, for a mesh with no entities or a map with no capture zone
    #[arg(long, value_name = "POS", value_parser = position, allow_hyphen_values = true)]
    hatch: Option<Vec3>,
    /// Play the mission up to the start of this wave, with the earlier waves won
    #[arg(long, value_name = "N")]
    wave: Option<usize>,
    /// Put the map in this stage, named as `navwise audit` lists it, such as "wave start"
    #[arg(long, value_name = "NAME", conflicts_with = "fire")]
    stage: Option<String>,
    /// Start the map's logic, then send this input (Trigger by default) or take this gate; repeat it for more, in order
    #[arg(long, value_name = "NAME[:INPUT]")]
    fire: Vec<String>,
    /// Make a random logic_case take this branch instead of its first, such as bombpath_case:2
    #[arg(long, value_name = "CASE:N")]
    branch: Vec<String>,
    /// Enable every nest, for maps whose logic does so during the match
    #[arg(long)]
    enable_all: bool,
    /// Enable the nests, spawns, bombs or nav volumes of this name; * and ? are wildcards
    #[arg(long, value_name = "NAME")]
    enable: Vec<String>,
    /// Disable those of this name
    #[arg(long, value_name = "NAME")]
    disable: Vec<String>,
    /// Block an area by its id, or those under the door or func_nav_blocker of this name
    #[arg(long, value_name = "AREA", value_delimiter = ',')]
    block: Vec<String>,
}

impl StageArgs {
    /// If there is a mission and logic runs, returns the map with only the changes that are made by hand.
    fn apply(&self, map: &mut Map, mission: Option<&Mission>) -> Result<Option<Map>> {
        let Self { hatch, wave, stage, fire, branch, enable_all, enable, disable, block } = self;
        let (enable, disable, block) = (enable.clone(), disable.clone(), block.clone());
        let by_hand = Stage { enable_all: *enable_all, enable, disable, block, ..Stage::default() };
        map.hatch = *hatch;
        map.choose_branches(branch)?;
        let mut unplayed = (mission.is_some() && (wave.is_some() || self.is_fired())).then(|| map.clone());
        if let Some(unplayed) = &mut unplayed {
            unplayed.set_stage(&by_hand)?;
        }
        if let &Some(wave) = wave {
            mission.context("--wave needs a mission; name one with --mission")?.check_wave_number(wave)?;
        }
        if let Some(name) = stage {
            *map = find_stage(map, mission, *wave, name)?.run.map();
        } else if let Some((mission, wave)) = mission.zip(*wave) {
            let mut run = Run::new(map);
            mission.play_to_wave(&mut run, wave);
            run.fire_in_order(fire).with_context(|| map.name.clone())?;
            *map = run.map();
        }
        map.set_stage(&Stage { fire: if wave.is_some() { Vec::new() } else { fire.clone() }, ..by_hand })?;
        Ok(unplayed)
    }

    fn is_fired(&self) -> bool {
        self.stage.is_some() || !self.fire.is_empty()
    }
}

fn find_stage(map: &Map, mission: Option<&Mission>, wave: Option<usize>, name: &str) -> Result<PlayStage> {
    let stages = match mission {
        // The settings decide whether a wave ends, but not which stages it has.
        Some(mission) => MissionAudit::new(map, &Settings::default(), mission, wave)?.stages_of(map),
        None => map.stages(),
    };
    let names = stages.iter().map(|stage| format!("\"{}\"", stage.name)).collect::<Vec<_>>().join(", ");
    let found = stages.into_iter().find(|stage| stage.name.eq_ignore_ascii_case(name));
    found.with_context(|| format!("--stage: {} has no stage \"{name}\"; it has {names}", map.name))
}

/// Flatten this after a command's own options: its help headings stay in force for what follows.
#[derive(clap::Args)]
pub(crate) struct SceneArgs {
    #[command(flatten)]
    stage: StageArgs,
    #[command(flatten)]
    pub(crate) settings: SettingsArgs,
    #[command(flatten)]
    pub(crate) files: FileArgs,
}

/// What [`SceneArgs`] load. `map.world(settings)` makes further worlds at the same stage.
pub(crate) struct Scene {
    pub(crate) map: Map,
    pub(crate) mission: Option<Mission>,
    pub(crate) world: World,
    /// The wave that `--wave` names.
    pub(crate) wave: Option<usize>,
    /// The map from which a mission's waves are played, if logic has run in `map`.
    unplayed: Option<Map>,
    /// `--fire` or `--stage` has put the map in one state, which is then its only stage.
    is_fired: bool,
    /// Where to read the brushes, if the entities came from a `.bsp`. One beside a `.vmf` may be out of date.
    compiled: Option<(MapFiles, GameDirs)>,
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

    /// These options as the words of a command line. Files go by their names alone, so that it can be shared.
    pub(crate) fn words(&self) -> Vec<String> {
        let (files, stage) = (&self.files, &self.stage);
        let (mut words, name) = (Vec::new(), |path: &PathBuf| file_name(path));
        let mut add = |flag: &str, values: Vec<String>| {
            words.extend(values.into_iter().flat_map(|value| [format!("--{flag}"), value]));
        };
        add("nav", files.nav.iter().map(name).collect());
        add("entities", files.entities.iter().map(name).collect());
        add("add", files.add.iter().map(name).collect());
        add("game-dir", files.game_dir.iter().map(name).collect());
        add("config", self.settings.config.iter().map(name).collect());
        add("mission", self.settings.mission.iter().map(name).collect());
        add("set", self.settings.set.iter().filter(|pair| !pair.contains(['/', '\\'])).cloned().collect());
        add("hatch", stage.hatch.iter().map(|at| format!("{},{},{}", at.x, at.y, at.z)).collect());
        add("wave", stage.wave.iter().map(usize::to_string).collect());
        add("stage", stage.stage.iter().cloned().collect());
        add("fire", stage.fire.clone());
        add("branch", stage.branch.clone());
        add("enable", stage.enable.clone());
        add("disable", stage.disable.clone());
        add("block", stage.block.clone());
        words.extend(stage.enable_all.then(|| "--enable-all".into()));
        words
    }

    /// Pass `&NestArgs::default()` in a command that picks no nests.
    pub(crate) fn load(&self, map: &Path, nests: &NestArgs) -> Result<Scene> {
        self.load_with(map, self.settings.mission.as_deref(), &self.files.game()?, nests)
    }

    /// As [`SceneArgs::load`], with a mission and game folders that the command has found itself.
    pub(crate) fn load_with(
        &self,
        map_file: &Path,
        mission: Option<&Path>,
        game: &GameDirs,
        nests: &NestArgs,
    ) -> Result<Scene> {
        let mut map = self.files.load(map_file, game)?;
        let mission = mission.map(|path| Mission::load(path, &game.with_map(map_file)?)).transpose()?;
        if let Some(mission) = &mission {
            if self.files.nav.is_none() {
                mission.load_mesh(&mut map, map_file, game)?;
            }
            mission.add_entities(&mut map);
        }
        let unplayed = self.stage.apply(&mut map, mission.as_ref())?;
        map.unfollowed.iter().for_each(|note| output::note(&note.message));
        let world = map.world(&self.settings.resolve(&map.name, mission.as_ref(), nests)?)?;
        let nav_file = &world.settings().steering.nav_file;
        let source = map.mesh_source.to_string();
        if !nav_file.is_empty()
            && !map_name(Path::new(nav_file)).eq_ignore_ascii_case(&map_name(Path::new(&source)))
        {
            output::note(format_args!(
                "the settings have a server load the mesh {nav_file}, but this uses {source}; name the other with --nav"
            ));
        }
        let is_compiled =
            map.entities_source.as_ref().is_ok_and(|source| source.to_ascii_lowercase().contains(".bsp"));
        let compiled = is_compiled
            .then(|| (MapFiles::new(self.files.entities.as_deref().unwrap_or(map_file)), game.clone()));
        Ok(Scene {
            map,
            mission,
            world,
            wave: self.stage.wave,
            unplayed,
            is_fired: self.stage.is_fired(),
            compiled,
        })
    }
}

impl Scene {
    /// Audits the map, and the mission's waves or the one that `--wave` names.
    pub(crate) fn audit(&self) -> Result<Audit> {
        let settings = self.world.settings();
        let mut audit = match &self.mission {
            Some(mission) => Audit::with_waves(&self.map, settings, mission, self.waves(mission)?)?,
            None => Audit::new(&self.map, settings, None)?,
        };
        match self.compiled.as_ref().map_or(Ok(None), |(files, game)| Solids::load(files, game)) {
            Ok(Some(solids)) => audit.check_giants(&solids),
            Ok(None) => {}
            Err(error) => output::note(format_args!("the room for giants is not checked: {error}")),
        }
        Ok(audit)
    }

    fn waves(&self, mission: &Mission) -> Result<MissionAudit> {
        let map = self.unplayed.as_ref().unwrap_or(&self.map);
        let mut waves = MissionAudit::new(map, self.world.settings(), mission, self.wave)?;
        if self.is_fired {
            waves.stages.clear();
        }
        Ok(waves)
    }

    /// The stages that an audit measures. Empty if options have put the map in one state.
    pub(crate) fn stages(&self) -> Result<Vec<PlayStage>> {
        Ok(match &self.mission {
            Some(mission) => self.waves(mission)?.stages_of(&self.map),
            None => self.map.stages(),
        })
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
        let count = self.map.of_kind(Kind::Nest).count();
        if count > 0 && self.map.of_kind(Kind::Nest).all(|nest| !nest.enabled) {
            output::note(format_args!(
                "all {count} nests of {} are disabled; if its logic enables them, add --fire with the relay that starts a wave, or --enable-all",
                self.map.name
            ));
        }
        self.note_on_mission();
    }

    /// Prints what could not be read of the mission.
    pub(crate) fn note_on_mission(&self) {
        let Some(mission) = &self.mission else { return };
        mission.missing_bases.iter().chain(&mission.notes).for_each(output::note);
        if mission.unplaced.nests {
            output::note(format_args!(
                "{} creates nests by script or as it is played, which are not shown",
                mission.name
            ));
        }
    }
}
