//! Which robots a wave waits for. Without gamedata only their icons tell, and support may share an icon.

use super::facts::WaveClass;
use crate::error::{Result, within};
use crate::level::Level;
use crate::limits;
use crate::player::Team;
use crate::watch::memory::Memory;

/// The icons that the game's bar has room for.
const SLOTS: usize = 24;

/// What the robots with one icon are to the wave.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    /// So is an icon that the bar does not show.
    Awaited,
    /// Some are awaited and some are support.
    Shared,
    Support,
}

#[derive(Debug, Default)]
pub(super) struct Roster([WaveClass; SLOTS]);

impl Roster {
    pub(super) fn set(&mut self, slot: usize, class: WaveClass) -> Result<()> {
        within(slot.saturating_add(1), SLOTS, "icons in a wave")?;
        within(class.icon.len(), limits::NAME_BYTES, "bytes in a name")?;
        self.0[slot] = WaveClass { icon: class.icon.to_ascii_lowercase(), ..class };
        Ok(())
    }

    fn classes(&self) -> impl Iterator<Item = &WaveClass> + Clone {
        self.0.iter().filter(|class| !class.icon.is_empty())
    }

    /// How many awaited robots and tanks are left, of the icons that pass a test.
    pub(super) fn left(&self, test: impl Fn(&str) -> bool) -> u64 {
        let awaited = self.classes().filter(|class| class.is_awaited() && test(&class.icon));
        awaited.map(|class| u64::from(class.count)).sum()
    }

    pub(super) fn part(&self, icon: &str) -> Part {
        let mut classes = self.classes().filter(|class| class.icon == icon);
        match (classes.clone().any(WaveClass::is_awaited), classes.any(WaveClass::is_support)) {
            (_, false) => Part::Awaited,
            // Support can drain a shared count, so one of 0 is believed only while other robots are left.
            (true, true) if self.left(|other| other == icon) > 0 || self.left(|_| true) == 0 => Part::Shared,
            (_, true) => Part::Support,
        }
    }

    /// The living robots that the wave waits for, oldest first. Support comes and goes, so of those that share an
    /// icon with it, the oldest are taken to be the awaited ones.
    pub(super) fn awaited<'a>(&self, level: &Level, robots: &'a [Memory]) -> Vec<&'a Memory> {
        let is_robot = |memory: &&Memory| memory.living(level).is_some_and(|robot| robot.team == Team::Blue);
        let mut living: Vec<_> = robots.iter().filter(is_robot).collect();
        living.sort_by_key(|memory| memory.spawn_order);
        let is_awaited = |&(older, memory): &(usize, &&Memory)| match self.part(&memory.icon) {
            Part::Shared => {
                let older = living[..older].iter().filter(|other| other.icon == memory.icon).count();
                (older as u64) < self.left(|icon| icon == memory.icon).max(1)
            }
            part => part == Part::Awaited,
        };
        living.iter().enumerate().filter(is_awaited).map(|(_, &memory)| memory).collect()
    }
}
