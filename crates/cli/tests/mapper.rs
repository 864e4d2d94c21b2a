//! `audit` and `tune`, run as a user runs them.

#[path = "mapper/defaults.rs"]
mod defaults;
#[path = "mapper/folders.rs"]
mod folders;
#[path = "mapper/missions.rs"]
mod missions;
#[path = "mapper/no_map.rs"]
mod no_map;

use std::path::Path;
use std::process::Command;

use navwise_core::Vec3;
use navwise_maps::{Entity, Kind, MapBuilder, demo};
use serde_json::Value;
use tempfile::TempDir;

/// The exit status, standard output and standard error. `line` is split at spaces.
fn run(folder: &TempDir, line: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_navwise"));
    let output = command.current_dir(folder).args(line.split(' ')).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

#[track_caller]
fn answer(folder: &TempDir, line: &str) -> Value {
    let (_, stdout, stderr) = run(folder, &format!("{line} --json"));
    serde_json::from_str(&stdout).unwrap_or_else(|_| panic!("{line}: {stderr}"))
}

fn holding(map: &MapBuilder, name: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    map.write(folder.path(), name).unwrap();
    folder
}

fn write(folder: &TempDir, name: &str, text: &str) {
    std::fs::write(folder.path().join(name), text).unwrap();
}

fn demo_without(kind: Kind) -> MapBuilder {
    let mut map = demo();
    map.entities.retain(|entity| entity.kind != kind);
    map
}

/// The lines from the comment that holds `heading` to the next blank one.
fn block<'a>(text: &'a str, heading: &str) -> &'a str {
    text.split("\n\n").find(|block| block.starts_with("//") && block.contains(heading)).unwrap()
}

#[test]
fn the_answer_comes_first_and_the_json_has_the_same_figure() {
    let folder = holding(&demo(), "m");
    let stock = answer(&folder, "audit m.vmf");
    let share = stock["starved_share"].as_f64().unwrap();
    assert!(share > stock["avoidable_share"].as_f64().unwrap() && stock["avoidable_share"] != 0.0);
    assert_eq!(answer(&folder, "audit m.vmf --policy nearest")["avoidable_share"], 0.0);
    let stretches = stock["stages"][0]["routes"][0]["policies"]["stock"]["stretches"].as_array().unwrap();
    assert!((stretches.iter().map(|s| s["share"].as_f64().unwrap()).sum::<f64>() - share).abs() < 1e-9);

    let (status, text, _) = run(&folder, "audit m.vmf");
    assert_eq!(status, 0);
    assert!(text.lines().nth(1).unwrap().contains(&format!("{:.1}%", share * 100.0)), "{text}");
}

#[test]
fn an_error_in_the_map_exits_with_1_and_a_map_with_no_mesh_with_2() {
    let folder = holding(&demo_without(Kind::CaptureZone), "m");
    assert_eq!(run(&folder, "audit m.vmf").0, 1);
    let broken = answer(&folder, "audit m.vmf");
    assert_eq!([&broken["findings"][0]["rule"], &broken["findings"][0]["severity"]], ["no_hatch", "error"]);
    assert_eq!(broken["starved_share"], 1.0);
    assert_eq!(run(&folder, "tune m.vmf").0, 2);

    std::fs::rename(folder.path().join("m.nav"), folder.path().join("bare.nav")).unwrap();
    let (status, _, message) = run(&folder, "audit m.vmf");
    assert!(status == 2 && message.contains("m.nav"), "{message}");
    let (status, text, _) = run(&folder, "audit bare.nav");
    assert!(status == 0 && text.contains("note[mesh_alone]"), "{text}");
    assert_eq!(run(&folder, "audit bare.nav --hatch 384,2432,384").0, 0);
}

#[test]
fn a_folder_goes_on_past_a_bad_file_and_audits_each_map_once() {
    let folder = holding(&demo(), "b");
    std::fs::create_dir(folder.path().join("more")).unwrap();
    demo_without(Kind::CaptureZone).write(&folder.path().join("more"), "c").unwrap();
    write(&folder, "notes.txt", "");
    assert_eq!(run(&folder, "audit .").0, 1);
    write(&folder, "a.bsp", "VBSP");
    let (status, text, message) = run(&folder, "audit .");
    assert!(
        status == 2 && message.contains("a.bsp") && text.contains("2 maps audited.\nCould not be used"),
        "{text}"
    );

    let batch = answer(&folder, "audit .");
    assert_eq!(Vec::from_iter(batch["maps"].as_array().unwrap().iter().map(|map| &map["map"])), ["b", "c"]);
    assert_eq!(Path::new(batch["failed"][0]["file"].as_str().unwrap()).file_name().unwrap(), "a.bsp");
    assert!(run(&folder, "audit . --nav b.nav").2.contains("one map"));
    let (status, _, message) = run(&tempfile::tempdir().unwrap(), "audit .");
    assert!(status == 2 && message.contains("no .bsp"), "{message}");
}

#[test]
fn stages_change_the_figures() {
    let folder = holding(&demo(), "m");
    let share =
        |stage| answer(&folder, &format!("audit m.vmf --policy stock {stage}"))["starved_share"].as_f64();
    assert_eq!(share("--disable nest_*"), Some(1.0));
    assert!(share("--disable nest_gate") > share("--enable-all"));
    assert!(run(&folder, "audit m.vmf --disable nest_*").1.lines().nth(1).unwrap().contains("--enable-all"));
}

#[test]
fn a_long_list_of_one_rule_is_cut_short_unless_all_are_asked_for() {
    let folder = holding(&demo_without(Kind::SentryHint), "m");
    let count = |line| run(&folder, line).1.matches("builds no").count();
    assert!(run(&folder, "audit m.vmf").1.contains("4 more: --all"));
    assert_eq!([count("audit m.vmf"), count("audit m.vmf --all")], [3, 7]);
}

#[test]
fn an_entitys_name_stays_text() {
    const NAME: &str = "x;quit\u{1b}[2J\u{202e}";
    let mut map = demo();
    map.add(Entity::point(Kind::Nest, NAME, Vec3::new(2000.0, 128.0, 0.0)));
    let folder = holding(&map, "m");
    let text = run(&folder, "audit m.vmf").1;
    assert!(text.contains("x;quit") && !text.contains(['\u{1b}', '\u{202e}']), "{text}");
    let findings = answer(&folder, "audit m.vmf")["findings"].as_array().unwrap().clone();
    let finding = findings.iter().find(|finding| finding["entity"] == NAME).unwrap();
    assert_eq!(finding["setpos"], "setpos 2000 128 16");
}

#[test]
fn the_printed_ranges_give_the_promised_figure_in_every_form() {
    let name = if cfg!(windows) { "m{odd};[1]" } else { "m\"}\n{*;\u{1b}" };
    let folder = holding(&demo(), name);
    let tune = format!("tune {name}.vmf --keep forward_range");
    let (text, advice) = (run(&folder, &tune).1, answer(&folder, &tune));
    let (best, audit) = (&advice["best"], format!("audit {name}.vmf --policy stock"));
    assert!(best["starved_share"].as_f64() < advice["present"]["starved_share"].as_f64());
    assert_eq!(best["forward_range"], 0.0);

    write(&folder, "navwise.cfg", block(&text, "navwise.cfg"));
    write(&folder, "wave.pop", &format!("WaveSchedule\n{{\n{}\n}}", block(&text, "sigsegv")));
    let cvars = block(&text, "cvars").lines().skip(1).map(|line| line.split_once(' ').unwrap());
    let keys = ["forward_range", "backward_range", "min_distance"];
    let sets = cvars.map(|(cvar, value)| {
        format!("--set {}={value}", keys.iter().find(|key| cvar.contains(**key)).unwrap())
    });
    for form in ["--config navwise.cfg", "--mission wave.pop", &sets.collect::<Vec<_>>().join(" ")] {
        assert_eq!(
            answer(&folder, &format!("{audit} {form}"))["starved_share"],
            best["starved_share"],
            "{form}"
        );
    }
}

#[test]
fn with_a_mission_the_printed_section_outranks_the_missions_own_ranges() {
    let folder = holding(&demo(), "m");
    write(&folder, "wave.pop", "WaveSchedule { SentryHintMinDistanceFromBomb 9000 }");
    let advice = answer(&folder, "tune m.vmf --mission wave.pop");
    assert_eq!([&advice["present"]["starved_share"], &advice["best"]["starved_share"]], [1.0, 0.0]);
    write(&folder, "navwise.cfg", advice["config"].as_str().unwrap());
    let audit = answer(&folder, "audit m.vmf --policy stock --mission wave.pop --config navwise.cfg");
    assert_eq!(audit["starved_share"], 0.0);
}

/// The demo, in which the wave's start enables the first nests and a gate replaces them with the others.
fn gated_demo() -> MapBuilder {
    let mut map = demo();
    map.entities.iter_mut().for_each(|entity| entity.enabled = entity.kind != Kind::Nest);
    let named = |class, name| Entity::new(class).with("targetname", name);
    map.add(named("logic_relay", "wave_start_relay").with("OnTrigger", "nest_gate,Enable,,0,-1"));
    map.add(
        named("trigger_timer_door", "gate")
            .with("OnCapTeam2", "nest_b*,Enable,,1,-1")
            .with("OnCapTeam2", "nest_gate,Disable,,0,-1"),
    );
    map
}

/// One field of each of an answer's stages.
fn of_stages(answer: &Value, field: &str) -> Value {
    answer["stages"].as_array().unwrap().iter().map(|stage| stage[field].clone()).collect()
}

#[test]
fn audit_finds_the_stages_and_fire_reaches_each() {
    let folder = holding(&gated_demo(), "m");
    let all = answer(&folder, "audit m.vmf --policy stock");
    assert_eq!(of_stages(&all, "name"), serde_json::json!(["wave start", "after gate"]));
    assert_eq!(of_stages(&all, "nests_enabled"), serde_json::json!([1, 2]));
    let shares = [0, 1].map(|stage| all["stages"][stage]["starved_share"].as_f64().unwrap());
    assert!(shares[0] != shares[1] && all["starved_share"] == shares[0].max(shares[1]), "{shares:?}");
    for (stage, options) in
        ["--fire wave_start_relay", "--fire wave_start_relay --fire gate"].iter().enumerate()
    {
        let one = answer(&folder, &format!("audit m.vmf --policy stock {options}"));
        assert_eq!(one["starved_share"], all["stages"][stage]["starved_share"], "{options}");
    }
    let disabled = |options| answer(&folder, &format!("info m.vmf{options}"))["disabled"]["nests"].clone();
    assert_eq!([" --stage stored", "", " --fire gate"].map(disabled), [7, 6, 5]);
    let (status, _, message) = run(&folder, "info m.vmf --fire gat");
    assert!(status == 2 && message.contains("did you mean \"gate\""), "{message}");
}

#[test]
fn the_written_nests_give_the_promised_figure_in_every_stage() {
    let folder = holding(&gated_demo(), "m");
    let advice = answer(&folder, "tune m.vmf --nests 2 --vmf new.vmf --template new.pop");
    let promised = of_stages(&advice["nests"][1], "starved_share");
    assert_ne!(promised, of_stages(&advice["present"], "starved_share"));
    for form in ["--add new.vmf", "--mission new.pop"] {
        let audit = answer(&folder, &format!("audit m.vmf --policy stock {form}"));
        assert_eq!(of_stages(&audit, "starved_share"), promised, "{form}");
        assert!(!audit["findings"].to_string().contains("navwise_nest"), "{form}");
    }
    assert_eq!(run(&folder, "tune m.vmf --vmf m.vmf").0, 2);
    assert_eq!(run(&folder, "tune m.vmf --vmf other.vmf --template new.pop").0, 2);
    assert!(!folder.path().join("other.vmf").exists(), "it would block the next try");
}

#[test]
fn nests_placed_as_advised_give_the_promised_figure_and_raise_no_finding() {
    let mut map = demo();
    map.entities.retain(|entity| !entity.name.starts_with("nest_"));
    let advice = answer(&holding(&map, "m"), "tune m.vmf --nests 2");
    assert_eq!(advice["nests"].as_array().unwrap().len(), 2);
    for (number, nest) in advice["nests"].as_array().unwrap().iter().enumerate() {
        let origin: [f32; 3] = serde_json::from_value(nest["origin"].clone()).unwrap();
        map.nest(&format!("new{number}"), origin.into());
        let audit = answer(&holding(&map, "m"), "audit m.vmf --policy stock");
        assert_eq!(audit["starved_share"], nest["starved_share"]);
        assert!(audit["findings"].as_array().unwrap().iter().all(|finding| finding["entity"].is_null()));
    }
}
