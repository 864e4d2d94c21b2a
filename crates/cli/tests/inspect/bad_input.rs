//! Bad input exits with 2, prints no result, and names the file and the cause.

use navwise_maps::Kind;

use crate::{assert_refused, corridor, folder_with, json, succeed};

#[test]
fn bad_files_are_named_with_their_cause() {
    let (nav, vmf) = (corridor().to_nav().unwrap(), corridor().to_vmf());
    let files = [
        ("cut.nav", &nav[..nav.len() / 2]),
        ("cut.vmf", &vmf.as_bytes()[..vmf.rfind('}').unwrap()]),
        ("empty.bsp", b""),
        ("page.bsp", b"<html>404</html>"),
        ("lonely.vmf", vmf.as_bytes()),
        ("bare.nav", &nav),
        ("slip.cfg", b"defaults\n{\n  min_distanse 900\n}"),
    ];
    let folder = folder_with(&corridor(), &files);
    for (line, cause) in [
        ("info gone.bsp", "gone.bsp: no such file"),
        ("info .", "a folder"),
        ("info empty.bsp", "empty.bsp: the file is empty"),
        ("info page.bsp", "page.bsp: this is not a Source map: it is a web page"),
        ("info m.vmf --nav cut.nav --json", "cut.nav: "),
        ("info m.nav --entities m.nav", "m.nav: this is a mesh"),
        ("info cut.vmf", "never closed"),
        ("info lonely.vmf", "no mesh was found at lonely.nav"),
        ("info m.vmf --game-dir gone", "gone: no such game folder"),
        ("distances bare.nav", "no entities were found at bare.bsp"),
        ("nests m.vmf --config slip.cfg", "slip.cfg: line 3, column 3"),
        ("nests m.vmf --config slip.cfg", "did you mean \"min_distance\""),
        ("nests m.vmf --config gone.cfg", "gone.cfg"),
        ("nests m.vmf --mission gone.pop", "no mission was found at gone.pop"),
        ("demo --write m.vmf", "cannot create m.vmf"),
    ] {
        assert_refused(&folder, line, cause);
    }
}

#[test]
fn bad_options_are_named_with_their_cause() {
    let folder = folder_with(&corridor(), &[]);
    for (options, cause) in [
        ("--bomb 1,nan,3", "finite"),
        ("--bomb 1,2", "X,Y,Z"),
        ("--min-distance 1300,5", "decimal comma"),
        ("--policy best", "nearest, lists, stock"),
        ("--stale aa", "did you mean \"a\""),
        ("--enable nothing", "\"nothing\""),
        ("--block 99", "no area 99"),
        ("--set policy", "KEY=VALUE"),
        ("--hatch 0,5000,0", "off the mesh"),
    ] {
        assert_refused(&folder, &format!("nests m.vmf {options}"), cause);
    }
}

#[test]
fn no_hatch_is_an_error_and_no_nests_an_outcome() {
    let without = |kind| {
        let mut map = corridor();
        map.entities.retain(|entity| entity.kind != kind);
        folder_with(&map, &[])
    };
    assert_refused(&without(Kind::CaptureZone), "distances m.vmf", "no func_capturezone");
    assert_eq!(json(&without(Kind::Nest), "nests m.vmf")["reason"], "no_nests");
}

#[test]
fn the_demo_does_not_overwrite_an_edited_map() {
    let folder = folder_with(&corridor(), &[("mvm_demo.vmf", &b"mine"[..])]);
    assert_refused(&folder, "demo --write .", "mvm_demo.vmf exists");
    assert_eq!(std::fs::read(folder.path().join("mvm_demo.vmf")).unwrap(), b"mine");
    (0..2).for_each(|_| drop(succeed(&folder, "demo --write again")));
}

#[test]
fn settings_that_name_a_metric_or_another_mesh_are_not_ignored() {
    let folder = folder_with(&corridor(), &[]);
    assert_eq!(json(&folder, "distances m.vmf --set metric=stock")["metric"], "stock");
    assert!(succeed(&folder, "distances m.vmf --set nav_file=other").1.contains("--nav"));
    assert!(!succeed(&folder, "distances m.vmf --set nav_file=M.nav").1.contains("--nav"));
}

#[test]
fn a_settings_file_that_sets_nothing_gets_a_note() {
    let files =
        [("empty.cfg", &b""[..]), ("remark.cfg", b"// Later."), ("set.cfg", b"defaults { policy lists }")];
    let folder = folder_with(&corridor(), &files);
    for (name, _) in files {
        let notes = succeed(&folder, &format!("nests m.vmf --config {name}")).1;
        assert_eq!(notes.contains(&format!("{name} holds no settings")), name != "set.cfg", "{notes}");
    }
}
