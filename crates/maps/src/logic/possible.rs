//! What may happen in a match and is not played: all that players, robots, counters and scripts can set off.

use std::collections::{BTreeMap, BTreeSet};

use navwise_core::text::printable;

use super::orders::Order;
use super::scripts::{Fire, Origin, Script};
use super::waves::{ON_ALL_KILLED, TEMPLATE};
use super::{Run, called};
use crate::{Entity, Output};

/// Classes that fire outputs only at moments that are played.
const PLAYED_CLASSES: [&str; 7] = [
    "logic_relay",
    "logic_case",
    "logic_branch",
    "logic_auto",
    "trigger_timer_door",
    "team_control_point",
    TEMPLATE,
];
/// Inputs that make their entity fire nothing.
const SILENT_INPUTS: [&str; 5] = ["Enable", "Disable", "Toggle", "CancelPending", "Kill"];
/// Bounds the search, in inputs followed.
const MAX_WORK: usize = 500_000;

/// Everything that may be sent, each with one sender that can set it off.
pub struct Possibilities<'a> {
    /// Each as the subject of a sentence, such as `OnPressed of the func_button "lever"`.
    senders: Vec<String>,
    /// By entity: a sender that may enable it, and one that may disable it.
    enablers: BTreeMap<usize, usize>,
    disablers: BTreeMap<usize, usize>,
    orders: Vec<(Order, usize)>,
    scripts: Vec<&'a Script>,
    /// Something of which nothing is known, and which may so do anything: a script that was not read.
    unread: Option<String>,
    /// The map's own scripts, which know nothing of the mission's WaveSpawns.
    map_script: Option<String>,
    pub(crate) work: usize,
}

/// The search for [`Possibilities`].
pub(crate) struct Search<'a, 'r> {
    run: &'r Run,
    found: Possibilities<'a>,
    /// Each input to follow, with its sender and the entity that fires it.
    pending: Vec<(Fire, usize, Option<usize>)>,
    is_reached: Vec<bool>,
    scripts_run: BTreeSet<Origin>,
}

impl<'a, 'r> Search<'a, 'r> {
    /// Starts from the map's own events, and from what the functions and conditions of `scripts` name.
    pub(crate) fn new(run: &'r Run, scripts: Vec<&'a Script>) -> Self {
        let missing = scripts.iter().find(|script| script.is_missing && !script.is_optional);
        let is_scripted =
            |entity: &&Entity| !entity.is_from_mission() && !entity.key("vscripts").trim().is_empty();
        let found = Possibilities {
            senders: Vec::new(),
            enablers: BTreeMap::new(),
            disablers: BTreeMap::new(),
            orders: Vec::new(),
            unread: missing.map(|script| format!("{script}, which was not found,")),
            map_script: run
                .entities()
                .iter()
                .find(is_scripted)
                .map(|entity| format!("the script of the {}", called(entity))),
            scripts,
            work: run.entities().len(),
        };
        let is_reached = vec![false; run.entities().len()];
        let mut search = Self { run, found, pending: Vec::new(), is_reached, scripts_run: BTreeSet::new() };
        (0..run.entities().len()).filter(|&at| run.status[at].exists).for_each(|at| search.add_events(at));
        for script in search.found.scripts.clone() {
            let sender = search.sender(script.to_string());
            search
                .pending
                .extend(run.scripts.possible_fires(script).into_iter().map(|fire| (fire, sender, None)));
            search.found.work += script.words().len();
            for entity in script.words().iter().filter(|word| word.len() > 1).flat_map(|word| run.find(word))
            {
                search.reach(entity, sender);
            }
        }
        search
    }

    fn sender(&mut self, words: String) -> usize {
        self.found.senders.push(words);
        self.found.senders.len() - 1
    }

    pub(crate) fn add(&mut self, sender: String, fire: Fire) {
        let sender = self.sender(sender);
        self.pending.push((fire, sender, None));
    }

    /// A script that is sent to an entity may do to `self` all that it names.
    pub(crate) fn add_script_on(&mut self, target: &str, origin: &Origin) {
        let script =
            self.found.scripts.iter().find(|script| script.origin == *origin && script.has_word("!self"));
        let Some(&script) = script else { return };
        for input in script.words().iter().take(100) {
            let fire =
                Fire { target: target.into(), input: input.clone(), parameter: String::new(), delay: 0.0 };
            self.add(script.to_string(), fire);
        }
    }

    /// The mission's template of this index may be spawned.
    pub(crate) fn add_template(&mut self, sender: String, index: usize) {
        let sender = self.sender(sender);
        self.reach(self.run.point_template(index), sender);
    }

    fn add_events(&mut self, index: usize) {
        let (run, entity) = (self.run, &self.run.entities()[index]);
        let is_played = PLAYED_CLASSES.contains(&&*entity.class) && !run.was_cut.contains(&index);
        let is_unplayed = |output: &&Output| {
            let is_user = output.event.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("OnUser"));
            output.event == ON_ALL_KILLED || !(is_played || is_user)
        };
        for output in run.outputs(index).iter().filter(is_unplayed).filter(|_| run.takes_part(index)) {
            let sender = self.sender(format!("{} of the {}", printable(&output.event), called(entity)));
            self.push(output, sender, index);
        }
    }

    fn push(&mut self, output: &Output, sender: usize, entity: usize) {
        let Output { target, input, parameter, delay, .. } = output.clone();
        self.pending.push((Fire { target, input, parameter, delay }, sender, Some(entity)));
    }

    /// An entity may fire any of its outputs, and so may all that it spawns.
    fn reach(&mut self, entity: usize, sender: usize) {
        let (run, mut pending) = (self.run, vec![entity]);
        while let Some(entity) = pending.pop() {
            if !std::mem::replace(&mut self.is_reached[entity], true) {
                run.outputs(entity).iter().for_each(|output| self.push(output, sender, entity));
                match &*run.entities()[entity].class {
                    "env_entity_maker" => pending.extend(run.made_by(entity)),
                    TEMPLATE => {
                        run.members(entity)
                            .for_each(|member| _ = self.found.enablers.entry(member).or_insert(sender));
                        pending.extend(run.members(entity));
                    }
                    _ => {}
                }
            }
        }
    }

    pub(crate) fn finish(mut self) -> Possibilities<'a> {
        while let Some((fire, sender, entity)) = self.pending.pop().filter(|_| self.found.work < MAX_WORK) {
            let is = |input: &str| fire.input.eq_ignore_ascii_case(input);
            let targets = self.run.wiring.targets(&fire.target, entity);
            self.found.work += 1 + targets.len();
            if let Some(order) = Order::of_input(&fire.input, &fire.parameter) {
                let is_taken =
                    targets.iter().any(|&target| order.is_taken_by(&self.run.entities()[target].class));
                if is_taken || (targets.is_empty() && self.run.is_assumed(&fire.target)) {
                    self.found.orders.push((order, sender));
                }
            } else if let Some(script) = Origin::of_input(&fire.input, &fire.parameter) {
                if self.scripts_run.insert(script.clone()) {
                    let fires = self.run.scripts.certain_fires(&script);
                    self.pending.extend(fires.into_iter().map(|fire| (fire, sender, entity)));
                }
            } else if let Some(added) = is("AddOutput").then(|| Output::added_by(&fire.parameter)).flatten() {
                targets.into_iter().take(1).for_each(|target| self.push(&added, sender, target));
            } else {
                for target in targets {
                    if is("Enable") || is("Toggle") {
                        self.found.enablers.entry(target).or_insert(sender);
                    } else if is("Disable") {
                        self.found.disablers.entry(target).or_insert(sender);
                    }
                    if !SILENT_INPUTS.into_iter().any(is) {
                        self.reach(target, sender);
                    }
                }
            }
        }
        self.found
    }
}

impl Possibilities<'_> {
    /// A script that may create or change something of this name.
    pub fn script_naming(&self, name: &str) -> Option<String> {
        self.scripts
            .iter()
            .find(|script| script.names(name))
            .map(ToString::to_string)
            .or_else(|| self.unread.clone())
    }

    /// A script of the map, which was not read.
    pub(crate) fn map_script(&self) -> Option<String> {
        self.map_script.clone()
    }

    fn script_sending(&self, entity: &Entity, input: &str) -> Option<String> {
        let names = |script: &Script| script.names(&entity.name) || script.has_word(&entity.class);
        self.scripts.iter().find(|script| script.has_word(input) && names(script)).map(ToString::to_string)
    }

    /// Something that may enable the entity of this index.
    pub fn enabler_of(&self, entity: &Entity, index: usize) -> Option<String> {
        let sender = self.enablers.get(&index).map(|&sender| self.senders[sender].clone());
        let script = || self.script_sending(entity, "enable");
        sender.or_else(script).or_else(|| self.unread.clone()).or_else(|| self.map_script.clone())
    }

    /// A script of the mission that may disable the entity of this index.
    pub fn script_disabling(&self, entity: &Entity, index: usize) -> Option<String> {
        let sender = self.disablers.get(&index).map(|&sender| &self.senders[sender]);
        let sender = sender.filter(|sender| self.scripts.iter().any(|script| script.to_string() == **sender));
        let by_name =
            || self.scripts.iter().find(|script| script.has_word("disable") && script.names(&entity.name));
        sender.cloned().or_else(|| by_name().map(ToString::to_string))
    }

    /// Something that may send an order, or one to the same effect. `wanted` names one WaveSpawn in full.
    pub(crate) fn sender_of(&self, wanted: &Order) -> Option<String> {
        let fits = |order: &Order| {
            let is_alike = std::mem::discriminant(order) == std::mem::discriminant(wanted)
                || matches!((order, wanted), (Order::Reduce(..), Order::Finish(_)));
            is_alike && wanted.pattern().is_none_or(|name| order.is_for(name))
        };
        let sender = self
            .orders
            .iter()
            .find(|(order, _)| fits(order))
            .map(|&(_, sender)| self.senders[sender].clone());
        let inputs: &[&str] = match wanted {
            Order::ResumeAll => &["unpausebotspawning"],
            Order::FinishWave => {
                &["finishwave", "finishwavenounspawnedmoney", "jumptowave", "tf_mvm_jump_to_wave"]
            }
            Order::Resume(_) => &["resumewavespawn"],
            Order::Finish(_) => &["finishwavespawn"],
            _ => &["killwavespawn"],
        };
        let sends = |script: &&&Script| {
            inputs.iter().any(|input| script.has_word(input) || script.has_word(&format!("${input}")))
                && wanted.pattern().is_none_or(|name| script.names(name))
        };
        let by_map = self.map_script.clone().filter(|_| *wanted == Order::ResumeAll);
        sender
            .or_else(|| self.scripts.iter().find(sends).map(ToString::to_string))
            .or(by_map)
            .or_else(|| self.unread.clone())
    }
}
