//! A game's folders and VPKs, searched in the game's own order.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use navwise_core::text::{Dialect, Document, decode};

use super::search::{children, resolve};
use super::vpk::{Member, Vpk};
use super::{Search, Source};
use crate::Error;
use crate::bsp::Bsp;
use crate::error::Result;

#[derive(Clone)]
enum Mount {
    Folder(PathBuf),
    /// Opened at the first look-up that gets this far.
    Archive(PathBuf, Arc<OnceLock<Result<Vpk>>>),
    /// The missions that are packed into a map.
    Map(Vec<Member>),
}

/// The places that `--game-dir` names. The default has none.
#[derive(Clone, Default)]
pub struct GameDirs {
    mounts: Vec<Mount>,
    /// The `InstancePath` of each `gameinfo.txt` that has one.
    instance_paths: Vec<String>,
}

impl GameDirs {
    /// Each folder is a game's own, such as `tf`, or the installation that holds a `tf`.
    ///
    /// Within one, `custom` comes first, then the game's VPKs, its loose files and `download`.
    pub fn open(folders: &[PathBuf]) -> Result<Self> {
        let mut game = Self::default();
        for folder in folders {
            if !folder.is_dir() {
                return Err(Error::new("no such game folder").in_file(folder.display()));
            }
            let folder = resolve(folder, "tf").filter(|tf| tf.is_dir()).unwrap_or_else(|| folder.clone());
            for path in resolve(&folder, "custom").map_or(Vec::new(), |custom| children(&custom)) {
                if path.is_dir() {
                    game.mounts.push(Mount::Folder(path));
                } else {
                    game.mount_archive(path);
                }
            }
            children(&folder).into_iter().for_each(|path| game.mount_archive(path));
            game.instance_paths.extend(instance_path(&folder));
            let download = resolve(&folder, "download");
            game.mounts.extend([folder].into_iter().chain(download).map(Mount::Folder));
        }
        Ok(game)
    }

    /// The game folder that `path` is, or among whose maps or missions it lies.
    pub fn folder_of(path: &Path) -> Option<PathBuf> {
        if path.is_dir() && is_game(path) {
            return Some(path.into());
        }
        // A game's `maps` or `scripts/population` is often a link to another disk, so links are resolved last.
        let spellings = [std::path::absolute(path), path.canonicalize()];
        spellings.into_iter().find_map(|path| Self::folder_above(&path.ok()?))
    }

    fn folder_above(path: &Path) -> Option<PathBuf> {
        let folder = if path.is_dir() { path } else { path.parent()? };
        // Workshop maps and their missions lie in a folder further down.
        let above = |part: &str| {
            let games = folder.ancestors().zip(folder.ancestors().skip(part.split('/').count()));
            games.take(2).find_map(|(inner, game)| (resolve(game, part)? == inner).then_some(game))
        };
        let game = above("scripts/population").or_else(|| above("maps").filter(|game| is_game(game)))?;
        // The game's own files lie above `download`, and above each folder in `custom`.
        let added = [(game, "download"), (game.parent().unwrap_or(game), "custom")];
        let above = added.into_iter().find(|(folder, name)| folder.ends_with(name));
        Some(above.and_then(|(folder, _)| folder.parent()).unwrap_or(game).into())
    }

    /// The file in a `maps` folder that a bare file name means, if there is none of that name in the working folder.
    pub fn loose_map(&self, name: &Path) -> Option<PathBuf> {
        let name = name.strip_prefix(".").unwrap_or(name);
        let is_bare = name.parent() == Some(Path::new("")) && name.extension().is_some() && !name.exists();
        let relative = is_bare.then(|| [b"maps/", name.as_os_str().as_encoded_bytes()].concat())?;
        match self.find(relative, &mut Search::default())? {
            Source::Loose(path) => Some(path),
            Source::Packed(_) => None,
        }
    }

    /// These places, and after them the missions that are packed into a map, if that is a `.bsp`.
    pub fn with_map(&self, map: &Path) -> Result<Self> {
        let loose = map.is_file().then(|| Source::Loose(map.into()));
        let in_game = || self.find(format!("maps/{}.bsp", crate::map_name(map)), &mut Search::default());
        let is_compiled =
            |source: &Source| source.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("bsp"));
        let mut game = self.clone();
        if let Some(source) = loose.or_else(in_game).filter(is_compiled) {
            let files = Bsp::open(source.open()?).and_then(|mut bsp| bsp.packed_missions());
            let files = files.map_err(|error| error.in_file(&source))?.into_iter();
            game.mounts.push(Mount::Map(
                files.map(|(name, bytes)| Member::unpacked(source.path(), name, bytes)).collect(),
            ));
        }
        Ok(game)
    }

    /// The file names of the missions that [`GameDirs::with_map`] has added.
    pub fn map_missions(&self) -> Vec<String> {
        let Some(Mount::Map(files)) = self.mounts.last() else { return Vec::new() };
        files.iter().filter_map(|file| Some(file.name.strip_prefix("scripts/population/")?.into())).collect()
    }

    /// The file names of the missions in its VPKs, sorted.
    pub fn packed_missions(&self) -> Vec<String> {
        let archives = self.mounts.iter().filter_map(|mount| match mount {
            Mount::Archive(path, vpk) => vpk.get_or_init(|| Vpk::open(path)).as_ref().ok(),
            Mount::Folder(_) | Mount::Map(_) => None,
        });
        let stems: BTreeSet<_> = archives.flat_map(|vpk| vpk.list("scripts/population", "pop")).collect();
        stems.into_iter().map(|stem| stem + ".pop").collect()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.mounts.is_empty()
    }

    fn mount_archive(&mut self, path: PathBuf) {
        if is_vpk_index(&path) {
            self.mounts.push(Mount::Archive(path, Arc::default()));
        }
    }

    /// The compiler's last choice for an instance: its name with the game's `InstancePath` before it.
    pub(crate) fn find_instance(&self, file: &str, search: &mut Search) -> Option<Source> {
        self.instance_paths.iter().find_map(|prefix| match Path::new(prefix).is_absolute() {
            true => search.in_folder(Path::new(prefix), file),
            false => self.find(format!("{prefix}{file}"), search),
        })
    }

    /// A damaged VPK hides nothing that comes after it; it is named among the places tried.
    pub(crate) fn find(&self, relative: impl AsRef<[u8]>, search: &mut Search) -> Option<Source> {
        let relative = relative.as_ref();
        self.mounts.iter().find_map(|mount| match mount {
            Mount::Folder(folder) => search.in_folder(folder, relative),
            Mount::Map(files) => files
                .iter()
                .find(|file| file.name.as_bytes().eq_ignore_ascii_case(relative))
                .cloned()
                .map(Source::Packed),
            Mount::Archive(path, vpk) => match vpk.get_or_init(|| Vpk::open(path)) {
                Ok(vpk) => {
                    search.record(path.display());
                    vpk.find(&str::from_utf8(relative).ok()?.replace('\\', "/")).map(Source::Packed)
                }
                Err(error) => {
                    search.record(format_args!("{} ({error})", path.display()));
                    None
                }
            },
        })
    }
}

fn is_game(folder: &Path) -> bool {
    ["gameinfo.txt", "scripts/population", "tf/maps"].iter().any(|part| resolve(folder, part).is_some())
}

/// A game with no readable `gameinfo.txt` has none. The note on a missing instance then lists the places tried.
fn instance_path(folder: &Path) -> Option<String> {
    let bytes = Source::Loose(resolve(folder, "gameinfo.txt")?).read().ok()?;
    let text = decode(&bytes).ok()?;
    let document = Document::parse(&text, Dialect::Mission).ok()?;
    document.entries().find_map(|root| root.get("InstancePath")).map(|value| value.text.to_owned())
}

/// Any `.vpk` but the numbered ones, which hold only data.
fn is_vpk_index(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let Some(stem) = name.strip_suffix(".vpk") else { return false };
    let is_number = |part: &str| part.len() == 3 && part.bytes().all(|byte| byte.is_ascii_digit());
    path.is_file() && !stem.rsplit_once('_').is_some_and(|(_, part)| is_number(part))
}

#[cfg(test)]
#[path = "game_test.rs"]
mod tests;
