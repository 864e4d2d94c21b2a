//! Turns the command's paths into maps, each with the missions that are to be audited on it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, anyhow};
use navwise_maps::{GameDirs, Mission, map_name, map_names_for};

/// Of the files of one map in one folder, the first of these is audited.
const SUFFIXES: [&str; 4] = [".bsp", ".bsp.bz2", ".vmf", ".nav"];

pub(super) struct Target {
    pub(super) map: PathBuf,
    /// False when only a mission was named, and the map was found for it.
    pub(super) is_audited_alone: bool,
    pub(super) missions: Vec<PathBuf>,
    /// It was found in a folder whose missions are paired.
    takes_packed_missions: bool,
    /// It was found in a game folder, where the maps of other modes lie too.
    is_in_game_folder: bool,
    pub(super) game: Rc<GameDirs>,
}

impl Target {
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

#[derive(Default)]
pub(super) struct Targets {
    pub(super) maps: Vec<Target>,
    /// The missions in the folders for which no map was found.
    pub(super) unpaired: Vec<PathBuf>,
    pub(super) failed: Vec<(PathBuf, anyhow::Error)>,
}

pub(super) fn is_mission(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pop"))
}

/// The folders that `--game-dir` names, then the game folder that `path` is or whose missions it is among.
pub(super) fn game_for(path: &Path, named: &[PathBuf]) -> Result<GameDirs> {
    Ok(GameDirs::open(&named.iter().cloned().chain(GameDirs::folder_of(path)).collect::<Vec<_>>())?)
}

impl Targets {
    /// With `pairs` off, the missions in folders are left out.
    pub(super) fn find(paths: &[PathBuf], game_dirs: &[PathBuf], pairs: bool) -> Result<Self> {
        let (mut targets, mut missions) = (Self::default(), Vec::new());
        for path in paths {
            let game = Rc::new(game_for(path, game_dirs)?);
            if path.is_dir() {
                let first = targets.maps.len();
                let found = targets.walk(path, &game, pairs);
                for target in &mut targets.maps[first..] {
                    (target.takes_packed_missions, target.is_in_game_folder) = (pairs, is_game_folder(path));
                }
                missions.extend(found.into_iter().map(|mission| (mission, game.clone(), false)));
            } else if is_mission(path) {
                missions.push((path.clone(), game, true));
            } else {
                targets.add_map(path.clone(), true, &game);
            }
        }
        for (mission, game, was_named) in missions {
            match targets.map_for(&mission, &game) {
                Ok(index) => targets.maps[index].missions.push(mission),
                Err(error) if was_named => targets.failed.push((mission, error)),
                // A file of templates has no waves, and needs no map.
                Err(_) if Mission::load(&mission, &game).is_ok_and(|file| file.waves.is_empty()) => {}
                Err(_) => targets.unpaired.push(mission),
            }
        }
        targets
            .maps
            .iter_mut()
            .filter(|target| target.takes_packed_missions)
            .for_each(Target::add_packed_missions);
        Ok(targets)
    }

    fn add_map(&mut self, map: PathBuf, is_audited_alone: bool, game: &Rc<GameDirs>) {
        self.maps.push(Target {
            map,
            is_audited_alone,
            missions: Vec::new(),
            takes_packed_missions: false,
            is_in_game_folder: false,
            game: game.clone(),
        });
    }

    /// Adds the maps in and under a folder, and returns its missions, with those in a game's VPKs.
    fn walk(&mut self, root: &Path, game: &Rc<GameDirs>, pairs: bool) -> Vec<PathBuf> {
        let (before, mut missions, mut pending) =
            (self.maps.len() + self.failed.len(), Vec::new(), vec![root.to_owned()]);
        while let Some(folder) = pending.pop() {
            match Listing::of(&folder) {
                Ok(listing) => {
                    listing.maps.into_values().for_each(|(_, map)| self.add_map(map, true, game));
                    missions.extend(listing.missions.into_iter().filter(|_| pairs));
                    pending.extend(listing.folders.into_iter().rev());
                }
                Err(error) => self.failed.push((folder.clone(), anyhow!("{}: {error}", folder.display()))),
            }
        }
        if pairs && is_game_folder(root) {
            let loose: BTreeSet<_> = missions.iter().map(|path| lower_name(path)).collect();
            let packed = game.packed_missions().into_iter().map(PathBuf::from);
            missions.extend(packed.filter(|name| !loose.contains(&lower_name(name))));
        }
        if self.maps.len() + self.failed.len() == before && missions.is_empty() {
            let error = anyhow!("{}: no {} file is in this folder", root.display(), SUFFIXES.join(" or "));
            self.failed.push((root.to_owned(), error));
        }
        missions
    }

    /// The map with the longest name that fits, and of several with that name the one in the nearest folder.
    fn map_for(&mut self, mission: &Path, game: &Rc<GameDirs>) -> Result<usize> {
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
            self.add_map(map, false, game);
            self.maps.len() - 1
        }))
    }
}

fn is_game_folder(path: &Path) -> bool {
    GameDirs::folder_of(path).is_some_and(|folder| folder == path)
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// One folder's contents, sorted by name.
#[derive(Default)]
struct Listing {
    /// By the map's name: the place of the file's suffix in [`SUFFIXES`], and the file.
    maps: BTreeMap<String, (usize, PathBuf)>,
    missions: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
}

impl Listing {
    /// Links to folders are not followed, as they can form a circle.
    fn of(folder: &Path) -> std::io::Result<Self> {
        let mut listing = Self::default();
        for entry in folder.read_dir()? {
            let entry = entry?;
            let path = entry.path();
            let name = lower_name(&path);
            if entry.file_type()?.is_dir() {
                listing.folders.insert(path);
            } else if is_mission(&path) {
                listing.missions.insert(path);
            } else if let Some(rank) = SUFFIXES.iter().position(|suffix| name.ends_with(suffix)) {
                let best =
                    listing.maps.entry(map_name(&path).to_ascii_lowercase()).or_insert((rank, path.clone()));
                *best = (rank, path).min(best.clone());
            }
        }
        Ok(listing)
    }
}
