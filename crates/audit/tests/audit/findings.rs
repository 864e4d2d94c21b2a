//! Each test breaks a sound map in one way, and expects exactly the findings named.

use navwise_audit::Severity::{Error, Note, Warning};
use navwise_audit::{Finding, Rule, Severity, setpos};
use navwise_core::Vec3;
use navwise_maps::{BLU, Entity, Kind, MapBuilder};

use crate::{CELL, audit, center, corner, corridor, hairpin, spawn_in, volume};

/// It has one of everything that the rules look at.
pub(crate) fn sound() -> MapBuilder {
    let mut map = corridor(&[12, 18]);
    map.bomb(center(19, 0, 0.0));
    map.add(Entity::point(Kind::Bomb, "spare", center(19, 0, 0.0))).enabled = false;
    map.add(volume(Kind::NavAvoid, "avoid", 3, 0, "common"));
    map.add(volume(Kind::NavBlocker, "gate", 4, 0, "")).team = -2;
    map
}

pub(crate) fn entity<'a>(map: &'a mut MapBuilder, kind: Kind, name: &str) -> &'a mut Entity {
    map.entities.iter_mut().find(|entity| entity.kind == kind && entity.name == name).unwrap()
}

pub(crate) fn without(kinds: &[Kind]) -> MapBuilder {
    let mut map = sound();
    map.entities.retain(|entity| !kinds.contains(&entity.kind));
    map
}

#[track_caller]
pub(crate) fn expect(findings: Vec<Finding>, expected: &[(Rule, Severity)]) -> Vec<Finding> {
    let found: Vec<_> = findings.iter().map(|finding| (finding.rule, finding.severity)).collect();
    assert_eq!(found, expected, "{findings:#?}");
    assert!(findings.iter().all(|finding| finding.message.ends_with('.') && finding.fix.ends_with('.')));
    findings
}

#[track_caller]
pub(crate) fn raises(map: &MapBuilder, rule: Rule, severity: Severity) -> Finding {
    expect(audit(map).findings, &[(rule, severity)]).remove(0)
}

#[track_caller]
pub(crate) fn raises_none(map: &MapBuilder) {
    expect(audit(map).findings, &[]);
}

#[test]
fn sound_maps_raise_nothing() {
    raises_none(&sound());
    raises_none(&hairpin(false));
}

#[test]
fn a_hatch_that_is_missing_or_off_the_mesh_is_an_error() {
    let mut map = without(&[Kind::CaptureZone]);
    raises(&map, Rule::NO_HATCH, Error);
    map.hatch(center(0, 4, 0.0));
    assert_eq!(raises(&map, Rule::HATCH_OFF_MESH, Error).position, Some(center(0, 4, 16.0)));
}

#[test]
fn a_map_needs_an_enabled_robot_spawn() {
    raises(&without(&[Kind::SpawnPoint]), Rule::NO_ROBOT_SPAWN, Error);
    let mut map = sound();
    entity(&mut map, Kind::SpawnPoint, "spawnbot").enabled = false;
    raises(&map, Rule::NO_ROBOT_SPAWN, Warning);
}

#[test]
fn spawns_off_the_mesh_are_an_error_only_when_all_are() {
    for (mut map, severity) in [(sound(), Warning), (without(&[Kind::SpawnPoint]), Error)] {
        map.add(Entity::point(Kind::SpawnPoint, "sky", center(10, 0, 10_000.0))).team = BLU;
        assert_eq!(raises(&map, Rule::SPAWN_OFF_MESH, severity).entity.unwrap(), "sky");
    }
}

#[test]
fn a_spawn_in_a_pit_has_no_route() {
    for (name, severity) in [("spawnbot_pit", Error), ("spawnbot_mission_sniper", Warning)] {
        let mut map = sound();
        map.grid(corner(10, 1, -72.0), 1, 1, CELL);
        spawn_in(&mut map, name, 10, 1, -72.0);
        // The room would take in the corridor above the pit.
        map.entities.retain(|entity| entity.name != format!("{name}_room"));
        let found = expect(audit(&map).findings, &[(Rule::SPAWN_NO_ROUTE, severity), (Rule::TRAP, Warning)]);
        assert_eq!(found[0].entity.as_deref(), Some(name));
    }
}

#[test]
fn a_closed_gate_does_not_make_the_map_broken() {
    expect(crate::with_blocked(&sound(), &["5"]).findings, &[(Rule::SPAWN_NO_ROUTE, Warning)]);
}

#[test]
fn nests_may_be_missing_or_all_disabled() {
    raises(&without(&[Kind::Nest, Kind::SentryHint, Kind::TeleporterHint]), Rule::NO_NESTS, Warning);
    let mut map = sound();
    entity(&mut map, Kind::Nest, "nest_12").enabled = false;
    raises_none(&map);
    entity(&mut map, Kind::Nest, "nest_18").enabled = false;
    raises(&map, Rule::NESTS_DISABLED, Note);
}

#[test]
fn a_misspelt_hint_is_suggested_but_another_nests_is_not() {
    let mut map = sound();
    let hint = entity(&mut map, Kind::SentryHint, "nest_12");
    (hint.name, hint.origin) = ("nets_12".into(), center(8, 0, 0.0));
    let found =
        expect(audit(&map).findings, &[(Rule::NEST_NO_SENTRY_HINT, Warning), (Rule::HINT_NO_NEST, Warning)]);
    assert!(found[0].fix.contains("\"nets_12\"") && found[1].fix.contains("\"nest_12\""), "{found:#?}");
    map.entities.retain(|entity| entity.name != "nets_12");
    assert!(!raises(&map, Rule::NEST_NO_SENTRY_HINT, Warning).fix.contains("nest_18"));
}

#[test]
fn a_hint_beside_a_nest_is_suggested_whatever_its_name() {
    let mut map = sound();
    entity(&mut map, Kind::TeleporterHint, "nest_12").name = "exit".into();
    assert!(raises(&map, Rule::HINT_NO_NEST, Warning).fix.contains("\"nest_12\""));
}

#[test]
fn names_match_in_any_case() {
    let mut map = sound();
    entity(&mut map, Kind::SentryHint, "nest_12").name = "NEST_12".into();
    raises_none(&map);
    map.add(Entity::point(Kind::Nest, "Nest_12", center(14, 0, 0.0)));
    assert_eq!(raises(&map, Rule::NEST_SHARED_NAME, Warning).position, Some(center(14, 0, 0.0)));
}

fn with_nest(origin: Vec3) -> MapBuilder {
    let mut map = sound();
    map.nest("extra", origin);
    map
}

#[test]
fn nests_within_a_robots_width_share_a_spot() {
    raises(&with_nest(center(12, 0, 0.0) + Vec3::X * 47.0), Rule::NEST_SHARED_SPOT, Warning);
    raises_none(&with_nest(center(12, 0, 0.0) + Vec3::X * 48.0));
}

#[test]
fn a_nest_may_be_beside_under_or_far_from_the_mesh() {
    raises_none(&with_nest(corner(14, 1, 0.0) + Vec3::Y * 8.0));
    assert!(
        raises(&with_nest(center(14, 1, 0.0)), Rule::NEST_OFF_MESH, Warning).message.contains("125 units")
    );
    raises(&with_nest(center(14, 0, -60.0)), Rule::NEST_OFF_MESH, Warning);
    assert!(
        raises(&with_nest(center(14, 6, 0.0)), Rule::NEST_OFF_MESH, Warning).message.contains("never used")
    );
}

#[test]
fn a_nest_higher_than_a_jump_is_above_the_mesh() {
    raises_none(&with_nest(center(14, 0, 71.0)));
    raises(&with_nest(center(14, 0, 72.0)), Rule::NEST_ABOVE_MESH, Warning);
}

#[test]
fn a_nest_in_a_pit_or_on_a_ledge_is_unreachable() {
    let at_height = |z| {
        let mut map = with_nest(center(14, 1, z));
        map.grid(corner(14, 1, z), 1, 1, CELL);
        map
    };
    expect(audit(&at_height(-100.0)).findings, &[(Rule::TRAP, Warning), (Rule::NEST_UNREACHABLE, Warning)]);
    expect(audit(&at_height(100.0)).findings, &[(Rule::MESH_FLAWS, Note), (Rule::NEST_UNREACHABLE, Note)]);
    raises_none(&at_height(16.0));
}

#[test]
fn a_nest_nearer_the_hatch_than_min_distance_is_never_chosen() {
    assert_eq!(raises(&with_nest(center(5, 0, 0.0)), Rule::NEST_NEVER_CHOSEN, Note).entity.unwrap(), "extra");
    raises_none(&with_nest(center(6, 0, 0.0)));
}

#[test]
fn a_disabled_bomb_on_the_route_pins_the_front_behind_it() {
    let mut map = sound();
    entity(&mut map, Kind::Bomb, "spare").origin = center(9, 0, 0.0);
    assert!(raises(&map, Rule::BOMB_PINS_FRONT, Warning).message.contains("50.0%"));
    entity(&mut map, Kind::Bomb, "spare").enabled = true;
    raises_none(&map);
}

#[test]
fn a_ledge_that_only_the_games_flood_cannot_climb_has_no_stock_distance() {
    let ledge = |z, spawn| {
        let mut map = sound();
        map.grid(corner(10, 1, z), 1, 3, CELL);
        if spawn {
            spawn_in(&mut map, "flank", 10, 3, z);
        }
        map
    };
    raises_none(&ledge(45.0, true));
    assert!(raises(&ledge(46.0, false), Rule::STOCK_DISTANCE_MISSING, Note).message.contains("3 areas"));
    assert_eq!(
        raises(&ledge(46.0, true), Rule::STOCK_DISTANCE_MISSING, Warning).position,
        Some(center(10, 1, 46.0))
    );
}

#[test]
fn a_one_way_drop_makes_the_stock_distance_wrong_and_is_named() {
    let found = audit(&hairpin(true)).findings;
    let found = expect(found, &[(Rule::STOCK_DISTANCE_WRONG, Warning), (Rule::NEST_NEVER_CHOSEN, Note)]);
    assert!(found[0].fix.contains("whole cure: from area 22 to 13."), "{}", found[0].fix);
}

#[test]
fn the_cure_for_a_wrong_stock_distance_is_whole_or_called_too_large() {
    let advice = |balconies: &[i32]| {
        let mut map = hairpin(false);
        balconies.iter().for_each(|&column| _ = map.grid(corner(column, 1, 100.0), 1, 1, CELL));
        let found = audit(&map).findings;
        found.into_iter().find(|finding| finding.rule == Rule::STOCK_DISTANCE_WRONG).unwrap().fix
    };
    // The flood takes only the first balcony, but would take the second as soon as that was cut.
    assert!(advice(&[2, 4]).contains("whole cure: from area 22 to 13, from area 23 to 15."));
    let mut ledge = hairpin(false);
    ledge.grid(corner(1, 1, 100.0), 10, 2, CELL / 2.0);
    assert!(audit(&ledge).findings.iter().any(|finding| finding.fix.contains("no small cure")));
}

#[test]
fn an_avoid_volume_needs_tags_and_an_areas_centre() {
    let mut map = sound();
    entity(&mut map, Kind::NavAvoid, "avoid").tags.clear();
    raises(&map, Rule::AVOID_NO_TAGS, Warning);

    let raised = |z| {
        let (mut map, plain) = (sound(), volume(Kind::NavAvoid, "", 7, 0, "common"));
        let mut bounds = plain.bounds.unwrap();
        bounds.min.z = z;
        map.add(Entity { tags: plain.tags, ..Entity::volume(Kind::NavAvoid, "high", bounds) });
        map
    };
    raises_none(&raised(0.0));
    assert!(raises(&raised(4.0), Rule::AVOID_NO_AREAS, Warning).fix.contains("down by 5 units"));
}

#[test]
fn a_blocker_of_team_minus_one_blocks_nobody() {
    let mut map = sound();
    entity(&mut map, Kind::NavBlocker, "gate").team = -1;
    raises(&map, Rule::BLOCKER_TEAM, Warning);
}

#[test]
fn islands_come_as_one_note_at_the_largest() {
    let mut map = sound();
    map.grid(corner(0, 3, 0.0), 1, 1, CELL);
    map.grid(corner(0, 5, 0.0), 15, 1, CELL);
    let finding = raises(&map, Rule::MESH_FLAWS, Note);
    assert!(finding.message.contains("2 islands (area 22, area 21)"));
    assert_eq!(setpos(finding.position.unwrap()), "setpos 125 1375 16");
}

#[test]
fn an_unanalyzed_mesh_has_no_visibility() {
    let mut map = sound();
    map.unanalyzed = true;
    raises(&map, Rule::NO_VISIBILITY, Warning);
}
