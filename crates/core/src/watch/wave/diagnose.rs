//! Working out the likeliest cause of a stall.

use glam::Vec3;

use super::cause::{Cause, Cure, Diagnosis};
use super::tanks::TankMemory;
use crate::level::Level;
use crate::nest::{Engineer, NestContext, Nests, StockRule};
use crate::player::Team;
use crate::settings::Mode;
use crate::watch::facts::tf2;
use crate::watch::memory::Memory;
use crate::watch::reach::{PlayersReach, nearest_legal_place};
use crate::watch::situation::Situation;
use crate::watch::state::Watch;

/// How long a robot or a tank must have stood still to be suspected.
const STILL_SECONDS: f64 = 10.0;

impl Watch {
    pub(super) fn diagnose(&self, level: &Level, nests: &Nests) -> Diagnosis {
        let awaited = self.wave.roster.awaited(level, &self.robots);
        let reach = PlayersReach::new(level);
        let robots = awaited.iter().filter_map(|memory| self.diagnose_robot(level, nests, &reach, memory));
        let tanks = self.wave.tanks.iter().map(|tank| diagnose_tank(level, tank));
        let others =
            self.diagnose_spawning(level, nests, &awaited).into_iter().chain(self.diagnose_bomb(level));
        // Among equals, a robot that has not been moved yet has its turn.
        let likeliest = robots.chain(tanks).chain(others).min_by_key(|found| (found.cause, found.cure));
        let found =
            likeliest.unwrap_or(Diagnosis::new(Cause::Unknown, Cure::None, None, spawn_or_hatch(level)));
        let place =
            (found.cure == Cure::RemoveRobot).then(|| nearest_legal_place(level, found.position)).flatten();
        Diagnosis { target: place.unwrap_or(found.target), ..found }
    }

    fn diagnose_robot(
        &self,
        level: &Level,
        nests: &Nests,
        reach: &PlayersReach<'_>,
        memory: &Memory,
    ) -> Option<Diagnosis> {
        let robot = memory.living(level)?;
        let cause = self.robots_cause(level, nests, reach, memory).unwrap_or(Cause::Unknown);
        let cure = match cause {
            Cause::Unknown => Cure::None,
            Cause::Wedged | Cause::StuckInSpawn | Cause::Trapped if memory.may_be_unstalled(level) => {
                Cure::MoveRobot
            }
            _ => Cure::RemoveRobot,
        };
        Some(Diagnosis::new(cause, cure, Some(robot.bot.index() as i32), robot.position))
    }

    fn robots_cause(
        &self,
        level: &Level,
        nests: &Nests,
        reach: &PlayersReach<'_>,
        memory: &Memory,
    ) -> Option<Cause> {
        let robot = memory.living(level).filter(|robot| !self.is_ignored(robot.bot))?;
        let look = memory.look.filter(|_| memory.placed_at.age(level) >= STILL_SECONDS)?;
        let (situation, is_in_spawn) = (self.situation(level, nests, robot), memory.is_in_spawn(level));
        let has_work = robot.carrier || robot.nest.is_some_and(|nest| nests.has_hints(nest));
        let stands = matches!(situation, Situation::Resting | Situation::InPlace);
        Some(match situation {
            _ if situation.is_trapped() && memory.sound_at.age(level) < memory.patience(level, 0) => {
                return None;
            }
            Situation::Wedged => Cause::Wedged,
            Situation::Pinned if is_in_spawn && memory.is_on_mesh => Cause::StuckInSpawn,
            Situation::Pinned | Situation::Stranded => Cause::Trapped,
            Situation::AtGate => Cause::BlockedRoute,
            Situation::Frozen => Cause::Frozen,
            Situation::Busy => return None,
            _ if stands && look.class == tf2::ENGINEER && !has_work => Cause::IdleEngineer,
            _ if stands && look.class == tf2::SPY && is_in_spawn => Cause::IdleSpy,
            _ if reach.can_kill(memory) => return None,
            _ => Cause::OutOfReach,
        })
    }

    /// What keeps the robots that are still to come from spawning. A WaveSpawn's own state cannot be read.
    fn diagnose_spawning(&self, level: &Level, nests: &Nests, awaited: &[&Memory]) -> Option<Diagnosis> {
        let is_engineer = |icon: &str| icon.contains("engineer");
        let engineers = awaited.iter().filter(|memory| is_engineer(&memory.icon)).count() as u64;
        let (cause, cure) = if self.wave.facts.is_paused {
            (Cause::Paused, Cure::ResumeSpawning)
        } else if !level.spawn_points().iter().any(|(team, _)| *team == Team::Blue) {
            (Cause::NoSpawnPoint, Cure::None)
        } else if self.wave.roster.left(is_engineer) > engineers && !has_nest_to_teleport_to(level, nests) {
            (Cause::NoNest, Cure::None)
        } else {
            return None;
        };
        Some(Diagnosis::new(cause, cure, None, spawn_or_hatch(level)))
    }

    pub(super) fn diagnose_bomb(&self, level: &Level) -> Option<Diagnosis> {
        let lost = self.wave.bombs.iter().filter(|memory| memory.is_lost(level));
        let bomb = lost.min_by_key(|memory| memory.is_announced)?.bomb;
        let place = nearest_legal_place(level, bomb.position);
        let cure = if place.is_some() { Cure::MoveBomb } else { Cure::None };
        let found = Diagnosis::new(Cause::LostBomb, cure, Some(bomb.id), bomb.position);
        Some(Diagnosis { target: place.unwrap_or(bomb.position), ..found })
    }
}

fn diagnose_tank(level: &Level, memory: &TankMemory) -> Diagnosis {
    let (cause, cure) = match memory.placed_at.age(level) >= STILL_SECONDS {
        true if memory.tank.speed > 0.0 => (Cause::StuckTank, Cure::MoveTank),
        true => (Cause::StoppedTank, Cure::None),
        false if memory.active_at().age(level) >= level.settings().watch.stall_time.into() => {
            (Cause::LoopingTank, Cure::None)
        }
        false => (Cause::Unknown, Cure::None),
    };
    Diagnosis::new(cause, cure, Some(memory.tank.id), memory.tank.position)
}

/// By the game's own rule, or by the policy while that is applied.
fn has_nest_to_teleport_to(level: &Level, nests: &Nests) -> bool {
    let stock_rule = StockRule::of(level);
    let policy = NestContext::new(level, nests, Engineer::Teleport).ok();
    let contexts =
        [stock_rule.context(level, nests), policy.filter(|_| level.settings().steering.mode == Mode::On)];
    contexts.into_iter().flatten().any(|context| context.for_engineer(Engineer::Teleport).probe().is_ok())
}

fn spawn_or_hatch(level: &Level) -> Vec3 {
    let spawn = level.spawn_points().iter().find(|(team, _)| *team == Team::Blue).map(|&(_, point)| point);
    spawn.or(level.hatch()).unwrap_or_default()
}
