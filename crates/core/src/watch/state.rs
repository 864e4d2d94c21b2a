//! All that the watch remembers. Its methods are in the files of their subjects.

use super::memory::Memory;
use super::volumes::Volumes;
use super::wave::memory::WaveMemory;
use crate::limits;
use crate::player::BotId;

#[derive(Debug)]
pub(crate) struct Watch {
    pub(super) robots: Vec<Memory>,
    /// How many bots have spawned in this round.
    pub(super) spawns: u32,
    pub(super) wave: WaveMemory,
    pub(super) volumes: Volumes,
    /// The bots whose deaths, stucks and goals another plugin records. The list is kept across rounds and maps.
    ignored: Vec<BotId>,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            robots: vec![Default::default(); limits::BOTS],
            spawns: 0,
            wave: Default::default(),
            volumes: Default::default(),
            ignored: Vec::new(),
        }
    }
}

impl Watch {
    pub(crate) fn new_round(&mut self) {
        *self = self.new_map();
    }

    pub(crate) fn new_map(&self) -> Self {
        Self { ignored: self.ignored.clone(), ..Self::default() }
    }

    pub(crate) fn is_ignored(&self, bot: BotId) -> bool {
        self.ignored.contains(&bot)
    }

    pub(crate) fn set_ignored(&mut self, bot: BotId, ignored: bool) {
        self.ignored.retain(|&other| other != bot);
        self.ignored.extend(ignored.then_some(bot));
    }
}
