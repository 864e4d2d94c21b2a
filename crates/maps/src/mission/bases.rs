//! Gathers a mission's files by following `#base`.

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use navwise_core::text::{Dialect, Event, Reader, Span, TextError, bare_name, printable};

use crate::error::Result;
use crate::files::{Chain, Included, Search, Source};
use crate::{Error, GameDirs};

const FOLDER: &str = "scripts/population";

pub(super) struct MissionFile {
    pub(super) source: Source,
    pub(super) text: String,
}

/// A path, or a mission's name in the game.
pub(super) fn locate(path: &Path, game: &GameDirs) -> Result<Source> {
    if path.exists() {
        return Ok(Source::Loose(path.to_owned()));
    }
    let mut search = Search::default();
    search.record(path.display());
    let name = bare_name(path.as_os_str().as_encoded_bytes());
    let found = game.find([FOLDER.as_bytes(), b"/", name, b".pop"].concat(), &mut search);
    found.ok_or_else(|| Error::new(format_args!("no mission was found {search}")))
}

/// The mission and its bases, each once and in order of precedence, and a sentence for each missing one.
pub(super) fn load(mission: &Source, game: &GameDirs) -> Result<(Vec<MissionFile>, Vec<String>)> {
    let (mut files, mut missing) = (Vec::new(), Vec::new());
    let mut included = Included::default();
    let mut seen = BTreeSet::new();
    let mut pending = vec![Chain::start(mission)];
    while let Some(chain) = pending.pop() {
        if !seen.insert(chain.file.clone()) {
            continue;
        }
        let in_file = |error: Error| error.in_file(&chain.file);
        let text = included.read(&chain.file).map_err(in_file)?;
        let mut bases: Vec<Rc<Chain>> = Vec::new();
        for span in base_names(&text, &mut included).map_err(in_file)? {
            let name = &text[span.range()];
            let mut search = Search::default();
            let found = search
                .beside(&chain.file, name)
                .or_else(|| game.find(format!("{FOLDER}/{name}"), &mut search));
            match found.map(|source| chain.enter(&source.canonical(), "#base files")) {
                Some(Ok(base)) => bases.push(base),
                Some(Err(cause)) => {
                    return Err(in_file(TextError::at(&text, span, cause.to_string()).into()));
                }
                None => missing.push(format!("#base {} was not found {search}", printable(name))),
            }
        }
        pending.extend(bases.into_iter().rev());
        files.push(MissionFile { source: chain.file.clone(), text });
    }
    Ok((files, missing))
}

fn base_names(text: &str, included: &mut Included) -> Result<Vec<Span>> {
    let mut reader = Reader::new(text, Dialect::Mission);
    let mut names = Vec::new();
    while let Some(event) = reader.next_event()? {
        match event {
            Event::Pair { key, value, .. } if key.is("#base") => {
                included.count_name()?;
                names.push(value.span);
            }
            Event::Open { .. } => reader.skip_block()?,
            _ => {}
        }
    }
    Ok(names)
}
