//! Real maps against an independent model's tables, when `../shared` lies beside the checkout.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{assert_refused, json, succeed, verdicts};

/// The tables come from double precision.
const TOLERANCE: f64 = 0.5;

fn shared() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared")
}

fn rows(table: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(table).unwrap();
    let rows: Vec<_> = text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty(), "{}", table.display());
    rows
}

/// Each table whose name ends so, as its map's path and its rows.
fn tables(shared: &Path, ending: &str) -> Vec<(String, Vec<Vec<String>>)> {
    let tables = fs::read_dir(shared.join("expected")).unwrap().filter_map(|file| {
        let path = file.unwrap().path();
        let map = path.file_name()?.to_str()?.strip_suffix(ending)?;
        Some((format!("maps/mvm/{map}/{map}.nav"), rows(&path)))
    });
    let tables: Vec<_> = tables.collect();
    assert!(!tables.is_empty());
    tables
}

fn agrees(found: &Value, expected: &str) -> bool {
    match (found.as_f64(), expected.parse::<f64>()) {
        (Some(found), Ok(expected)) => (found - expected).abs() <= TOLERANCE,
        _ => found.is_null() && expected.is_empty(),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_mesh_reads_with_its_counts_or_is_refused_as_source_2() {
    let shared = shared();
    for row in rows(&shared.join("maps/INDEX.tsv")) {
        let line = format!("info maps/{}", row[0]);
        if row[14].starts_with("refused") {
            assert_refused(&shared, &line, "Source 2");
            continue;
        }
        let info = json(&shared, &line);
        let found = ["version", "subversion", "areas", "links", "ladders"]
            .map(|key| info[key].to_string().replace("null", "-"));
        assert_eq!(found, row[2..7], "{line}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_expected_distance_is_matched() {
    let shared = shared();
    for (map, rows) in tables(&shared, ".distances.tsv") {
        for (metric, column) in [("stock", 1), ("route", 2)] {
            let answer = json(&shared, &format!("distances {map} --stage stored --metric {metric}"));
            let areas = answer["areas"].as_array().unwrap();
            assert_eq!(areas.len(), rows.len());
            for row in &rows {
                let area = areas.iter().find(|area| area["id"].as_u64() == row[0].parse().ok()).unwrap();
                assert!(agrees(&area["distance"], &row[column]), "{map} {metric}: {area}, not {row:?}");
            }
        }
    }
}

/// The first row of each table goes through the program. The rest share one world, as loading takes longest.
#[test]
#[ignore = "needs ../shared"]
fn every_expected_verdict_is_matched() {
    use navwise_core::{Bomb, Engineer, Settings, text::parse_vec3};
    use navwise_maps::{Edits, GameDirs, Map, MapFiles, Run};

    let shared = shared();
    for (path, rows) in tables(&shared, ".nests.tsv") {
        let answer = json(
            &shared,
            &format!(
                "nests {path} --stage stored --enable-all --bomb {} --metric {}",
                rows[0][0], rows[0][1]
            ),
        );
        assert!(agrees(&answer["front"], &rows[0][2]) && verdicts(&answer) == rows[0][3], "{path}: {answer}");

        let mut run = Run::new(&Map::load(&MapFiles::new(shared.join(&path)), &GameDirs::default()).unwrap());
        run.edit(&Edits { enable_all: true, ..Edits::default() }).unwrap();
        let mut settings = Settings::default();
        let mut world = run.state().world(&settings).unwrap();
        for row in &rows {
            settings.set("metric", &row[1]).unwrap();
            world.set_settings(settings.clone()).unwrap();
            world.set_bombs(&[Bomb::at(parse_vec3(&row[0].replace(',', " ")).unwrap())]).unwrap();
            let found: Vec<_> =
                world.nest_reports(Engineer::Teleport).unwrap().map(|nest| nest.verdict.name()).collect();
            assert_eq!(found.join(" "), row[3], "{path}: {row:?}");
            assert!(agrees(&world.front().unwrap().distance.into(), &row[2]), "{path}: {row:?}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn decoy_gets_a_nest_and_an_explanation() {
    let shared = shared();
    let (text, notes) = succeed(&shared, "nests maps/mvm/mvm_decoy/mvm_decoy.vmf --bomb -87.5,-1937.5,418.3");
    assert!(text.contains("takes sentry_nest_") && text.contains("behind the bomb"), "{text}");
    assert_eq!(notes, "");
}
