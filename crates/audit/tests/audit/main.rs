//! The audit and the tuner, on maps small enough to work out by hand and on real ones.

mod findings;
mod giants;
mod mend;
mod meshes;
mod real;
mod real_meshes;
mod real_missions;
mod robots;
mod routes;
mod starvation;
mod stranding;
mod tune;
mod wave_control;
mod waves;

use navwise_audit::Audit;
use navwise_core::{Quad, Settings, Vec3};
use navwise_maps::{BLU, Bounds, Choice, Edits, Entity, Kind, Map, MapBuilder, Mission, STORED, Stage};

const CELL: f32 = 250.0;

fn corner(column: i32, row: i32, z: f32) -> Vec3 {
    Vec3::new(column as f32 * CELL, row as f32 * CELL, z)
}

fn center(column: i32, row: i32, z: f32) -> Vec3 {
    corner(column, row, z) + Vec3::new(CELL, CELL, 0.0) / 2.0
}

fn spawn_in(map: &mut MapBuilder, name: &str, column: i32, row: i32, z: f32) {
    map.spawn(BLU, name, corner(column, row, z), corner(column + 1, row + 1, z));
}

fn named(class: &str, name: &str) -> Entity {
    Entity::new(class).with("targetname", name)
}

/// A volume over one cell of the ground floor.
fn volume(kind: Kind, name: &str, column: i32, row: i32, tags: &str) -> Entity {
    let bounds = Bounds { min: corner(column, row, -8.0), max: corner(column + 1, row + 1, 128.0) };
    Entity { tags: tags.split_whitespace().map(Into::into).collect(), ..Entity::volume(kind, name, bounds) }
}

/// Twenty cells in a row: the hatch in cell 0, the spawn in cell 19, and a bomb route of 18 equal steps.
///
/// With the default ranges a nest serves the bomb from 6 to 11 cells ahead of it.
fn corridor(nests: &[i32]) -> MapBuilder {
    let mut map = MapBuilder::default();
    map.grid(Vec3::ZERO, 20, 1, CELL);
    map.hatch(center(0, 0, 0.0));
    spawn_in(&mut map, "spawnbot", 19, 0, 0.0);
    nests.iter().for_each(|&cell| map.nest(&format!("nest_{cell}"), center(cell, 0, 0.0)));
    map
}

/// Two lanes of ten cells, joined by a ramp at their far end. The hatch is on the upper, the spawn on the lower.
///
/// A balcony in column 2 lets the game's flood drop onto the lower lane.
fn hairpin(balcony: bool) -> MapBuilder {
    let mut map = MapBuilder::default();
    map.grid(corner(0, 0, 100.0), 10, 1, CELL);
    map.grid(corner(0, 2, 0.0), 10, 1, CELL);
    map.area(Quad { nw: corner(9, 1, 100.0), se: corner(10, 2, 0.0), ne_z: 100.0, sw_z: 0.0 });
    if balcony {
        map.grid(corner(2, 1, 100.0), 1, 1, CELL);
    }
    map.hatch(center(0, 0, 100.0));
    spawn_in(&mut map, "spawnbot", 0, 2, 0.0);
    map.bomb(center(0, 2, 0.0));
    map.nest("nest", center(1, 2, 0.0));
    map
}

fn built(map: &MapBuilder) -> Map {
    map.build("mvm_test").unwrap()
}

fn stages(map: &Map) -> Vec<Stage> {
    map.play(None, &Choice::default()).unwrap().stages
}

fn audited(map: &Map, settings: &Settings, mission: Option<&Mission>) -> Result<Audit, navwise_audit::Error> {
    Audit::new(&map.play(mission, &Choice::default())?, settings, mission)
}

/// The audit of the map as it is stored, after some edits.
fn edited(map: &Map, edits: Edits) -> Audit {
    let choice = Choice { stage: Some(STORED.into()), edits, ..Choice::default() };
    Audit::new(&map.play(None, &choice).unwrap(), &Settings::default(), None).unwrap()
}

fn with_blocked(map: &MapBuilder, areas: &[&str]) -> Audit {
    edited(&built(map), Edits { block: areas.iter().map(|&area| area.into()).collect(), ..Edits::default() })
}

fn audit(map: &MapBuilder) -> Audit {
    audited(&built(map), &Settings::default(), None).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
}
