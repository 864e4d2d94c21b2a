use super::*;

#[test]
fn a_slip_finds_its_key_and_a_stranger_finds_none() {
    let keys = ["forward_range", "backward_range", "policy"];
    assert_eq!(did_you_mean("Backwards_Range", keys), Some("backward_range"));
    assert_eq!(did_you_mean("polciy", keys), Some("policy"));
    assert_eq!(did_you_mean("colour", keys), None);
    assert_eq!(did_you_mean("x", [""]), None, "most entities have no name");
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

#[test]
fn a_bare_name_has_no_folder_workshop_number_or_extension() {
    for path in ["workshop/mvm_é_v1.2.ugc123", r" C:\tf\maps\mvm_é_v1.2.BSP.bz2 ", " mvm_é_v1.2.pop"] {
        assert_eq!(bare_name(path), "mvm_é_v1.2");
    }
    assert_eq!(bare_name(&b"maps/caf\xe9.ugc1.nav"[..]), b"caf\xe9");
    assert_eq!(bare_name(""), "");
}
