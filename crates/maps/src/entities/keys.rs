//! The keys and outputs that map logic needs, and entities made from them without a file.

use std::sync::Arc;

use glam::{DAffine3, Vec3};
use navwise_core::text::{leading_f32, leading_vec3};

use super::{Entity, Kind};
use crate::limits::is_coordinate;
use crate::{Bounds, Solid};

/// Keys whose value is another entity's name, which an instance changes as it changes the name itself.
const NAME_KEYS: [&str; 7] =
    ["target", "altpath", "parentname", "filtername", "area_cap_point", "EntityTemplate", "Entity"];
/// Marks the entities that a mission adds to its map.
pub(crate) const FROM_MISSION: &str = "from mission";
const VALUE_KEYS: [&str; 25] = [
    FROM_MISSION,
    "spawnflags",
    "GameType",
    "vscripts",
    "InitialValue",
    "Solidity",
    "spawnpos",
    "movedir",
    "lip",
    "speed",
    "wait",
    "distance",
    "damage",
    "point_index",
    "Negated",
    "require_all_tags",
    "globalstate",
    "Task",
    "filtertype",
    "tfclass",
    "RefireTime",
    "UseRandomTime",
    "LowerRandomBound",
    "UpperRandomBound",
    "area_time_to_cap",
];

/// Whether `key` is `stem` followed by two digits, as in `Case01`.
pub(crate) fn is_numbered(key: &str, stem: &str) -> bool {
    key.split_at_checked(stem.len()).is_some_and(|(start, number)| {
        start.eq_ignore_ascii_case(stem) && number.len() == 2 && number.bytes().all(|b| b.is_ascii_digit())
    })
}

pub(super) fn is_name_key(key: &str) -> bool {
    NAME_KEYS.iter().any(|name| name.eq_ignore_ascii_case(key))
        || is_numbered(key, "Template")
        || is_numbered(key, "Filter")
}

pub(super) fn is_logic_key(key: &str) -> bool {
    VALUE_KEYS.iter().any(|name| name.eq_ignore_ascii_case(key))
        || is_numbered(key, "Case")
        || is_name_key(key)
}

/// Whether a key can name an output, such as `OnTrigger` or `OutValue`.
pub(crate) fn is_event(key: &str) -> bool {
    ["On", "Out"]
        .iter()
        .any(|start| key.get(..start.len()).is_some_and(|key| key.eq_ignore_ascii_case(start)))
}

/// A number as the game reads it, and 0 for one that is not finite.
pub(crate) fn leading_number(value: &str) -> f32 {
    Some(leading_f32(value)).filter(|number| number.is_finite()).unwrap_or(0.0)
}

/// A vector as the game reads it, and zero for one that lies far outside any map.
pub(crate) fn leading_vector(value: &str) -> Vec3 {
    Some(leading_vec3(value)).filter(|&vector| is_coordinate(vector)).unwrap_or_default()
}

/// One connection: when `event` happens to its entity, `input` is sent to every entity that `target` names.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// Such as `OnTrigger`.
    pub event: String,
    /// A name or a class. A `*` ends a prefix.
    pub target: String,
    /// Such as `Enable`.
    pub input: String,
    /// May be empty.
    pub parameter: String,
    /// In seconds.
    pub delay: f32,
    /// How often it fires before it is used up; `None` for no limit.
    pub times: Option<u32>,
}

impl Output {
    /// Reads `target,input,parameter,delay,times`. Newer compilers separate the parts with ESC.
    pub fn parse(event: &str, value: &str) -> Option<Self> {
        let separator = if value.contains('\x1b') { '\x1b' } else { ',' };
        if !is_event(event) || !value.contains(separator) {
            return None;
        }
        let mut parts = value.split(separator);
        let [target, input, parameter, delay, times] = [(); 5].map(|()| parts.next().unwrap_or(""));
        Some(Self {
            event: event.into(),
            target: target.into(),
            input: if input.is_empty() { "Use" } else { input }.into(),
            parameter: parameter.into(),
            delay: leading_number(delay),
            times: Some(leading_number(times) as u32).filter(|&times| times > 0),
        })
    }

    /// The output that an `AddOutput` input with this parameter adds, if it adds one.
    pub(crate) fn added_by(parameter: &str) -> Option<Self> {
        let (event, value) = parameter.split_once(' ')?;
        Self::parse(event, &value.replace(':', ","))
    }
}

impl Entity {
    /// An enabled entity of any class at the map's origin, to be filled in with [`Entity::set`].
    pub fn new(class: &str) -> Self {
        Self {
            class: class.trim().to_ascii_lowercase().into(),
            ..Self::point(Kind::of_class(class), "", Vec3::ZERO)
        }
    }

    /// Sets a key or adds an output, as the game does when it creates an entity. Keys that no rule needs are dropped.
    ///
    /// `mins` and `maxs` give it a box around its origin.
    pub fn set(&mut self, key: &str, value: &str) {
        let is = |name: &str| key.eq_ignore_ascii_case(name);
        if let Some(output) = Output::parse(key, value) {
            Arc::make_mut(&mut self.outputs).push(output);
        } else if is("targetname") {
            self.name = value.into();
        } else if is("origin") {
            self.move_by(leading_vector(value) - self.origin);
        } else if is("mins") || is("maxs") {
            let mut bounds = self.bounds.unwrap_or(Bounds { min: self.origin, max: self.origin });
            *(if is("mins") { &mut bounds.min } else { &mut bounds.max }) =
                self.origin + leading_vector(value);
            (self.bounds, self.solids) = (Some(bounds), vec![Solid::from_bounds(bounds)]);
        } else if is(self.kind.team_key()) {
            self.team = leading_number(value) as i32;
        } else if is(self.kind.disabled_key()) {
            self.enabled = leading_number(value) as i32 == 0;
        } else if is("tags") {
            self.tags = value.split_whitespace().map(String::from).collect();
        } else if is_logic_key(key) {
            Arc::make_mut(&mut self.keys).push((key.into(), value.into()));
        }
    }

    /// The entity after [`Entity::set`].
    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.set(key, value);
        self
    }

    /// The entity with its origin and its shape shifted.
    pub fn moved(mut self, offset: Vec3) -> Self {
        self.move_by(offset);
        self
    }

    fn move_by(&mut self, offset: Vec3) {
        self.origin += offset;
        self.bounds = self.bounds.map(|bounds| bounds.moved(offset));
        let shift = DAffine3::from_translation(offset.as_dvec3());
        for plane in self.solids.iter_mut().flat_map(|solid| &mut solid.planes) {
            *plane = plane.moved(&shift);
        }
    }

    /// The value of one of [`Entity::keys`]; empty when absent. The last of several wins.
    pub fn key(&self, name: &str) -> &str {
        self.keys.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(name)).map_or("", |(_, value)| value)
    }

    /// The value of a key as a number; 0 when absent.
    pub fn number(&self, key: &str) -> f32 {
        leading_number(self.key(key))
    }

    /// Whether it comes from a mission's templates or its `ExtraTankPath`.
    pub fn is_from_mission(&self) -> bool {
        !self.key(FROM_MISSION).is_empty()
    }

    pub(crate) fn has_spawn_flag(&self, flag: u32) -> bool {
        navwise_core::text::leading_i32(self.key("spawnflags")) as u32 & flag != 0
    }
}
