use super::*;
use crate::journal::test_support::one_of_each;

const VERSION_1: &str = include_str!("../../../../tests/compat/v0.1/journal-mvm_demo.csv");

#[test]
fn a_journal_of_version_1_reads() {
    let journal = Journal::from_bytes(VERSION_1.as_bytes()).unwrap();
    assert_eq!(journal, Journal { entries: one_of_each()[..3].to_vec(), ..Journal::default() });
}

#[test]
fn a_stored_stall_keeps_its_cause() {
    let stored = include_bytes!("../../../../tests/compat/v0.3/journal-mvm_switchback.csv");
    let entries = Journal::from_bytes(stored).unwrap().entries;
    let causes = Vec::from_iter(entries.iter().map(|entry| entry.incident.cause));
    assert_eq!(causes, [Some(navwise_core::watch::Cause::NoNest)]);
}

#[test]
fn a_journal_saved_by_another_program_reads_the_same() {
    let each_line =
        |edit: fn(&str) -> String| VERSION_1.lines().map(|line| edit(line) + "\n").collect::<String>();
    let utf16 = format!("\u{feff}{VERSION_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        VERSION_1.replace('\n', "\r\n"),
        VERSION_1.replace('\n', "\r"),
        VERSION_1.replace('\n', "\n\n"),
        VERSION_1.replace(',', ";"),
        VERSION_1.replace(',', "\t"),
        VERSION_1.replace(",1,3,", ",1.0,3.0,"),
        VERSION_1.replace(",1,3,", ",1.00E+00,3.00E+00,").replace(",,3,", ",NA,3,"),
        VERSION_1.trim_end().into(),
        format!("\u{feff}{VERSION_1}"),
        // As pandas saves it: without the first line, with an index, and with its own form of the time.
        each_line(|line| format!("0,{line}"))
            .split_once('\n')
            .unwrap()
            .1
            .replace('T', " ")
            .replace('Z', "+00:00"),
        each_line(|line| line.rsplit(',').collect::<Vec<_>>().join(",")),
        each_line(|line| format!("\"left, by the ramp\",{line}")),
        VERSION_1.replace("Z\n", "Z,\"a note\nof two lines\"\n"),
        VERSION_1.replace("death", "# a remark,\"with a quote that is never closed\ndeath"),
        format!("Stucks on Demo\n\n{VERSION_1}"),
        each_line(|line| format!("{line},,a mapper's note")),
        each_line(|line| format!("\"{}\"", line.replace(',', "\",\""))),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let journal = Journal::from_bytes(&bytes).unwrap();
        assert_eq!(
            journal,
            Journal { entries: one_of_each()[..3].to_vec(), ..Journal::default() },
            "{bytes:?}"
        );
    }
}

#[test]
fn a_damaged_line_is_named_and_the_rest_read() {
    let journal =
        Journal::from_bytes(VERSION_1.replace("death,setpos 1", "\r\ndeath,setpos nan").as_bytes()).unwrap();
    assert_eq!((journal.entries.len(), journal.damaged_lines), (2, vec![5]));
    assert_eq!(journal.first_damage.unwrap(), "\"setpos nan -250 64\" is no setpos command");
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let cause = |text: &str| Journal::from_bytes(text.as_bytes()).unwrap_err().to_string();
    assert!(cause("kind,x,y\n").contains("not a Navwise journal"));
    assert!(cause(&VERSION_1.replace("journal 1", "journal 2")).contains("version 2 is newer"));
    assert!(cause(&VERSION_1.replace("area,team", "area,side")).contains("columns"));
}

#[test]
fn an_oversized_file_is_refused_by_name() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_BYTES + 1).unwrap();
    let message = Journal::open(file.path()).unwrap_err().to_string();
    assert!(message.contains("64 MiB") && message.contains(file.path().to_str().unwrap()), "{message}");
}
