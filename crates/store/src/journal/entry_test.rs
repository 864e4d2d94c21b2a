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
fn a_missions_name_is_bare_and_neither_formula_nor_field_nor_line() {
    for (mission, written) in
        [("=A1,\"x\";\ndeath", "_A1__x___death"), ("scripts/population/mvm_a.pop", "mvm_a")]
    {
        let entry = Entry { mission: mission.into(), ..entry(IncidentKind::Stuck, 0) };
        assert_eq!(entry.to_string().split(',').nth(4), Some(written));
    }
}

#[test]
fn a_clock_gone_wild_still_gives_a_line() {
    let entry = Entry { time: Some(u64::MAX), ..entry(IncidentKind::Stuck, 0) };
    assert!(entry.to_string().ends_with(",9999-12-31T23:59:59Z\n"));
}

#[test]
fn a_time_reads_as_pandas_rewrites_it_and_an_ambiguous_one_is_not_guessed() {
    for time in ["2023-11-14 22:13:20+00:00", "2023-11-14T23:13:20.000+01:00", "2023-11-14 22:13:20"] {
        assert_eq!(parse_time(time), Some(1_700_000_000), "{time}");
    }
    assert_eq!(parse_time("1/2/2023 22:13"), None);
}
