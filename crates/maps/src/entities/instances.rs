//! Reads a map's text and every instance that it places, in the compiler's order: breadth first.

use std::borrow::Cow;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use navwise_core::text::{decode, printable};

use super::draft::{self, Draft};
use super::placement::{Fields, Placement};
use super::world::{self, Geometry};
use super::{Entities, has_shape};
use crate::bsp::Models;
use crate::error::Result;
use crate::files::{Chain, GameDirs, Included, Search, Source};
use crate::limits::Budget;

/// Where a map's instances may be found.
#[derive(Clone, Copy)]
pub(crate) struct Includes<'a> {
    pub(crate) map: &'a Source,
    pub(crate) game: &'a GameDirs,
}

struct File<'a> {
    text: Cow<'a, str>,
    drafts: Vec<Draft>,
    /// Empty unless the world is wanted.
    world: Geometry,
}

impl<'a> File<'a> {
    fn parse(text: Cow<'a, str>, with_world: bool, budget: &mut Budget) -> Result<Self> {
        let drafts = draft::parse(&text, budget)?;
        let world = if with_world { world::parse(&text, budget)? } else { Geometry::default() };
        Ok(Self { text, drafts, world })
    }
}

/// One placing of a file that waits its turn.
struct Pending<'a> {
    file: Rc<File<'a>>,
    placement: Placement,
    /// `None` for a text that came from no file.
    chain: Option<Rc<Chain>>,
}

/// Reads a `.vmf` or entity text. `models` gives shapes to the entities of a compiled map.
pub(crate) fn read(bytes: &[u8], includes: Option<Includes>, models: Option<&Models>) -> Result<Entities> {
    Ok(expand(bytes, Library { includes, ..Library::default() }, models)?.out)
}

/// Reads what stops a player in the world of a `.vmf` and of its instances.
pub(crate) fn read_world(bytes: &[u8], includes: Option<Includes>) -> Result<Geometry> {
    Ok(expand(bytes, Library { includes, with_world: true, ..Library::default() }, None)?.world)
}

fn expand<'a>(bytes: &'a [u8], library: Library<'a>, models: Option<&'a Models>) -> Result<Expansion<'a>> {
    let mut budget = Budget::new();
    let file = Rc::new(File::parse(decode(bytes)?, library.with_world, &mut budget)?);
    let chain = library.includes.map(|includes| Chain::start(includes.map));
    let mut expansion = Expansion {
        queue: VecDeque::from([Pending { file, placement: Placement::default(), chain }]),
        library,
        models,
        budget,
        instances: 0,
        out: Entities::default(),
        world: Geometry::default(),
    };
    while let Some(pending) = expansion.queue.pop_front() {
        expansion.place(&pending).map_err(|error| match &pending.chain {
            Some(chain) => error.in_file(&chain.file),
            None => error,
        })?;
    }
    Ok(expansion)
}

struct Expansion<'a> {
    queue: VecDeque<Pending<'a>>,
    library: Library<'a>,
    models: Option<&'a Models>,
    budget: Budget,
    instances: usize,
    out: Entities,
    world: Geometry,
}

impl<'a> Expansion<'a> {
    fn place(&mut self, pending: &Pending<'a>) -> Result<()> {
        let Pending { file, placement, chain } = pending;
        self.world.place(&file.world, &placement.transform, &mut self.budget)?;
        for draft in &file.drafts {
            self.budget.spend(Budget::PER_ENTITY)?;
            let mut fields = Fields { text: &file.text, draft, placement, budget: &mut self.budget };
            if let Some(kind) = draft.kind {
                let mut entity = fields.entity(kind, &mut self.out)?;
                if has_shape(&entity.class)
                    && let Some(number) = fields.get("model")?.strip_prefix('*')
                {
                    match self.models {
                        Some(models) => models.shape(number, &mut entity, fields.budget, &mut self.out)?,
                        None => self.out.note(|| NO_SHAPES.into()),
                    }
                }
                self.out.list.push(entity);
                continue;
            }
            let name = fields.get("file")?;
            let Some(chain) = chain.as_ref().filter(|_| !name.trim().is_empty()) else { continue };
            self.instances += 1;
            let placement = fields.instance(self.instances, &mut self.out)?;
            if let Some(source) = self.library.find(&chain.file, &name, &mut self.out)? {
                let chain = chain.enter(&source, "instances").map_err(|cause| fields.error("file", cause))?;
                let file =
                    self.library.load(&source, &mut self.budget).map_err(|error| error.in_file(&source))?;
                self.queue.push_back(Pending { file, placement, chain: Some(chain) });
            }
        }
        Ok(())
    }
}

const NO_SHAPES: &str = "an entity dump has no brushes, so the hatch and the spawn rooms have no shape; \
    put the map's .bsp beside it";

/// Looks for each instance, and parses it, only once.
#[derive(Default)]
struct Library<'a> {
    includes: Option<Includes<'a>>,
    with_world: bool,
    included: Included,
    found: BTreeMap<(Source, String), Option<Source>>,
    files: BTreeMap<Source, Rc<File<'a>>>,
}

impl<'a> Library<'a> {
    fn find(&mut self, from: &Source, name: &str, out: &mut Entities) -> Result<Option<Source>> {
        let Some(Includes { map, game }) = self.includes else { return Ok(None) };
        let key = (from.clone(), name.to_owned());
        if let Some(known) = self.found.get(&key) {
            return Ok(known.clone());
        }
        self.included.count_name()?;
        let has_extension = name.to_ascii_lowercase().ends_with(".vmf");
        let file = if has_extension { name.to_owned() } else { format!("{name}.vmf") };
        let mut search = Search::default();
        let source = search
            .beside(map, &file)
            .or_else(|| search.beside(from, &file))
            .or_else(|| search.in_maps_folder_above(map, &file))
            .or_else(|| game.find_instance(&file, &mut search))
            .or_else(|| game.find(format!("maps/{file}"), &mut search))
            .map(Source::canonical);
        if source.is_none() {
            out.missing_instances.push(name.into());
            out.note(|| {
                format!("the instance \"{}\" is left out: it was not found {search}", printable(name))
            });
        }
        self.found.insert(key, source.clone());
        Ok(source)
    }

    fn load(&mut self, source: &Source, budget: &mut Budget) -> Result<Rc<File<'a>>> {
        if let Some(file) = self.files.get(source) {
            return Ok(file.clone());
        }
        let text = self.included.read(source)?;
        let file = Rc::new(File::parse(Cow::Owned(text), self.with_world, budget)?);
        self.files.insert(source.clone(), file.clone());
        Ok(file)
    }
}

#[cfg(test)]
#[path = "instances_test.rs"]
mod tests;
