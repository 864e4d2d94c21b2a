//! What an environment is asked to be.

use navwise_core::{Settings, Team, limits};

use super::reward::{REWARD_PARTS, Rewards};
use super::task::Task;
use crate::body::TICK_SECONDS;
use crate::error::{Error, Result};

const MATCH_PLAYERS: usize = 12;

/// The options of an [`Env`](super::Env).
#[derive(Clone, Debug, PartialEq)]
pub struct EnvOptions {
    /// The task.
    pub task: Task,
    /// The agents on BLU.
    pub blue: usize,
    /// The agents on RED.
    pub red: usize,
    /// The built-in bots, which even out the teams.
    pub bots: usize,
    /// The game time after which an episode is truncated.
    pub seconds: f32,
    /// The weight of each part of the reward.
    pub weights: Rewards,
    /// The world's settings. A step lasts one frame at their `frame_rate`.
    pub settings: Settings,
}

impl EnvOptions {
    /// One agent on BLU: alone for a minute to reach the bomb, or among 11 bots in a match.
    pub fn new(task: Task) -> Self {
        let settings = Settings::default();
        let (bots, seconds) =
            if task == Task::Reach { (0, 60.0) } else { (MATCH_PLAYERS - 1, f32::INFINITY) };
        Self { task, blue: 1, red: 0, bots, seconds, weights: Rewards::default_weights(task), settings }
    }

    /// Sets the numbers of players. With no number of bots, a match gets enough for 12 players and the reach task none.
    pub fn set_players(&mut self, blue: usize, red: usize, bots: Option<usize>) {
        let players = if self.task == Task::Match { MATCH_PLAYERS } else { 0 };
        (self.blue, self.red) = (blue, red);
        self.bots = bots.unwrap_or(players.saturating_sub(self.agents()));
    }

    /// The agents of both teams.
    pub fn agents(&self) -> usize {
        self.blue.saturating_add(self.red)
    }

    /// An agent's name, such as `blue_0`.
    pub fn agent_name(&self, agent: usize) -> String {
        match self.team_and_rank(agent) {
            (Team::Blue, rank) => format!("blue_{rank}"),
            (_, rank) => format!("red_{rank}"),
        }
    }

    /// Sets the weight of the part with this name.
    pub fn set_weight(&mut self, part: &str, weight: f32) -> Result<()> {
        let index = REWARD_PARTS.iter().position(|name| *name == part).ok_or_else(|| {
            Error::BadOption(format!("the reward has no part {part:?}; it has {}", REWARD_PARTS.join(", ")))
        })?;
        self.weights.0[index] = weight;
        Ok(())
    }

    pub(super) fn team_and_rank(&self, agent: usize) -> (Team, usize) {
        agent.checked_sub(self.blue).map_or((Team::Blue, agent), |rank| (Team::Red, rank))
    }

    /// Refuses options that no episode can be played with.
    pub fn check(&self) -> Result<()> {
        // Bots are numbered from 1, and the teams take turns at the numbers.
        let (most_players, most_per_team) = (limits::BOTS - 1, limits::BOTS / 2 - 1);
        for (what, given, least, most) in [
            ("agents on one team", self.blue.max(self.red), 1, most_per_team),
            ("agents and bots", self.agents().saturating_add(self.bots), 1, most_players),
        ] {
            if !(least..=most).contains(&given) {
                return Err(Error::OutOfRange { what, given, least, most });
            }
        }
        let observe = &self.settings.observe;
        let cause = if self.seconds.is_nan() || self.seconds <= 0.0 {
            format!("seconds must be above 0, not {}", self.seconds)
        } else if let Some(part) = self.weights.0.iter().position(|weight| !weight.is_finite()) {
            format!("the weight of {} is not a finite number", REWARD_PARTS[part])
        } else if observe.frame_rate * TICK_SECONDS > 1.0 {
            format!("frame_rate {} is more than one frame a tick of {TICK_SECONDS} s", observe.frame_rate)
        } else if observe.observation_schema < 2 && self.weights.progress() != 0.0 {
            "the reward for progress needs observation_schema 2; give it the weight 0 to use schema 1".into()
        } else {
            return Ok(());
        };
        Err(Error::BadOption(cause))
    }
}
