//! Generated meshes with what makes real ones hard: uneven areas, walls, ledges and one-way drops.

use navwise_core::{AreaId, Mesh, MeshBuilder, Quad, Side, Sight};

use crate::Random;

/// The side of a room with its wall, in areas.
const ROOM: usize = 7;
/// Flat ground most often; then a jump up, and a ledge that can only be dropped from, unless by way of a jump.
const HEIGHTS: [f32; 8] = [0.0, 0.0, 0.0, 0.0, 8.0, 16.0, 50.0, 100.0];

/// A square of rooms joined by doors, with about `areas` areas. Each sees the others of its room.
pub fn town(areas: usize, seed: u64) -> Mesh {
    let mut random = Random::new(seed);
    // Walls and crates take up a quarter of the cells.
    let side = ((areas as f64 / 0.75).sqrt() as usize).max(ROOM);
    let rooms = side.div_ceil(ROOM);
    let mut lines = || {
        let mut at = 0.0;
        Vec::from_iter((0..=side).map(|_| {
            at += random.between(25.0, 150.0).round();
            at
        }))
    };
    let (xs, ys) = (lines(), lines());
    let heights: Vec<f32> = (0..rooms * rooms).map(|_| HEIGHTS[random.below(HEIGHTS.len())]).collect();
    let mut is_floor = |column: usize, row: usize| match (column % ROOM == ROOM - 1, row % ROOM == ROOM - 1) {
        (false, false) => random.below(10) > 0,
        (true, true) => false,
        _ => random.below(3) == 0,
    };
    let floors: Vec<bool> = (0..side * side).map(|cell| is_floor(cell % side, cell / side)).collect();
    let id = |column: usize, row: usize| {
        (column < side && row < side && floors[row * side + column])
            .then(|| AreaId((1 + row * side + column) as u32))
    };

    let mut builder = MeshBuilder::new();
    for (column, row) in (0..side * side).map(|cell| (cell % side, cell / side)) {
        let Some(area) = id(column, row) else { continue };
        let height = heights[row / ROOM * rooms + column / ROOM];
        let floor = Quad::flat([xs[column], ys[row]], [xs[column + 1], ys[row + 1]], height);
        builder.add_area(area, floor, 0).expect("a size within the limit");
        let around = [
            (column, row.wrapping_sub(1)),
            (column + 1, row),
            (column, row + 1),
            (column.wrapping_sub(1), row),
        ];
        for (&side, (column, row)) in Side::ALL.iter().zip(around) {
            if let Some(to) = id(column, row) {
                builder.add_link(area, to, side).expect("four links an area");
            }
        }
        for cell in 0..ROOM * ROOM {
            let (other_column, other_row) =
                (column / ROOM * ROOM + cell % ROOM, row / ROOM * ROOM + cell / ROOM);
            let near = other_column.abs_diff(column) + other_row.abs_diff(row) < ROOM / 2;
            let sight = if near { Sight::Complete } else { Sight::Partial };
            if let Some(to) = id(other_column, other_row) {
                builder.add_sight(area, to, sight).expect("a room's worth");
            }
        }
    }
    builder.build().expect("a valid mesh")
}
