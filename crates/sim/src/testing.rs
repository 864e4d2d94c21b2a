//! Maps and experiments for the tests.

use navwise_core::Vec3;
use navwise_maps::{Map, MapBuilder};

use crate::{Arena, Arm, Experiment, Figure};

pub(crate) fn demo() -> Map {
    navwise_maps::demo().build("demo").unwrap()
}

/// 24 by 6 squares of 200 with no entities, and two rows of pillars to hide behind.
pub(crate) fn yard() -> MapBuilder {
    let mut map = MapBuilder::default();
    map.grid(Vec3::ZERO, 24, 6, 200.0);
    for (x, y) in (1..8).flat_map(|column| [200.0, 700.0].map(|y| (column as f32 * 600.0, y))) {
        map.wall([x - 5.0, y], [x + 5.0, y + 300.0]);
    }
    map
}

/// Our rules against themselves.
pub(crate) fn experiment() -> Experiment {
    Experiment { arms: [Arm::default(), Arm::default()], bots: 8, rounds: 1, runs: 2, seed: 1 }
}

pub(crate) fn run(experiment: &Experiment, map: &Map) -> Vec<Figure> {
    experiment.run(&Arena::new(&map.stored()).unwrap(), 1, None, &|| ()).unwrap()
}

pub(crate) fn figure<'a>(figures: &'a [Figure], name: &str) -> &'a Figure {
    figures.iter().find(|figure| figure.name == name && figure.round.is_none()).unwrap()
}
