//! `navwise._native`, which only translates. The package in `python/navwise` gives it its public face.
//!
//! Arrays cross as bytes in the machine's own order, which `numpy.frombuffer` takes without a copy.
#![cfg(feature = "module")]

mod env;
mod guard;
mod map;
mod replay;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{env::Env, guard::Error, map::Map, replay::read_replay};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const PICTURE_SIZE: usize = navwise_sim::PICTURE_SIZE;
    #[pymodule_export]
    const REWARD_PARTS: [&str; navwise_sim::REWARD_PARTS.len()] = navwise_sim::REWARD_PARTS;
}
