//! A game's folders and VPKs, searched in the game's own order.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use navwise_core::text::{Dialect, Document, decode};

use super::search::{children, resolve};
use super::vpk::Vpk;
use super::{Search, Source};
use crate::Error;
use crate::error::Result;

enum Mount {
    Folder(PathBuf),
    /// Opened at the first look-up that gets this far.
    Archive(PathBuf, OnceLock<Result<Vpk>>),
}

/// The places that `--game-dir` names. The default has none.
#[derive(Default)]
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

    pub(crate) fn is_empty(&self) -> bool {
        self.mounts.is_empty()
    }

    fn mount_archive(&mut self, path: PathBuf) {
        if is_vpk_index(&path) {
            self.mounts.push(Mount::Archive(path, OnceLock::new()));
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
