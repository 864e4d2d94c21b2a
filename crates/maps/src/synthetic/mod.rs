//! Maps made by code, for the demo and for tests.

mod demo;
mod sight;
mod vmf;

use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};
use navwise_core::{AreaId, Mesh, MeshBuilder, Quad, Side, Sight};

use crate::error::Result;
use crate::{BLU, Bounds, Entity, Error, Kind, Map};

pub use demo::demo;

/// A robot links up to a floor only when it is lower than this.
const JUMP_HEIGHT: f32 = 72.0;

/// Draws a map floor by floor. It compares every pair of areas, so keep to a few thousand.
///
/// Areas that share an edge are linked: both ways, or downward alone where the step is 72 or more. Areas see
/// each other unless a [`wall`](Self::wall) stands between them.
#[derive(Clone, Debug, Default)]
pub struct MapBuilder {
    floors: Vec<Quad>,
    walls: Vec<[Vec2; 2]>,
    /// Brushes of the world, besides the slab under each area.
    pub brushes: Vec<Bounds>,
    /// Leaves visibility out of the mesh, as before `nav_analyze`.
    pub unanalyzed: bool,
    /// The entities so far, free to be changed.
    pub entities: Vec<Entity>,
}

impl MapBuilder {
    /// Adds an area. Ids count up from 1.
    pub fn area(&mut self, floor: Quad) -> AreaId {
        self.floors.push(floor);
        AreaId(self.floors.len() as u32)
    }

    /// Adds `columns` by `rows` level squares of side `cell`, row by row, from the least corner `nw`.
    pub fn grid(&mut self, nw: Vec3, columns: u32, rows: u32, cell: f32) -> Vec<AreaId> {
        let cells =
            (0..rows).flat_map(|row| (0..columns).map(move |column| Vec2::new(column as f32, row as f32)));
        let square = |at: Vec2| {
            Quad::flat((nw.truncate() + at * cell).into(), (nw.truncate() + (at + 1.0) * cell).into(), nw.z)
        };
        cells.map(|at| self.area(square(at))).collect()
    }

    /// Adds a rectangle, as `[x, y]` corners, that blocks sight at any height.
    pub fn wall(&mut self, nw: [f32; 2], se: [f32; 2]) {
        self.walls.push([nw.into(), se.into()]);
    }

    /// Adds an entity, and returns it to be adjusted.
    pub fn add(&mut self, entity: Entity) -> &mut Entity {
        let index = self.entities.len();
        self.entities.push(entity);
        &mut self.entities[index]
    }

    /// Adds a nest with a sentry hint and a teleporter hint 48 units to either side.
    pub fn nest(&mut self, name: &str, origin: Vec3) {
        for (kind, offset) in [(Kind::Nest, 0.0), (Kind::SentryHint, 48.0), (Kind::TeleporterHint, -48.0)] {
            self.add(Entity::point(kind, name, origin + Vec3::X * offset)).team = BLU;
        }
    }

    /// Adds the robots' capture zone, standing on `floor`.
    pub fn hatch(&mut self, floor: Vec3) {
        let bounds =
            Bounds { min: floor - Vec3::new(64.0, 64.0, 0.0), max: floor + Vec3::new(64.0, 64.0, 32.0) };
        self.add(Entity::volume(Kind::CaptureZone, "hatch", bounds)).team = BLU;
    }

    /// Adds a bomb.
    pub fn bomb(&mut self, origin: Vec3) {
        self.add(Entity::point(Kind::Bomb, "bomb", origin)).team = BLU;
    }

    /// Adds a spawn room 128 high over the floor from `nw` to `se`, with a spawn point in its middle.
    ///
    /// The room stops 8 units short of each side, so that it takes in no corner of a neighbour.
    pub fn spawn(&mut self, team: i32, name: &str, nw: Vec3, se: Vec3) {
        let bounds = Bounds { min: nw + Vec3::new(8.0, 8.0, 0.0), max: se + Vec3::new(-8.0, -8.0, 128.0) };
        self.add(Entity::volume(Kind::SpawnRoom, &format!("{name}_room"), bounds)).team = team;
        self.add(Entity::point(Kind::SpawnPoint, name, (nw + se) / 2.0 + Vec3::Z * 8.0)).team = team;
    }

    /// The map, as if it had been written and loaded.
    pub fn build(&self, name: &str) -> Result<Map> {
        let mut map = Map::bare(name, Mesh::from_nav(&self.to_nav()?).map_err(Error::new)?);
        map.entities = self.entities.clone();
        map.entities_source = Ok(name.into());
        Ok(map)
    }

    /// Writes `NAME.nav` and `NAME.vmf` into a folder that exists, and returns the path of the `.vmf`.
    pub fn write(&self, folder: &Path, name: &str) -> Result<PathBuf> {
        let write = |extension: &str, bytes: &[u8]| {
            let path = folder.join(format!("{name}.{extension}"));
            std::fs::write(&path, bytes).map_err(|error| Error::new(error).in_file(path.display()))?;
            Ok(path)
        };
        write("nav", &self.to_nav()?).and_then(|_| write("vmf", self.to_vmf().as_bytes()))
    }

    /// The mesh as a TF2 `.nav` file.
    pub fn to_nav(&self) -> Result<Vec<u8>> {
        Ok(self.mesh().map_err(Error::new)?.to_nav())
    }

    /// The entities, and a slab under each area, as a `.vmf`.
    pub fn to_vmf(&self) -> String {
        vmf::write(&self.floors, &self.brushes, &self.entities)
    }

    fn mesh(&self) -> std::result::Result<Mesh, navwise_core::Error> {
        let mut mesh = MeshBuilder::new();
        let areas = (1..).map(AreaId).zip(&self.floors);
        for (id, floor) in areas.clone() {
            mesh.add_area(id, *floor, 0)?;
            for (other_id, other) in areas.clone() {
                if let Some(side) = walkable_side(floor, other) {
                    mesh.add_link(id, other_id, side)?;
                }
                let sight =
                    if self.unanalyzed { Sight::Hidden } else { sight::between(floor, other, &self.walls) };
                if sight != Sight::Hidden {
                    mesh.add_sight(id, other_id, sight)?;
                }
            }
        }
        mesh.build()
    }
}

/// The side of `from` that touches `to`, unless `to` is too high there.
fn walkable_side(from: &Quad, to: &Quad) -> Option<Side> {
    let (low, high) = (from.nw.max(to.nw), from.se.min(to.se));
    let side = if low.x == high.x && low.y < high.y {
        if low.x == from.se.x { Side::East } else { Side::West }
    } else if low.y == high.y && low.x < high.x {
        if low.y == from.se.y { Side::South } else { Side::North }
    } else {
        return None;
    };
    let middle = (low + high) / 2.0;
    (to.floor_point(middle).z - from.floor_point(middle).z < JUMP_HEIGHT).then_some(side)
}
