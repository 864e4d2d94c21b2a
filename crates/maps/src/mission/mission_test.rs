use super::*;

/// Loads the first of `files`.
fn load(files: &[(&str, &str)]) -> Result<Mission> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    Mission::load(&folder.path().join(files[0].0), &GameDirs::default())
}

/// Each engineer's name and line, whether it teleports, and whether it builds a teleporter.
fn summary(mission: &Mission) -> Vec<(&str, u32, bool, bool)> {
    let spawns = mission.waves.iter().flat_map(|wave| &wave.spawns).map(|spawn| &spawn.robots);
    let bots = mission.populators.iter().map(|each| &each.robots).chain(spawns).flat_map(Robots::bots);
    let engineers = bots.filter(|bot| bot.is_engineer);
    engineers
        .map(|bot| (bot.name.as_str(), bot.place.line, bot.teleports, !bot.teleport_where.is_empty()))
        .collect()
}

fn read(text: &str) -> Mission {
    Mission::from_bytes(format!("x {{ {text} }}").as_bytes()).unwrap()
}

#[test]
fn engineers_get_their_traits_through_bases_and_templates() {
    let robots = "WaveSchedule { Templates {
        T_Walk { Class Engineer }
        T_Tele { Template T_Walk Attributes TeleportToHint }
        T_Gate { Class Engineer EventChangeAttributes { Default { Attributes TeleportToHint } } }
        T_Unused { Class Engineer Attributes TeleportToHint }
        T_Squad { Squad { TFBot { Class Engineer Name InTemplate } } } } }";
    let main = "#base ROBOTS.pop\nWaveSchedule {
        Mission { TFBot { Template t_tele Attributes Miniboss TeleportWhere spawnbot } }
        Wave { WaveSpawn { RandomChoice { TFBot { Template T_Walk } TFBot { Class Scout }
        TFBot { Template T_Gate } } } WaveSpawn { Template T_Squad } } }";
    let mission = load(&[("mvm_a_hard.pop", main), ("robots.pop", robots)]).unwrap();
    assert_eq!(mission.name, "mvm_a_hard");
    let expected = [
        ("t_tele", 3, true, true),
        ("T_Walk", 4, false, false),
        ("T_Gate", 5, true, false),
        ("InTemplate", 6, false, false),
    ];
    assert_eq!(summary(&mission), expected);
}

#[test]
fn the_mission_overrides_its_base_key_by_key() {
    let base = "x { SentryHintBombForwardRange 1 SentryHintBombBackwardRange 2
        Templates { T { Class Engineer Attributes TeleportToHint } } Wave { WaveSpawn { TFBot { Class Engineer } } } }";
    let main =
        "#base b.pop\nx { sentryhintbombforwardrange 10 [$SIGSEGV] SentryHintMinDistanceFromBomb 5 [$X360]
        Templates { T { Attributes Miniboss } } Wave { WaveSpawn { TFBot { Template T } } } }";
    let mission = load(&[("a.pop", main), ("b.pop", base)]).unwrap();
    assert_eq!(
        (mission.forward_range, mission.backward_range, mission.min_distance),
        (Some(10.0), Some(2.0), None)
    );
    assert_eq!(summary(&mission), [("T", 3, false, false)]);
}

#[test]
fn a_missing_base_and_an_unknown_template_are_reported_not_fatal() {
    let mission =
        load(&[("a.pop", "#base gone.pop\nx { Wave { WaveSpawn { TFBot { Template T_Gone } } } }")]).unwrap();
    assert!(mission.missing_bases[0].starts_with("#base gone.pop was not found at "));
    assert_eq!(mission.waves[0].spawns[0].robots.unknown_templates[0].name, "T_Gone");
}

#[test]
fn a_wave_spawn_overrides_its_template_and_knows_its_line() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = "Templates { T { Where a SpawnCount 4 MaxActive 8 Support 0 TFBot { } } }
            Wave {
            WaveSpawn { Name one SpawnCount 6.9 Where b Template T }
            WaveSpawn { Support LIMITED Tank { } } }";
        let mission = read(&text.replace('\n', line_end));
        let [one, two] = &mission.waves[0].spawns[..] else { panic!() };
        assert_eq!(
            (one.place.line, one.spawn_count, one.max_active, one.support),
            (3, 6, 8, Support::Endless)
        );
        assert_eq!((one.robots.spawn_points.len(), one.robots.before_spawner), (2, 1));
        assert_eq!(
            (two.place.line, two.spawn_count, two.max_active, two.support),
            (4, 1, 999, Support::Limited)
        );
    }
}

#[test]
fn a_default_event_replaces_the_attributes_before_it() {
    let teleports = |keys| summary(&read(&format!("Mission {{ TFBot {{ Class Engineer {keys} }} }}")))[0].2;
    assert!(!teleports("Attributes TeleportToHint EventChangeAttributes { Default { } }"));
    assert!(teleports("EventChangeAttributes { Default { } } Attributes TeleportToHint"));
    assert!(!teleports("EventChangeAttributes { Later { Attributes TeleportToHint } }"));
}

#[test]
fn a_condition_with_or_holds_if_either_side_does() {
    let bots =
        |condition| summary(&read(&format!("Mission {{ TFBot [{condition}] {{ Class Engineer }} }}"))).len();
    assert_eq!([bots("$WIN32||$LINUX"), bots("$X360||$PS3")], [1, 0]);
}

#[test]
fn a_template_adds_entities_only_where_it_is_spawned() {
    let templates = "PointTemplates { P { bot_hint_engineer_nest { targetname n origin \"1 2 3\" } } }";
    let unused = read(&format!("{templates} Wave {{ InitWaveOutput {{ Target bot_hint_engineer_nest }} }}"));
    assert!(unused.additions.entities.is_empty() && !unused.may_create(Kind::Nest));

    let placed =
        read(&format!("{templates} SpawnTemplate p Wave {{ SpawnTemplate {{ Name P Origin \"10 0 0\" }} }}"));
    let origins = [&placed.additions, &placed.templates[placed.waves[0].templates[0].0].spawned]
        .map(|added| added.entities[0].origin.to_array());
    assert_eq!((origins, placed.may_create(Kind::Nest)), ([[1.0, 2.0, 3.0], [11.0, 2.0, 3.0]], false));

    let carried = read(&format!("{templates} Mission {{ TFBot {{ SpawnTemplate P }} }}"));
    assert!(
        carried.additions.entities.is_empty()
            && carried.may_create(Kind::Nest)
            && !carried.may_create(Kind::TeleporterHint)
    );
    assert!(read("Wave { DoneOutput { Target a Action RunScriptCode Param \"Spawn(`bot_hint_engineer_nest`, {\n})\" } }").may_create(Kind::Nest));
}

#[test]
fn a_number_with_a_comma_is_read_as_the_game_reads_it_with_a_note() {
    let mission = read("\nSentryHintBombForwardRange 1,5");
    assert_eq!(mission.forward_range, Some(1.0));
    assert!(mission.notes[0].contains("line 2: SentryHintBombForwardRange: \"1,5\" has a comma"));
}

#[test]
fn templates_that_multiply_past_the_limit_are_refused() {
    let text = format!(
        "x {{ Templates {{ T {{ {} }} }} Mission {{ Squad {{ {} }} }} }}",
        format!("Tag {} ", "a".repeat(100_000)).repeat(10),
        "TFBot { Template T } ".repeat(200)
    );
    assert!(Mission::from_bytes(text.as_bytes()).unwrap_err().to_string().contains("limit of 128 MiB"));
}

#[test]
fn bad_missions_name_their_cause() {
    for (text, cause) in [
        (
            "x { Templates { A { Template B } B { Template a } } Wave { WaveSpawn { TFBot { Template A } } } }",
            "cycle: A -> B -> a",
        ),
        ("just words", "not a mission"),
    ] {
        let message = load(&[("a.pop", text)]).unwrap_err().to_string();
        assert!(message.contains("a.pop: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn one_unknown_word_drops_a_spawner_and_a_squad_keeps_its_other_members() {
    for (keys, bots, word, likely) in [
        ("TFBot { Class Sodier }", 0, "Sodier", Some("soldier")),
        ("TFBot { Class Scout Helth 5 }", 0, "Helth", Some("Health")),
        ("TFBot { Attributes Crit }", 0, "Crit", None),
        ("TFBot { EventChangeAttributes { Default { Health 5 } } }", 0, "Health", None),
        ("TFBot { } WaitBeforStarting 5", 0, "WaitBeforStarting", Some("WaitBeforeStarting")),
        ("RandomChoise { TFBot { } }", 0, "RandomChoise", Some("RandomChoice")),
        ("Tank { Sped 5 }", 0, "Sped", Some("Speed")),
        ("TFBot { } TFBot { }", 1, "TFBot", None),
        ("Squad { TFBot { } TFBot { Skill Harder } TFBot { } }", 2, "Harder", Some("Hard")),
    ] {
        let mission = read(&format!("Wave {{ WaveSpawn {{ {keys} }} }}"));
        let robots = &mission.waves[0].spawns[0].robots;
        let dropped: Vec<_> =
            robots.dropped.iter().map(|each| (each.word.name.as_str(), each.likely)).collect();
        assert_eq!((robots.bots().count(), dropped), (bots, vec![(word, likely)]), "{keys}");
    }
    let sound = "Unknown 1 HideIcon 1 Squad { NextSpawnerClone 3 TFBot { Class HEAVYweapons AimAt Head } } DoneMessage a";
    let mission = read(&format!("Wave {{ WaveSpawn {{ {sound} }} }}"));
    let robots = &mission.waves[0].spawns[0].robots;
    assert_eq!((robots.bots().count(), robots.dropped.len(), mission.is_extended), (3, 0, true));
    assert_eq!(mission.ignored_keys[0].word.name, "Unknown");
}

#[test]
fn a_spare_or_missing_brace_loses_waves_and_an_unknown_top_level_key_refuses_the_file() {
    let lines = |places: &[Place]| places.iter().map(|place| place.line).collect::<Vec<_>>();
    let spare = read("Wave { } }\nWave { }\nWave { }");
    assert_eq!((spare.waves.len(), lines(&spare.lost_waves)), (1, vec![2, 3]));
    let missing = read("Wave { WaveSpawn {\nWaveSpawn { } }\nWave { WaveSpawn { } } }");
    assert_eq!((lines(&missing.lost_waves), lines(&missing.lost_spawns)), (vec![3], vec![2]));
    assert!(read("} Wave { }").is_mission() && !read("Templates { }").is_mission());
    assert!(!Mission::from_bytes(b"Templates { T_A { Class Scout } WaveSpawn { } }").unwrap().is_mission());
    assert!(read("Templates { } Wav { WaveSpawn { } }").is_mission());
    let refusals = read("RobotLimit 30 StartingCurency 5 Mission { Objective Snipers }").refusals;
    assert_eq!(
        refusals.iter().map(|each| each.likely).collect::<Vec<_>>(),
        [Some("StartingCurrency"), Some("Sniper")]
    );
}

#[test]
fn sigsegv_gathers_some_keys_from_the_bases_and_fills_in_a_templates_parameters() {
    let base = "x { SpawnTemplate { Name P Params { who b } } }";
    let main = "#base b.pop\nx { PointTemplates { P { logic_relay { targetname $who$_$1 } } } SpawnTemplate P
        Templates { Extra { Attributes MiniBoss } } Mission { TFBot { Class Scout AddTemplate Extra } } }";
    let mission = load(&[("a.pop", main), ("b.pop", base)]).unwrap();
    let names: Vec<_> = mission.additions.entities.iter().map(|entity| entity.name.as_str()).collect();
    assert_eq!(names, ["$who$_$1", "b_$1"]);
    assert_eq!(mission.populators[0].robots.bots().next().unwrap().scale, 1.75);
}
