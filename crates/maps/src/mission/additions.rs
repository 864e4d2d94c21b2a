//! The entities that a mission adds to its map with the keys of sigsegv-mvm.

use std::collections::BTreeMap;

use glam::Vec3;

use super::tree::{Definitions, Key, Tree};
use super::{Additions, Place, PointTemplate, Reference};
use crate::entities::keys::{FROM_MISSION, leading_vector};
use crate::error::Result;
use crate::{BLU, Entity, Kind, Language, Origin, Output, RED};

/// A script that a template holds.
pub(super) struct TemplateScript {
    pub(super) origin: Origin,
    pub(super) place: Place,
    /// An index in [`PointTemplates::list`]; `None` for a template that is spawned as the mission loads.
    pub(super) template: Option<usize>,
}

pub(super) struct PointTemplates<'t, 'a> {
    tree: &'t Tree<'a>,
    definitions: Definitions<'a>,
    /// The indices in `list` of the templates that have no place of their own, by name in lower case.
    unplaced: BTreeMap<String, usize>,
    pub(super) list: Vec<PointTemplate>,
    pub(super) scripts: Vec<TemplateScript>,
    /// The names that are spawned and not defined.
    pub(super) unknown: Vec<Reference>,
}

impl<'t, 'a> PointTemplates<'t, 'a> {
    pub(super) fn new(tree: &'t Tree<'a>) -> Self {
        let definitions = tree.definitions("PointTemplates");
        Self { tree, definitions, unplaced: BTreeMap::new(), list: vec![], scripts: vec![], unknown: vec![] }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.definitions.keys()
    }

    /// What exists from the moment that the mission loads.
    pub(super) fn at_load(&mut self) -> Result<Additions> {
        let (tree, mut additions) = (self.tree, Additions::default());
        for key in tree.top_of_all("SpawnTemplate") {
            if let Some(name) = self.defined_name(&key) {
                let spawned = self.read(&name, Some(&key), None)?.spawned;
                additions.entities.extend(spawned.entities);
                additions.outputs.extend(spawned.outputs);
            }
        }
        additions.entities.extend(tree.top_of_all("ExtraSpawnPoint").iter().filter_map(spawn_point));
        for path in tree.top_of_all("ExtraTankPath") {
            let Some(name) = path.child("Name") else { continue };
            let nodes: Vec<_> = path.children().filter(|key| key.is("Node")).collect();
            for (number, node) in (1..).zip(&nodes) {
                tree.spend_on_entity(&name)?;
                let node_name = |number: usize| format!("{}_{number}", name.value());
                let mut entity = Entity::new(Kind::PathTrack.class())
                    .with("targetname", &node_name(number))
                    .with("origin", node.value())
                    .with(FROM_MISSION, "1");
                if number < nodes.len() {
                    entity.set("target", &node_name(number + 1));
                }
                additions.entities.push(entity);
            }
        }
        Ok(additions)
    }

    /// A copy for each of a wave's `SpawnTemplate` keys, with its delay.
    pub(super) fn placed<'k>(&mut self, keys: impl Iterator<Item = &'k Key<'a>>) -> Result<Vec<(usize, f32)>>
    where
        'a: 'k,
    {
        let mut placed = Vec::new();
        for key in keys {
            if let Some(name) = self.defined_name(key) {
                let template = self.read(&name, Some(key), Some(self.list.len()))?;
                placed.push((self.list.len(), key.child("Delay").map_or(0.0, |delay| delay.number())));
                self.list.push(template);
            }
        }
        Ok(placed)
    }

    /// The templates of a robot's or a tank's keys.
    pub(super) fn carried<'k>(&mut self, keys: impl Iterator<Item = &'k Key<'a>>) -> Result<Vec<usize>>
    where
        'a: 'k,
    {
        let mut carried = Vec::new();
        for key in keys {
            if let Some(name) = self.defined_name(key) {
                carried.extend(self.index_of(&name)?);
            }
        }
        Ok(carried)
    }

    /// One copy of a template stands for all that appear at places which the files do not tell.
    pub(super) fn index_of(&mut self, name: &str) -> Result<Option<usize>> {
        let name = name.to_ascii_lowercase();
        if self.definitions.contains_key(&name) && !self.unplaced.contains_key(&name) {
            let template = self.read(&name, None, Some(self.list.len()))?;
            self.unplaced.insert(name.clone(), self.list.len());
            self.list.push(PointTemplate { name: name.clone(), ..template });
        }
        Ok(self.unplaced.get(&name).copied())
    }

    /// Adds the templates that outputs, scripts, players or shots may spawn: all that some other value names.
    pub(super) fn add_named(&mut self) -> Result<()> {
        let mut pending = if self.definitions.is_empty() { Vec::new() } else { self.tree.roots().to_vec() };
        while let Some(block) = pending.pop() {
            for key in block.children().filter(|key| !key.is("SpawnTemplate") && !key.is("targetname")) {
                // Such as PlayerSpawnTemplate and ShootTemplate.
                let lower = key.name().to_ascii_lowercase();
                let is_unplayed = lower.ends_with("spawntemplate")
                    || ["shoottemplate", "playershoottemplate", "playerspawnoncetemplate"].contains(&&*lower);
                if is_unplayed && let Some(template) = self.index_of(spawned_name(&key).value())? {
                    self.list[template].is_unplayed = true;
                } else if key.is_block() {
                    pending.push(key);
                } else {
                    let words = key.value().split(|c: char| !c.is_alphanumeric() && c != '_');
                    for word in words.chain([key.value()]) {
                        self.index_of(word)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn defined_name(&mut self, key: &Key<'a>) -> Option<String> {
        let named = spawned_name(key);
        let name =
            Some(named.value().to_ascii_lowercase()).filter(|name| self.definitions.contains_key(name));
        if name.is_none() {
            self.unknown.push(self.tree.reference(&named));
        }
        name
    }

    /// `placing` is the `SpawnTemplate` key that gives it an origin and parameters.
    fn read(&mut self, name: &str, placing: Option<&Key<'a>>, index: Option<usize>) -> Result<PointTemplate> {
        let (tree, mut template) = (self.tree, PointTemplate::default());
        // `Origin` moves the entities. `Angles` only turns each one on the spot.
        let offset = placing.map_or(Vec3::ZERO, |key| leading_vector(key.text("Origin")));
        let parameters = placing.and_then(|key| key.child("Params"));
        let mut note = |origin, key: &Key| {
            self.scripts.push(TemplateScript { origin, place: tree.place(key), template: index })
        };
        for part in &self.definitions[name] {
            tree.spend(part)?;
            let lists = [
                ("OnSpawnOutput", &mut template.spawned.outputs),
                ("OnParentKilledOutput", &mut template.killed_outputs),
                ("OnAllKilledOutput", &mut template.emptied_outputs),
            ];
            if let Some((key, list)) = lists.into_iter().find(|(key, _)| part.is(key)) {
                let Some(mut output) = tree.output(part, key)? else { continue };
                output.target.name = filled(&output.target.name, parameters.as_ref());
                output.parameter = filled(&output.parameter, parameters.as_ref());
                Origin::of_input(&output.input, &output.parameter)
                    .into_iter()
                    .for_each(|run| note(run, part));
                list.push(output);
            } else if part.is("KeepAlive") {
                template.keeps_alive = part.number() != 0.0;
            } else if part.is_block() {
                tree.spend_on_entity(part)?;
                let mut entity = Entity::new(part.child("classname").map_or(part.name(), |key| key.value()));
                for key in tree.keys(part)? {
                    for key in if key.is("connections") { tree.keys(&key)? } else { vec![key] } {
                        let value = filled(key.value(), parameters.as_ref());
                        entity.set(key.name(), &value);
                        scripts_in(&key, &value).into_iter().for_each(|origin| note(origin, &key));
                    }
                }
                template.spawned.entities.push(entity.with(FROM_MISSION, "1").moved(offset));
            }
        }
        Ok(template)
    }
}

/// The key whose value names the template. A `SpawnTemplate` is a name, or a block with `Name`.
fn spawned_name<'a>(key: &Key<'a>) -> Key<'a> {
    key.child("Name").unwrap_or_else(|| key.clone())
}

/// A value with each `$NAME$` replaced by that key of `Params`.
fn filled(value: &str, parameters: Option<&Key>) -> String {
    /// Bounds the work and the growth.
    const MOST: usize = 16;
    let Some(parameters) = parameters else { return value.into() };
    let given =
        |part| parameters.children().take(MOST).find(|key| key.name() == part && key.value().len() < 256);
    let (mut parts, mut filled, mut follows_parameter) = (value.splitn(2 * MOST, '$'), String::new(), false);
    filled.extend(parts.next());
    for part in parts {
        let parameter = given(part).filter(|_| !follows_parameter);
        match &parameter {
            Some(key) => filled += key.value(),
            None => filled.extend([if follows_parameter { "" } else { "$" }, part]),
        }
        follows_parameter = parameter.is_some();
    }
    filled
}

/// The scripts that one key of an entity runs.
fn scripts_in(key: &Key, value: &str) -> Vec<Origin> {
    if key.is("vscripts") {
        value.split_whitespace().map(|name| Origin::file(Language::Squirrel, name)).collect()
    } else if key.is("$scriptfile") {
        value.split(',').map(|name| Origin::file(Language::Lua, name)).collect()
    } else if key.is("$script") {
        vec![Origin::Inline(Language::Lua, value.into())]
    } else {
        let output = Output::parse(key.name(), value);
        Vec::from_iter(output.and_then(|output| Origin::of_input(&output.input, &output.parameter)))
    }
}

/// sigsegv-mvm creates nothing if one of the five keys is missing.
fn spawn_point(block: &Key) -> Option<Entity> {
    let [name, x, y, z, team] = ["Name", "X", "Y", "Z", "TeamNum"].map(|name| block.child(name));
    let mut entity = Entity::new(Kind::SpawnPoint.class())
        .with("targetname", name?.value())
        .with("origin", &format!("{} {} {}", x?.number(), y?.number(), z?.number()))
        .with("StartDisabled", block.text("StartDisabled"));
    entity.team = (team?.number() as i32).clamp(RED, BLU);
    Some(entity)
}
