//! The options that several commands share, and the loading that they lead to.
//!
//! A command that works on a map has a positional `map: PathBuf` with `help = MAP_HELP`, flattens
//! [`SceneArgs`] and, if it picks nests, [`NestArgs`], and calls [`SceneArgs::load`].

mod choice;
mod files;
mod position;
mod scene;
mod settings;
mod subject;

pub(crate) use files::{MAP_HELP, MapSource, file_name, is_mission};
pub(crate) use position::{position, repeat_bomb_flag};
pub(crate) use scene::{Scene, SceneArgs, note_unfollowed};
pub(crate) use settings::{NestArgs, SettingsArgs};
pub(crate) use subject::{LoneMission, Subject, has_entities};
