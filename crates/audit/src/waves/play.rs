//! Plays every wave in every stage, and records how far each WaveSpawn gets.

use std::rc::Rc;

use navwise_core::Settings;
use navwise_maps::{
    Bot, Map, Mission, Play, Populator, Progress, Robots, Run, Stage, Support, Wave, WaveSpawn, WaveStages,
};

use super::nests::{NestOffer, NestOffers, PluginEffect};
use super::obstacles::{self, Obstacle, SpawnAreas};
use crate::{Result, within};

/// WaveSpawns times the stages that each is played in. A real mission has some hundreds.
const MAX_PLAYS: usize = 200_000;

/// What happens to one WaveSpawn in one stage.
#[derive(Clone, Copy, Default)]
pub(super) struct Attempt {
    /// Why it stalls, if it does.
    pub(super) obstacle: Option<Obstacle>,
    /// One of its enabled spawn points refuses robots.
    pub(super) refusing: Option<usize>,
    /// One of its disabled spawn points was enabled for a while in this wave.
    pub(super) has_lapsed: bool,
    /// Its engineer has a nest only after other robots have moved the bomb.
    pub(super) needs_carrier: bool,
}

/// One wave played in one stage.
pub(super) struct StagePlay {
    /// The map as the wave starts.
    pub(super) stage: Stage,
    /// One for each WaveSpawn.
    pub(super) attempts: Vec<Attempt>,
    /// Robots that can carry the bomb keep coming for as long as the wave lasts.
    pub(super) has_endless_carriers: bool,
    /// For each of the wave's populators, why it can spawn neither at the start nor at the end.
    pub(super) populators: Vec<Option<Obstacle>>,
    /// The nests at the start and at the end. Empty for a wave with no engineer.
    pub(super) offers: Vec<Rc<NestOffer>>,
}

pub(super) struct WavePlay<'a> {
    pub(super) number: usize,
    pub(super) wave: &'a Wave,
    /// The populators that run in this wave.
    pub(super) populators: Vec<&'a Populator>,
    /// Never empty. The first has no gate lost and takes the first branch of each random case.
    pub(super) stages: Vec<StagePlay>,
    /// For each WaveSpawn, whether the wave needs it: it is no support, or one that is waits for it.
    pub(super) is_needed: Vec<bool>,
    pub(super) plugin: Option<PluginEffect>,
}

impl<'a> WavePlay<'a> {
    /// The map as the wave starts in its first stage.
    pub(super) fn run(&self) -> &Run {
        self.stages[0].stage.state.run()
    }

    /// The robots of its WaveSpawns and populators, except those whose spawner the game drops.
    pub(super) fn robots(&self) -> impl Iterator<Item = &'a Robots> {
        let all = self.wave.spawns.iter().map(|spawn| &spawn.robots);
        all.chain(self.populators.iter().map(|each| &each.robots))
            .filter(|robots| robots.has_spawner(self.run()))
    }

    pub(super) fn bots(&self) -> impl Iterator<Item = &'a Bot> {
        self.robots().flat_map(Robots::bots)
    }
}

pub(super) struct MissionPlay<'a> {
    pub(super) map: &'a Map,
    pub(super) mission: &'a Mission,
    pub(super) waves: Vec<WavePlay<'a>>,
}

impl<'a> MissionPlay<'a> {
    pub(super) fn new(played: &'a Play, settings: &Settings, mission: &'a Mission) -> Result<Self> {
        let areas = SpawnAreas::new(&played.start);
        let mut player = Player { mission, areas, nests: NestOffers::new(settings) };
        let (mut waves, mut plays) = (Vec::new(), 0);
        for WaveStages { number, stages, .. } in &played.waves {
            let wave = &mission.waves[number - 1];
            plays += stages.len() * (1 + wave.spawns.len() + mission.populators.len());
            within(plays, MAX_PLAYS, "WaveSpawns in all stages of the map")?;
            waves.push(player.wave(*number, wave, stages.clone())?);
        }
        Ok(Self { map: played.start.map(), mission, waves })
    }
}

struct Player<'a, 's> {
    mission: &'a Mission,
    areas: SpawnAreas<'a>,
    nests: NestOffers<'s>,
}

impl<'a> Player<'a, '_> {
    fn wave(&mut self, number: usize, wave: &'a Wave, stages: Vec<Stage>) -> Result<WavePlay<'a>> {
        let populators = self.mission.populators.iter().filter(|each| each.waves.contains(&(number as i64)));
        let (populators, is_needed) = (populators.collect(), needed(wave));
        let mut play = WavePlay { number, wave, populators, stages: Vec::new(), is_needed, plugin: None };
        for stage in stages {
            play.stages.push(self.stage(&play, stage)?);
        }
        if play.bots().any(|bot| bot.teleports) {
            play.plugin = self.nests.plugin_effect(play.run())?;
        }
        Ok(play)
    }

    fn stage(&mut self, play: &WavePlay, stage: Stage) -> Result<StagePlay> {
        let (wave, mut run) = (play.wave, stage.state.run().clone());
        let carries =
            |robots: &Robots, run: &Run| robots.has_spawner(run) && robots.bots().any(|bot| bot.can_carry);
        // The robots of a Mission block have a task of their own, and leave the bomb alone.
        let has_periodic =
            play.populators.iter().any(|each| each.key != "Mission" && carries(&each.robots, &run));
        let (mut has_carriers, mut failure) = (has_periodic, None);
        let mut attempts = vec![Attempt::default(); wave.spawns.len()];
        let progress = wave.play(&mut run, |run, index| {
            let spawn = &wave.spawns[index];
            attempts[index] = self.attempt(run, spawn, has_carriers).unwrap_or_else(|error| {
                failure = Some(error);
                Attempt::default()
            });
            let spawns = attempts[index].obstacle.is_none();
            has_carriers |= spawns && carries(&spawn.robots, run);
            spawns
        });
        failure.map_or(Ok(()), Err)?;
        let mut endless = wave.spawns.iter().zip(progress).filter(|(_, at)| *at == Progress::Spawning);
        let has_endless_carriers = has_periodic || endless.any(|(spawn, _)| carries(&spawn.robots, &run));

        let mut populators = Vec::new();
        for populator in &play.populators {
            let at_start = self.populator_obstacle(stage.state.run(), &populator.robots)?;
            populators.push(at_start.and(self.populator_obstacle(&run, &populator.robots)?));
        }
        let robots = wave.spawns.iter().map(|spawn| &spawn.robots);
        let mut bots = robots.chain(play.populators.iter().map(|each| &each.robots)).flat_map(Robots::bots);
        let has_engineers = bots.any(|bot| bot.is_engineer);
        let offers = if has_engineers {
            vec![self.nests.of(stage.state.run())?, self.nests.of(&run)?]
        } else {
            Vec::new()
        };
        Ok(StagePlay { stage, attempts, has_endless_carriers, populators, offers })
    }

    /// The conditions come in the order in which the game tests them.
    fn attempt(&mut self, run: &Run, spawn: &WaveSpawn, has_carriers: bool) -> Result<Attempt> {
        if !spawn.robots.has_spawner(run) {
            return Ok(Attempt::default());
        }
        let points = self.areas.check(run, &spawn.robots);
        let obstacle = obstacles::of_counts(spawn, self.mission.robot_limit).or(points.obstacle);
        let mut attempt = Attempt {
            obstacle,
            refusing: points.refusing,
            has_lapsed: points.has_lapsed,
            needs_carrier: false,
        };
        if obstacle.is_none() && self.needs_known_nest(&spawn.robots) {
            let offer = self.nests.of(run)?;
            attempt.needs_carrier = offer.anywhere && !offer.at_home;
            attempt.obstacle = if offer.anywhere {
                (attempt.needs_carrier && !has_carriers).then_some(Obstacle::NoCarrier)
            } else {
                Some(Obstacle::NoNest)
            };
        }
        Ok(attempt)
    }

    fn populator_obstacle(&mut self, run: &Run, robots: &Robots) -> Result<Option<Obstacle>> {
        if !robots.has_spawner(run) {
            return Ok(None);
        }
        let obstacle = self.areas.check(run, robots).obstacle;
        let lacks_nest = obstacle.is_none() && self.needs_known_nest(robots) && !self.nests.of(run)?.anywhere;
        Ok(obstacle.or(lacks_nest.then_some(Obstacle::NoNest)))
    }

    /// Nothing can be said of a mission that creates nests at places that its files do not tell.
    fn needs_known_nest(&self, robots: &Robots) -> bool {
        !self.mission.unplaced.nests && obstacles::needs_nest(robots)
    }
}

fn needed(wave: &Wave) -> Vec<bool> {
    let waits = wave.waits();
    let mut is_needed = vec![false; wave.spawns.len()];
    let mut pending: Vec<_> =
        (0..waits.len()).filter(|&index| wave.spawns[index].support == Support::No).collect();
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut is_needed[index], true) {
            pending.extend(waits[index].iter().map(|&(on, _)| on).filter(|&on| !is_needed[on]));
        }
    }
    is_needed
}
