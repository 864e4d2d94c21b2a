//! Lays the latest frame out as one bot's observation.

use glam::Vec3;

use super::motion::bearing;
use super::observer::{Common, Observer, Seen};
use super::{Block, Body, ObserveError, ObserveSettings, Schema, columns};
use crate::error::Result;
use crate::limits;
use crate::mesh::{Mesh, Sight};
use crate::player::{BotId, Team};

/// Facts about an observation that are none of its columns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Observed {
    /// The number of columns written.
    pub width: usize,
    /// The time of its frame, in seconds.
    pub time: f64,
    /// Its frame's wave or round number.
    pub round: u32,
    /// How often the round was reset before its frame. A wave that is tried again keeps its number.
    pub resets: u64,
    /// Whether a person is playing.
    pub human: bool,
}

impl Body {
    /// The derived features of a player with this body. Replays do not store them, so their readers call this.
    #[doc(hidden)]
    pub fn derived_features(&self, objective: Option<Vec3>, scaled: bool) -> [f32; Block::Derived.width()] {
        let [angle, distance] = objective.map(|target| bearing(self, target)).unwrap_or_default();
        let mut features = columns::derived(angle, distance);
        if scaled {
            let columns = Schema::DEFAULT.columns_of(Block::Derived);
            features.iter_mut().zip(columns).for_each(|(value, column)| *value /= column.scale);
        }
        features
    }
}

impl Observer {
    pub(crate) fn observation(
        &self,
        mesh: &Mesh,
        bot: BotId,
        settings: &ObserveSettings,
        out: &mut [f32],
    ) -> Result<Observed> {
        let (common, me) = self.view(bot)?;
        let schema = settings.schema();
        let (width, capacity) = (schema.width(), out.len());
        let out = out.get_mut(..width).ok_or(ObserveError::ShortBuffer { needed: width, capacity })?;

        let player = &me.player;
        let (teams, nearest_first) = ([player.team, player.team.other()], settings.nearest_first);
        out[schema.range(Block::Game)].copy_from_slice(&columns::game(common.touched));
        out[schema.range(Block::Score)]
            .copy_from_slice(&columns::score(&player.score, score_change(common, me)));
        out[schema.range(Block::Own)].copy_from_slice(&columns::own(player, &me.motion, me.touched_last));
        out[schema.range(Block::Objective)].copy_from_slice(&common.objective_columns);
        self.fill_slots(&mut out[schema.range(Block::Teammate)], me, teams[0], nearest_first, |other| {
            other.slot
        });
        self.fill_slots(&mut out[schema.range(Block::Opponent)], me, teams[1], nearest_first, |other| {
            other.slot
        });
        out[schema.range(Block::Navigation)].copy_from_slice(&me.navigation);
        let context = columns::context(player, common.round, common.round_ended, common.winner);
        out[schema.range(Block::Context)].copy_from_slice(&context);
        out[schema.range(Block::Pickup)].copy_from_slice(common.pickups.as_flattened());
        if schema.version() >= 2 {
            out[schema.range(Block::ObjectiveWay)].copy_from_slice(&me.steering.objective_way);
            out[schema.range(Block::HatchWay)].copy_from_slice(&me.steering.hatch_way);
            out[schema.range(Block::Reach)].copy_from_slice(&me.steering.reach);
            for (block, team) in [Block::TeammateSight, Block::OpponentSight].into_iter().zip(teams) {
                self.fill_slots(&mut out[schema.range(block)], me, team, nearest_first, |other| {
                    let areas = me.steering.area.zip(other.steering.area);
                    columns::sight(
                        areas.is_some_and(|(from, to)| mesh.visibility.sight(from, to) != Sight::Hidden),
                    )
                });
            }
        }

        if settings.scale_observations {
            schema.scale(out);
        }
        let Common { time, round, resets, .. } = *common;
        Ok(Observed { width, time, round, resets, human: me.player.human })
    }

    pub(crate) fn derived(&self, bot: BotId, settings: &ObserveSettings) -> Result<[f32; 2]> {
        let (common, me) = self.view(bot)?;
        let target = common.objective.map(|objective| objective.motion.body.position);
        Ok(me.motion.body.derived_features(target, settings.scale_observations))
    }

    /// Fills a slot for each other player of `team`.
    fn fill_slots<const N: usize>(
        &self,
        slots: &mut [f32],
        me: &Seen,
        team: Team,
        nearest_first: bool,
        slot: impl Fn(&Seen) -> [f32; N],
    ) {
        let is_other = |seen: &Seen| seen.player.team == team && seen.player.bot != me.player.bot;
        if !nearest_first {
            return fill(slots, self.players.list.iter().filter(|seen| is_other(seen)).map(slot));
        }
        // The bits of a distance sort as it does, and the place among the players below them breaks ties.
        let mut keys = [0u64; limits::BOTS];
        let mut count = 0;
        for (place, other) in self.players.list.iter().enumerate().filter(|(_, seen)| is_other(seen)) {
            let distance = me.motion.body.position.distance_squared(other.motion.body.position);
            keys[count] = u64::from(distance.to_bits()) << 32 | place as u64;
            count += 1;
        }
        keys[..count].sort_unstable();
        fill(slots, keys[..count].iter().map(|&key| &self.players.list[key as u32 as usize]).map(slot));
    }
}

/// Fills the slots with as many of `others` as fit, and the rest with zeros.
fn fill<const N: usize>(slots: &mut [f32], mut others: impl Iterator<Item = [f32; N]>) {
    for slot in slots.as_chunks_mut().0 {
        match others.next() {
            Some(other) => *slot = other,
            None => slot.fill(0.0),
        }
    }
}

/// 1 if the bot's team has just scored, -1 if only the other has, else 0.
fn score_change(common: &Common, me: &Seen) -> i32 {
    let team = me.player.team;
    if common.scored[team.index()] { 1 } else { -i32::from(common.scored[team.other().index()]) }
}

#[cfg(test)]
#[path = "vector_test.rs"]
mod tests;
