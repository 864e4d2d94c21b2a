//! Lays the latest frame out as one bot's observation.

use super::motion::bearing;
use super::observer::{Common, Observer, Seen};
use super::{Block, ObserveError, ObserveSettings, Schema, columns};
use crate::error::Result;
use crate::limits;
use crate::player::BotId;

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

impl Observer {
    pub(crate) fn observation(
        &self,
        bot: BotId,
        settings: &ObserveSettings,
        out: &mut [f32],
    ) -> Result<Observed> {
        let (common, me) = self.view(bot)?;
        let schema = settings.schema();
        let (width, capacity) = (schema.width(), out.len());
        let out = out.get_mut(..width).ok_or(ObserveError::ShortBuffer { needed: width, capacity })?;

        let player = &me.player;
        for block in Block::OBSERVED {
            let out = &mut out[schema.range(block)];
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
                    let is_other = |seen: &Seen| seen.player.team == team && seen.player.bot != bot;
                    if settings.nearest_first {
                        self.fill_nearest_first(out, me, is_other);
                    } else {
                        fill(out, self.players.iter().filter(|seen| is_other(seen)));
                    }
                }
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
        let [angle, distance] = target.map(|target| bearing(&me.motion.body, target)).unwrap_or_default();
        let mut features = columns::derived(angle, distance);
        if settings.scale_observations {
            let columns = Schema::DEFAULT.columns_of(Block::Derived);
            features.iter_mut().zip(columns).for_each(|(value, column)| *value /= column.scale);
        }
        Ok(features)
    }

    fn fill_nearest_first(&self, slots: &mut [f32], me: &Seen, is_other: impl Fn(&Seen) -> bool) {
        // The bits of a distance sort as it does, and the place among the players below them breaks ties.
        let mut keys = [0u64; limits::BOTS];
        let mut count = 0;
        for (place, other) in self.players.iter().enumerate().filter(|(_, seen)| is_other(seen)) {
            let distance = me.motion.body.position.distance_squared(other.motion.body.position);
            keys[count] = u64::from(distance.to_bits()) << 32 | place as u64;
            count += 1;
        }
        keys[..count].sort_unstable();
        fill(slots, keys[..count].iter().map(|&key| &self.players[key as u32 as usize]));
    }
}

/// Fills the slots with as many of `others` as fit, and the rest with zeros.
fn fill<'a>(slots: &mut [f32], mut others: impl Iterator<Item = &'a Seen>) {
    for slot in slots.as_chunks_mut().0 {
        *slot = others.next().map(|other| other.slot).unwrap_or_default();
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
