use super::*;

#[test]
fn a_slip_finds_its_key_and_a_stranger_finds_none() {
    let keys = ["forward_range", "backward_range", "policy"];
    assert_eq!(did_you_mean("Backwards_Range", keys), Some("backward_range"));
    assert_eq!(did_you_mean("polciy", keys), Some("policy"));
    assert_eq!(did_you_mean("colour", keys), None);
}

#[test]
fn wildcards_match_the_whole_name_in_any_case() {
    for (pattern, name, expected) in [
        ("mvm_*", "MVM_Decoy", true),
        ("*", "", true),
        ("*_rc?", "mvm_rc_rc2", true),
        ("a*b*c", "abbcbc", true),
        ("caf?", "café", true),
        ("mvm_decoy", "mvm_decoy_b1", false),
        ("*_rc?", "mvm_rc", false),
        ("", "a", false),
    ] {
        assert_eq!(wildcard_match(pattern, name), expected, "{pattern} on {name}");
    }
}

#[test]
fn many_stars_do_not_take_exponential_time() {
    assert!(!wildcard_match(&format!("{}b", "*a".repeat(100)), &"a".repeat(1000)));
}
