//! What never changes while a map runs: who has which name, and whose outputs lead where.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::OnceLock;

use super::blocking::Footprints;
use super::orders::reaches_beyond;
use super::waves::TEMPLATE;
use crate::entities::keys::is_numbered;
use crate::{Entity, Kind, Map, Output};

pub(super) const GATE_CLASSES: [&str; 2] = ["trigger_timer_door", "trigger_capture_area"];

/// Whether bots notice if an entity of this kind is enabled.
pub(super) fn is_switched(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Nest | Bomb | CaptureZone | SpawnRoom | SpawnPoint | NavAvoid | NavPrefer)
}

/// All that is sent to one target.
#[derive(Debug, Default)]
struct Incoming {
    senders: Vec<usize>,
    /// In lower case.
    inputs: BTreeSet<String>,
}

/// Keys are in lower case.
#[derive(Debug)]
pub(super) struct Wiring {
    pub(super) map: Map,
    by_name: BTreeMap<String, Vec<usize>>,
    by_class: BTreeMap<String, Vec<usize>>,
    /// By target, which ends at its first `*`. A template counts as sending [`SPAWN`] to its members.
    incoming: BTreeMap<String, Incoming>,
    /// The lengths of the prefixes in `incoming` that end in `*`.
    prefix_lengths: BTreeSet<usize>,
    leads_to_navigation: OnceLock<Vec<bool>>,
    leads_to_waves: OnceLock<Vec<bool>>,
    pub(super) footprints: Footprints,
}

/// No real input has a space in its name.
const SPAWN: &str = "spawn from template";

impl Wiring {
    pub(super) fn new(map: Map) -> Self {
        let (mut by_name, mut by_class) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<String, Vec<_>>::new());
        let (mut incoming, mut prefix_lengths) = (BTreeMap::<_, Incoming>::new(), BTreeSet::new());
        for (index, entity) in map.entities.iter().enumerate() {
            if !entity.name.is_empty() {
                by_name.entry(entity.name.to_ascii_lowercase()).or_default().push(index);
            }
            by_class.entry(entity.class.to_string()).or_default().push(index);
            let mut connect = |target: &str, input: &str| {
                let star = target.find('*');
                prefix_lengths.extend(star);
                let target = star.map_or(target, |star| &target[..=star]);
                let incoming = incoming.entry(target.to_ascii_lowercase()).or_default();
                incoming.senders.push(index);
                incoming.inputs.insert(input.to_ascii_lowercase());
            };
            for output in entity.outputs.iter() {
                let is_own = output.target.eq_ignore_ascii_case("!self");
                connect(if is_own { &entity.name } else { &output.target }, &output.input);
                if output.input.eq_ignore_ascii_case("AddOutput")
                    && let Some(added) = Output::added_by(&output.parameter)
                {
                    connect(&added.target, &added.input);
                }
            }
            template_names(entity)
                .chain([entity.key("EntityTemplate")])
                .for_each(|name| connect(name, SPAWN));
        }
        incoming.remove("");
        let footprints = Footprints::new(&map);
        Self {
            map,
            by_name,
            by_class,
            incoming,
            prefix_lengths,
            leads_to_navigation: OnceLock::new(),
            leads_to_waves: OnceLock::new(),
            footprints,
        }
    }

    pub(super) fn named(&self, name: &str) -> Vec<usize> {
        matching(&self.by_name, name)
    }

    pub(super) fn first_named(&self, name: &str) -> Option<usize> {
        self.by_name.get(&name.to_ascii_lowercase()).map(|entities| entities[0])
    }

    pub(super) fn of_class(&self, class: &str) -> &[usize] {
        self.by_class.get(class).map_or(&[], Vec::as_slice)
    }

    /// Whom an output reaches. A target that is no entity's name is tried as a class.
    pub(super) fn targets(&self, target: &str, sender: Option<usize>) -> Vec<usize> {
        if ["!self", "!caller"].iter().any(|own| own.eq_ignore_ascii_case(target)) {
            return Vec::from_iter(sender);
        }
        Some(self.named(target))
            .filter(|named| !named.is_empty())
            .unwrap_or_else(|| matching(&self.by_class, target))
    }

    /// The entries of `incoming` that reach an entity.
    fn reaching(&self, entity: usize) -> impl Iterator<Item = (&String, &Incoming)> {
        let entity = &self.map.entities[entity];
        let name = entity.name.to_ascii_lowercase();
        let prefixes = self.prefix_lengths.range(..=name.len()).filter_map(|&length| name.get(..length));
        let mut targets: Vec<_> = prefixes.map(|prefix| format!("{prefix}*")).collect();
        targets.extend([name, entity.class.to_string()]);
        targets.into_iter().filter_map(|target| self.incoming.get_key_value(&target))
    }

    pub(super) fn receives(&self, entity: usize, input: &str) -> bool {
        let input = input.to_ascii_lowercase();
        self.reaching(entity).any(|(_, incoming)| incoming.inputs.contains(&input))
    }

    pub(super) fn is_templated(&self, entity: usize) -> bool {
        self.receives(entity, SPAWN)
    }

    /// Whether bots notice an entity's own state.
    pub(super) fn is_navigation(&self, entity: usize) -> bool {
        let kind = self.map.entities[entity].kind;
        is_switched(kind)
            || kind == Kind::NavBlocker
            || kind == Kind::Door && self.footprints.covers_any(&self.map, entity)
    }

    /// Whether a chain of outputs leads from an entity to one that bots notice.
    pub(super) fn leads_to_navigation(&self, entity: usize) -> bool {
        self.leads_to_navigation.get_or_init(|| self.leading_to(|entity| self.is_navigation(entity)))[entity]
    }

    /// Whether a wave's run depends on an entity's own state, or on an order or a script that it sends.
    pub(super) fn is_wave_entity(&self, entity: usize) -> bool {
        let entity = &self.map.entities[entity];
        matches!(entity.kind, Kind::SpawnPoint | Kind::Nest)
            || GATE_CLASSES.contains(&&*entity.class)
            || !entity.key("vscripts").is_empty()
            || entity.outputs.iter().any(|output| {
                let added = Output::added_by(&output.parameter)
                    .filter(|_| output.input.eq_ignore_ascii_case("AddOutput"));
                reaches_beyond(&added.as_ref().unwrap_or(output).input)
            })
    }

    /// Whether an entity is one that a wave's run depends on, or a chain of outputs leads from it to one.
    pub(super) fn leads_to_waves(&self, entity: usize) -> bool {
        let search = || {
            let leads = self.leading_to(|entity| self.is_wave_entity(entity));
            leads
                .into_iter()
                .enumerate()
                .map(|(entity, leads)| leads || self.is_wave_entity(entity))
                .collect()
        };
        self.leads_to_waves.get_or_init(search)[entity]
    }

    /// Whether an entity can change a wave, or the stage in which the next one starts.
    pub(super) fn matters(&self, entity: usize) -> bool {
        self.leads_to_waves(entity)
            || self.leads_to_navigation(entity)
            || self.is_navigation(entity)
            || self.map.entities[entity].kind == Kind::PathTrack
            || ["tf_point_nav_interface", "team_control_point"].contains(&&*self.map.entities[entity].class)
    }

    /// For each entity, whether a chain of outputs leads from it to a goal.
    fn leading_to(&self, is_goal: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut leads = vec![false; self.map.entities.len()];
        let mut pending: Vec<_> = (0..leads.len()).filter(|&entity| is_goal(entity)).collect();
        let (mut seen, templates) = (BTreeSet::new(), self.of_class(TEMPLATE));
        while let Some(entity) = pending.pop() {
            let reaching = self.reaching(entity).filter(|(target, _)| seen.insert(*target));
            // All entities after the first template belong to one.
            let template = templates[..templates.partition_point(|&template| template < entity)].last();
            let template = template.filter(|_| &*self.map.entities[entity].class != TEMPLATE);
            let senders = reaching.flat_map(|(_, incoming)| &incoming.senders).chain(template).copied();
            pending.extend(senders.filter(|&sender| !std::mem::replace(&mut leads[sender], true)));
        }
        leads
    }
}

/// The names of the entities that a `point_template` holds.
pub(super) fn template_names(entity: &Entity) -> impl Iterator<Item = &str> {
    let keys = entity.keys.iter().filter(|(key, name)| is_numbered(key, "Template") && !name.is_empty());
    keys.map(|(_, name)| name.as_str())
}

/// The entities under a key, or under all keys with the prefix that a `*` ends, in entity order.
fn matching(index: &BTreeMap<String, Vec<usize>>, pattern: &str) -> Vec<usize> {
    let pattern = pattern.to_ascii_lowercase();
    let Some((prefix, _)) = pattern.split_once('*') else {
        return index.get(&pattern).cloned().unwrap_or_default();
    };
    let from_prefix = index.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
    let fitting = from_prefix.take_while(|(key, _)| key.starts_with(prefix));
    let mut entities: Vec<_> = fitting.flat_map(|(_, entities)| entities).copied().collect();
    entities.sort_unstable();
    entities
}
