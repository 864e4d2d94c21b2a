//! One attempt of a WaveSpawn to spawn, with the game's conditions in the order in which it tests them.

use super::crowd::Owner;
use super::plan::{NestSupply, Site};
use super::state::{Phase, WaveState};
use super::{Hold, TankRun, seconds};
use crate::mission::{Bot, Spawner, Stillness, Support};

/// Seconds until a WaveSpawn tries again after its spawner has failed.
const RETRY: f32 = 1.0;
/// The most that one attempt spawns. No server has as many slots.
const MAX_GROUP: usize = 256;

impl<'a> WaveState<'_, 'a> {
    pub(super) fn try_to_spawn(&mut self, index: usize) -> Result<(), Hold> {
        let (plan, mission) = (&self.plan.spawns[index], self.plan.mission);
        let (block, alive) = (plan.block, self.spawns[index].alive);
        if self.out.map.is_spawning_paused() {
            return Err(Hold::Paused);
        }
        // With no spawner a WaveSpawn is done at once, even if it is endless support.
        let Some(spawner) = plan.source.spawner else {
            self.enter(index, Phase::Done);
            return Ok(());
        };
        if block.waits_for_deaths && alive > 0 {
            return Err(Hold::Deaths);
        }
        // The game knows that a group has come by its kept place.
        if block.waits_for_deaths && self.spawns[index].site.take().is_some() {
            self.wait(index, block.interval, plan.makes_progress);
            return Err(Hold::Interval);
        }
        if alive >= block.max_active {
            return Err(Hold::MaxActive);
        }
        // With sigsegv-mvm only robots need slots. In the stock game a tank needs one too, for a moment.
        let shares_slots = plan.source.has_bots || !mission.is_extended;
        if self.spawns[index].reserved <= 0 {
            let count = block.spawn_count.clamp(-(1 << 20), 1 << 20);
            if block.max_active - alive < count {
                return Err(Hold::MaxActive);
            }
            if shares_slots && block.spawn_count > self.free_slots() {
                return Err(Hold::Slots);
            }
            // Under that fix the slots are given back at once if there is no place.
            let gives_back = mission.frees_unused_slots && self.site_for(index).is_err();
            if !gives_back && count > 0 {
                self.reserved += if shares_slots { count } else { 0 };
                (self.spawns[index].reserved, self.has_changed) = (count, true);
            }
        }
        let (site, refusing) = self.site_for(index)?;
        if plan.source.needs_site && !block.random_spawn {
            self.spawns[index].site = Some(site);
            self.out.spawns[index].refusing = self.out.spawns[index].refusing.or(refusing);
        }
        if self.spawns[index].attempts == 0
            && block.robots.spawners().any(|each| matches!(each, Spawner::Choice(_)))
        {
            let leaders = block.robots.bots().filter(|bot| !bot.is_follower);
            let traps: Vec<_> = leaders.map(|bot| self.trap_of(bot, site)).collect();
            self.out.spawns[index].may_trap =
                traps.iter().find_map(|&trap| trap).filter(|_| traps.contains(&None));
        }
        self.spawns[index].attempts += 1;
        let spawned = self.spawn(Owner::Spawn(index), spawner, self.spawns[index].attempts - 1, site);
        // An empty squad spawns, and brings its WaveSpawn no nearer to its count.
        let spawned = spawned.and_then(|count| {
            if count > 0 || self.spawns[index].total <= 0 { Ok(count) } else { Err(Hold::EmptySpawner) }
        });
        let count = spawned.inspect_err(|_| self.wait(index, RETRY, false))?;

        let (state, record) = (&mut self.spawns[index], &mut self.out.spawns[index]);
        let filled = state.reserved.min(count);
        state.reserved -= filled;
        self.reserved -= if shares_slots { filled } else { 0 };
        record.spawned += count as u32;
        record.last = Some(seconds(self.now));
        record.first = record.first.or(record.last);
        if block.support != Support::Endless && i64::from(record.spawned) >= state.total.into() {
            self.enter(index, Phase::Spawned);
        } else if state.reserved <= 0 && !block.waits_for_deaths {
            state.site = None;
            self.wait(index, block.interval, plan.makes_progress);
        }
        Ok(())
    }

    /// A WaveSpawn keeps its place for a whole group, even if that spawn point is disabled meanwhile.
    fn site_for(&self, index: usize) -> Result<(Site, Option<usize>), Hold> {
        let (state, source) = (&self.spawns[index], &self.plan.spawns[index].source);
        match state.site {
            Some(site) => Ok((site, None)),
            None if !source.needs_site || state.is_provided_for => Ok((Site::default(), None)),
            None => source.find_site(&self.out.map),
        }
    }

    pub(super) fn nest_supply(&mut self) -> NestSupply {
        *self.supply.get_or_insert_with(|| (self.nests)(&self.out.map))
    }

    /// What one attempt would spawn, with the slots left aside. `draw` chooses among a `RandomChoice`.
    pub(super) fn bodies(
        &mut self,
        owner: Owner,
        spawner: &'a Spawner,
        draw: usize,
        site: Site,
    ) -> Result<Vec<&'a Spawner>, Hold> {
        let mut bodies = Vec::new();
        collect(spawner, draw, &mut bodies, &mut self.work)?;
        let bots =
            || bodies.iter().filter_map(|body| if let Spawner::Bot(bot) = body { Some(bot) } else { None });
        if site.refuses && bots().next().is_some() {
            return Err(Hold::RefusedSpawnPoints);
        }
        let is_provided_for = matches!(owner, Owner::Spawn(index) if self.spawns[index].is_provided_for);
        if !is_provided_for && bots().any(|bot| bot.teleports) {
            match (self.nest_supply(), owner) {
                (NestSupply { anywhere: false, .. }, _) => return Err(Hold::NoNest),
                (NestSupply { at_home: true, .. }, _) | (_, Owner::Block(_)) => {}
                _ if !self.has_carrier => return Err(Hold::NoCarrier),
                (_, Owner::Spawn(index)) => self.out.spawns[index].needed_carrier = true,
            }
        }
        Ok(bodies)
    }

    /// Spawns all of one attempt or nothing, and returns how many that is.
    pub(super) fn spawn(
        &mut self,
        owner: Owner,
        spawner: &'a Spawner,
        draw: usize,
        site: Site,
    ) -> Result<i32, Hold> {
        let bodies = self.bodies(owner, spawner, draw, site)?;
        let bots = bodies.iter().filter(|body| matches!(body, Spawner::Bot(_))).count() as i32;
        if bots > 0 && self.crowd.slots + bots > self.plan.mission.robot_limit {
            return Err(Hold::Slots);
        }
        bodies.iter().for_each(|body| self.add(owner, body, site));
        self.has_changed = true;
        Ok(bodies.len() as i32)
    }

    fn add(&mut self, owner: Owner, body: &'a Spawner, site: Site) {
        let robot = self.crowd.add(owner, body, site.point);
        // A robot costs more than an update, in time and in memory.
        self.work += 10 + body.inputs().len() + body.templates().len();
        let mut trapped = None;
        match (body, owner) {
            (Spawner::Bot(bot), _) => {
                // The robots of a Mission block have a task of their own, and leave the bomb alone.
                let has_task =
                    matches!(owner, Owner::Block(block) if self.plan.blocks[block].0.key == "Mission");
                self.has_carrier |= bot.can_carry && !has_task;
                let is_by_luck =
                    matches!(owner, Owner::Spawn(index) if self.out.spawns[index].may_trap.is_some());
                if !has_task && !is_by_luck {
                    trapped = self.trap_of(bot, site);
                }
            }
            (Spawner::Tank(tank), Owner::Spawn(spawn)) => {
                self.crowd.robots[robot].tank = Some(self.out.tanks.len());
                self.out.tanks.push(TankRun { tank, spawn, spawned: seconds(self.now), destroyed: None });
            }
            _ => {}
        }
        match owner {
            Owner::Spawn(index) => self.spawns[index].alive += 1,
            Owner::Block(index) => self.blocks[index].alive += 1,
        }
        self.crowd.robots[robot].trapped = trapped;
        if trapped.is_none() {
            self.send_out(robot);
        }
        body.templates().iter().for_each(|&template| self.out.map.spawn_point_template(template, 0.0));
        for (index, input) in body.inputs().iter().enumerate().filter(|(_, input)| !input.is_conditional) {
            let (output, is_own) = (&input.output, input.output.target.name.starts_with('!'));
            if is_own && output.input.eq_ignore_ascii_case("$Suicide") {
                self.crowd.schedule_death(robot, output.delay);
            } else if self.out.map.matters(&output.target.name, &output.input, &output.parameter) {
                self.crowd.schedule_input(robot, index, 0, output.delay);
            }
        }
    }

    /// Why a robot would stay in the spawn room.
    fn trap_of(&mut self, bot: &Bot, site: Site) -> Option<Stillness> {
        if !site.is_in_spawn_room || bot.is_follower {
            return None;
        }
        let lacks_nest = bot.seeks_nest && !bot.teleports && !self.nest_supply().for_walkers;
        bot.stillness.or(lacks_nest.then_some(Stillness::NoNest))
    }

    pub(super) fn send_out(&mut self, robot: usize) {
        self.crowd.send_out(robot);
        if let Owner::Spawn(index) = self.crowd.robots[robot].owner {
            self.awaited += usize::from(self.plan.spawns[index].makes_progress);
        }
    }
}

/// Takes the members of a `RandomChoice` in turn. The reader's limit on nesting bounds the recursion.
fn collect<'a>(
    spawner: &'a Spawner,
    draw: usize,
    bodies: &mut Vec<&'a Spawner>,
    work: &mut usize,
) -> Result<(), Hold> {
    *work += 1;
    match spawner {
        _ if bodies.len() == MAX_GROUP => return Err(Hold::Slots),
        Spawner::Choice(members) | Spawner::Mob(_, members) if members.is_empty() => {
            return Err(Hold::EmptySpawner);
        }
        Spawner::Choice(members) => {
            collect(&members[draw % members.len()], draw / members.len(), bodies, work)?
        }
        Spawner::Squad(members) => {
            members.iter().try_for_each(|member| collect(member, draw, bodies, work))?
        }
        Spawner::Mob(count, members) => {
            for more in 0..(*count).max(0) as usize {
                let before = bodies.len();
                collect(&members[0], draw + more, bodies, work)?;
                if bodies.len() == before {
                    break;
                }
            }
        }
        body => bodies.push(body),
    }
    Ok(())
}
