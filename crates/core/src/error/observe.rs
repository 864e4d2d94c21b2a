//! Why a frame or a request for an observation was refused.

/// A refused frame or request. The last good frame stays in force.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ObserveError {
    /// A number in the frame is NaN or infinite.
    #[error("the {field} of {owner} {index} is not a finite number")]
    NotFinite {
        /// `player`, `objective` or `pickup`.
        owner: &'static str,
        /// The player's bot id, or the position in its list of an objective or pickup.
        index: usize,
        /// The field that holds the number.
        field: &'static str,
    },
    /// The world's time has not moved since the last frame.
    #[error("a frame has been observed at {time} s already: move the time on first")]
    SameTime {
        /// The world's time, in seconds.
        time: f64,
    },
    /// Two players, or two objectives, have one id.
    #[error("the frame lists {owner} {id} twice")]
    Twice {
        /// `player` or `objective`.
        owner: &'static str,
        /// The id they share.
        id: i64,
    },
    /// An objective's carrier is missing from the frame.
    #[error("objective {index} is carried by bot {bot}, who is not among the frame's players")]
    AbsentCarrier {
        /// The objective's position in its list.
        index: usize,
        /// The carrier's bot id.
        bot: usize,
    },
    /// The latest frame has no such player, or there has been no frame.
    #[error("bot {bot} is not among the players of the latest frame")]
    NotInFrame {
        /// The bot id asked for.
        bot: usize,
    },
    /// The buffer cannot hold an observation.
    #[error("an observation has {needed} columns, but the buffer holds {capacity}")]
    ShortBuffer {
        /// The width of the schema.
        needed: usize,
        /// The length of the buffer.
        capacity: usize,
    },
}
