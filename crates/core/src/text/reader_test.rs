use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::super::{Document, Entries};
use super::*;

fn outline(entries: Entries) -> String {
    let lines = entries.map(|entry| {
        let condition = entry.condition.map_or(String::new(), |c| format!("[{}]", c.text));
        match entry.value {
            Some(value) => format!("{}{condition}={};", entry.key.text, value.text),
            None => format!("{}{condition}({})", entry.key.text, outline(entry.children())),
        }
    });
    lines.collect()
}

fn read(text: &str, dialect: Dialect) -> String {
    Document::parse(text, dialect).map_or_else(|error| error.to_string(), |doc| outline(doc.entries()))
}

#[test]
fn quotes_comments_and_line_ends_change_nothing() {
    for text in [
        "\"a\"\n{\n\"b\" \"1\"\n\"c\"{}\n}",
        "a{b 1 c{}}",
        "// note\ra { /* x\n */ b 1// note\r\n# note\n; note\nc\u{a0}{ } }\0",
    ] {
        assert_eq!(read(text, Dialect::Settings), "a(b=1;c())");
    }
}

#[test]
fn a_backslash_is_no_escape() {
    assert_eq!(read(r#"dir "C:\maps\" x "//y""#, Dialect::Settings), r"dir=C:\maps\;x=//y;");
}

#[test]
fn conditions_attach_to_their_entry() {
    let text = "#base a.pop\nW [$SIGSEGV] { k v [!$X] l [$Y] \"two\nlines\" m 1[$Z] }";
    assert_eq!(read(text, Dialect::Mission), "#base=a.pop;W[$SIGSEGV](k[!$X]=v;l[$Y]=two\nlines;m[$Z]=1;)");
}

#[test]
fn maps_have_nameless_blocks_and_unquoted_vectors() {
    assert_eq!(read("{\norigin 1 2 3 // here\n\"a\" \"\"\n}\n{}", Dialect::Map), "(origin=1 2 3;a=;)()");
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, dialect, expected) in [
        ("a\r\n{\r\n  b \"1\r\n c \"2\"}", Dialect::Settings, "line 3, column 5: this quote is never closed"),
        ("a {\n b\n c 1 }", Dialect::Settings, "line 2, column 2: \"b\" has no value"),
        ("é { b 1", Dialect::Settings, "line 1, column 1: the block \"é\" is never closed"),
        ("é {} }", Dialect::Settings, "line 1, column 6: this } closes no block"),
        ("a 1 {}", Dialect::Settings, "line 1, column 5: this block has no name"),
        ("a “b”", Dialect::Settings, "line 1, column 3: this is a curly quote"),
        ("{\n\"a\" \"1\n\"b\" \"2\"\n}", Dialect::Map, "line 2, column 6: this quote is not closed"),
    ] {
        let found = read(text, dialect);
        assert!(found.starts_with(expected), "{text:?}: {found}");
    }
}

#[test]
fn a_mission_is_forgiven_its_braces_and_told() {
    let document = Document::parse("a { b } } c { d 1", Dialect::Mission).unwrap();
    assert_eq!(outline(document.entries()), "a()c(d=1;)");
    assert_eq!(document.forgiven().unwrap().cause, "\"b\" has no value");
}

#[test]
fn nesting_stops_at_128() {
    let nested = |depth| "a{".repeat(depth) + &"}".repeat(depth);
    assert!(Document::parse(&nested(128), Dialect::Settings).is_ok());
    assert!(read(&nested(129), Dialect::Mission).contains("limit of 128"));
}

#[test]
fn skipping_a_block_lands_after_it() {
    let mut reader = Reader::new("a { b { c 1 } d 2 } e 3", Dialect::Settings);
    reader.next_event().unwrap();
    reader.skip_block().unwrap();
    assert!(matches!(reader.next_event(), Ok(Some(Event::Pair { key, .. })) if key.is("E")));
}

#[test]
fn any_jumble_ends_with_balanced_blocks_or_an_error_inside_the_text() {
    let pieces =
        ["\"", "{", "}", "[$", "[", "]", "/", "*", "#", ";", " ", "\n", "a", "é", "\u{a0}", "“", "\u{feff}"];
    let mut random = Pcg32::new(1, 1);
    for round in 0..20_000 {
        let text: String =
            (0..round % 14).map(|_| pieces[random.next_u32() as usize % pieces.len()]).collect();
        let mut reader = Reader::new(&text, [Dialect::Settings, Dialect::Map, Dialect::Mission][round % 3]);
        let mut depth = 0;
        loop {
            match reader.next_event() {
                Ok(Some(Event::Open { .. })) => depth += 1,
                Ok(Some(Event::Close)) => depth -= 1,
                Ok(Some(Event::Pair { .. })) => {}
                Ok(None) => break assert_eq!(depth, 0, "{text:?}"),
                Err(error) => break assert!(text.get(error.span.range()).is_some(), "{text:?}"),
            }
        }
    }
}
