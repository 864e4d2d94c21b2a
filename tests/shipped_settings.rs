//! The settings file that operators get lists every setting, with its help and its default.

use std::fmt::Write;

use navwise_core::{Settings, SettingsFile};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/plugin_glue/configs/navwise.cfg");
const OPENING: &str = "\t\"defaults\"\n\t{\n";
const CLOSING: &str = "\n\t}\n";
const COMMENT_WIDTH: usize = 96;

fn defaults_section() -> String {
    let settings = Settings::default();
    let entries = settings.keys().map(|(key, help)| {
        let mut lines = vec![String::new()];
        for word in help.split_whitespace() {
            if lines.last().is_some_and(|line| line.len() + word.len() >= COMMENT_WIDTH) {
                lines.push(String::new());
            }
            write!(lines.last_mut().unwrap(), " {word}").unwrap();
        }
        let comment: String = lines.iter().map(|line| format!("\t\t//{line}\n")).collect();
        format!("{comment}\t\t\"{key}\" \"{}\"", settings.get(key).unwrap())
    });
    entries.collect::<Vec<_>>().join("\n\n")
}

#[test]
fn the_shipped_file_lists_every_setting_with_its_default() {
    let shipped = std::fs::read_to_string(PATH).unwrap().replace("\r\n", "\n");
    let (before, rest) = shipped.split_once(OPENING).unwrap();
    let (_, after) = rest.split_once(CLOSING).unwrap();
    let expected = format!("{before}{OPENING}{}{CLOSING}{after}", defaults_section());
    if std::env::var_os("UPDATE_SETTINGS").is_some() {
        std::fs::write(PATH, &expected).unwrap();
    } else {
        assert!(shipped == expected, "run: UPDATE_SETTINGS=1 cargo test --test shipped_settings");
    }
    let file = SettingsFile::parse(expected.as_bytes()).unwrap();
    assert_eq!(file.resolve("mvm_decoy", "mvm_decoy_advanced", &[]), Ok(Settings::default()));
}
