//! What the commands do with no options: the first stage, and the game's own rule.

use navwise_core::Vec3;
use navwise_maps::{Entity, Kind, demo};
use serde_json::json;

use super::{answer, demo_without, gated_demo, holding, run, write};

#[test]
fn every_command_starts_in_the_first_stage_and_names_it() {
    let folder = holding(&gated_demo(), "m");
    for command in [
        "info m.vmf",
        "distances m.vmf",
        "nests m.vmf --bomb 2000,900,128",
        "path m.vmf --from 2000,900,128 --to 384,2432,384",
        "simulate m.vmf --bots 2 --rounds 1 --runs 1",
    ] {
        assert_eq!(answer(&folder, command)["stage"], "wave start", "{command}");
        assert!(run(&folder, command).1.contains("wave start"), "{command}");
    }
    let disabled = |options: &str| {
        let nests = answer(&folder, &format!("nests m.vmf{options}"))["nests"].take();
        nests.as_array().unwrap().iter().filter(|nest| nest["verdict"] == "disabled").count()
    };
    assert_eq!(["", " --stage stored"].map(disabled), [6, 7]);
}

#[test]
fn a_path_does_not_go_through_a_door_that_is_shut_as_the_wave_starts() {
    let mut map = navwise_maps::MapBuilder::default();
    map.grid(Vec3::ZERO, 5, 1, 200.0);
    let bounds = navwise_maps::Bounds { min: Vec3::X * 490.0, max: Vec3::new(510.0, 200.0, 128.0) };
    map.add(Entity::volume(Kind::Door, "gate", bounds));
    let folder = holding(&map, "m");
    let is_complete = |options: &str| {
        answer(&folder, &format!("path m.vmf --from 100,100,0 --to 900,100,0{options}"))["complete"].take()
    };
    assert_eq!(["", " --stage stored"].map(is_complete), [false, true]);
}

#[test]
fn the_policy_is_the_games_unless_an_option_or_the_settings_name_another() {
    let folder = holding(&demo(), "m");
    write(&folder, "ranges.cfg", "navwise { defaults { min_distance 900 } }");
    write(&folder, "plugin.cfg", "navwise { maps { m { policy nearest } } }");
    for (options, policy) in [
        ("", "stock"),
        (" --config ranges.cfg", "stock"),
        (" --config plugin.cfg", "nearest"),
        (" --set policy=lists", "lists"),
        (" --config plugin.cfg --policy lists", "lists"),
    ] {
        for command in ["audit", "nests"] {
            assert_eq!(
                answer(&folder, &format!("{command} m.vmf{options}"))["policy"],
                policy,
                "{command}{options}"
            );
        }
    }
    assert!(run(&folder, "audit m.vmf --config plugin.cfg").1.contains("Under policy nearest"));
}

#[test]
fn a_map_with_no_nests_has_no_starved_share() {
    let audit = answer(&holding(&demo_without(Kind::Nest), "m"), "audit m.vmf");
    assert_eq!(json!([audit["starved_share"], audit["avoidable_share"]]), json!([null, null]));
}

#[test]
fn a_nests_number_tells_it_from_others_of_its_name() {
    let mut map = demo();
    map.entities
        .iter_mut()
        .filter(|entity| entity.kind == Kind::Nest)
        .for_each(|nest| nest.name = "same".into());
    let folder = holding(&map, "m");
    let nests =
        answer(&folder, "nests m.vmf --disable same --enable #1 --enable #2 --occupied #2")["nests"].take();
    let verdicts = [0, 1, 2, 3].map(|nest| nests[nest]["verdict"].as_str().unwrap());
    assert!(
        matches!(verdicts, ["disabled", other, "occupied", "disabled"] if other != "disabled"),
        "{verdicts:?}"
    );
    assert!(run(&folder, "nests m.vmf --occupied #7").2.contains("no nest #7"));
}

#[test]
fn too_many_doors_to_test_fail_the_audit_until_that_is_allowed() {
    let mut map = demo();
    let far = Vec3::splat(9000.0);
    let bounds = navwise_maps::Bounds { min: far, max: far + 8.0 };
    // Each door counts twice, and is tested against every trigger.
    map.entities.extend(std::iter::repeat_n(Entity::volume(Kind::Door, "", bounds), 1000));
    map.entities.extend(std::iter::repeat_n(Entity::new("trigger_multiple"), 100_000));
    let map = map.build("m").unwrap();
    let play = map.play(None, &navwise_maps::Choice::default()).unwrap();
    let audit = navwise_audit::Audit::new(&play, &navwise_core::Settings::default(), None).unwrap();
    let errors = audit.findings.iter().filter(|finding| finding.severity == navwise_audit::Severity::Error);
    assert_eq!(Vec::from_iter(errors.map(|finding| finding.rule.name())), ["blocking_not_checked"]);
}

#[test]
fn a_line_break_in_a_name_starts_no_line() {
    let mut map = demo();
    map.entities
        .iter_mut()
        .filter(|entity| entity.kind == Kind::Nest)
        .for_each(|nest| nest.name = "a\n::x".into());
    let folder = holding(&map, "m");
    let long = " ::x".repeat(19);
    write(&folder, "w.pop", &format!("#base \"b\n::x\"\n#base \"{long}\"\nx {{ Wave {{ }} }}"));
    for command in ["nests m.vmf --bomb 2000,900,128 --policy nearest", "audit m.vmf --mission w.pop --all"] {
        let (_, text, messages) = run(&folder, command);
        let all = text + &messages;
        assert!(
            all.contains("\\n::x") && !all.lines().any(|line| line.trim_start().starts_with("::")),
            "{all}"
        );
    }
}

#[test]
fn tune_runs_again_after_it_was_killed_between_its_files() {
    let folder = holding(&demo(), "m");
    let tune = "tune m.vmf --vmf new.vmf --template new.pop";
    assert_eq!(run(&folder, tune).0, 0);
    std::fs::remove_file(folder.path().join("new.pop")).unwrap();
    assert_eq!(run(&folder, tune).0, 0);
    assert!(folder.path().join("new.pop").exists());
    assert_eq!(run(&folder, &format!("{tune} --nests 1")).0, 2, "other contents are not replaced");
}

#[test]
fn explain_and_sarif_give_a_rules_own_words() {
    let folder = holding(&demo_without(Kind::CaptureZone), "m");
    let rule = answer(&folder, "explain error[no_hatch]");
    assert!(rule["means"].as_str().unwrap().contains("func_capturezone"));
    assert!(run(&folder, "explain no-hatch").1.contains("Why it matters\n  No area has a distance"));
    assert!(run(&folder, "explain no_htach").2.contains("did you mean no_hatch"));
    assert!(run(&folder, "explain").1.contains("nest_off_mesh"));
    let sarif: serde_json::Value = serde_json::from_str(&run(&folder, "audit m.vmf --sarif -").1).unwrap();
    let rules = sarif["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap();
    let help = &rules.iter().find(|each| each["id"] == "no_hatch").unwrap()["help"]["markdown"];
    assert!(
        ["means", "why", "fix"]
            .iter()
            .all(|part| help.as_str().unwrap().contains(rule[part].as_str().unwrap()))
    );
}
