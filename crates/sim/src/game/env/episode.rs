//! One episode: its clock, its frames and what they bring each agent.

use navwise_core::observe::{Column, Frame};
use navwise_core::{Team, Vec3};
use navwise_store::replay::Recorder;

use super::agent::{Agent, Standing};
use super::reward::Events;
use super::{Action, EnvOptions, Outcome, Task};
use crate::arena::Arena;
use crate::body::TICK_SECONDS;
use crate::error::{Error, Result};
use crate::experiment::Arm;
use crate::game::fighter::Fighter;
use crate::game::{Game, engineers};
use crate::model::{REACH, ROUND, TURN_SECONDS};
use crate::rng::{Rng, Stream};

/// In the reach task an agent starts at least this far from the bomb, if the map is large enough.
const LEAST_START_DISTANCE: f32 = 500.0;
const START_TRIES: usize = 32;

pub(super) struct Episode<'a> {
    game: Game<'a>,
    /// They are the game's first players, in this order.
    agents: Vec<Agent>,
    ticks: u64,
    steps: u64,
    observations: Vec<f32>,
    /// The ways to the objective and to the hatch: the index of each one's length, and what to multiply it by.
    way_columns: [Option<(usize, f32)>; 2],
}

impl<'a> Episode<'a> {
    pub(super) fn new(
        arena: &'a Arena<'a>,
        options: &EnvOptions,
        seed: u64,
        extra_reset: bool,
    ) -> Result<Self> {
        let mut game =
            Game::new(arena, &Arm { settings: options.settings.clone(), baseline: false }, 0, seed)?;
        game.bots = players(&game, options, seed)?;
        if extra_reset {
            game.world.new_round();
        }
        game.begin_round()?;
        let (schema, scaled) = (game.world.schema(), options.settings.observe.scale_observations);
        let way_column = |block: &str| {
            let is_it = |column: &Column| column.field == "distance" && column.block.name() == block;
            let (index, column) = schema.columns().enumerate().find(|(_, column)| is_it(column))?;
            Some((index, if scaled { column.scale } else { 1.0 }))
        };
        let mut episode = Self {
            agents: vec![Agent::default(); options.agents()],
            ticks: 0,
            steps: 0,
            observations: vec![0.0; options.agents() * schema.width()],
            way_columns: ["objective_way", "hatch_way"].map(way_column),
            game,
        };
        episode.place_agents(options.task, seed)?;
        episode.observe(false)?;
        for index in 0..episode.agents.len() {
            episode.agents[index].standing = episode.standing(index);
        }
        Ok(episode)
    }

    /// Every agent faces a random way. In the reach task, it and the bomb are on random areas that lead to each other.
    fn place_agents(&mut self, task: Task, seed: u64) -> Result<()> {
        let (game, mut rng) = (&mut self.game, Rng::new(seed, Stream::Starts));
        if task == Task::Reach {
            let ground: Vec<_> =
                game.mesh.areas().filter(|area| game.arena.is_ground[area.index()]).collect();
            let bomb = rng.choose(&ground).center();
            game.fix_objective(bomb)?;
            for index in 0..self.agents.len() {
                let mut tries = (0..START_TRIES).map(|_| rng.choose(&ground));
                let far = tries.find(|area| area.center().distance(bomb) >= LEAST_START_DISTANCE);
                let area = far.unwrap_or_else(|| rng.choose(&ground));
                game.bots[index].spawn(area, area.center());
                game.embody(index);
            }
        }
        for bot in &mut game.bots[..self.agents.len()] {
            bot.view_angles.y = rng.below(360) as f32 - 180.0;
        }
        Ok(())
    }

    pub(super) fn is_fresh(&self) -> bool {
        self.steps == 0
    }

    pub(super) fn observations(&self) -> &[f32] {
        &self.observations
    }

    pub(super) fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        self.agents.iter().map(|agent| agent.outcome)
    }

    pub(super) fn frame(&self) -> &Frame {
        &self.game.frame
    }

    fn time(&self) -> f64 {
        self.ticks as f64 * f64::from(TICK_SECONDS)
    }

    pub(super) fn step(
        &mut self,
        options: &EnvOptions,
        actions: &[Action],
        mut recorder: Option<&mut Recorder>,
    ) -> Result<()> {
        let (start, frame_rate) = (self.time(), options.settings.observe.frame_rate);
        for (index, (agent, action)) in self.agents.iter_mut().zip(actions).enumerate() {
            if agent.outcome.is_done() {
                self.game.bots[index].leave(u32::MAX);
                agent.outcome.rewards = Default::default();
                continue;
            }
            let bot = &self.game.bots[index];
            let given = action.controls(bot.view_angles.y, bot.class.speed, frame_rate);
            let controls =
                given.map_or_else(|| self.game.ask_follower(index, options.task == Task::Match), Ok)?;
            let life = &mut self.game.bots[index].life;
            (life.controls, life.is_guided) = (controls, given.is_none());
        }
        self.game.record(recorder.as_deref_mut())?;

        // As on a server, a frame is a whole number of ticks, and the rate holds on average.
        self.steps += 1;
        let due = self.steps as f64 / f64::from(frame_rate) - f64::from(TICK_SECONDS) / 8.0;
        let mut round_over = false;
        while !round_over && (self.time() < due || self.time() == start) {
            round_over = self.tick(options.task)?;
        }

        let (time_is_up, mut all_done) = (self.time() >= f64::from(options.seconds), true);
        for (agent, bot) in self.agents.iter().zip(&self.game.bots) {
            all_done &= options.task == Task::Reach && (agent.arrived || !bot.alive);
        }
        let is_last = round_over || time_is_up || all_done;
        self.observe(is_last)?;
        for index in 0..self.agents.len() {
            if !self.agents[index].outcome.is_done() {
                self.judge(index, options, (self.time() - start) as f32, round_over, time_is_up);
            }
        }
        if let Some(recorder) = recorder.filter(|_| is_last) {
            self.game.bots.iter_mut().for_each(|bot| bot.life.controls.wish_velocity = Vec3::ZERO);
            self.game.record(Some(recorder))?;
        }
        Ok(())
    }

    /// Plays one tick, and a turn of the game if one is due. Returns whether the match's round has ended.
    fn tick(&mut self, task: Task) -> Result<bool> {
        self.game.tick_bodies(self.time(), TICK_SECONDS)?;
        self.ticks += 1;
        let time = self.time();
        let game = &mut self.game;
        for (index, agent) in self.agents.iter_mut().enumerate() {
            game.locate_body(index)?;
            let bot = &game.bots[index];
            agent.arrived |=
                task == Task::Reach && bot.alive && bot.position.distance(game.objective.position) < REACH;
        }
        if time < f64::from(game.now + 1) * f64::from(TURN_SECONDS) {
            return Ok(false);
        }
        game.advance_clock()?;
        game.begin_turn()?;
        game.finish_turn()?;
        let round_over = task == Task::Match && (game.winner.is_some() || game.tally.turns == ROUND);
        if round_over {
            game.end_round();
        }
        Ok(round_over)
    }

    fn observe(&mut self, is_last: bool) -> Result<()> {
        let time = self.time();
        let game = &mut self.game;
        game.world.set_time(time)?;
        game.observe(is_last)?;
        let width = game.world.schema().width();
        for (out, bot) in self.observations.chunks_mut(width).zip(&game.bots) {
            game.world.observation(bot.id, out)?;
        }
        Ok(())
    }

    fn standing(&self, index: usize) -> Standing {
        let (bot, carries) = (&self.game.bots[index], self.game.objective.carrier == Some(index));
        let observation = &self.observations[index * self.game.world.schema().width()..];
        let way = self.way_columns[usize::from(carries)].map(|(column, scale)| observation[column] * scale);
        Standing { score: bot.score, alive: bot.alive, carries, way: way.filter(|&length| length > 0.0) }
    }

    fn judge(
        &mut self,
        index: usize,
        options: &EnvOptions,
        seconds: f32,
        round_over: bool,
        time_is_up: bool,
    ) {
        let (now, team) = (self.standing(index), self.game.bots[index].team);
        let agent = &mut self.agents[index];
        let before = std::mem::replace(&mut agent.standing, now);
        let ways = before.way.zip(now.way).filter(|_| before.carries == now.carries);
        let events = Events {
            way_gained: ways.map_or(0.0, |(before, now)| before - now),
            arrived: agent.arrived || now.carries && !before.carries,
            seconds,
            kills: now.score.kills - before.score.kills,
            died: before.alive && !now.alive,
            captures: now.score.captures - before.score.captures,
            win: self.game.winner.map_or(0, |winner| if winner == team { 1 } else { -1 }),
        };
        let terminated = round_over || options.task == Task::Reach && (agent.arrived || events.died);
        agent.outcome = Outcome {
            rewards: options.weights.weigh(&events),
            terminated,
            truncated: time_is_up && !terminated,
            success: agent.arrived || events.win > 0,
        };
    }
}

/// The agents, and then the built-in bots. The game deals out teams and classes by seat: even seats are BLU's. Agents
/// take their team's first seats and bots the lowest that are left, which evens out the teams.
fn players<'a>(game: &Game<'a>, options: &EnvOptions, seed: u64) -> Result<Vec<Fighter<'a>>> {
    let first = game.mesh.areas().next().ok_or(Error::NoGround)?;
    let has_nests = engineers::has_nests(game.arena, &game.world);
    let seats = (0..options.agents()).map(|agent| options.team_and_rank(agent));
    let seats: Vec<_> = seats.map(|(team, rank)| 2 * rank + usize::from(team == Team::Red)).collect();
    let agents =
        seats.iter().map(|&seat| Ok(Fighter { driven: true, ..Fighter::new(seat, false, first, seed)? }));
    let free_seats = (0..).filter(|seat| !seats.contains(seat)).take(options.bots);
    agents.chain(free_seats.map(|seat| Fighter::new(seat, has_nests, first, seed))).collect()
}
