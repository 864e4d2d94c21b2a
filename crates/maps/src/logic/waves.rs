//! What a mission adds to a [`Run`]: its scripts, the entities that the game makes, and sigsegv-mvm's templates.

use std::ops::Range;
use std::sync::Arc;

use super::queue::Message;
use super::scripts::Scripts;
use super::{Run, Status};
use crate::{Entity, Kind};

/// The class of the entity that stands for a template. Its members follow it, and its key [`MEMBERS`] counts them.
pub(crate) const TEMPLATE: &str = "point template";
pub(crate) const MEMBERS: &str = "members";
/// It has this key if its members outlive their parent.
pub(crate) const KEEPS_ALIVE: &str = "KeepAlive";
/// Its outputs.
pub(crate) const ON_SPAWNED: &str = "OnSpawnOutput";
pub(crate) const ON_PARENT_KILLED: &str = "OnParentKilledOutput";
pub(crate) const ON_ALL_KILLED: &str = "OnAllKilledOutput";

impl Run {
    /// The spawn points that a mission's `Where` names. The game takes no wildcard there, and any team.
    pub fn spawn_points(&self, name: &str) -> impl Iterator<Item = usize> {
        let named = if name.is_empty() {
            self.wiring.of_class(Kind::SpawnPoint.class()).to_vec()
        } else {
            self.find(name)
        };
        named.into_iter().filter(move |&index| {
            let entity = &self.entities()[index];
            entity.kind == Kind::SpawnPoint && entity.name.eq_ignore_ascii_case(name)
        })
    }

    /// Lets the random cases draw anew, except those for which the user has named a branch.
    pub fn forget_draws(&mut self) {
        self.choices = self.pinned.clone();
        self.unchosen.clear();
    }

    /// The branches that were not taken, of the random cases that have drawn and that can change a wave.
    pub(crate) fn other_draws(&self) -> impl Iterator<Item = (usize, u8)> {
        let cases = self.unchosen.iter().filter(|&&case| self.wiring.leads_to_waves(case));
        cases.flat_map(|&case| self.branches_of(case).into_iter().skip(1).map(move |branch| (case, branch)))
    }

    /// Adds entities before the round starts. The members of each [`TEMPLATE`] do not exist until it is spawned.
    pub(crate) fn load_mission(&mut self, entities: Vec<Entity>, scripts: Arc<Scripts>) {
        self.scripts = scripts;
        self.add(entities);
        for &template in self.wiring.clone().of_class(TEMPLATE) {
            self.members(template).for_each(|member| self.status[member].exists = false);
        }
    }

    /// The entity that stands for the template of this index in the mission.
    pub(super) fn point_template(&self, index: usize) -> usize {
        self.wiring.of_class(TEMPLATE)[index]
    }

    pub(super) fn members(&self, template: usize) -> Range<usize> {
        let count = self.entities()[template].number(MEMBERS) as usize;
        template + 1..(template + 1).saturating_add(count).min(self.status.len())
    }

    pub(crate) fn spawn_point_template(&mut self, index: usize, delay: f32) {
        let template = self.point_template(index);
        if self.queue.clock.is_none() || self.takes_part(template) {
            self.queue.push(delay, None, Message::Input(template, "ForceSpawn".into(), String::new()));
        }
    }

    /// One copy of each member stands for all that are spawned. `moves` counts the copies.
    pub(super) fn spawn_members(&mut self, template: usize) {
        self.status[template].moves = self.status[template].moves.saturating_add(1);
        self.queue.steps += self.members(template).len() / 4;
        for member in self.members(template) {
            if !self.status[member].exists {
                self.status[member] =
                    Status { moves: self.status[member].moves, ..Status::of(&self.entities()[member]) };
            }
            self.spawn(member);
        }
        self.fire_output(template, ON_SPAWNED);
    }

    /// The robot or the wave that brought a template is gone.
    pub(crate) fn remove_point_template(&mut self, index: usize) {
        let template = self.point_template(index);
        let Some(left) = self.status[template].moves.checked_sub(1) else { return };
        self.status[template].moves = left;
        self.fire_output(template, ON_PARENT_KILLED);
        if left == 0 && self.entities()[template].key(KEEPS_ALIVE).is_empty() {
            self.members(template).for_each(|member| self.status[member].exists = false);
        }
    }

    /// The template that an `env_entity_maker` spawns.
    pub(super) fn made_by(&self, maker: usize) -> Option<usize> {
        let named = self.find(self.entities()[maker].key("EntityTemplate"));
        named
            .into_iter()
            .find(|&entity| [TEMPLATE, "point_template"].contains(&&*self.entities()[entity].class))
    }
}
