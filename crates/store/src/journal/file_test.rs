use std::sync::Barrier;

use super::*;
use crate::journal::test_support::{entry, one_of_each};

const LIMIT: u64 = 8192;

fn entries_of(path: &Path) -> Vec<Entry> {
    Journal::open(path).unwrap().entries
}

#[test]
fn a_crash_at_any_byte_loses_only_the_torn_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/journal.csv");
    append(&path, one_of_each(), LIMIT).unwrap();
    let whole = fs::read(&path).unwrap();
    for (cut, zeros) in (0..=whole.len()).flat_map(|cut| [(cut, 0), (cut, 40)]) {
        fs::write(&path, [&whole[..cut], &vec![0; zeros]].concat()).unwrap();
        let mut expected = one_of_each();
        expected.truncate(whole[..cut].iter().filter(|&&byte| byte == b'Z').count());
        assert_eq!(entries_of(&path), expected, "cut at {cut}");

        expected.push(entry(IncidentKind::Death, 7));
        append(&path, vec![entry(IncidentKind::Death, 7)], LIMIT).unwrap();
        assert_eq!(entries_of(&path), expected, "cut at {cut}");
    }
}

#[test]
fn a_full_journal_drops_old_deaths_and_keeps_its_few_stucks() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal.csv");
    append(&path, vec![entry(IncidentKind::Stuck, 0)], LIMIT).unwrap();
    for number in 1..=500 {
        append(&path, vec![entry(IncidentKind::Death, number)], LIMIT).unwrap();
        assert!(fs::metadata(&path).unwrap().len() <= LIMIT);
    }
    let entries = entries_of(&path);
    assert_eq!(entries[0], entry(IncidentKind::Stuck, 0));
    assert!(entries.len() > 25, "a quarter of the limit holds more lines than {}", entries.len());
    assert!(entries[1..].iter().rev().zip((0..=500).rev()).all(|(e, n)| *e == entry(IncidentKind::Death, n)));
    let mut names: Vec<_> = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, [".lock", "journal.csv"]);
}

#[test]
fn one_huge_batch_stays_within_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal.csv");
    append(&path, (0..900).map(|n| entry(IncidentKind::ALL[n as usize % 3], n)).collect(), LIMIT).unwrap();
    assert!(fs::metadata(&path).unwrap().len() <= LIMIT);
    assert_eq!(entries_of(&path).pop(), Some(entry(IncidentKind::GiveUp, 899)));
}

#[test]
fn a_journal_saved_as_utf16_is_carried_on_and_the_saved_copy_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal.csv");
    append(&path, one_of_each()[..2].to_vec(), LIMIT).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    append(&path, one_of_each()[2..].to_vec(), LIMIT).unwrap();
    assert_eq!(entries_of(&path), one_of_each());
    assert_eq!(fs::metadata(path.with_extension("bak")).unwrap().len(), 2 * text.len() as u64);
}

#[test]
fn a_newer_or_foreign_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal.csv");
    for text in ["# navwise journal 2\nsomething,else\n", "my notes\n"] {
        fs::write(&path, text).unwrap();
        assert!(append(&path, one_of_each(), LIMIT).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn one_servers_stucks_survive_while_another_keeps_trimming_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal.csv");
    let stucks: Vec<_> = (0..20).map(|number| entry(IncidentKind::Stuck, number)).collect();
    let turn = Barrier::new(2);
    let serve = |batches: Vec<Vec<Entry>>| {
        let outcomes = batches.into_iter().map(|batch| {
            turn.wait();
            take_turn(&path, Duration::MAX).and_then(|_turn| append_alone(&path, batch, LIMIT))
        });
        outcomes.filter_map(Result::err).map(|error| error.to_string()).collect::<Vec<_>>()
    };
    let faults = std::thread::scope(|scope| {
        let other = scope.spawn(|| serve(vec![vec![entry(IncidentKind::Death, 0); 200]; stucks.len()]));
        [serve(stucks.iter().map(|stuck| vec![stuck.clone()]).collect()), other.join().unwrap()].concat()
    });
    assert_eq!(faults, [""; 0]);
    let mut kept = entries_of(&path);
    kept.retain(|entry| entry.incident.kind == IncidentKind::Stuck);
    assert_eq!(kept, stucks);
}

#[test]
fn a_server_that_hangs_in_its_turn_is_not_waited_for_without_end() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal.csv");
    let turn = take_turn(&path, Duration::ZERO).unwrap();
    assert!(matches!(append(&path, one_of_each(), LIMIT), Err(JournalError::Busy)));
    assert!(!path.exists());
    drop(turn);
    append(&path, one_of_each(), LIMIT).unwrap();
    assert_eq!(entries_of(&path), one_of_each());
}
