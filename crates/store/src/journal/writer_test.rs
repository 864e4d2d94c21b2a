use navwise_core::watch::IncidentKind;

use super::*;
use crate::journal::test_support::{entry, one_of_each};
use crate::journal::{Journal, file_name};

fn note(folder: &Path, map: &str, entry: Entry) -> Note {
    Note { path: folder.join(file_name(map)), limit_bytes: 1 << 20, entry }
}

#[test]
fn each_map_has_a_journal_that_outlives_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    for entry in one_of_each() {
        let writer = JournalWriter::start().unwrap();
        writer.write(note(folder.path(), "mvm_demo", entry.clone()));
        writer.write(note(folder.path(), "mvm_other", entry));
        assert_eq!(writer.finish(), JournalStatus { written: 2, dropped: 0, problem: None });
    }
    for name in ["journal-mvm_demo.csv", "journal-mvm_other.csv"] {
        assert_eq!(Journal::open(folder.path().join(name)).unwrap().entries, one_of_each());
    }
}

#[test]
fn a_stalled_disk_drops_entries_and_never_holds_the_game_up() {
    let ((entered, has_entered), (release, is_released)) = (sync_channel(9), sync_channel::<()>(0));
    let writer = JournalWriter::start_with(move |_: &Path, _: &[Entry], _, _| {
        entered.send(()).unwrap();
        is_released.recv().unwrap_err();
        Ok(())
    })
    .unwrap();
    let write = || writer.write(note(Path::new("unused"), "map", entry(IncidentKind::Death, 0)));
    write();
    has_entered.recv().unwrap();
    (0..QUEUE_NOTES + 5).for_each(|_| write());
    assert_eq!(writer.status(), JournalStatus { written: 0, dropped: 5, problem: None });
    drop(release);
    assert_eq!(writer.finish().written, QUEUE_NOTES as u64 + 1);
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let writer = JournalWriter::start().unwrap();
    writer.write(note(file.path(), "map", entry(IncidentKind::Death, 0)));
    let status = writer.finish();
    assert_eq!((status.written, status.dropped), (0, 1));
    assert!(status.problem.unwrap().contains(file.path().to_str().unwrap()));
}

#[test]
fn all_that_is_queued_at_the_finish_shares_one_wait_for_the_lock() {
    let (sender, deadlines) = sync_channel(100);
    let writer = JournalWriter::start_with(move |_: &Path, _: &[Entry], _, deadline: Instant| {
        sender.send(deadline).unwrap();
        std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
        Err(JournalError::Busy)
    })
    .unwrap();
    for map in ["a", "b"].repeat(10) {
        writer.write(note(Path::new("unused"), map, entry(IncidentKind::Death, 0)));
    }
    assert_eq!(writer.finish().dropped, 20);
    let finished = Instant::now();
    let deadlines: Vec<_> = deadlines.try_iter().collect();
    assert!(deadlines[10..].iter().all(|&deadline| deadline == deadlines[19] && deadline <= finished));
}
