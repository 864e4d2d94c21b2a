//! Plays a scene with solid bodies, whoever steers them.

use cpu_time::ThreadTime;
use navwise_core::tactics::{Bot, Follow, FollowStatus, Guidance, SolidBodies};
use navwise_core::{BotId, Team, World};
use navwise_sim::{Body, Controls, Obstacles, TICK_SECONDS};

use crate::maps::WalledMap;
use crate::scenes::Trip;

/// A bot has arrived within this distance of its goal, and then leaves the map.
const NEAR_ENOUGH: f32 = 32.0;

/// Something that steers a crowd.
pub(crate) trait Driver {
    fn start(&mut self, trips: &[Trip]);
    /// Takes in where the bodies are, for a driver that keeps copies of them.
    fn look(&mut self, _bodies: &[Option<Body>]) {}
    /// Works out this tick's wishes for the bodies that are still there. Only this is timed.
    fn think(&mut self, bodies: &[Option<Body>]);
    fn controls(&self, bot: usize, body: &Body) -> Controls;
    fn remove(&mut self, bot: usize);
    /// How many bots have called themselves stuck since the start.
    fn stucks(&self) -> usize {
        0
    }
}

#[derive(Default)]
pub(crate) struct Outcome {
    /// Per bot: the seconds that it took, if it arrived.
    pub(crate) seconds: Vec<Option<f32>>,
    pub(crate) cpu_seconds: f64,
    pub(crate) updates: usize,
    pub(crate) allocations: u64,
}

pub(crate) fn play(map: &WalledMap, driver: &mut dyn Driver, trips: &[Trip], seconds: f32) -> Outcome {
    driver.start(trips);
    let mut bodies = Vec::from_iter(trips.iter().map(|trip| Some(trip.body)));
    let (mut outcome, mut boxes) =
        (Outcome { seconds: vec![None; trips.len()], ..Outcome::default() }, Vec::new());
    for tick in 1..=(seconds / TICK_SECONDS) as u32 {
        if bodies.iter().all(Option::is_none) {
            break;
        }
        driver.look(&bodies);
        let start = ThreadTime::now();
        outcome.allocations += allocation_counter::measure(|| driver.think(&bodies)).count_total;
        outcome.cpu_seconds += start.elapsed().as_secs_f64();
        for (bot, trip) in trips.iter().enumerate() {
            let Some(mut body) = bodies[bot].take() else { continue };
            boxes.clear();
            let near = bodies.iter().flatten().filter(|other| other.position.distance(body.position) < 160.0);
            boxes.extend(near.map(Body::bounds));
            let obstacles = Obstacles { boxes: &boxes, ..Obstacles::of(&map.terrain) };
            body.step(&obstacles, &driver.controls(bot, &body), TICK_SECONDS);
            outcome.updates += 1;
            let way = trip.goal - body.position;
            if way.truncate().length() <= NEAR_ENOUGH && way.z.abs() < 48.0 {
                outcome.seconds[bot] = Some(tick as f32 * TICK_SECONDS);
                driver.remove(bot);
            } else {
                bodies[bot] = Some(body);
            }
        }
    }
    outcome
}

/// Navwise's followers.
pub(crate) struct Followers {
    world: World,
    guidance: Vec<Option<Guidance>>,
    stuck: Vec<bool>,
}

fn id(bot: usize) -> BotId {
    BotId::new(bot as i64).expect("at most 256 bots")
}

impl Followers {
    pub(crate) fn new(map: &WalledMap, solid: SolidBodies) -> Self {
        let mut world = World::new(map.mesh.clone());
        let mut settings = world.settings().clone();
        settings.tactics.solid_bodies = Some(solid);
        world.set_settings(settings).expect("valid settings");
        Self { world, guidance: Vec::new(), stuck: Vec::new() }
    }
}

impl Driver for Followers {
    fn start(&mut self, trips: &[Trip]) {
        self.world.new_round();
        (self.guidance, self.stuck) = (vec![None; trips.len()], vec![false; trips.len()]);
        for (bot, trip) in trips.iter().enumerate() {
            let walker = Bot::new(id(bot), Team::Blue, trip.body.position);
            self.world.follow(&walker, &Follow::to(trip.goal)).expect("finite points");
        }
    }

    fn think(&mut self, bodies: &[Option<Body>]) {
        self.world.set_time(self.world.time() + f64::from(TICK_SECONDS)).expect("a later time");
        for (bot, body) in bodies.iter().enumerate() {
            let guidance = body
                .as_ref()
                .map(|body| self.world.update_follower(id(bot), &body.motion()).expect("a finite body"));
            self.stuck[bot] |= guidance.is_some_and(|guidance| guidance.status == FollowStatus::Stuck);
            self.guidance[bot] = guidance;
        }
    }

    fn controls(&self, bot: usize, body: &Body) -> Controls {
        self.guidance[bot].map(|guidance| body.following(&guidance)).unwrap_or_default()
    }

    fn remove(&mut self, bot: usize) {
        self.world.bot_died(id(bot), None).expect("no place");
    }

    fn stucks(&self) -> usize {
        self.stuck.iter().filter(|&&stuck| stuck).count()
    }
}
