//! Collision: what stops a player in a map, and the tests of a box against it.
//!
//! A map gives the world's player-solid brushes, which include detail brushes and player clips, and its
//! displacements. Absent are props, brush entities (doors, `func_brush`, lifts), water, ladders and other players.

mod sweep;
mod tree;

use glam::Vec3;
use navwise_core::Mesh;

use crate::entities::{Includes, read_world};
use crate::error::Result;
use crate::locate::Locator;
use crate::{Bounds, GameDirs, MapFiles, Solid};
pub use sweep::Hit;
use sweep::{Shape, Sweep};
use tree::Tree;

/// An area counts as having a floor where something solid lies at most this far under it.
const FLOOR_DEPTH: f32 = 24.0;

/// The solid parts of a map.
#[derive(Clone, Debug)]
pub struct Solids {
    tree: Tree<Shape>,
}

impl Solids {
    /// Reads the solids of the map's `.bsp`, which is the file named or one beside it. `None` if there is no `.bsp`.
    pub fn load(files: &MapFiles, game: &GameDirs) -> Result<Option<Self>> {
        Self::compiled(&mut Locator::new(files, game)?)
    }

    /// As [`Solids::load`], but from the `.vmf` if that is the file named, or if the map has no `.bsp`.
    ///
    /// A `.vmf` only names its materials, so one is known to let players through only if it is a tool texture or
    /// has a name such as water's.
    pub fn load_any(files: &MapFiles, game: &GameDirs) -> Result<Option<Self>> {
        let mut locator = Locator::new(files, game)?;
        let Some(source) = locator.uncompiled()? else { return Self::compiled(&mut locator) };
        let read = |bytes: Vec<u8>| read_world(&bytes, Some(Includes { map: &source, game }));
        let world = source.read().and_then(read).map_err(|error| error.in_file(&source))?;
        Ok(Some(Self::new(world.brushes, world.triangles)))
    }

    fn compiled(locator: &mut Locator) -> Result<Option<Self>> {
        let Some((source, bsp)) = locator.compiled(&mut Default::default())? else { return Ok(None) };
        let (brushes, triangles) = bsp.player_solids().map_err(|error| error.in_file(source))?;
        Ok(Some(Self::new(brushes, triangles)))
    }

    /// Solids made of convex brushes and of triangles. A brush that encloses nothing is left out.
    pub fn new(brushes: Vec<Solid>, triangles: Vec<[Vec3; 3]>) -> Self {
        let brushes = brushes.into_iter().filter_map(Shape::brush);
        Self { tree: Tree::new(brushes.chain(triangles.into_iter().map(Shape::triangle)).collect()) }
    }

    /// Solids made of boxes.
    pub fn from_boxes(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        Self::new(boxes.into_iter().map(Solid::from_bounds).collect(), Vec::new())
    }

    /// Adds the floor of each area that hangs in the air. In the game such an area lies on a prop or a brush entity.
    #[must_use]
    pub fn with_floors_of(self, mesh: &Mesh) -> Self {
        let probe =
            Bounds { min: Vec3::new(-8.0, -8.0, -FLOOR_DEPTH), max: Vec3::new(8.0, 8.0, FLOOR_DEPTH) };
        let mut floors = Vec::new();
        for area in mesh.areas() {
            let corners @ [a, b, c, d] = area.quad().corners();
            let samples = corners.map(|corner| area.quad().floor_point(area.center().lerp(corner, 0.6)));
            if !samples.into_iter().chain([area.center()]).all(|point| self.overlaps(probe, point)) {
                floors.extend([[a, b, c], [a, c, d]].map(Shape::triangle));
            }
        }
        let mut shapes = self.tree.into_items();
        shapes.extend(floors);
        Self { tree: Tree::new(shapes) }
    }

    /// The numbers of brushes and of triangles.
    pub fn counts(&self) -> (usize, usize) {
        let brushes = self.tree.items().filter(|shape| matches!(shape, Shape::Brush(_))).count();
        (brushes, self.tree.items().len() - brushes)
    }

    /// Moves a box in a straight line, and returns the first thing that it hits. `hull` is relative to the position.
    ///
    /// The box stops a 32nd of a unit short of a surface. It passes out of a solid that it starts in.
    pub fn sweep(&self, hull: Bounds, from: Vec3, to: Vec3) -> Option<Hit> {
        let sweep = Sweep::new(hull, from, to);
        let mut first: Option<Hit> = None;
        self.tree.visit(sweep.bounds(), &mut |bounds, shape| {
            if let Some(hit) = sweep.against(bounds, shape)
                && first.is_none_or(|first| hit.comes_before(&first))
            {
                first = Some(hit);
            }
        });
        first
    }

    /// Whether a box at `position` reaches into anything solid. Touching does not count.
    pub fn overlaps(&self, hull: Bounds, position: Vec3) -> bool {
        let sweep = Sweep::new(hull, position, position);
        let mut found = false;
        self.tree.visit(sweep.bounds(), &mut |bounds, shape| found = found || sweep.starts_in(bounds, shape));
        found
    }
}

#[cfg(test)]
#[path = "solids_test.rs"]
mod tests;
