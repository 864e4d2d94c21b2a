//! Runs each wave several times: with quick and slow players, with gates lost, after a loss, and on each random branch.

use std::rc::Rc;

use navwise_maps::{
    Bot, End, Hold, Mission, NestSupply, Players, Playthrough, Populator, Robots, Run, Scenario, Stage, Wave,
    WaveRun,
};

use super::nests::{NestOffer, NestOffers, PluginEffect};
use super::quoted;
use crate::Result;

/// The two ends of the range of players.
pub(super) const INSTANT: Players = Players::KillTime(0.0);
const SLOW: Players = Players::KillTime(120.0);
/// The most runs of one wave for its gates, and the most for its random branches.
const MAX_VARIANTS: usize = 16;

/// One run of a wave.
pub(super) struct Trial<'a> {
    pub(super) scenario: Scenario,
    pub(super) run: WaveRun<'a>,
}

impl Trial<'_> {
    /// No gate falls, the wave has not been lost, and each random case takes its first branch.
    pub(super) fn is_plain(&self) -> bool {
        self.scenario == Scenario { players: self.scenario.players, ..Scenario::default() }
    }

    /// What sets it apart, as words to follow "if".
    pub(super) fn label(&self) -> String {
        let map = &self.run.map;
        match (self.scenario, self.run.gates.last()) {
            (_, Some(&(time, gate))) => {
                format!("the robots take the gate {} after {time:.0} s", quoted(&map.entities()[gate].name))
            }
            (Scenario { is_retry: true, .. }, _) => "it is lost and tried again".into(),
            (Scenario { draw: Some(draw), .. }, _) => format!("the map draws \"{}\"", map.label(&[draw])),
            (Scenario { players, .. }, _) => players.to_string(),
        }
    }
}

pub(super) struct WavePlay<'a> {
    pub(super) number: usize,
    pub(super) wave: &'a Wave,
    /// The populators that run in this wave.
    pub(super) populators: Vec<&'a Populator>,
    /// For each of those, what keeps it from spawning in every run.
    pub(super) obstacles: Vec<Option<Hold>>,
    /// The map as the wave starts, with no gate lost.
    start: Run,
    /// The stages in which it starts. Empty with no map.
    pub(super) stages: &'a [Stage],
    /// For each WaveSpawn, whether the wave needs it: it is no support, or one that is waits for it.
    pub(super) is_needed: Vec<bool>,
    /// The nests in each stage and at the wave's end. Empty for a wave with no engineer.
    pub(super) offers: Vec<Rc<NestOffer>>,
    pub(super) plugin: Option<PluginEffect>,
}

impl<'a> WavePlay<'a> {
    /// The map as the wave starts, with no gate lost.
    pub(super) fn run(&self) -> &Run {
        &self.start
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

/// The waves that were checked.
pub(super) struct MissionPlay<'a> {
    pub(super) mission: &'a Mission,
    pub(super) waves: Vec<WavePlay<'a>>,
}

/// Runs the waves of one mission in order.
pub(super) struct Runner<'a, 's> {
    mission: &'a Mission,
    pub(super) game: Playthrough<'a>,
    /// `None` where nothing is known of the nests.
    nests: Option<NestOffers<'s>>,
    players: Players,
    ended: Option<Run>,
}

impl<'a, 's> Runner<'a, 's> {
    pub(super) fn new(
        mission: &'a Mission,
        start: &Run,
        nests: Option<NestOffers<'s>>,
        players: Players,
    ) -> Self {
        Self { mission, game: Playthrough::new(mission, start), nests, players, ended: None }
    }

    /// Goes on to the next wave and runs it with the chosen players. Returns its number too.
    pub(super) fn next_wave(&mut self) -> Result<Option<(usize, Trial<'a>)>> {
        let Some(number) = self.game.next_wave(self.ended.take()) else { return Ok(None) };
        let trial = self.trial(Scenario { players: self.players, ..Scenario::default() })?;
        self.ended = Some(trial.run.map.clone());
        Ok(Some((number, trial)))
    }

    fn trial(&mut self, scenario: Scenario) -> Result<Trial<'a>> {
        let mut failure = None;
        // Nothing can be said of a mission that creates nests at places that its files do not tell.
        let mut nests = self.nests.as_mut().filter(|_| !self.mission.may_create(navwise_maps::Kind::Nest));
        let run = self.game.run(&scenario, &mut |map| match nests.as_mut().map(|nests| nests.of(map)) {
            Some(Ok(offer)) => offer.supply,
            outcome => {
                failure = failure.take().or(outcome.and_then(Result::err));
                NestSupply::FULL
            }
        });
        failure.map_or(Ok(Trial { scenario, run }), Err)
    }

    /// All runs of the present wave, `first` among them as the first.
    pub(super) fn all_trials(&mut self, first: Trial<'a>) -> Result<Vec<Trial<'a>>> {
        let (usual, draws) = (first.scenario, Playthrough::other_draws(&first.run));
        let mut trials = vec![first];
        if trials[0].run.end == End::CutShort {
            return Ok(trials);
        }
        for players in [INSTANT, SLOW].into_iter().filter(|&players| players != usual.players) {
            trials.push(self.trial(Scenario { players, ..usual })?);
        }
        if self.game.pause().has_gates() {
            let all = self.trial(Scenario { players: SLOW, gates: MAX_VARIANTS, ..usual })?;
            for gates in 1..all.run.gates.len() {
                trials.push(self.trial(Scenario { players: SLOW, gates, ..usual })?);
            }
            trials.extend(Some(all).filter(|all| !all.run.gates.is_empty()));
        }
        for draw in draws.into_iter().take(MAX_VARIANTS) {
            trials.push(self.trial(Scenario { draw: Some(draw), ..usual })?);
        }
        if self.game.retry_differs() {
            trials.push(self.trial(Scenario { is_retry: true, ..usual })?);
        }
        Ok(trials)
    }

    /// What the checks of the whole mission need of the present wave.
    pub(super) fn summary(
        &mut self,
        number: usize,
        stages: &'a [Stage],
        trials: &[Trial],
    ) -> Result<WavePlay<'a>> {
        let (wave, populators) =
            (&self.mission.waves[number - 1], Vec::from_iter(self.mission.populators_of(number)));
        let obstacle = |block: usize| {
            let mut obstacles = trials.iter().map(|trial| trial.run.blocks[block].obstacle);
            obstacles.clone().all(|obstacle| obstacle.is_some()).then(|| obstacles.next()?).flatten()
        };
        let mut play = WavePlay {
            number,
            wave,
            obstacles: (0..populators.len()).map(obstacle).collect(),
            populators,
            start: stages.first().map_or(self.game.pause(), |stage| stage.state.run()).clone(),
            stages,
            is_needed: (0..wave.spawns.len()).map(|spawn| self.game.is_needed(spawn)).collect(),
            offers: Vec::new(),
            plugin: None,
        };
        if let Some(nests) = self.nests.as_mut().filter(|_| play.bots().any(|bot| bot.is_engineer)) {
            let runs = stages.iter().map(|stage| stage.state.run()).chain([&trials[0].run.map]);
            play.offers = runs.map(|run| nests.of(run)).collect::<Result<_>>()?;
            if play.bots().any(|bot| bot.teleports) {
                play.plugin = nests.plugin_effect(play.run())?;
            }
        }
        Ok(play)
    }
}
