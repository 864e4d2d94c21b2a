//! A map's entities: the typed model, and how the text of a `.vmf` or an entity lump becomes it.

mod draft;
mod instances;
pub(crate) mod keys;
mod placement;
mod world;

use std::sync::Arc;

use glam::Vec3;

use crate::{Bounds, Solid};

pub(crate) use instances::{Includes, read, read_world};
pub use keys::Output;

/// The team number of the defenders.
pub const RED: i32 = 2;
/// The team number of the robots.
pub const BLU: i32 = 3;

/// What an entity is to bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `bot_hint_engineer_nest`.
    Nest,
    /// `bot_hint_sentrygun`.
    SentryHint,
    /// `bot_hint_teleporter_exit`.
    TeleporterHint,
    /// `item_teamflag`.
    Bomb,
    /// `func_capturezone`.
    CaptureZone,
    /// `func_respawnroom`.
    SpawnRoom,
    /// `info_player_teamspawn`.
    SpawnPoint,
    /// `func_nav_avoid`.
    NavAvoid,
    /// `func_nav_prefer`.
    NavPrefer,
    /// `func_nav_blocker`.
    NavBlocker,
    /// A `func_door`, `func_door_rotating` or `func_brush`.
    Door,
    /// `item_healthkit_*`.
    HealthPack,
    /// `item_ammopack_*`.
    AmmoPack,
    /// `trigger_multiple`, which controls a door that it overlaps.
    Trigger,
    /// `trigger_hurt`.
    Hurt,
    /// `path_track`, a node of a tank's track.
    PathTrack,
    /// Any other entity that has a name or outputs, and so can take part in map logic, or that stands in a bot's
    /// way. Only [walls](Entity::is_wall), [movers](Entity::is_mover), prerequisites and gates have a shape.
    Other,
}

/// Brush entities that stop a player, and for which the game blocks no area.
const WALLS: [&str; 3] = ["func_wall", "func_breakable", "func_breakable_surf"];
/// Triggers that take a player where no walk leads.
const MOVERS: [&str; 3] = ["trigger_teleport", "trigger_push", "trigger_catapult"];

/// Volumes that send a robot somewhere, or that it is sent to.
const GOALS: [&str; 3] = ["func_nav_prerequisite", "trigger_timer_door", "trigger_capture_area"];

/// Whether the brushes of an entity of this class are kept.
fn has_shape(class: &str) -> bool {
    let mut others = WALLS.iter().chain(&MOVERS).chain(&GOALS);
    Kind::of_class(class) != Kind::Other || others.any(|name| name.eq_ignore_ascii_case(class.trim()))
}

const CLASSES: [(&str, Kind); 22] = [
    ("bot_hint_engineer_nest", Kind::Nest),
    ("bot_hint_sentrygun", Kind::SentryHint),
    ("bot_hint_teleporter_exit", Kind::TeleporterHint),
    ("item_teamflag", Kind::Bomb),
    ("func_capturezone", Kind::CaptureZone),
    ("func_respawnroom", Kind::SpawnRoom),
    ("info_player_teamspawn", Kind::SpawnPoint),
    ("func_nav_avoid", Kind::NavAvoid),
    ("func_nav_prefer", Kind::NavPrefer),
    ("func_nav_blocker", Kind::NavBlocker),
    ("func_door", Kind::Door),
    ("func_door_rotating", Kind::Door),
    ("func_brush", Kind::Door),
    ("item_healthkit_medium", Kind::HealthPack),
    ("item_healthkit_small", Kind::HealthPack),
    ("item_healthkit_full", Kind::HealthPack),
    ("item_ammopack_medium", Kind::AmmoPack),
    ("item_ammopack_small", Kind::AmmoPack),
    ("item_ammopack_full", Kind::AmmoPack),
    ("trigger_multiple", Kind::Trigger),
    ("trigger_hurt", Kind::Hurt),
    ("path_track", Kind::PathTrack),
];

impl Kind {
    /// The kind's class name; the commonest, where it has several.
    pub fn class(self) -> &'static str {
        CLASSES.iter().find(|(_, kind)| *kind == self).map_or("", |(class, _)| class)
    }

    fn of_class(class: &str) -> Self {
        let class = class.trim();
        CLASSES
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(class))
            .map_or(Self::Other, |(_, kind)| *kind)
    }

    pub(crate) fn team_key(self) -> &'static str {
        match self {
            Self::NavAvoid | Self::NavPrefer => "team",
            Self::NavBlocker => "teamToBlock",
            _ => "TeamNum",
        }
    }

    pub(crate) fn disabled_key(self) -> &'static str {
        match self {
            Self::NavAvoid | Self::NavPrefer => "start_disabled",
            _ => "StartDisabled",
        }
    }
}

/// One entity as the map starts, in world space.
#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    /// What it is.
    pub kind: Kind,
    /// Its `classname`, in lower case.
    pub class: Arc<str>,
    /// Its `targetname`; may be empty, and need not be unique.
    pub name: String,
    /// Its `origin`, or zero. For a brush entity use [`Entity::position`].
    pub origin: Vec3,
    /// `TeamNum`; `team` for avoid and prefer volumes; `teamToBlock` for a blocker. 0 when absent.
    pub team: i32,
    /// Whether it starts enabled.
    pub enabled: bool,
    /// The words of its `tags`.
    pub tags: Vec<String>,
    /// The box around a brush entity. `None` for a point entity, and in an entity dump with no `.bsp`.
    pub bounds: Option<Bounds>,
    /// A brush entity's brushes.
    pub solids: Vec<Solid>,
    /// The keys that map logic needs, such as `spawnflags` and `target`. Read them with [`Entity::key`].
    pub keys: Arc<Vec<(String, String)>>,
    /// Its connections, in the file's order.
    pub outputs: Arc<Vec<Output>>,
}

impl Entity {
    /// An enabled point entity of no team.
    pub fn point(kind: Kind, name: &str, origin: Vec3) -> Self {
        Self {
            kind,
            class: kind.class().into(),
            name: name.into(),
            origin,
            team: 0,
            enabled: true,
            tags: vec![],
            bounds: None,
            solids: vec![],
            keys: Arc::default(),
            outputs: Arc::default(),
        }
    }

    /// An enabled brush entity of no team that fills one box.
    pub fn volume(kind: Kind, name: &str, bounds: Bounds) -> Self {
        Self {
            bounds: Some(bounds),
            solids: vec![Solid::from_bounds(bounds)],
            ..Self::point(kind, name, Vec3::ZERO)
        }
    }

    /// The centre of a brush entity's box, else the origin.
    pub fn position(&self) -> Vec3 {
        self.bounds.map_or(self.origin, |bounds| bounds.center())
    }

    /// Whether it is a `func_wall` or a breakable.
    pub fn is_wall(&self) -> bool {
        WALLS.contains(&&*self.class)
    }

    /// Whether it is a trigger that teleports, pushes or launches a player.
    pub fn is_mover(&self) -> bool {
        MOVERS.contains(&&*self.class)
    }

    /// Whether a point lies in one of its solids.
    pub fn contains(&self, point: Vec3) -> bool {
        self.solids.iter().any(|solid| solid.contains(point))
    }
}

/// What was read from one file.
#[derive(Clone, Debug, Default)]
pub struct Entities {
    /// In the order in which the game creates them.
    pub list: Vec<Entity>,
    /// What was passed over or guessed, in words for the user.
    pub notes: Vec<String>,
    /// The files that instances name and that were not found.
    pub missing_instances: Vec<String>,
}

impl Entities {
    /// Keeps the first few notes, as a broken file can raise one for each entity.
    pub(crate) fn note(&mut self, note: impl FnOnce() -> String) {
        const MAX_NOTES: usize = 20;
        if self.notes.len() < MAX_NOTES {
            let note = note();
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
    }
}
