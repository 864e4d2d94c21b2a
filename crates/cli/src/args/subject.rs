//! A map with its mission, or a mission that has no map.

use std::path::Path;

use anyhow::Result;
use navwise_maps::{GameDirs, Mission};

use super::files::is_mission;
use super::scene::{Scene, SceneArgs};
use super::settings::NestArgs;

/// What a command that can do without a map works on.
pub(crate) enum Subject {
    OnMap(Box<Scene>),
    NoMap(Box<LoneMission>),
}

pub(crate) struct LoneMission {
    pub(crate) mission: Mission,
    /// The wave that `--wave` names.
    pub(crate) wave: Option<usize>,
}

impl SceneArgs {
    /// As [`SceneArgs::load`], but a `.pop` does without its map if that is not found, or only its mesh is.
    pub(crate) fn load_subject(&self, path: &Path, nests: &NestArgs) -> Result<Subject> {
        self.check_path(path)?;
        if !is_mission(path) || self.needs_map() {
            return Ok(Subject::OnMap(Box::new(self.load(path, nests)?)));
        }
        let game = self.files.game_for([path])?;
        Ok(match Mission::find_map(path, &game).ok().filter(|map| has_entities(map, &game)) {
            Some(map) => Subject::OnMap(Box::new(self.load_found(&map, Some(path), game, nests)?)),
            None => Subject::NoMap(Box::new(self.lone(Mission::load(path, &game)?)?)),
        })
    }

    pub(crate) fn lone(&self, mission: Mission) -> Result<LoneMission> {
        let wave = self.wave();
        wave.map(|number| mission.check_wave_number(number)).transpose()?;
        Ok(LoneMission { mission, wave })
    }
}

/// Whether the file that was found for a map is more than a mesh alone. One that cannot be read fails later.
pub(crate) fn has_entities(map: &Path, game: &GameDirs) -> bool {
    let is_mesh = map.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("nav"));
    let files = navwise_maps::MapFiles::new(map);
    !is_mesh || navwise_maps::Map::load(&files, game).map_or(true, |map| map.entities_source.is_ok())
}
