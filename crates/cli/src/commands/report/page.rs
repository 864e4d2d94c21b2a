//! Joins the template, its style, its scripts and the data into one file.

use anyhow::Result;
use askama::Template;
use serde::Serialize;

use super::data::{MissionData, PageData};

const STYLE: &str = concat!(include_str!("page/report.css"), "\n", include_str!("page/timeline.css"));

/// A page's scripts share one scope, and each may use at load time only those before it.
const COMMON_SCRIPTS: &[&str] = &[include_str!("page/dom.js"), include_str!("page/timeline.js")];
const MAP_SCRIPTS: &[&str] = &[
    include_str!("page/mesh.js"),
    include_str!("page/stage.js"),
    include_str!("page/rules.js"),
    include_str!("page/starvation.js"),
    include_str!("page/words.js"),
    include_str!("page/camera.js"),
    include_str!("page/layers.js"),
    include_str!("page/markers.js"),
    include_str!("page/raster.js"),
    include_str!("page/scene.js"),
    include_str!("page/legend.js"),
    include_str!("page/copy.js"),
    include_str!("page/summary.js"),
    include_str!("page/nests.js"),
    include_str!("page/address.js"),
    include_str!("page/app.js"),
    include_str!("page/controls.js"),
    include_str!("page/gestures.js"),
    include_str!("page/main.js"),
];

#[derive(Template)]
#[template(path = "report.html")]
struct MapPage<'a> {
    name: &'a str,
    data: String,
    script: String,
}

#[derive(Template)]
#[template(path = "mission.html")]
struct MissionPage<'a> {
    name: &'a str,
    data: String,
    script: String,
}

pub(super) fn of_map(data: &PageData, name: &str) -> Result<String> {
    let script = [COMMON_SCRIPTS, MAP_SCRIPTS].concat().join("\n");
    Ok(MapPage { name, data: embedded(data)?, script }.render()?)
}

pub(super) fn of_mission(data: &MissionData, name: &str) -> Result<String> {
    let script = [COMMON_SCRIPTS, &[include_str!("page/mission.js")]].concat().join("\n");
    Ok(MissionPage { name, data: embedded(data)?, script }.render()?)
}

/// With no `<` in it, no name can end the script element or open a comment there.
fn embedded(data: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(data)?.replace('<', "\\u003c"))
}
