//! The settings file: defaults, then sections per map and per mission.

use super::{Settings, unknown};
use crate::error::{Error, Result, within};
use crate::text::{self, Dialect, Document, Entry, Token, bare_name};

/// Thousands of sections fit. The general limit on text would be too much to parse inside a game's tick.
const MAX_BYTES: usize = 1 << 20;
const VERSION: i64 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    Defaults,
    Map,
    Mission,
}

#[derive(Debug, Clone, PartialEq)]
struct Section {
    scope: Scope,
    pattern: String,
    /// Already checked.
    values: Vec<(&'static str, String)>,
}

/// A checked `navwise.cfg`. The default is a file that sets nothing.
///
/// ```
/// # use navwise_core::SettingsFile;
/// let file = SettingsFile::parse(br#"navwise { maps { "mvm_decoy*" { min_distance 900 } } }"#)?;
/// assert_eq!(file.resolve("mvm_decoy", "", &[])?.nests.min_distance, 900.0);
/// # Ok::<(), navwise_core::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SettingsFile {
    /// From weakest to strongest.
    sections: Vec<Section>,
}

impl SettingsFile {
    /// Reads a file's bytes. Every section is checked, not only those of the current map.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        within(bytes.len(), MAX_BYTES, "bytes in a settings file")?;
        let located = |error: text::TextError| Error::BadSettings {
            line: error.line,
            column: error.column,
            message: error.cause,
        };
        let text = text::decode(bytes).map_err(located)?;
        let document = Document::parse(&text, Dialect::Settings).map_err(located)?;
        let mut reader = Reader { text: &text, sections: Vec::new() };
        for entry in document.entries() {
            if entry.key.is("navwise") {
                reader.block(&entry)?.try_for_each(|part| reader.part(&part))?;
            } else {
                reader.part(&entry)?;
            }
        }
        let mut sections = reader.sections;
        // An exact name beats any pattern, and a longer pattern a shorter one. Among equals the later wins.
        let wild = |letter: &char| matches!(letter, '*' | '?');
        sections.sort_by_cached_key(|section| {
            let letters = section.pattern.chars();
            (
                section.scope,
                !letters.clone().any(|letter| wild(&letter)),
                letters.filter(|letter| !wild(letter)).count(),
            )
        });
        Ok(Self { sections })
    }

    /// The settings for a map and a mission, each given by name or path, or empty.
    ///
    /// `input` holds keys and values from elsewhere, such as the game's cvars. From strongest to weakest: the
    /// mission's sections, `input`, the map's sections, the file's defaults, the library's.
    pub fn resolve(&self, map: &str, mission: &str, input: &[(&str, &str)]) -> Result<Settings> {
        self.resolve_over(Settings::default(), map, mission, input)
    }

    /// Like [`SettingsFile::resolve`], with `base` in place of the library's defaults.
    pub fn resolve_over(
        &self,
        base: Settings,
        map: &str,
        mission: &str,
        input: &[(&str, &str)],
    ) -> Result<Settings> {
        let mut settings = base;
        let apply = |settings: &mut Settings, scope, name: &str| {
            let fits =
                |section: &&Section| section.scope == scope && text::wildcard_match(&section.pattern, name);
            let mut values = self.sections.iter().filter(fits).flat_map(|section| &section.values);
            if name.is_empty() {
                Ok(())
            } else {
                values.try_for_each(|(key, value)| settings.set(key, value))
            }
        };
        apply(&mut settings, Scope::Defaults, "defaults")?;
        apply(&mut settings, Scope::Map, bare_name(map))?;
        input.iter().try_for_each(|(key, value)| settings.set(key, value))?;
        apply(&mut settings, Scope::Mission, bare_name(mission))?;
        Ok(settings)
    }
}

struct Reader<'a> {
    text: &'a str,
    sections: Vec<Section>,
}

impl Reader<'_> {
    fn error(&self, at: Token<'_>, message: impl ToString) -> Error {
        let (line, column) = at.span.line_and_column(self.text);
        Error::BadSettings { line, column, message: message.to_string() }
    }

    fn unconditional(&self, entry: &Entry<'_>) -> Result<()> {
        entry
            .condition
            .map_or(Ok(()), |at| Err(self.error(at, "conditions in square brackets are not supported here")))
    }

    fn block<'e>(&self, entry: &Entry<'e>) -> Result<text::Entries<'e>> {
        self.unconditional(entry)?;
        let name = text::printable(entry.key.text);
        match entry.value {
            None => Ok(entry.children()),
            Some(_) => Err(self
                .error(entry.key, format!("\"{name}\" must be followed by a block in braces, not a value"))),
        }
    }

    /// One entry of the top level.
    fn part(&mut self, entry: &Entry<'_>) -> Result<()> {
        let key = entry.key;
        match (key.text.to_ascii_lowercase().as_str(), entry.value) {
            ("defaults", _) => self.section(Scope::Defaults, "*", entry),
            (name @ ("maps" | "missions"), _) => {
                let scope = if name == "maps" { Scope::Map } else { Scope::Mission };
                self.block(entry)?
                    .try_for_each(|named| self.section(scope, bare_name(named.key.text), &named))
            }
            ("version", Some(value)) => match text::parse_int(value.text) {
                Ok(VERSION) => Ok(()),
                Ok(other) => Err(self
                    .error(value, format!("this Navwise reads settings of version {VERSION}, not {other}"))),
                Err(cause) => Err(self.error(value, cause)),
            },
            _ if Settings::default().known_key(key.text).is_ok() => Err(self.error(
                key,
                format!(
                    "\"{}\" belongs inside \"defaults\", or inside a section of \"maps\" or \"missions\"",
                    key.text
                ),
            )),
            _ => {
                let likely =
                    text::did_you_mean(key.text, ["navwise", "defaults", "maps", "missions", "version"]);
                let expected = if likely.is_some() {
                    ""
                } else {
                    "; the sections are \"defaults\", \"maps\" and \"missions\""
                };
                Err(self.error(key, format!("{}{expected}", unknown("section", key.text, likely))))
            }
        }
    }

    fn section(&mut self, scope: Scope, pattern: &str, entry: &Entry<'_>) -> Result<()> {
        let mut trial = Settings::default();
        let mut values: Vec<(&'static str, String)> = Vec::new();
        for pair in self.block(entry)? {
            self.unconditional(&pair)?;
            let Some(value) = pair.value else {
                let name = text::printable(pair.key.text);
                let message =
                    format!("the block \"{name}\" stands among settings; is a value or a brace missing?");
                return Err(self.error(pair.key, message));
            };
            let key = trial.known_key(pair.key.text).map_err(|cause| self.error(pair.key, cause))?;
            trial.set(key, value.text).map_err(|cause| self.error(value, cause))?;
            if values.iter().any(|(earlier, _)| *earlier == key) {
                return Err(self.error(pair.key, format!("{key} is set twice in this section")));
            }
            values.push((key, value.text.to_owned()));
        }
        self.sections.push(Section { scope, pattern: pattern.to_owned(), values });
        Ok(())
    }
}

#[cfg(test)]
#[path = "file_test.rs"]
mod tests;
