//! Each rule on missions has a case that raises it, and a sound twin that does not.

use navwise_audit::Severity::{Error, Note, Warning};
use navwise_audit::{Audit, Ending, Finding, Rule, Severity};
use navwise_core::{Mesh, Settings};
use navwise_maps::{Entity, GameDirs, Kind, Map, MapBuilder, Mission};

use crate::{assert_near, built, center, corridor, spawn_in, volume};

pub(crate) const SCOUT: &str = "TFBot { Class Scout }";
const ENGINEER: &str = "TFBot { Class Engineer Attributes TeleportToHint }";

/// The bomb is at home in cell 18, where the game has no nest. The one in cell 15 serves it in cells 4 to 9.
pub(crate) fn hall() -> MapBuilder {
    hall_with(&[15])
}

fn hall_with(nests: &[i32]) -> MapBuilder {
    let mut map = corridor(nests);
    map.bomb(center(18, 0, 0.0));
    map
}

pub(crate) fn named(class: &str, name: &str) -> Entity {
    Entity::new(class).with("targetname", name)
}

pub(crate) fn relay(name: &str, output: &str) -> Entity {
    named("logic_relay", name).with("OnTrigger", output)
}

/// A hall with a second spawn point, `flank`, which starts disabled and which the relay `open` enables.
pub(crate) fn flanked() -> MapBuilder {
    let mut map = hall();
    spawn_in(&mut map, "flank", 19, 0, 0.0);
    map.entities.last_mut().unwrap().enabled = false;
    map.add(relay("open", "flank,Enable,,0,-1"));
    map
}

pub(crate) fn track(map: &mut MapBuilder, name: &str, columns: [i32; 2], after_last: &str) {
    for (number, column) in (1..).zip(columns) {
        let next = if number == 1 { format!("{name}_2") } else { after_last.into() };
        map.add(
            named("path_track", &format!("{name}_{number}"))
                .with("target", &next)
                .moved(center(column, 0, 0.0)),
        );
    }
}

pub(crate) fn output(key: &str, target: &str) -> String {
    format!("{key} {{ Target {target} Action Trigger }}")
}

pub(crate) fn spawn(keys: &str, spawner: &str) -> String {
    format!("WaveSpawn {{ Where spawnbot {keys} {spawner} }}\n")
}

pub(crate) fn wave(body: &str) -> String {
    format!("Wave {{\n{body} }}\n")
}

pub(crate) fn mission(body: &str) -> Mission {
    Mission::from_bytes(format!("WaveSchedule {{ {body} }}").as_bytes()).unwrap()
}

/// Loads the first of `files`.
pub(crate) fn files(files: &[(&str, &str)]) -> Mission {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    Mission::load(&folder.path().join(files[0].0), &GameDirs::default()).unwrap()
}

pub(crate) fn script(key: &str, code: &str) -> String {
    format!("{key} {{ Target BigNet Action RunScriptCode Param \"{code}\" }}")
}

pub(crate) fn endings(waves: &[navwise_audit::WaveAudit]) -> Vec<Ending> {
    waves.iter().map(|wave| wave.ending).collect()
}

pub(crate) fn play(mut map: Map, mission: &Mission) -> Audit {
    mission.add_entities(&mut map);
    let mut audit = crate::audited(&map, &Settings::default(), Some(mission)).unwrap();
    audit.findings.retain(|finding| finding.place.is_some());
    audit
}

#[track_caller]
pub(crate) fn expect(audit: &Audit, expected: &[(Rule, Severity)]) {
    let found: Vec<_> = audit.findings.iter().map(|finding| (finding.rule, finding.severity)).collect();
    assert_eq!(found, expected, "{:#?}", audit.findings);
}

#[track_caller]
pub(crate) fn sound(map: &MapBuilder, body: &str) -> Audit {
    let audit = play(built(map), &mission(body));
    expect(&audit, &[]);
    assert!(audit.waves.iter().all(|wave| wave.ending == Ending::Ends));
    audit
}

/// The mission's one finding. `ending` is that of its last wave.
#[track_caller]
pub(crate) fn raises(
    map: &MapBuilder,
    body: &str,
    (rule, severity): (Rule, Severity),
    ending: Ending,
    words: &str,
) -> Finding {
    let mut audit = play(built(map), &mission(body));
    expect(&audit, &[(rule, severity)]);
    assert_eq!(audit.waves.last().unwrap().ending, ending);
    let finding = audit.findings.remove(0);
    assert!(format!("{} {}", finding.message, finding.fix).contains(words), "{finding:#?}");
    finding
}

#[test]
fn a_stuck_wave_is_reported_with_its_number_wave_spawn_and_line() {
    let first = wave(&spawn("", SCOUT));
    let second =
        |point| format!("{first}{}", wave(&format!("WaveSpawn {{ Name late Where {point} {SCOUT} }}")));
    sound(&hall(), &second("SpawnBot"));
    let found = raises(
        &hall(),
        &second("spawnbto"),
        (Rule::WAVE_NO_SPAWN_POINT, Error),
        Ending::Never,
        "mean \"spawnbot\"",
    );
    assert_eq!(
        (found.wave, found.wave_spawn.as_deref(), found.place.unwrap().line),
        (Some(2), Some("late"), 5)
    );
    raises(
        &hall(),
        &second("spawn*"),
        (Rule::WAVE_NO_SPAWN_POINT, Error),
        Ending::Never,
        "no spawn point is named",
    );
    raises(
        &hall(),
        &wave(&format!("WaveSpawn {{ {SCOUT} }}")),
        (Rule::WAVE_NO_SPAWN_POINT, Error),
        Ending::Never,
        "no Where",
    );
}

#[test]
fn an_unknown_where_erases_the_spawner_before_it_and_is_harmless_beside_a_known_one() {
    let erased = wave(&spawn("", &format!("{SCOUT} Where gone")));
    raises(&hall(), &erased, (Rule::WAVE_SPAWNER_ERASED, Warning), Ending::Early, "never come");
    sound(&hall(), &wave(&format!("WaveSpawn {{ {SCOUT} Where spawnbot }}")));
    raises(
        &hall(),
        &wave(&spawn("Where gone", SCOUT)),
        (Rule::WAVE_NO_SPAWN_POINT, Note),
        Ending::Ends,
        "their others",
    );
}

#[test]
fn a_disabled_spawn_point_must_be_enabled_by_the_time_that_it_is_needed() {
    let flankers = format!("WaveSpawn {{ Name late Where flank {SCOUT} }}");
    let stuck = |body: &str| {
        raises(&flanked(), body, (Rule::WAVE_NO_SPAWN_POINT, Error), Ending::Never, "is disabled")
    };
    stuck(&wave(&flankers));
    for key in ["InitWaveOutput", "StartWaveOutput"] {
        sound(&flanked(), &wave(&format!("{} {flankers}", output(key, "open"))));
    }
    let opener = |keys: &str| spawn(&format!("{keys} {}", output("DoneOutput", "open")), SCOUT);
    sound(&flanked(), &wave(&format!("{flankers} {}", opener(""))));
    let inherited = wave(&opener("")) + &wave(&flankers);
    raises(&flanked(), &inherited, (Rule::WAVE_RETRY, Error), Ending::Conditional, "lost and tried again");
    stuck(&wave(&format!("{flankers} {}", opener("WaitForAllDead late"))));
    stuck(&wave(&format!("{} {flankers}", output("DoneOutput", "open"))));
}

#[test]
fn a_spawn_point_that_a_player_switches_is_a_condition_and_one_that_a_delay_switches_is_timed() {
    let flankers = |keys| format!("WaveSpawn {{ Where flank {keys} {SCOUT} }}");
    let mut map = flanked();
    map.add(named("func_button", "lever").with("OnPressed", "open,Trigger,,0,-1"));
    let expected = (Rule::WAVE_NO_SPAWN_POINT, Warning);
    raises(&map, &wave(&flankers("")), expected, Ending::Conditional, "func_button \"lever\"");
    let mut map = flanked();
    map.entities.last_mut().unwrap().set("OnTrigger", "flank,Disable,,30,-1");
    let timed = |keys| wave(&format!("{} {}", output("StartWaveOutput", "open"), flankers(keys)));
    sound(&map, &timed("WaitBeforeStarting 29"));
    raises(
        &map,
        &timed("WaitBeforeStarting 31"),
        (Rule::WAVE_NO_SPAWN_POINT, Error),
        Ending::Never,
        "disabled",
    );
    raises(
        &map,
        &timed("TotalCount 2 MaxActive 1"),
        expected,
        Ending::Conditional,
        "if robots die after 120 s",
    );
    // A group keeps its place, unless each robot draws its own.
    sound(&map, &timed("WaitBeforeStarting 29.9 TotalCount 20 SpawnCount 20"));
    let random = timed("WaitBeforeStarting 29.9 TotalCount 20 SpawnCount 20 RandomSpawn 1");
    raises(&map, &random, (Rule::WAVE_NO_SPAWN_POINT, Error), Ending::Never, "disabled");
}

#[test]
fn every_random_branch_is_played_in_every_wave() {
    let mut map = flanked();
    map.add(relay("draw", "case,PickRandom,,0,-1"));
    map.add(
        named("logic_case", "case")
            .with("OnCase01", "flank,Enable,,0,-1")
            .with("OnCase02", "flank,Disable,,0,-1"),
    );
    let drawing =
        |points| wave(&format!("{} WaveSpawn {{ {points} {SCOUT} }}", output("InitWaveOutput", "draw")));
    sound(&map, &drawing("Where flank Where spawnbot"));
    let body = drawing("Where spawnbot") + &drawing("Where flank");
    raises(
        &map,
        &body,
        (Rule::WAVE_NO_SPAWN_POINT, Error),
        Ending::Never,
        "Wave 2 cannot end if the map draws",
    );
}

#[test]
fn a_gate_falls_no_sooner_than_a_robot_can_take_it() {
    let mut map = flanked();
    map.add(named("filter_tf_bot_has_tag", "gatebots").with("tags", "bot_gatebot"));
    let gate =
        named("trigger_timer_door", "gate").with("area_time_to_cap", "12").with("filtername", "gatebots");
    map.add(gate.with("OnCapTeam2", "open,Trigger,,0,-1").with("OnCapTeam2", "spawnbot,Disable,,0,-1"));
    let gatebot = spawn("", "TFBot { Class Scout Tag bot_gatebot }");
    let beside = |other: &str, keys| wave(&format!("{other} WaveSpawn {{ {keys} {SCOUT} }}"));
    let needs_gate = |keys, words| {
        raises(&map, &beside(&gatebot, keys), (Rule::WAVE_NEEDS_GATE, Warning), Ending::Conditional, words)
    };
    sound(&map, &beside(&gatebot, "Where spawnbot Where flank WaitBeforeStarting 13"));
    sound(&map, &beside(&gatebot, "Support 1 Where flank"));
    sound(&map, &beside(&gatebot, "Where spawnbot WaitBeforeStarting 11"));
    sound(&map, &beside(&spawn("", SCOUT), "Where spawnbot WaitBeforeStarting 13"));
    needs_gate(
        "Where spawnbot WaitBeforeStarting 13",
        "cannot end if the robots take the gate \"gate\" after 12 s",
    );
    needs_gate("Where flank", "only if the robots take the gate");
    raises(&map, &beside("", "Where flank"), (Rule::WAVE_NO_SPAWN_POINT, Error), Ending::Never, "disabled");

    // Support that cannot spawn keeps its slots.
    let crowded = |count| {
        let support = format!("WaveSpawn {{ Where flank Support 1 SpawnCount 12 {SCOUT} }}");
        wave(&(support + &spawn(&format!("WaitBeforeStarting 5 SpawnCount {count}"), SCOUT)))
    };
    let audit = play(built(&map), &mission(&crowded(11)));
    expect(&audit, &[(Rule::WAVE_NO_SLOTS, Error)]);
    assert!(audit.findings[0].message.contains("keeps 12"));
    sound(&map, &crowded(10));
    sound(&map, &format!("FixWavespawnReserveSlotsOnDisabledSpawnbot 1 {}", crowded(11)));
}

#[test]
fn a_no_spawning_area_refuses_robots() {
    let mut drawn = hall();
    drawn.entities.iter_mut().find(|entity| entity.name == "spawnbot").unwrap().origin = center(18, 0, 0.0);
    spawn_in(&mut drawn, "flank", 19, 0, 0.0);
    // A mesh ends with the TF attributes of its last area, cell 19, and the count of ladders.
    let mut nav = drawn.to_nav().unwrap();
    let attributes = nav.len() - 8..nav.len() - 4;
    nav[attributes].copy_from_slice(&0x0200_0000_u32.to_le_bytes());
    let map = Map { mesh: Mesh::from_nav(&nav).unwrap().into(), ..built(&drawn) };
    let found = |keys| play(map.clone(), &mission(&wave(&format!("WaveSpawn {{ {keys} {SCOUT} }}"))));
    expect(&found("Where spawnbot"), &[]);
    expect(&found("Where flank"), &[(Rule::WAVE_NO_SPAWN_POINT, Error)]);
    expect(&found("Where flank Where spawnbot"), &[(Rule::WAVE_NO_SPAWN_POINT, Warning)]);
    expect(&found("Where flank Where spawnbot RandomSpawn 1"), &[]);
}

#[test]
fn spawn_count_must_fit_max_active_and_the_limit_on_robots() {
    let counts = |keys| wave(&spawn(keys, SCOUT));
    sound(&hall(), &counts("SpawnCount 22 MaxActive 22"));
    raises(
        &hall(),
        &counts("SpawnCount 5 MaxActive 4"),
        (Rule::WAVE_SPAWN_COUNT, Error),
        Ending::Never,
        "MaxActive of 4",
    );
    raises(&hall(), &counts("SpawnCount 23"), (Rule::WAVE_SPAWN_COUNT, Error), Ending::Never, "limit of 22");
    sound(&hall(), &format!("RobotLimit 23 {}", counts("SpawnCount 23")));
    let squad = |size| wave(&spawn("", &format!("Squad {{ {} }}", SCOUT.repeat(size))));
    sound(&hall(), &squad(22));
    raises(&hall(), &squad(23), (Rule::WAVE_SPAWN_COUNT, Error), Ending::Never, "squad");
}

#[test]
fn stuck_support_holds_a_wave_only_if_something_waits_for_it() {
    sound(&hall(), &wave(&format!("WaveSpawn {{ Support Limited {SCOUT} }}")));
    let support = spawn("Name help Support Limited SpawnCount 30", SCOUT);
    raises(
        &hall(),
        &wave(&(spawn("", SCOUT) + &support)),
        (Rule::WAVE_SPAWN_COUNT, Warning),
        Ending::Ends,
        "never comes",
    );
    let body = wave(&(support + &spawn("WaitForAllSpawned help", SCOUT)));
    raises(&hall(), &body, (Rule::WAVE_SPAWN_COUNT, Error), Ending::Never, "\"help\"");
}

#[test]
fn nothing_may_wait_for_endless_support() {
    for key in ["WaitForAllSpawned", "WaitForAllDead"] {
        let body = |support| {
            wave(&(spawn(&format!("Name a Support {support}"), SCOUT) + &spawn(&format!("{key} A"), SCOUT)))
        };
        sound(&hall(), &body("Limited"));
        raises(&hall(), &body("1"), (Rule::WAVE_NEVER_STARTS, Error), Ending::Never, "endless support");
        let reversed = format!("ReverseWinConditions 1 {}", body("1"));
        raises(
            &hall(),
            &reversed,
            (Rule::WAVE_NEEDS_EVENT, Note),
            Ending::Conditional,
            "ReverseWinConditions",
        );
    }
}

#[test]
fn a_cycle_of_waits_hangs_a_wave_with_endless_support_and_cuts_any_other_short() {
    let chain = spawn("Name b WaitForAllDead a", SCOUT) + &spawn("Name c WaitForAllDead b", SCOUT);
    sound(&hall(), &wave(&(spawn("Name a", SCOUT) + &chain)));
    let cycle = spawn("Name a WaitForAllSpawned b", SCOUT) + &chain;
    raises(&hall(), &wave(&cycle), (Rule::WAVE_NEVER_STARTS, Error), Ending::Early, "cycle through \"b\"");
    raises(
        &hall(),
        &wave(&(cycle + &spawn("Support 1", SCOUT))),
        (Rule::WAVE_NEVER_STARTS, Error),
        Ending::Never,
        "cannot end",
    );
    raises(
        &hall(),
        &wave(&spawn("Name a WaitForAllDead a", SCOUT)),
        (Rule::WAVE_NEVER_STARTS, Error),
        Ending::Early,
        "own name",
    );
    raises(
        &hall(),
        &wave(&spawn("WaitForAllDead gone", SCOUT)),
        (Rule::WAVE_UNKNOWN_WAIT, Note),
        Ending::Ends,
        "no wait",
    );
}

#[test]
fn a_wait_for_the_death_of_a_later_wave_spawn_can_cut_the_wave_short() {
    let (waiting, awaited) = (spawn("WaitForAllDead a", SCOUT), spawn("Name a", SCOUT));
    let backward = format!("{waiting}{awaited}");
    raises(&hall(), &wave(&backward), (Rule::WAVE_NEVER_STARTS, Error), Ending::Early, "listed after it");
    sound(&hall(), &wave(&format!("{awaited}{waiting}")));
    let raced = backward.clone() + &spawn("WaitBeforeStarting 5", "");
    raises(&hall(), &wave(&raced), (Rule::WAVE_NEVER_STARTS, Warning), Ending::Early, "if the team deals");
    let waiting_support = backward.clone()
        + &spawn("Support 1 WaitForAllDead b", SCOUT)
        + &spawn("Name b WaitForAllDead b", "");
    assert_eq!(play(built(&hall()), &mission(&wave(&waiting_support))).waves[0].ending, Ending::Early);
    sound(&hall(), &wave(&format!("{backward}{waiting}")));
    sound(&hall(), &wave(&(backward + &spawn("Support 1", SCOUT))));
    sound(&hall(), &wave(&(spawn("WaitForAllSpawned a", SCOUT) + &awaited)));
}

#[test]
fn a_teleporting_engineer_holds_a_wave_only_if_the_wave_waits_for_it() {
    let (bare, others) = (hall_with(&[]), spawn("", SCOUT));
    let waiting = wave(&(spawn("", ENGINEER) + &others));
    raises(&bare, &waiting, (Rule::MISSION_NO_NEST, Error), Ending::Never, "the map has no nests");
    raises(&hall_with(&[3]), &waiting, (Rule::MISSION_NO_NEST, Error), Ending::Never, "never picks");
    raises(
        &bare,
        &wave(&(spawn("Support 1", ENGINEER) + &others)),
        (Rule::MISSION_NO_NEST, Warning),
        Ending::Ends,
        "never comes",
    );
    let beside = |keys| format!("Mission {{ Where spawnbot {keys} {ENGINEER} }} {}", wave(&others));
    raises(&bare, &beside(""), (Rule::MISSION_NO_NEST, Warning), Ending::Ends, "goes on without them");
    sound(&bare, &beside("BeginAtWave 2"));
    sound(&hall(), &beside(""));
    sound(&bare, &wave(&spawn("", &format!("RandomChoice {{ {ENGINEER} {SCOUT} }}"))));
    sound(&bare, &wave(&spawn("", "TFBot { Class Scout Attributes TeleportToHint }")));
    let squad = wave(&spawn("", &format!("Squad {{ {SCOUT} {ENGINEER} }}")));
    raises(&bare, &squad, (Rule::MISSION_NO_NEST, Error), Ending::Never, "no nests");
}

#[test]
fn an_engineer_whose_nest_needs_the_bomb_to_move_needs_a_carrier() {
    let with = |others: &str| wave(&(spawn("Name builder", ENGINEER) + others));
    for others in [String::new(), spawn("WaitForAllSpawned builder", SCOUT), spawn("", "TFBot { Class Spy }")]
    {
        raises(&hall(), &with(&others), (Rule::MISSION_NO_NEST, Error), Ending::Never, "carry the bomb");
    }
    raises(
        &hall(),
        &with(&spawn("", SCOUT)),
        (Rule::WAVE_NEEDS_BOMB, Warning),
        Ending::Conditional,
        "stop every carrier",
    );
    raises(
        &hall(),
        &with(&spawn("Support 1", SCOUT)),
        (Rule::WAVE_NEEDS_BOMB, Note),
        Ending::Conditional,
        "Endless",
    );
    let mut served_at_home = corridor(&[15]);
    served_at_home.bomb(center(8, 0, 0.0));
    sound(&served_at_home, &with(""));
}

#[test]
fn only_engineers_who_ask_for_a_nest_miss_one() {
    let walker = |keys| wave(&spawn("", &format!("TFBot {{ Class Engineer {keys} }}")));
    raises(&hall_with(&[]), &walker(""), (Rule::MISSION_NO_NEST, Error), Ending::Never, "in the spawn room");
    let support = wave(&(spawn("Support 1", "TFBot { Class Engineer }") + &spawn("", SCOUT)));
    raises(&hall_with(&[]), &support, (Rule::MISSION_NO_NEST, Warning), Ending::Ends, "stand idle");
    sound(&hall_with(&[3]), &walker(""));
    sound(&hall_with(&[]), &walker("Action Mobber"));
    sound(&hall_with(&[]), &walker("InterruptAction { }"));
    sound(&hall_with(&[]), &wave(&spawn("", &format!("Squad {{ {SCOUT} TFBot {{ Class Engineer }} }}"))));
}

#[test]
fn a_nest_template_counts_only_in_the_waves_that_spawn_it() {
    let template = "PointTemplates { P { bot_hint_engineer_nest { origin \"3875 125 0\" } } }";
    let support = format!("{template} Mission {{ Where spawnbot {ENGINEER} }}");
    let (bare, plain) = (hall_with(&[]), wave(&spawn("", SCOUT)));
    let missing =
        |body: &str, words| raises(&bare, body, (Rule::MISSION_NO_NEST, Warning), Ending::Ends, words);
    missing(&format!("{support} {plain}"), "no nests");
    sound(&bare, &format!("{support} SpawnTemplate P {plain}"));
    missing(
        &format!("{support} {} {plain}", wave(&format!("SpawnTemplate P {}", spawn("", SCOUT)))),
        "In wave 2,",
    );
}

#[test]
fn scripts_may_create_nests() {
    let code = "SpawnEntityFromTable(`bot_hint_engineer_nest`, {})";
    let body = wave(&format!("{} {}", script("InitWaveOutput", code), spawn("", ENGINEER)));
    raises(
        &hall_with(&[]),
        &body,
        (Rule::SCRIPT_NOT_FOLLOWED, Note),
        Ending::Ends,
        "the script at mission line 2",
    );
}

#[test]
fn a_teleporter_needs_a_hint_and_a_spawn_point() {
    let builder = |keys| wave(&spawn("", &format!("TFBot {{ Class Engineer {keys} }}")));
    sound(&hall(), &builder("TeleportWhere spawnbot"));
    raises(
        &hall(),
        &builder("TeleportWhere gone"),
        (Rule::MISSION_TELEPORT_WHERE, Warning),
        Ending::Ends,
        "No robot comes",
    );
    let both = builder("TeleportWhere gone TeleportWhere spawnbot");
    raises(&hall(), &both, (Rule::MISSION_TELEPORT_WHERE, Note), Ending::Ends, "still serves");
    let mut map = hall();
    map.entities.retain(|entity| entity.kind != Kind::TeleporterHint);
    sound(&map, &builder(""));
    raises(
        &map,
        &builder("TeleportWhere spawnbot"),
        (Rule::MISSION_NO_TELEPORTER_HINT, Warning),
        Ending::Ends,
        "nest_15",
    );
}

#[test]
fn a_tank_is_judged_by_the_track_that_it_gets() {
    let tank = |node| wave(&format!("WaveSpawn {{ Tank {{ StartingPathTrackNode {node} }} }}"));
    let with = |columns, after_last| {
        let mut map = hall();
        track(&mut map, "road", columns, after_last);
        map
    };
    sound(&with([18, 0], ""), &tank("road_1"));
    raises(
        &with([18, 0], ""),
        &tank("gone"),
        (Rule::MISSION_TANK_START, Note),
        Ending::Ends,
        "\"road_1\" instead",
    );
    raises(
        &with([18, 10], ""),
        &tank("gone"),
        (Rule::MISSION_TANK_START, Warning),
        Ending::Ends,
        "2500 units from the hatch",
    );
    raises(&hall(), &tank("gone"), (Rule::MISSION_TANK_START, Warning), Ending::Ends, "no track");
    raises(&with([18, 0], "road_1"), &tank("road_1"), (Rule::WAVE_TANK_LOOP, Error), Ending::Never, "loop");
    sound(
        &hall(),
        &format!("ExtraTankPath {{ Name extra Node \"4000 0 0\" Node \"0 0 0\" }} {}", tank("extra_1")),
    );
}

#[test]
fn an_extra_spawn_point_serves_a_where() {
    let body = |keys| {
        let point = format!("ExtraSpawnPoint {{ Name extra TeamNum 3 X 4000 Y 100 Z 8 {keys} }}");
        point + &wave(&format!("WaveSpawn {{ Where extra {SCOUT} }}"))
    };
    sound(&hall(), &body(""));
    raises(&hall(), &body("StartDisabled 1"), (Rule::WAVE_NO_SPAWN_POINT, Error), Ending::Never, "disabled");
}

#[test]
fn a_dangling_output_is_a_note_unless_something_follows_from_it() {
    let firing = |key, target| wave(&format!("{} {}", output(key, target), spawn("", SCOUT)));
    sound(&flanked(), &firing("InitWaveOutput", "open"));
    raises(
        &flanked(),
        &firing("InitWaveOutput", "fanfare"),
        (Rule::MISSION_OUTPUT_TARGET, Note),
        Ending::Ends,
        "skips it",
    );
    raises(
        &flanked(),
        &firing("InitWaveOutput", "opne"),
        (Rule::MISSION_OUTPUT_TARGET, Warning),
        Ending::Ends,
        "mean \"open\"",
    );
    let mut map = flanked();
    map.add(relay("wave_start_relay", "open,Trigger,,0,-1"));
    let done = firing("InitWaveOutput", "wave_done_relay");
    raises(&map, &done, (Rule::MISSION_OUTPUT_TARGET, Note), Ending::Ends, "Name an entity");
    raises(
        &map,
        &firing("StartWaveOutput", "go"),
        (Rule::MISSION_OUTPUT_TARGET, Warning),
        Ending::Ends,
        "own wave start",
    );
    track(&mut map, "road", [18, 0], "");
    let tank = |key| wave(&format!("WaveSpawn {{ Tank {{ {} }} }}", output(key, "gone")));
    raises(
        &map,
        &tank("OnKilledOutput"),
        (Rule::MISSION_OUTPUT_TARGET, Note),
        Ending::Ends,
        "OnKilledOutput",
    );
    raises(&map, &tank("OnBombDroppedOutput"), (Rule::MISSION_OUTPUT_TARGET, Warning), Ending::Ends, "lose");
}

#[test]
fn a_tag_matters_when_it_is_a_slip_for_one_that_steers_robots() {
    let mut map = hall();
    map.add(volume(Kind::NavAvoid, "", 5, 0, "flankers"));
    let tagged = |tag| wave(&spawn("", &format!("TFBot {{ Class Scout Tag {tag} }}")));
    sound(&map, &tagged("Flankers"));
    raises(&map, &tagged("flanker"), (Rule::MISSION_TAG, Warning), Ending::Ends, "mean \"flankers\"");
    raises(&map, &tagged("boss"), (Rule::MISSION_TAG, Note), Ending::Ends, "does not change");
    map.add(volume(Kind::NavAvoid, "", 6, 0, "nav_prefer_flank_right"));
    raises(
        &map,
        &tagged("nav_prefer_flank_left"),
        (Rule::MISSION_TAG, Note),
        Ending::Ends,
        "does not change",
    );
    raises(
        &map,
        &tagged("nav_prefer_flank_rihgt"),
        (Rule::MISSION_TAG, Warning),
        Ending::Ends,
        "flank_right",
    );
    map.add(Entity::new("filter_tf_bot_has_tag").with("tags", "bot_gatebot"));
    raises(&map, &tagged("bot_gatebt"), (Rule::MISSION_TAG, Warning), Ending::Ends, "mean \"bot_gatebot\"");
}

#[test]
fn a_mission_for_another_map_gets_one_finding() {
    let from = |point| wave(&format!("WaveSpawn {{ Where {point} {SCOUT} }}"));
    let foreign = from("spawnbot") + &from("east") + &from("west") + &from("north");
    raises(&hall(), &foreign, (Rule::MISSION_WRONG_MAP, Error), Ending::Never, "waves 2 to 4 cannot end");
    let called =
        |name: &str, point| play(built(&hall()), &Mission { name: name.into(), ..mission(&from(point)) });
    expect(
        &called("mvm_other_hard", "east"),
        &[(Rule::MISSION_WRONG_MAP, Error), (Rule::WAVE_NO_SPAWN_POINT, Error)],
    );
    expect(&called("mvm_test_hard", "east"), &[(Rule::WAVE_NO_SPAWN_POINT, Error)]);
    expect(&called("mvm_other_hard", "spawnbot"), &[(Rule::MISSION_WRONG_MAP, Note)]);
    expect(&called("mvm_test_hard", "spawnbot"), &[]);
}

#[test]
fn a_wave_that_uses_a_template_of_a_missing_base_is_unknown() {
    let robots = "x { Templates { T { Class Engineer Attributes TeleportToHint } } }";
    let main = format!(
        "#base robots.pop\nx {{ {} {} }}",
        wave(&spawn("", SCOUT)),
        wave(&spawn("", "TFBot { Template T }"))
    );
    let audit = play(built(&hall_with(&[])), &files(&[("a.pop", &main)]));
    expect(&audit, &[(Rule::WAVES_NOT_CHECKED, Error)]);
    assert!(audit.findings[0].message.contains("--game-dir"));
    assert_eq!(endings(&audit.waves), [Ending::Ends, Ending::Unknown]);
    let audit = play(built(&hall_with(&[])), &files(&[("a.pop", &main), ("robots.pop", robots)]));
    assert_eq!(endings(&audit.waves), [Ending::Ends, Ending::Never]);

    let alone = |text: &str| play(built(&hall()), &files(&[("a.pop", text)]));
    expect(
        &alone(&format!("#base gone.pop\nx {{ {} }}", wave(&spawn("", SCOUT)))),
        &[(Rule::BASE_NOT_FOUND, Note)],
    );
    expect(&alone("#base gone.pop\nx { }"), &[(Rule::WAVES_NOT_CHECKED, Error)]);
}

#[test]
fn the_plugins_gain_is_split_into_sooner_and_ahead() {
    let body = format!(
        "Mission {{ Where spawnbot BeginAtWave 2 {ENGINEER} }} {}",
        wave(&spawn("", SCOUT)).repeat(2)
    );
    let waves = sound(&hall(), &body).waves;
    assert_eq!(waves[0].plugin, None);
    // Of the cells 1 to 18, the game serves 4 to 9. In 1 and 2 the nest is behind the band, and in 10 to 14 it is
    // too close. It counts as ahead in 15 to 18, and in 3, where it lies exactly on the band's end.
    let effect = waves[1].plugin.unwrap();
    assert_near(effect.stock_starved_share, 12.0 / 18.0);
    assert_near(effect.sooner_share, 2.0 / 18.0);
    assert_near(effect.ahead_share, 5.0 / 18.0);
    assert_near(effect.plugin_starved_share, 5.0 / 18.0);
}

#[test]
fn a_mission_with_too_many_distinct_stages_is_refused() {
    let waves = wave("SpawnTemplate P").repeat(501);
    let mission = mission(&format!("PointTemplates {{ P {{ bot_hint_engineer_nest {{ }} }} }} {waves}"));
    let refusal = crate::audited(&built(&hall()), &Settings::default(), Some(&mission)).err().unwrap();
    assert!(refusal.to_string().contains("distinct stages"), "{refusal}");
}
