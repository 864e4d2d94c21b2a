//! One match: what a game server would do around a [`World`].

mod bodies;
mod combat;
mod engineers;
pub(crate) mod env;
mod fighter;
mod frames;
mod mind;
mod objective;
mod packs;
mod walking;

use navwise_core::{Mesh, Team, Vec3, World};
use navwise_store::replay::Recorder;

use crate::arena::{Arena, side};
use crate::baseline::PenaltyRule;
use crate::error::Result;
use crate::experiment::Arm;
use crate::model::{ROUND, SNAG_SHARE, TICKS_PER_TURN, TURN_SECONDS};
use crate::rng::{Rng, Stream};
use crate::tally::Tally;
use fighter::Fighter;

pub(crate) struct Game<'a> {
    arena: &'a Arena<'a>,
    mesh: &'a Mesh,
    world: World,
    bots: Vec<Fighter<'a>>,
    /// Per area.
    snags: Vec<bool>,
    site_rng: Rng,
    objective: objective::Objective,
    grenades: Vec<combat::Grenade<'a>>,
    packs: Vec<packs::Pack>,
    penalty_rule: PenaltyRule,
    /// Per nest: whether buildings stand there.
    buildings: Vec<bool>,
    /// Turns since the match began.
    now: u32,
    round: u32,
    scores: [i32; 2],
    winner: Option<Team>,
    tally: Tally,
    frame: navwise_core::observe::Frame,
    /// The boxes around the body that is being moved.
    boxes: Vec<navwise_maps::Bounds>,
}

impl<'a> Game<'a> {
    pub(crate) fn new(arena: &'a Arena<'a>, arm: &Arm, bots: usize, seed: u64) -> Result<Self> {
        let mesh = &*arena.map.mesh;
        let mut world = arena.world(&arm.settings)?;
        world.set_seed(seed);
        let first = mesh.areas().next().ok_or(navwise_core::Error::NoMesh)?;
        let has_nests = engineers::has_nests(arena, &world);
        let mut snag_rng = Rng::new(seed, Stream::Snags);
        Ok(Self {
            arena,
            penalty_rule: if arm.baseline { PenaltyRule::Baseline } else { PenaltyRule::Navwise },
            mesh,
            bots: (0..bots)
                .map(|index| Fighter::new(index, has_nests, first, seed))
                .collect::<Result<_>>()?,
            snags: mesh.areas().map(|_| snag_rng.chance(SNAG_SHARE)).collect(),
            site_rng: Rng::new(seed, Stream::Sites),
            objective: Default::default(),
            grenades: Vec::new(),
            packs: packs::of_arena(arena),
            buildings: vec![false; world.nests().len()],
            now: 0,
            round: 0,
            scores: [0; 2],
            winner: None,
            tally: Tally::default(),
            frame: Default::default(),
            boxes: Vec::new(),
            world,
        })
    }

    /// Plays until the objective is delivered or the time is up.
    pub(crate) fn play_round(&mut self, mut recorder: Option<&mut Recorder>) -> Result<Tally> {
        self.begin_round()?;
        let mut next_frame = 0.0;
        loop {
            self.advance_clock()?;
            if self.winner.is_some() || self.tally.turns == ROUND {
                self.end_round();
                if recorder.is_some() {
                    self.bots
                        .iter_mut()
                        .for_each(|bot| (bot.life.controls, bot.buttons) = Default::default());
                    self.observe(true)?;
                    self.record(recorder)?;
                }
                return Ok(std::mem::take(&mut self.tally));
            }
            self.begin_turn()?;
            self.play_ticks(recorder.as_deref_mut(), &mut next_frame)?;
            self.finish_turn()?;
        }
    }

    /// Moves the bodies through one turn. A recorder gets a frame in each tick that reaches the time `next_frame`.
    fn play_ticks(&mut self, mut recorder: Option<&mut Recorder>, next_frame: &mut f64) -> Result<()> {
        let (start, seconds) = (self.world.time(), TURN_SECONDS / TICKS_PER_TURN as f32);
        for tick in 0..TICKS_PER_TURN {
            let time = start + f64::from(tick as f32 * seconds);
            let is_frame = recorder.is_some() && time >= *next_frame - 1e-6;
            if is_frame {
                // As on a server, a frame is a whole number of ticks, and the rate holds on average.
                let period = 1.0 / f64::from(self.world.settings().observe.frame_rate);
                *next_frame = period + if time - *next_frame < period { *next_frame } else { time };
                self.world.set_time(time)?;
                self.observe(false)?;
            }
            self.tick_bodies(time, seconds)?;
            if is_frame {
                self.record(recorder.as_deref_mut())?;
            }
        }
        Ok(())
    }

    fn begin_round(&mut self) -> Result<()> {
        self.penalty_rule.new_round(&mut self.world)?;
        (self.round, self.winner) = (self.round + 1, None);
        self.grenades.clear();
        self.packs.iter_mut().for_each(|pack| pack.returns_at = 0);
        self.buildings.fill(false);
        for bot in &mut self.bots {
            bot.leave(self.now);
            self.world.bot_died(bot.id, None)?;
        }
        self.place_objective()?;
        self.spawn_the_dead()
    }

    fn advance_clock(&mut self) -> Result<()> {
        self.now += 1;
        Ok(self.world.set_time(f64::from(self.now) * f64::from(TURN_SECONDS))?)
    }

    /// Everyone looks before anyone moves, and nobody dies before all have fired, so a bot's number gives no edge.
    fn begin_turn(&mut self) -> Result<()> {
        self.tally.turns += 1;
        self.bots.iter_mut().filter(|bot| !bot.driven).for_each(Fighter::release_controls);
        self.look_around()?;
        let living = self.living_built_in_bots();
        self.tally.turns_alive += living.len() as u32;
        self.fire_as_told()?;
        living.iter().try_for_each(|&bot| self.fight(bot))?;
        living.iter().try_for_each(|&bot| self.think(bot))
    }

    fn living_built_in_bots(&self) -> Vec<usize> {
        (0..self.bots.len()).filter(|&bot| self.bots[bot].alive && !self.bots[bot].driven).collect()
    }

    /// Applies the rules to where the bodies have got to.
    fn finish_turn(&mut self) -> Result<()> {
        (0..self.bots.len()).try_for_each(|bot| self.locate_body(bot))?;
        self.living_built_in_bots().into_iter().try_for_each(|bot| self.end_turn(bot))?;
        self.count_crowding();
        self.take_packs();
        self.explode();
        self.bury()?;
        self.move_objective()?;
        self.tend_nests()?;
        self.spawn_the_dead()
    }

    fn spawn_the_dead(&mut self) -> Result<()> {
        for index in 0..self.bots.len() {
            if self.bots[index].alive || self.bots[index].spawns_at > self.now {
                continue;
            }
            let Some(position) = self.spawn_place(index)? else { continue };
            let Some(area) = self.world.area_at(position)? else { continue };
            self.bots[index].spawn(self.mesh.area(area)?, position);
            self.world.bot_spawned(self.bots[index].id);
            self.embody(index);
        }
        Ok(())
    }

    /// `None` for an engineer that is refused a nest to teleport to.
    fn spawn_place(&mut self, index: usize) -> Result<Option<Vec3>> {
        if self.bots[index].engineer == Some(navwise_core::Engineer::Teleport) {
            return Ok(self.take_nest(index)?.map(|nest| self.world.nests()[nest].origin));
        }
        let bot = &mut self.bots[index];
        Ok(Some(bot.rng.choose(&self.arena.spawns[side(bot.team)])))
    }
}

#[cfg(test)]
#[path = "game_test.rs"]
mod tests;
