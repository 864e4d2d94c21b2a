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
mod route;
mod walking;

use navwise_core::{Mesh, Team, Vec3, World};
use navwise_store::replay::Recorder;

use crate::arena::{Arena, side};
use crate::baseline::PenaltyRule;
use crate::dice::{Dice, Stream};
use crate::error::Result;
use crate::experiment::Arm;
use crate::model::{ROUND, SNAG_SHARE, TURN_SECONDS};
use crate::tally::Tally;
use fighter::Fighter;

pub(crate) struct Game<'a> {
    arena: &'a Arena<'a>,
    mesh: &'a Mesh,
    world: World,
    bots: Vec<Fighter<'a>>,
    /// Per area.
    snags: Vec<bool>,
    site_dice: Dice,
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
}

impl<'a> Game<'a> {
    pub(crate) fn new(arena: &'a Arena<'a>, arm: &Arm, bots: usize, seed: u64) -> Result<Self> {
        let mesh = &*arena.map.mesh;
        let mut world = arena.world(&arm.settings)?;
        world.set_seed(seed);
        let first = mesh.areas().next().ok_or(navwise_core::Error::NoMesh)?;
        let has_nests = engineers::has_nests(arena, &world);
        let mut snag_dice = Dice::new(seed, Stream::Snags);
        Ok(Self {
            arena,
            penalty_rule: if arm.baseline { PenaltyRule::Baseline } else { PenaltyRule::Navwise },
            mesh,
            bots: (0..bots)
                .map(|index| Fighter::new(index, has_nests, first, seed))
                .collect::<Result<_>>()?,
            snags: mesh.areas().map(|_| snag_dice.chance(SNAG_SHARE)).collect(),
            site_dice: Dice::new(seed, Stream::Sites),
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
            world,
        })
    }

    /// Plays until the objective is delivered or the time is up.
    pub(crate) fn play_round(&mut self, mut recorder: Option<&mut Recorder>) -> Result<Tally> {
        self.begin_round()?;
        loop {
            self.advance_clock()?;
            let ended = self.winner.is_some() || self.tally.turns == ROUND;
            if ended {
                self.end_round();
            }
            if recorder.is_some() {
                self.observe(ended)?;
            }
            self.bots.iter_mut().for_each(Fighter::release_controls);
            if !ended {
                self.play_turn()?;
            }
            recorder.as_deref_mut().map(|recorder| self.record(recorder)).transpose()?;
            if ended {
                return Ok(std::mem::take(&mut self.tally));
            }
        }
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
    fn play_turn(&mut self) -> Result<()> {
        self.tally.turns += 1;
        self.look_around()?;
        let is_built_in_and_alive = |&bot: &usize| self.bots[bot].alive && !self.bots[bot].driven;
        let living: Vec<usize> = (0..self.bots.len()).filter(is_built_in_and_alive).collect();
        self.tally.turns_alive += living.len() as u32;
        self.fire_as_told()?;
        living.iter().try_for_each(|&bot| self.fight(bot))?;
        living.iter().try_for_each(|&bot| self.think(bot))?;
        living.iter().try_for_each(|&bot| self.walk(bot))?;
        self.move_bodies()?;
        living.iter().try_for_each(|&bot| self.end_turn(bot))?;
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
        Ok(Some(bot.dice.choose(&self.arena.spawns[side(bot.team)])))
    }
}

#[cfg(test)]
#[path = "game_test.rs"]
mod tests;
