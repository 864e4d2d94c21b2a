//! Follows each kind of robot from its spawn, under the volumes and prerequisites that it heeds.

mod findings;
mod prerequisites;
mod room;
mod trip;

use std::collections::{BTreeMap, BTreeSet};

use navwise_core::Area;
use navwise_maps::{Bot, Kind, Mission, Place, Play, Stillness, Support, WaveSpawn};

use super::survey::Site;
use super::walls::walls_not_checked;
use crate::avoid::Robot;
use crate::{Ending, Finding, Result, Route, RouteKind, StageAudit};
pub(crate) use findings::RULES;
use findings::{Faults, Who, has_no_way};
pub(crate) use prerequisites::sends_bots;
use room::{GIANT_SCALE, Room};
use trip::Planner;

/// A robot this large is no walker, but scenery that a mission has put somewhere.
const LARGEST_SCALE: f32 = 4.0;

/// The walks of one WaveSpawn's robots in one stage.
#[derive(Clone, Debug, PartialEq)]
pub struct SpawnRoute {
    /// The number of the wave, from 1.
    pub wave: usize,
    /// The WaveSpawn's name exactly as the mission has it, which may be empty.
    pub name: String,
    /// The name of its first robot, likewise.
    pub robot: String,
    /// Where its block starts.
    pub place: Place,
    /// The index of the stage in [`Audit::stages`](crate::Audit::stages).
    pub stage: usize,
    /// Indices into [`RobotRoutes::walks`], for each of its spawn points and kinds of robot, with and without the bomb.
    pub walks: Vec<usize>,
}

/// Where the robots walk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RobotRoutes {
    /// Each distinct walk, as the indices of its areas from the spawn on.
    pub walks: Vec<Vec<usize>>,
    /// In the mission's order. Empty with no mission.
    pub spawns: Vec<SpawnRoute>,
    /// By number, the best that a wave can end if it waits for robots with no way.
    pub(crate) endings: BTreeMap<usize, Ending>,
}

/// A WaveSpawn, with the number of its wave.
type Numbered<'a> = (usize, &'a WaveSpawn);

struct Follower<'a> {
    room: Option<Room<'a>>,
    faults: Faults,
    walks: BTreeMap<Vec<usize>, usize>,
    work: usize,
}

/// Without a mission, a robot with no tags stands in for all. Tells `progress` how many stages are done, of how many.
pub(crate) fn check(
    site: &Site,
    (play, stages): (&Play, &[StageAudit]),
    mission: Option<&Mission>,
    progress: &dyn Fn(usize, usize),
) -> Result<(RobotRoutes, Vec<Finding>)> {
    let mut follower = Follower {
        room: site.solids.map(Room::new),
        faults: Faults::default(),
        walks: BTreeMap::new(),
        work: 0,
    };
    let (mut spawns, mut endings) = (Vec::new(), BTreeMap::new());
    for (index, stage) in stages.iter().enumerate() {
        progress(index, stages.len());
        let Some(mut planner) = Planner::new(stage, site.movement)? else { continue };
        for (wave, spawn) in mission.into_iter().flat_map(|mission| wave_spawns(play, mission, index)) {
            let (walks, stranded) = follower.follow_wave_spawn(&mut planner, stage, (wave, spawn))?;
            if spawn.support == Support::No && stranded.iter().any(Option::is_some) {
                // Players can kill a robot only outside its room, and the other stages may never come about.
                let is_safe =
                    |start: &Option<Area>| start.is_some_and(|area| stage.in_blue_room[area.index()]);
                let is_certain = stranded.iter().all(is_safe) && is_first_stage(play, wave, index);
                let ending = endings.entry(wave).or_insert(Ending::Conditional);
                *ending = if is_certain { Ending::Never } else { *ending };
            }
            if let Some(bot) = spawn.robots.bots().next().filter(|_| !walks.is_empty()) {
                let (name, robot, place) = (spawn.name.clone(), bot.name.clone(), spawn.place.clone());
                spawns.push(SpawnRoute { wave, name, robot, place, stage: index, walks });
            }
        }
        if mission.is_none() {
            for start in starts(stage, |_| true)? {
                follower.follow(&mut planner, stage, &Robot::default(), start, None)?;
            }
        }
        follower.check_bomb_routes(stage);
    }
    spawns.sort_by_key(|spawn| spawn.wave);
    let mut walks = vec![Vec::new(); follower.walks.len()];
    follower.walks.into_iter().for_each(|(walk, index)| walks[index] = walk);
    let mut found = follower.faults.into_findings(stages.len());
    found.extend(follower.room.and_then(|room| room.within_limit().err()).map(walls_not_checked));
    Ok((RobotRoutes { walks, spawns, endings }, found))
}

/// The WaveSpawns of the waves that are played in a stage. A map that is given in one state has them all.
fn wave_spawns<'a>(play: &'a Play, mission: &'a Mission, stage: usize) -> impl Iterator<Item = Numbered<'a>> {
    let played =
        play.waves.iter().filter(move |wave| wave.indices.is_empty() || wave.indices.contains(&stage));
    let spawns = played
        .flat_map(|wave| mission.waves[wave.number - 1].spawns.iter().map(|spawn| (wave.number, spawn)));
    spawns.filter(|(_, spawn)| spawn.brings_robots())
}

fn is_first_stage(play: &Play, wave: usize, stage: usize) -> bool {
    play.waves
        .iter()
        .any(|each| each.number == wave && each.indices.first().is_none_or(|&first| first == stage))
}

/// The areas on which the enabled spawn points of a wanted name put their robots.
fn starts<'a>(stage: &'a StageAudit, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Area<'a>>> {
    let map = stage.state.map();
    let places = stage.spawns.iter().filter(|place| is_wanted(&map.entities[place.entity].name));
    let ids: BTreeSet<_> = places.filter_map(|place| place.area).collect();
    ids.into_iter().map(|id| Ok(map.mesh.area(id)?)).collect()
}

/// A spy and some engineers teleport out of the spawn, and sigsegv-mvm can send a robot anywhere.
fn walks_from_spawn(bot: &Bot) -> bool {
    let can_move = bot.stillness != Some(Stillness::NoSpeed);
    can_move && !bot.teleports && !bot.has_action && bot.class != "spy" && bot.scale <= LARGEST_SCALE
}

impl Follower<'_> {
    /// Returns the indices of the walks, and for each trip its start if the robot has no way from there.
    fn follow_wave_spawn<'a>(
        &mut self,
        planner: &mut Planner<'a>,
        stage: &'a StageAudit,
        (wave, spawn): Numbered,
    ) -> Result<(Vec<usize>, Vec<Option<Area<'a>>>)> {
        let points = &spawn.robots.spawn_points;
        let starts = starts(stage, |name| points.iter().any(|point| point.name.eq_ignore_ascii_case(name)))?;
        let (mut walks, mut followed, mut stranded) = (BTreeSet::new(), Vec::new(), Vec::new());
        for bot in spawn.robots.bots().filter(|bot| walks_from_spawn(bot)) {
            let tags: Vec<_> = bot.tags.iter().map(|tag| tag.name.as_str()).collect();
            // A carrier takes on its bomb's tags.
            let bombs = stage.state.enabled(Kind::Bomb).filter(|_| bot.can_carry);
            let carriers = bombs.map(|bomb| (true, bomb.tags.iter().map(String::as_str).collect()));
            for (carries_bomb, more_tags) in [(false, Vec::new())].into_iter().chain(carriers) {
                let robot = Robot { class: bot.class, tags: [&tags[..], &more_tags].concat(), carries_bomb };
                if followed.contains(&(robot.clone(), bot.scale)) {
                    continue;
                }
                for &start in &starts {
                    let (walk, has_no_way) =
                        self.follow(planner, stage, &robot, start, Some(Who { wave, spawn, bot }))?;
                    walks.insert(walk);
                    stranded.push(has_no_way.then_some(start));
                }
                followed.push((robot, bot.scale));
            }
        }
        Ok((Vec::from_iter(walks), stranded))
    }

    /// Returns the index of the walk, and whether the robot has no way.
    fn follow<'a>(
        &mut self,
        planner: &mut Planner<'a>,
        stage: &StageAudit,
        robot: &Robot,
        start: Area<'a>,
        who: Option<Who>,
    ) -> Result<(usize, bool)> {
        let trip = planner.trip(robot, start, &mut self.work)?;
        let has_no_way = trip.failure.is_some_and(|failure| has_no_way(stage, failure));
        trip.failure.inspect(|&failure| self.faults.add_failure(stage, who, start, failure));
        if let Some((room, who)) = self.room.as_mut().zip(who.filter(|who| who.bot.scale > 1.0)) {
            for place in room.tight_places(&trip.areas, who.bot.scale) {
                self.faults.add_tight_place(stage, who, robot.carries_bomb, place);
            }
        }
        let count = self.walks.len();
        Ok((
            *self.walks.entry(trip.areas.iter().map(|area| area.index()).collect()).or_insert(count),
            has_no_way,
        ))
    }

    /// Any mission may give the bomb to a giant.
    fn check_bomb_routes(&mut self, stage: &StageAudit) {
        let Some(room) = &mut self.room else { return };
        let areas = Vec::from_iter(stage.state.map().mesh.areas());
        for route in stage.routes.iter().filter(|route| route.kind != RouteKind::Reachable) {
            for walk in walks_of(&areas, route) {
                for place in room.tight_places(&walk, GIANT_SCALE) {
                    self.faults.add_tight_bomb_route(stage, place);
                }
            }
        }
    }
}

/// The walks that make up a route: one from each of its beginnings to the hatch.
fn walks_of<'a>(areas: &[Area<'a>], route: &Route) -> Vec<Vec<Area<'a>>> {
    let followers: BTreeSet<_> = route.steps.iter().map(|step| step.next).collect();
    let walk = |first: usize| {
        let indices =
            std::iter::successors(Some(first), |&index| Some(route.steps[route.position(index)?].next));
        indices.take(route.steps.len() + 1).map(|index| areas[index]).collect()
    };
    route.steps.iter().map(|step| step.index).filter(|index| !followers.contains(index)).map(walk).collect()
}
