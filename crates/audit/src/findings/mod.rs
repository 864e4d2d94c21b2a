//! A map's faults. Each file holds the rules for one subject.

mod bombs;
mod distances;
mod doors;
mod fit;
pub(crate) mod giants;
mod hints;
mod mesh;
mod names;
mod nests;
mod outputs;
mod rooms;
mod spawns;
mod tracks;
mod traps;
mod volumes;

use std::collections::BTreeMap;

use navwise_core::{Vec3, World};
use navwise_maps::{Entity, Map, Mission, Place, Run};

use crate::avoid::Volume;
use crate::context::AuditContext;
use crate::words::{called, counted, listed, percent};
use crate::{Result, Route, StageAudit};

pub(crate) use names::has_hint;
pub(crate) use tracks::AT_HATCH;
pub use tracks::tank_tracks;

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
    MeshMismatch = "mesh_mismatch",
    NotMvm = "not_mvm",
    NoHatch = "no_hatch",
    HatchOffMesh = "hatch_off_mesh",
    HatchDisabled = "hatch_disabled",
    NoBomb = "no_bomb",
    NoRobotSpawn = "no_robot_spawn",
    SpawnOffMesh = "spawn_off_mesh",
    SpawnNoRoute = "spawn_no_route",
    StarvationLimit = "starvation_limit",
    MissionWrongMap = "mission_wrong_map",
    WaveNoSpawnPoint = "wave_no_spawn_point",
    WaveSpawnCount = "wave_spawn_count",
    WaveNeverStarts = "wave_never_starts",
    WaveTankLoop = "wave_tank_loop",
    WaveSpawnerErased = "wave_spawner_erased",
    WaveNeedsGate = "wave_needs_gate",
    WaveNeedsBomb = "wave_needs_bomb",
    SpawnNoSpawning = "spawn_no_spawning",
    SpawnOutsideRoom = "spawn_outside_room",
    NoRobotRoom = "no_robot_room",
    RouteBlocked = "route_blocked",
    RedRoomOnRoute = "red_room_on_route",
    RedRoomLeak = "red_room_leak",
    Trap = "trap",
    GiantNoRoom = "giant_no_room",
    TrackLoops = "track_loops",
    TrackEndsFar = "track_ends_far",
    OutputNoTarget = "output_no_target",
    LogicNotFollowed = "logic_not_followed",
    MissionNoNest = "mission_no_nest",
    MissionNoTeleporterHint = "mission_no_teleporter_hint",
    NoNests = "no_nests",
    NestsDisabled = "nests_disabled",
    NestNoSentryHint = "nest_no_sentry_hint",
    HintNoNest = "hint_no_nest",
    HintOffMesh = "hint_off_mesh",
    HintSharedSpot = "hint_shared_spot",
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
    /// The names of the stages in which it holds. Empty if it holds in all, or is about the whole map.
    pub stages: Vec<String>,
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
            stages: Vec::new(),
        }
    }

    /// What must be equal for findings of two stages to be one. Figures in their messages may differ.
    fn identity(&self) -> (Rule, Severity, Option<&str>, Option<[u32; 3]>, &str) {
        use Rule::*;
        let position = self.position.map(|position| position.to_array().map(f32::to_bits));
        let (position, words) = match self.rule {
            // These name spawns, which differ between stages.
            RouteBlocked | RedRoomOnRoute | SpawnOutsideRoom | LogicNotFollowed => {
                (position, self.message.as_str())
            }
            StockDistanceWrong => (None, self.fix.as_str()),
            StockDistanceMissing => (None, ""),
            _ => (position, ""),
        };
        (self.rule, self.severity, self.entity.as_deref(), position, words)
    }

    pub(crate) fn at(self, position: Vec3) -> Self {
        Self { position: Some(position), ..self }
    }

    pub(crate) fn on(self, entity: &Entity) -> Self {
        Self { entity: Some(entity.name.clone()), ..self.at(entity.position()) }
    }
}

/// All that was measured before the rules about the whole map run.
pub(crate) struct Evidence<'a> {
    pub(crate) map: &'a Map,
    pub(crate) context: &'a AuditContext<'a>,
    pub(crate) volumes: &'a [Volume<'a>],
    pub(crate) stages: &'a [StageAudit],
    pub(crate) mission: Option<&'a Mission>,
}

impl Evidence<'_> {
    fn is_ever_enabled(&self, entity: usize) -> bool {
        self.stages.iter().any(|stage| stage.map.entities.get(entity).is_some_and(|entity| entity.enabled))
    }
}

/// All that was measured before the rules about one stage run.
pub(crate) struct StageEvidence<'a> {
    pub(crate) map: &'a Map,
    pub(crate) context: &'a AuditContext<'a>,
    pub(crate) routes: &'a [Route],
    pub(crate) run: &'a Run,
}

/// The faults that no map logic changes. `world` must be under the stock policy. Its bombs are replaced.
pub(crate) fn of_map(evidence: &Evidence, world: &mut World) -> Result<Vec<Finding>> {
    let mut found = Vec::from_iter(bombs::hatch(evidence, world));
    world.set_bombs(&[])?;
    spawns::check_disabled(evidence, world, &mut found)?;
    names::check(evidence, world, &mut found)?;
    nests::check(evidence, world, &mut found)?;
    hints::check(evidence, &mut found);
    mesh::check(evidence, &mut found);
    volumes::check(evidence, &mut found);
    tracks::check(evidence, world, &mut found);
    outputs::check(evidence, &mut found);
    let reasons = fit::drop_consequences(evidence.map, &mut found);
    found.extend(reasons);
    Ok(found)
}

/// The faults of one state. `world` must be under the stock policy. Its bombs are replaced.
pub(crate) fn of_stage(evidence: &StageEvidence, world: &mut World) -> Result<Vec<Finding>> {
    let mut found = Vec::new();
    bombs::check_stage(evidence, world, &mut found)?;
    spawns::check(evidence, world, &mut found)?;
    rooms::check(evidence, &mut found);
    traps::check(evidence, &mut found);
    distances::check(evidence, world, &mut found)?;
    outputs::note_unfollowed(evidence.map, &mut found);
    if !found.is_empty() {
        fit::drop_consequences(evidence.map, &mut found);
    }
    sort(&mut found);
    Ok(found)
}

/// Adds each of the stages' findings once, in the words of the first stage that has it, and sorts them all.
pub(crate) fn merge_stages(found: &mut Vec<Finding>, stages: &[StageAudit]) {
    let (first, mut places) = (found.len(), BTreeMap::new());
    for stage in stages {
        for finding in &stage.findings {
            let place = *places.entry(finding.identity()).or_insert_with(|| {
                found.push(finding.clone());
                found.len() - 1
            });
            if found[place].stages.last() != Some(&stage.name) {
                found[place].stages.push(stage.name.clone());
            }
        }
    }
    for finding in found[first..].iter_mut().filter(|finding| finding.stages.len() == stages.len()) {
        finding.stages.clear();
    }
    sort(found);
}

pub(crate) fn sort(found: &mut [Finding]) {
    found.sort_by_key(|finding| (finding.severity, finding.rule));
}
