//! What a run does when its wave stalls: it looks for something that is not played and could end the stall.

use navwise_core::text::printable;

use super::crowd::Owner;
use super::plan::SpawnPlan;
use super::state::{Phase, WaveState};
use super::{Hold, Release, seconds};
use crate::Kind;
use crate::logic::{Order, Possibilities};
use crate::mission::{Robots, Stillness};

/// Each release searches the map's logic. A real wave needs a few.
const MAX_RELEASES: usize = 100;

impl WaveState<'_, '_> {
    /// Returns false if the stall is for good.
    pub(super) fn release(&mut self) -> bool {
        let is_stuck = |&index: &usize| {
            self.spawns[index].phase != Phase::Done
                && (self.plan.spawns[index].is_needed || self.required == 0)
        };
        let mut stuck: Vec<_> =
            (0..self.spawns.len()).filter(is_stuck).map(|at| (at, self.lasting_hold(at))).collect();
        stuck.sort_by_key(|&(_, hold)| hold == Hold::Wait);
        self.agenda.wake_all();
        if self.clear_field(&stuck) || self.free_engineers() {
            return true;
        }
        if self.out.releases.len() == MAX_RELEASES {
            return false;
        }
        let possible = self.plan.mission.possibilities(self.plan.number, &self.out.map);
        self.work += possible.work;
        // Slots come free when those who have reserved them can spawn.
        if stuck.iter().any(|&(_, hold)| hold == Hold::Slots) {
            let holders = (0..self.spawns.len())
                .filter(|&at| self.spawns[at].reserved > 0 && self.spawns[at].phase == Phase::Spawning);
            stuck.extend(holders.map(|at| (at, self.lasting_hold(at))).collect::<Vec<_>>());
        }
        let lifted = stuck.iter().find_map(|&(spawn, hold)| {
            let condition = self.lift(spawn, hold, &possible).or_else(|| self.finish(spawn, &possible))?;
            Some(Release { spawn, hold, condition })
        });
        let release = lifted.or_else(|| {
            let (&(spawn, hold), sender) = (stuck.first()?, possible.sender_of(&Order::FinishWave)?);
            self.is_finished = true;
            Some(Release { spawn, hold, condition: format!("{sender} ends the wave") })
        });
        let goes_on = release.is_some() || self.has_support_left();
        self.out.releases.extend(release);
        self.make_progress();
        goes_on
    }

    /// Whether limited support is still at work. Once it has run out, the game may end the wave early.
    fn has_support_left(&self) -> bool {
        let is_at_work = |(index, plan): (usize, &SpawnPlan)| {
            let has_spawned = self.out.spawns[index].last.is_some_and(|last| last > seconds(self.busy_until));
            let mut own = self.crowd.alive.iter().map(|&robot| &self.crowd.robots[robot]);
            !plan.block.is_endless()
                && (has_spawned
                    || own.any(|robot| robot.owner == Owner::Spawn(index) && robot.trapped.is_none()))
        };
        self.plan.spawns.iter().enumerate().any(is_at_work)
    }

    /// Support can fill each slot as it comes free. Players end that by killing all robots at once.
    fn clear_field(&mut self, stuck: &[(usize, Hold)]) -> bool {
        if self.cleared_at == Some(self.busy_until) || stuck.iter().all(|&(_, hold)| hold != Hold::Slots) {
            return false;
        }
        self.kill_where(|robot| robot.trapped.is_none());
        self.crowd.clear_corpses();
        self.restart_cooldowns(1.0);
        stuck
            .iter()
            .filter(|(_, hold)| *hold == Hold::Slots)
            .for_each(|&(index, _)| self.spawns[index].timer = 0);
        self.make_progress();
        self.cleared_at = Some(self.busy_until);
        true
    }

    /// A nest may have been enabled since an engineer spawned.
    fn free_engineers(&mut self) -> bool {
        let engineers = self.trapped(|_, stillness| stillness == Stillness::NoNest);
        let are_freed = !engineers.is_empty() && self.nest_supply().for_walkers;
        if are_freed {
            engineers.into_iter().for_each(|robot| self.send_out(robot));
        }
        are_freed
    }

    fn trapped(&self, fits: impl Fn(Owner, Stillness) -> bool) -> Vec<usize> {
        let is_trapped = |&at: &usize| {
            self.crowd.robots[at]
                .trapped
                .is_some_and(|stillness| fits(self.crowd.robots[at].owner, stillness))
        };
        self.crowd.alive.iter().copied().filter(is_trapped).collect()
    }

    /// Removes what holds a WaveSpawn if something may, and says what.
    fn lift(&mut self, index: usize, hold: Hold, possible: &Possibilities) -> Option<String> {
        let block = self.plan.spawns[index].block;
        let mut obey = |order: Order, what: &str| {
            let sender = possible.sender_of(&order)?;
            self.out.map.order(order.clone());
            self.out.map.take_orders();
            self.obey(&order);
            Some(format!("{sender} {what}"))
        };
        match hold {
            Hold::Paused => obey(Order::ResumeAll, "sends UnpauseBotSpawning"),
            Hold::Disabled => obey(Order::Resume(block.name.clone()), "sends $ResumeWavespawn"),
            Hold::Trapped(_) => {
                let killed = obey(Order::Kill(block.name.clone()), "sends $KillWavespawn");
                let condition =
                    killed.or_else(|| possible.condition_for(&block.robots, hold, &self.out.map))?;
                self.trapped(|owner, _| owner == Owner::Spawn(index))
                    .into_iter()
                    .for_each(|at| self.send_out(at));
                Some(condition)
            }
            _ if self.spawns[index].is_provided_for => None,
            _ => {
                let condition = possible.condition_for(&block.robots, hold, &self.out.map)?;
                self.spawns[index].is_provided_for = true;
                Some(condition)
            }
        }
    }

    fn finish(&mut self, index: usize, possible: &Possibilities) -> Option<String> {
        let order = Order::Finish(self.plan.spawns[index].block.name.clone());
        let sender = possible.sender_of(&order).filter(|_| self.spawns[index].phase < Phase::Spawned)?;
        self.obey(&order);
        Some(format!("{sender} finishes it"))
    }
}

impl Possibilities<'_> {
    /// What would give these robots the place, the nest or the goal that they lack, as words to follow "only if".
    pub fn condition_for(&self, robots: &Robots, hold: Hold, map: &crate::Run) -> Option<String> {
        let mut names = robots.spawn_points.iter().map(|point| point.name.as_str());
        match hold {
            Hold::NoSpawnPoint => names.find_map(|name| {
                Some(format!("{} creates the spawn point \"{}\"", self.script_naming(name)?, printable(name)))
            }),
            Hold::DisabledSpawnPoints => names
                .flat_map(|name| map.spawn_points(name))
                .find_map(|point| self.enabler_of(&map.entities()[point], point))
                .map(|sender| format!("{sender} enables its spawn point")),
            Hold::NoNest | Hold::NoCarrier | Hold::Trapped(Stillness::NoNest) => {
                let nests = map.entities().iter().enumerate().filter(|(_, entity)| entity.kind == Kind::Nest);
                let mut disabled = nests.filter(|&(nest, _)| !map.is_enabled(nest));
                let sender = disabled.find_map(|(nest, entity)| self.enabler_of(entity, nest));
                sender
                    .or_else(|| self.script_naming(Kind::Nest.class()))
                    .map(|sender| format!("{sender} adds a nest"))
            }
            Hold::Trapped(_) => {
                // A tag may hold parameters for a script after its name.
                let tags = robots
                    .bots()
                    .flat_map(|bot| &bot.tags)
                    .filter_map(|tag| tag.name.split(['|', '{']).next());
                let is_own = |tag: &&str| !["bot_giant", "bot_gatebot"].contains(tag);
                let filters =
                    map.entities().iter().filter(|entity| &*entity.class == "filter_tf_bot_has_tag");
                let mut filtered = filters.flat_map(|filter| &filter.tags);
                let picked =
                    filtered.find(|tag| tags.clone().filter(is_own).any(|own| own.eq_ignore_ascii_case(tag)));
                let mover = picked.map(|tag| format!("a trigger for the tag \"{}\"", printable(tag)));
                let mover = mover.or_else(|| tags.clone().find_map(|tag| self.script_naming(tag)));
                let mover =
                    mover.or_else(|| self.map_script().filter(|_| tags.clone().any(|tag| is_own(&tag))));
                mover
                    .or_else(|| self.script_naming("player"))
                    .map(|mover| format!("{mover} moves or kills it"))
            }
            _ => None,
        }
    }
}
