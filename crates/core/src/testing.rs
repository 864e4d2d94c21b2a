//! Tiny meshes and worlds for the tests.

use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{AreaId, Bomb, Mesh, MeshBuilder, NestState, Quad, Side, World};

/// The side of every drawn area.
pub(crate) const CELL: f32 = 100.0;

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// The id of the drawn area in this column and row.
pub(crate) fn cell(column: u32, row: u32) -> AreaId {
    AreaId(1 + column + 1000 * row)
}

/// The middle of a drawn area, at height 0.
pub(crate) fn middle(column: u32, row: u32) -> Vec3 {
    Vec3::new((column as f32 + 0.5) * CELL, (row as f32 + 0.5) * CELL, 0.0)
}

/// Level areas on a grid, each linked to all its neighbours; `None` is a wall.
pub(crate) fn grid(heights: &[Vec<Option<f32>>]) -> MeshBuilder {
    let mut builder = MeshBuilder::new();
    let height = |column: u32, row: u32| *heights.get(row as usize)?.get(column as usize)?;
    for (row, line) in (0..).zip(heights) {
        for column in 0..line.len() as u32 {
            let Some(z) = height(column, row) else { continue };
            let (x, y) = (column as f32 * CELL, row as f32 * CELL);
            builder.add_area(cell(column, row), Quad::flat([x, y], [x + CELL, y + CELL], z), 0).unwrap();
            for (&side, (right, down)) in Side::ALL.iter().zip([(0, -1), (1, 0), (0, 1), (-1, 0)]) {
                let (other_column, other_row) =
                    (column.wrapping_add_signed(right), row.wrapping_add_signed(down));
                if height(other_column, other_row).is_some() {
                    builder.add_link(cell(column, row), cell(other_column, other_row), side).unwrap();
                }
            }
        }
    }
    builder
}

/// A grid from a drawing: `.` is floor at height 0, a digit floor at ten times its value, anything else wall.
pub(crate) fn drawn(rows: &[&str]) -> MeshBuilder {
    let height =
        |letter: char| if letter == '.' { Some(0.0) } else { letter.to_digit(10).map(|z| z as f32 * 10.0) };
    grid(&rows.iter().map(|row| row.chars().map(height).collect()).collect::<Vec<_>>())
}

/// A world on `builder`'s mesh with the hatch on the first column and row.
pub(crate) fn with_hatch(builder: &MeshBuilder) -> World {
    let mut world = World::new(builder.build().unwrap());
    world.set_hatch(Some(middle(0, 0))).unwrap();
    world
}

/// One row of 100 areas, so that column `n` is `100 n` from the hatch, with a bomb and nests in the given columns.
pub(crate) fn corridor(bomb: u32, nests: &[u32]) -> World {
    let mut world = with_hatch(&drawn(&[&".".repeat(100)]));
    world.set_bombs(&[Bomb::at(middle(bomb, 0))]).unwrap();
    for &column in nests {
        world.add_nest(&format!("nest{column}"), middle(column, 0)).unwrap();
    }
    world
}

/// Changes one setting.
pub(crate) fn set(world: &mut World, key: &str, value: &str) {
    let mut settings = world.settings().clone();
    settings.set(key, value).unwrap();
    world.set_settings(settings).unwrap();
}

/// Changes one nest's state.
pub(crate) fn change(world: &mut World, nest: usize, edit: impl FnOnce(&mut NestState)) {
    let mut state = world.nests()[nest].state;
    edit(&mut state);
    world.set_nest_state(nest, state).unwrap();
}

/// Grids of up to 12 by 12 with walls, steps, jumps and cliffs. The first column and row is always floor.
pub(crate) fn rough_mesh() -> impl Strategy<Value = Mesh> {
    let height = prop_oneof![6 => 0f32..15.0, 3 => 0f32..150.0, 1 => -1200f32..0.0];
    let row = prop::collection::vec(prop::option::weighted(0.85, height), 2..=12);
    prop::collection::vec(row, 1..=12).prop_map(|mut heights| {
        heights[0][0] = Some(0.0);
        grid(&heights).build().unwrap()
    })
}
