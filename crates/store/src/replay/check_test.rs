use std::fs;
use std::path::{Path, PathBuf};

use navwise_core::observe::{Block, Schema};
use tempfile::{TempDir, tempdir};

use crate::replay::frame::Part;
use crate::replay::test_support::*;
use crate::replay::*;

fn five_seconds(settings: &str) -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let mut game = Game::new(settings);
    let path = game.record(game.offline(folder.path()), 5);
    (folder, path)
}

fn edit(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

fn replace(path: &Path, old: &str, new: &str) {
    edit(path, |bytes| {
        let at = bytes.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
        bytes.splice(at..at + old.len(), new.bytes());
    });
}

fn damage(path: &Path) -> Vec<Damage> {
    Replay::open(path).unwrap().check().unwrap().damage
}

/// The seconds in a repaired copy, which must be sound and leave the original alone.
fn repaired(path: &Path) -> Vec<u32> {
    let (before, copy) = (fs::read(path).unwrap(), path.with_file_name("repaired.npy"));
    Replay::open(path).unwrap().repair(&copy).unwrap();
    assert_eq!(fs::read(path).unwrap(), before);
    assert_eq!(damage(&copy), []);
    seconds_in(&copy)
}

#[test]
fn a_repair_saves_the_whole_frames_of_a_torn_end() {
    let (_folder, path) = five_seconds("");
    replace(&path, " 5,)", " 2,)");
    edit(&path, |bytes| bytes.truncate(bytes.len() - 4));
    assert_eq!(seconds_in(&path), [1, 2]);
    assert_eq!(
        damage(&path),
        [Damage::TornEnd { path: path.clone(), whole_frames: 2, stray_bytes: ROW_BYTES - 4 }]
    );
    assert_eq!(repaired(&path), [1, 2, 3, 4]);
}

#[test]
fn a_count_that_lies_is_not_believed() {
    let (_folder, path) = five_seconds("");
    replace(&path, &format!("{:>20},)", 5), &format!("{},)", u64::MAX));
    assert_eq!(damage(&path), [Damage::CutShort { path: path.clone(), present: 5, counted: u64::MAX }]);
    assert_eq!(repaired(&path), [1, 2, 3, 4, 5]);
}

#[test]
fn a_repair_leaves_out_zeroed_and_garbled_frames() {
    let (_folder, path) = five_seconds("");
    edit(&path, |bytes| {
        let (end, row) = (bytes.len(), ROW_BYTES as usize);
        bytes[end - 4 * row..end - 3 * row].fill(0xff);
        bytes[end - row..].fill(0);
    });
    assert_eq!(damage(&path), [Damage::BadFrames { count: 2, first: 1, cause: "a number is not finite" }]);
    assert_eq!(repaired(&path), [1, 3, 4]);
}

#[test]
fn a_repair_overwrites_nothing() {
    let (_folder, path) = five_seconds("");
    assert!(Replay::open(&path).unwrap().repair(&path).unwrap_err().to_string().contains("exists"));
    assert_eq!(seconds_in(&path), [1, 2, 3, 4, 5]);
}

#[test]
fn further_slots_come_back_in_their_place_from_any_file_of_the_replay() {
    let (folder, path) = five_seconds("teammate_slots 21 opponent_slots 22");
    let names = names(folder.path());
    assert_eq!(names.len(), 2 + 38_usize.div_ceil(12));
    for name in names {
        let mut replay = Replay::open(&folder.path().join(name)).unwrap();
        let opponents = Schema::new(21, 22).unwrap().range(Block::Opponent);
        let frame = replay.next_frame().unwrap().unwrap();
        assert!(frame.observation[opponents].chunks(18).map(|slot| slot[1] as u8).eq(2..24));
    }
    let further = path.with_extension("slots2.npy");
    edit(&further, |bytes| bytes.truncate(bytes.len() - 1));
    assert_eq!(damage(&path), [Damage::CutShort { path: further, present: 4, counted: 5 }]);
    assert_eq!(repaired(&path), [1, 2, 3, 4]);
}

#[test]
fn no_schema_makes_a_header_that_numpy_refuses() {
    for (teammates, opponents) in [(0, 0), (2, 3), (21, 22), (64, 0), (0, 64), (64, 64)] {
        let game = Game::new(&format!("teammate_slots {teammates} opponent_slots {opponents}"));
        let settings = &game.world.settings().observe;
        for part in Part::all(settings.schema()) {
            let header = npy::header(&part.fields(&SchemaDescription::new(settings).columns));
            assert!(header.bytes.len() < 10_000 && header.bytes.len().is_multiple_of(64));
        }
    }
}

#[test]
fn a_newer_or_foreign_replay_is_refused_by_name() {
    for (extension, old, new, cause) in [
        ("json", "\n  \"version\": 1", "\"version\": 2", "replay format version 2 is newer"),
        ("json", "\n    \"version\": 2", "\"version\": 9", "schema version 9 is newer"),
        ("json", "navwise-replay", "other", "its \"format\" is not"),
        ("json", "\"tick_rate\"", "\"rate\"", "missing field `tick_rate`"),
        ("json", "self_health", "=1+1", "has no plain name"),
        ("json", "self_health", "self_dead", "is repeated"),
        ("json", "{", "", "does not describe a replay"),
        ("npy", "NUMPY", "OTHER", "not an .npy file"),
        ("npy", "self_health", "self_wealth", "fields are not those of the schema"),
        ("npy", " 5,)", "-5,)", "no readable row count"),
    ] {
        let (_folder, path) = five_seconds("");
        let spoilt = path.with_extension(extension);
        replace(&spoilt, old, new);
        let message = Replay::open(&path).err().unwrap().to_string();
        assert!(message.contains(cause) && message.contains(spoilt.to_str().unwrap()), "{message}");
    }
}

#[test]
fn bytes_cut_anywhere_give_an_error_or_the_whole_frames() {
    let (_folder, path) = five_seconds("");
    let (json, rows) = (fs::read(path.with_extension("json")).unwrap(), fs::read(&path).unwrap());
    let header = rows.len() - 5 * ROW_BYTES as usize;
    for length in (0..=rows.len()).rev().step_by(331) {
        let frames = Replay::from_bytes(&json, &[&rows[..length]]).and_then(Replay::check).ok();
        let whole = length.checked_sub(header).map(|body| body as u64 / ROW_BYTES);
        assert_eq!(frames.map(|summary| summary.frames), whole);
    }
}
