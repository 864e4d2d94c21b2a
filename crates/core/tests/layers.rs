//! Keeps core's modules in one-way layers. The layers are the groups of `mod` lines in `src/lib.rs`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Uses = BTreeMap<String, BTreeSet<String>>;

fn source() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each module with the number of its layer.
fn layers() -> BTreeMap<String, usize> {
    let lib = fs::read_to_string(source().join("lib.rs")).unwrap();
    let mut layers = BTreeMap::new();
    for (layer, group) in lib.split("// Layer: ").skip(1).enumerate() {
        for line in group.lines().take_while(|line| !line.is_empty()) {
            if let Some(name) = line.trim_start_matches("pub ").strip_prefix("mod ") {
                layers.insert(name.trim_end_matches(';').to_owned(), layer);
            }
        }
    }
    layers
}

/// The words that follow `crate::` in the code of a file or folder, tests and comments aside.
fn used_by(path: &Path, found: &mut BTreeSet<String>) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| used_by(&entry.unwrap().path(), found));
    }
    let name = path.file_name().unwrap().to_str().unwrap();
    if name.ends_with("_test.rs") || name == "test_support.rs" {
        return;
    }
    let text = fs::read_to_string(path).unwrap();
    for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let word = |rest: &str| rest.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
        found.extend(line.split("crate::").skip(1).map(word));
    }
}

fn uses() -> Uses {
    let of = |module: String| {
        let (folder, mut found) = (source().join(&module), BTreeSet::new());
        used_by(&if folder.is_dir() { folder } else { folder.with_extension("rs") }, &mut found);
        found.remove(&module);
        (module, found)
    };
    layers().into_keys().map(of).collect()
}

/// The modules that are in a circle or use one.
fn in_circles(mut uses: Uses) -> Vec<String> {
    while let Some(leaf) = uses.iter().find(|(_, used)| used.iter().all(|name| !uses.contains_key(name))) {
        let leaf = leaf.0.clone();
        uses.remove(&leaf);
    }
    uses.into_keys().collect()
}

#[test]
fn every_module_is_in_a_layer() {
    let stem = |entry: std::io::Result<fs::DirEntry>| {
        entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned()
    };
    let files = fs::read_dir(source()).unwrap().map(stem);
    let modules = files.filter(|name| !name.ends_with("_test") && name != "lib" && name != "testing");
    assert_eq!(modules.collect::<BTreeSet<_>>(), layers().into_keys().collect());
}

#[test]
fn no_module_uses_a_higher_layer() {
    let layers = layers();
    for (module, used) in uses() {
        for name in used {
            // A name that the crate's root exports would hide the module that it comes from.
            let layer = layers
                .get(&name)
                .unwrap_or_else(|| panic!("{module} must import crate::{name} from its module"));
            assert!(*layer <= layers[&module], "{module} uses {name}, which is in a higher layer");
        }
    }
}

#[test]
fn no_modules_use_each_other_in_a_circle() {
    let mut uses = uses();
    assert_eq!(in_circles(uses.clone()), [""; 0]);
    uses.get_mut("path").unwrap().insert("goal".into());
    assert!(in_circles(uses).contains(&"path".to_owned()), "the check must see a planted circle");
}
