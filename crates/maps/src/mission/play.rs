//! Plays a mission on its map, wave by wave.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;
use navwise_core::text::printable;

use super::populator::{Plan, Site, WaveState};
use super::{Mission, MissionOutput, NestSupply, Nests, Players, PointTemplate, Robots, WaveRun};
use crate::error::{Result, refuse};
use crate::limits::MAX_MISSION_WORK;
use crate::logic::{
    Fire, KEEPS_ALIVE, Language, MEMBERS, ON_ALL_KILLED, ON_PARENT_KILLED, ON_SPAWNED, Origin, Search,
    TEMPLATE,
};
use crate::{Entity, Kind, Map, MapBuilder, Output, Possibilities, Run, Stage};

/// The class and the name of the entities that the game makes on every map, and that missions send inputs to.
const GAME_ENTITIES: [(&str, &str); 6] = [
    ("ai_network", "BigNet"),
    ("worldspawn", ""),
    ("tf_gamerules", "tf_gamerules"),
    ("tf_objective_resource", ""),
    ("info_populator", ""),
    ("player", ""),
];

/// How one run of a wave goes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scenario {
    /// How robots die.
    pub players: Players,
    /// How many gates the robots take, each as soon as they can.
    pub gates: usize,
    /// The wave has been lost, so the map has started afresh, without the outputs of the earlier waves.
    pub is_retry: bool,
    /// A random case, and the branch that it takes in place of its first.
    pub draw: Option<(usize, u8)>,
}

/// A mission as it is played from its first wave on. Each wave is won with no gate lost before the next.
pub struct Playthrough<'a> {
    mission: &'a Mission,
    /// The map with the mission loaded, before the round starts.
    fresh: Run,
    /// The map as the wave before has ended.
    carried: Run,
    /// The map in the pause before the present wave.
    pause: Run,
    number: usize,
    plan: Option<Plan<'a>>,
    sites: HashMap<String, Vec<Site>>,
    work: usize,
}

impl<'a> Playthrough<'a> {
    /// `start` is a map with the entities of [`Mission::add_entities`], whose logic has not run.
    pub fn new(mission: &'a Mission, start: &Run) -> Self {
        let mut fresh = start.clone();
        fresh.load_mission(mission.later_entities(start), mission.scripts.clone());
        let (carried, pause) = (fresh.clone(), fresh.clone());
        Self { mission, fresh, carried, pause, number: 0, plan: None, sites: HashMap::new(), work: 0 }
    }

    /// Goes on to the next wave, from where a run of the present one has left the map. Returns its number.
    pub fn next_wave(&mut self, ended: Option<Run>) -> Option<usize> {
        self.number += 1;
        self.mission.waves.get(self.number - 1)?;
        self.carried = ended.unwrap_or_else(|| self.pause.clone());
        self.carried.forget_draws();
        self.pause = self.enter(&Scenario::default());
        self.plan = Some(Plan::new(self.mission, self.number, &self.pause, &mut self.sites));
        Some(self.number)
    }

    /// The map in the pause before the present wave.
    pub fn pause(&self) -> &Run {
        &self.pause
    }

    fn plan(&self) -> &Plan<'a> {
        self.plan.as_ref().expect("next_wave comes first")
    }

    /// Whether the wave needs the WaveSpawn of this index: it is no support, or one that is waits for it.
    pub fn is_needed(&self, spawn: usize) -> bool {
        self.plan().is_needed(spawn)
    }

    fn enter(&self, scenario: &Scenario) -> Run {
        let mut run = if scenario.is_retry { self.fresh.clone() } else { self.carried.clone() };
        scenario.draw.into_iter().for_each(|(case, branch)| run.choose(case, branch));
        self.mission.enter_pause(&mut run, self.number, scenario.is_retry);
        run
    }

    /// Whether the present wave starts otherwise after it has been lost.
    pub fn retry_differs(&self) -> bool {
        let has_state = self.pause.has_map() || !self.mission.additions.entities.is_empty();
        self.number > 1
            && has_state
            && !self.enter(&Scenario { is_retry: true, ..Scenario::default() }).starts_waves_like(&self.pause)
    }

    /// The scenarios that differ from a run's in the branch of one random case that can change the wave.
    pub fn other_draws(run: &WaveRun) -> Vec<(usize, u8)> {
        run.map.other_draws().collect()
    }

    /// Runs the present wave once.
    pub fn run(&mut self, scenario: &Scenario, nests: Nests) -> WaveRun<'a> {
        self.run_stepping(scenario, nests, false)
    }

    pub(super) fn run_stepping(
        &mut self,
        scenario: &Scenario,
        nests: Nests,
        every_tick: bool,
    ) -> WaveRun<'a> {
        let is_plain = !scenario.is_retry && scenario.draw.is_none();
        let map = if is_plain { self.pause.clone() } else { self.enter(scenario) };
        let entering = if is_plain { 0 } else { map.all_steps().saturating_sub(self.carried.all_steps()) };
        let wave = WaveState::new(self.plan(), map, scenario.players, scenario.gates, &mut *nests);
        let (run, work) = wave.run(every_tick, MAX_MISSION_WORK.saturating_sub(self.work));
        self.work += work + entering;
        run
    }
}

impl Mission {
    /// Adds the entities that exist from the moment that the mission loads.
    pub fn add_entities(&self, map: &mut Map) {
        map.entities.extend_from_slice(&self.additions.entities);
    }

    /// What stands in for a map that is not at hand: it has only the mission's own entities.
    pub fn without_map(&self) -> Run {
        let mut floor = MapBuilder::default();
        floor.grid(Vec3::ZERO, 1, 1, 100.0);
        let mut map = floor.build(&self.name).expect("one area is a valid mesh");
        map.entities_source = Err("no map was given".into());
        self.add_entities(&mut map);
        Run::new(&map)
    }

    /// An error unless the mission has a wave of this number.
    pub fn check_wave_number(&self, number: usize) -> Result<()> {
        if !(1..=self.waves.len()).contains(&number) {
            refuse!("{} has no wave {number}: it has {}", printable(&self.name), self.waves.len());
        }
        Ok(())
    }

    /// The stages in which each wave starts, or only the one of this number. Earlier waves are won with no gate lost.
    pub(crate) fn wave_stages(&self, start: &Run, only: Option<usize>) -> Vec<Vec<Stage>> {
        let (mut game, mut ended, mut waves) = (Playthrough::new(self, start), None, Vec::new());
        while let Some(number) = game.next_wave(ended.take()) {
            if only.is_none_or(|only| only == number) {
                waves.push(game.carried.stages(|run| {
                    self.enter_pause(run, number, false);
                    self.waves[number - 1].start(run);
                    run.settle();
                }));
            }
            if number == only.unwrap_or(self.waves.len()) {
                break;
            }
            ended = Some(game.run(&Scenario::default(), &mut |_| NestSupply::FULL).map);
        }
        waves
    }

    /// Takes a run from the end of the wave before, or from a fresh map, into the pause before a wave.
    fn enter_pause(&self, run: &mut Run, number: usize, is_retry: bool) {
        if number == 1 || is_retry {
            run.start();
            for MissionOutput { target, input, parameter, delay, .. } in &self.additions.outputs {
                run.fire(&target.name, input, parameter, *delay);
            }
        } else {
            let before = &self.waves[number - 2];
            before.done_output.iter().for_each(|output| output.fire_first(run));
            before.templates.iter().for_each(|&(template, _)| run.remove_point_template(template));
        }
        run.settle();
        self.waves[number - 1].init_output.iter().for_each(|output| output.fire_first(run));
        run.settle();
    }

    /// The entities that the game makes by itself, the tanks, and each template followed by its members.
    fn later_entities(&self, map: &Run) -> Vec<Entity> {
        let has_lua = self.scripts.iter().any(|script| {
            matches!(script.origin, Origin::Inline(Language::Lua, _) | Origin::File(Language::Lua, _))
        });
        let tanks = self.waves.iter().flat_map(|wave| &wave.spawns).flat_map(|spawn| spawn.robots.tanks());
        let tanks: std::collections::BTreeSet<_> =
            tanks.map(|tank| ("tank_boss", tank.name.as_str())).collect();
        let made =
            GAME_ENTITIES.into_iter().chain(has_lua.then_some(("$script_manager", "popscript"))).chain(tanks);
        let is_new = |&(class, name): &(&str, &str)| {
            !name.is_empty() || map.entities().iter().all(|entity| &*entity.class != class)
        };
        let made = made.filter(is_new).map(|(class, name)| Entity::new(class).with("targetname", name));
        made.chain(self.templates.iter().flat_map(PointTemplate::entities)).collect()
    }

    /// All that may happen in a wave beside what a run plays. `map` is the state that the run has reached.
    pub fn possibilities(&self, number: usize, map: &Run) -> Possibilities<'_> {
        // A script's functions outlive the wave that defines them.
        let scripts =
            self.scripts.iter().filter(|script| script.waves.first().is_some_and(|&first| first <= number));
        let mut search = Search::new(map, scripts.collect());
        let fire = |output: &MissionOutput| {
            let MissionOutput { target, input, parameter, delay, .. } = output.clone();
            Fire { target: target.name, input, parameter, delay }
        };
        for spawner in self.robots_of(number).flat_map(Robots::spawners) {
            for input in spawner.inputs() {
                search.add(format!("the FireInput at {}", input.output.target.place), fire(&input.output));
            }
            for &template in spawner.templates() {
                search.add_template(
                    format!("the template \"{}\"", printable(&self.templates[template].name)),
                    template,
                );
            }
        }
        for output in self.waves[number - 1].outputs() {
            let script = Origin::of_input(&output.input, &output.parameter);
            script.iter().for_each(|script| search.add_script_on(&output.target.name, script));
        }
        let tanks = self.robots_of(number).flat_map(Robots::tanks);
        for output in tanks.filter_map(|tank| tank.deployed_output.as_ref()) {
            search.add(format!("the OnBombDroppedOutput at {}", output.target.place), fire(output));
        }
        for (index, template) in
            self.templates.iter().enumerate().filter(|(_, template)| template.is_unplayed)
        {
            search.add_template(format!("the template \"{}\"", printable(&template.name)), index);
        }
        // With no map, a relay that a WaveSpawn fires may be the one that ends a pause.
        let mut outputs = self.waves[number - 1].spawns.iter().flat_map(|spawn| spawn.outputs());
        let is_maps = |output: &&MissionOutput| {
            output.input.eq_ignore_ascii_case("Trigger") && map.find(&output.target.name).is_empty()
        };
        if let Some(relay) = outputs.find(is_maps).filter(|_| !map.has_map()) {
            let unpause = Fire { input: "UnpauseBotSpawning".into(), ..fire(relay) };
            search.add(format!("the map's \"{}\"", printable(&relay.target.name)), unpause);
        }
        search.finish()
    }
}

impl PointTemplate {
    /// The entity that stands for it, and then its members.
    fn entities(&self) -> impl Iterator<Item = Entity> {
        let lists = [
            (ON_SPAWNED, &self.spawned.outputs),
            (ON_PARENT_KILLED, &self.killed_outputs),
            (ON_ALL_KILLED, &self.emptied_outputs),
        ];
        // An entity fires its outputs from the last to the first.
        let outputs = lists.into_iter().flat_map(|(event, outputs)| {
            outputs.iter().rev().cloned().map(
                move |MissionOutput { target, input, parameter, delay, .. }| Output {
                    event: event.into(),
                    target: target.name,
                    input,
                    parameter,
                    delay,
                    times: None,
                },
            )
        });
        let mut keys = vec![(MEMBERS.into(), self.spawned.entities.len().to_string())];
        keys.extend(self.keeps_alive.then(|| (KEEPS_ALIVE.into(), "1".into())));
        let own = Entity {
            name: self.name.clone(),
            keys: Arc::new(keys),
            outputs: Arc::new(outputs.collect()),
            ..Entity::new(TEMPLATE)
        };
        // Where a template has no place of its own, its entities take part in logic and in nothing else.
        let members = self.spawned.entities.iter().cloned();
        let members = members
            .map(|entity| if self.name.is_empty() { entity } else { Entity { kind: Kind::Other, ..entity } });
        std::iter::once(own).chain(members)
    }
}
