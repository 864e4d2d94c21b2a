//! Steering the game's own nest finder, by leaving it one nest to find.
//!
//! A server cannot replace the finder without gamedata, but it can make nests look owned and set the three range
//! cvars. [`World::steer`] says how, for the world as it is now.

mod eviction;
mod memory;

use eviction::Evictor;
use memory::Audience;
pub(crate) use memory::Steering;

use crate::error::{Error, Result};
use crate::named::named_enum;
use crate::nest::{Engineer, Policy, Survey};
use crate::random::Random;
use crate::settings::settings_group;
use crate::world::World;

/// A range that takes in any map. No operator would choose this very number, so a server can tell its own values
/// from theirs.
pub const WIDE_RANGE: f32 = 1_048_576.0;

named_enum! {
    /// What a server does with the decisions.
    pub enum Mode {
        /// It applies them.
        On = "on",
        /// It changes nothing, and logs them beside the game's.
        Observe = "observe",
        /// It leaves the game alone.
        Off = "off",
    }
}

settings_group! {
    /// How a server's engineers are steered.
    pub struct SteeringSettings {
        /// on steers the engineers, observe changes nothing and logs our pick beside the game's, off does neither.
        mode: Mode = Mode::On;
        /// A mesh to load instead of the map's own, as sigsegv-mvm's CustomNavFile names it.
        nav_file: String = String::new();
        /// The seconds for which a waiting engineer may leave a nest untaken before the next is offered.
        offer_timeout: f32 = 5.0, 2.5..=1e4;
    }
}

/// The buildings of the engineer who owns a nest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Buildings {
    /// He has some at this nest, and none is still going up.
    pub finished: bool,
    /// One of his, anywhere, is below full health.
    pub damaged: bool,
}

/// What to do to the game until the next step.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The nest for the next engineer who asks.
    pub offer: Option<usize>,
    /// Every other empty nest is to be masked. Only in the mode on, and not under the stock policy or once offers
    /// go untaken.
    pub masks: bool,
    /// A teleporting engineer will refuse the offer.
    pub walkers_only: bool,
    /// `backward_range` sends an engineer to the offer. It rests on where the bombs are, so step when they move.
    pub evicts: bool,
    /// An engineer has just finished building: destroy what stands on the [stale nests](World::stale_nests).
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

impl World {
    /// Decides from the nests and bombs as last set. Call it several times a second, and whenever a nest's owner changes.
    ///
    /// `buildings` has an entry for each nest. `waiting` counts the living engineers who own none.
    pub fn steer(&mut self, buildings: &[Buildings], waiting: u32) -> Result<Plan> {
        self.need_mesh()?;
        if buildings.len() != self.nests().len() {
            let (nests, given) = (self.nests().len(), buildings.len());
            return Err(Error::BadArgument(format!(
                "there are {nests} nests, but buildings were given for {given}"
            )));
        }
        let (mut memory, mut random) = (std::mem::take(&mut self.steering), self.random.clone());
        let plan = self.plan(&mut memory, &mut random, buildings, waiting);
        (self.steering, self.random) = (memory, random);
        plan
    }

    /// Overrules the last plan's offer from the next step on: with another nest for as long as the offer would have
    /// stood, or with `None` by passing it over for `offer_timeout` seconds.
    pub fn replace_offer(&mut self, nest: Option<usize>) -> Result<()> {
        if let Some(nest) = nest {
            let state = self.nest(nest)?.state;
            if state.disabled || state.occupied {
                return Err(Error::BadArgument(format!("nest {nest} is disabled or occupied")));
            }
        }
        let until = self.now + f64::from(self.settings.steering.offer_timeout);
        self.steering.overrule(nest, until).ok_or_else(|| Error::BadArgument("no nest is on offer".into()))
    }

    fn plan(
        &self,
        memory: &mut Steering,
        random: &mut Random,
        buildings: &[Buildings],
        waiting: u32,
    ) -> Result<Plan> {
        let finished = memory.follow_nests(self, buildings);
        let waiting = memory.follow_waiting(self, waiting);
        let settings = &self.settings.nests;
        let is_on = self.settings.steering.mode == Mode::On;
        let steers = is_on && settings.policy != Policy::Stock && !memory.has_given_up();

        memory.pick = self.general_offer(memory, random)?;
        let evictor = if steers { Evictor::new(self, memory)? } else { None };
        // While nobody else asks, the one offer can be the best for the engineer who moves.
        let for_mover = evictor.as_ref().filter(|_| !waiting).and_then(|evictor| evictor.target(random));
        let chosen = for_mover.map(|nest| Offer { nest, walkers_only: false }).or(memory.pick);
        let offer = memory.replaced(self, chosen);
        let eviction = evictor.zip(offer).and_then(|(evictor, offer)| evictor.eviction(offer));
        // One who is still on his way to build does not ask, and the offer is not to blame.
        let mover_is_idle = eviction.is_some_and(|eviction| buildings[eviction.from].finished);
        memory.follow_offer(self.now, chosen, offer, steers && (waiting || mover_is_idle));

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
    /// when he has none is it a walking engineer's.
    fn general_offer(&self, memory: &Steering, random: &mut Random) -> Result<Option<Offer>> {
        for (engineer, audience) in [(Engineer::Teleport, Audience::All), (Engineer::Walk, Audience::Walkers)]
        {
            let allow = |nest| memory.allows(nest, audience, self.now);
            let last = memory.pick.map(|offer| offer.nest);
            if let Some(nest) = steady_pick(&self.survey(engineer)?, last, random, allow) {
                return Ok(Some(Offer { nest, walkers_only: audience == Audience::Walkers }));
            }
        }
        Ok(None)
    }
}

/// The spawner's probe and the engineer's own request must see the same nest, so a pick stands while none is better.
fn steady_pick(
    survey: &Survey<'_>,
    last: Option<usize>,
    random: &mut Random,
    allow: impl Fn(usize) -> bool,
) -> Option<usize> {
    let best = survey.best(&allow)?.rank;
    last.filter(|&nest| allow(nest) && survey.rank(nest) == Some(best)).or_else(|| survey.pick(random, allow))
}

#[cfg(test)]
#[path = "steering_test.rs"]
mod tests;
