//! The manual's page of limits. Each value is read from the constant that enforces it.

use std::fs;
use std::path::Path;

use super::check;

const OPENING: &str = "\
<!-- Made by scripts/generate from the constants that tests/generated/limits.rs names. -->
# Limits

Input past a limit is refused with an error that names it. Where an audit can go on without a part, it fails under
[a rule of its own](findings.md) instead. All limits lie far above what real maps and missions need.
";

/// What is limited, the source file, and the constant.
type Limit = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
const SECTIONS: &[(&str, &[Limit])] = &[
    ("On a server", &[
        ("A `.nav` file", "crates/core/src/limits.rs", "MESH_BYTES"),
        ("Areas in a mesh. It may have 65,536 links, and 12 more for each area", "crates/core/src/limits.rs", "AREAS"),
        ("A mesh's coordinates", "crates/core/src/limits.rs", "COORDINATE"),
        ("Link visits of the stock flood. Past that, a mesh has no stock distances", "crates/core/src/field/stock.rs", "MAX_VISITS"),
        ("Nests, and spawn points", "crates/core/src/limits.rs", "NESTS"),
        ("Hints", "crates/core/src/limits.rs", "HINTS"),
        ("A nest's or hint's name", "crates/core/src/limits.rs", "NAME_BYTES"),
        ("Bombs", "crates/core/src/limits.rs", "BOMBS"),
        ("Bots, numbered from 0", "crates/core/src/limits.rs", "BOTS"),
        ("A hull's width", "crates/core/src/mesh/outline.rs", "MAX_HULL_WIDTH"),
        ("A settings file", "crates/core/src/settings/file.rs", "MAX_BYTES"),
        ("Worlds in one process", "src/plumbing/handles.rs", "SLOTS"),
        ("A string in a C call", "src/plumbing/pointers.rs", "STRING_BYTES"),
    ]),
    ("Files", &[
        ("A text, with all that it includes", "crates/core/src/text/mod.rs", "MAX_TEXT_BYTES"),
        ("Its nested blocks", "crates/core/src/text/mod.rs", "MAX_DEPTH"),
        ("Levels of `#base`, instances or templates", "crates/maps/src/limits.rs", "MAX_LEVELS"),
        ("Files that one map or mission includes", "crates/maps/src/limits.rs", "MAX_INCLUDED_FILES"),
        ("An archive, unpacked", "crates/maps/src/limits.rs", "MAX_UNPACKED_BYTES"),
        ("A journal", "crates/store/src/journal/mod.rs", "MAX_BYTES"),
    ]),
    ("Maps", &[
        ("Sides of a brush. A map may have about 100,000 entities and brushes", "crates/maps/src/entities/draft.rs", "MAX_SIDES"),
        ("Tests of a point against a spawn room's side", "crates/maps/src/world.rs", "MAX_ROOM_TESTS"),
        ("Doors' brushes times areas and triggers", "crates/maps/src/logic/blocking.rs", "MAX_TESTS"),
        ("Combinations of random branches, and stages after gates", "crates/maps/src/logic/stages.rs", "MAX_STAGES"),
        ("Events until the map's logic is at rest", "crates/maps/src/logic/queue.rs", "MAX_STEPS"),
        ("Entities and areas in all stages", "crates/audit/src/stage.rs", "MAX_STAGE_ITEMS"),
        ("Pairs of an area and a nest", "crates/audit/src/starvation.rs", "MAX_PAIRS"),
        ("Tags of nav volumes for bomb carriers", "crates/audit/src/avoid.rs", "MAX_ROUTES"),
        ("Tests of an area against a nav volume's side", "crates/audit/src/avoid.rs", "MAX_PLANE_TESTS"),
        ("Positions tested against brushes", "crates/audit/src/mesh/walls.rs", "MAX_TESTS"),
        ("Enabled prerequisites", "crates/audit/src/mesh/robots/prerequisites.rs", "MAX_PREREQUISITES"),
        ("Cures in one `mend`", "crates/audit/src/mesh/mend.rs", "MAX_CURES"),
    ]),
    ("Missions", &[
        ("Keys", "crates/core/src/text/mod.rs", "MAX_ENTRIES"),
        ("Waves, WaveSpawns in one wave, and `Mission` blocks", "crates/maps/src/limits.rs", "MAX_BLOCKS"),
        ("WaveSpawns in all", "crates/maps/src/limits.rs", "MAX_WAVE_SPAWNS"),
        ("Spawners", "crates/maps/src/limits.rs", "MAX_SPAWNERS"),
        ("Its text with the templates expanded", "crates/maps/src/limits.rs", "MAX_EXPANDED_BYTES"),
        ("Its scripts", "crates/maps/src/limits.rs", "MAX_SCRIPT_BYTES"),
        ("Their `EntFire` and `IncludeScript` calls, over all waves", "crates/maps/src/limits.rs", "MAX_SCRIPT_CALLS"),
        ("Distinct stages in all waves", "crates/maps/src/play.rs", "MAX_STAGES"),
        ("Updates of a WaveSpawn or a robot in one run of a wave", "crates/maps/src/limits.rs", "MAX_RUN_WORK"),
        ("The same in all runs, with the entities that they copy", "crates/maps/src/limits.rs", "MAX_MISSION_WORK"),
        ("Areas visited for all its robots' routes", "crates/audit/src/mesh/robots/trip.rs", "MAX_WORK"),
    ]),
];

/// The text between a constant's `=` and its `;`.
fn definition<'a>(source: &'a str, name: &str) -> &'a str {
    let (_, rest) =
        source.split_once(&format!("const {name}:")).unwrap_or_else(|| panic!("no constant {name}"));
    rest.split(['=', ';']).nth(1).unwrap().trim()
}

/// A number, another constant of the file, or a product or a shift of those.
fn evaluate(source: &str, text: &str) -> u64 {
    if let Some((left, right)) = text.split_once(" << ") {
        evaluate(source, left) << evaluate(source, right)
    } else if let Some((left, right)) = text.split_once(" * ") {
        evaluate(source, left) * evaluate(source, right)
    } else {
        let number = text.replace('_', "").parse::<f64>();
        number.map_or_else(|_| evaluate(source, definition(source, text)), |number| number as u64)
    }
}

fn in_words(value: u64, is_bytes: bool) -> String {
    let units: &[_] =
        if is_bytes { &[(1 << 20, " MiB"), (1, " bytes")] } else { &[(1_000_000, " million"), (1, "")] };
    let (size, unit) = units.iter().find(|(size, _)| value.is_multiple_of(*size)).unwrap();
    let digits = (value / size).to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",") + unit
}

#[test]
fn the_page_of_limits_follows_the_constants() {
    let mut page = String::from(OPENING);
    for (title, limits) in SECTIONS {
        page += &format!("\n## {title}\n\n| What | Limit |\n|---|--:|\n");
        for (what, file, name) in *limits {
            let source = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).expect(file);
            let text = definition(&source, name);
            page += &format!("| {what} | {} |\n", in_words(evaluate(&source, text), name.ends_with("BYTES")));
        }
    }
    check("docs/limits.md", |_| page);
}
