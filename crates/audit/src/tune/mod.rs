//! What would end starvation under the game's own rule: other ranges, or more nests.

mod nests;
mod ranges;

use navwise_core::{Engineer, Settings, Vec3, World};
use navwise_maps::Map;

pub use nests::NewNest;
pub use ranges::{Range, Ranges};

use crate::context::AuditContext;
use crate::starvation::{game_rule, put_bomb, within_pairs};
use crate::{Result, Route, Step};

/// Tries changes on one map's bomb route, under the stock policy and metric. Each starts from the map as it is.
pub struct Tuner<'a> {
    context: AuditContext<'a>,
    route: Route,
    settings: Settings,
}

impl<'a> Tuner<'a> {
    /// `None` when no area has a route to the hatch.
    pub fn new(map: &'a Map, settings: &Settings) -> Result<Option<Self>> {
        let settings = game_rule(settings);
        let world = map.world(&settings)?;
        let context = AuditContext::new(map, &world)?;
        within_pairs(&context, &world)?;
        Ok(Route::main(&context).map(|route| Self { context, route, settings }))
    }

    /// The ranges in force, and the starvation they leave.
    pub fn present(&self) -> Result<Ranges> {
        self.measure(&mut self.world()?)
    }

    fn world(&self) -> Result<World> {
        Ok(self.context.map.world(&self.settings)?)
    }

    fn starved_steps(&self, world: &mut World) -> Result<Vec<Step>> {
        let mut starved = Vec::new();
        for step in &self.route.steps {
            if !is_served(world, step.center)? {
                starved.push(*step);
            }
        }
        Ok(starved)
    }

    fn measure(&self, world: &mut World) -> Result<Ranges> {
        let starved = self.starved_steps(world)?.iter().fold(0.0, |sum, step| sum + f64::from(step.length));
        let nests = &world.settings().nests;
        Ok(Ranges {
            values: [nests.forward_range, nests.backward_range, nests.min_distance],
            starved_share: starved / self.route.length(),
        })
    }
}

fn is_served(world: &mut World, bomb: Vec3) -> Result<bool> {
    put_bomb(world, bomb)?;
    Ok(world.probe_nest(Engineer::Teleport)?.is_ok())
}
