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
    /// An environment's option makes no sense.
    #[error("{0}")]
    BadOption(String),
    /// An agent's action cannot be played.
    #[error("the action of {agent}: {cause}")]
    BadAction {
        /// The agent's name.
        agent: String,
        /// What is wrong with it.
        cause: String,
    },
    /// An environment has had no episode.
    #[error("there is no episode yet: call reset first")]
    NotReset,
    /// A step was asked for after the last.
    #[error("the episode has ended: call reset to start another")]
    EpisodeOver,
    /// A recording is not whole.
    #[error("the recording ended after {written} frames: {cause}")]
    Recording {
        /// The frames that are on the disk.
        written: u64,
        /// Why there are no more.
        cause: String,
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
