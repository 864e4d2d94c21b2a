//! `info`, `distances`, `nests` and `demo`, run as a user runs them.

mod bad_input;
#[cfg(unix)]
mod outputs;
mod real;
mod synthetic;

use std::path::Path;
use std::process::{Command, Output};

use navwise_core::Vec3;
use navwise_maps::MapBuilder;
use serde_json::Value;
use tempfile::TempDir;

/// `line` is split at spaces.
fn navwise(folder: &(impl AsRef<Path> + ?Sized), line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_navwise"));
    command.current_dir(folder).args(line.split_whitespace());
    command
}

#[track_caller]
fn succeed(folder: &(impl AsRef<Path> + ?Sized), line: &str) -> (String, String) {
    let Output { status, stdout, stderr } = navwise(folder, line).output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(status.success(), "{line}: {stderr}");
    (stdout, stderr)
}

#[track_caller]
fn json(folder: &(impl AsRef<Path> + ?Sized), line: &str) -> Value {
    serde_json::from_str(&succeed(folder, &format!("{line} --json")).0).unwrap()
}

#[track_caller]
fn assert_refused(folder: &(impl AsRef<Path> + ?Sized), line: &str, cause: &str) {
    let output = navwise(folder, line).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &[][..]), "{line}: {message}");
    assert!(message.contains(cause), "{line}: expected {cause:?} in: {message}");
}

fn verdicts(answer: &Value) -> String {
    let nests = answer["nests"].as_array().unwrap();
    nests.iter().map(|nest| nest["verdict"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// Ten areas that run from the hatch at x = 0 toward negative x, so that a distance is -x.
/// The nests `a`, `b`, `c` and `d` lie at 1000, 3000, 4000 and 8000, and the map's bomb at 9000.
fn corridor() -> MapBuilder {
    let mut map = MapBuilder::default();
    map.grid(Vec3::new(-9500.0, -500.0, 0.0), 10, 1, 1000.0);
    map.hatch(Vec3::ZERO);
    map.bomb(Vec3::X * -9000.0);
    for (name, distance) in [("a", 1000.0), ("b", 3000.0), ("c", 4000.0), ("d", 8000.0)] {
        map.nest(name, Vec3::X * -distance);
    }
    map
}

/// A folder that holds `map` as `m.vmf` and `m.nav`, and `files`.
fn folder_with(map: &MapBuilder, files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    map.write(folder.path(), "m").unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    folder
}
