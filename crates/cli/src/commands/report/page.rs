//! Joins the template, its style, its scripts and the data into one file.

use anyhow::Result;
use askama::Template;

use super::data::PageData;

/// They share one scope, and each may use at load time only those before it.
const SCRIPTS: &[&str] = &[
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
struct Page<'a> {
    name: &'a str,
    style: &'a str,
    data: String,
    script: String,
}

pub(super) fn render(data: &PageData, name: &str) -> Result<String> {
    // With no `<` in it, no name can end the script element or open a comment there.
    let data = serde_json::to_string(data)?.replace('<', "\\u003c");
    Ok(Page { name, style: include_str!("page/report.css"), data, script: SCRIPTS.join("\n") }.render()?)
}
