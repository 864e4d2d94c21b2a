//! Which files make up the map.

use std::path::{Path, PathBuf};

use anyhow::Result;
use navwise_maps::{GameDirs, Map, MapFiles, Solids};

use crate::output;

pub(crate) const MAP_HELP: &str =
    "A .bsp, .bsp.bz2, .vmf or .nav. The other half is sought beside it, then inside the .bsp";

/// A path without its folders.
pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().map_or(".".into(), |name| name.to_string_lossy().into_owned())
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
    pub(crate) fn game(&self) -> Result<GameDirs> {
        Ok(GameDirs::open(&self.game_dir)?)
    }

    /// The solids of the map's `.bsp`, if it has one. Solids that cannot be read are left out, with a note.
    pub(crate) fn solids(&self, map: &Path) -> Option<Solids> {
        let solids = self.game().and_then(|game| Ok(Solids::load(&MapFiles::new(map), &game)?));
        solids
            .inspect_err(|error| output::note(format_args!("the map's walls are left out: {error}")))
            .ok()?
    }

    /// Reads the map and prints its notes.
    pub(crate) fn load(&self, map: &Path, game: &GameDirs) -> Result<Map> {
        let files = MapFiles { map: map.into(), nav: self.nav.clone(), entities: self.entities.clone() };
        let mut map = Map::load(&files, game)?;
        self.add.iter().try_for_each(|file| map.add_entities_from(file, game))?;
        map.notes.iter().for_each(output::note);
        Ok(map)
    }
}
