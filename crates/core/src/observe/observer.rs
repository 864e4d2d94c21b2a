//! Digests each frame once, so that an observation is little more than a copy.

use super::motion::Motion;
use super::steering::Steering;
use super::touch::Tracked;
use super::way::WayFinder;
use super::{Block, Frame, ObserveError, Player, Schema, columns};
use crate::error::Result;
use crate::goal::Goals;
use crate::level::{Bomb, Level};
use crate::limits;
use crate::mesh::AreaIndex;
use crate::nest::Front;
use crate::path::WaypointFinder;
use crate::player::{BotId, Team};

/// The columns of [`Block::Navigation`].
pub(super) type Navigation = [f32; Block::Navigation.width()];

/// A player of the latest frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub(super) player: Player,
    pub(super) motion: Motion,
    area: Option<AreaIndex>,
    pub(super) navigation: Navigation,
    /// All 0 under schema 1.
    pub(super) steering: Steering,
    /// Its slot in another's observation.
    pub(super) slot: [f32; Block::Teammate.width()],
    pub(super) touched_last: bool,
}

/// What all players of a frame share.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Common {
    pub(super) time: f64,
    pub(super) round: u32,
    pub(super) round_ended: bool,
    pub(super) winner: Option<Team>,
    scores: [i32; 2],
    /// Per team, whether its score has just risen.
    pub(super) scored: [bool; 2],
    pub(super) touched: bool,
    pub(super) objective: Option<Tracked>,
    pub(super) objective_columns: [f32; Block::Objective.width()],
    pub(super) pickups: [[f32; Block::Pickup.width()]; Schema::PICKUP_SLOTS],
    /// Round resets before this frame.
    pub(super) resets: u64,
}

/// The latest frame, and what it takes from the one before.
#[derive(Debug, Default)]
pub(crate) struct Observer {
    pub(super) common: Option<Common>,
    pub(super) players: Players,
    objectives: Vec<Tracked>,
    /// The frame before, whose buffers the next frame reuses.
    old_players: Players,
    old_objectives: Vec<Tracked>,
    /// Scratch for finding the front.
    bombs: Vec<Bomb>,
    ways: WayFinder,
    /// The level's revision at which the players' areas were found.
    revision: u64,
    resets: u64,
}

/// The players of one frame.
#[derive(Debug)]
pub(super) struct Players {
    /// By ascending bot id.
    pub(super) list: Vec<Seen>,
    /// Per bot, its place in `list`. An entry is true only if the player there is that bot.
    places: [u16; limits::BOTS],
}

impl Default for Players {
    fn default() -> Self {
        Self { list: Vec::new(), places: [0; limits::BOTS] }
    }
}

impl Players {
    fn replace(&mut self, players: impl Iterator<Item = Seen>) {
        self.list.clear();
        self.list.extend(players);
        self.list.sort_unstable_by_key(|seen| seen.player.bot);
        (0..).zip(&self.list).for_each(|(place, seen)| self.places[seen.player.bot.index()] = place);
    }

    fn find(&self, bot: BotId) -> Option<&Seen> {
        self.list.get(usize::from(self.places[bot.index()])).filter(|seen| seen.player.bot == bot)
    }
}

impl Observer {
    /// Makes the next frame the first of a round: nothing has moved or been touched before it.
    pub(crate) fn new_round(&mut self) {
        self.resets += 1;
    }

    /// The latest frame's common part and `bot` in it.
    pub(super) fn view(&self, bot: BotId) -> Result<(&Common, &Seen)> {
        let found = self.common.as_ref().zip(self.players.find(bot));
        found.ok_or(ObserveError::NotInFrame { bot: bot.index() }.into())
    }

    /// The latest frame, unless the round has been reset since.
    fn this_round(&self) -> Option<&Common> {
        self.common.as_ref().filter(|common| common.resets == self.resets)
    }

    /// Takes the state of the game at the level's time.
    pub(crate) fn observe(
        &mut self,
        level: &Level,
        goals: &Goals,
        finder: &mut WaypointFinder,
        frame: &Frame,
    ) -> Result<()> {
        let time = level.now();
        if self.this_round().is_some_and(|common| common.time == time) {
            return Err(ObserveError::SameTime { time }.into());
        }
        frame.check()?;
        let before = self.this_round().map(|common| (common.time, common.touched));
        if before.is_none() {
            self.players.list.clear();
            self.objectives.clear();
        }
        let seconds = before.map_or(0.0, |(then, _)| time - then);
        self.follow_players(level, goals, frame, seconds);
        self.follow_objectives(frame, seconds);

        let objective = self.front_objective(level);
        let toucher = objective.and_then(|objective| objective.touch?.by);
        let steers = level.settings().observe.schema().version() >= 2;
        let targets = [Team::Red, Team::Blue].map(|team| {
            let position = objective.filter(|_| steers)?.motion.body.position;
            Some((position, level.area_at(position, Some(team))?))
        });
        for seen in &mut self.players.list {
            if steers {
                // The motion's angles are wrapped, and so safe to add to.
                let player = Player { body: seen.motion.body, ..seen.player };
                let target = targets[player.team.index()];
                seen.steering = Steering::new(level, &mut self.ways, finder, &player, seen.area, target);
            }
            seen.touched_last = toucher == Some(seen.player.bot);
            seen.slot = columns::other(&seen.player, &seen.motion, seen.touched_last);
        }

        let scores = [frame.red_score, frame.blue_score];
        let old_scores = self.common.as_ref().map_or(scores, |common| common.scores);
        let mut pickups = [[0.0; Block::Pickup.width()]; Schema::PICKUP_SLOTS];
        for (slot, pickup) in pickups.iter_mut().zip(&frame.pickups) {
            *slot = columns::pickup(pickup);
        }
        self.common = Some(Common {
            time,
            round: frame.round,
            round_ended: frame.round_ended,
            winner: frame.winner.filter(|_| frame.round_ended),
            scores,
            scored: [scores[0] > old_scores[0], scores[1] > old_scores[1]],
            touched: before.is_some_and(|(_, touched)| touched)
                || self.objectives.iter().any(|objective| objective.touch.is_some()),
            objective,
            objective_columns: objective
                .map(|it| columns::objective(&it.motion, &it.touch.unwrap_or_default()))
                .unwrap_or_default(),
            pickups,
            resets: self.resets,
        });
        Ok(())
    }

    fn follow_players(&mut self, level: &Level, goals: &Goals, frame: &Frame, seconds: f64) {
        let is_same_level = std::mem::replace(&mut self.revision, level.revision()) == level.revision();
        std::mem::swap(&mut self.players, &mut self.old_players);
        self.players.replace(frame.players.iter().map(|player| {
            // A respawn or a change of team is a new body, not a turn.
            let same_life = |old: &&Seen| old.player.team == player.team && (player.dead || !old.player.dead);
            let before = self.old_players.find(player.bot).filter(same_life);
            // Finding the area is most of the work, and a player that stands still keeps it.
            let area = match before
                .filter(|old| is_same_level && old.player.body.position == player.body.position)
            {
                Some(old) => old.area,
                None => level.area_at(player.body.position, Some(player.team)),
            };
            Seen {
                area,
                player: *player,
                motion: Motion::new(player.body, before.map(|old| &old.motion.body), seconds),
                navigation: navigation(level, goals, player, area),
                steering: Steering::default(),
                slot: [0.0; Block::Teammate.width()],
                touched_last: false,
            }
        }));
    }

    fn follow_objectives(&mut self, frame: &Frame, seconds: f64) {
        std::mem::swap(&mut self.objectives, &mut self.old_objectives);
        self.objectives.clear();
        self.objectives.extend(frame.objectives.iter().map(|objective| {
            let before = self.old_objectives.iter().find(|old| old.id == objective.id);
            Tracked::new(objective, before, seconds, |bot| Some(self.players.find(bot)?.motion.body))
        }));
    }

    /// The objective that sets the front, or the first when none does.
    fn front_objective(&mut self, level: &Level) -> Option<Tracked> {
        self.bombs.clear();
        self.bombs.extend(self.objectives.iter().map(|objective| Bomb::at(objective.motion.body.position)));
        let leader = || Front::of(level, &self.bombs).ok()?.bomb;
        let index = if self.bombs.len() > 1 { leader() } else { None };
        self.objectives.get(index.unwrap_or(0)).copied()
    }
}

fn navigation(level: &Level, goals: &Goals, player: &Player, area: Option<AreaIndex>) -> Navigation {
    columns::navigation(
        area.and_then(|area| level.route_field().get(area)),
        area.map(|area| level.penalty(area)).unwrap_or_default(),
        area.map_or(0.0, |area| level.hazard_left(player.team, area, false) as f32),
        goals.state(level, player.bot).turns_without_progress,
    )
}

#[cfg(test)]
#[path = "observer_test.rs"]
mod tests;
