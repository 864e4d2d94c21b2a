use navwise_core::Vec3;
use navwise_core::watch::IncidentKind;

use super::*;
use crate::journal::test_support::entry;

#[test]
fn a_line_holds_a_command_that_lands_the_mapper_above_the_floor() {
    let mut entry = entry(IncidentKind::GiveUp, 0);
    entry.incident.position = Vec3::new(-87.4, 1937.6, 418.03);
    assert_eq!(entry.to_string(), "give_up,setpos -87 1938 419,1,3,mvm_demo_advanced,2023-11-14T22:13:20Z\n");
}

#[test]
fn a_missions_name_is_neither_formula_nor_field_nor_line() {
    let entry = Entry { mission: "=A1,\"x\";\ndeath".into(), ..entry(IncidentKind::Stuck, 0) };
    assert_eq!(Entry::parse(&entry.to_string()).unwrap().mission, "_A1__x___death");
}

#[test]
fn a_clock_gone_wild_still_gives_a_line() {
    let entry = Entry { time: u64::MAX, ..entry(IncidentKind::Stuck, 0) };
    assert!(entry.to_string().ends_with(",9999-12-31T23:59:59Z\n"));
}

#[test]
fn a_maps_name_never_leaves_the_folder() {
    assert_eq!(file_name("MvM_Decoy"), "journal-mvm_decoy.csv");
    assert_ne!(file_name("a/b"), file_name("a_b"));
    for map in ["../../cfg/server", "/root", "C:\\x", "..", "", "nul", "a\0b", "é", &"/".repeat(999)] {
        let name = file_name(map);
        let stem = name.strip_suffix(".csv").unwrap();
        assert!(stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_%".contains(&byte)), "{name}");
        assert!(name.starts_with("journal-") && name.len() < 255, "{name}");
    }
}
