//! The maps and missions in and under a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use navwise_maps::map_name;

use crate::args::{file_name, is_mission};

/// Of the files of one map in one folder, the first of these is audited.
pub(super) const SUFFIXES: [&str; 4] = [".bsp", ".bsp.bz2", ".vmf", ".nav"];

/// The folders through which a game finds its maps and missions. A broken link of another name hides none.
const GAME_FOLDERS: [&str; 6] = ["tf", "custom", "download", "maps", "scripts", "population"];

/// Each list is in the order of the folders, and within a folder in the order of names.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) maps: Vec<PathBuf>,
    pub(super) missions: Vec<PathBuf>,
    /// The folders that could not be read.
    pub(super) failed: Vec<(PathBuf, anyhow::Error)>,
}

impl Listing {
    /// Follows links, and reads each folder once however many lead to it.
    pub(super) fn of(root: &Path) -> Self {
        let (mut listing, mut seen, mut pending) = (Self::default(), BTreeSet::new(), vec![root.to_owned()]);
        let above: Vec<_> = root
            .canonicalize()
            .iter()
            .flat_map(|root| root.ancestors().skip(1))
            .map(Path::to_owned)
            .collect();
        // A link to a folder above would bring in everything beside the root.
        seen.extend(above);
        while let Some(folder) = pending.pop() {
            let read = folder.canonicalize().and_then(|real| match seen.insert(real) {
                true => listing.read(&folder),
                false => Ok(Vec::new()),
            });
            match read {
                Ok(folders) => pending.extend(folders.into_iter().rev()),
                Err(error) => listing.failed.push((folder.clone(), anyhow!("{}: {error}", folder.display()))),
            }
        }
        listing
    }

    /// Adds one folder's files, and returns its folders.
    fn read(&mut self, folder: &Path) -> std::io::Result<Vec<PathBuf>> {
        let paths = folder.read_dir()?.map(|entry| Ok(entry?.path()));
        let (mut maps, mut folders) = (BTreeMap::new(), Vec::new());
        for path in paths.collect::<std::io::Result<BTreeSet<_>>>()? {
            let name = lower_name(&path);
            if path.is_dir() || (!path.exists() && GAME_FOLDERS.contains(&name.as_str())) {
                folders.push(path);
            } else if is_mission(&path) {
                self.missions.push(path);
            } else if let Some(rank) = SUFFIXES.iter().position(|suffix| name.ends_with(suffix)) {
                let best = maps.entry(map_name(&path).to_ascii_lowercase()).or_insert((rank, path.clone()));
                *best = (rank, path).min(best.clone());
            }
        }
        self.maps.extend(maps.into_values().map(|(_, map)| map));
        Ok(folders)
    }
}

pub(super) fn lower_name(path: &Path) -> String {
    file_name(path).to_ascii_lowercase()
}
