//! Finds the maps in folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use navwise_maps::map_name;

/// Of the files of one map in one folder, the first of these is audited.
const SUFFIXES: [&str; 4] = [".bsp", ".bsp.bz2", ".vmf", ".nav"];

/// The files as given, and one for each map in or under a folder. A folder that fails comes with its error.
pub(super) fn expand(paths: &[PathBuf]) -> Vec<(PathBuf, Result<()>)> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push((path.clone(), Ok(())));
            continue;
        }
        let (before, mut pending) = (found.len(), vec![path.clone()]);
        while let Some(folder) = pending.pop() {
            match list(&folder) {
                Ok((maps, folders)) => {
                    found.extend(maps.into_iter().map(|map| (map, Ok(()))));
                    pending.extend(folders.into_iter().rev());
                }
                Err(error) => found.push((folder.clone(), Err(anyhow!("{}: {error}", folder.display())))),
            }
        }
        if found.len() == before {
            let error = anyhow!("{}: no {} file is in this folder", path.display(), SUFFIXES.join(" or "));
            found.push((path.clone(), Err(error)));
        }
    }
    found
}

/// A folder's maps and its folders, by name. Links to folders are not followed, as they can form a circle.
fn list(folder: &Path) -> std::io::Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let (mut maps, mut folders) = (BTreeMap::new(), Vec::new());
    for entry in folder.read_dir()? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_ascii_lowercase());
        if entry.file_type()?.is_dir() {
            folders.push(path);
        } else if let Some(rank) = SUFFIXES.iter().position(|suffix| name.ends_with(suffix)) {
            let best = maps.entry(map_name(Path::new(&name))).or_insert((rank, path.clone()));
            *best = (rank, path).min(best.clone());
        }
    }
    folders.sort();
    Ok((maps.into_values().map(|(_, path)| path).collect(), folders))
}
