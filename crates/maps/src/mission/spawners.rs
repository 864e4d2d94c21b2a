//! Reads spawners as the game does: one unknown key or value drops the whole spawner.

use navwise_core::text::did_you_mean;

use super::additions::PointTemplates;
use super::tree::{Key, Tree, last, number};
use super::vocabulary::{self as known, Vocabulary};
use super::{Bot, Misread, MissionOutput, Prop, Reference, Robots, Spawner, Stillness, Tank, TimedInput};
use crate::RED;
use crate::error::{Result, refuse};
use crate::limits::MAX_SPAWNERS;

/// Each class with its health.
const CLASSES: [(&str, i32); 10] = [
    ("scout", 125),
    ("soldier", 200),
    ("pyro", 175),
    ("demoman", 175),
    ("heavy", 300),
    ("engineer", 125),
    ("medic", 150),
    ("sniper", 125),
    ("spy", 125),
    ("civilian", 50),
];
/// The default of `tf_mvm_miniboss_scale`.
const GIANT_SCALE: f32 = 1.75;
/// Stands in for the health of a boss or a template that names none.
const PROP_HEALTH: f32 = 3000.0;

/// What was read, or the word for which the game drops it.
type Read<T> = Result<std::result::Result<T, Misread>>;

pub(super) struct SpawnerReader<'t, 'a> {
    pub(super) tree: &'t Tree<'a>,
    pub(super) templates: PointTemplates<'t, 'a>,
    /// The keys for which the game drops an output.
    pub(super) dropped_outputs: Vec<Misread>,
    /// The unknown keys that the game passes over.
    pub(super) ignored_keys: Vec<Misread>,
    spawners: usize,
}

impl<'t, 'a> SpawnerReader<'t, 'a> {
    pub(super) fn new(tree: &'t Tree<'a>) -> Self {
        let templates = PointTemplates::new(tree);
        Self { tree, templates, dropped_outputs: Vec::new(), ignored_keys: Vec::new(), spawners: 0 }
    }

    /// The game takes each key that is not one of `own` for a spawner, which replaces the one that it had.
    pub(super) fn robots(&mut self, block: &Key<'a>, keys: &[Key<'a>], own: &Vocabulary) -> Result<Robots> {
        let (mut robots, mut kept) = (Robots::default(), None::<&Key>);
        for key in keys.iter().filter(|key| !key.name().is_empty()) {
            if key.is("Where") || key.is("ClosestPoint") {
                // A block in place of the name is sigsegv-mvm's way to give a position.
                if key.is_block() || ["Ahead", "Behind", "Anywhere"].iter().any(|word| key.has_value(word)) {
                    robots.is_relative = true;
                } else {
                    robots.spawn_points.push(self.tree.reference(key));
                }
            } else if self.tree.knows(&known::SPAWNERS, key.name()) {
                robots.dropped.clear();
                if kept.is_some_and(|earlier| earlier.is_in(block)) {
                    let word = Reference { name: key.name().into(), place: self.tree.place(key) };
                    let problem =
                        "replaces the spawner before it, as only a Squad or a RandomChoice holds several";
                    robots.dropped.push(Misread { word, problem: problem.into(), likely: None });
                }
                let spawner = self.spawner(key, false, &mut robots.dropped)?;
                robots.spawner = spawner.map_err(|misread| robots.dropped.push(misread)).ok();
                (robots.before_spawner, kept) = (robots.spawn_points.len(), Some(key));
            } else if !self.tree.knows(own, key.name()) {
                let mut misread = self.tree.misread(key, key.name(), &[own, &known::SPAWNERS]);
                if robots.spawner.take().is_some() {
                    misread.problem += ", and follows the spawner";
                    (robots.dropped, kept) = (vec![misread], None);
                } else if misread.likely.is_some_and(|word| known::SPAWNERS.is_extended(word).is_some()) {
                    robots.dropped.push(misread);
                } else {
                    self.ignored_keys.push(misread);
                }
            }
        }
        robots.unknown_templates = self.tree.take_unknown_templates();
        Ok(robots)
    }

    /// Members that the game drops are added to `dropped`. The reader's limit on nesting bounds the recursion.
    fn spawner(&mut self, key: &Key<'a>, is_follower: bool, dropped: &mut Vec<Misread>) -> Read<Spawner> {
        self.spawners += 1;
        if self.spawners > MAX_SPAWNERS {
            refuse!("the mission has more TFBot blocks and other spawners than the limit of {MAX_SPAWNERS}");
        }
        Ok(match key.name().to_ascii_lowercase().as_str() {
            "tfbot" => self.bot(key, is_follower)?.map(|bot| Spawner::Bot(Box::new(bot))),
            "tank" => self.tank(key)?.map(|tank| Spawner::Tank(Box::new(tank))),
            "squad" => Ok(Spawner::Squad(self.members(key, is_follower, dropped)?)),
            "randomchoice" => Ok(Spawner::Choice(self.members(key, is_follower, dropped)?)),
            "mob" => {
                let mut members = self.members(key, is_follower, dropped)?;
                members.truncate(1);
                Ok(Spawner::Mob(key.child("Count").map_or(0, |count| count.number() as i32), members))
            }
            _ => self.prop(key)?.map(Spawner::Other),
        })
    }

    fn members(
        &mut self,
        block: &Key<'a>,
        follows: bool,
        dropped: &mut Vec<Misread>,
    ) -> Result<Vec<Spawner>> {
        let (mut members, mut copies) = (Vec::new(), 1);
        for key in self.tree.keys(block)? {
            if self.tree.knows(&known::SPAWNERS, key.name()) {
                for _ in 0..std::mem::replace(&mut copies, 1) {
                    let is_follower = follows || (block.is("Squad") && !members.is_empty());
                    match self.spawner(&key, is_follower, dropped)? {
                        Ok(member) => members.push(member),
                        Err(misread) => dropped.push(misread),
                    }
                }
            } else if self.tree.knows(&known::SQUAD, key.name()) && key.is("NextSpawnerClone") {
                copies = (key.number() as i32).max(1);
            } else if key.is_block() {
                let misread = self.tree.misread(&key, key.name(), &[&known::SPAWNERS]);
                if misread.likely.is_some() { &mut *dropped } else { &mut self.ignored_keys }.push(misread);
            }
        }
        Ok(members)
    }

    /// The first key or value of a `TFBot`, or of one of its events, that makes the game drop it.
    fn bot_fault(&self, key: &Key<'a>, in_event: bool) -> Option<Misread> {
        let (tree, name) = (self.tree, key.name());
        let values = [
            ("Skill", &known::SKILLS),
            ("Attributes", &known::ATTRIBUTES),
            ("WeaponRestrictions", &known::WEAPON_RESTRICTIONS),
            ("BehaviorModifiers", &known::BEHAVIOR_MODIFIERS),
        ];
        if let Some((_, values)) = values.into_iter().find(|(name, _)| key.is(name)) {
            (!tree.knows(values, key.value())).then(|| tree.misread(key, key.value(), &[values]))
        } else if name.is_empty() || tree.knows(&known::BOT_OR_EVENT, name) {
            None
        } else if !tree.knows(&known::BOT, name) {
            Some(tree.misread(key, name, &[&known::BOT, &known::BOT_OR_EVENT]))
        } else if in_event {
            let problem = "is not a key of an event in EventChangeAttributes".into();
            Some(Misread { problem, ..tree.misread(key, name, &[&known::BOT_OR_EVENT]) })
        } else if key.is("EventChangeAttributes") {
            key.children().flat_map(|event| event.children()).find_map(|key| self.bot_fault(&key, true))
        } else {
            (key.is("Class") && class_of(key.value()).is_none()).then(|| Misread {
                word: tree.reference(key),
                problem: "is not a class".into(),
                likely: did_you_mean(key.value(), CLASSES.map(|(name, _)| name)),
            })
        }
    }

    fn bot(&mut self, block: &Key<'a>, is_follower: bool) -> Read<Bot> {
        let keys = self.tree.expand(block)?;
        if let Some(misread) = keys.iter().find_map(|key| self.bot_fault(key, false)) {
            return Ok(Err(misread));
        }
        let is_attribute = |key: &&Key| key.is("Attributes") || key.is("BehaviorModifiers");
        let (mut attributes, mut in_events, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
        for key in &keys {
            if is_attribute(&key) {
                attributes.push(key.clone());
            } else if key.is("FireInput") {
                inputs.push(self.timed_input(key, false)?);
            } else if key.is("EventChangeAttributes") || key.is("EventChangeAttributesSig") {
                for event in self.tree.keys(key)? {
                    let keys = self.tree.keys(&event)?;
                    // The Default event replaces the attributes that came before it.
                    if event.is("Default") {
                        attributes = keys.iter().filter(is_attribute).cloned().collect();
                    }
                    for input in keys.iter().filter(|key| key.is("FireInput")) {
                        inputs.push(self.timed_input(input, !event.is("Default"))?);
                    }
                    in_events.extend(keys);
                }
            }
        }
        let all = |name| keys.iter().chain(&in_events).filter(move |key| key.is(name));
        let has = |attribute| attributes.iter().any(|key| key.has_value(attribute));
        let (class, health) = last(&keys, "Class").and_then(|key| class_of(key.value())).unwrap_or(("", 125));
        let is_engineer = class == "engineer";
        let has_action = last(&keys, "Action").is_some_and(|key| !key.has_value("Default"))
            || ["InterruptAction", "ActionOverride"].into_iter().any(|name| all(name).next().is_some());
        let is_aggressive = ["Aggressive", "Push", "Mobber"].into_iter().any(has);
        let has_own_goal = is_engineer || class == "spy";
        let has_events = last(&keys, "EventChangeAttributes").is_some();
        let templates = self.templates.carried(all("SpawnTemplate"))?;
        let speeds = all("CharacterAttributes").flat_map(Key::children);
        let factor = |name| speeds.clone().filter(|key| key.is(name)).last().map_or(1.0, |key| key.number());
        let speed = factor("move speed bonus") * factor("move speed penalty");
        // Any other event than a gate's may come at once, and give the robot a goal.
        let mut events =
            all("EventChangeAttributes").chain(all("EventChangeAttributesSig")).flat_map(Key::children);
        let may_change = events.any(|event| !event.is("Default") && !event.is("RevertGateBotsBehavior"));
        // With sigsegv-mvm the Default event adds to the attributes before it.
        let pushes = |key: &Key| {
            is_attribute(&key) && ["Aggressive", "Push", "Mobber"].iter().any(|word| key.has_value(word))
        };
        let is_moved_otherwise = has_action
            || may_change
            || (has_events && keys.iter().any(pushes))
            || has("TeleportToHint")
            || !templates.is_empty();
        let stillness = if is_moved_otherwise || !inputs.is_empty() || class == "spy" {
            None
        } else if speed <= 0.001 {
            Some(Stillness::NoSpeed)
        } else {
            (has("IgnoreFlag") && !is_aggressive && !has_own_goal).then_some(Stillness::NoGoal)
        };
        let name = ["Name", "Template", "Class"].into_iter().find_map(|name| last(&keys, name));
        let positive = |name| number(&keys, name).filter(|&number| number > 0.0);
        Ok(Ok(Bot {
            name: name.map_or("TFBot", Key::value).into(),
            place: self.tree.place(block),
            class,
            scale: positive("Scale").unwrap_or(if has("MiniBoss") { GIANT_SCALE } else { 1.0 }),
            is_aggressive,
            has_action,
            is_engineer,
            teleports: is_engineer && has("TeleportToHint"),
            seeks_nest: is_engineer && !has_action && !is_follower,
            is_giant: has("MiniBoss"),
            health: positive("Health").map_or(health, |health| health as i32),
            is_follower,
            stillness,
            inputs,
            templates,
            can_carry: (has_action || !has_own_goal) && (has_events || !has("IgnoreFlag")),
            teleport_where: all("TeleportWhere").map(|key| self.tree.reference(key)).collect(),
            tags: all("Tag").map(|key| self.tree.reference(key)).collect(),
        }))
    }

    fn timed_input(&self, block: &Key<'a>, is_conditional: bool) -> Result<TimedInput> {
        /// The default of both `Delay` and `Cooldown`, in seconds.
        const PAUSE: f32 = 10.0;
        let keys = self.tree.keys(block)?;
        let either = |names: [&str; 2]| keys.iter().rfind(|key| names.iter().any(|name| key.is(name)));
        let is_condition = |key: &Key| {
            let name = key.name().to_ascii_lowercase();
            (name.starts_with("if") || name.ends_with("targetrange")) && key.number() != 0.0
        };
        let output = MissionOutput {
            key: "FireInput",
            target: self.tree.reference(either(["Target", "Name"]).unwrap_or(block)),
            input: either(["Action", "Input"]).map_or("", Key::value).into(),
            parameter: last(&keys, "Param").map_or("", Key::value).into(),
            delay: number(&keys, "Delay").unwrap_or(PAUSE),
        };
        Ok(TimedInput {
            output,
            cooldown: number(&keys, "Cooldown").unwrap_or(PAUSE),
            repeats: number(&keys, "Repeats").unwrap_or(0.0) as i32,
            is_conditional: is_conditional || keys.iter().any(is_condition),
        })
    }

    fn tank(&mut self, block: &Key<'a>) -> Read<Tank> {
        let keys = self.tree.expand(block)?;
        let is_unknown = |key: &&Key| !key.name().is_empty() && !self.tree.knows(&known::TANK, key.name());
        if let Some(key) = keys.iter().find(is_unknown) {
            return Ok(Err(self.tree.misread(key, key.name(), &[&known::TANK])));
        }
        let unnamed = || Reference { name: String::new(), place: self.tree.place(block) };
        let is_immobile = number(&keys, "Immobile").is_some_and(|on| on != 0.0);
        Ok(Ok(Tank {
            name: last(&keys, "Name").map_or("Tank", Key::value).into(),
            start: last(&keys, "StartingPathTrackNode").map_or_else(unnamed, |key| self.tree.reference(key)),
            health: number(&keys, "Health").unwrap_or(50_000.0) as i32,
            speed: if is_immobile { 0.0 } else { number(&keys, "Speed").unwrap_or(75.0) },
            is_red: number(&keys, "TeamNum").is_some_and(|team| team as i32 == RED),
            templates: self.templates.carried(keys.iter().filter(|key| key.is("SpawnTemplate")))?,
            death_templates: self.templates.carried(keys.iter().filter(|key| key.is("DestroyTemplate")))?,
            killed_output: self.output(&keys, "OnKilledOutput")?,
            deployed_output: self.output(&keys, "OnBombDroppedOutput")?,
        }))
    }

    fn prop(&mut self, block: &Key<'a>) -> Read<Prop> {
        let keys = self.tree.keys(block)?;
        let mut templates = self.templates.carried(keys.iter().filter(|key| key.is("SpawnTemplate")))?;
        let mut needs_where = last(&keys, "Origin").is_none() && last(&keys, "SpawnAtEntity").is_none();
        if block.is("PointTemplate") {
            let name = last(&keys, "Name").unwrap_or(block);
            let Some(template) = self.templates.index_of(name.value())? else {
                let problem = "is not one of the PointTemplates".into();
                return Ok(Err(Misread { word: self.tree.reference(name), problem, likely: None }));
            };
            templates.push(template);
            needs_where = last(&keys, "SpawnAtEntity").is_some_and(|key| key.has_value("Where"));
        }
        let inputs = keys.iter().filter(|key| key.is("FireInput") || key.is("FireInputKilled"));
        Ok(Ok(Prop {
            health: number(&keys, "Health").unwrap_or(PROP_HEALTH) as i32,
            needs_where,
            templates,
            inputs: inputs.map(|key| self.timed_input(key, true)).collect::<Result<_>>()?,
        }))
    }

    /// A block keeps only the last of its outputs of one kind, and none that has an unknown key.
    pub(super) fn output(&mut self, keys: &[Key<'a>], key: &'static str) -> Result<Option<MissionOutput>> {
        let Some(block) = last(keys, key) else { return Ok(None) };
        let is_unknown = |key: &Key| !key.name().is_empty() && !self.tree.knows(&known::OUTPUT, key.name());
        if let Some(unknown) = block.children().find(is_unknown) {
            self.dropped_outputs.push(self.tree.misread(&unknown, unknown.name(), &[&known::OUTPUT]));
            return Ok(None);
        }
        self.tree.output(block, key)
    }
}

/// The game compares only as many letters as the class's name has.
fn class_of(value: &str) -> Option<(&'static str, i32)> {
    let fits = |name: &str| value.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
    CLASSES.into_iter().find(|(name, _)| fits(name))
}
