use navwise_core::{AreaId, Team, Vec3};

use super::*;
use crate::{BLU, Bounds, Choice, Kind, MapBuilder, RED};

fn named(class: &str, name: &str) -> Entity {
    Entity::new(class).with("targetname", name)
}

fn relay(name: &str, outputs: &[&str]) -> Entity {
    outputs.iter().fold(named("logic_relay", name), |relay, output| relay.with("OnTrigger", output))
}

/// Five areas of 200 units in a row, and the disabled nests `nest_a` and `nest_b`.
fn map(entities: impl IntoIterator<Item = Entity>) -> Map {
    let mut map = MapBuilder::default();
    map.grid(Vec3::ZERO, 5, 1, 200.0);
    for name in ["nest_a", "nest_b"] {
        map.add(named("bot_hint_engineer_nest", name).with("StartDisabled", "1"));
    }
    map.entities.extend(entities);
    map.build("test").unwrap()
}

fn after(map: &Map, inputs: &[&str]) -> Run {
    let mut run = Run::new(map);
    run.start();
    run.fire_in_order(&Vec::from_iter(inputs.iter().map(|input| input.to_string()))).unwrap();
    run
}

fn nests(run: &Run) -> [bool; 2] {
    [0, 1].map(|nest| run.is_enabled(nest))
}

#[test]
fn outputs_arrive_in_order_of_delay_and_then_last_first() {
    let map = map([relay(
        "go",
        &["nest_a,Enable,,2,-1", "nest_a,Disable,,1,-1", "nest_b,Enable,,0,-1", "nest_b,Disable,,0,-1"],
    )]);
    assert_eq!(nests(&after(&map, &["go"])), [true, true]);
}

#[test]
fn targets_match_in_any_case_by_prefix_and_by_class() {
    for (target, expected) in [
        ("NEST_B", [false, true]),
        ("nest_*", [true, true]),
        ("ne*_b", [true, true]),
        ("bot_hint_engineer_nest", [true, true]),
        ("nest", [false, false]),
    ] {
        let map = map([relay("go", &[&format!("{target}\x1bEnable\x1b\x1b0\x1b-1")])]);
        assert_eq!(nests(&after(&map, &["go"])), expected, "{target}");
    }
}

#[test]
fn an_output_or_a_relay_can_be_used_up() {
    let counted = map([relay("go", &["nest_a,Enable,,0,1", "nest_b,Enable,,0,2"])]);
    assert_eq!(nests(&after(&counted, &["go", "nest_*:Disable", "go"])), [false, true]);
    let once = map([relay("go", &["nest_a,Enable,,0,-1"]).with("spawnflags", "1")]);
    assert_eq!(nests(&after(&once, &["go", "nest_a:Disable", "go"])), [false, false]);
}

#[test]
fn a_disabled_killed_or_cancelled_relay_passes_nothing_on() {
    let map = map([
        relay("go", &["nest_a,Enable,,5,-1"]),
        relay("both", &["go,Trigger,,0,-1", "go,CancelPending,,1,-1"]),
    ]);
    for inputs in [&["go:Disable", "go"][..], &["go:Kill", "go"], &["both"]] {
        assert_eq!(nests(&after(&map, inputs)), [false, false], "{inputs:?}");
    }
    assert_eq!(nests(&after(&map, &["both", "go"])), [true, false]);
}

#[test]
fn the_map_starts_by_itself_but_not_when_it_is_only_read() {
    let map = map([
        Entity::new("logic_auto").with("OnMapSpawn", "nest_a,Enable,,3,-1"),
        named("logic_relay", "own").with("OnSpawn", "nest_b,Enable,,0,-1"),
    ]);
    assert_eq!(nests(&Run::new(&map)), [false, false]);
    assert_eq!(nests(&after(&map, &[])), [true, true]);
}

#[test]
fn cases_branches_timers_and_user_outputs_are_followed() {
    let map = map([
        named("logic_case", "case")
            .with("Case03", "x")
            .with("OnCase03", "nest_a,Enable,,0,-1")
            .with("OnDefault", "nest_b,Enable,,0,-1"),
        named("logic_branch", "branch")
            .with("OnTrue", "nest_a,Enable,,0,-1")
            .with("OnFalse", "nest_b,Enable,,0,-1"),
        named("logic_timer", "timer").with("StartDisabled", "1").with("OnTimer", "nest_a,Enable,,0,-1"),
        named("info_target", "user").with("OnUser2", "nest_b,Enable,,0,-1"),
    ]);
    for (inputs, expected) in [
        (&["case:InValue:X"][..], [true, false]),
        (&["case:InValue:y"], [false, true]),
        (&["branch:Test"], [false, true]),
        (&["branch:SetValue:1", "branch:Test"], [true, false]),
        (&["timer:Enable"], [true, false]),
        (&["user:FireUser2"], [false, true]),
        (&["user:AddOutput:OnUser1 nest_a:Enable::0:-1", "user:FireUser1"], [true, false]),
    ] {
        assert_eq!(nests(&after(&map, inputs)), expected, "{inputs:?}");
    }
}

#[test]
fn a_template_holds_its_nest_until_it_is_spawned() {
    let map = map([
        named("bot_hint_engineer_nest", "held"),
        named("point_template", "template").with("Template01", "held"),
    ]);
    assert!(!after(&map, &[]).is_enabled(2));
    assert!(after(&map, &["template:ForceSpawn"]).is_enabled(2));
}

#[test]
fn what_cannot_be_followed_is_noted_only_on_the_way_to_navigation() {
    let notes = |target: &str| {
        let output = format!("{target},Enable,,0,-1");
        let map = map([
            relay("go", &["counter,Add,1,0,-1", "loop,Trigger,,0,-1"]),
            named("math_counter", "counter").with("OnHitMax", &output),
            relay("loop", &["!self,Trigger,,1,-1", &output]).with("spawnflags", "2"),
        ]);
        Vec::from_iter(after(&map, &["go"]).notes().map(|note| note.message.clone()))
    };
    assert_eq!(notes("lamp"), [""; 0]);
    let notes = notes("nest_a");
    assert!(
        notes[0].contains("Add to the math_counter \"counter\"") && notes[1].contains("in a loop"),
        "{notes:?}"
    );
    let scripted = after(&map([relay("go", &["go,RunScriptCode,Open(),0,-1"])]), &["go"]);
    assert!(scripted.notes().next().unwrap().message.contains("script"));
}

#[test]
fn logic_that_multiplies_is_stopped() {
    let run = after(&map(vec![relay("go", &["go,Trigger,,0,-1"]).with("spawnflags", "2"); 300]), &["go"]);
    assert!(run.notes().any(|note| note.message.contains("was stopped")));
}

#[test]
fn a_flood_of_random_cases_is_cut_short_and_said_so() {
    let case = |number| {
        named("logic_case", &format!("case{number}"))
            .with("OnCase01", "nest_a,Enable,,0,-1")
            .with("OnCase02", "nest_b,Enable,,0,-1")
    };
    let stages = map((0..40).map(case).chain([relay("wave_start_relay", &["case*,PickRandom,,0,-1"])]))
        .play(None, &Choice::default())
        .unwrap()
        .stages;
    assert!(stages[0].state.run().notes().any(|note| note.kind == UnfollowedKind::StageLimit));
}

/// A slab across the middle of area 3, from `low` to `high`.
fn slab(class: &str, low: i32, high: i32) -> Entity {
    named(class, class).with("mins", &format!("490 0 {low}")).with("maxs", &format!("510 200 {high}"))
}

fn door() -> Entity {
    slab("func_door", 0, 128).with("movedir", "-90 0 0").with("wait", "-1")
}

fn blocked(run: &Run) -> Vec<Team> {
    assert!(run.blocks().iter().all(|block| block.area == AreaId(3)));
    run.blocks().iter().map(|block| block.team).collect()
}

const BOTH: [Team; 2] = [Team::Red, Team::Blue];

#[test]
fn a_door_blocks_until_it_is_open_and_the_game_recomputes() {
    let with = |door| map([door, named("tf_point_nav_interface", "nav")]);
    let refresh = "nav:RecomputeBlockers";
    assert_eq!(blocked(&after(&with(door()), &[])), BOTH);
    assert_eq!(blocked(&after(&with(door()), &["func_door:Open"])), BOTH);
    assert_eq!(blocked(&after(&with(door()), &["func_door:Open", refresh])), []);
    assert_eq!(blocked(&after(&with(door().with("spawnpos", "1")), &[])), []);
    for stays_shut in [door().with("wait", "4"), door().with("spawnflags", "2048")] {
        assert_eq!(blocked(&after(&with(stays_shut), &["func_door:Open", refresh])), BOTH);
    }
}

#[test]
fn a_trigger_opens_its_door_to_all_or_to_the_team_of_its_filter() {
    let trigger = || slab("trigger_multiple", 0, 64);
    assert_eq!(blocked(&after(&map([door(), trigger()]), &[])), []);
    assert_eq!(blocked(&after(&map([door(), trigger().with("StartDisabled", "1")]), &[])), BOTH);
    for (team, kept_out) in [(RED, Team::Blue), (BLU, Team::Red)] {
        let filter = named("filter_activator_tfteam", "filter").with("TeamNum", &team.to_string());
        assert_eq!(
            blocked(&after(&map([door(), trigger().with("filtername", "filter"), filter]), &[])),
            [kept_out]
        );
    }
}

#[test]
fn a_brush_blocks_if_it_is_solid_stands_on_the_floor_and_is_higher_than_a_step() {
    let wall = || slab("func_brush", 0, 19);
    for (brush, teams) in [
        (wall(), &BOTH[..]),
        (slab("func_brush", 0, 17), &[]),
        (slab("func_brush", 8, 128), &[]),
        (wall().with("Solidity", "1"), &[]),
        (wall().with("StartDisabled", "1"), &[]),
        (wall().with("StartDisabled", "1").with("Solidity", "2"), &BOTH),
    ] {
        assert_eq!(blocked(&after(&map([brush]), &[])), teams);
    }
}

#[test]
fn a_brush_moves_with_the_door_that_is_its_parent() {
    let beside = door().moved(Vec3::Y * 1000.0);
    let map = map([
        beside,
        slab("func_brush", 0, 100).with("parentname", "func_door"),
        named("tf_point_nav_interface", "nav"),
    ]);
    assert_eq!(blocked(&after(&map, &[])), BOTH);
    assert_eq!(blocked(&after(&map, &["func_door:Open", "nav:RecomputeBlockers"])), []);
}

#[test]
fn a_nav_blocker_holds_only_until_the_game_recomputes() {
    let map = map([
        slab("func_nav_blocker", 0, 64).with("teamToBlock", "3"),
        named("tf_point_nav_interface", "nav"),
    ]);
    assert_eq!(blocked(&after(&map, &["func_nav_blocker:BlockNav"])), [Team::Blue]);
    assert_eq!(blocked(&after(&map, &["func_nav_blocker:BlockNav", "nav:RecomputeBlockers"])), []);
}

#[test]
fn a_robot_appears_on_the_nearest_area_that_is_not_blocked() {
    let point = Vec3::new(550.0, 5000.0, 0.0);
    let stored = map([door()]);
    assert_eq!(stored.stored().spawn_area(point).unwrap().id(), AreaId(3));
    assert_eq!(after(&stored, &[]).state().spawn_area(point).unwrap().id(), AreaId(4));
    assert!(stored.stored().spawn_area(Vec3::Y * 10_200.0).is_none());
}

/// The wave's start picks a nest at random, and two gates, stored in reverse, each enable a spawn.
fn gated() -> Map {
    map([
        relay("wave_start_relay", &["case,PickRandom,,0,-1"]),
        named("logic_case", "case")
            .with("OnCase02", "nest_a,Enable,,0,-1")
            .with("OnCase03", "nest_a,Enable,,0,-1")
            .with("OnCase05", "nest_b,Enable,,0,-1"),
        named("trigger_timer_door", "second")
            .with("StartDisabled", "1")
            .with("OnCapTeam2", "late,Enable,,0,-1"),
        named("trigger_timer_door", "first")
            .with("OnCapTeam2", "second,Enable,,22,-1")
            .with("OnCapTeam2", "early,Enable,,0,-1"),
        named("info_player_teamspawn", "early").with("StartDisabled", "1"),
        named("info_player_teamspawn", "late").with("StartDisabled", "1"),
    ])
}

#[test]
fn stages_are_each_distinct_branch_at_the_start_and_after_each_gate() {
    let stages = gated().play(None, &Choice::default()).unwrap().stages;
    let found: Vec<_> = stages.iter().map(|stage| (stage.name.as_str(), nests(stage.state.run()))).collect();
    let (a, b) = ([true, false], [false, true]);
    assert_eq!(
        found,
        [
            ("wave start, nest_a", a),
            ("wave start, nest_b", b),
            ("after first, nest_a", a),
            ("after first, nest_b", b),
            ("after second, nest_a", a),
            ("after second, nest_b", b)
        ]
    );
}

#[test]
fn a_random_case_takes_its_first_branch_unless_another_is_named() {
    let staged = |branch: &[&str], fire: &str| {
        let branches = branch.iter().map(|text| text.to_string()).collect();
        let stage =
            gated().first_stage(None, &Choice { branches, inputs: vec![fire.into()], ..Choice::default() });
        stage.map(|stage| nests(stage.state.run())).map_err(|error| error.to_string())
    };
    assert_eq!(staged(&[], "wave_start_relay"), Ok([true, false]));
    assert_eq!(staged(&["case:5"], "wave_start_relay"), Ok([false, true]));
    assert!(staged(&["case:4"], "wave_start_relay").unwrap_err().contains("it has [2, 3, 5]"));
    assert!(staged(&[], "wave_start_rely").unwrap_err().contains("did you mean \"wave_start_relay\""));
    assert!(staged(&[], "nest_a").unwrap_err().contains("no input or output Trigger"));
}

#[test]
fn logic_is_read_from_a_vmf_and_an_instance_renames_its_targets() {
    let folder = tempfile::tempdir().unwrap();
    let mut inner = MapBuilder::default();
    inner.grid(Vec3::ZERO, 1, 1, 200.0);
    inner.add(Entity::volume(Kind::NavAvoid, "avoid", Bounds { min: Vec3::ZERO, max: Vec3::splat(64.0) }));
    inner.add(relay("go", &["avoid,Disable,,0.5,1"]));
    inner.write(folder.path(), "inner").unwrap();
    let outer = folder.path().join("outer.vmf");
    std::fs::write(&outer, r#"entity { "classname" "func_instance" "targetname" "i" "file" "inner.vmf" }"#)
        .unwrap();
    let files = crate::MapFiles { nav: Some(folder.path().join("inner.nav")), ..crate::MapFiles::new(outer) };
    let map = Map::load(&files, &crate::GameDirs::default()).unwrap();
    assert!(after(&map, &[]).is_enabled(0) && !after(&map, &["i-go"]).is_enabled(0));
}
