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
        for (block, range) in schema.ranges().filter(|(_, range)| !range.is_empty()) {
            let out = &mut out[range];
            match block {
                Block::Game => out.copy_from_slice(&columns::game(common.touched)),
                Block::Score => out.copy_from_slice(&columns::score(&player.score, score_change(common, me))),
                Block::Own => out.copy_from_slice(&columns::own(player, &me.motion, me.touched_last)),
                Block::Objective => match &common.objective {
                    Some(it) => {
                        out.copy_from_slice(&columns::objective(&it.motion, &it.touch.unwrap_or_default()))
                    }
                    None => out.fill(0.0),
                },
                Block::Teammate | Block::Opponent => {
                    let team = if block == Block::Teammate { player.team } else { player.team.other() };
                    self.fill_slots(out, me, team, settings.nearest_first, |other| other.slot);
                }
                Block::TeammateSight | Block::OpponentSight => {
                    let team = if block == Block::TeammateSight { player.team } else { player.team.other() };
                    self.fill_slots(out, me, team, settings.nearest_first, |other| {
                        let areas = me.steering.area.zip(other.steering.area);
                        columns::sight(
                            areas.is_some_and(|(from, to)| mesh.visibility.sight(from, to) != Sight::Hidden),
                        )
                    });
                }
                Block::ObjectiveWay => out.copy_from_slice(&me.steering.objective_way),
                Block::HatchWay => out.copy_from_slice(&me.steering.hatch_way),
                Block::Reach => out.copy_from_slice(&me.steering.reach),
                Block::Navigation => out.copy_from_slice(&me.navigation),
                Block::Context => out.copy_from_slice(&columns::context(
                    player,
                    common.round,
                    common.round_ended,
                    common.winner,
                )),
                Block::Pickup => out.copy_from_slice(common.pickups.as_flattened()),
                Block::Derived => {}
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
