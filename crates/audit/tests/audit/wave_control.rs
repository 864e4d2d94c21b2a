//! Scripts, sigsegv-mvm's wave control, the mission's text, and missions with no map.

use navwise_audit::Severity::{Error, Note, Warning};
use navwise_audit::waves::{MissionAudit, SpanState, Timeline};
use navwise_audit::{Ending, Rule};
use navwise_core::Settings;
use navwise_maps::{Choice, Entity, Kind, Map, MapBuilder, Players};

use crate::waves::{
    SCOUT, endings, expect, files, flanked, hall, mission, named, output, play, raises, relay, script, sound,
    spawn, track, wave,
};
use crate::{built, volume};

fn controlled() -> MapBuilder {
    let mut map = flanked();
    map.add(named("point_populator_interface", "pop"));
    map
}

fn order(key: &str, input: &str, name: &str) -> String {
    format!("{key} {{ Target pop Action {input} Param \"{name}\" Delay 1 }}")
}

#[test]
fn a_holder_needs_something_that_releases_it() {
    let (unreleased, no_where) = (Rule::WAVE_NEVER_RELEASED, format!("WaveSpawn {{ Name held {SCOUT} }}"));
    for (holder, input, rule, words) in [
        (spawn("Name held StartDisabled 1", SCOUT), "$ResumeWavespawn", unreleased, "$ResumeWavespawn"),
        (spawn("Name held WaitBeforeStarting 9999999", SCOUT), "$FinishWavespawn", unreleased, "115 days"),
        (spawn("Name held MaxActive 0", SCOUT), "$FinishWavespawn", Rule::WAVE_SPAWN_COUNT, "MaxActive of 0"),
        (no_where, "$FinishWavespawn", Rule::WAVE_NO_SPAWN_POINT, "no Where"),
    ] {
        let after = |keys: &str| wave(&(spawn(keys, SCOUT) + &holder));
        raises(&controlled(), &after(""), (rule, Error), Ending::Never, words);
        sound(&controlled(), &after(&order("DoneOutput", input, "hel*")));
        let mut map = controlled();
        map.add(named("math_counter", "kills").with("OnHitMax", &format!("pop,{input},held,0,-1")));
        raises(&map, &after(""), (Rule::WAVE_NEEDS_EVENT, Note), Ending::Conditional, "OnHitMax");
    }
}

#[test]
fn countless_robots_need_something_that_ends_the_wave() {
    let beside = |keys: &str| wave(&(spawn(keys, SCOUT) + &spawn("TotalCount 9999", SCOUT)));
    raises(&controlled(), &beside(""), (Rule::WAVE_NEVER_RELEASED, Warning), Ending::Conditional, "9999");
    sound(&controlled(), &beside(&order("DoneOutput", "$FinishWave", "")));
}

#[test]
fn an_input_of_the_users_is_sent_as_each_wave_starts() {
    let on_the_flank = wave(&format!("WaveSpawn {{ Where flank {SCOUT} }}"));
    let (map, mission) = (built(&flanked()), mission(&on_the_flank.repeat(2)));
    for (inputs, ending) in [(vec![], Ending::Never), (vec!["open".into()], Ending::Ends)] {
        let played = map.play(Some(&mission), &Choice { inputs, ..Choice::default() }).unwrap();
        let audit = navwise_audit::Audit::new(&played, &Settings::default(), Some(&mission)).unwrap();
        assert_eq!(endings(&audit.waves), [ending; 2]);
    }
}

#[test]
fn a_pause_lasts_until_it_is_lifted() {
    let paused = |keys: &str| {
        let first = spawn(&format!("Name a {}", order("DoneOutput", "PauseBotSpawning", "")), SCOUT);
        wave(&(first + &spawn(&format!("WaitForAllDead a WaitBeforeStarting 5 {keys}"), SCOUT)))
    };
    raises(&controlled(), &paused(""), (Rule::WAVE_NEVER_RELEASED, Error), Ending::Never, "PauseBotSpawning");
    sound(&controlled(), &paused(&order("FirstSpawnOutput", "UnpauseBotSpawning", "")));
}

#[test]
fn timers_and_icons_raise_nothing() {
    let paid = spawn("Name main TotalCurrency 100", SCOUT);
    for idiom in [
        spawn("Support 1 SpawnCount 0 MaxActive 0", SCOUT),
        spawn("Support 1 WaitBeforeStarting 99999", SCOUT),
        spawn("Support 1 WaitForAllDead main", SCOUT),
        spawn("Name icon WaitForAllDead icon TotalCount 50", SCOUT),
        "WaveSpawn { WaitForAllDead main WaitBeforeStarting 30 }".into(),
        "WaveSpawn { WaitForAllSpawned main WaitBeforeStarting 60 Support Limited }".into(),
    ] {
        sound(&hall(), &wave(&format!("{paid}{idiom}")));
    }
    let timer = wave(&format!("{paid} WaveSpawn {{ WaitForAllSpawned main WaitBeforeStarting 60 }}"));
    raises(&hall(), &timer, (Rule::WAVE_LATE_END, Warning), Ending::Ends, "for 50 s after");
    let late = wave(&(paid + &spawn("Support Limited WaitForAllDead main TotalCurrency 75", SCOUT)));
    raises(&hall(), &late, (Rule::WAVE_SUPPORT_TOO_LATE, Warning), Ending::Ends, "75 credits");
    // Against quick players the delayed robots die last, and the support comes.
    let after = |delay: u32| {
        let giant = spawn("Name main", "TFBot { Health 90000 }");
        let support = spawn("Support Limited WaitForAllDead main TotalCurrency 75", SCOUT);
        wave(&(giant + &spawn(&format!("WaitBeforeStarting {delay}"), SCOUT) + &support))
    };
    raises(&hall(), &after(30), (Rule::WAVE_SUPPORT_TOO_LATE, Note), Ending::Ends, "75 credits");
    sound(&hall(), &after(200));
}

#[test]
fn a_comment_marks_a_finding_of_its_own_block_as_meant() {
    let rules = |above: &str, inside: &str| {
        let waits = |keys: &str| spawn(&format!("WaitForAllDead {keys}"), SCOUT);
        let body = format!(
            "{}{above}\n{}{}",
            spawn("Name first", SCOUT),
            waits(&format!("frist {inside}\n")),
            waits("firts")
        );
        let findings = play(built(&hall()), &mission(&wave(&body))).findings;
        findings
            .into_iter()
            .filter(|finding| finding.severity == Warning)
            .map(|finding| finding.entity.unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(rules("", "// navwise: allow wave_late_end"), ["frist", "firts"]);
    assert_eq!(rules("", "// navwise: allow wave_late_end, wave_unknown_wait (a joke)"), ["firts"]);
    assert_eq!(rules("// Navwise: Allow", ""), ["firts"]);
    let marked = |rule| {
        play(
            built(&hall()),
            &mission(&wave(&spawn(&format!("SpawnCount 30 // navwise: allow {rule}\n"), SCOUT))),
        )
    };
    expect(&marked("wave_spawn_count"), &[(Rule::FINDING_ACCEPTED, Note)]);
    expect(&marked("wave_spawn_cont"), &[(Rule::WAVE_SPAWN_COUNT, Error), (Rule::MISSION_SYNTAX, Note)]);
}

#[test]
fn a_literal_call_is_followed_and_a_conditional_one_may_happen() {
    let from = |point, code| {
        wave(&format!(
            "{} WaveSpawn {{ Where {point} WaitBeforeStarting 5 {SCOUT} }}",
            script("StartWaveOutput", code)
        ))
    };
    sound(&flanked(), &from("flank", "EntFire(`open`, `Trigger`)"));
    let no_point = (Rule::WAVE_NO_SPAWN_POINT, Error);
    raises(
        &flanked(),
        &from("spawnbot", "EntFire(`spawnbot`, `Disable`, null, 4)"),
        no_point,
        Ending::Never,
        "disabled",
    );
    sound(&flanked(), &from("spawnbot", "EntFire(`spawnbot`, `Disable`, null, 6)"));
    for (point, code, expected, ending) in [
        ("flank", "if (x) EntFire(`open`, `Trigger`)", (Rule::WAVE_NEEDS_EVENT, Note), Ending::Conditional),
        ("flank", "if (x) EntFire(`other`, `Trigger`)", no_point, Ending::Never),
        (
            "spawnbot",
            "if (x) EntFire(`spawnbot`, `Disable`)",
            (Rule::WAVE_NO_SPAWN_POINT, Warning),
            Ending::Conditional,
        ),
    ] {
        let audit = play(built(&flanked()), &mission(&from(point, code)));
        expect(&audit, &[expected, (Rule::SCRIPT_NOT_FOLLOWED, Note)]);
        assert_eq!(endings(&audit.waves), [ending]);
    }
}

#[test]
fn a_script_file_lifts_only_what_it_names_and_each_wave_lists_what_is_not_followed() {
    let audit = |point: &str, code| {
        let second = wave(&format!(
            "{} WaveSpawn {{ Where {point} {SCOUT} }}",
            script("InitWaveOutput", "IncludeScript(`lib`)")
        ));
        let text = format!("x {{ LuaScript \"print(1)\" {} {second} }}", wave(&spawn("", SCOUT)));
        let mut all = vec![("scripts/population/a.pop", text.as_str())];
        all.extend(Option::map(code, |code| ("scripts/vscripts/Lib.nut", code)));
        play(built(&flanked()), &files(&all))
    };
    assert_eq!(endings(&audit("spawnbto", Some("print(\"spawnbto\")")).waves), [Ending::Ends, Ending::Never]);
    assert_eq!(endings(&audit("flank", Some("EntFire(\"open\", \"Trigger\")")).waves), [Ending::Ends; 2]);
    let waves = audit("spawnbot", Some("function Think() {}")).waves;
    assert!(waves[0].unfollowed.len() == 1 && waves[0].unfollowed[0].starts_with("the Lua at"));
    assert_eq!(waves[1].unfollowed[1..], ["the script \"lib.nut\""]);
    assert_eq!(audit("spawnbot", None).findings[0].rule, Rule::MISSION_SCRIPT_MISSING);
}

#[test]
fn several_missing_scripts_are_a_note_only_while_the_map_may_hold_them() {
    let severity = |code: &str, has_map: bool| {
        let mission = mission(&wave(&(script("InitWaveOutput", code) + &spawn("", SCOUT))));
        let findings = match has_map {
            true => play(built(&hall()), &mission).findings,
            false => MissionAudit::without_map(&mission, None, Players::default()).findings,
        };
        findings.iter().find(|finding| finding.rule == Rule::MISSION_SCRIPT_MISSING).unwrap().severity
    };
    let (one, two) = ("IncludeScript(`a`)", "IncludeScript(`a`); IncludeScript(`b`)");
    assert_eq!([severity(one, false), severity(two, true), severity(two, false)], [Warning, Warning, Note]);
}

#[test]
fn robots_and_tanks_bring_their_templates_and_inputs() {
    let templates = "PointTemplates { Key { OnParentKilledOutput { Target open Action Trigger } }
        Kit { logic_relay { targetname roar OnTrigger \"open,Trigger,,0,-1\" } } }";
    let opened_by = |first: &str| {
        format!("{templates} {}", wave(&format!("{first} WaveSpawn {{ Where flank {SCOUT} }}")))
    };
    let mut map = flanked();
    track(&mut map, "road", [18, 0], "");
    sound(&map, &opened_by(&spawn("", "TFBot { SpawnTemplate Key }")));
    sound(&map, &opened_by(&spawn("", "Tank { SpawnTemplate Key }")));
    sound(&map, &opened_by(&spawn("", "TFBot { FireInput { Target open Action Trigger Delay 2 } }")));
    sound(
        &map,
        &opened_by(
            &spawn(&output("LastSpawnOutput", "kit").replace("Trigger", "ForceSpawn"), SCOUT)
                .replace("TFBot", &format!("{} TFBot", output("DoneOutput", "roar"))),
        ),
    );
    let phase = spawn("", "TFBot { FireInput { Target open Action Trigger IfHealthBelow 50 } }");
    raises(&map, &opened_by(&phase), (Rule::WAVE_NEEDS_EVENT, Note), Ending::Conditional, "FireInput");
    raises(
        &map,
        &opened_by(&spawn("", SCOUT)),
        (Rule::WAVE_NO_SPAWN_POINT, Error),
        Ending::Never,
        "disabled",
    );
}

#[test]
fn a_robot_that_the_wave_waits_for_must_leave_its_spawn_room() {
    let robot = |keys| format!("TFBot {{ Class Medic {keys} }}");
    let alone = |keys| wave(&spawn("", &robot(keys)));
    let rule = Rule::WAVE_ROBOT_IN_SPAWN;
    raises(&hall(), &alone("Attributes IgnoreFlag"), (rule, Error), Ending::Never, "IgnoreFlag");
    raises(
        &hall(),
        &alone("CharacterAttributes { \"move speed bonus\" 0 }"),
        (rule, Error),
        Ending::Never,
        "no speed",
    );
    sound(&hall(), &alone("Attributes IgnoreFlag BehaviorModifiers Push"));
    sound(&hall(), &alone("Attributes IgnoreFlag Action Mobber"));
    let follower = wave(&spawn("", &format!("Squad {{ {SCOUT} {} }}", robot("Attributes IgnoreFlag"))));
    raises(&hall(), &follower, (rule, Warning), Ending::Ends, "leader dies");
    let idle = "EventChangeAttributes { Default { Attributes IgnoreFlag } RevertGateBotsBehavior { } }";
    raises(&hall(), &alone(idle), (rule, Error), Ending::Never, "IgnoreFlag");
    for members in [[SCOUT, &robot(idle)], [&robot(idle), SCOUT]] {
        let drawn = wave(&spawn("", &format!("RandomChoice {{ {} }}", members.join(" "))));
        raises(&hall(), &drawn, (rule, Warning), Ending::Conditional, "RandomChoice");
    }
    let outside = "ExtraSpawnPoint { Name yard TeamNum 3 X 2000 Y 100 Z 8 }".to_owned();
    sound(&hall(), &(outside + &alone("Attributes IgnoreFlag").replace("spawnbot", "yard")));
}

#[test]
fn a_slip_in_the_text_is_reported_by_its_consequence() {
    let plain = wave(&spawn("", SCOUT));
    let unknown = (Rule::MISSION_UNKNOWN_TEMPLATE, Warning);
    let erased = (Rule::WAVE_SPAWNER_ERASED, Warning);
    for (body, expected, ending, words) in [
        (plain.replace("WaveSpawn", "WaveSpwan"), erased, Ending::Early, "mean \"WaveSpawn\""),
        (wave(&spawn("", "TFBot { Class Sodier }")), erased, Ending::Early, "mean \"soldier\""),
        (
            wave(&spawn("", &format!("{SCOUT} WaitBeforStarting 5"))),
            erased,
            Ending::Early,
            "follows the spawner",
        ),
        (format!("StartingCurency 4 {plain}"), (Rule::MISSION_REFUSED, Error), Ending::Never, "whole file"),
        // The game has no block comments.
        (format!("/* a b */ {plain}"), (Rule::MISSION_REFUSED, Error), Ending::Never, "\"/*\""),
        (
            wave(&format!("WaveSpawn {{ {SCOUT} }}").repeat(3)),
            (Rule::WAVE_NO_SPAWN_POINT, Error),
            Ending::Never,
            "No other WaveSpawn",
        ),
        (
            wave(&spawn("DoneOutput { Target BigNet Action Triger }", SCOUT)).repeat(2),
            (Rule::MISSION_SYNTAX, Warning),
            Ending::Ends,
            "waves 1, 2",
        ),
        (
            format!("{plain} }} {plain} x {{ {plain}"),
            (Rule::MISSION_LOST_WAVES, Error),
            Ending::Ends,
            "2 waves",
        ),
        (wave(&spawn("", "TFBot { Template Nobody }")), unknown, Ending::Ends, "Nobody"),
        (
            format!("PointTemplates {{ walls {{ }} }} SpawnTemplate wals {plain}"),
            unknown,
            Ending::Ends,
            "mean \"walls\"",
        ),
        (
            wave(&spawn("DoneOutput { Target a Acton b }", SCOUT)),
            (Rule::MISSION_SYNTAX, Warning),
            Ending::Ends,
            "drops that output",
        ),
        (
            wave(&(spawn("Name first", SCOUT) + &spawn("WaitForAllDead frist", SCOUT))),
            (Rule::WAVE_UNKNOWN_WAIT, Warning),
            Ending::Ends,
            "mean \"first\"",
        ),
        (
            wave(&(spawn("Name first Support 1", SCOUT) + &spawn("WaitForAllDead frist", SCOUT))),
            (Rule::WAVE_UNKNOWN_WAIT, Note),
            Ending::Ends,
            "remove the wait",
        ),
        // Its other wait holds it for longer.
        (
            wave(
                &(spawn("Name first", SCOUT) + &spawn("WaitForAllSpawned frist WaitForAllDead first", SCOUT)),
            ),
            (Rule::WAVE_UNKNOWN_WAIT, Note),
            Ending::Ends,
            "mean \"first\"",
        ),
    ] {
        raises(&hall(), &body, expected, ending, words);
    }
}

#[test]
fn a_mission_is_to_pick_the_bombs_path_and_to_tag_its_giants() {
    let mut map = hall();
    map.add(Entity { enabled: false, ..volume(Kind::NavAvoid, "avoid_left", 5, 0, "bomb_carrier") });
    map.add(relay("pick_right", "avoid_left,Enable,,0,-1"));
    sound(&map, &wave(&format!("{} {}", output("InitWaveOutput", "pick_right"), spawn("", SCOUT))));
    raises(&map, &wave(&spawn("", SCOUT)), (Rule::MISSION_BOMB_PATH, Warning), Ending::Ends, "pick_right");

    let mut map = hall();
    map.add(named("filter_tf_bot_has_tag", "small").with("tags", "bot_giant").with("Negated", "1"));
    map.add(named("trigger_add_tf_player_condition", "stun").with("filtername", "small"));
    let giant = |keys| wave(&spawn("", &format!("TFBot {{ Class Heavy Attributes MiniBoss {keys} }}")));
    sound(&map, &giant("Tag bot_giant"));
    raises(&map, &giant(""), (Rule::MISSION_GIANT_TAG, Warning), Ending::Ends, "\"stun\"");
}

#[test]
fn with_no_map_names_are_taken_to_exist_and_the_other_rules_run() {
    let first = wave(&format!(
        "{} WaveSpawn {{ Where anything {SCOUT} Where other }}",
        output("StartWaveOutput", "go")
    ));
    let mission = mission(&(first + &wave(&spawn("MaxActive 2 SpawnCount 4", SCOUT))));
    let audit = MissionAudit::without_map(&mission, None, Players::default());
    let rules: Vec<_> = audit.findings.iter().map(|finding| finding.rule).collect();
    assert_eq!(rules, [Rule::WAVE_SPAWN_COUNT, Rule::MISSION_NO_MAP]);
    assert_eq!(endings(&audit.waves), [Ending::Ends, Ending::Never]);
    assert_eq!(
        endings(&MissionAudit::without_map(&mission, Some(2), Players::default()).waves),
        [Ending::Never]
    );

    let empty =
        MissionAudit::without_map(&crate::waves::mission("StartingCurrency 4"), None, Players::default());
    assert_eq!(empty.findings[0].rule, Rule::WAVES_NOT_CHECKED);

    let mesh_alone =
        Map { entities: Vec::new(), entities_source: Err("none were found".into()), ..built(&hall()) };
    expect(&play(mesh_alone, &mission), &[(Rule::WAVE_SPAWN_COUNT, Error), (Rule::WAVES_NOT_CHECKED, Error)]);
}

#[test]
fn the_timeline_has_holds_dead_air_and_the_tanks_arrival() {
    let mut map = hall();
    track(&mut map, "road", [18, 0], "");
    let tank =
        "WaveSpawn { WaitForAllDead a WaitBeforeStarting 6 Tank { Speed 100 StartingPathTrackNode road_1 } }";
    let mission = mission(&wave(&(spawn("Name a TotalCount 2 MaxActive 1", SCOUT) + tank)));
    let played = built(&map).play(Some(&mission), &Choice::default()).unwrap();
    let timeline =
        Timeline::new(&mission, Some((&played, &Settings::default())), Players::KillTime(10.0)).unwrap();
    let wave = &timeline.waves[0];
    let spans = |index: usize| {
        Vec::from_iter(wave.spawns[index].spans.iter().map(|span| (span.state, span.to.round())))
    };
    assert_eq!(spans(0), [(SpanState::MaxActive, 10.0), (SpanState::Alive, 20.0)]);
    assert_eq!(spans(1), [(SpanState::Waiting, 20.0), (SpanState::Delay, 26.0), (SpanState::Alive, 36.0)]);
    assert_eq!(
        Vec::from_iter(wave.dead_air.iter().map(|(from, to)| (from.round(), to.round()))),
        [(20.0, 26.0)]
    );
    // The track runs over 18 cells of 250 units.
    assert_eq!((wave.seconds.unwrap().round(), wave.tanks[0].at_hatch.unwrap().round()), (36.0, 26.0 + 45.0));
}

#[test]
fn nothing_is_measured_from_a_hatch_with_no_shape() {
    let mut map = hall();
    track(&mut map, "road", [18, 10], "");
    map.entities.retain(|entity| entity.kind != Kind::CaptureZone);
    let mut map = built(&map);
    map.entities.push(Entity::new("func_capturezone"));
    let engineers = "Mission { Where spawnbot TFBot { Class Engineer Attributes TeleportToHint } }";
    let tank = wave("WaveSpawn { Tank { StartingPathTrackNode gone } }");
    expect(&play(map, &mission(&format!("{engineers} {tank}"))), &[(Rule::MISSION_TANK_START, Note)]);
}

#[test]
fn an_order_needs_the_class_that_takes_it_and_the_game_names_its_own_rules_entity() {
    let resumed_by = |target| {
        let first = spawn(&order("DoneOutput", "$ResumeWavespawn", "held").replace("pop", target), SCOUT);
        wave(&(first + &spawn("Name held StartDisabled 1", SCOUT)))
    };
    raises(&controlled(), &resumed_by("open"), (Rule::WAVE_NEVER_RELEASED, Error), Ending::Never, "disabled");
    let opening = script("InitWaveOutput", "EntFire(`open`, `Trigger`)").replace("BigNet", "tf_gamerules");
    sound(&flanked(), &wave(&format!("{opening} WaveSpawn {{ Where flank {SCOUT} }}")));
}

#[test]
fn a_mission_block_that_fills_every_slot_only_delays_a_wave() {
    let snipers = "Mission { Objective Sniper Where spawnbot DesiredCount 22 TFBot { Class Sniper } }";
    sound(&hall(), &format!("{snipers} {}", wave(&spawn("TotalCount 4", SCOUT))));
}

#[test]
fn a_missing_script_does_not_hide_a_misspelt_where() {
    let body = wave(&format!(
        "{} WaveSpawn {{ Where spawnbto {SCOUT} }}",
        script("InitWaveOutput", "IncludeScript(`a`)")
    ));
    let finding = play(built(&hall()), &mission(&body)).findings.remove(0);
    assert_eq!((finding.rule, finding.severity), (Rule::WAVE_NO_SPAWN_POINT, Warning));
    assert_eq!(finding.fix, "Did you mean \"spawnbot\"?");
}

#[test]
fn an_added_output_and_a_script_on_the_spawn_point_itself_can_enable_it() {
    let after = |outputs: &str| wave(&format!("{outputs} WaveSpawn {{ Where flank {SCOUT} }}"));
    let mut map = flanked();
    map.add(named("logic_relay", "empty"));
    let added = "InitWaveOutput { Target empty Action AddOutput Param \"OnTrigger flank:Enable::0:-1\" }";
    sound(&map, &after(&format!("{added} {}", output("StartWaveOutput", "empty"))));
    let own =
        script("InitWaveOutput", "self.AcceptInput(`Enable`, ``, null, null)").replace("BigNet", "flank");
    assert_eq!(endings(&play(built(&map), &mission(&after(&own))).waves), [Ending::Conditional]);
    let slip = wave(&spawn("DoneOutput { Target open Action Triger }", SCOUT));
    raises(&map, &slip, (Rule::MISSION_SYNTAX, Warning), Ending::Ends, "mean \"Trigger\"");
}
