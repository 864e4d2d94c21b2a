//! `audit` with missions, on game folders, and in continuous integration.

use navwise_core::Vec3;
use navwise_maps::{Entity, Kind, MapBuilder, demo};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{answer, demo_without, holding, run, write};

pub(super) const SOUND: &str = "Wave { WaveSpawn { Where spawnbot TFBot { Class Scout } } }\n";
pub(super) const STUCK: &str = "Wave {\nWaveSpawn { Name late Where gone TFBot { Class Scout } } }\n";
const ENGINEERS: &str = "Mission { Where spawnbot TFBot { Class Engineer Attributes TeleportToHint } }\n";

pub(super) fn write_mission(folder: &TempDir, name: &str, parts: &[&str]) {
    write(folder, name, &format!("WaveSchedule {{\n{}}}", parts.concat()));
}

pub(super) fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// A game folder `tf` with the maps `mvm_a` and `mvm_a_b`.
pub(super) fn game() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for part in ["tf/maps", "tf/scripts/population"] {
        std::fs::create_dir_all(folder.path().join(part)).unwrap();
    }
    for name in ["mvm_a", "mvm_a_b"] {
        demo().write(&folder.path().join("tf/maps"), name).unwrap();
    }
    folder
}

/// A VPK that holds one mission, all of it in the index.
fn vpk(stem: &str, text: &str) -> Vec<u8> {
    let mut tree = format!("pop\0scripts/population\0{stem}\0").into_bytes();
    tree.extend(crc32fast::hash(text.as_bytes()).to_le_bytes());
    tree.extend([text.len() as u16, 0x7fff, 0, 0, 0, 0, 0xffff].map(u16::to_le_bytes).concat());
    tree.extend([text.as_bytes(), b"\0\0\0"].concat());
    [[0x55aa_1234, 1, tree.len() as u32].map(u32::to_le_bytes).concat(), tree].concat()
}

#[test]
fn a_wave_that_cannot_end_leads_the_text_and_has_its_place_in_the_json() {
    let folder = holding(&demo(), "m");
    write_mission(&folder, "a.pop", &[SOUND, STUCK]);
    let (status, text, _) = run(&folder, "audit m.vmf --mission a.pop");
    assert_eq!((status, text.lines().nth(1)), (1, Some("Cannot end: wave 2.")));
    let audit = answer(&folder, "audit m.vmf --mission a.pop");
    let place = ["wave", "wave_spawn", "file", "line"].map(|field| audit["findings"][0][field].clone());
    assert_eq!(json!(place), json!([2, "late", "a.pop", 4]));
    assert_eq!(column(&audit["waves"], "ending"), json!(["ends", "never"]));
    assert_eq!(run(&folder, "audit m.vmf --mission a.pop --wave 1").0, 0);
}

#[test]
fn wave_plays_the_mission_up_to_that_wave_for_every_command() {
    let mut map = demo();
    map.add(Entity::new("logic_relay").with("targetname", "off").with("OnTrigger", "nest_*,Disable,,0,-1"));
    let folder = holding(&map, "m");
    write_mission(&folder, "a.pop", &["Wave { DoneOutput { Target off Action Trigger } }", SOUND]);
    for command in ["nests m.vmf --bomb 2000,900,128", "distances m.vmf"] {
        let at = |stage: &str| {
            let mut answer = answer(&folder, &format!("{command} --mission a.pop {stage}"));
            answer["stage"].take();
            answer
        };
        assert_eq!([at("--wave 1"), at("--wave 2")], [at("--enable-all"), at("--fire off")], "{command}");
    }
    let share = |wave| {
        answer(&folder, &format!("audit m.vmf --mission a.pop --wave {wave}"))["starved_share"].clone()
    };
    assert!(share(1) != 1.0 && share(2) == 1.0);
    let stages = answer(&folder, "audit m.vmf --mission a.pop")["stages"].clone();
    assert_eq!(column(&stages, "nests_enabled"), json!([7, 0]));
    for (options, cause) in [
        ("--wave 1", "needs a mission"),
        ("--mission a.pop --wave 3", "it has 2"),
        ("--mission a.pop --wave 0", "no wave 0"),
    ] {
        let (status, _, message) = run(&folder, &format!("distances m.vmf {options}"));
        assert!(status == 2 && message.contains(cause), "{message}");
    }
}

#[test]
fn a_custom_nav_file_replaces_the_mesh_unless_nav_names_one() {
    let folder = holding(&demo(), "m");
    let mut other = MapBuilder::default();
    other.grid(Vec3::ZERO, 3, 1, 100.0);
    write_mission(&folder, "a.pop", &["CustomNavFile other\n", SOUND]);
    let (status, _, message) = run(&folder, "distances m.vmf --mission a.pop");
    assert!(status == 2 && message.contains("a.pop line 2") && message.contains("other.nav"), "{message}");
    other.write(folder.path(), "other").unwrap();
    let areas =
        |options| answer(&folder, &format!("distances m.vmf {options}"))["areas"].as_array().unwrap().len();
    assert_eq!(areas("--mission a.pop --hatch 50,50,0"), 3);
    assert_eq!(areas("--mission a.pop --nav m.nav"), areas("--nav m.nav"));
}

#[test]
fn the_printed_section_keeps_engineers_from_landing_ahead() {
    let folder = holding(&demo(), "m");
    write_mission(&folder, "m_x.pop", &[ENGINEERS, SOUND]);
    let before = answer(&folder, "audit m_x.pop");
    let section = before["pacing_settings"].as_str().unwrap();
    assert!(run(&folder, "audit m_x.pop").1.contains(section));
    write(&folder, "navwise.cfg", &format!("navwise {{ {section} }}"));
    let after = answer(&folder, "audit m_x.pop --config navwise.cfg");
    let [before_effect, effect] = [&before, &after].map(|audit| &audit["waves"][0]["plugin"]);
    assert!(
        before_effect["ahead_share"] != 0.0
            && effect["ahead_share"] == 0.0
            && after["pacing_settings"].is_null()
    );
    assert_eq!(effect["sooner_share"], before_effect["sooner_share"]);
    assert_eq!(effect["stock_starved_share"], after["stages"][0]["policies"]["stock"]["starved_share"]);
}

#[test]
fn a_mission_alone_finds_the_map_with_the_longest_name_that_fits() {
    let folder = game();
    for (mission, map) in [("mvm_a_b_hard", "mvm_a_b"), ("MVM_A_bold", "mvm_a"), ("mvm_a", "mvm_a")] {
        let path = format!("tf/scripts/population/{mission}.pop");
        write_mission(&folder, &path, &[SOUND]);
        assert_eq!(answer(&folder, &format!("audit {path}"))["map"], map);
    }
    write_mission(&folder, "mvm_a_far.pop", &[SOUND]);
    let (status, _, message) = run(&folder, "tune mvm_a_far.pop");
    assert!(status == 2 && message.contains("mvm_a_far or mvm_a"), "{message}");
    assert_eq!(answer(&folder, "audit mvm_a_far.pop --game-dir tf")["map"], "mvm_a");
}

#[test]
fn a_game_folder_pairs_every_mission_and_ends_in_one_table() {
    let folder = game();
    demo_without(Kind::SentryHint).write(&folder.path().join("tf/maps"), "mvm_a").unwrap();
    for (name, body) in [("mvm_a_b_hard", STUCK), ("mvm_lost", SOUND), ("robots", ""), ("mvm_a_robots", "")] {
        write_mission(&folder, &format!("tf/scripts/population/{name}.pop"), &[body]);
    }
    std::fs::write(folder.path().join("tf/misc_dir.vpk"), vpk("mvm_a_easy", &format!("x {{ {SOUND} }}")))
        .unwrap();
    let batch = answer(&folder, "audit tf");
    assert_eq!(column(&batch["maps"], "map"), json!(["mvm_a", "mvm_a_b"]));
    assert_eq!(column(&batch["missions"], "mission"), json!(["mvm_a_easy", "mvm_a_b_hard", "mvm_lost"]));
    assert_eq!(column(&batch["missions"], "map"), json!(["mvm_a", "mvm_a_b", null]));
    assert_eq!(batch["missions"][0]["findings"], json!([]), "the map's own are not repeated");
    assert!(
        matches!(&batch["unpaired"].as_array().unwrap()[..], [lost] if lost.as_str().unwrap().ends_with("mvm_lost.pop"))
    );

    let (status, text, _) = run(&folder, "audit tf");
    let last: Vec<_> = text.lines().nth_back(1).unwrap().split_whitespace().take(5).collect();
    assert_eq!((status, last), (1, vec!["mvm_a_b", "mvm_a_b_hard", "1", "1", "0"]));
}

#[test]
fn deny_and_allow_decide_the_exit_status() {
    let folder = holding(&demo_without(Kind::SentryHint), "m");
    write_mission(&folder, "a.pop", &[STUCK]);
    for (options, status) in [
        ("--all", 0),
        ("--deny warning", 1),
        ("--deny note", 1),
        ("--deny no_hatch,nest_no_sentry_hint", 1),
        ("--deny no_hatch", 0),
        ("--deny nest_no_sentry_hint --allow warning", 1),
        ("--deny nest_no_sentry_hint --allow nest_no_sentry_hint", 0),
        ("--mission a.pop", 1),
        ("--mission a.pop --allow wave_no_spawn_point", 0),
        ("--mission a.pop --allow error", 0),
    ] {
        assert_eq!(run(&folder, &format!("audit m.vmf {options}")).0, status, "{options}");
    }
    let (status, _, message) = run(&folder, "audit m.vmf --deny no_htach");
    assert!(status == 2 && message.contains("did you mean no_hatch"), "{message}");
}

#[test]
fn only_findings_that_the_baseline_lacks_fail() {
    let folder = holding(&demo_without(Kind::SentryHint), "m");
    let audit = |options: &str| run(&folder, &format!("audit m_x.pop --deny warning {options}"));
    write_mission(&folder, "m_x.pop", &[STUCK]);
    assert_eq!(audit("--baseline known.json").0, 2);
    assert_eq!(audit("--write-baseline known.json").0, 0);
    write_mission(&folder, "m_x.pop", &["// Lines may move.\n", STUCK]);
    let (status, text, _) = audit("--baseline known.json");
    assert!(status == 0 && !text.contains("error["), "{text}");

    let twice = STUCK.replace("Wave {\n", "Wave { WaveSpawn { Name late Where gone TFBot { } }\n");
    for waves in [[STUCK, STUCK], [&twice, SOUND]] {
        write_mission(&folder, "m_x.pop", &waves);
        let (status, text, _) = audit("--baseline known.json");
        assert!(status == 1 && text.contains("fails on 1 finding."), "{text}");
    }
    assert_eq!(audit("--write-baseline known.json").0, 0);
    write(&folder, "other.json", "{}");
    assert!(audit("--write-baseline other.json").2.contains("left alone"));
    assert!(audit("--baseline other.json").2.contains("other.json: this is not a baseline"));
}

#[test]
fn the_limit_on_starvation_holds_in_spite_of_a_baseline() {
    let folder = holding(&demo(), "m");
    let share = answer(&folder, "audit m.vmf --policy stock")["stages"][0]["starved_share"].as_f64().unwrap();
    let status = |options: String| run(&folder, &format!("audit m.vmf --max-starved {options}")).0;
    assert_eq!([status(format!("{:.1}%", share * 100.0)), status(format!("{}", share - 0.01))], [0, 1]);
    assert_eq!([status("1% --write-baseline b.json".into()), status("1% --baseline b.json".into())], [1, 1]);
    assert_eq!(status("40".into()), 2);
    assert_eq!(run(&holding(&demo_without(Kind::Nest), "m"), "audit m.vmf --max-starved 0").0, 0);
}

#[test]
fn sarif_points_at_the_missions_line_and_keeps_names_as_text() {
    let folder = holding(&demo(), "m");
    write_mission(&folder, "m_#1.pop", &[&STUCK.replace("late", "\"[a](b){0}\"")]);
    assert_eq!(run(&folder, "audit m_#1.pop --sarif out.sarif").0, 1);
    let written = std::fs::read_to_string(folder.path().join("out.sarif")).unwrap();
    assert_eq!(run(&folder, "audit m_#1.pop --sarif -").1.trim(), written);
    let sarif: Value = serde_json::from_str(&written).unwrap();
    let result = &sarif["runs"][0]["results"][0];
    assert_eq!(
        [&sarif["version"], &result["ruleId"], &result["level"]],
        ["2.1.0", "wave_no_spawn_point", "error"]
    );
    let place = json!({"artifactLocation": {"uri": "m_%231.pop"}, "region": {"startLine": 3}});
    assert_eq!(result["locations"][0]["physicalLocation"], place);
    assert!(result["message"]["text"].as_str().unwrap().contains(r"\[a\](b){{0}}"));
    assert!(run(&folder, "audit m_#1.pop --sarif m_#1.pop").2.contains("left alone"));
}

#[test]
fn a_mission_in_custom_or_download_finds_the_games_map() {
    let folder = game();
    std::fs::remove_dir_all(folder.path().join("tf/scripts")).unwrap();
    for (part, below) in [("custom/mine", ""), ("download", ""), ("custom/other", "/workshop")] {
        let missions = format!("tf/{part}/scripts/population{below}");
        std::fs::create_dir_all(folder.path().join(&missions)).unwrap();
        write_mission(&folder, &format!("{missions}/mvm_a_x.pop"), &[SOUND]);
        assert_eq!(answer(&folder, &format!("audit {missions}/mvm_a_x.pop"))["map"], "mvm_a");
    }
    assert_eq!(answer(&folder, "tune tf/download/scripts/population/mvm_a_x.pop")["map"], "mvm_a");
}

#[test]
fn the_maps_of_other_modes_do_not_fail_a_game_folder() {
    let folder = game();
    let mut plain = MapBuilder::default();
    plain.grid(Vec3::ZERO, 3, 1, 100.0);
    plain.add(Entity::new("light"));
    for name in ["cp_meshed", "ctf_bare"] {
        plain.write(&folder.path().join("tf/maps"), name).unwrap();
    }
    std::fs::remove_file(folder.path().join("tf/maps/ctf_bare.nav")).unwrap();
    let (status, text, message) = run(&folder, "audit tf");
    assert!(status == 0 && message.contains("passed over 1 map"), "{message}");
    assert!(text.contains("note[not_mvm]") && !text.contains("No area has a route"), "{text}");
    assert_eq!(run(&folder, "audit tf/maps").0, 2, "a plain folder holds only what its user put there");
    write_mission(&folder, "tf/scripts/population/ctf_bare_x.pop", &[SOUND]);
    std::fs::remove_file(folder.path().join("tf/maps/mvm_a.nav")).unwrap();
    assert_eq!(answer(&folder, "audit tf")["failed"].as_array().unwrap().len(), 2);
}

#[test]
fn sarif_points_at_the_map_for_a_mission_that_has_no_path() {
    let folder = game();
    let packed = vpk("mvm_a_x", &format!("x {{ {STUCK} }}"));
    std::fs::write(folder.path().join("tf/misc_dir.vpk"), packed).unwrap();
    let sarif: Value = serde_json::from_str(&run(&folder, "audit tf --sarif -").1).unwrap();
    let results = sarif["runs"][0]["results"].as_array().unwrap();
    let result = results.iter().find(|result| result["level"] == "error").unwrap();
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "tf/maps/mvm_a.vmf");
    assert!(result["message"]["text"].as_str().unwrap().contains("mvm_a_x.pop"));
}

#[test]
fn the_timeline_needs_no_map_and_gives_each_wave_spawns_times_in_file_order() {
    let folder = tempfile::tempdir().unwrap();
    let spawns = "Wave {
        WaveSpawn { Name \"a\u{1b}[2J\" Where x TotalCount 2 WaitBeforeStarting 3 WaitBetweenSpawns 4 TFBot { Class Scout } }
        WaveSpawn { Name timer WaitBeforeStarting 1 } }\n";
    write_mission(&folder, "a.pop", &[spawns, "Wave { WaveSpawn { Where x MaxActive 0 TFBot { } } }"]);
    let waves = &answer(&folder, "timeline a.pop --kill-time 10")["waves"];
    let whole = |time: &Value| time.as_f64().map(f64::round);
    let times =
        |spawn: usize| ["first", "last", "done"].map(|field| whole(&waves[0]["spawns"][spawn][field]));
    assert_eq!([times(0), times(1)], [[Some(3.0), Some(7.0), Some(17.0)], [None, None, Some(1.0)]]);
    assert_eq!((column(waves, "wave"), &waves[0]["spawns"][1]["name"]), (json!([1, 2]), &json!("timer")));
    assert_eq!([whole(&waves[0]["seconds"]), whole(&waves[1]["seconds"])], [Some(17.0), None]);

    let (status, text, _) = run(&folder, "timeline a.pop --kill-time 10");
    assert!(
        status == 0 && text.contains("Wave 1 takes 0:17") && text.contains("Wave 2 does not end"),
        "{text}"
    );
    assert!(text.contains("Dead air for 3 s: 0:00 to 0:03.") && !text.contains('\u{1b}'), "{text}");
    assert_eq!(column(&answer(&folder, "timeline a.pop --wave 2")["waves"], "wave"), json!([2]));
    assert_eq!(run(&folder, "timeline a.pop --kill-time nan").0, 2);
}
