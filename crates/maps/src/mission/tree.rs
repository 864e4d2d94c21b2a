//! A mission's keys as the game sees them: conditions applied, `#base` files merged and templates expanded.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use navwise_core::text::{Entry, leading_f32, printable};

use super::vocabulary::Vocabulary;
use super::{Misread, MissionFile, MissionOutput, Place, Reference, active};
use crate::error::{Result, refuse};
use crate::limits::{MAX_EXPANDED_BYTES, MAX_LEVELS};

const COST_PER_KEY: usize = 64;
const COST_PER_ENTITY: usize = 2048;

/// A key with its value or block, and the file that holds it.
#[derive(Clone)]
pub(super) struct Key<'a> {
    file: usize,
    entry: Entry<'a>,
}

impl<'a> Key<'a> {
    pub(super) fn name(&self) -> &'a str {
        self.entry.key.text
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.entry.key.is(name)
    }

    pub(super) fn is_block(&self) -> bool {
        self.entry.value.is_none()
    }

    /// Empty for a block.
    pub(super) fn value(&self) -> &'a str {
        self.entry.value.map_or("", |value| value.text)
    }

    pub(super) fn has_value(&self, value: &str) -> bool {
        self.value().eq_ignore_ascii_case(value)
    }

    /// The number that the value starts with, or 0, as the game reads it.
    pub(super) fn number(&self) -> f32 {
        leading_f32(self.value())
    }

    /// Whether this key stands directly in `block`, and does not come from a template.
    pub(super) fn is_in(&self, block: &Key) -> bool {
        self.file == block.file && block.children().any(|key| key.entry.key.span == self.entry.key.span)
    }

    pub(super) fn children(&self) -> impl Iterator<Item = Key<'a>> + Clone + use<'a> {
        let file = self.file;
        active(self.entry.children()).map(move |entry| Key { file, entry })
    }

    /// The last key of this name in the block, which is the one that counts.
    pub(super) fn child(&self, name: &str) -> Option<Key<'a>> {
        self.children().filter(|key| key.is(name)).last()
    }

    /// The value of [`Key::child`], or an empty text.
    pub(super) fn text(&self, name: &str) -> &'a str {
        self.child(name).map_or("", |key| key.value())
    }
}

/// The named blocks of `Templates` or `PointTemplates`, by name in lower case.
pub(super) type Definitions<'a> = BTreeMap<String, Vec<Key<'a>>>;

pub(super) struct Tree<'a> {
    /// Each file's top block, in order of precedence.
    roots: Vec<Key<'a>>,
    /// Each file's name, and the offsets at which its lines start.
    files: Vec<(Arc<str>, Vec<u32>)>,
    templates: Definitions<'a>,
    unknown_templates: RefCell<Vec<Reference>>,
    is_extended: Cell<bool>,
    compared: Cell<usize>,
    expanded: Cell<usize>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(roots: &[(&MissionFile, Entry<'a>)]) -> Self {
        let files = roots.iter().map(|(file, _)| (file.source.to_string().into(), line_starts(&file.text)));
        let keys = roots.iter().enumerate().map(|(file, (_, entry))| Key { file, entry: entry.clone() });
        let mut tree = Self {
            roots: keys.collect(),
            files: files.collect(),
            templates: Definitions::new(),
            unknown_templates: RefCell::default(),
            is_extended: Cell::new(false),
            compared: Cell::new(0),
            expanded: Cell::new(0),
        };
        tree.templates = tree.definitions("Templates");
        tree
    }

    pub(super) fn roots(&self) -> &[Key<'a>] {
        &self.roots
    }

    /// The top-level keys of this name. A base file's count only where no earlier file has any.
    pub(super) fn top(&self, name: &str) -> Vec<Key<'a>> {
        let per_file = self.roots.iter().map(|root| root.children().filter(|key| key.is(name)).collect());
        per_file.into_iter().find(|keys: &Vec<_>| !keys.is_empty()).unwrap_or_default()
    }

    /// The top-level keys of this name in all files, for those that sigsegv-mvm gathers from the bases too.
    pub(super) fn top_of_all(&self, name: &str) -> Vec<Key<'a>> {
        self.roots.iter().flat_map(Key::children).filter(|key| key.is(name)).collect()
    }

    /// A later block of the same name supplies only the keys that the earlier ones lack.
    pub(super) fn definitions(&self, list: &str) -> Definitions<'a> {
        let mut merged = BTreeMap::<String, (Vec<Key>, BTreeSet<String>)>::new();
        let lower = |key: &Key| key.name().to_ascii_lowercase();
        for block in self.top_of_all(list).iter().flat_map(Key::children) {
            let (keys, names) = merged.entry(lower(&block)).or_default();
            // Most templates are defined once, and need no set of names.
            if names.is_empty() {
                names.extend(keys.iter().map(lower));
            }
            let known = keys.len();
            keys.extend(block.children().filter(|key| known == 0 || !names.contains(&lower(key))));
            if known > 0 {
                names.extend(keys[known..].iter().map(lower));
            }
        }
        merged.into_iter().map(|(name, (keys, _))| (name, keys)).collect()
    }

    /// A block's keys in the order in which the game applies them: its template's first.
    pub(super) fn expand(&self, block: &Key<'a>) -> Result<Vec<Key<'a>>> {
        let mut keys = Vec::new();
        self.expand_into(&block.children().collect::<Vec<_>>(), &mut Vec::new(), &mut keys)?;
        Ok(keys)
    }

    /// `chain` holds the names of the templates that led to `own`.
    fn expand_into(&self, own: &[Key<'a>], chain: &mut Vec<&'a str>, keys: &mut Vec<Key<'a>>) -> Result<()> {
        if let Some(key) = own.iter().find(|key| key.is("Template")) {
            self.apply_template(key, chain, keys)?;
        }
        for key in own {
            self.spend(key)?;
            keys.push(key.clone());
            if key.is("AddTemplate") {
                self.apply_template(key, chain, keys)?;
            }
        }
        Ok(())
    }

    fn apply_template(&self, key: &Key<'a>, chain: &mut Vec<&'a str>, keys: &mut Vec<Key<'a>>) -> Result<()> {
        let name = key.value();
        self.spend(key)?;
        let is_cycle = chain.iter().any(|earlier| earlier.eq_ignore_ascii_case(name));
        chain.push(name);
        if is_cycle {
            let names: Vec<_> = chain.iter().map(|name| printable(name)).collect();
            refuse!("templates form a cycle: {}", names.join(" -> "));
        }
        if chain.len() > MAX_LEVELS {
            refuse!("templates are nested deeper than the limit of {MAX_LEVELS} levels");
        }
        match self.templates.get(&name.to_ascii_lowercase()) {
            Some(template) => self.expand_into(template, chain, keys)?,
            None => self.unknown_templates.borrow_mut().push(self.reference(key)),
        }
        chain.pop();
        Ok(())
    }

    /// A block's own keys, counted against the limit. Use it for blocks that a template can repeat.
    pub(super) fn keys(&self, block: &Key<'a>) -> Result<Vec<Key<'a>>> {
        block.children().map(|key| self.spend(&key).map(|()| key)).collect()
    }

    pub(super) fn spend_on_entity(&self, key: &Key) -> Result<()> {
        self.expanded.set(self.expanded.get() + COST_PER_ENTITY);
        self.spend(key)
    }

    pub(super) fn spend(&self, key: &Key) -> Result<()> {
        // A block's keys are visited at each use, including those that a condition drops.
        let inside = key.entry.children().count();
        self.expanded.set(self.expanded.get() + COST_PER_KEY + key.name().len() + key.value().len() + inside);
        if self.expanded.get() > MAX_EXPANDED_BYTES {
            refuse!("the mission's templates expand past the limit of {} MiB", MAX_EXPANDED_BYTES >> 20);
        }
        Ok(())
    }

    pub(super) fn place(&self, key: &Key) -> Place {
        let (file, starts) = &self.files[key.file];
        let line = starts.partition_point(|&start| start <= key.entry.key.span.start);
        Place { file: file.clone(), line: line as u32 }
    }

    pub(super) fn reference(&self, key: &Key) -> Reference {
        Reference { name: key.value().into(), place: self.place(key) }
    }

    /// `None` for a block with no target.
    pub(super) fn output(&self, block: &Key<'a>, key: &'static str) -> Result<Option<MissionOutput>> {
        let keys = self.keys(block)?;
        let text = |name| last(&keys, name).map_or("", Key::value).to_owned();
        Ok(last(&keys, "Target").map(|target| MissionOutput {
            key,
            target: self.reference(target),
            input: text("Action"),
            parameter: text("Param"),
            delay: number(&keys, "Delay").unwrap_or(0.0),
        }))
    }

    /// The blocks of this name in the mission's own file, less those whose parent and its depth are `is_home`.
    pub(super) fn misplaced(&self, name: &str, is_home: impl Fn(&Key, usize) -> bool) -> Vec<Place> {
        let (mut found, mut pending) =
            (Vec::new(), Vec::from_iter(self.roots.first().map(|root| (root.clone(), 0))));
        while let Some((block, depth)) = pending.pop() {
            for key in block.children().filter(Key::is_block) {
                if key.is(name) && !is_home(&block, depth) {
                    found.push(self.place(&key));
                }
                pending.push((key, depth + 1));
            }
        }
        found.sort();
        found
    }

    /// The templates that [`Tree::expand`] has not found since the last call.
    pub(super) fn take_unknown_templates(&self) -> Vec<Reference> {
        self.unknown_templates.take()
    }

    pub(super) fn template_names(&self) -> impl Iterator<Item = &String> {
        self.templates.keys()
    }

    /// Whether the game or sigsegv-mvm knows a word.
    pub(super) fn knows(&self, vocabulary: &Vocabulary, word: &str) -> bool {
        let found = vocabulary.is_extended(word);
        self.is_extended.set(self.is_extended.get() || found == Some(true));
        found.is_some()
    }

    /// Whether a word that [`Tree::knows`] was asked about needs sigsegv-mvm.
    pub(super) fn is_extended(&self) -> bool {
        self.is_extended.get()
    }

    /// `word` is the name or the value of `key`, and none of `vocabularies` has it.
    pub(super) fn misread(&self, key: &Key, word: &str, vocabularies: &[&Vocabulary]) -> Misread {
        /// Comparing a word with all others is slow, and a file with more slips is no mission.
        const MAX_COMPARED: usize = 500;
        self.compared.set(self.compared.get() + 1);
        let candidates = vocabularies.iter().filter(|_| self.compared.get() <= MAX_COMPARED);
        Misread {
            word: Reference { name: word.into(), place: self.place(key) },
            problem: format!("is not {}", vocabularies[0].what),
            likely: candidates.into_iter().find_map(|vocabulary| vocabulary.likely_meant(word)),
        }
    }
}

/// The last key of this name, which is the one that counts.
pub(super) fn last<'k, 'a>(keys: &'k [Key<'a>], name: &str) -> Option<&'k Key<'a>> {
    keys.iter().rfind(|key| key.is(name))
}

/// The number of the last key of this name.
pub(super) fn number(keys: &[Key], name: &str) -> Option<f32> {
    last(keys, name).map(Key::number)
}

/// A line ends with LF, CRLF or CR.
fn line_starts(text: &str) -> Vec<u32> {
    let bytes = text.as_bytes();
    let ends_line =
        |at: &usize| bytes[*at] == b'\n' || (bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
    std::iter::once(0).chain((0..bytes.len()).filter(ends_line).map(|at| at as u32 + 1)).collect()
}
