//! Where one robot walks in one stage.

use std::collections::{BTreeMap, BTreeSet};

use navwise_core::{Area, Mesh, MovementSettings, PricedLinks, Walks};
use navwise_maps::Entity;

use super::prerequisites::Prerequisite;
use crate::avoid::{self, Robot};
use crate::mesh::network::{Network, game_cost};
use crate::{Result, StageAudit, within};

/// Bounds the areas of all floods and walks. Real missions need a few million.
const MAX_WORK: usize = 2_000_000_000;

/// Why a robot does not get where it is going.
#[derive(Clone, Copy)]
pub(super) struct Failure<'a> {
    /// The prerequisite that sent it there; `None` on the way to the hatch.
    pub(super) sent_by: Option<&'a Entity>,
    pub(super) goal: Area<'a>,
    /// There would be a way but for blocked areas and RED's spawn rooms.
    pub(super) is_shut: bool,
}

/// A robot's walk from its spawn.
pub(super) struct Trip<'a> {
    /// From the spawn's area on. It ends at the hatch, where a prerequisite holds the robot, or where the way fails.
    pub(super) areas: Vec<Area<'a>>,
    pub(super) failure: Option<Failure<'a>>,
}

/// Plans the trips of one stage.
pub(super) struct Planner<'a> {
    stage: &'a StageAudit,
    mesh: &'a Mesh,
    movement: &'a MovementSettings,
    hatch: Area<'a>,
    prerequisites: Vec<Prerequisite<'a>>,
    /// By the volumes that are heeded, and the goal.
    walks: BTreeMap<(Vec<usize>, usize), Walks<'a>>,
}

impl<'a> Planner<'a> {
    /// `None` in a stage with no hatch.
    pub(super) fn new(stage: &'a StageAudit, movement: &'a MovementSettings) -> Result<Option<Self>> {
        let mesh = &*stage.state.map().mesh;
        let Some(hatch) = stage.hatch.map(|hatch| mesh.area(hatch)).transpose()? else { return Ok(None) };
        let prerequisites = Prerequisite::all(&stage.state)?;
        Ok(Some(Self { stage, mesh, movement, hatch, prerequisites, walks: BTreeMap::new() }))
    }

    /// `work` counts the areas that all planners have visited.
    pub(super) fn trip(&mut self, robot: &Robot, start: Area<'a>, work: &mut usize) -> Result<Trip<'a>> {
        let entities = &self.stage.state.map().entities;
        let volumes = self.stage.volumes.iter().enumerate();
        let heeded: Vec<usize> = volumes
            .filter(|(_, volume)| robot.heeds(&entities[volume.entity]))
            .map(|(index, _)| index)
            .collect();
        // On each area the first prerequisite that applies is the one that counts.
        let mut sender = BTreeMap::new();
        for (index, prerequisite) in self.prerequisites.iter().enumerate().rev() {
            if prerequisite.applies_to(robot, entities) {
                sender.extend(prerequisite.areas.iter().map(|area| (area.index(), index)));
            }
            *work += prerequisite.areas.len() + entities.len();
        }

        let (mut areas, mut errands, mut done) = (vec![start], Vec::<usize>::new(), BTreeSet::new());
        let mut visits = BTreeSet::new();
        loop {
            let here = areas[areas.len() - 1];
            if let Some(&errand) = sender.get(&here.index()) {
                // It would be sent back for as long as the prerequisite is enabled, as a robot that takes a gate is.
                if done.contains(&errand) {
                    return Ok(Trip { areas, failure: None });
                }
                errands.retain(|&other| other != errand);
                errands.push(errand);
            }
            while let Some(errand) =
                errands.pop_if(|errand| self.prerequisites[*errand].goals[0].id() == here.id())
            {
                done.insert(errand);
            }
            let errand = errands.last().copied();
            let is_held = sender.get(&here.index()).is_some_and(|errand| done.contains(errand));
            let has_arrived = errand.is_none() && here.id() == self.hatch.id();
            if is_held || has_arrived || !visits.insert((here.index(), errand)) {
                return Ok(Trip { areas, failure: None });
            }
            let goal = errand.map_or(self.hatch, |errand| self.prerequisites[errand].goals[0]);
            match self.walks_to(&heeded, goal, work)?.next(here) {
                Some(link) => areas.push(link.to),
                None => return Ok(Trip { areas, failure: self.failure(here, errand, work) }),
            }
            *work += 1;
            within(*work, MAX_WORK, "areas on the routes of all robots")?;
        }
    }

    fn walks_to(&mut self, heeded: &[usize], goal: Area<'a>, work: &mut usize) -> Result<&Walks<'a>> {
        let key = (heeded.to_vec(), goal.index());
        if !self.walks.contains_key(&key) {
            // A flood takes some hundred times as long as a step, for each area.
            *work += 100 * self.mesh.area_count();
            within(*work, MAX_WORK, "areas on the routes of all robots")?;
            let (stage, volumes) = (self.stage, heeded.iter().map(|&volume| &self.stage.volumes[volume]));
            let factors = avoid::cost_factors(stage.state.map(), volumes);
            let links = PricedLinks::new(self.mesh, |_, link| {
                let to = link.to.index();
                Some(game_cost(self.movement, link).filter(|_| stage.open[to])? * factors[to])
            });
            self.walks.insert(key.clone(), links.walks_to(goal));
        }
        Ok(&self.walks[&key])
    }

    /// `None` if another of the areas that the game may pick for the errand can be reached.
    fn failure(&self, here: Area<'a>, errand: Option<usize>, work: &mut usize) -> Option<Failure<'a>> {
        *work += 200 * self.mesh.area_count();
        let prerequisite = errand.map(|errand| &self.prerequisites[errand]);
        let goals =
            prerequisite.map_or(std::slice::from_ref(&self.hatch), |prerequisite| &prerequisite.goals);
        let reaches_goal = |open: Option<&[bool]>| {
            let reached =
                Network::new(self.mesh, self.movement, open).reached_from([here.index()].into_iter());
            goals.iter().any(|goal| reached[goal.index()])
        };
        (!reaches_goal(Some(&self.stage.open))).then(|| Failure {
            sent_by: prerequisite.map(|prerequisite| prerequisite.entity),
            goal: goals[0],
            is_shut: reaches_goal(None),
        })
    }
}
