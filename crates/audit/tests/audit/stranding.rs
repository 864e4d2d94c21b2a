//! What strands robots. Each test has a map that raises a rule, and a sound twin that raises nothing.

use navwise_audit::Rule;
use navwise_audit::Severity::{Error, Note, Warning};
use navwise_core::{AreaId, Mesh, Settings, Vec3};
use navwise_maps::{BLU, Bounds, Entity, Kind, Map, MapBuilder, RED};

use crate::findings::{entity, expect, raises, raises_none, sound, without};
use crate::{CELL, audit, built, center, corner, named, spawn_in, volume};

fn sound_with(entities: impl IntoIterator<Item = Entity>) -> MapBuilder {
    let mut map = sound();
    map.entities.extend(entities);
    map
}

fn at_start(outputs: &[&str]) -> Entity {
    outputs
        .iter()
        .fold(named("logic_relay", "wave_start_relay"), |relay, output| relay.with("OnTrigger", output))
}

fn findings(map: &Map) -> Vec<navwise_audit::Finding> {
    crate::audited(map, &Settings::default(), None).unwrap().findings
}

/// The map with these TF2 attribute bits on its last area. They end that area's record, before the count of ladders.
fn with_attributes(map: &MapBuilder, bits: u32) -> Map {
    let mut nav = map.to_nav().unwrap();
    let end = nav.len() - 4;
    nav[end - 4..end].copy_from_slice(&bits.to_le_bytes());
    Map { mesh: Mesh::from_nav(&nav).unwrap().into(), ..built(map) }
}

#[test]
fn robots_need_an_enabled_bomb() {
    raises(&without(&[Kind::Bomb]), Rule::NO_BOMB, Warning);
    let mut map = sound();
    entity(&mut map, Kind::Bomb, "bomb").enabled = false;
    raises(&map, Rule::NO_BOMB, Warning);
    map.add(at_start(&["bomb,Enable,,0,-1"]));
    raises_none(&map);
}

#[test]
fn a_hatch_must_be_enabled_by_the_start_of_the_wave() {
    let mut map = sound();
    entity(&mut map, Kind::CaptureZone, "hatch").enabled = false;
    raises(&map, Rule::HATCH_DISABLED, Warning);
    map.add(at_start(&["hatch,Enable,,5,-1"]));
    raises_none(&map);
}

#[test]
fn robots_heed_the_team_of_the_bomb_and_of_the_hatch() {
    for (game_type, team, is_fetched) in [
        ("1", BLU, true),
        ("1", 0, true),
        ("1", RED, false),
        ("0", RED, true),
        ("0", BLU, false),
        ("6", BLU, false),
    ] {
        let mut map = sound();
        let bomb = entity(&mut map, Kind::Bomb, "bomb");
        bomb.set("GameType", game_type);
        bomb.team = team;
        match is_fetched {
            true => raises_none(&map),
            false => assert!(raises(&map, Rule::NO_BOMB, Warning).fix.contains("GameType")),
        }
    }
    let mut map = sound();
    entity(&mut map, Kind::CaptureZone, "hatch").team = RED;
    assert!(raises(&map, Rule::HATCH_DISABLED, Warning).message.contains("not of team BLU"));
}

#[test]
fn a_payload_map_needs_no_hatch() {
    let mut map = without(&[Kind::CaptureZone]);
    map.add(Entity::new("team_train_watcher"));
    assert!(raises(&map, Rule::NO_HATCH, Note).message.contains("payload"));
}

#[test]
fn a_map_of_another_mode_gets_one_note() {
    let mut map = MapBuilder::default();
    map.grid(Vec3::ZERO, 3, 1, CELL);
    spawn_in(&mut map, "blue_spawn", 2, 0, 0.0);
    expect(findings(&map.build("cp_test").unwrap()), &[(Rule::NOT_MVM, Note)]);
    map.add(Entity::new("tf_logic_mann_vs_machine"));
    expect(findings(&map.build("cp_test").unwrap()), &[(Rule::NO_HATCH, Error), (Rule::NO_NESTS, Warning)]);
}

/// The spawn point stands `gap` past the corridor's end, in a room that starts at `room_from`.
fn far_spawn(gap: f32, room_from: f32) -> MapBuilder {
    let mut map = without(&[Kind::SpawnPoint, Kind::SpawnRoom]);
    let point = Vec3::new(20.0 * CELL + gap, 125.0, 8.0);
    map.add(Entity::point(Kind::SpawnPoint, "spawnbot", point)).team = BLU;
    map.add(Entity::volume(Kind::SpawnRoom, "", Bounds { min: Vec3::X * room_from, max: point + 125.0 }));
    map
}

#[test]
fn robots_from_a_far_spawn_point_appear_on_the_nearest_area() {
    let map = far_spawn(9000.0, 19.5 * CELL);
    raises_none(&map);
    let stage = &audit(&map).stages[0];
    assert_eq!((stage.spawns[0].area, stage.spawns[0].position), (Some(AreaId(20)), center(19, 0, 0.0)));
    assert_eq!(stage.bomb_route().unwrap().steps.len(), 18);
}

#[test]
fn a_spawn_room_must_reach_the_area_on_which_robots_appear() {
    let found = audit(&far_spawn(500.0, 21.0 * CELL)).findings;
    let found = expect(found, &[(Rule::SPAWN_OUTSIDE_ROOM, Warning), (Rule::NO_ROBOT_ROOM, Warning)]);
    assert!(found[0].message.contains("area 20, 625 units"), "{}", found[0].message);
    raises(&without(&[Kind::SpawnRoom]), Rule::NO_ROBOT_ROOM, Warning);
}

#[test]
fn a_spawn_on_an_area_that_refuses_robots_is_an_error_if_all_its_points_are() {
    const NO_SPAWNING: u32 = 0x200_0000;
    let mut map = sound();
    expect(findings(&with_attributes(&map, NO_SPAWNING)), &[(Rule::SPAWN_NO_SPAWNING, Error)]);
    expect(findings(&with_attributes(&map, NO_SPAWNING >> 3)), &[]);
    map.add(Entity::point(Kind::SpawnPoint, "spawnbot", center(17, 0, 8.0))).team = BLU;
    expect(findings(&with_attributes(&map, NO_SPAWNING)), &[(Rule::SPAWN_NO_SPAWNING, Warning)]);
}

/// A slab across the middle of a cell.
fn slab(class: &str, column: i32, row: i32) -> Entity {
    let slab = named(class, "door").with("mins", "-8 -120 0").with("maxs", "8 120 128");
    slab.with("movedir", "-90 0 0").moved(center(column, row, 0.0))
}

#[test]
fn a_door_that_nothing_opens_is_named() {
    let door = || slab("func_door", 8, 0);
    assert_eq!(raises(&sound_with([door()]), Rule::ROUTE_BLOCKED, Error).entity.unwrap(), "door");
    assert!(
        raises(&sound_with([slab("func_brush", 8, 0)]), Rule::ROUTE_BLOCKED, Error).message.contains("solid")
    );
    raises_none(&sound_with([door(), slab("trigger_multiple", 8, 0)]));
    let for_red = [
        slab("trigger_multiple", 8, 0).with("filtername", "red"),
        named("filter_activator_tfteam", "red").with("TeamNum", "2"),
    ];
    assert!(
        raises(&sound_with(for_red.into_iter().chain([door()])), Rule::ROUTE_BLOCKED, Error)
            .message
            .contains("filter")
    );
}

#[test]
fn a_door_that_opens_still_blocks_until_the_mesh_is_recomputed() {
    let with = |relay| sound_with([slab("func_door", 8, 0), named("tf_point_nav_interface", "nav"), relay]);
    let (open, recompute) = ("door,Open,,0,-1", "nav,RecomputeBlockers,,0,-1");
    assert!(raises(&with(at_start(&[open])), Rule::ROUTE_BLOCKED, Error).fix.contains("RecomputeBlockers"));
    raises_none(&with(at_start(&[open, recompute])));
    raises(&with(at_start(&[open, recompute]).with("targetname", "other")), Rule::ROUTE_BLOCKED, Warning);
}

#[test]
fn the_games_distance_is_wrong_through_a_closed_door() {
    // The way around the door is 6 cells longer.
    let mut map = sound();
    map.grid(corner(7, 3, 0.0), 3, 1, CELL);
    [7, 9].into_iter().for_each(|column| _ = map.grid(corner(column, 1, 0.0), 1, 2, CELL));
    raises_none(&map);
    map.add(slab("func_door", 8, 0));
    assert!(
        raises(&map, Rule::STOCK_DISTANCE_WRONG, Warning)
            .fix
            .contains("area 9, which the func_door \"door\" blocks")
    );
}

/// A second spawn behind a door, on a side corridor whose last area is the one under the door.
fn flank() -> MapBuilder {
    let mut map = sound_with([slab("func_door", 8, 1)]);
    map.grid(corner(8, 2, 0.0), 1, 1, CELL);
    map.grid(corner(8, 1, 0.0), 1, 1, CELL);
    spawn_in(&mut map, "flank", 8, 2, 0.0);
    map
}

#[test]
fn a_flank_that_logic_opens_is_only_a_note() {
    let mut map = flank();
    map.add(named("logic_relay", "open_flank").with("OnTrigger", "door,Open,,0,-1"));
    raises(&map, Rule::ROUTE_BLOCKED, Note);
}

#[test]
fn attributes_of_an_area_overrule_its_door() {
    const NEVER_BLOCKS: u32 = 0x1000_0000;
    let (mut map, blocked) = (flank(), [(Rule::ROUTE_BLOCKED, Error)]);
    expect(findings(&with_attributes(&map, 0)), &blocked);
    expect(findings(&with_attributes(&map, NEVER_BLOCKS)), &[]);
    expect(findings(&with_attributes(&map, NEVER_BLOCKS << 2)), &[]);
    map.add(slab("trigger_multiple", 8, 1));
    expect(findings(&with_attributes(&map, NEVER_BLOCKS << 1)), &blocked);
    // A one-way door of BLU's, then one of RED's.
    expect(findings(&with_attributes(&map, 0x8000)), &[]);
    expect(findings(&with_attributes(&map, 0x1_0000)), &blocked);
}

#[test]
fn marks_for_control_points_block_before_or_after_a_gate() {
    const AFTER_CAPTURE: u32 = 0x2000;
    const UNTIL_CAPTURE: u32 = 0x4000;
    const WITH_SECOND_POINT: u32 = 0x2_0000;
    let mut map = flank();
    map.entities.retain(|entity| entity.name != "door");
    map.entities.extend([
        named("trigger_timer_door", "a").with("area_cap_point", "point"),
        named("team_control_point", "point"),
    ]);
    let is_blocked = |bits| {
        Vec::from_iter(
            crate::stages(&with_attributes(&map, bits)).iter().map(|stage| !stage.state.blocks().is_empty()),
        )
    };
    assert_eq!(is_blocked(UNTIL_CAPTURE), [true, false]);
    assert_eq!(is_blocked(AFTER_CAPTURE), [false, true]);
    assert_eq!(is_blocked(AFTER_CAPTURE | WITH_SECOND_POINT), [false]);
}

/// RED's room lies beside cell 5, and reaches down to `y`.
fn red_room(mut map: MapBuilder, y: f32) -> MapBuilder {
    let bounds = Bounds { min: corner(5, 0, 0.0).with_y(y), max: corner(6, 4, 128.0) };
    map.add(Entity::volume(Kind::SpawnRoom, "", bounds));
    map.add(Entity::point(Kind::SpawnPoint, "", center(5, 3, 8.0))).team = RED;
    map
}

#[test]
fn reds_room_takes_every_area_of_which_it_holds_a_corner() {
    assert!(
        raises(&red_room(sound(), 240.0), Rule::RED_ROOM_ON_ROUTE, Error)
            .message
            .contains("3 areas (7, 6, 5)")
    );
    raises_none(&red_room(sound(), 260.0));
    let mut wide = sound();
    wide.grid(corner(5, 1, 0.0), 1, 1, CELL);
    assert!(raises(&red_room(wide.clone(), 490.0), Rule::RED_ROOM_LEAK, Warning).message.contains("(21)"));
    raises_none(&red_room(wide, 300.0));
}

fn with_pit(depth: f32) -> MapBuilder {
    let mut map = sound();
    map.grid(corner(8, 1, -depth), 1, 2, CELL);
    map
}

#[test]
fn a_pit_is_a_trap_unless_robots_can_jump_out_or_it_kills() {
    assert!(
        raises(&with_pit(72.0), Rule::TRAP, Warning)
            .message
            .contains("into 2 areas (21, 22) from which no walk leads to the hatch. The way in: 9 to 21")
    );
    raises_none(&with_pit(71.0));
    for (low, high, damage, kills) in [
        (-600, -590, "500", true),
        (-300, -290, "500", true),
        (-600, -590, "0", false),
        (400, 410, "500", false),
    ] {
        let mut map = with_pit(600.0);
        let hurt = Entity::new("trigger_hurt")
            .with("mins", &format!("0 0 {low}"))
            .with("maxs", &format!("250 500 {high}"));
        map.add(hurt.with("damage", damage).moved(corner(8, 1, 0.0)));
        assert_eq!(audit(&map).findings.is_empty(), kills, "{low} {damage}");
    }
}

#[test]
fn a_hint_must_be_within_an_engineers_reach() {
    let moved = |kind, by| {
        let mut map = sound();
        entity(&mut map, kind, "nest_12").origin += by;
        map
    };
    assert!(
        raises(&moved(Kind::SentryHint, Vec3::Z * 400.0), Rule::HINT_OFF_MESH, Warning)
            .message
            .contains("400 units above")
    );
    assert!(
        raises(&moved(Kind::TeleporterHint, Vec3::Y * 2925.0), Rule::HINT_OFF_MESH, Warning)
            .message
            .contains("2800 units from")
    );
    raises_none(&moved(Kind::SentryHint, Vec3::new(0.0, 150.0, 64.0)));
    // The two hints start 96 apart.
    raises(&moved(Kind::TeleporterHint, Vec3::X * 53.0), Rule::HINT_SHARED_SPOT, Warning);
    raises_none(&moved(Kind::TeleporterHint, Vec3::X * 52.0));
}

/// Nodes `a`, `b` and `c`, in cells 19, 10 and 1.
fn track(targets: [&str; 3]) -> MapBuilder {
    let node =
        |((name, cell), target)| named("path_track", name).with("target", target).moved(center(cell, 0, 0.0));
    sound_with([("a", 19), ("b", 10), ("c", 1)].into_iter().zip(targets).map(node))
}

#[test]
fn a_tank_track_must_end_and_at_the_hatch() {
    raises_none(&track(["b", "C", ""]));
    assert!(raises(&track(["b", "d", ""]), Rule::TRACK_ENDS_FAR, Warning).message.contains("2500 units"));
    for back_to in ["a", "b"] {
        let mut map = track(["b", "c", back_to]);
        assert_eq!(raises(&map, Rule::TRACK_LOOPS, Warning).entity.unwrap(), "c");
        map.add(named("func_tracktrain", "train").with("target", "a"));
        raises_none(&map);
    }
}

#[test]
fn an_output_is_reported_if_it_was_meant_for_a_navigation_entity() {
    let with = |output| sound_with([at_start(&[output])]);
    assert!(raises(&with("avold,Disable,,0,-1"), Rule::OUTPUT_NO_TARGET, Warning).fix.contains("\"avoid\""));
    raises(&with("left_nav_avoid,Enable,,0,-1"), Rule::OUTPUT_NO_TARGET, Warning);
    raises(&with("refresh,RecomputeBlockers,,0,-1"), Rule::OUTPUT_NO_TARGET, Warning);
    raises(&with("left_nav_avoid,Disable,,0,-1"), Rule::OUTPUT_NO_TARGET, Note);
    let relay = named("logic_relay", "path_left_rly").with("OnTrigger", "avoid,Disable,,0,-1");
    let with_relay = |output| sound_with([at_start(&[output]), relay.clone()]);
    let renamed = raises(&with_relay("path_left_relay,Trigger,,0,-1"), Rule::OUTPUT_NO_TARGET, Warning);
    assert!(renamed.fix.contains("path_left_rly"));
    raises_none(&with_relay("path_right_rly,Trigger,,0,-1"));
    let row = sound_with([at_start(&["nest_12,Enable,,0,-1", "nest_13,Enable,,0,-1"])]);
    assert!(!raises(&row, Rule::OUTPUT_NO_TARGET, Warning).fix.contains("nest_12"));
    for output in ["avoid,Disable,,0,-1", "NEST_*,Enable,,0,-1", "lamp,Enable,,0,-1"] {
        raises_none(&with(output));
    }
}

#[test]
fn logic_that_cannot_be_followed_is_said() {
    let with = |target: &str| {
        let counter = named("math_counter", "counter").with("OnHitMax", &format!("{target},Disable,,0,-1"));
        sound_with([at_start(&["counter,Add,1,0,-1"]), counter])
    };
    assert_eq!(raises(&with("nest_12"), Rule::LOGIC_NOT_FOLLOWED, Note).entity.unwrap(), "counter");
    raises_none(&with("lamp"));
}

#[test]
fn a_wrong_mesh_is_one_finding() {
    let mut map = sound();
    map.entities.extend((2..8).map(|cell| Entity::point(Kind::AmmoPack, "", center(cell, 0, 0.0))));
    raises_none(&map);
    for shift in [Vec3::Y * 600.0, Vec3::Z * 128.0, Vec3::X * -20_000.0] {
        let mut moved = map.clone();
        moved.entities = moved.entities.into_iter().map(|entity| entity.moved(shift)).collect();
        raises(&moved, Rule::MESH_MISMATCH, Error);
    }
}

#[test]
fn each_stage_has_its_figures_and_a_finding_names_its_stages() {
    let mut map = sound();
    entity(&mut map, Kind::Nest, "nest_18").enabled = false;
    let gate = named("trigger_timer_door", "gate_a").with("OnCapTeam2", "nest_18,Enable,,0,-1");
    map.add(gate.with("OnCapTeam2", "bomb,Disable,,0,-1"));
    map.add(volume(Kind::NavAvoid, "", 6, 0, "common"));
    let audit = audit(&map);
    let stages = audit.stages.iter().map(|stage| {
        (
            stage.name.as_str(),
            stage.nests_enabled(),
            (stage.shares(navwise_core::Policy::Stock).0 * 18.0).round(),
        )
    });
    // Each nest serves 6 of the route's 18 steps.
    assert_eq!(Vec::from_iter(stages), [("wave start", 1, 12.0), ("after gate_a", 2, 6.0)]);
    assert_eq!(expect(audit.findings, &[(Rule::NO_BOMB, Warning)])[0].stages, ["after gate_a"]);
}
