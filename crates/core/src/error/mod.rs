//! What can go wrong. A call that returns an error has changed nothing.

mod observe;

pub use observe::ObserveError;

use crate::area_id::AreaId;

/// Why a call was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes or the areas given do not make a mesh.
    #[error("{0}")]
    BadMesh(String),
    /// A mesh of a kind that Navwise does not read, such as Source 2's.
    #[error("{0}")]
    Unsupported(String),
    /// Input past one of the [limits](crate::limits).
    #[error("too many {what}: the limit is {limit}")]
    Limit {
        /// What was counted.
        what: &'static str,
        /// The most that is accepted.
        limit: usize,
    },
    /// A settings file that cannot be used.
    #[error("line {line}, column {column}: {message}")]
    BadSettings {
        /// Counted from 1.
        line: u32,
        /// Counted from 1.
        column: u32,
        /// The cause.
        message: String,
    },
    /// The call needs a mesh.
    #[error("no mesh is loaded")]
    NoMesh,
    /// The call needs to know which areas see each other.
    #[error("the mesh stores no visibility: run nav_analyze in the game and save it")]
    NoVisibility,
    /// No area has this id.
    #[error("the mesh has no area {0}")]
    UnknownArea(AreaId),
    /// No nest has this index.
    #[error("there is no nest {0}")]
    UnknownNest(usize),
    /// A bot number out of range.
    #[error("there is no bot {0}: bots are numbered 0 to 255")]
    UnknownBot(i64),
    /// A team number out of range.
    #[error("there is no team {0}: the teams are 2 (RED) and 3 (BLU)")]
    UnknownTeam(i64),
    /// NaN or infinity where a number is needed.
    #[error("{0} is not a finite number")]
    NotFinite(&'static str),
    /// A time earlier than the one before.
    #[error("time ran backwards, from {last} s to {now} s")]
    TimeBackwards {
        /// The world's time.
        last: f64,
        /// The time given.
        now: f64,
    },
    /// Any other argument that makes no sense.
    #[error("{0}")]
    BadArgument(String),
    /// A frame of game state that cannot be observed.
    #[error(transparent)]
    Observe(#[from] ObserveError),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Passes a position on if it is finite.
pub(crate) fn finite(point: glam::Vec3, what: &'static str) -> Result<glam::Vec3> {
    if point.is_finite() { Ok(point) } else { Err(Error::NotFinite(what)) }
}

/// Refuses a count past its limit.
pub(crate) fn within(count: usize, limit: usize, what: &'static str) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(Error::Limit { what, limit }) }
}

/// Passes a distance or a cost on if it is finite and not negative.
pub(crate) fn not_negative(value: f32, what: &'static str) -> Result<f32> {
    if !value.is_finite() {
        return Err(Error::NotFinite(what));
    }
    if value < 0.0 {
        Err(Error::BadArgument(format!("{what} is {value}, which is negative")))
    } else {
        Ok(value)
    }
}
