//! Whole maps, synthetic and real, through the crate's public functions.

mod bsp;
mod compiled;
mod halves;
mod limits;
mod real;
mod solids;

use std::path::Path;

use navwise_maps::{Error, GameDirs, Map, MapFiles};

fn load(path: &Path) -> Result<Map, Error> {
    Map::load(&MapFiles::new(path), &GameDirs::default())
}

#[track_caller]
fn assert_refused<T>(outcome: Result<T, Error>, cause: &str) {
    let Err(error) = outcome else { panic!("accepted, though {cause:?} was expected") };
    assert!(error.to_string().contains(cause), "expected {cause:?} in: {error}");
}
