//! A map with both its halves, as its files store it.

use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use navwise_core::Mesh;

use crate::entities::{self, Includes};
use crate::error::Result;
use crate::files::Source;
use crate::locate::Locator;
use crate::{Entity, Error, GameDirs, Kind, MapFiles};

/// A mesh with its entities. Playing it changes nothing here: [`Map::play`] gives its states.
#[derive(Clone, Debug)]
pub struct Map {
    /// As the game and the settings know it, such as `mvm_decoy`.
    pub name: String,
    /// The navigation mesh.
    pub mesh: Arc<Mesh>,
    /// Where the mesh was read from.
    pub mesh_source: String,
    /// In entity order. Empty for a bare mesh.
    pub entities: Vec<Entity>,
    /// Where they were read from; for a bare mesh, a sentence that names the places tried.
    pub entities_source: std::result::Result<String, String>,
    /// What was passed over or guessed, for the user to read.
    pub notes: Vec<String>,
    /// The files that instances name and that were not found.
    pub missing_instances: Vec<String>,
    /// Stands in for the map's capture zones.
    pub hatch: Option<Vec3>,
}

impl Map {
    /// Reads a map. The half that is not named is sought beside it, then in `game`, then inside the `.bsp`.
    ///
    /// A missing mesh is an error; missing entities are not.
    pub fn load(files: &MapFiles, game: &GameDirs) -> Result<Self> {
        let mut locator = Locator::new(files, game)?;
        let entities = locator.entities()?;
        let nav = locator.mesh()?;
        let mesh = Mesh::from_nav(&nav.content).map_err(|error| Error::new(error).in_file(&nav.source))?;
        let mut map = Self::bare(&locator.name, mesh);
        map.mesh_source = nav.source;
        map.notes = locator.notes;
        map.entities_source = entities.map(|loaded| {
            map.entities = loaded.content.list;
            map.missing_instances = loaded.content.missing_instances;
            map.notes.extend(loaded.content.notes.iter().map(|note| format!("{}: {note}", loaded.source)));
            loaded.source
        });
        Ok(map)
    }

    /// Adds the entities of a `.vmf` or an entity dump after the map's own, as pasting them in Hammer would.
    pub fn add_entities_from(&mut self, path: &Path, game: &GameDirs) -> Result<()> {
        let source = Source::Loose(path.into());
        let read = |bytes: Vec<u8>| entities::read(&bytes, Some(Includes { map: &source, game }), None);
        let added = source.read().and_then(read).map_err(|error| error.in_file(&source))?;
        self.entities.extend(added.list);
        self.missing_instances.extend(added.missing_instances);
        self.notes.extend(added.notes.iter().map(|note| format!("{source}: {note}")));
        Ok(())
    }

    /// A mesh that came from no file, with no entities.
    pub fn bare(name: &str, mesh: Mesh) -> Self {
        Self {
            name: name.into(),
            mesh: Arc::new(mesh),
            mesh_source: name.into(),
            entities: Vec::new(),
            entities_source: Err("no entities were given".into()),
            notes: Vec::new(),
            missing_instances: Vec::new(),
            hatch: None,
        }
    }

    /// The entities of one kind, in entity order.
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Entity> + Clone {
        self.entities.iter().filter(move |entity| entity.kind == kind)
    }
}
