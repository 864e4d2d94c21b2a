//! The options, on maps whose answers can be worked out by eye.

use std::collections::BTreeSet;

use serde_json::json;

use crate::{corridor, folder_with, json, navwise, succeed, verdicts};

#[test]
fn each_option_changes_the_verdicts_it_should() {
    let folder = folder_with(&corridor(), &[]);
    for (options, expected) in [
        ("", "ahead too_close free behind"),
        ("--forward-range 1001 --min-distance 1000", "free free free behind"),
        ("--forward-range -1500 --backward-range 6001", "ahead ahead free free"),
        ("--stale B --occupied c --disable d", "ahead stale occupied disabled"),
        ("--disable ? --enable-all", "disabled disabled disabled disabled"),
        ("--block 4 --policy nearest", "ahead too_close free no_route"),
        ("--block 4", "ahead too_close free behind"),
        ("--hatch -4000,0,0 --min-distance 0", "free ahead ahead free"),
    ] {
        let answer = json(&folder, &format!("nests m.vmf --bomb -2000,0,0 {options}"));
        assert_eq!(verdicts(&answer), expected, "{options}");
    }
}

#[test]
fn the_nearest_of_several_bombs_leads_and_the_maps_own_counts_only_without_any() {
    let folder = folder_with(&corridor(), &[]);
    for (bombs, front) in
        [("", 9000.0), ("--bomb -7000,0,0 -5000,0,0", 5000.0), ("--bomb=-3000,0,0 --bomb -6000,0,0", 3000.0)]
    {
        assert_eq!(json(&folder, &format!("nests m.nav {bombs}"))["front"], front);
    }
    assert!(succeed(&folder, "nests m.nav --bomb 0,5000,0").1.contains("0,5000,0 is ignored"));
}

#[test]
fn no_nest_is_an_ordinary_answer_with_its_reason() {
    let folder = folder_with(&corridor(), &[]);
    let answer = json(&folder, "nests m.vmf");
    assert_eq!((&answer["chosen"], &answer["reason"]), (&json!(null), &json!("out_of_band")));
    assert!(json(&folder, "nests m.vmf --engineer walk")["chosen"].is_u64());
    assert!(succeed(&folder, "nests m.vmf --policy nearest").0.contains("takes c (nest 2)"));
    assert!(
        succeed(&folder, "nests m.vmf --policy nearest --set teleport_ahead=off").0.contains("gets no nest")
    );
}

#[test]
fn a_seed_fixes_the_draw() {
    let folder = folder_with(&corridor(), &[]);
    let draw = |seed| json(&folder, &format!("nests m.vmf --policy lists --seed {seed}"))["chosen"].as_u64();
    assert_eq!(draw(5), draw(5));
    assert!((0..8).map(draw).collect::<BTreeSet<_>>().len() > 1);
}

#[test]
fn options_beat_mission_sections_then_pop_keys_then_map_sections() {
    let config = b"maps { m { backward_range 500 } } missions { m_hard { backward_range 1500 } }";
    let pop = b"#base gone.pop\nWaveSchedule { SentryHintBombBackwardRange 2500 [$SIGSEGV] }";
    let folder = folder_with(&corridor(), &[("n.cfg", config), ("m_easy.pop", pop), ("m_hard.pop", pop)]);
    for (options, far_end) in [
        ("", 9500),
        ("--mission m_easy.pop", 11500),
        ("--mission m_hard.pop", 10500),
        ("--mission m_hard.pop --backward-range 7", 9007),
    ] {
        let (text, notes) = succeed(&folder, &format!("nests m.vmf --config n.cfg {options}"));
        assert!(text.contains(&format!("from 9000 to {far_end}.")), "{options}: {text}");
        assert_eq!(notes.contains("#base gone.pop was not found"), !options.is_empty());
    }
}

#[test]
fn a_map_whose_nests_all_start_disabled_gets_a_hint() {
    let mut map = corridor();
    map.entities.iter_mut().for_each(|entity| entity.enabled = false);
    let folder = folder_with(&map, &[]);
    assert!(succeed(&folder, "nests m.vmf").1.contains("--mission"));
    assert_eq!(succeed(&folder, "nests m.vmf --enable-all").1, "");
    assert_eq!(json(&folder, "nests m.vmf --enable c --policy nearest")["chosen"], 2);
}

#[test]
fn a_bare_mesh_works_with_a_hatch_and_unreachable_is_null() {
    let folder = folder_with(&corridor(), &[("bare.nav", &corridor().to_nav().unwrap())]);
    let answer = json(&folder, "distances bare.nav --hatch -9000,0,0 --block 3");
    assert_eq!(answer["hatch_area"], 1);
    assert_eq!(answer["areas"][1], json!({"id": 2, "distance": 1000.0}));
    assert_eq!(answer["areas"][3], json!({"id": 4, "distance": null}));
    assert_eq!(json(&folder, "info bare.nav --entities m.vmf")["entities"]["nests"], 4);
}

#[test]
fn the_demo_shows_the_games_faults_on_the_map_that_it_writes() {
    let folder = tempfile::tempdir().unwrap();
    let walk = json(&folder, "demo --write out");
    let steps = walk["steps"].as_array().unwrap();
    assert!(steps.iter().any(|step| step["picks"]["stock"].is_null()));
    assert!(
        steps.iter().all(|step| step["picks"]["nearest"].is_object() && step["picks"]["lists"].is_object())
    );
    assert!(steps[0]["stock"].as_f64().unwrap() < steps[0]["route"].as_f64().unwrap() - 1000.0);
    assert_eq!(json(&folder, "nests out/mvm_demo.vmf")["front"], steps[0]["stock"]);
    assert!(succeed(&folder, "demo").0.contains("NO NEST"));
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let mut map = corridor();
    map.nest("x\x1b[2J\x07", navwise_core::Vec3::ZERO);
    let text = succeed(&folder_with(&map, &[]), "nests m.vmf").0;
    assert!(text.contains("[2J") && !text.contains(['\x1b', '\x07']));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = folder_with(&corridor(), &[]);
    for line in ["distances m.vmf", "nests m.vmf --json", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = navwise(&folder, line).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]), "{line}");
    }
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    for command in ["", "info", "distances", "nests", "demo"] {
        assert!(succeed(".", &format!("{command} --help")).0.contains("Examples:\n  navwise "));
    }
    assert!(succeed(".", "completions zsh").0.contains("--enable-all"));
}
