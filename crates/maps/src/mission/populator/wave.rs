//! One run of a wave: its ticks, and the states of its WaveSpawns.

use super::agenda::Sleep;
use super::crowd::{News, Owner};
use super::state::{Phase, WaveState};
use super::{End, FOREVER, Hold, TICK_MICROSECONDS, Tick, WaveRun, seconds, ticks};
use crate::Run;
use crate::limits::MAX_RUN_WORK;
use crate::logic::Order;
use crate::mission::{MissionOutput, Spawner, Support, Wave};

/// Seconds with no progress, beyond a robot's life, after which a wave has stalled.
const PATIENCE: f32 = 60.0;
/// The most times that one robot sends one input.
const MAX_REPEATS: i32 = 20;

impl<'a> WaveState<'_, 'a> {
    /// Runs the wave. `every_tick` is for tests, and must change nothing but the time that it takes.
    pub(in crate::mission) fn run(mut self, every_tick: bool, work_left: usize) -> (WaveRun<'a>, usize) {
        self.obey_orders();
        self.is_finished = false;
        self.out.map.start_clock();
        self.try_blocks(true);
        self.plan.wave.start(&mut self.out.map);
        if !self.out.map.wave_inputs.is_empty() {
            let started = self.plan.wave.start_output.as_ref().map(|output| output.target.name.as_str());
            self.out.map.fire_wave_inputs(started);
            self.obey_orders();
        }
        self.out.end = loop {
            if let Some(end) = self.tick(every_tick) {
                break end;
            }
            if (self.work > MAX_RUN_WORK.min(work_left) && !every_tick) || self.out.map.is_exhausted() {
                break End::CutShort;
            }
            self.now = if every_tick || self.has_changed { self.now + 1 } else { self.next_change() };
        };
        self.try_blocks(false);
        self.out.seconds = seconds(self.now);
        for index in 0..self.spawns.len() {
            let is_unfinished = self.spawns[index].phase != Phase::Done && self.out.end != End::Finished;
            if is_unfinished {
                self.out.spawns[index].unfinished = Some(self.lasting_hold(index));
            }
            self.out.spawns[index].reserved = self.spawns[index].reserved;
        }
        self.work += self.out.map.stop_clock();
        (self.out, self.work)
    }

    fn tick(&mut self, every_tick: bool) -> Option<End> {
        self.has_changed = false;
        self.work += 1 + self.blocks.len() + self.crowd.alive.len() / 16;
        self.out.map.set_clock(self.now * TICK_MICROSECONDS);
        self.crowd.set_time(self.now);
        while let Some(news) = self.crowd.next_news() {
            self.has_changed = true;
            match news {
                News::Died(robot) => self.died(robot),
                News::Sends(robot, input, sent) => self.send_input(robot, input, sent),
                News::SlotFreed => {}
            }
        }
        self.update_gates();
        self.update_blocks();
        let mut from = 0;
        self.agenda.wake_due(self.now);
        while let Some(index) = self.agenda.next(from, self.free_slots()) {
            self.update(index);
            if let Some(sleep) = self.sleep_of(index).filter(|_| !every_tick) {
                self.agenda.sleep(index, sleep);
            }
            (from, self.work) = (index + 1, self.work + 1);
        }
        let are_all_done = self.agenda.are_all_done();
        if self.required == 0 && !self.has_stopped_support {
            self.stop_support();
        }
        if !are_all_done && self.out.map.deliver_due() {
            (self.has_changed, self.supply, self.logic_at) = (true, None, self.now);
            self.obey_orders();
        }
        let alive = self.crowd.alive.len() as u32;
        if self.out.alive.last().map_or(0, |&(_, before)| before) != alive {
            self.out.alive.push((seconds(self.now), alive));
        }
        if are_all_done {
            Some(End::Completed)
        } else if self.is_finished {
            Some(End::Finished)
        } else if self.stall_time().is_some_and(|time| self.now >= time) && !self.release() {
            Some(End::Stalled)
        } else {
            None
        }
    }

    /// The slots that are neither filled nor reserved.
    pub(super) fn free_slots(&self) -> i32 {
        self.plan.mission.robot_limit.saturating_sub(self.crowd.slots).saturating_sub(self.reserved)
    }

    /// What a WaveSpawn that has just been updated can sleep until, if its next updates would change nothing.
    fn sleep_of(&self, index: usize) -> Option<Sleep> {
        let state = &self.spawns[index];
        match state.hold? {
            Hold::Wait | Hold::Disabled => Some(Sleep::Otherwise),
            _ if state.phase < Phase::Spawned && state.timer > self.now => Some(Sleep::Until(state.timer)),
            Hold::Deaths | Hold::MaxActive | Hold::Paused => Some(Sleep::Otherwise),
            Hold::Slots => Some(Sleep::ForSlots(self.plan.spawns[index].block.spawn_count)),
            _ => None,
        }
    }

    /// When the wave counts as stalled unless it makes progress before. `None` while progress is sure to come.
    fn stall_time(&self) -> Option<Tick> {
        // An output on its way may be what the wave waits for.
        let logic = if self.out.map.next_due().is_some() { Tick::MAX } else { self.logic_at };
        let quiet_from = logic.clamp(self.busy_until, self.busy_until + ticks(FOREVER));
        (self.awaited == 0).then(|| quiet_from + ticks(PATIENCE) + self.crowd.lifetime())
    }

    fn next_change(&self) -> Tick {
        let timers = self.agenda.awake().iter().map(|&index| self.spawns[index].timer);
        let timers =
            timers.chain(self.blocks.iter().map(|block| block.timer)).filter(|&timer| timer > self.now);
        let logic = self.out.map.next_due().map(|due| due.div_ceil(TICK_MICROSECONDS));
        let others =
            [logic, self.agenda.next_timer(), self.crowd.next_change(), self.gates.due(), self.stall_time()];
        timers.chain(others.into_iter().flatten()).min().unwrap_or(0).max(self.now + 1)
    }

    pub(super) fn is_waiting(&self, index: usize) -> bool {
        let plan = &self.plan.spawns[index];
        plan.after_spawned.is_some_and(|group| self.left[group][0] > 0)
            || plan.after_dead.is_some_and(|group| self.left[group][1] > 0)
    }

    /// sigsegv-mvm tests the waits of a WaveSpawn that has both kinds by itself, and counts it as not done.
    pub(super) fn holds_wave_while_waiting(&self, index: usize) -> bool {
        let block = self.plan.spawns[index].block;
        self.plan.mission.is_extended && !block.wait_for_spawned.is_empty() && !block.wait_for_dead.is_empty()
    }

    pub(super) fn hold(&mut self, index: usize, hold: impl Into<Option<Hold>>) {
        let hold = hold.into();
        if std::mem::replace(&mut self.spawns[index].hold, hold) != hold {
            self.out.spawns[index].holds.push((seconds(self.now), hold));
        }
    }

    /// What holds a WaveSpawn for good, where its hold of the moment may only be one step of its round.
    pub(super) fn lasting_hold(&self, index: usize) -> Hold {
        let (state, block) = (&self.spawns[index], self.plan.spawns[index].block);
        let own = self.crowd.alive.iter().map(|&robot| &self.crowd.robots[robot]);
        let trapped = own.filter(|robot| robot.owner == Owner::Spawn(index)).find_map(|robot| robot.trapped);
        let is_running =
            block.is_endless() && state.phase == Phase::Spawning && self.out.spawns[index].spawned > 0;
        match (state.hold, trapped) {
            (Some(hold @ (Hold::Paused | Hold::Disabled)), _) => hold,
            _ if is_running => Hold::Endless,
            (Some(Hold::Deaths | Hold::MaxActive), Some(stillness)) => Hold::Trapped(stillness),
            (hold, _) => hold.unwrap_or(Hold::Wait),
        }
    }

    /// Starts a WaveSpawn's timer, whose end is progress to come unless the wait is endless.
    pub(super) fn wait(&mut self, index: usize, seconds: f32, is_progress: bool) {
        self.spawns[index].timer = self.now + ticks(seconds);
        if is_progress && seconds < FOREVER {
            self.busy_until = self.busy_until.max(self.spawns[index].timer);
        }
    }

    pub(super) fn make_progress(&mut self) {
        (self.busy_until, self.has_changed) = (self.busy_until.max(self.now), true);
    }

    pub(super) fn fire(&mut self, output: &Option<MissionOutput>) {
        output.iter().for_each(|output| output.fire_first(&mut self.out.map));
    }

    /// Moves a WaveSpawn on to a later phase, fires that phase's output, and wakes those that waited for it.
    pub(super) fn enter(&mut self, index: usize, phase: Phase) {
        let (plan, before) = (&self.plan.spawns[index], self.spawns[index].phase);
        if before >= phase {
            return;
        }
        self.spawns[index].phase = phase;
        self.agenda.wake(index);
        self.make_progress();
        let block = plan.block;
        let outputs =
            [&None, &block.start_output, &block.first_output, &block.last_output, &block.done_output];
        self.fire(outputs[phase as usize]);
        if phase >= Phase::Spawned && self.plan.mission.is_extended {
            self.free_reserved(index);
        }
        if phase == Phase::Done {
            self.required -= usize::from(block.support == Support::No);
            self.out.spawns[index].done = Some(seconds(self.now));
            self.hold(index, None);
            self.agenda.remove(index);
        }
        let Some(group) = plan.group else { return };
        for (kind, reached) in [Phase::Spawned, Phase::Done].into_iter().enumerate() {
            if before < reached && phase >= reached {
                self.left[group][kind] -= 1;
                let waiters =
                    if self.left[group][kind] == 0 { &self.plan.groups[group].waiters[..] } else { &[] };
                waiters.iter().for_each(|&waiter| self.wake(waiter));
            }
        }
    }

    fn wake(&mut self, index: usize) {
        if !self.is_waiting(index) && self.spawns[index].phase != Phase::Done {
            self.agenda.add(index);
        }
    }

    pub(super) fn free_reserved(&mut self, index: usize) {
        let reserved = std::mem::take(&mut self.spawns[index].reserved);
        if self.plan.spawns[index].source.has_bots && reserved != 0 {
            (self.reserved, self.has_changed) = (self.reserved - reserved, true);
        }
    }

    fn update(&mut self, index: usize) {
        let (state, block) = (&self.spawns[index], self.plan.spawns[index].block);
        if self.is_waiting(index) {
            return;
        }
        if state.is_disabled {
            self.free_reserved(index);
            return self.hold(index, Hold::Disabled);
        }
        match state.phase {
            Phase::Pending => {
                // The game forgets all reservations whenever any WaveSpawn starts.
                self.reserved = 0;
                self.out.spawns[index].start = Some(seconds(self.now));
                self.wait(index, block.delay, true);
                self.hold(index, Hold::Delay);
                self.enter(index, Phase::Delayed);
            }
            Phase::Delayed if self.now >= state.timer => self.enter(index, Phase::Spawning),
            Phase::Delayed => self.hold(index, Hold::Delay),
            Phase::Spawning if self.now >= state.timer => {
                let hold = self.try_to_spawn(index).err();
                self.hold(index, hold);
            }
            Phase::Spawned if state.alive == 0 => self.enter(index, Phase::Done),
            Phase::Spawned => self.hold(index, Hold::Deaths),
            Phase::Spawning if matches!(state.hold, None | Some(Hold::Disabled)) => {
                self.hold(index, Hold::Interval)
            }
            Phase::Spawning | Phase::Done => {}
        }
    }

    /// Once all else is done, the game stops the support and kills every robot.
    fn stop_support(&mut self) {
        self.has_stopped_support = true;
        for index in 0..self.spawns.len() {
            let phase = self.spawns[index].phase;
            if phase < Phase::Spawned {
                self.out.spawns[index].unfinished = Some(self.lasting_hold(index));
            }
            self.enter(index, if phase < Phase::Spawning { Phase::Done } else { Phase::Spawned });
        }
        self.kill_where(|robot| !matches!(robot.body, Spawner::Tank(_)));
    }

    pub(super) fn kill_where(&mut self, dies: impl Fn(&super::crowd::Robot) -> bool) {
        let doomed: Vec<_> =
            self.crowd.alive.iter().copied().filter(|&at| dies(&self.crowd.robots[at])).collect();
        for robot in doomed {
            self.work += 1 + self.crowd.alive.len() / 16;
            self.crowd.kill(robot);
            self.died(robot);
        }
        self.has_changed = true;
    }

    fn died(&mut self, index: usize) {
        let robot = &self.crowd.robots[index];
        let (body, tank) = (robot.body, robot.tank);
        match robot.owner {
            Owner::Block(block) => self.blocks[block].alive -= 1,
            Owner::Spawn(spawn) => {
                self.spawns[spawn].alive -= 1;
                self.agenda.wake(spawn);
                if self.plan.spawns[spawn].block.support == Support::No {
                    self.out.last_death = seconds(self.now);
                }
                if self.plan.spawns[spawn].makes_progress {
                    self.awaited -= usize::from(robot.trapped.is_none());
                    self.make_progress();
                }
            }
        }
        body.templates().iter().for_each(|&template| self.out.map.remove_point_template(template));
        if let Some(tank) = tank {
            self.out.tanks[tank].destroyed = Some(seconds(self.now));
        }
        if let Spawner::Tank(tank) = body {
            self.fire(&tank.killed_output);
            tank.death_templates
                .iter()
                .for_each(|&template| self.out.map.spawn_point_template(template, 0.0));
        }
    }

    fn send_input(&mut self, robot: usize, index: usize, sent: i32) {
        let input = &self.crowd.robots[robot].body.inputs()[index];
        let MissionOutput { target, input: name, parameter, .. } = &input.output;
        self.out.map.fire(&target.name, name, parameter, 0.0);
        if sent + 1 != input.repeats && sent + 1 < MAX_REPEATS {
            self.crowd.schedule_input(robot, index, sent + 1, input.cooldown);
        }
    }

    fn obey_orders(&mut self) {
        self.out.map.take_orders().iter().for_each(|order| self.obey(order));
    }

    pub(super) fn obey(&mut self, order: &Order) {
        self.has_changed = true;
        self.work += self.spawns.len();
        self.agenda.wake_all();
        match order {
            Order::FinishWave => self.is_finished = true,
            Order::PauseAll => {}
            Order::ResumeAll => self.restart_cooldowns(0.0),
            _ => {}
        }
        for index in (0..self.spawns.len()).filter(|&at| order.is_for(&self.plan.wave.spawns[at].name)) {
            match order {
                Order::Pause(_) => self.spawns[index].is_disabled = true,
                Order::Resume(_) => self.spawns[index].is_disabled = false,
                Order::Kill(_) => self.kill_where(|robot| robot.owner == Owner::Spawn(index)),
                Order::Reduce(_, count) => {
                    self.spawns[index].total = self.spawns[index].total.saturating_sub(*count);
                    if i64::from(self.spawns[index].total) <= self.out.spawns[index].spawned.into() {
                        self.enter(index, Phase::Spawned);
                    }
                }
                _ => self.enter(index, Phase::Spawned),
            }
        }
    }
}

impl Wave {
    /// Fires what the game fires as the wave starts.
    pub(in crate::mission) fn start(&self, map: &mut Run) {
        self.start_output.iter().for_each(|output| output.fire_first(map));
        self.templates.iter().for_each(|&(template, delay)| map.spawn_point_template(template, delay));
    }
}

impl MissionOutput {
    /// The game sends a mission's output only to the first entity of its target's name.
    pub fn fire_first(&self, map: &mut Run) {
        map.fire_first(&self.target.name, &self.input, &self.parameter, self.delay);
    }
}
