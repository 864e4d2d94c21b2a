//! The rules for a mesh, and the cures, on shipped maps.

use std::path::{Path, PathBuf};

use navwise_audit::mesh::Mender;
use navwise_audit::{Audit, Options, Rule, RuleGroup, Severity};
use navwise_core::{Mesh, MovementSettings, Settings, Vec3};
use navwise_maps::{Bounds, Choice, GameDirs, Map, MapFiles, Solids};

use crate::meshes::brush_entity;

fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps").join(path)
}

fn load(path: &Path) -> (Map, Option<Solids>) {
    let (files, game) = (MapFiles::new(path), GameDirs::default());
    (Map::load(&files, &game).unwrap(), Solids::load_any(&files, &game).unwrap())
}

fn audit(map: &Map, solids: Option<&Solids>) -> Result<Audit, navwise_audit::Error> {
    let options = Options { solids: solids.map(Ok), ..Options::default() };
    Audit::with(&map.play(None, &Choice::default())?, &Settings::default(), None, &options)
}

#[test]
#[ignore = "needs ../shared"]
fn a_shipped_mesh_has_a_handful_of_warnings_at_most_and_one_counted_note() {
    let of_mesh = RuleGroup::ALL.iter().find(|group| group.title == "The mesh").unwrap().rules();
    let games = shared("nav").read_dir().unwrap().map(|game| game.unwrap().path());
    let files = games.filter(|game| !game.ends_with("cs2")).flat_map(|game| game.read_dir().unwrap());
    for path in files.map(|file| file.unwrap().path()) {
        let found = audit(&load(&path).0, None).unwrap().findings;
        let count = |severity| {
            found
                .iter()
                .filter(|each| each.severity == severity && of_mesh.clone().any(|rule| rule == each.rule))
                .count()
        };
        let counts = [Severity::Error, Severity::Warning, Severity::Note].map(count);
        assert!(matches!(counts, [0, 0..=4, 0..=1]), "{}: {counts:?}", path.display());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_wall_that_is_put_across_a_real_bomb_route_is_found_and_named() {
    let (map, solids) = load(&shared("mvm/mvm_smog_b3/mvm_smog_b3.bsp"));
    let sound = audit(&map, solids.as_ref()).unwrap();
    assert!(sound.findings.iter().all(|finding| finding.rule != Rule::LINK_THROUGH_WALL));
    let (areas, steps) = (Vec::from_iter(map.mesh.areas()), &sound.stages[0].routes[0].steps);
    for step in steps.iter().step_by(steps.len() / 3) {
        let link = areas[step.index].links().find(|link| link.to.index() == step.next).unwrap();
        let side = link.side.unwrap();
        let [start, end] = areas[step.index].quad().portal(side, link.to.quad());
        let half = Vec3::new(2000.0, 2000.0, 500.0) - side.direction().abs() * 1996.0;
        let bounds = Bounds { min: start.midpoint(end) - half, max: start.midpoint(end) + half };
        let mut walled = map.clone();
        walled.entities.push(brush_entity("func_breakable", "boards", bounds));
        let found = audit(&walled, solids.as_ref()).unwrap().findings;
        let names_it = |finding: &navwise_audit::Finding| {
            finding.message.starts_with("The func_breakable \"boards\"") && finding.areas.contains(&step.area)
        };
        assert!(found.iter().any(names_it), "area {}", step.area);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn after_mending_coal_town_has_no_trap_and_nothing_new() {
    let path = shared("mvm/mvm_coaltown/mvm_coaltown.nav");
    let (map, solids) = load(&path);
    let audit = &|mesh: Mesh| audit(&Map { mesh: mesh.into(), ..map.clone() }, solids.as_ref());
    let nav = &std::fs::read(&path).unwrap();
    let mended = Mender { nav, movement: &MovementSettings::default(), audit }.mend(&[], true).unwrap();
    let rules = |audit: &Audit| Vec::from_iter(audit.findings.iter().map(|finding| finding.rule));
    let mut expected = rules(&mended.before);
    assert!(expected.contains(&Rule::TRAP));
    expected.retain(|&rule| rule != Rule::TRAP);
    assert_eq!(rules(&mended.after), expected);
    assert_eq!(mended.bytes.len(), nav.len() - 4 * mended.changes.len());
}
