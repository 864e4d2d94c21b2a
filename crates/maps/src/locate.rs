//! Tells what a file is, and finds the other half of its map.

use std::path::{Path, PathBuf};

use navwise_core::text::{bare_name, printable};

use crate::bsp::{Bsp, LumpFile, Models};
use crate::entities::{self, Includes};
use crate::error::{Result, refuse};
use crate::files::{Input, Search, Source, VPK_MAGIC};
use crate::name::{ENTITY_SUFFIXES, file_stem, has_suffix, map_name};
use crate::{Entities, Error, GameDirs};

/// The files that the user named.
#[derive(Clone, Debug, Default)]
pub struct MapFiles {
    /// A `.bsp`, `.bsp.bz2`, `.vmf`, `.nav`, `.lmp` or entity dump, or the name of a map in the game.
    pub map: PathBuf,
    /// The mesh, instead of looking for it.
    pub nav: Option<PathBuf>,
    /// The entities, instead of looking for them.
    pub entities: Option<PathBuf>,
}

impl MapFiles {
    /// One half of a map; the other is looked for.
    pub fn new(map: impl Into<PathBuf>) -> Self {
        Self { map: map.into(), ..Self::default() }
    }

    /// The bytes of the mesh that [`Map::load`](crate::Map::load) reads.
    pub fn mesh_bytes(&self, game: &GameDirs) -> Result<Vec<u8>> {
        Ok(Locator::new(self, game)?.mesh()?.content)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Nav,
    Bsp,
    Lump,
    Text,
}

impl Format {
    /// By content first. The extension only decides which reader explains a file that none can read.
    fn of(input: &mut Input, path: &Path) -> Result<Self> {
        let start = input.start()?;
        Ok(match &start[..] {
            [0xce, 0xfa, 0xed, 0xfe] => Self::Nav,
            start if Bsp::has_magic(start) => Self::Bsp,
            start if start == LumpFile::START => Self::Lump,
            start if start == VPK_MAGIC.to_le_bytes() || has_suffix(path, ".vpk") => refuse!(
                "this is a VPK archive, not a map: give the map's name, and the game's folder with --game-dir \
                (Source 2 maps, which are VPKs themselves, are not supported)"
            ),
            _ if has_suffix(path, ".pop") => {
                refuse!("this is a mission, not a map: name its map, and give the mission with --mission")
            }
            _ if has_suffix(path, ".nav") => Self::Nav,
            _ if has_suffix(path, ".bsp") => Self::Bsp,
            _ if has_suffix(path, ".lmp") => Self::Lump,
            _ => Self::Text,
        })
    }
}

/// Reads the bytes of a `.bsp`, `.bsp.bz2`, `.lmp`, `.vmf` or entity dump, and opens no other file.
///
/// Returns the entities and the mesh that a `.bsp` has packed.
pub fn read_map_bytes(bytes: &[u8]) -> Result<(Entities, Option<Vec<u8>>)> {
    let mut input = Input::from_bytes(bytes)?;
    match Format::of(&mut input, Path::new(""))? {
        Format::Nav => refuse!("{NO_ENTITIES_IN_A_MESH}"),
        Format::Bsp => {
            let mut bsp = Bsp::open(input)?;
            Ok((bsp.entities()?, bsp.packed_mesh(b"")?.map(|mesh| mesh.bytes)))
        }
        Format::Lump => Ok((LumpFile::parse(&input.read_all()?)?.entities.read(None, None)?, None)),
        Format::Text => Ok((entities::read(&input.read_all()?, None, None)?, None)),
    }
}

const NO_ENTITIES_IN_A_MESH: &str = "this is a mesh, which holds no entities";

/// A map's mesh or entities, and where it came from.
pub(crate) struct Loaded<T> {
    pub(crate) content: T,
    pub(crate) source: String,
}

/// Finds the halves of one map.
pub(crate) struct Locator<'a> {
    files: &'a MapFiles,
    game: &'a GameDirs,
    map: Source,
    format: Format,
    pub(crate) name: String,
    /// Kept open between the halves, as a `.bz2` is slow to start again.
    bsp: Option<(Source, Bsp<'static>)>,
    pub(crate) notes: Vec<String>,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(files: &'a MapFiles, game: &'a GameDirs) -> Result<Self> {
        let name = map_name(&files.map);
        let mut map = Source::Loose(files.map.clone());
        let is_bare_name = files.map.parent() == Some(Path::new(""));
        if is_bare_name && !files.map.is_file() && !game.is_empty() {
            let mut search = Search::default();
            search.record(files.map.display());
            let in_game = |suffix: &str| {
                game.find([b"maps/", file_stem(&files.map), suffix.as_bytes()].concat(), &mut search)
            };
            match [".bsp", ".bsp.bz2", ".nav"].into_iter().find_map(in_game) {
                Some(found) => map = found,
                None => refuse!("no map {name} was found {search}"),
            }
        }
        let format = Format::of(&mut map.open()?, map.path()).map_err(|error| error.in_file(&map))?;
        Ok(Self { files, game, map, format, name, bsp: None, notes: Vec::new() })
    }

    /// Looks beside the map, then in the game.
    fn sibling(&self, suffixes: &[&str], search: &mut Search) -> Option<Source> {
        let stem = file_stem(&self.files.map);
        // The game seeks a workshop map's mesh under the bare name. Decompilers add `_d` to a name.
        let is_mesh = suffixes.contains(&".nav");
        let mut names = if is_mesh { vec![bare_name(stem), stem] } else { vec![stem] };
        names.extend(stem.strip_suffix(b"_d").filter(|_| self.format == Format::Text));
        let mut files: Vec<_> = names
            .iter()
            .flat_map(|name| suffixes.iter().map(move |end| [name, end.as_bytes()].concat()))
            .collect();
        if is_mesh {
            // NEOTOKYO keeps its meshes here.
            files.push([b"nav/", stem, b".nav"].concat());
        }
        let folder = self.map.path().parent().and_then(Path::file_name).unwrap_or_default();
        let is_one_down = folder.eq_ignore_ascii_case(if is_mesh { "workshop" } else { "nav" });
        let within =
            |folder: &str| Vec::from_iter(files.iter().map(|file| [folder.as_bytes(), file].concat()));
        let above = if is_one_down { within("../") } else { Vec::new() };
        let found = files.iter().chain(&above).find_map(|file| search.beside(&self.map, file));
        found.or_else(|| within("maps/").iter().find_map(|file| self.game.find(file, search)))
    }

    /// The map's `.bsp`: the one in use, the one named, or one found.
    pub(crate) fn compiled(&mut self, search: &mut Search) -> Result<Option<&mut (Source, Bsp<'static>)>> {
        if self.bsp.is_none() {
            let entities = self.files.entities.clone().filter(|path| has_suffix(path, ".bsp"));
            let named =
                (self.format == Format::Bsp).then(|| self.map.clone()).or(entities.map(Source::Loose));
            if let Some(source) = named.or_else(|| self.sibling(&ENTITY_SUFFIXES[..2], search)) {
                let bsp = Bsp::open(source.open()?).map_err(|error| error.in_file(&source))?;
                self.bsp = Some((source, bsp));
            }
        }
        Ok(self.bsp.as_mut())
    }

    /// The `.vmf` that was named, or else one beside a map that has no `.bsp`.
    pub(crate) fn uncompiled(&mut self) -> Result<Option<Source>> {
        let named = self.files.entities.clone().map_or(self.map.clone(), Source::Loose);
        if has_suffix(named.path(), ".vmf") {
            return Ok(Some(named));
        }
        let search = &mut Search::default();
        Ok(if self.compiled(search)?.is_some() { None } else { self.sibling(&[".vmf"], search) })
    }

    /// The inner error is a sentence on where they were not found.
    pub(crate) fn entities(&mut self) -> Result<std::result::Result<Loaded<Entities>, String>> {
        let mut search = Search::default();
        let source = match &self.files.entities {
            Some(path) => Some(Source::Loose(path.clone())),
            None if self.format != Format::Nav => Some(self.map.clone()),
            None => self.sibling(&ENTITY_SUFFIXES, &mut search),
        };
        match source {
            Some(source) => self.read_entities(&source).map(Ok).map_err(|error| error.in_file(&source)),
            None => Ok(Err(format!("no entities were found {search}"))),
        }
    }

    fn read_entities(&mut self, source: &Source) -> Result<Loaded<Entities>> {
        let mut input = source.open()?;
        let format = Format::of(&mut input, source.path())?;
        match format {
            Format::Nav => refuse!("{NO_ENTITIES_IN_A_MESH}"),
            Format::Bsp => return self.read_compiled(source, Bsp::open(input)?),
            Format::Lump | Format::Text => {}
        }
        let bytes = input.read_all()?;
        let models = if has_suffix(source.path(), ".vmf") { None } else { self.models()? };
        let includes = Some(Includes { map: source, game: self.game });
        let content = match format {
            Format::Lump => LumpFile::parse(&bytes)?.entities.read(includes, models.as_ref())?,
            _ => entities::read(&bytes, includes, models.as_ref())?,
        };
        Ok(Loaded { content, source: source.to_string() })
    }

    fn models(&mut self) -> Result<Option<Models>> {
        let Some((source, bsp)) = self.compiled(&mut Search::default())? else { return Ok(None) };
        Ok(Some(bsp.entity_lumps().map_err(|error| error.in_file(source))?.1))
    }

    /// As in the game, a `.lmp` beside the map replaces its entities if it is for the same revision.
    fn read_compiled(&mut self, source: &Source, mut bsp: Bsp<'static>) -> Result<Loaded<Entities>> {
        let mut replaced = None;
        if let Some(file) = Search::default().beside(source, [file_stem(source.path()), b"_l_0.lmp"].concat())
        {
            let in_file = |error: Error| error.in_file(&file);
            let lump = LumpFile::parse(&file.read()?).map_err(in_file)?;
            if lump.revision == bsp.revision {
                let content = lump.entities.read(None, Some(&bsp.entity_lumps()?.1)).map_err(in_file)?;
                replaced = Some(Loaded { content, source: file.to_string() });
            } else {
                self.notes.push(format!("{file} is passed over: it is for another revision of the map"));
            }
        }
        let half = match replaced {
            Some(half) => half,
            None => Loaded { content: bsp.entities()?, source: source.to_string() },
        };
        if self.format != Format::Bsp || *source == self.map {
            self.bsp = Some((source.clone(), bsp));
        }
        Ok(half)
    }

    /// A loose mesh comes before a packed one, as in the game.
    pub(crate) fn mesh(&mut self) -> Result<Loaded<Vec<u8>>> {
        let mut search = Search::default();
        let loose = match &self.files.nav {
            Some(path) => Some(Source::Loose(path.clone())),
            None if self.format == Format::Nav => Some(self.map.clone()),
            None => self.sibling(&[".nav", ".nav.bz2"], &mut search),
        };
        if let Some(source) = loose {
            return Ok(Loaded { content: source.read()?, source: source.to_string() });
        }
        let name = bare_name(file_stem(&self.files.map));
        let mut inside = String::new();
        if let Some((source, bsp)) = self.compiled(&mut search)? {
            if let Some(mesh) = bsp.packed_mesh(name).map_err(|error| error.in_file(&source))? {
                let source = format!("{} in {source}", printable(&mesh.name));
                if !mesh.game_finds_it {
                    self.notes
                        .push(format!("the game will not find the mesh {source}: pack it as maps/embed.nav"));
                }
                return Ok(Loaded { content: mesh.bytes, source });
            }
            inside = format!(", nor packed inside {source}");
        }
        let cause =
            format!("no mesh was found {search}{inside}; name it with --nav, or make one with nav_generate");
        Err(Error::missing_mesh(cause).in_file(&self.map))
    }
}
