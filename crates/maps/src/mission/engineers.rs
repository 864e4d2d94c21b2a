//! Finds the bots of a mission that use nests, through their templates.

use std::collections::{BTreeMap, BTreeSet};

use navwise_core::text::{Entry, printable};

use super::{MissionFile, active};
use crate::error::{Result, refuse};
use crate::limits::MAX_LEVELS;

/// The most `TFBot` blocks in use. A real mission has a few hundred.
const MAX_BOTS: usize = 20_000;

/// One `TFBot` block that uses nests.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissionEngineer {
    /// Its `Name`, else its template's name, else `Engineer`; safe to print.
    pub name: String,
    /// The file that holds the block.
    pub file: String,
    /// The block's line, from 1.
    pub line: u32,
    /// False for another class, which sigsegv-mvm lets teleport to a nest too.
    pub is_engineer: bool,
    /// It has `Attributes TeleportToHint`. An engineer who has it cannot spawn without a nest.
    pub teleports: bool,
    /// It has a `TeleportWhere`, so it wants a teleporter hint at its nest.
    pub builds_teleporter: bool,
}

/// What one block says. `None` where it has no such key, so that a base file's block can supply it.
#[derive(Clone, Copy, Default)]
struct Traits<'a> {
    template: Option<&'a str>,
    name: Option<&'a str>,
    is_engineer: Option<bool>,
    teleports: Option<bool>,
    teleports_on_event: Option<bool>,
    builds_teleporter: bool,
}

impl<'a> Traits<'a> {
    fn of(block: &Entry<'a>) -> Self {
        let is_teleport =
            |entry: &Entry| entry.key.is("Attributes") && entry.value.is_some_and(|v| v.is("TeleportToHint"));
        let mut traits = Self::default();
        for entry in active(block.children()) {
            let value = entry.value.map(|value| value.text);
            match entry.key.text.to_ascii_lowercase().as_str() {
                "template" => traits.template = traits.template.or(value),
                "name" => traits.name = value,
                // The game compares only as many letters as the class's name has.
                "class" => {
                    traits.is_engineer = value.map(|class| class.to_ascii_lowercase().starts_with("engineer"))
                }
                "attributes" => *traits.teleports.get_or_insert(false) |= is_teleport(&entry),
                "teleportwhere" => traits.builds_teleporter = true,
                "eventchangeattributes" => {
                    let mut keys = active(entry.children()).flat_map(|event| active(event.children()));
                    traits.teleports_on_event = Some(keys.any(|key| is_teleport(&key)));
                }
                _ => {}
            }
        }
        traits
    }

    /// Keys that this block lacks come from `other`.
    fn or(self, other: Self) -> Self {
        Self {
            template: self.template.or(other.template),
            name: self.name.or(other.name),
            is_engineer: self.is_engineer.or(other.is_engineer),
            teleports: self.teleports.or(other.teleports),
            teleports_on_event: self.teleports_on_event.or(other.teleports_on_event),
            builds_teleporter: self.builds_teleporter || other.builds_teleporter,
        }
    }

    fn teleports(&self) -> bool {
        self.teleports == Some(true) || self.teleports_on_event == Some(true)
    }
}

struct Template<'a> {
    traits: Traits<'a>,
    /// Its first definition, and the index of that file. A `WaveSpawn`'s template holds bots.
    body: (usize, Entry<'a>),
}

/// By name in lower case.
struct Templates<'a>(BTreeMap<String, Template<'a>>);

impl<'a> Templates<'a> {
    fn collect(roots: &[(&MissionFile, Entry<'a>)]) -> Self {
        let mut templates = BTreeMap::<String, Template>::new();
        for (file, (_, root)) in roots.iter().enumerate() {
            let lists = active(root.children()).filter(|entry| entry.key.is("Templates"));
            for entry in lists.flat_map(|list| active(list.children())) {
                let traits = Traits::of(&entry);
                templates
                    .entry(entry.key.text.to_ascii_lowercase())
                    .and_modify(|first| first.traits = first.traits.or(traits))
                    .or_insert(Template { traits, body: (file, entry) });
            }
        }
        Self(templates)
    }

    fn get(&self, name: &str) -> Option<&Template<'a>> {
        // No real name is this long, and it bounds the work of a look-up.
        if name.len() > 256 { None } else { self.0.get(&name.to_ascii_lowercase()) }
    }

    /// A bot with its templates applied. Attributes add up along the chain; other keys are overridden.
    fn apply(&self, mut bot: Traits<'a>, unknown: &mut BTreeSet<&'a str>) -> Result<Traits<'a>> {
        let mut chain: Vec<&str> = Vec::new();
        let mut next = bot.template;
        while let Some(name) = next {
            let is_cycle = chain.iter().any(|earlier| earlier.eq_ignore_ascii_case(name));
            chain.push(name);
            if is_cycle {
                refuse!(
                    "templates form a cycle: {}",
                    chain.iter().map(|name| printable(name)).collect::<Vec<_>>().join(" -> ")
                );
            }
            if chain.len() > MAX_LEVELS {
                refuse!("templates are nested deeper than the limit of {MAX_LEVELS} levels");
            }
            let Some(template) = self.get(name) else {
                unknown.insert(name);
                break;
            };
            bot.teleports = Some(bot.teleports() || template.traits.teleports());
            bot = bot.or(template.traits);
            next = template.traits.template;
        }
        Ok(bot)
    }
}

/// The blocks that spawn bots. A base file's waves count only where no earlier file has any.
fn populators<'a>(roots: &[(&MissionFile, Entry<'a>)]) -> Vec<(usize, Entry<'a>)> {
    let of_kind = |kind| {
        let per_file = roots.iter().enumerate().map(|(file, (_, root))| {
            active(root.children())
                .filter(|entry| entry.key.is(kind))
                .map(|entry| (file, entry))
                .collect::<Vec<_>>()
        });
        per_file.into_iter().find(|blocks| !blocks.is_empty()).unwrap_or_default()
    };
    ["Wave", "Mission", "PeriodicSpawn", "RandomPlacement"].into_iter().flat_map(of_kind).collect()
}

/// `roots` are each file's top block, in order of precedence. The result is in file order.
pub(super) fn find(roots: &[(&MissionFile, Entry)], notes: &mut Vec<String>) -> Result<Vec<MissionEngineer>> {
    let templates = Templates::collect(roots);
    let (mut unknown, mut entered) = (BTreeSet::new(), BTreeSet::new());
    let mut found = BTreeMap::new();
    let mut bots = 0;
    let mut pending = populators(roots);
    while let Some((file, block)) = pending.pop() {
        if block.key.is("TFBot") {
            bots += 1;
            if bots > MAX_BOTS {
                refuse!("the mission has more TFBot blocks than the limit of {MAX_BOTS}");
            }
            let bot = templates.apply(Traits::of(&block), &mut unknown)?;
            if bot.is_engineer == Some(true) || bot.teleports() {
                found.insert((file, block.key.span.start as usize), bot);
            }
            continue;
        }
        for entry in active(block.children()) {
            match entry.value {
                None => pending.push((file, entry)),
                Some(name) if entry.key.is("Template") && entered.insert(name.text.to_ascii_lowercase()) => {
                    pending.extend(templates.get(name.text).map(|template| template.body.clone()));
                }
                Some(_) => {}
            }
        }
    }
    if !unknown.is_empty() {
        let names: Vec<_> = unknown.iter().take(3).map(|name| printable(name)).collect();
        notes.push(format!("bots use {} unknown template(s), such as {}", unknown.len(), names.join(", ")));
    }
    Ok(with_lines(roots, found))
}

/// `found` is keyed by file and byte, so that one pass over each text finds every line.
fn with_lines(
    roots: &[(&MissionFile, Entry)],
    found: BTreeMap<(usize, usize), Traits>,
) -> Vec<MissionEngineer> {
    let mut reached = vec![(0, 1); roots.len()];
    let engineers = found.into_iter().map(|((index, at), bot)| {
        let (file, (from, line)) = (roots[index].0, &mut reached[index]);
        let between = &file.text[*from..at];
        *line +=
            navwise_core::text::Span { start: between.len() as u32, end: 0 }.line_and_column(between).0 - 1;
        *from = at;
        MissionEngineer {
            name: printable(bot.name.or(bot.template).unwrap_or("Engineer")),
            file: file.source.to_string(),
            line: *line,
            is_engineer: bot.is_engineer == Some(true),
            teleports: bot.teleports(),
            builds_teleporter: bot.builds_teleporter && bot.is_engineer == Some(true),
        }
    });
    engineers.collect()
}
