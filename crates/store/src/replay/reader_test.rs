use navwise_core::observe::Schema;
use serde_json::Value;

use super::*;

const JSON: &[u8] = include_bytes!("../../../../tests/compat/v0.1/replay.json");
const MAIN: &[u8] = include_bytes!("../../../../tests/compat/v0.1/replay.npy");
const SLOTS: &[u8] = include_bytes!("../../../../tests/compat/v0.1/replay.slots1.npy");

/// Each frame's time, bot and controls as text, and its values by column name.
fn frames(mut replay: Replay<'_>) -> Vec<(String, BTreeMap<String, f32>)> {
    let names: Vec<_> =
        replay.description().schema.columns.iter().map(|column| column.name.clone()).collect();
    let mut frames = Vec::new();
    while let Some(frame) = replay.next_frame().unwrap() {
        let values = names.iter().cloned().zip(frame.observation.iter().copied()).collect();
        frames.push((format!("{:?}", (frame.time, frame.bot, frame.controls)), values));
    }
    frames
}

/// The description and the main file of the released replay, without one column of its main file.
fn without(column: &str) -> (Vec<u8>, Vec<u8>) {
    let mut json: Value = serde_json::from_slice(JSON).unwrap();
    json["schema"]["columns"].as_array_mut().unwrap().retain(|listed| listed["name"] != column);
    let mut rows = MAIN;
    let stored = npy::read_header(&mut rows).unwrap();
    let mut fields: Vec<_> = stored.fields.iter().map(|(name, kind)| (&**name, &**kind)).collect();
    let index = fields.iter().position(|(name, _)| *name == column).unwrap();
    fields.remove(index);
    let npy::Header { mut bytes, count_offset } = npy::header(&fields);
    let count = npy::count_text(stored.rows);
    bytes[count_offset as usize..][..count.len()].copy_from_slice(count.as_bytes());
    // The time takes eight bytes and every other field four.
    let at = 4 + 4 * index;
    for row in rows.chunks(rows.len() / stored.rows as usize) {
        bytes.extend([&row[..at], &row[at + 4..]].concat());
    }
    (json.to_string().into_bytes(), bytes)
}

#[test]
fn the_released_replay_opens_whole() {
    let open = || Replay::from_bytes(JSON, &[MAIN, SLOTS]).unwrap();
    let summary = open().check().unwrap();
    assert_eq!((open().description().width(), &summary.damage[..]), (233, &[][..]));
    assert_eq!(summary.frames, npy::read_header(&mut { MAIN }).unwrap().rows);
}

/// Without a column, the released replay stands to this release as the whole of it stands to a later one.
#[test]
fn a_replay_reads_and_repairs_by_its_own_columns_when_the_release_has_more() {
    let whole = Replay::from_bytes(JSON, &[MAIN, SLOTS]).unwrap();
    let position = whole.description().clone().position(&{ whole }.next_frame().unwrap().unwrap());
    for column in ["score_points", "nav_deaths"] {
        let mut expected = frames(Replay::from_bytes(JSON, &[MAIN, SLOTS]).unwrap());
        expected.iter_mut().for_each(|(_, values)| assert!(values.remove(column).is_some()));
        let (json, main) = without(column);
        let open = || Replay::from_bytes(&json, &[&main, SLOTS]).unwrap();
        assert!(open().description().width() < Schema::new(2, 4).unwrap().width());
        assert_eq!(frames(open()), expected);
        assert_eq!(open().description().position(&open().next_frame().unwrap().unwrap()), position);

        let folder = tempfile::tempdir().unwrap();
        let repaired = folder.path().join("repaired.npy");
        open().repair(&repaired).unwrap();
        assert_eq!(frames(Replay::open(&repaired).unwrap()), expected);
    }
}

#[test]
fn files_that_disagree_with_the_column_list_are_refused() {
    let (json, main) = without("nav_deaths");
    for (json, main) in [(&json[..], MAIN), (JSON, &main[..])] {
        let error = Replay::from_bytes(json, &[main, SLOTS]).err().unwrap();
        assert!(error.to_string().contains(OTHER_FIELDS), "{error}");
    }
}
