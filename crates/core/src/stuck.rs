//! Stuck episodes. Games repeat a stuck event every second, so events are
//! gathered into episodes, or one trap would be charged dozens of times.

use crate::bot::ResolvedPlace;
use crate::level::Level;
use crate::limits;
use crate::mesh::{AreaId, AreaIndex};
use crate::player::BotId;

#[derive(Debug, Clone, Copy)]
struct Episode {
    area: AreaIndex,
    began: f64,
    last_event: f64,
    /// The charges after the first.
    repeats: u32,
}

#[derive(Debug, Clone, Copy, Default)]
struct BotState {
    /// A dead bot is never stuck.
    dead: bool,
    episode: Option<Episode>,
}

/// Every bot's latest episode.
#[derive(Debug)]
pub(crate) struct Episodes(Vec<BotState>);

impl Default for Episodes {
    fn default() -> Self {
        Self(vec![BotState::default(); limits::BOTS])
    }
}

impl Episodes {
    pub(crate) fn new_round(&mut self) {
        self.0.iter_mut().for_each(|state| state.episode = None);
    }

    /// A bot has spawned or died, which ends its episode.
    pub(crate) fn set_alive(&mut self, bot: BotId, alive: bool) {
        self.0[bot.index()] = BotState { dead: !alive, episode: None };
    }

    /// Takes one stuck event. Returns the area that was charged, if the event added a stuck.
    pub(crate) fn stuck(&mut self, level: &mut Level, bot: BotId, at: ResolvedPlace) -> Option<AreaId> {
        let Some(mut episode) = self.current(level, bot) else { return self.begin(level, bot, at) };
        let repeat = f64::from(level.settings().tactics.stuck_episode_repeat);
        let due = ((level.now() - episode.began) / repeat) as u32;
        let owed = due.saturating_sub(episode.repeats);
        (episode.last_event, episode.repeats) = (level.now(), episode.repeats + owed);
        self.0[bot.index()].episode = Some(episode);
        level.add_stucks(episode.area, owed);
        (owed > 0).then(|| level.mesh().id_of(episode.area))
    }

    /// Giving up is a stuck, unless an episode already accounts for it.
    pub(crate) fn gave_up(&mut self, level: &mut Level, bot: BotId, at: ResolvedPlace) -> Option<AreaId> {
        if self.current(level, bot).is_some() { None } else { self.begin(level, bot, at) }
    }

    /// The episode that an event at this moment would extend.
    fn current(&self, level: &Level, bot: BotId) -> Option<Episode> {
        let gap = f64::from(level.settings().tactics.stuck_episode_gap);
        self.0[bot.index()].episode.filter(|episode| level.now() - episode.last_event <= gap)
    }

    fn begin(&mut self, level: &mut Level, bot: BotId, at: ResolvedPlace) -> Option<AreaId> {
        let area = at.area?;
        let radius = level.settings().tactics.spawn_crowd_radius;
        let crowded = level.in_any_spawn_room(area)
            || level.spawn_points().iter().any(|(_, point)| point.distance(at.position) < radius);
        let state = &mut self.0[bot.index()];
        if state.dead || crowded {
            return None;
        }
        state.episode = Some(Episode { area, began: level.now(), last_event: level.now(), repeats: 0 });
        level.add_stucks(area, 1);
        Some(level.mesh().id_of(area))
    }
}

#[cfg(test)]
#[path = "stuck_test.rs"]
mod tests;
