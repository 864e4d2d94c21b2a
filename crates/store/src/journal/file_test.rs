use std::sync::Barrier;
use std::time::Duration;

use super::*;
use crate::journal::test_support::{entry, one_of_each};

const LIMIT: u64 = 8192;

/// Hides the function under test, to give it a deadline that no test reaches.
fn append(path: &Path, entries: Vec<Entry>, limit_bytes: u64) -> Result<(), JournalError> {
    super::append(path, &entries, limit_bytes, Instant::now() + Duration::from_secs(600))
}

fn saved(path: &Path, number: u32) -> Vec<u8> {
    fs::read(path.with_extension(format!("saved{number}.csv"))).unwrap()
}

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
        // A line that is torn inside its last field, the time, still tells what happened where.
        let lines = String::from_utf8_lossy(&whole[..cut]);
        let reached_time: Vec<_> =
            lines.lines().skip(2).filter(|line| line.matches(',').count() == 5).collect();
        let mut expected = one_of_each()[..reached_time.len()].to_vec();
        if reached_time.last().is_some_and(|line| !line.ends_with('Z')) {
            expected[reached_time.len() - 1].time = None;
        }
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
    append(&path, (0..900).map(|n| entry(IncidentKind::ALL[n as usize % 4], n)).collect(), LIMIT).unwrap();
    assert!(fs::metadata(&path).unwrap().len() <= LIMIT);
    assert_eq!(entries_of(&path).pop(), Some(entry(IncidentKind::Stall, 899)));
}

#[test]
fn each_save_from_another_program_is_kept_whole_and_its_entries_carried_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal.csv");
    let entries = one_of_each();
    append(&path, entries[..1].to_vec(), LIMIT).unwrap();
    let first = fs::read_to_string(&path).unwrap().replace('\n', ",first note\r\n").into_bytes();
    fs::write(&path, &first).unwrap();
    append(&path, entries[1..2].to_vec(), LIMIT).unwrap();
    let second = format!("\u{feff}{}", fs::read_to_string(&path).unwrap());
    let second: Vec<_> = second.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(&path, &second).unwrap();
    append(&path, entries[2..].to_vec(), LIMIT).unwrap();
    assert_eq!((entries_of(&path), saved(&path, 1), saved(&path, 2)), (entries, first, second));
}

#[test]
fn a_kill_just_after_the_old_file_is_saved_loses_no_entry() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal.csv");
    let mut entries = one_of_each();
    append(&path, entries.clone(), LIMIT).unwrap();
    let edited = fs::read_to_string(&path).unwrap().replace('\n', ",note\r\n");
    fs::write(&path, &edited).unwrap();
    fs::write(draft_path(&path), header()).unwrap();
    save_copy(&path).unwrap();
    assert_eq!(entries_of(&path), entries);

    entries.push(entry(IncidentKind::Death, 7));
    append(&path, vec![entry(IncidentKind::Death, 7)], LIMIT).unwrap();
    assert_eq!((entries_of(&path), saved(&path, 1)), (entries, edited.into_bytes()));
}

#[test]
fn trimming_keeps_a_file_with_lines_that_are_not_ours() {
    let rewritten = "stuck,setpos 0 -250 64,1,3,mvm_demo_advanced,2023-11-14 22:13:20+00:00\n";
    for (line, stucks) in [(rewritten, 1), ("# Look at the ramp.\n", 0), ("fixed in b2\n", 0)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal.csv");
        fs::write(&path, header() + line).unwrap();
        fs::write(path.with_extension("tmp"), "mine").unwrap();
        for _ in 0..10 {
            append(&path, vec![entry(IncidentKind::Death, 1); 50], LIMIT).unwrap();
        }
        assert!(saved(&path, 1).starts_with((header() + line).as_bytes()));
        assert!(!path.with_extension("saved2.csv").exists() && path.with_extension("tmp").exists());
        assert_eq!(
            entries_of(&path).iter().filter(|&kept| *kept == entry(IncidentKind::Stuck, 0)).count(),
            stucks
        );
    }
}

#[test]
fn a_newer_journal_is_left_alone_and_a_foreign_file_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal.csv");
    let newer = "# navwise journal 2\nsomething,else\n";
    fs::write(&path, newer).unwrap();
    assert!(append(&path, one_of_each(), LIMIT).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);

    fs::write(&path, "my notes\n").unwrap();
    append(&path, one_of_each(), LIMIT).unwrap();
    assert_eq!((entries_of(&path), saved(&path, 1)), (one_of_each(), b"my notes\n".to_vec()));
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
            append(&path, batch, LIMIT)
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
    let turn = lock_folder(folder.path(), Instant::now()).unwrap();
    assert!(matches!(super::append(&path, &one_of_each(), LIMIT, Instant::now()), Err(JournalError::Busy)));
    assert!(!path.exists());
    drop(turn);
    append(&path, one_of_each(), LIMIT).unwrap();
    assert_eq!(entries_of(&path), one_of_each());
}
