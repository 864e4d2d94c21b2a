//! One step of masking: which nest to offer, and what to set the game's ranges to.

use super::eviction::Evictor;
use super::memory::{Acceptance, Masking};
use super::offer::{Offer, steady_pick};
use super::plan::{Buildings, Plan, WIDE_RANGE};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::nest::{Engineer, NestContext, Nests, StockRule};
use crate::random::Random;
use crate::settings::{Mode, Policy};

impl Masking {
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
        let context = match NestContext::new(level, nests, Engineer::Teleport) {
            // The settings measure by stock distances, and the mesh is past the flood's limit.
            Err(Error::Limit { .. }) => None,
            context => Some(context?),
        };
        let stock_rule = StockRule::of(level);
        let stock = stock_rule.context(level, nests);
        let (now, settings) = (level.now(), &level.settings().nests);
        let is_enabled = level.settings().steering.mode == Mode::On
            && settings.policy != Policy::Stock
            && context.is_some();
        self.follow_nests(now, nests, buildings, waiting);
        self.time_out_move(level);
        let is_clean_up_due = self.clean_up.follow(level, nests, buildings);

        self.pick = context.and_then(|context| self.general_offer(nests, context, stock, now, random));
        let evictor =
            context.filter(|_| is_enabled).and_then(|context| Evictor::new(level, nests, context, self));
        // While nobody else asks, the one offer can be the best for the engineer that moves.
        let for_mover = evictor
            .as_ref()
            .filter(|_| !self.waiting.is_anyone_asking())
            .and_then(|evictor| evictor.target(random));
        let chosen = for_mover.map(|nest| Offer { nest, walkers_only: false }).or(self.pick);
        let offer = self.replaced(nests, chosen);
        let eviction = evictor.zip(offer).and_then(|(evictor, offer)| evictor.eviction(offer));
        self.follow_choice(chosen, offer);
        self.follow_waiting(level, stock, offer.filter(|_| is_enabled));

        // Without stock distances, nothing shows whether the game would have a nest where the policy has none.
        let may_withhold =
            stock.is_none() && offer.is_none_or(|offer| offer.walkers_only) && self.has_free_nest(nests, now);
        let masks = is_enabled && !self.waiting.is_on_trial() && !may_withhold;
        let eviction = eviction.filter(|_| masks);
        // An engineer that is still on its way to build does not ask, so the offer is not to blame.
        let mover_is_idle = eviction.is_some_and(|eviction| buildings[eviction.from].finished);
        self.follow_move(now, offer.filter(|_| mover_is_idle).map(|offer| offer.nest));

        let walkers_only = offer.is_some_and(|offer| offer.walkers_only);
        let (forward_range, backward_range, min_distance) = if masks {
            // With nothing in range, only a walking engineer accepts a nest.
            let forward = if walkers_only { -WIDE_RANGE } else { WIDE_RANGE };
            (forward, eviction.map_or(WIDE_RANGE, |eviction| eviction.backward_range), -WIDE_RANGE)
        } else {
            (settings.forward_range, settings.backward_range, settings.min_distance)
        };
        Ok(Plan {
            offer: offer.map(|offer| offer.nest),
            masks,
            walkers_only,
            evicts: eviction.is_some(),
            destroys_stale: is_enabled && is_clean_up_due,
            forward_range,
            backward_range,
            min_distance,
        })
    }

    fn follow_waiting(&mut self, level: &Level, stock: Option<NestContext<'_>>, offer: Option<Offer>) {
        let is_proven = offer.is_some_and(|offer| self.acceptance(offer.nest) == Acceptance::Accepted);
        // Without stock distances there is no telling, so the game gets its chance.
        let game_has_other = |engineer, offered| {
            stock.is_none_or(|stock| stock.for_engineer(engineer).best(|nest| nest != offered).is_some())
        };
        let timeout = level.settings().steering.offer_timeout.into();
        self.waiting.follow_offer(level.now(), timeout, offer, is_proven, game_has_other);
    }

    /// The finder is not told who asks, so this is a teleporting engineer's pick, which any engineer accepts. Only
    /// when there is none is it a walking engineer's.
    ///
    /// Where the policy has no nest, the game's own rule stands in, so that masking never keeps an engineer from a
    /// nest that it would otherwise get. For the same reason a nest that the game seemed to refuse is the last resort.
    /// So is a nest with no hints, where an engineer builds nothing.
    fn general_offer(
        &self,
        nests: &Nests,
        policy: NestContext<'_>,
        stock: Option<NestContext<'_>>,
        now: f64,
        random: &mut Random,
    ) -> Option<Offer> {
        let last = self.pick.map(|offer| offer.nest);
        let contexts = [Some(policy), stock].into_iter().flatten();
        for takes_refused in [false, true] {
            for engineer in [Engineer::Teleport, Engineer::Walk] {
                for (needs_hints, context) in
                    [true, false].into_iter().flat_map(|needs| contexts.clone().map(move |it| (needs, it)))
                {
                    let allow = |nest| {
                        !self.is_vetoed(nest, now)
                            && (!needs_hints || nests.has_hints(nest))
                            && (takes_refused || self.acceptance(nest) != Acceptance::Refused)
                    };
                    if let Some(nest) = steady_pick(&context.for_engineer(engineer), last, random, allow) {
                        return Some(Offer { nest, walkers_only: engineer == Engineer::Walk });
                    }
                }
            }
        }
        None
    }
}

#[cfg(test)]
#[path = "step_test.rs"]
mod tests;
