//! The entities that a mission adds to its map with the keys of sigsegv-mvm.

use std::collections::BTreeSet;

use super::tree::{Definitions, Key, Tree};
use super::{Additions, waves};
use crate::entities::keys::leading_vector;
use crate::error::Result;
use crate::{BLU, Entity, Kind, RED};

/// Parts of the names of the VScript functions that create, find or send inputs to entities.
const ENTITY_CALLS: [&str; 5] = ["entfire", "acceptinput", "spawnentity", "findby", "addoutput"];

pub(super) struct PointTemplates<'a>(Definitions<'a>);

/// What a mission may create at places or times that its files do not tell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unplaced {
    /// Its inline scripts, or templates that robots or outputs spawn, create nests.
    pub nests: bool,
    /// They create teleporter hints.
    pub teleporter_hints: bool,
    /// They create nodes for tank tracks.
    pub tracks: bool,
    /// It runs script files, which are not read.
    pub script_files: bool,
    /// Its inline scripts that act on entities, in lower case.
    code: String,
}

impl<'a> PointTemplates<'a> {
    pub(super) fn new(tree: &Tree<'a>) -> Self {
        Self(tree.definitions("PointTemplates"))
    }

    /// What exists from the moment that the mission loads.
    pub(super) fn at_load(&self, tree: &Tree<'a>) -> Result<Additions> {
        let mut additions = self.spawn(tree, tree.top("SpawnTemplate").iter())?;
        additions.entities.extend(tree.top("ExtraSpawnPoint").iter().filter_map(spawn_point));
        for path in tree.top("ExtraTankPath") {
            let Some(name) = path.child("Name") else { continue };
            let nodes: Vec<_> = path.children().filter(|key| key.is("Node")).collect();
            for (number, node) in (1..).zip(&nodes) {
                tree.spend_on_entity(&name)?;
                let node_name = |number: usize| format!("{}_{number}", name.value());
                let mut entity = Entity::new(Kind::PathTrack.class())
                    .with("targetname", &node_name(number))
                    .with("origin", node.value());
                if number < nodes.len() {
                    entity.set("target", &node_name(number + 1));
                }
                additions.entities.push(entity);
            }
        }
        Ok(additions)
    }

    /// The entities of some `SpawnTemplate` keys. Each is a name, or a block with `Name` and `Origin`.
    pub(super) fn spawn<'k>(
        &self,
        tree: &Tree<'a>,
        keys: impl Iterator<Item = &'k Key<'a>>,
    ) -> Result<Additions>
    where
        'a: 'k,
    {
        let mut additions = Additions::default();
        for key in keys {
            let name = if key.is_block() { key.text("Name") } else { key.value() };
            // `Origin` moves the entities. `Angles` only turns each one on the spot.
            let offset = leading_vector(key.text("Origin"));
            for part in self.0.get(&name.to_ascii_lowercase()).into_iter().flatten() {
                tree.spend(part)?;
                if part.is("OnSpawnOutput") {
                    additions.outputs.extend(waves::output(tree, part, "OnSpawnOutput")?);
                } else if part.is_block() && !part.is("OnParentKilledOutput") && !part.is("OnAllKilledOutput")
                {
                    tree.spend_on_entity(part)?;
                    additions.entities.push(template_entity(tree, part)?.moved(offset));
                }
            }
        }
        Ok(additions)
    }

    /// Reads every value outside the `SpawnTemplate` keys of the mission and its waves.
    ///
    /// A template that no such value names is never spawned, and creates nothing.
    pub(super) fn unplaced(&self, tree: &Tree<'a>) -> Unplaced {
        let (mut found, mut named) = (Unplaced::default(), BTreeSet::new());
        let mut pending: Vec<_> = tree.roots().iter().map(|root| (root.clone(), true)).collect();
        while let Some((block, places_templates)) = pending.pop() {
            for key in block.children().filter(|key| !(places_templates && key.is("SpawnTemplate"))) {
                found.script_files |= key.is("LuaScriptFile");
                if key.is_block() {
                    pending.push((key.clone(), key.is("Wave")));
                    continue;
                }
                let code = key.value().to_ascii_lowercase();
                found.script_files |= code.contains("includescript") || code.contains("runscriptfile");
                if key.is("LuaScript") || ENTITY_CALLS.iter().any(|call| code.contains(call)) {
                    found.code.extend([code.as_str(), "\n"]);
                }
                if code.contains("spawnentity") || code.contains("createbyclassname") {
                    found.add(|class| code.contains(class));
                }
                if !key.is("targetname") {
                    let words = code.split(|c: char| !c.is_alphanumeric() && c != '_').chain([code.as_str()]);
                    named.extend(words.filter_map(|word| self.0.get_key_value(word)).map(|(name, _)| name));
                }
            }
        }
        for name in named {
            found.add(|class| self.0[name].iter().any(|part| part.is(class)));
        }
        found
    }
}

impl Unplaced {
    /// Whether a script of the mission may create or switch an entity of this name.
    pub fn may_script(&self, name: &str) -> bool {
        self.script_files || (!name.is_empty() && self.code.contains(&name.to_ascii_lowercase()))
    }

    fn add(&mut self, creates: impl Fn(&str) -> bool) {
        self.nests |= creates(Kind::Nest.class());
        self.teleporter_hints |= creates(Kind::TeleporterHint.class());
        self.tracks |= creates(Kind::PathTrack.class());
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

fn template_entity<'a>(tree: &Tree<'a>, block: &Key<'a>) -> Result<Entity> {
    let mut entity = Entity::new(block.child("classname").map_or(block.name(), |key| key.value()));
    for key in tree.keys(block)? {
        if key.is("connections") {
            tree.keys(&key)?.iter().for_each(|key| entity.set(key.name(), key.value()));
        } else {
            entity.set(key.name(), key.value());
        }
    }
    Ok(entity)
}
