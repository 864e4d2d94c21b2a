//! Gathers the scripts of a mission, and finds their files.

use navwise_core::text::decode;

use super::additions::TemplateScript;
use super::tree::Tree;
use super::{Mission, MissionOutput, Robots};
use crate::error::Result;
use crate::files::{Search, Source};
use crate::logic::Finder;
use crate::{Error, GameDirs, Language, Origin, Scripts};

/// The text of a script: from the game folder that holds the mission, from beside it, or from `game`.
pub(super) fn find(
    mission: &Source,
    game: &GameDirs,
    language: Language,
    name: &str,
) -> Result<Option<String>> {
    let folders = match language {
        Language::Squirrel => &["scripts/vscripts/"][..],
        Language::Lua => &["", "scripts/", "scripts/population/"],
    };
    let mut search = Search::default();
    let paths = || folders.iter().map(|folder| format!("{folder}{name}"));
    let near = paths().flat_map(|path| [format!("../../{path}"), path]).chain([name.to_owned()]);
    let found = near.into_iter().find_map(|path| search.beside(mission, path));
    let Some(source) = found.or_else(|| paths().find_map(|path| game.find(path, &mut search))) else {
        return Ok(None);
    };
    if matches!(&source, Source::Loose(path) if path.metadata().is_ok_and(|file| file.len() == 0)) {
        return Ok(Some(String::new()));
    }
    let bytes = source.read()?;
    Ok(Some(decode(&bytes).map_err(|error| Error::from(error).in_file(&source))?.into_owned()))
}

pub(super) fn scripts(
    mission: &Mission,
    tree: &Tree,
    in_templates: &[TemplateScript],
    find: Finder,
) -> Result<Scripts> {
    let mut scripts = Scripts::default();
    for key in tree.top_of_all("LuaScript").iter().chain(&tree.top_of_all("LuaScriptFile")) {
        for key in if key.is_block() { key.children().collect() } else { vec![key.clone()] } {
            let origin = match key.is("LuaScriptFile") || key.is("File") {
                true => Origin::file(Language::Lua, key.value()),
                false => Origin::Inline(Language::Lua, key.value().into()),
            };
            scripts.add(origin, &tree.place(&key), 0, find)?;
        }
    }
    // The waves that spawn each template. One that only outputs or players spawn belongs to the whole mission.
    let mut users = vec![Vec::new(); mission.templates.len()];
    for (number, wave) in (1..).zip(&mission.waves) {
        let spawners = || mission.robots_of(number).flat_map(Robots::spawners);
        let inputs = spawners().flat_map(|spawner| spawner.inputs()).map(|input| &input.output);
        for MissionOutput { target, input, parameter, .. } in wave.outputs().chain(inputs) {
            if let Some(origin) = Origin::of_input(input, parameter) {
                scripts.add(origin, &target.place, number, find)?;
            }
        }
        let carried = spawners().flat_map(|spawner| spawner.templates());
        for &template in wave.templates.iter().map(|(template, _)| template).chain(carried) {
            if users[template].last() != Some(&number) {
                users[template].push(number);
            }
        }
    }
    for TemplateScript { origin, place, template } in in_templates {
        let waves = template.map(|template| &users[template][..]).filter(|waves| !waves.is_empty());
        for &wave in waves.unwrap_or(&[0]) {
            scripts.add(origin.clone(), place, wave, find)?;
        }
    }
    Ok(scripts)
}
