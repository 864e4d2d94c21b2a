//! A mission's keys as the game sees them: conditions applied, `#base` files merged and templates expanded.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use navwise_core::text::{Entry, leading_f32, printable};

use super::{MissionFile, Place, Reference, active};
use crate::error::{Result, refuse};
use crate::limits::MAX_LEVELS;

/// Templates multiply a file's contents, so its size does not bound the work. The unit is about one byte kept.
const MAX_EXPANDED: usize = 128 << 20;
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

    pub(super) fn children(&self) -> impl Iterator<Item = Key<'a>> + use<'a> {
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
    unknown_templates: RefCell<BTreeSet<&'a str>>,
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

    /// A later block of the same name supplies only the keys that the earlier ones lack.
    pub(super) fn definitions(&self, list: &str) -> Definitions<'a> {
        let mut merged = BTreeMap::<String, (Vec<Key>, BTreeSet<&str>)>::new();
        let lists = self.roots.iter().flat_map(Key::children).filter(|key| key.is(list));
        for block in lists.flat_map(|list| list.children()) {
            let (keys, names) = merged.entry(block.name().to_ascii_lowercase()).or_default();
            let known = keys.len();
            keys.extend(block.children().filter(|key| !names.contains(key.name())));
            names.extend(keys[known..].iter().map(Key::name));
        }
        merged.into_iter().map(|(name, (keys, _))| (name, keys)).collect()
    }

    /// A block's keys in the order in which the game applies them: its template's first.
    pub(super) fn expand(&self, block: &Key<'a>) -> Result<Vec<Key<'a>>> {
        let own: Vec<_> = block.children().collect();
        let (mut levels, mut chain) = (vec![&own], Vec::<&str>::new());
        while let Some(key) = levels[levels.len() - 1].iter().find(|key| key.is("Template")) {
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
            let Some(template) = self.templates.get(&name.to_ascii_lowercase()) else {
                self.unknown_templates.borrow_mut().insert(name);
                break;
            };
            levels.push(template);
        }
        levels.into_iter().rev().flatten().map(|key| self.spend(key).map(|()| key.clone())).collect()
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
        if self.expanded.get() > MAX_EXPANDED {
            refuse!("the mission's templates expand past the limit of {} MiB", MAX_EXPANDED >> 20);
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

    /// A sentence on the templates that [`Tree::expand`] did not find.
    pub(super) fn unknown_templates(&self) -> Option<String> {
        let unknown = self.unknown_templates.borrow();
        let names: Vec<_> = unknown.iter().take(3).map(|name| printable(name)).collect();
        (!unknown.is_empty())
            .then(|| format!("bots use {} unknown template(s), such as {}", unknown.len(), names.join(", ")))
    }
}

/// A line ends with LF, CRLF or CR.
fn line_starts(text: &str) -> Vec<u32> {
    let bytes = text.as_bytes();
    let ends_line =
        |at: &usize| bytes[*at] == b'\n' || (bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
    std::iter::once(0).chain((0..bytes.len()).filter(ends_line).map(|at| at as u32 + 1)).collect()
}
