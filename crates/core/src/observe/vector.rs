//! Lays the latest frame out as one bot's observation.

use super::motion::bearing;
use super::observer::{Common, Observer, Seen};
use super::{Block, ObserveError, ObserveSettings, Schema};
use crate::error::Result;
use crate::{BotId, limits};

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

/// Fills a buffer from the front.
struct Cursor<'a>(&'a mut [f32]);

impl<'a> Cursor<'a> {
    fn take(&mut self, count: usize) -> &'a mut [f32] {
        let (head, rest) = std::mem::take(&mut self.0).split_at_mut(count);
        self.0 = rest;
        head
    }

    #[inline]
    fn put(&mut self, values: &[f32]) {
        self.take(values.len()).copy_from_slice(values);
    }
}

impl Observer {
    pub(super) fn observation(
        &self,
        bot: BotId,
        settings: &ObserveSettings,
        out: &mut [f32],
    ) -> Result<Observed> {
        let (common, me) = self.view(bot)?;
        let schema = settings.schema();
        let (width, capacity) = (schema.width(), out.len());
        let out = out.get_mut(..width).ok_or(ObserveError::ShortBuffer { needed: width, capacity })?;

        let mut cursor = Cursor(out);
        cursor.put(&[common.touched.into()]);
        cursor.put(&score(common, me));
        cursor.put(me.motion.columns().as_flattened());
        cursor.put(&[me.player.on_ground.into(), me.player.speed_boosted.into()]);
        cursor.put(&me.slot[12..]);
        cursor.put(common.objective.map(|objective| objective.columns()).unwrap_or_default().as_flattened());
        for (block, team) in [(Block::Teammate, me.player.team), (Block::Opponent, me.player.team.other())] {
            let is_other = |seen: &Seen| seen.player.team == team && seen.player.bot != bot;
            let slots = cursor.take(schema.range(block).len());
            if settings.nearest_first {
                self.fill_nearest_first(slots, me, is_other);
            } else {
                fill(slots, self.players.iter().filter(|seen| is_other(seen)));
            }
        }
        cursor.put(&me.navigation);
        cursor.put(&context(common, me));
        cursor.put(common.pickups.as_flattened());

        if settings.scale_observations {
            schema.scale(out);
        }
        let Common { time, round, resets, .. } = *common;
        Ok(Observed { width, time, round, resets, human: me.player.human })
    }

    pub(super) fn derived(&self, bot: BotId, settings: &ObserveSettings) -> Result<[f32; 2]> {
        let (common, me) = self.view(bot)?;
        let target = common.objective.map(|objective| objective.motion.body.position);
        let mut features = target.map(|target| bearing(&me.motion.body, target)).unwrap_or_default();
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

fn score(common: &Common, me: &Seen) -> [f32; Block::Score.width()] {
    let (score, team) = (me.player.score, me.player.team);
    let change =
        if common.scored[team.index()] { 1 } else { -i32::from(common.scored[team.other().index()]) };
    [
        score.points,
        score.captures,
        score.self_inflicted_deaths,
        score.assists,
        score.defences,
        score.shots,
        score.kills,
        change,
    ]
    .map(|count| count as f32)
}

fn context(common: &Common, me: &Seen) -> [f32; Block::Context.width()] {
    [
        me.player.class as f32,
        me.player.weapon_slot as f32,
        common.round as f32,
        common.round_ended.into(),
        common.winner.map_or(0, |team| team as u8).into(),
    ]
}

#[cfg(test)]
#[path = "vector_test.rs"]
mod tests;
