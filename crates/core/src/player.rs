//! Teams and bot numbers, checked once on the way in.

use crate::error::{Error, Result};
use crate::limits;

/// One of the two playing teams, by the engine's numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Team {
    /// Team 2: the defenders in Mann vs. Machine.
    Red = 2,
    /// Team 3: the robots in Mann vs. Machine.
    Blue = 3,
}

impl Team {
    /// The team with this engine number.
    pub fn new(number: i64) -> Result<Self> {
        match number {
            2 => Ok(Self::Red),
            3 => Ok(Self::Blue),
            _ => Err(Error::UnknownTeam(number)),
        }
    }

    /// The opposing team.
    pub fn other(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue => Self::Red,
        }
    }

    /// 0 or 1, for per-team arrays.
    pub(crate) fn index(self) -> usize {
        self as usize - 2
    }
}

/// A bot's number, below [`limits::BOTS`]. On a server it is the client index.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BotId(u8);

const _: () = assert!(limits::BOTS == u8::MAX as usize + 1);

impl BotId {
    /// The bot with this number.
    pub fn new(number: i64) -> Result<Self> {
        u8::try_from(number).map(Self).map_err(|_| Error::UnknownBot(number))
    }

    /// The number again.
    pub fn index(self) -> usize {
        self.0.into()
    }
}
