//! Runs a map's entity I/O, to learn which entities are enabled and which areas are blocked as a match goes on.
//!
//! Nobody plays in a run: no trigger is touched and no tank moves, unless the caller fires that output.

mod blocking;
mod clock;
mod doors;
mod inputs;
mod orders;
mod possible;
mod queue;
mod scripts;
mod stages;
mod state;
mod waves;
mod wiring;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use navwise_core::AreaId;
use navwise_core::text::printable;

pub use blocking::Block;
pub(crate) use orders::Order;
pub use possible::Possibilities;
pub(crate) use possible::Search;
pub(crate) use scripts::{Finder, Fire};
pub use scripts::{Language, Origin, Script, Scripts};
pub use stages::Stage;
pub use state::{SPAWN_SEARCH_RADIUS, State};
pub(crate) use waves::{KEEPS_ALIVE, MEMBERS, ON_ALL_KILLED, ON_PARENT_KILLED, ON_SPAWNED, TEMPLATE};

use crate::{Entity, Map, Output};
use blocking::Snapshot;
use queue::{Message, Queue};
use wiring::Wiring;

/// A broken map could raise a note for each entity.
const MAX_NOTES: usize = 20;

/// What map logic can change about one entity.
#[derive(Clone, Copy, Debug)]
struct Status {
    enabled: bool,
    /// False once it is killed, and until its template is spawned.
    exists: bool,
    /// A door is open, a branch is true, an oscillating timer is high, a gate is taken, or a track is switched.
    value: bool,
    /// A door is locked, or a relay waits for its last output.
    locked: bool,
    /// Counts a door's movements or a timer's restarts, so that one cut short never ends; or a template's copies.
    moves: u16,
}

impl Status {
    fn of(entity: &Entity) -> Self {
        let (value, locked) = match &*entity.class {
            "func_door" | "func_door_rotating" => (doors::starts_open(entity), doors::starts_locked(entity)),
            "logic_branch" => (entity.number("InitialValue") != 0.0, false),
            "path_track" => (entity.has_spawn_flag(crate::track::ALTERNATE), false),
            _ => (false, false),
        };
        Self { enabled: entity.enabled, exists: true, value, locked, moves: 0 }
    }

    fn is_on(self) -> bool {
        self.enabled && self.exists
    }
}

/// All that bots can tell of a [`Run`]. Runs of the same entities with equal keys give equal audits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateKey {
    enabled: Vec<usize>,
    blocks: Vec<Block>,
}

/// Something that a [`Run`] could not follow, and that may change what bots do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unfollowed {
    /// Why it was not followed.
    pub kind: UnfollowedKind,
    /// The index of the entity concerned, if there is one.
    pub entity: Option<usize>,
    /// A whole sentence, safe to print.
    pub message: String,
}

/// Why a [`Run`] did not follow something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnfollowedKind {
    /// It is a script, an unknown input, a timer or a loop.
    Logic,
    /// The map has too many doors and brushes to work out which areas they block.
    BlockingLimit,
    /// The map has too many random branches, gates or events to find all its stages.
    StageLimit,
}

/// A map whose logic is running. A clone shares the entities, and goes on by itself.
///
/// Entities are known by their index in [`Run::entities`], which never changes.
#[derive(Clone, Debug)]
pub struct Run {
    wiring: Arc<Wiring>,
    status: Vec<Status>,
    queue: Queue,
    /// All outputs of the entities that `AddOutput` has changed.
    rewired: BTreeMap<usize, Arc<Vec<Output>>>,
    /// How often each output with a limit has fired, by entity and place among its outputs.
    fired: BTreeMap<(usize, usize), u32>,
    /// The branch that each random case takes.
    choices: BTreeMap<usize, u8>,
    /// The branches that the user has chosen, which hold for every wave.
    pinned: BTreeMap<usize, u8>,
    /// The random cases that took their first branch for want of a choice, in order.
    unchosen: Vec<usize>,
    /// The game decides what is blocked only now and then, from the doors as they are at that moment.
    snapshot: Arc<Snapshot>,
    /// The `func_nav_blocker`s that have blocked their areas since.
    blockers: BTreeSet<usize>,
    /// The areas that the user has blocked for both teams.
    blocked_by_hand: Arc<BTreeSet<AreaId>>,
    /// The inputs that the user sends as each wave starts.
    pub(crate) wave_inputs: Arc<[String]>,
    started: bool,
    /// The mission's scripts.
    scripts: Arc<Scripts>,
    /// `PauseBotSpawning` is in force.
    is_paused: bool,
    /// The orders that no wave has taken yet.
    orders: Vec<Order>,
    /// The entities whose loops were cut, and which may so fire again at any time.
    was_cut: BTreeSet<usize>,
    notes: BTreeSet<Unfollowed>,
}

impl Run {
    /// The map as it is stored, before any of its logic has run.
    pub fn new(map: &Map) -> Self {
        Self {
            wiring: Arc::new(Wiring::new(map.clone())),
            status: map.entities.iter().map(Status::of).collect(),
            queue: Queue::default(),
            rewired: BTreeMap::new(),
            fired: BTreeMap::new(),
            choices: BTreeMap::new(),
            pinned: BTreeMap::new(),
            unchosen: Vec::new(),
            snapshot: Arc::default(),
            blockers: BTreeSet::new(),
            blocked_by_hand: Arc::default(),
            wave_inputs: Arc::default(),
            started: false,
            scripts: Arc::default(),
            is_paused: false,
            orders: Vec::new(),
            was_cut: BTreeSet::new(),
            notes: BTreeSet::new(),
        }
    }

    /// Creates entities after those that there are. Each call copies the map, so add many at once.
    pub fn add(&mut self, entities: impl IntoIterator<Item = Entity>) {
        let entities: Vec<_> = entities.into_iter().collect();
        if entities.is_empty() {
            return;
        }
        let first = self.status.len();
        self.status.extend(entities.iter().map(Status::of));
        let mut map = self.wiring.map.clone();
        map.entities.extend(entities);
        self.wiring = Arc::new(Wiring::new(map));
        if self.started {
            (first..self.status.len()).for_each(|entity| self.spawn(entity));
        }
    }

    /// Starts a round, unless one is running: fires what the map fires by itself, and [settles](Run::settle).
    pub fn start(&mut self) {
        if std::mem::replace(&mut self.started, true) {
            return;
        }
        self.remove_templates();
        self.recompute_blocks(None);
        // The game does it again when the first bot has joined.
        self.schedule_recompute(None);
        for entity in 0..self.status.len() {
            self.spawn(entity);
        }
        self.settle();
    }

    /// Sends an input, after `delay` seconds, to all that `target` names. Returns whether it names any.
    ///
    /// Nothing happens until [`Run::settle`].
    pub fn fire(&mut self, target: &str, input: &str, parameter: &str, delay: f32) -> bool {
        self.fire_from(None, target, input, parameter, delay)
    }

    fn fire_from(
        &mut self,
        sender: Option<usize>,
        target: &str,
        input: &str,
        parameter: &str,
        delay: f32,
    ) -> bool {
        let targets = self.wiring.targets(target, sender);
        self.queue.steps += targets.len();
        targets.iter().for_each(|&entity| self.send(entity, input, parameter, delay));
        if targets.is_empty() {
            self.send_to_assumed(target, input, parameter, delay);
        }
        !targets.is_empty()
    }

    fn send_to_assumed(&mut self, target: &str, input: &str, parameter: &str, delay: f32) {
        if self.is_assumed(target) && orders::reaches_beyond(input) {
            self.queue.push(delay, None, Message::Assumed(input.into(), parameter.into()));
        }
    }

    /// As [`Run::fire`], but for the first entity of the name alone, as a mission's outputs are delivered.
    pub fn fire_first(&mut self, target: &str, input: &str, parameter: &str, delay: f32) -> bool {
        let first = self.find(target).into_iter().find(|&entity| self.status[entity].exists);
        if first.is_none() {
            self.send_to_assumed(target, input, parameter, delay);
        }
        first.map(|entity| self.send(entity, input, parameter, delay)).is_some()
    }

    fn send(&mut self, entity: usize, input: &str, parameter: &str, delay: f32) {
        self.queue.push(delay, None, Message::Input(entity, input.into(), parameter.into()));
    }

    /// The map as it is stored, with the entities that have been added since.
    pub fn map(&self) -> &Map {
        &self.wiring.map
    }

    /// The entities as they were created. [`Run::is_enabled`] has their present state.
    pub fn entities(&self) -> &[Entity] {
        &self.wiring.map.entities
    }

    /// The entities of a name, in any case and in entity order. A `*` ends a prefix.
    pub fn find(&self, name: &str) -> Vec<usize> {
        self.wiring.named(name)
    }

    /// Whether an entity exists and is enabled.
    pub fn is_enabled(&self, entity: usize) -> bool {
        self.status[entity].is_on()
    }

    /// Whether it is enabled, or some output in the map would enable or spawn it.
    pub fn could_enable(&self, entity: usize) -> bool {
        let status = self.status[entity];
        (status.enabled || self.receives(entity, &["Enable", "Toggle", "SetActive"]))
            && (status.exists || self.wiring.is_templated(entity))
    }

    /// Whether some output in the map, fired or not, sends it one of these inputs.
    pub fn receives(&self, entity: usize, inputs: &[&str]) -> bool {
        inputs.iter().any(|input| self.wiring.receives(entity, input))
    }

    /// What could not be followed so far.
    pub fn notes(&self) -> impl ExactSizeIterator<Item = &Unfollowed> {
        self.notes.iter()
    }

    /// A value to tell runs apart by.
    pub fn key(&self) -> StateKey {
        let seen =
            |&entity: &usize| wiring::is_switched(self.entities()[entity].kind) && self.is_enabled(entity);
        StateKey { enabled: (0..self.status.len()).filter(seen).collect(), blocks: self.blocks() }
    }

    /// Whether two runs of the same entities agree in all that a wave can depend on.
    pub(crate) fn starts_waves_like(&self, other: &Self) -> bool {
        let agrees = |entity: usize| {
            let [own, others] =
                [self, other].map(|run| (run.status[entity].is_on(), run.status[entity].value));
            own == others || !self.wiring.leads_to_waves(entity)
        };
        (self.is_paused, &self.orders) == (other.is_paused, &other.orders)
            && (0..self.status.len()).all(agrees)
    }

    /// Whether a `path_track` has its branch switched on.
    pub(crate) fn is_switched(&self, node: usize) -> bool {
        self.status[node].value
    }

    /// Enabling an entity also creates it, if it is in a template or has been killed.
    pub(crate) fn set_enabled(&mut self, entity: usize, enabled: bool) {
        self.status[entity].enabled = enabled;
        self.status[entity].exists |= enabled;
    }

    pub(crate) fn block_by_hand(&mut self, areas: Vec<AreaId>) {
        Arc::make_mut(&mut self.blocked_by_hand).extend(areas);
    }

    /// Records that a limit has cut the run short, however many other notes there are.
    fn note_limit(&mut self, kind: UnfollowedKind, message: impl Into<String>) {
        self.notes.insert(Unfollowed { kind, entity: None, message: message.into() });
    }

    /// Keeps the first note about each entity.
    fn note(&mut self, entity: Option<usize>, message: impl FnOnce(&str) -> String) {
        let is_noted = entity.is_some() && self.notes.iter().any(|note| note.entity == entity);
        if self.notes.len() < MAX_NOTES && !is_noted {
            let called = entity.map_or(String::new(), |entity| called(&self.entities()[entity]));
            self.notes.insert(Unfollowed { kind: UnfollowedKind::Logic, entity, message: message(&called) });
        }
    }
}

pub(crate) fn called(entity: &Entity) -> String {
    match entity.name.as_str() {
        "" => format!("unnamed {}", printable(&entity.class)),
        name => format!("{} \"{}\"", printable(&entity.class), printable(name)),
    }
}

#[cfg(test)]
#[path = "logic_test.rs"]
mod tests;
