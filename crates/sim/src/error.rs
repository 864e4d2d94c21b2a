//! Why a simulation cannot run.

/// A map, a request or a recording that cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The two teams could never meet.
    #[error("the mesh has no two areas outside spawn rooms that a bot can walk between, there and back")]
    NoGround,
    /// A count that is too small or too large.
    #[error("the number of {what} must be from {least} to {most}, not {given}")]
    OutOfRange {
        /// What is counted.
        what: &'static str,
        /// The count that was asked for.
        given: usize,
        /// The smallest allowed.
        least: usize,
        /// The largest allowed.
        most: usize,
    },
    /// The world refused a call.
    #[error(transparent)]
    World(#[from] navwise_core::Error),
    /// The map makes no world.
    #[error(transparent)]
    Map(#[from] navwise_maps::Error),
    /// A replay cannot be written.
    #[error(transparent)]
    Replay(#[from] navwise_store::replay::ReplayError),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;
