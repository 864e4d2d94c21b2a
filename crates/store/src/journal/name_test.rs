use super::*;

#[test]
fn a_journal_is_named_after_the_bare_map() {
    for map in ["MvM_Demo", "maps/mvm_demo.bsp", "workshop/mvm_demo.ugc123"] {
        assert_eq!(file_name(map), "journal-mvm_demo.csv");
    }
}

#[test]
fn a_maps_name_never_leaves_the_folder() {
    assert_ne!(file_name("a b"), file_name("a_b"));
    for map in ["../../cfg/server", "/root", "C:\\x", "C:x", "..", "", "nul", "a\0b", "é", &"é".repeat(999)]
    {
        let name = file_name(map);
        let stem = name.strip_suffix(".csv").unwrap();
        assert!(stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_%".contains(&byte)), "{name}");
        assert!(name.starts_with("journal-") && name.len() < 255, "{name}");
    }
}

#[test]
fn journals_that_were_named_after_a_path_are_found_too() {
    let folder = tempfile::tempdir().unwrap();
    let own = [
        "journal-maps%2fmvm_demo%2ebsp.csv",
        "journal-mvm_demo.csv",
        "journal-workshop%2fmvm_demo%2eugc1.csv",
    ];
    let others = ["journal-mvm_demo_b2.csv", "journal-mvm_demo.saved1.csv", "journal-mvm_demo.bak"];
    own.iter().chain(&others).for_each(|name| std::fs::write(folder.path().join(name), "").unwrap());
    assert_eq!(files_in(folder.path(), "mvm_demo").unwrap(), own.map(|name| folder.path().join(name)));
}
