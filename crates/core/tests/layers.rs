//! Keeps core's modules in one-way layers. The layers are the groups of `mod` lines in `src/lib.rs`.
//! Within a module, no two files import each other.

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

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// A file without its comments; nothing for a file of tests.
fn code_of(path: &Path) -> String {
    let name = path.file_name().unwrap().to_str().unwrap();
    if name.ends_with("_test.rs") || name == "test_support.rs" {
        return String::new();
    }
    let text = fs::read_to_string(path).unwrap();
    Vec::from_iter(text.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n")
}

/// The words that follow `crate::` in the code of a file or folder, tests and comments aside.
fn used_by(path: &Path, found: &mut BTreeSet<String>) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| used_by(&entry.unwrap().path(), found));
    }
    let word = |rest: &str| rest.chars().take_while(|&c| is_in_word(c)).collect();
    found.extend(code_of(path).split("crate::").skip(1).map(word));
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

/// The words of each path that follows `prefix` in some code: the first of a plain path, and all of a `{...}` group.
fn named_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(prefix).skip(1).flat_map(|rest| {
        let end = if rest.starts_with('{') { rest.find('}') } else { rest.find(|c| !is_in_word(c)) };
        rest[..end.unwrap_or(0)].split(|c| !is_in_word(c)).filter(|word| !word.is_empty())
    })
}

/// For each file in a module's folder, the others there that it imports, by their own name or through a name
/// that `mod.rs` passes on. `mod.rs` itself is left out, as it both declares the others and holds what they share.
fn sibling_uses(folder: &Path) -> Uses {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = Vec::from_iter(entries.filter(|path| path.is_file()));
    let stem = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let root = code_of(&folder.join("mod.rs"));
    let mut homes = BTreeMap::new();
    for name in paths.iter().map(|path| stem(path)) {
        let prefix = format!("use {name}::");
        homes.extend(named_after(&root, &prefix).map(|item| (item.to_owned(), name.clone())));
        homes.insert(name.clone(), name);
    }
    let from_root = format!("crate::{}::", stem(folder));
    let uses = |path: &Path| {
        let code = code_of(path);
        let names = named_after(&code, "super::").chain(named_after(&code, &from_root));
        names.filter_map(|name| homes.get(name).cloned()).filter(|home| *home != stem(path)).collect()
    };
    paths.iter().filter(|path| stem(path) != "mod").map(|path| (stem(path), uses(path))).collect()
}

fn mutual_pairs(uses: &Uses) -> Vec<String> {
    let pairs = uses.iter().flat_map(|(file, used)| used.iter().map(move |other| (file, other)));
    let mutual = pairs.filter(|&(file, other)| file < other && uses[other].contains(file));
    mutual.map(|(file, other)| format!("{file} and {other}")).collect()
}

#[test]
fn no_two_files_import_each_other() {
    let (mut folders, mut found) = (vec![source()], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(
            fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).filter(|it| it.is_dir()),
        );
        if folder.join("mod.rs").exists() {
            let pairs = mutual_pairs(&sibling_uses(&folder));
            found.extend(pairs.iter().map(|pair| format!("{}: {pair}", folder.display())));
        }
    }
    assert_eq!(found, [""; 0]);

    let mut uses = sibling_uses(&source().join("path"));
    uses.get_mut("request").unwrap().insert("query".into());
    assert_eq!(mutual_pairs(&uses), ["query and request"], "the check must see a planted pair");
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
