//! Which files make up the map.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;
use navwise_maps::{Error, GameDirs, Map, MapFiles, Mission, Solids};

use crate::output;

pub(crate) const MAP_HELP: &str =
    "A .bsp, .bsp.bz2, .vmf or .nav, whose other half is sought beside it; or a .pop, which finds its map";

/// A path without its folders.
pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().map_or(".".into(), |name| name.to_string_lossy().into_owned())
}

pub(crate) fn is_mission(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pop"))
}

#[derive(clap::Args)]
#[command(next_help_heading = "Files")]
pub(crate) struct FileArgs {
    /// The navigation mesh, when it is not beside the map
    #[arg(long, value_name = "FILE")]
    pub(crate) nav: Option<PathBuf>,
    /// The entities, from a .bsp, .vmf, .lmp or entity dump
    #[arg(long, value_name = "FILE")]
    pub(crate) entities: Option<PathBuf>,
    /// Add the entities of this .vmf to the map, such as the nests that `tune --vmf` writes
    #[arg(long, value_name = "FILE")]
    pub(crate) add: Vec<PathBuf>,
    /// A game folder, such as tf, whose files and VPKs are searched for maps, missions and #base files
    #[arg(long, value_name = "DIR")]
    pub(crate) game_dir: Vec<PathBuf>,
}

impl FileArgs {
    /// The folders that `--game-dir` names, then the game folders that `paths` lie in.
    ///
    /// A name that is no file is sought in the game folder in which the program runs.
    pub(crate) fn game_for<'a>(&self, paths: impl IntoIterator<Item = &'a Path>) -> Result<GameDirs> {
        let mut folders = self.game_dir.clone();
        for path in paths {
            let found = GameDirs::folder_of(if path.exists() { path } else { Path::new(".") });
            folders.extend(found.filter(|folder| !folders.contains(folder)));
        }
        Ok(GameDirs::open(&folders)?)
    }

    /// The solids of the map's `.bsp`, if it has one. Solids that cannot be read are left out, with a note.
    pub(crate) fn solids(&self, map: &Path) -> Option<Solids> {
        let solids = self.game_for([map]).and_then(|game| Ok(Solids::load(&MapFiles::new(map), &game)?));
        solids
            .inspect_err(|error| output::note(format_args!("the map's walls are left out: {error}")))
            .ok()?
    }

    /// Reads the map and prints its notes.
    pub(crate) fn load(&self, file: &Path, game: GameDirs) -> Result<MapSource> {
        let files = MapFiles { map: file.into(), nav: self.nav.clone(), entities: self.entities.clone() };
        let mut map = Map::load(&files, &game)?;
        self.add.iter().try_for_each(|file| map.add_entities_from(file, &game))?;
        map.notes.iter().for_each(output::note);
        Ok(MapSource {
            file: file.into(),
            map,
            game,
            files,
            packed: OnceLock::new(),
            solids: OnceLock::new(),
        })
    }
}

/// A map's files, read once for all the missions that are played on it.
pub(crate) struct MapSource {
    pub(crate) file: PathBuf,
    pub(crate) map: Map,
    pub(crate) game: GameDirs,
    pub(super) files: MapFiles,
    /// The game, with the missions that are packed into the map.
    packed: OnceLock<Result<GameDirs, Error>>,
    solids: OnceLock<Result<Option<Solids>, Error>>,
}

impl MapSource {
    pub(crate) fn game_with_packed_files(&self) -> Result<&GameDirs> {
        Ok(self.packed.get_or_init(|| self.game.with_map(&self.file)).as_ref().map_err(Error::clone)?)
    }

    /// Reads a mission that is a file, or is in the game or packed into the map.
    pub(crate) fn mission(&self, path: &Path) -> Result<Mission> {
        Ok(Mission::load(path, self.game_with_packed_files()?)?)
    }

    /// The solids, from the `.vmf` if that was named, as a `.bsp` beside it may be out of date.
    pub(crate) fn solids(&self) -> &Result<Option<Solids>, Error> {
        self.solids.get_or_init(|| Solids::load_any(&self.files, &self.game))
    }
}
