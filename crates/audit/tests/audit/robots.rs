//! The route of each WaveSpawn, and what stops its robots.

use navwise_audit::{Audit, Ending, Finding, Options, Rule, Severity};
use navwise_core::nav::{Edit, NavEditor};
use navwise_core::{AreaId, Mesh, Quad, Settings, Vec3};
use navwise_maps::{Bounds, Choice, Entity, Kind, Map, MapBuilder, Mission, Solids};

use crate::meshes::{brush_entity, solid};
use crate::{CELL, built, center, corner, corridor, named, spawn_in, volume};

/// The mission's only wave has these WaveSpawns, each on a line of its own from line 2 on.
fn audit(map: &MapBuilder, spawns: &[&str], brushes: &[Bounds]) -> Audit {
    let blocks = spawns.iter().map(|body| format!("WaveSpawn {{ TotalCount 1 {body} }}\n"));
    let text = format!("WaveSchedule {{ Wave {{\n{} }} }}", blocks.collect::<String>());
    let mission = Mission::from_bytes(text.as_bytes()).unwrap();
    let mission = Some(&mission).filter(|_| !spawns.is_empty());
    let solids = Solids::from_boxes(brushes.iter().copied());
    let options = Options { solids: Some(Ok(&solids)), ..Options::default() };
    let play = built(map).play(mission, &Choice::default()).unwrap();
    Audit::with(&play, &Settings::default(), mission, &options).unwrap()
}

fn of_rule(audit: Audit, rule: Rule) -> Vec<Finding> {
    audit.findings.into_iter().filter(|finding| finding.rule == rule).collect()
}

fn line(finding: &Finding) -> Option<u32> {
    finding.place.as_ref().map(|place| place.line)
}

/// The corridor, with a side lane from area 21 to 27 that leaves it at column 12 and joins it at column 8.
fn with_side_lane() -> MapBuilder {
    let mut map = corridor(&[]);
    map.grid(corner(8, 2, 0.0), 5, 1, CELL);
    [8, 12].into_iter().for_each(|column| _ = map.grid(corner(column, 1, 0.0), 1, 1, CELL));
    map
}

#[test]
fn each_robot_heeds_the_volumes_for_its_tags_and_class_and_a_carrier_only_its_own() {
    let mut map = with_side_lane();
    map.add(volume(Kind::NavAvoid, "", 10, 0, "nav_flank soldier"));
    let spawns = [
        "Where spawnbot TFBot { Class Scout }",
        "Where spawnbot TFBot { Class Scout Tag NAV_FLANK }",
        "Where spawnbot TFBot { Class Soldier }",
    ];
    let lanes = |map: &MapBuilder| {
        let routes = audit(map, &spawns, &[]).robot_routes;
        let lane = |walk: &usize| if routes.walks[*walk].contains(&10) { "main" } else { "side" };
        assert!(routes.walks.iter().all(|walk| (walk[0], walk[walk.len() - 1]) == (19, 0)));
        Vec::from_iter(
            routes.spawns.iter().map(|spawn| Vec::from_iter(spawn.walks.iter().map(lane)).join(" ")),
        )
    };
    assert_eq!(lanes(&map), ["main", "side", "side"]);
    map.bomb(center(19, 0, 0.0));
    assert_eq!(lanes(&map), ["main", "main side", "main side"]);
}

#[test]
fn a_robot_with_no_way_out_of_its_spawn_is_an_error_at_its_line() {
    let with_flank_at = |z: f32| {
        let mut map = corridor(&[]);
        map.grid(corner(10, 1, z), 1, 1, CELL);
        spawn_in(&mut map, "flank", 10, 1, z);
        let spawns = [
            "Where spawnbot TFBot { Class Scout }",
            "Name late Where flank TFBot { Class Pyro }",
            "Where flank TFBot { Class Heavy }",
            "Where flank Support 1 TFBot { Class Scout }",
        ];
        of_rule(audit(&map, &spawns, &[]), Rule::ROBOT_NO_WAY)
    };
    let found = with_flank_at(-200.0);
    let told = Vec::from_iter(found.iter().map(|finding| (finding.severity, line(finding))));
    assert_eq!(told, [(Severity::Error, Some(3)), (Severity::Note, Some(5))]);
    assert!(
        found[0].message.contains("line 3 on area 21") && found[0].message.ends_with("1 other WaveSpawn.")
    );
    assert_eq!(with_flank_at(200.0), []);
}

#[test]
fn a_robot_is_tested_at_its_own_scale_on_its_own_route() {
    // The side lane has a ceiling at 150, under which a giant fits.
    let ceiling = [solid([2500.0, 300.0, 150.0], [2750.0, 950.0, 400.0])];
    let mut map = with_side_lane();
    map.add(volume(Kind::NavAvoid, "", 10, 0, "nav_flank"));
    let found = |keys: &str| {
        let spawn = format!("Where spawnbot TFBot {{ Class Heavy Attributes MiniBoss {keys} }}");
        of_rule(audit(&map, &[&spawn], &ceiling), Rule::ROBOT_NO_ROOM)
    };
    let [boss] = &found("Scale 1.9 Tag nav_flank")[..] else { panic!("one finding") };
    assert!(
        boss.message.contains("too low") && boss.message.contains("91.2 wide and 155.8 high"),
        "{}",
        boss.message
    );
    assert_eq!(line(boss), Some(2));
    assert_eq!((found("Scale 1.9"), found("Tag nav_flank")), (vec![], vec![]));
}

/// The corridor with a balcony, area 21, at this height, to which a prerequisite over column 15 sends robots.
fn with_errand(z: f32, filter: &[Entity]) -> MapBuilder {
    let mut map = corridor(&[]);
    map.area(Quad::flat([5.0 * CELL, CELL], [6.0 * CELL, 2.0 * CELL], z));
    map.add(named("info_target", "spot").moved(center(5, 1, z + 5.0)));
    let bounds = Bounds { min: corner(15, 0, -8.0) + Vec3::X, max: corner(16, 1, 100.0) - Vec3::X };
    let prerequisite = brush_entity("func_nav_prerequisite", "errand", bounds);
    map.add(prerequisite.with("Task", "2").with("Entity", "spot").with("filtername", "who"));
    map.entities.extend_from_slice(filter);
    map
}

#[test]
fn a_prerequisite_out_of_reach_is_an_error_even_with_no_mission() {
    let [found] = &of_rule(audit(&with_errand(300.0, &[]), &[], &[]), Rule::PREREQUISITE_UNREACHABLE)[..]
    else {
        panic!("one finding")
    };
    assert!(found.severity == Severity::Error && found.message.contains("sends robots to area 21"));

    let sound = audit(&with_errand(0.0, &[]), &["Where spawnbot TFBot { Class Scout }"], &[]);
    assert!(sound.robot_routes.walks[0].ends_with(&[6, 5, 20, 5, 4, 3, 2, 1, 0]));
    assert_eq!(of_rule(sound, Rule::PREREQUISITE_UNREACHABLE), []);

    let mut disabled = with_errand(300.0, &[]);
    disabled.entities.last_mut().unwrap().enabled = false;
    assert_eq!(of_rule(audit(&disabled, &[], &[]), Rule::PREREQUISITE_UNREACHABLE), []);
}

#[test]
fn a_prerequisite_sends_only_the_robots_that_pass_its_filter() {
    let has_tag = |name: &str| named("filter_tf_bot_has_tag", name).with("tags", "bot_gatebot");
    let spawns =
        ["Where spawnbot TFBot { Class Scout }", "Where spawnbot TFBot { Class Pyro Tag bot_gatebot }"];
    for (filters, expected) in [
        (vec![has_tag("who")], 3),
        (vec![has_tag("who").with("Negated", "1")], 2),
        (vec![named("filter_multi", "who").with("Filter01", "tagged"), has_tag("tagged")], 3),
        (vec![named("filter_tf_class", "who").with("tfclass", "7")], 3),
    ] {
        let found =
            of_rule(audit(&with_errand(300.0, &filters), &spawns, &[]), Rule::PREREQUISITE_UNREACHABLE);
        assert_eq!(Vec::from_iter(found.iter().map(line)), [Some(expected)]);
        assert!(!found[0].message.contains("other WaveSpawn"));
    }
}

#[test]
fn the_robots_room_leaks_through_the_corner_of_a_long_area() {
    let leaks = |overhang: f32| {
        let mut map = MapBuilder::default();
        map.grid(Vec3::ZERO, 4, 1, CELL);
        map.area(Quad::flat([1000.0, 0.0], [3000.0, CELL], 0.0));
        map.grid(corner(12, 0, 0.0), 1, 1, CELL);
        map.hatch(center(0, 0, 0.0));
        map.spawn(
            navwise_maps::BLU,
            "spawnbot",
            Vec3::new(3000.0 - overhang, -50.0, 0.0),
            corner(13, 1, 0.0),
        );
        of_rule(audit(&map, &[], &[]), Rule::BLUE_ROOM_LEAK)
    };
    // The room starts 8 units inside what is asked for.
    assert!(
        leaks(18.0)[0].message.contains("1 area (5)") && leaks(18.0)[0].message.contains("up to 1990 units")
    );
    assert_eq!(leaks(0.0), []);
}

#[test]
fn a_prerequisite_that_names_nothing_is_a_warning() {
    let mut map = with_errand(0.0, &[]);
    assert_eq!(of_rule(audit(&map, &[], &[]), Rule::PREREQUISITE_NO_TARGET), []);
    map.entities.last_mut().unwrap().set("Entity", "spto");
    assert!(of_rule(audit(&map, &[], &[]), Rule::PREREQUISITE_NO_TARGET)[0].message.contains("\"spto\""));
}

#[test]
fn a_step_that_strands_the_robots_is_named_and_their_wave_never_ends() {
    let with_spawn_at = |z: f32| {
        let mut map = MapBuilder::default();
        map.grid(Vec3::ZERO, 29, 1, CELL);
        map.grid(corner(29, 0, z), 1, 1, CELL);
        map.hatch(center(0, 0, 0.0));
        spawn_in(&mut map, "spawnbot", 29, 0, z);
        map.bomb(center(29, 0, z));
        map
    };
    let spawns = ["Where spawnbot TFBot { Class Scout }"];
    assert_eq!(audit(&with_spawn_at(0.0), &spawns, &[]).waves[0].ending, Ending::Ends);
    let mut sunk = with_spawn_at(-100.0);
    assert_eq!(audit(&sunk, &spawns, &[]).waves[0].ending, Ending::Never);
    sunk.entities.retain(|entity| entity.kind != Kind::SpawnRoom);
    assert_eq!(audit(&sunk, &spawns, &[]).waves[0].ending, Ending::Conditional);

    let (from, to) = (AreaId(30), AreaId(29));
    for (z, edit, rule) in
        [(-100.0, Edit::Link(from, to), Rule::LINK_TOO_HIGH), (0.0, Edit::Cut(from, to), Rule::LINK_MISSING)]
    {
        let (map, nav) = (built(&with_spawn_at(z)), with_spawn_at(z).to_nav().unwrap());
        let mut editor = NavEditor::new(&nav).unwrap();
        editor.apply(edit).unwrap();
        let map = Map { mesh: Mesh::from_nav(&editor.to_bytes()).unwrap().into(), ..map };
        let found = of_rule(crate::audited(&map, &Settings::default(), None).unwrap(), rule);
        assert!(
            found[0].message.contains("from area 30 to 29")
                && found[0].message.contains("no way to the hatch")
        );
    }
}
