//! A mission's scripts, which are read and not run.
//!
//! An unconditional `EntFire` with literal arguments is followed. All else that a script does may happen, and can
//! concern only the entities that it names.

mod reader;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};

use navwise_core::text::printable;

pub(crate) use reader::Fire;
use reader::{Call, Code};
pub use tokens::Language;

use crate::Place;
use crate::error::{Result, refuse};
use crate::limits::{MAX_INCLUDED_FILES, MAX_SCRIPT_BYTES, MAX_SCRIPT_CALLS};

/// The most calls that one script makes through the files that it includes.
const MAX_CALLS: usize = 10_000;

/// Where a script's text comes from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The text itself, from a parameter or a key.
    Inline(Language, String),
    /// A file's name in lower case, with its extension.
    File(Language, String),
}

impl Origin {
    /// The script that an input runs, if it runs one.
    pub(crate) fn of_input(input: &str, parameter: &str) -> Option<Self> {
        let is = |name: &str| input.eq_ignore_ascii_case(name);
        if is("RunScriptCode") {
            Some(Self::Inline(Language::Squirrel, parameter.into()))
        } else if is("CallScriptFunction") {
            Some(Self::Inline(Language::Squirrel, format!("{parameter}()")))
        } else if is("RunScriptFile") {
            Some(Self::file(Language::Squirrel, parameter))
        } else if is("$ExecuteScript") {
            Some(Self::Inline(Language::Lua, parameter.into()))
        } else {
            is("$ExecuteFile").then(|| Self::file(Language::Lua, parameter))
        }
    }

    pub(crate) fn file(language: Language, name: &str) -> Self {
        let name = name.trim().to_ascii_lowercase().replace('\\', "/");
        let lacks_extension = language == Language::Squirrel && !name.ends_with(".nut");
        Self::File(language, if lacks_extension { name + ".nut" } else { name })
    }
}

/// One script of a mission.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// Its text or its file.
    pub origin: Origin,
    /// The line of the mission that first leads to it.
    pub place: Place,
    /// The numbers of the waves whose own blocks lead to it. 0 stands for the mission as a whole.
    pub waves: BTreeSet<usize>,
    /// It is a file that was not found.
    pub is_missing: bool,
    /// Only a function or a condition of another file includes it, so the mission may do without it.
    pub is_optional: bool,
    code: Code,
}

impl std::fmt::Display for Script {
    /// Such as `the script "a.nut"` or `the Lua at a.pop line 3`.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.origin {
            Origin::File(Language::Squirrel, name) => write!(f, "the script \"{}\"", printable(name)),
            Origin::File(Language::Lua, name) => write!(f, "the Lua script \"{}\"", printable(name)),
            Origin::Inline(Language::Squirrel, _) => write!(f, "the script at {}", self.place),
            Origin::Inline(Language::Lua, _) => write!(f, "the Lua at {}", self.place),
        }
    }
}

impl Script {
    /// Whether the run does all that it does.
    pub fn is_followed(&self) -> bool {
        !self.is_missing && !self.code.does_more
    }

    /// Whether it fires some input whenever it runs.
    pub fn fires_anything(&self) -> bool {
        self.code.certain.iter().any(|call| matches!(call, Call::Fire(_)))
    }

    /// Whether one of its texts is this name, or a prefix of it that the script may complete.
    pub fn names(&self, name: &str) -> bool {
        /// A shorter prefix fits too many names by chance.
        const LEAST_PREFIX: usize = 4;
        let (name, words) = (name.to_ascii_lowercase(), &self.code.words);
        let is_prefix = |end: usize| {
            let Some((prefix, rest)) = name.split_at_checked(end) else { return false };
            let is_joint = prefix.ends_with('_') || rest.bytes().all(|byte| byte.is_ascii_digit());
            (is_joint && words.contains(prefix)) || words.contains(&format!("{prefix}*"))
        };
        words.contains(&name) || (!words.is_empty() && (LEAST_PREFIX..=name.len().min(128)).any(is_prefix))
    }

    /// Whether one of its texts is exactly this word, which must be in lower case.
    pub(crate) fn has_word(&self, word: &str) -> bool {
        self.code.words.contains(word)
    }

    pub(crate) fn words(&self) -> &BTreeSet<String> {
        &self.code.words
    }
}

/// All scripts that a mission holds or includes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scripts {
    all: Vec<Script>,
    index: BTreeMap<Origin, usize>,
    files: usize,
    bytes: usize,
    /// The calls that have been looked at, each once for every wave that leads to it.
    visits: usize,
}

/// Gives the text of a script file, or `None` if there is no such file.
pub(crate) type Finder<'a> = &'a mut dyn FnMut(Language, &str) -> Result<Option<String>>;

impl Scripts {
    /// In the order in which the mission leads to them.
    pub fn iter(&self) -> impl Iterator<Item = &Script> + Clone {
        self.all.iter()
    }

    /// Reads a script and all that it leads to. `wave` is 0 for the mission as a whole.
    pub(crate) fn add(&mut self, origin: Origin, place: &Place, wave: usize, find: Finder) -> Result<()> {
        let mut pending = vec![(origin, false)];
        while let Some((origin, is_optional)) = pending.pop() {
            let index = match self.index.get(&origin) {
                Some(&index) => index,
                None => self.read(origin, place, find)?,
            };
            let script = &mut self.all[index];
            let becomes_needed = script.is_optional && !is_optional;
            script.is_optional &= is_optional;
            if script.waves.insert(wave) || becomes_needed {
                self.visits += 1 + script.code.certain.len() + script.code.possible.len();
                if self.visits > MAX_SCRIPT_CALLS {
                    refuse!(
                        "the scripts of all its waves have more calls than the limit of {MAX_SCRIPT_CALLS}"
                    );
                }
                let is_file = matches!(script.origin, Origin::File(..));
                let possible = script.code.possible.iter().map(|call| (call, is_optional || is_file));
                let calls = script.code.certain.iter().map(|call| (call, is_optional)).chain(possible);
                pending
                    .extend(calls.filter_map(|(call, is_optional)| Some((runs(call)?, is_optional))).rev());
            }
        }
        Ok(())
    }

    fn read(&mut self, origin: Origin, place: &Place, find: Finder) -> Result<usize> {
        let (language, text) = match &origin {
            Origin::Inline(language, text) => (*language, Some(text.replace('`', "\""))),
            Origin::File(language, name) => {
                self.files += 1;
                (*language, find(*language, name)?)
            }
        };
        self.bytes += text.as_ref().map_or(0, String::len);
        if self.files > MAX_INCLUDED_FILES {
            refuse!("its scripts include more files than the limit of {MAX_INCLUDED_FILES}");
        }
        if self.bytes > MAX_SCRIPT_BYTES {
            refuse!("its scripts are larger than the limit of {} MiB", MAX_SCRIPT_BYTES >> 20);
        }
        let code = text.as_ref().map_or_else(Code::default, |text| Code::read(text, language));
        self.index.insert(origin.clone(), self.all.len());
        let (place, waves, is_missing) = (place.clone(), BTreeSet::new(), text.is_none());
        self.all.push(Script { origin, place, waves, is_missing, is_optional: true, code });
        Ok(self.all.len() - 1)
    }

    /// What a script fires whenever it runs, in order and with the files that it includes.
    ///
    /// Code that is not the mission's, such as that in a map's outputs, is read on the spot.
    pub(crate) fn certain_fires(&self, origin: &Origin) -> Vec<Fire> {
        let known = |origin: &Origin| self.index.get(origin).map(|&index| &self.all[index].code);
        let own = match origin {
            Origin::Inline(language, text) if known(origin).is_none() => {
                Code::read(&text.replace('`', "\""), *language)
            }
            _ => Code::default(),
        };
        let mut stack = vec![known(origin).unwrap_or(&own).certain.iter()];
        let (mut fires, mut included) = (Vec::new(), BTreeSet::from([origin.clone()]));
        for _ in 0..MAX_CALLS {
            let Some(calls) = stack.last_mut() else { break };
            match calls.next() {
                None => _ = stack.pop(),
                Some(Call::Fire(fire)) => fires.push(fire.clone()),
                Some(Call::Include(name)) => {
                    let file = Origin::file(Language::Squirrel, name);
                    stack.extend(
                        known(&file).filter(|_| included.insert(file)).map(|code| code.certain.iter()),
                    );
                }
            }
        }
        fires
    }

    /// What a script's functions and conditions may fire.
    pub(crate) fn possible_fires(&self, script: &Script) -> Vec<Fire> {
        let fires = script.code.possible.iter().flat_map(|call| match call {
            Call::Fire(fire) => vec![fire.clone()],
            Call::Include(name) => self.certain_fires(&Origin::file(Language::Squirrel, name)),
        });
        fires.take(MAX_CALLS).collect()
    }

    /// Whether a script is the mission's own, or else does nothing that the run does not.
    pub(crate) fn is_known_or_followed(&self, origin: &Origin) -> bool {
        match (self.index.get(origin), origin) {
            (Some(_), _) => true,
            (None, Origin::Inline(language, text)) => {
                let code = Code::read(&text.replace('`', "\""), *language);
                !code.does_more && code.certain.iter().all(|call| matches!(call, Call::Fire(_)))
            }
            (None, Origin::File(..)) => false,
        }
    }

    /// Whether a script may create or switch an entity of this name.
    pub fn may_touch(&self, name: &str) -> bool {
        self.iter().any(|script| script.names(name))
    }

    /// The first file that the mission needs and that was not found. Nothing is known of what it does.
    pub fn first_missing(&self) -> Option<&Script> {
        self.iter().find(|script| script.is_missing && !script.is_optional)
    }
}

/// The script that a call runs.
fn runs(call: &Call) -> Option<Origin> {
    match call {
        Call::Include(name) => Some(Origin::file(Language::Squirrel, name)),
        Call::Fire(fire) => Origin::of_input(&fire.input, &fire.parameter),
    }
}

#[cfg(test)]
#[path = "scripts_test.rs"]
mod tests;
