//! What would end starvation under the game's own rule, in all stages together: other ranges, or more nests.

mod export;
mod nests;
mod places;
mod ranges;

use navwise_core::{Engineer, Settings, Vec3, World};
use navwise_maps::{Stage, State};

pub use export::{point_template, vmf};
pub use nests::NewNest;
pub use ranges::{Range, Ranges};

use crate::avoid::{self, Volume};
use crate::context::AuditContext;
use crate::starvation::{game_rule, put_bomb, within_pairs};
use crate::{Result, Route, Step};

/// Tries changes on the bomb routes of a map's stages, under the stock policy and metric. Each starts afresh.
pub struct Tuner {
    /// Never empty.
    stages: Vec<TunedStage>,
    settings: Settings,
}

struct TunedStage {
    name: String,
    state: State,
    route: Route,
    /// Every area that robots can walk to and go on from.
    reachable: Vec<Step>,
    /// Per area: whether an engineer there is outside the spawn rooms and has a route to the hatch.
    is_battlefield: Vec<bool>,
}

/// A starved step of one stage's bomb route.
#[derive(Clone, Copy)]
struct Starved {
    stage: usize,
    bomb: Vec3,
    /// Of that route.
    share: f64,
}

/// The starved share of each stage's bomb route, in the order of [`Tuner::stage_names`].
#[derive(Clone, Debug, PartialEq)]
pub struct Shares(pub Vec<f64>);

impl Shares {
    /// That of the stage that starves most.
    pub fn worst(&self) -> f64 {
        self.0.iter().copied().fold(0.0, f64::max)
    }

    /// With every stage counting alike.
    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }
}

impl Tuner {
    /// Tunes these stages together. `None` when no area has a route to the hatch in any.
    pub fn new(stages: &[Stage], settings: &Settings) -> Result<Option<Self>> {
        crate::stage::within_memory(stages)?;
        let settings = game_rule(settings);
        let mut tuned = Vec::new();
        for Stage { name, state, .. } in stages {
            let world = state.world(&settings)?;
            let context = AuditContext::new(state, &world)?;
            within_pairs(&context, &world)?;
            let Some(route) = avoid::bomb_routes(&context, &Volume::enabled(&context)?)?.into_iter().next()
            else {
                continue;
            };
            let reachable = Route::reachable(&context).map_or(Vec::new(), |route| route.steps);
            let is_battlefield = context
                .areas
                .iter()
                .map(|&area| context.is_battlefield(area) && !state.is_blocked(area.id()))
                .collect();
            tuned.push(TunedStage {
                name: name.clone(),
                state: state.clone(),
                route,
                reachable,
                is_battlefield,
            });
        }
        Ok((!tuned.is_empty()).then_some(Self { stages: tuned, settings }))
    }

    /// The stages that have a bomb route.
    pub fn stage_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.stages.iter().map(|stage| stage.name.as_str())
    }

    /// The ranges in force, and the starvation they leave.
    pub fn present(&self) -> Result<Ranges> {
        let nests = &self.settings.nests;
        let values = [nests.forward_range, nests.backward_range, nests.min_distance];
        Ok(Ranges { values, starved: self.measure(&mut self.worlds()?)? })
    }

    /// One for each stage.
    fn worlds(&self) -> Result<Vec<World>> {
        self.stages.iter().map(|stage| Ok(stage.state.world(&self.settings)?)).collect()
    }

    fn starved_steps(&self, worlds: &mut [World]) -> Result<Vec<Starved>> {
        let mut starved = Vec::new();
        for (stage, (TunedStage { route, .. }, world)) in self.stages.iter().zip(worlds).enumerate() {
            let length = route.length();
            for step in &route.steps {
                if !is_served(world, step.center)? {
                    starved.push(Starved {
                        stage,
                        bomb: step.center,
                        share: f64::from(step.length) / length,
                    });
                }
            }
        }
        Ok(starved)
    }

    /// Adds up exactly as an audit does, so that the two agree to the last digit.
    fn measure(&self, worlds: &mut [World]) -> Result<Shares> {
        let share = |(TunedStage { route, .. }, world): (&TunedStage, &mut World)| {
            let mut starved = 0.0;
            for step in &route.steps {
                starved += if is_served(world, step.center)? { 0.0 } else { f64::from(step.length) };
            }
            Ok(starved / route.length())
        };
        self.stages.iter().zip(worlds).map(share).collect::<Result<_>>().map(Shares)
    }
}

fn is_served(world: &mut World, bomb: Vec3) -> Result<bool> {
    put_bomb(world, bomb)?;
    Ok(world.probe_nest(Engineer::Teleport)?.is_ok())
}
