use super::*;
use crate::{Metric, Policy};

const FILE: &str = r#"
"navwise"
{
    "defaults" { "min_distance" "1" "forward_range" "11" }
    "missions"
    {
        "*_expert*" { "min_distance" "6" }
    }
    "maps"
    {
        "mvm_decoy"  { "min_distance" "4" }
        "mvm_de*"    { "min_distance" "3" }  // Beats the next, which is shorter.
        "mvm_*"      { "min_distance" "2" "policy" "lists" }
    }
}
"#;

fn min_distance(map: &str, mission: &str, input: &[(&str, &str)]) -> f32 {
    SettingsFile::parse(FILE.as_bytes()).unwrap().resolve(map, mission, input).unwrap().nests.min_distance
}

fn refusal(text: &str) -> String {
    SettingsFile::parse(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn the_defaults_are_those_of_the_game() {
    let nests = SettingsFile::default().resolve("any", "any", &[]).unwrap().nests;
    assert_eq!((nests.forward_range, nests.backward_range, nests.min_distance), (0.0, 3000.0, 1300.0));
    assert_eq!(
        (nests.policy, nests.metric_in_use(), nests.teleport_ahead),
        (Policy::Nearest, Metric::Route, true)
    );
}

#[test]
fn the_most_specific_section_wins_wherever_it_stands() {
    assert_eq!(
        ["pl_upward", "mvm_rottenburg", "mvm_deep", "MVM_Decoy"].map(|map| min_distance(map, "", &[])),
        [1.0, 2.0, 3.0, 4.0]
    );
    let nests = SettingsFile::parse(FILE.as_bytes()).unwrap().resolve("mvm_decoy", "", &[]).unwrap().nests;
    assert_eq!(
        (nests.policy, nests.forward_range),
        (Policy::Lists, 11.0),
        "weaker sections still give their other keys"
    );
}

#[test]
fn input_beats_the_map_and_yields_to_the_mission() {
    let input = [("min_distance", "5")];
    assert_eq!(min_distance("mvm_decoy", "mvm_decoy_advanced", &input), 5.0);
    assert_eq!(min_distance("mvm_decoy", "scripts/population/mvm_decoy_expert1.pop", &input), 6.0);
}

#[test]
fn folders_and_workshop_suffixes_are_no_part_of_a_name() {
    for map in ["workshop/mvm_decoy.ugc12345", r"C:\tf\maps\mvm_decoy.bsp.bz2"] {
        assert_eq!(min_distance(map, "", &[]), 4.0, "{map}");
    }
}

#[test]
fn a_file_as_people_save_it_reads_like_the_clean_one() {
    let clean = SettingsFile::parse(FILE.as_bytes()).unwrap().resolve("mvm_decoy", "", &[]);
    let crlf = FILE.replace('\n', "\r\n");
    let notepad = [0xFF, 0xFE].into_iter().chain(crlf.encode_utf16().flat_map(u16::to_le_bytes));
    let variants = [
        notepad.collect(),
        [b"\xEF\xBB\xBF", FILE.as_bytes()].concat(),
        [b"// caf\xE9\n", FILE.as_bytes()].concat(),
        FILE.to_uppercase().into_bytes(),
        FILE.replace('"', "").into_bytes(),
    ];
    for bytes in variants {
        assert_eq!(SettingsFile::parse(&bytes).unwrap().resolve("mvm_decoy", "", &[]), clean);
    }
}

#[test]
fn a_misspelt_key_is_named_with_its_line_and_the_likely_key_even_for_another_map() {
    assert_eq!(
        refusal("maps\n{\n other { min_distanse 5 }\n}"),
        "line 3, column 10: unknown setting \"min_distanse\"; did you mean \"min_distance\"?"
    );
    assert!(refusal("navwise { mpas { } }").contains("did you mean \"maps\"?"));
    assert!(
        refusal("defaults { tf_bot_engineer_mvm_sentry_hint_bomb_forward_range 5 }")
            .contains("\"forward_range\"?")
    );
}

#[test]
fn bad_values_and_misplaced_keys_name_their_cause() {
    for (text, cause) in [
        ("defaults { policy best }", "policy: \"best\" is not one of: nearest, lists, stock"),
        ("defaults { min_distance \"1,5\" }", "comma"),
        ("defaults { min_distance nan }", "min_distance: \"nan\""),
        ("defaults { move_up_delay -1 }", "move_up_delay: -1 is not from 0 to"),
        ("defaults { policy lists policy stock }", "set twice"),
        ("navwise { policy lists }", "belongs inside \"defaults\""),
        ("maps { policy lists }", "must be followed by a block"),
        ("maps { a { b { } } }", "brace missing"),
        ("navwise { version 2 }", "version 1, not 2"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
    assert!(matches!(SettingsFile::parse(&vec![b' '; MAX_BYTES + 1]), Err(Error::Limit { .. })));
}

#[test]
fn every_key_is_unique_and_takes_the_text_it_gives() {
    let (defaults, mut copy) = (Settings::default(), Settings::default());
    let mut seen = std::collections::BTreeSet::new();
    for (key, help) in defaults.keys() {
        assert!(seen.insert(key) && !help.is_empty(), "{key}");
        copy.set(key, &defaults.get(key).unwrap()).unwrap();
    }
    assert_eq!(copy, defaults);
}
