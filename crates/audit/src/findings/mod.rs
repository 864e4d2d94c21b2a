//! A map's faults. Each file holds the rules for one subject.

mod bombs;
mod mesh;
mod names;
mod nests;
mod spawns;
mod volumes;

use navwise_core::{Vec3, World};
use navwise_maps::{Entity, Map, Mission, Place};

use crate::avoid::Volume;
use crate::ground::Ground;
use crate::starvation::Sweep;
use crate::words::{called, counted, listed, percent};
use crate::{Result, Route};

pub(crate) use names::has_hint;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The map is broken for robots.
    Error,
    /// Something does not do what its author meant.
    Warning,
    /// Worth knowing, and often intended.
    Note,
}

impl Severity {
    /// The name used in JSON and in the terminal.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

macro_rules! rules {
    ($($rule:ident = $name:literal,)+) => {
        /// What a finding is about. The mappers' page describes each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Rule { $(#[doc = concat!("`", $name, "`")] $rule,)+ }

        impl Rule {
            /// Every rule, in the order of reporting.
            pub const ALL: &[Self] = &[$(Self::$rule),+];

            /// The name used in JSON and in the terminal.
            pub fn name(self) -> &'static str {
                match self { $(Self::$rule => $name,)+ }
            }
        }
    };
}

rules! {
    NoHatch = "no_hatch",
    HatchOffMesh = "hatch_off_mesh",
    NoRobotSpawn = "no_robot_spawn",
    SpawnOffMesh = "spawn_off_mesh",
    SpawnNoRoute = "spawn_no_route",
    MissionWrongMap = "mission_wrong_map",
    WaveNoSpawnPoint = "wave_no_spawn_point",
    WaveSpawnCount = "wave_spawn_count",
    WaveNeverStarts = "wave_never_starts",
    WaveTankLoop = "wave_tank_loop",
    WaveSpawnerErased = "wave_spawner_erased",
    WaveNeedsGate = "wave_needs_gate",
    WaveNeedsBomb = "wave_needs_bomb",
    MissionNoNest = "mission_no_nest",
    MissionNoTeleporterHint = "mission_no_teleporter_hint",
    NoNests = "no_nests",
    NestsDisabled = "nests_disabled",
    NestNoSentryHint = "nest_no_sentry_hint",
    HintNoNest = "hint_no_nest",
    NestSharedName = "nest_shared_name",
    NestSharedSpot = "nest_shared_spot",
    NestOffMesh = "nest_off_mesh",
    NestAboveMesh = "nest_above_mesh",
    NestUnreachable = "nest_unreachable",
    NestNeverChosen = "nest_never_chosen",
    BombPinsFront = "bomb_pins_front",
    StockDistanceMissing = "stock_distance_missing",
    StockDistanceWrong = "stock_distance_wrong",
    AvoidNoTags = "avoid_no_tags",
    AvoidNoAreas = "avoid_no_areas",
    BlockerTeam = "blocker_team",
    Islands = "islands",
    NoVisibility = "no_visibility",
    MissionOutputTarget = "mission_output_target",
    MissionTankStart = "mission_tank_start",
    MissionTeleportWhere = "mission_teleport_where",
    MissionTag = "mission_tag",
    WaveUnknownWait = "wave_unknown_wait",
    BaseNotFound = "base_not_found",
    MissionSyntax = "mission_syntax",
}

/// One fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The rule that raised it.
    pub rule: Rule,
    /// How much it matters here.
    pub severity: Severity,
    /// The entity's name exactly as the map has it, which may be empty or unsafe to print.
    pub entity: Option<String>,
    /// Where to go and look.
    pub position: Option<Vec3>,
    /// What is wrong and what follows from it, in sentences.
    pub message: String,
    /// What to do.
    pub fix: String,
    /// The number of the wave, from 1; the first, for a fault that several waves share.
    pub wave: Option<usize>,
    /// The WaveSpawn's name exactly as the mission has it, which may be empty.
    pub wave_spawn: Option<String>,
    /// The line of the mission. Every fault of a mission has one, and no fault of a map.
    pub place: Option<Place>,
}

impl Finding {
    pub(crate) fn new(
        rule: Rule,
        severity: Severity,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Self {
        Self {
            rule,
            severity,
            entity: None,
            position: None,
            message: message.into(),
            fix: fix.into(),
            wave: None,
            wave_spawn: None,
            place: None,
        }
    }

    pub(crate) fn at(self, position: Vec3) -> Self {
        Self { position: Some(position), ..self }
    }

    pub(crate) fn on(self, entity: &Entity) -> Self {
        Self { entity: Some(entity.name.clone()), ..self.at(entity.position()) }
    }
}

/// All that was measured before the rules run.
pub(crate) struct Evidence<'a> {
    pub(crate) map: &'a Map,
    pub(crate) ground: &'a Ground<'a>,
    pub(crate) routes: &'a [Route],
    pub(crate) volumes: &'a [Volume<'a>],
    pub(crate) stock: &'a Sweep,
    pub(crate) mission: Option<&'a Mission>,
}

/// `world` must be under the stock policy. Its bombs are replaced.
pub(crate) fn all(evidence: &Evidence, world: &mut World) -> Result<Vec<Finding>> {
    let mut found = Vec::new();
    bombs::check(evidence, world, &mut found)?;
    world.set_bombs(&[])?;
    spawns::check(evidence, world, &mut found)?;
    names::check(evidence, world, &mut found)?;
    nests::check(evidence, world, &mut found)?;
    mesh::check(evidence, world, &mut found)?;
    volumes::check(evidence, &mut found);
    found.sort_by_key(|finding| (finding.severity, finding.rule));
    Ok(found)
}
