//! Turns the command's paths into maps, each with the missions that are to be audited on it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, ensure};
use navwise_maps::{GameDirs, Mission, map_name, map_names_for};
use rayon::prelude::*;

use super::listing::{Listing, SUFFIXES, lower_name};
use crate::args::{SceneArgs, has_entities, is_mission};

pub(super) struct Target {
    pub(super) map: PathBuf,
    /// False when only a mission was named, and the map was found for it.
    pub(super) is_audited_alone: bool,
    pub(super) missions: Vec<PathBuf>,
    /// Those of them that the command names, which are audited even if they have no waves.
    pub(super) named_missions: BTreeSet<PathBuf>,
    /// It was found in a folder whose missions are paired.
    takes_packed_missions: bool,
    /// It was found in a game folder, where the maps of other modes lie too.
    is_in_game_folder: bool,
    pub(super) game: Arc<GameDirs>,
    has_entities: OnceLock<bool>,
}

impl Target {
    fn new(map: PathBuf, game: &Arc<GameDirs>) -> Self {
        Self {
            map,
            is_audited_alone: true,
            missions: Vec::new(),
            named_missions: BTreeSet::new(),
            takes_packed_missions: false,
            is_in_game_folder: false,
            game: game.clone(),
            has_entities: OnceLock::new(),
        }
    }

    pub(super) fn has_entities(&self) -> bool {
        *self.has_entities.get_or_init(|| has_entities(&self.map, &self.game))
    }

    /// Whether `error` says only that a map of another mode has no mesh, which is usual on a server.
    pub(super) fn is_passed_over(&self, error: &anyhow::Error) -> bool {
        self.is_in_game_folder
            && self.missions.is_empty()
            && !map_name(&self.map).to_ascii_lowercase().starts_with("mvm_")
            && error.downcast_ref().is_some_and(navwise_maps::Error::is_missing_mesh)
    }

    /// A loose mission hides a packed one of its name. A map that cannot be read fails later, in its own audit.
    fn add_packed_missions(&mut self) {
        let loose: BTreeSet<_> = self.missions.iter().map(|path| lower_name(path)).collect();
        let packed = self.game.with_map(&self.map).map_or(Vec::new(), |game| game.map_missions());
        self.missions.extend(packed.into_iter().filter(|name| !loose.contains(name)).map(PathBuf::from));
    }
}

/// A mission for which no map was found, or only a mesh.
pub(super) struct Unpaired {
    pub(super) mission: PathBuf,
    pub(super) game: Arc<GameDirs>,
    /// The command names it, so it is audited even if it has no waves.
    pub(super) was_named: bool,
}

#[derive(Default)]
pub(super) struct Targets {
    pub(super) maps: Vec<Target>,
    pub(super) unpaired: Vec<Unpaired>,
    pub(super) failed: Vec<(PathBuf, anyhow::Error)>,
}

impl Targets {
    /// With `--mission`, the missions in folders are left out.
    pub(super) fn find(paths: &[PathBuf], scene: &SceneArgs) -> Result<Self> {
        let (files, named) = (&scene.files, scene.settings.mission.as_deref());
        ensure!(
            files.nav.is_none() && files.entities.is_none(),
            "--nav and --entities name the halves of one map, so they cannot go with several maps or a folder"
        );
        let (mut targets, mut missions) = (Self::default(), Vec::new());
        for path in paths {
            scene.check_path(path)?;
            let game = Arc::new(files.game_for([path.as_path()].into_iter().chain(named))?);
            if path.is_dir() {
                let found = targets.add_folder(path, &game, named.is_none());
                missions.extend(found.into_iter().map(|mission| (mission, game.clone(), false)));
            } else if is_mission(path) {
                missions.push((path.clone(), game, true));
            } else {
                targets.maps.push(Target::new(path.clone(), &game));
            }
        }
        // Paths may overlap, as a folder does with a file in it.
        let mut seen = BTreeSet::new();
        let mut is_new = |path: &Path| seen.insert(path.canonicalize().unwrap_or(path.into()));
        targets.maps.retain(|target| is_new(&target.map));
        missions.retain(|(mission, ..)| is_new(mission));
        for (mission, game, was_named) in missions {
            match targets.map_for(&mission, &game) {
                Ok(index) if scene.needs_map() || targets.maps[index].has_entities() => {
                    targets.maps[index].named_missions.extend(was_named.then(|| mission.clone()));
                    targets.maps[index].missions.push(mission);
                }
                Err(error) if was_named && scene.needs_map() => targets.failed.push((mission, error)),
                _ => targets.unpaired.push(Unpaired { mission, game, was_named }),
            }
        }
        targets
            .maps
            .iter_mut()
            .filter(|target| target.takes_packed_missions)
            .for_each(Target::add_packed_missions);
        Ok(targets)
    }

    /// Adds the maps in and under a folder. With `pairs` it returns the missions, with those in a game's VPKs.
    fn add_folder(&mut self, root: &Path, game: &Arc<GameDirs>, pairs: bool) -> Vec<PathBuf> {
        let Listing { mut maps, mut missions, failed } = Listing::of(root);
        let is_in_game_folder = is_game_folder(root);
        if is_in_game_folder {
            let loose: BTreeSet<_> = missions.iter().map(|path| lower_name(path)).collect();
            let packed = game.packed_missions().into_iter().map(PathBuf::from);
            missions.extend(packed.filter(|name| !loose.contains(&lower_name(name))));
        }
        drop_custom_meshes(&mut maps, &missions, game);
        missions.retain(|_| pairs);
        if maps.is_empty() && missions.is_empty() && failed.is_empty() {
            let error =
                anyhow!("{}: no {} or .pop file is in this folder", root.display(), SUFFIXES.join(", "));
            self.failed.push((root.to_owned(), error));
        }
        self.failed.extend(failed);
        let target =
            |map| Target { takes_packed_missions: pairs, is_in_game_folder, ..Target::new(map, game) };
        self.maps.extend(maps.into_iter().map(target));
        missions
    }

    /// The map with the longest name that fits, and of several with that name the one in the nearest folder.
    fn map_for(&mut self, mission: &Path, game: &Arc<GameDirs>) -> Result<usize> {
        let shared =
            |map: &Path| map.components().zip(mission.components()).take_while(|(a, b)| a == b).count();
        for name in map_names_for(mission) {
            let fitting = self
                .maps
                .iter()
                .enumerate()
                .filter(|(_, each)| map_name(&each.map).eq_ignore_ascii_case(&name));
            let listed = fitting.filter(|(_, each)| each.is_audited_alone);
            if let Some((index, _)) = listed.rev().max_by_key(|(_, each)| shared(&each.map)) {
                return Ok(index);
            }
        }
        let map = Mission::find_map(mission, game)?;
        Ok(self.maps.iter().position(|each| each.map == map).unwrap_or_else(|| {
            self.maps.push(Target { is_audited_alone: false, ..Target::new(map, game) });
            self.maps.len() - 1
        }))
    }
}

fn is_game_folder(path: &Path) -> bool {
    GameDirs::folder_of(path).is_some_and(|folder| folder == path)
}

/// A mesh with no map of its name is no map if a mission takes it as the `CustomNavFile` of another.
fn drop_custom_meshes(maps: &mut Vec<PathBuf>, missions: &[PathBuf], game: &GameDirs) {
    let is_mesh = |map: &PathBuf| lower_name(map).ends_with(".nav");
    if !maps.iter().any(is_mesh) {
        return;
    }
    let custom_mesh = |path: &PathBuf| {
        let name = map_name(Path::new(&Mission::load(path, game).ok()?.nav_file?.name));
        Some(name.to_ascii_lowercase())
    };
    let custom: BTreeSet<_> = missions.par_iter().filter_map(custom_mesh).collect();
    maps.retain(|map| !is_mesh(map) || !custom.contains(&map_name(map).to_ascii_lowercase()));
}
