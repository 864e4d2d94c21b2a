//! What the nests offer to engineers in one state of the map.

use std::collections::HashMap;
use std::rc::Rc;

use navwise_core::{Engineer, HintKind, Policy, Settings, World};
use navwise_maps::{Entity, Kind, NestSupply, Run, StateKey};

use crate::avoid::{self, Volume};
use crate::context::AuditContext;
use crate::findings::has_hint;
use crate::starvation::{game_rule, put_bomb, within_pairs};
use crate::{Result, Route, Step};

/// What installing the plugin changes for teleporting engineers. Shares are of the bomb route, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PluginEffect {
    /// Where the game gives them no nest.
    pub stock_starved_share: f64,
    /// Where the plugin gives them none.
    pub plugin_starved_share: f64,
    /// Where the game gives them none and the plugin gives one even with `teleport_ahead` off.
    pub sooner_share: f64,
    /// Where they get a nest only through `teleport_ahead`, and so land ahead of the bomb.
    pub ahead_share: f64,
}

pub(super) struct NestOffer {
    pub(super) supply: NestSupply,
    pub(super) enabled: usize,
    /// The enabled nests that have no teleporter hint.
    pub(super) without_teleporter: Vec<Entity>,
}

/// Measures each state once, as most waves of a mission share theirs.
pub(super) struct NestOffers<'a> {
    settings: &'a Settings,
    known: HashMap<StateKey, Rc<NestOffer>>,
    effects: HashMap<StateKey, Option<PluginEffect>>,
}

impl<'a> NestOffers<'a> {
    pub(super) fn new(settings: &'a Settings) -> Self {
        Self { settings, known: HashMap::new(), effects: HashMap::new() }
    }

    pub(super) fn of(&mut self, run: &Run) -> Result<Rc<NestOffer>> {
        let key = run.key();
        if let Some(offer) = self.known.get(&key) {
            return Ok(offer.clone());
        }
        let offer = Rc::new(self.measure(run)?);
        self.known.insert(key, offer.clone());
        Ok(offer)
    }

    fn measure(&self, run: &Run) -> Result<NestOffer> {
        let state = run.state();
        let mut world = state.world(&game_rule(self.settings))?;
        let (for_walkers, at_home) =
            (has_nest(&world, Engineer::Walk)?, has_nest(&world, Engineer::Teleport)?);
        let (mut enabled, mut without_teleporter) = (0, Vec::new());
        for (index, (nest, _)) in state.of_kind(Kind::Nest).enumerate().filter(|(_, (_, enabled))| *enabled) {
            enabled += 1;
            if !has_hint(&world, index, HintKind::Teleporter)? {
                without_teleporter.push(nest.clone());
            }
        }
        let context = AuditContext::new(&state, &world)?;
        within_pairs(&context, &world)?;
        // With no hatch the game's rule cannot be applied, so any enabled nest is taken to serve.
        let at_home = at_home || (enabled > 0 && world.hatch_area().is_none());
        let for_walkers = for_walkers || at_home;
        let mut anywhere = at_home;
        for step in Route::reachable(&context).iter().flat_map(|route| &route.steps) {
            if anywhere {
                break;
            }
            anywhere = is_served(&mut world, step)?;
        }
        Ok(NestOffer { supply: NestSupply { for_walkers, at_home, anywhere }, enabled, without_teleporter })
    }

    /// `None` in a state with no bomb route.
    pub(super) fn plugin_effect(&mut self, run: &Run) -> Result<Option<PluginEffect>> {
        let key = run.key();
        if let Some(&effect) = self.effects.get(&key) {
            return Ok(effect);
        }
        let state = run.state();
        let mut world = state.world(&game_rule(self.settings))?;
        let context = AuditContext::new(&state, &world)?;
        let routes = avoid::bomb_routes(&context, &Volume::enabled(&context)?)?;
        let effect = routes.first().map(|route| self.compare(&mut world, route)).transpose()?;
        self.effects.insert(key, effect);
        Ok(effect)
    }

    /// `world` must be under the game's rule.
    fn compare(&self, world: &mut World, route: &Route) -> Result<PluginEffect> {
        let stock = served(world, route)?;
        let mut settings = self.settings.clone();
        // `--policy stock` asks for the game's figures, and the comparison is still with the plugin.
        if settings.nests.policy == Policy::Stock {
            (settings.nests.policy, settings.nests.metric) = (Settings::default().nests.policy, None);
        }
        world.set_settings(settings.clone())?;
        let plugin = served(world, route)?;
        settings.nests.teleport_ahead = false;
        world.set_settings(settings)?;
        let paced = served(world, route)?;
        let share =
            |holds: &dyn Fn(usize) -> bool| route.share(|step| route.position(step.index).is_some_and(holds));
        Ok(PluginEffect {
            stock_starved_share: share(&|at| !stock[at]),
            plugin_starved_share: share(&|at| !plugin[at]),
            sooner_share: share(&|at| !stock[at] && paced[at]),
            ahead_share: share(&|at| !stock[at] && !paced[at] && plugin[at]),
        })
    }
}

/// For each step of the route, whether a teleporting engineer gets a nest with the bomb there.
fn served(world: &mut World, route: &Route) -> Result<Vec<bool>> {
    route.steps.iter().map(|step| is_served(world, step)).collect()
}

fn is_served(world: &mut World, step: &Step) -> Result<bool> {
    put_bomb(world, step.center)?;
    has_nest(world, Engineer::Teleport)
}

fn has_nest(world: &World, engineer: Engineer) -> Result<bool> {
    Ok(world.nest_reports(engineer)?.any(|report| report.candidate))
}
