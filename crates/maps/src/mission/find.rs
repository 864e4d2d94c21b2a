//! Finds a mission's map, and the mesh that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use navwise_core::Mesh;
use navwise_core::text::{bare_name, printable};

use super::bases;
use crate::error::Result;
use crate::files::{Search, Source};
use crate::{Error, GameDirs, Map, Mission};

const MAP_SUFFIXES: [&str; 4] = [".bsp", ".bsp.bz2", ".vmf", ".nav"];

/// The names that a mission's map may have, longest first.
///
/// The game offers a map the missions whose file names start with its own: `mvm_decoy_advanced` is for
/// `mvm_decoy_advanced`, `mvm_decoy` or `mvm`.
pub fn map_names_for(mission: &Path) -> Vec<String> {
    let file = mission.file_name().unwrap_or_default().to_string_lossy();
    let name = bare_name(&*file);
    let ends = std::iter::once(name.len()).chain(name.rmatch_indices('_').map(|(at, _)| at));
    ends.filter(|&end| end > 0).map(|end| name[..end].to_owned()).collect()
}

impl Mission {
    /// The map of the mission at `path`: beside it, in a `maps` folder above it, or in the game.
    ///
    /// The result is a path or a map's name in the game, and [`Map::load`] takes either.
    pub fn find_map(path: &Path, game: &GameDirs) -> Result<PathBuf> {
        let (mission, names) = (bases::locate(path, game)?, map_names_for(path));
        let mut search = Search::default();
        for name in &names {
            for file in MAP_SUFFIXES.map(|suffix| format!("{name}{suffix}")) {
                match near(&mission, &file, game, &mut search) {
                    Some(Source::Loose(path)) => return Ok(path),
                    Some(Source::Packed(_)) => return Ok(name.into()),
                    None => {}
                }
            }
        }
        let cause = format!(
            "no map named {} was found beside it, in a maps folder above it or in --game-dir; \
             name the map, and the mission with --mission",
            names.iter().map(|name| printable(name)).collect::<Vec<_>>().join(" or ")
        );
        Err(Error::new(cause).in_file(&mission))
    }

    /// Replaces the map's mesh with the one that `CustomNavFile` names, if the mission has that key.
    ///
    /// The mesh is sought beside `map_file`, then in the game.
    pub fn load_mesh(&self, map: &mut Map, map_file: &Path, game: &GameDirs) -> Result<()> {
        let Some(named) = &self.nav_file else { return Ok(()) };
        let file = format!("{}.nav", bare_name(named.name.as_str()));
        let mut search = Search::default();
        let Some(source) = near(&Source::Loose(map_file.into()), &file, game, &mut search) else {
            let cause =
                format!("the CustomNavFile {} was not found {search}; name it with --nav", printable(&file));
            return Err(Error::new(cause).in_file(&named.place));
        };
        let mesh = Mesh::from_nav(&source.read()?).map_err(|error| Error::new(error).in_file(&source))?;
        (map.mesh, map.mesh_source) = (Arc::new(mesh), source.to_string());
        Ok(())
    }
}

fn near(file: &Source, name: &str, game: &GameDirs, search: &mut Search) -> Option<Source> {
    let in_maps = ["maps", "../maps", "../../maps"].map(|folder| format!("{folder}/{name}"));
    let mut places = std::iter::once(name).chain(in_maps.iter().map(String::as_str));
    places.find_map(|place| search.beside(file, place)).or_else(|| game.find(&in_maps[0], search))
}
