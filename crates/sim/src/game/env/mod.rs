//! A match that is stepped from outside, a frame at a time, for training.
//!
//! Every body moves in every tick. All else is the game of this crate, which plays a turn whenever the time has come
//! for one.

mod action;
mod agent;
mod episode;
mod options;
mod picture;
mod reward;
mod task;

use navwise_store::replay::{Recorder, RecorderOptions, RecordingState};

use crate::arena::Arena;
use crate::body::TICK_SECONDS;
use crate::error::{Error, Result};
pub use action::Action;
use episode::Episode;
pub use options::EnvOptions;
pub use picture::PICTURE_SIZE;
pub use reward::{REWARD_PARTS, Rewards};
pub use task::Task;

/// What the latest step brought one agent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// Each part of the reward, with its weight applied.
    pub rewards: Rewards,
    /// Whether its episode has ended by the task's own rules.
    pub terminated: bool,
    /// Whether its episode was cut short by the time limit.
    pub truncated: bool,
    /// Whether it has reached the bomb, or its team has won the match.
    pub success: bool,
}

impl Outcome {
    /// Whether the agent takes no more actions in this episode.
    pub fn is_done(&self) -> bool {
        self.terminated || self.truncated
    }
}

/// An environment. The same seed and actions give the same episode, whatever came before.
pub struct Env<'a> {
    arena: &'a Arena<'a>,
    options: EnvOptions,
    episode: Option<Episode<'a>>,
    recorder: Option<Recorder>,
    /// How many episodes have had a step.
    episodes_played: u64,
}

impl<'a> Env<'a> {
    /// Checks the options. Call [`Env::reset`] next.
    pub fn new(arena: &'a Arena<'a>, options: EnvOptions) -> Result<Self> {
        options.check()?;
        arena.world(&options.settings)?;
        Ok(Self { arena, options, episode: None, recorder: None, episodes_played: 0 })
    }

    /// Its options.
    pub fn options(&self) -> &EnvOptions {
        &self.options
    }

    /// Starts an episode.
    pub fn reset(&mut self, seed: u64) -> Result<()> {
        // A recorder tells one episode from the next by the number of round resets, so that number alternates.
        let extra_reset = self.episodes_played % 2 == 1;
        self.episode = Some(Episode::new(self.arena, &self.options, seed, extra_reset)?);
        Ok(())
    }

    /// Plays one frame, with an action for each agent, BLU's first. Those of agents that are done are not read.
    ///
    /// A refused action changes nothing.
    pub fn step(&mut self, actions: &[Action]) -> Result<()> {
        let episode = self.episode.as_mut().ok_or(Error::NotReset)?;
        if episode.outcomes().all(|outcome| outcome.is_done()) {
            return Err(Error::EpisodeOver);
        }
        if actions.len() != self.options.agents() {
            let agents = self.options.agents();
            return Err(Error::BadOption(format!(
                "{} actions were given for {agents} agents",
                actions.len()
            )));
        }
        for (agent, (action, outcome)) in actions.iter().zip(episode.outcomes()).enumerate() {
            if let Some(cause) = action.fault().filter(|_| !outcome.is_done()) {
                return Err(Error::BadAction { agent: self.options.agent_name(agent), cause });
            }
        }
        self.episodes_played += u64::from(episode.is_fresh());
        episode.step(&self.options, actions, self.recorder.as_mut())
    }

    /// Each agent's observation, one after the other.
    pub fn observations(&self) -> Result<&[f32]> {
        Ok(self.episode()?.observations())
    }

    /// Each agent's outcome of the latest step.
    pub fn outcomes(&self) -> Result<impl Iterator<Item = Outcome>> {
        Ok(self.episode()?.outcomes())
    }

    /// The latest frame from above: [`PICTURE_SIZE`] rows of as many RGB pixels, with +y up.
    pub fn picture(&self) -> Result<Vec<u8>> {
        Ok(picture::draw(&self.arena.map.mesh, self.arena.bases[0], self.episode()?.frame()))
    }

    /// Records every player from the next step on, with a replay for each episode.
    pub fn start_recording(&mut self, folder: &std::path::Path) -> Result<()> {
        self.stop_recording()?;
        let world = self.arena.world(&self.options.settings)?;
        let live = RecorderOptions::new(&world, folder, &self.arena.map.name, 1.0 / TICK_SECONDS);
        self.recorder = Some(Recorder::start(&world, RecorderOptions { offline: true, ..live })?);
        Ok(())
    }

    /// Waits until all that was recorded is written. It is an error if a frame was lost.
    pub fn stop_recording(&mut self) -> Result<()> {
        match self.recorder.take().map(Recorder::finish) {
            Some(status) if status.state != RecordingState::Stopped || status.dropped > 0 => {
                let cause = status.problem.unwrap_or_else(|| "frames were lost".into());
                Err(Error::Recording { written: status.written, cause })
            }
            _ => Ok(()),
        }
    }

    fn episode(&self) -> Result<&Episode<'a>> {
        self.episode.as_ref().ok_or(Error::NotReset)
    }
}

impl Drop for Env<'_> {
    /// A program that ends without stopping the recording still gets its last frames.
    fn drop(&mut self) {
        let _ = self.stop_recording();
    }
}

#[cfg(test)]
#[path = "env_test.rs"]
mod tests;
