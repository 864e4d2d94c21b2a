use super::*;

/// Loads the first of `files`.
fn load(files: &[(&str, &str)]) -> Result<Mission> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    Mission::load(&folder.path().join(files[0].0), &GameDirs::default())
}

fn summary(mission: &Mission) -> Vec<(&str, u32, bool, bool)> {
    mission.engineers.iter().map(|e| (e.name.as_str(), e.line, e.teleports, e.builds_teleporter)).collect()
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
        Templates { T { Class Engineer Attributes TeleportToHint } } Wave { TFBot { Class Engineer } } }";
    let main =
        "#base b.pop\nx { sentryhintbombforwardrange 10 [$SIGSEGV] SentryHintMinDistanceFromBomb 5 [$X360]
        Templates { T { Attributes Miniboss } } Wave { TFBot { Template T } } }";
    let mission = load(&[("a.pop", main), ("b.pop", base)]).unwrap();
    assert_eq!(
        (mission.forward_range, mission.backward_range, mission.min_distance),
        (Some(10.0), Some(2.0), None)
    );
    assert_eq!(summary(&mission), [("T", 3, false, false)]);
}

#[test]
fn a_missing_base_and_an_unknown_template_are_reported_not_fatal() {
    let mission = load(&[("a.pop", "#base gone.pop\nx { Wave { TFBot { Template T_Gone } } }")]).unwrap();
    assert!(mission.missing_bases[0].starts_with("#base gone.pop was not found at "));
    assert!(mission.notes[0].contains("T_Gone"));
}

#[test]
fn nests_that_a_mission_creates_are_counted_but_not_those_it_only_names() {
    let text = "x { PointTemplates { P { bot_hint_engineer_nest { } bot_hint_teleporter_exit { } } }
        Wave { InitWaveOutput { Target bot_hint_engineer_nest
        Param \"SpawnEntityFromTable(`bot_hint_engineer_nest`, {\n})\" } } }";
    let mission = Mission::from_bytes(text.as_bytes()).unwrap();
    assert_eq!((mission.own_nests, mission.own_teleporter_hints, mission.runs_script_files), (2, 1, false));
}

#[test]
fn bad_missions_name_their_cause() {
    for (text, cause) in [
        (
            "x {\nSentryHintBombForwardRange 1,5 }",
            "line 2, column 28: SentryHintBombForwardRange: \"1,5\" has a comma",
        ),
        (
            "x { Templates { A { Template B } B { Template a } } Wave { TFBot { Template A } } }",
            "cycle: A -> B -> a",
        ),
        ("just words", "not a mission"),
    ] {
        let message = load(&[("a.pop", text)]).unwrap_err().to_string();
        assert!(message.contains("a.pop: ") && message.contains(cause), "{message}");
    }
}
