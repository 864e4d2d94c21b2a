//! No command destroys a file, leaves half of one, or lets a name act on the terminal.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::{assert_refused, corridor, folder_with, json, navwise, succeed};

/// The name and the contents of all that a folder holds.
fn contents(folder: &TempDir) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut files: Vec<_> = entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap_or_default()))
        .collect();
    files.sort();
    files
}

/// Runs a command that no file can grow past `blocks` of 512 bytes under, as on a disk that fills up.
#[track_caller]
fn assert_fails_cleanly(folder: &TempDir, blocks: u64, line: &str) {
    let before = contents(folder);
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}");
    let mut shell = Command::new("sh");
    let output =
        shell.current_dir(folder).args(["-c", &script, env!("CARGO_BIN_EXE_navwise")]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"), "{line}: {output:?}");
    assert!(contents(folder) == before, "{line} changed the folder");
}

/// A folder with the corridor and the replay of release 0.1.
fn folder_with_replay() -> TempDir {
    let folder = folder_with(&corridor(), &[]);
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/compat/v0.1");
    for name in ["replay.json", "replay.npy", "replay.slots1.npy"] {
        fs::copy(released.join(name), folder.path().join(name)).unwrap();
    }
    folder
}

#[test]
fn a_full_disk_leaves_the_folder_as_it_was_and_the_retry_works() {
    let folder = folder_with_replay();
    succeed(&folder, "report m.vmf");
    for line in [
        "report m.vmf",
        "demo --write .",
        "replay replay.npy --repair new.npy",
        "replay replay.npy --csv new.csv",
    ] {
        assert_fails_cleanly(&folder, 2, line);
        succeed(&folder, line);
    }
    assert_eq!(json(&folder, "replay new.npy"), json(&folder, "replay replay.npy"));
}

#[test]
fn a_repair_touches_no_file_but_its_own() {
    let folder = folder_with_replay();
    for name in ["whole.tmp", "whole.slots1.tmp", "taken.json"] {
        fs::write(folder.path().join(name), "mine").unwrap();
    }
    let before = contents(&folder);
    assert_refused(&folder, "replay replay.npy --repair taken.npy", "taken.json exists");
    assert!(contents(&folder) == before);
    succeed(&folder, "replay replay.npy --repair whole.npy");
    assert!(before.iter().all(|file| contents(&folder).contains(file)));
}

#[test]
fn a_report_is_never_written_onto_an_input_or_through_a_link_to_another_kind_of_file() {
    let folder = folder_with(&corridor(), &[("notes.txt", b"mine"), ("settings.html", b"defaults { }")]);
    symlink("m.nav", folder.path().join("mesh.html")).unwrap();
    symlink("notes.txt", folder.path().join("notes.html")).unwrap();
    let before = contents(&folder);
    assert_refused(&folder, "report m.vmf -o mesh.html", "is an input");
    assert_refused(&folder, "report m.vmf -o notes.html", "is not an .html");
    assert_refused(&folder, "report m.vmf --config settings.html -o settings.html", "is an input");
    assert!(contents(&folder) == before);
}

#[test]
fn a_report_keeps_the_link_and_the_permissions_of_the_page_that_it_replaces() {
    let folder = folder_with(&corridor(), &[("served.html", b"old")]);
    let [served, link] = ["served.html", "link.html"].map(|name| folder.path().join(name));
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    succeed(&folder, "report m.vmf");
    assert_eq!(mode(&folder.path().join("m.html")), mode(&served));

    fs::set_permissions(&served, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&served, &link).unwrap();
    succeed(&folder, "report m.vmf -o link.html");
    assert!(link.is_symlink() && fs::read_to_string(&served).unwrap().contains("<script"));
    assert_eq!(mode(&served), 0o640);
    assert!(succeed(&folder, "report m.vmf -o /dev/stdout").0.contains("<script"));
}

#[test]
fn control_characters_in_a_files_name_stay_text() {
    const NAME: &str = "m\nFORGED\x1b[2J\u{9b}\x7f\u{202e}";
    let folder = tempfile::tempdir().unwrap();
    corridor().write(folder.path(), NAME).unwrap();
    for command in ["info", "nests", "audit", "report", "tune", "distances --hatch 0,9999,0"] {
        for form in ["", "--json"] {
            let mut run = navwise(&folder, &format!("{command} {form}"));
            let output = run.arg(format!("{NAME}.vmf")).output().unwrap();
            let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            let is_raw = text.contains("\nFORGED") || text.contains(['\x1b', '\u{9b}', '\x7f', '\u{202e}']);
            assert!(!is_raw, "{command} {form}: {text:?}");
        }
    }
    let output = navwise(&folder, "info --json").arg(format!("{NAME}.vmf")).output().unwrap();
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["map"], NAME);
}

#[test]
fn a_report_reads_every_journal_of_its_map_in_a_folder() {
    let journal = b"kind,setpos,team\nstuck,setpos -1000 0 0,3\n";
    let names = ["journal-m.csv", "journal-maps%2fm%2ebsp.csv", "journal-other.csv"];
    let folder = folder_with(&corridor(), &names.map(|name| (name, &journal[..])));
    assert!(succeed(&folder, "report m.vmf --journal . -o /dev/stdout").0.contains("Journal entries: 2."));
}

#[cfg(target_os = "linux")]
#[test]
fn a_folders_maps_are_told_apart_by_bytes_that_are_not_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let folder = tempfile::tempdir().unwrap();
    for name in [b"caf\xe8", b"caf\xe9"] {
        let path = folder.path().join(std::ffi::OsStr::from_bytes(name));
        fs::write(path.with_extension("nav"), corridor().to_nav().unwrap()).unwrap();
        fs::write(path.with_extension("vmf"), corridor().to_vmf()).unwrap();
    }
    let text = String::from_utf8(navwise(&folder, "audit .").output().unwrap().stdout).unwrap();
    assert!(text.contains("cafè") && text.contains("café"), "{text}");
}
