//! Steering means masking nests: the game's own nest finder is left with only one nest to find. It moves no bot.
//!
//! A server cannot replace the finder without gamedata, but it can make nests look owned and set the three range
//! cvars. [`World::steer`](crate::World::steer) says how, for the world as it is now.

mod eviction;
mod memory;

use crate::error::{Error, Result};
use crate::level::Level;
use crate::nest::{Engineer, NestContext, Nests};
use crate::random::Random;
use crate::settings::Policy;
pub use crate::settings::{Mode, SteeringSettings};
use eviction::Evictor;
use memory::Audience;
pub(crate) use memory::Steering;

/// A range that takes in any map. No operator would choose this very number, so a server can tell its own values
/// from theirs.
pub const WIDE_RANGE: f32 = 1_048_576.0;

/// The buildings of the engineer that owns a nest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Buildings {
    /// It has some at this nest, and none is still going up.
    pub finished: bool,
    /// One of its buildings, anywhere, is below full health.
    pub damaged: bool,
}

/// What to do to the game until the next step.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The nest for the next engineer that asks.
    pub offer: Option<usize>,
    /// Every other empty nest is to be masked. Only in the mode on, and not under the stock policy or once offers
    /// go untaken.
    pub masks: bool,
    /// A teleporting engineer will refuse the offer.
    pub walkers_only: bool,
    /// `backward_range` sends an engineer to the offer. It rests on where the bombs are, so step when they move.
    pub evicts: bool,
    /// An engineer has just finished building: destroy what stands on the [stale nests](crate::World::stale_nests).
    pub destroys_stale: bool,
    /// The value for the game's cvar.
    pub forward_range: f32,
    /// The value for the game's cvar.
    pub backward_range: f32,
    /// The value for the game's cvar.
    pub min_distance: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Offer {
    nest: usize,
    walkers_only: bool,
}

impl Steering {
    pub(crate) fn replace_offer(&mut self, level: &Level, nests: &Nests, nest: Option<usize>) -> Result<()> {
        if let Some(nest) = nest {
            let state = nests.get(nest)?.state;
            if state.disabled || state.occupied {
                return Err(Error::BadArgument(format!("nest {nest} is disabled or occupied")));
            }
        }
        let until = level.now() + f64::from(level.settings().steering.offer_timeout);
        self.overrule(nest, until).ok_or_else(|| Error::BadArgument("no nest is on offer".into()))
    }

    pub(crate) fn step(
        &mut self,
        level: &Level,
        nests: &Nests,
        random: &mut Random,
        buildings: &[Buildings],
        waiting: u32,
    ) -> Result<Plan> {
        level.need_mesh()?;
        if buildings.len() != nests.all().len() {
            let (nests, given) = (nests.all().len(), buildings.len());
            return Err(Error::BadArgument(format!(
                "there are {nests} nests, but buildings were given for {given}"
            )));
        }
        let context = NestContext::new(level, nests, Engineer::Teleport)?;
        let finished = self.follow_nests(level, nests, buildings);
        let waiting = self.follow_waiting(level, waiting);
        let settings = &level.settings().nests;
        let is_on = level.settings().steering.mode == Mode::On;
        let steers = is_on && settings.policy != Policy::Stock && !self.has_given_up();

        self.pick = self.general_offer(context, level.now(), random);
        let evictor = if steers { Evictor::new(level, nests, context, self)? } else { None };
        // While nobody else asks, the one offer can be the best for the engineer that moves.
        let for_mover = evictor.as_ref().filter(|_| !waiting).and_then(|evictor| evictor.target(random));
        let chosen = for_mover.map(|nest| Offer { nest, walkers_only: false }).or(self.pick);
        let offer = self.replaced(nests, chosen);
        let eviction = evictor.zip(offer).and_then(|(evictor, offer)| evictor.eviction(offer));
        // An engineer that is still on its way to build does not ask, so the offer is not to blame.
        let mover_is_idle = eviction.is_some_and(|eviction| buildings[eviction.from].finished);
        self.follow_offer(level.now(), chosen, offer, steers && (waiting || mover_is_idle));

        let walkers_only = offer.is_some_and(|offer| offer.walkers_only);
        let (forward_range, backward_range, min_distance) = if steers {
            // With nothing in range, only a walking engineer accepts a nest.
            let forward = if walkers_only { -WIDE_RANGE } else { WIDE_RANGE };
            (forward, eviction.map_or(WIDE_RANGE, |eviction| eviction.backward_range), -WIDE_RANGE)
        } else {
            (settings.forward_range, settings.backward_range, settings.min_distance)
        };
        Ok(Plan {
            offer: offer.map(|offer| offer.nest),
            masks: steers,
            walkers_only,
            evicts: eviction.is_some(),
            destroys_stale: steers && finished,
            forward_range,
            backward_range,
            min_distance,
        })
    }

    /// The finder is not told who asks, so this is a teleporting engineer's pick, which any engineer accepts. Only
    /// when there is none is it a walking engineer's.
    fn general_offer(&self, context: NestContext<'_>, now: f64, random: &mut Random) -> Option<Offer> {
        let askers = [(Engineer::Teleport, Audience::All), (Engineer::Walk, Audience::Walkers)];
        askers.into_iter().find_map(|(engineer, audience)| {
            let allow = |nest| self.allows(nest, audience, now);
            let last = self.pick.map(|offer| offer.nest);
            let nest = steady_pick(&context.for_engineer(engineer), last, random, allow)?;
            Some(Offer { nest, walkers_only: audience == Audience::Walkers })
        })
    }
}

/// The spawner's probe and the engineer's own request must see the same nest, so a pick stands while none is better.
fn steady_pick(
    context: &NestContext<'_>,
    last: Option<usize>,
    random: &mut Random,
    allow: impl Fn(usize) -> bool,
) -> Option<usize> {
    let best = context.best(&allow)?;
    last.filter(|&nest| allow(nest) && context.rank(nest) == Some(best))
        .or_else(|| context.pick(random, allow))
}

#[cfg(test)]
#[path = "steering_test.rs"]
mod tests;
