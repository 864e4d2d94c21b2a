//! Everything that the page knows, worked out by the library. Areas are known by their index.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use navwise_audit::{Audit, Options};
use navwise_core::nav::Edit;
use navwise_core::{Area, Mesh, Metric};
use serde::Serialize;
use serde_json::Value;

use super::Args;
use super::findings::{self, Finding};
use super::paths::Folders;
use super::stage::Stage;
use super::timeline::Timelines;
use super::waves::{self, Wave};
use crate::args::{LoneMission, Scene};
use crate::commands::mapper::{CVARS, SIGSEGV_KEYS, config_section};
use crate::recorded::activity::{Activity, Track};
use crate::recorded::spots::{self, Spots};

#[derive(Serialize)]
pub(super) struct PageData<'a> {
    remarks: Vec<String>,
    warnings: Vec<String>,
    rule: Rule,
    area_search_radius: f32,
    /// The id, then the nw and se corners and the ne and sw heights.
    areas: Vec<(u32, [f32; 8])>,
    /// For each stage, the index in `parts` of each field of its [`Stage`].
    stages: Vec<BTreeMap<String, usize>>,
    /// Most fields are the same in many stages, so each distinct value is written once.
    parts: Vec<Value>,
    waves: Vec<Wave>,
    /// The robots' walks, each as its areas.
    walks: Vec<Vec<usize>>,
    timeline: Option<Timelines>,
    findings: Vec<Finding>,
    /// The links that `navwise mend` would cut or add.
    cures: BTreeSet<(&'static str, usize, usize)>,
    export: Export,
    heat: BTreeMap<&'static str, BTreeMap<usize, u64>>,
    spots: &'a Spots,
    spots_listed: usize,
    tracks: Vec<Track>,
}

#[derive(Serialize)]
struct Rule {
    policy: &'static str,
    metric: Option<&'static str>,
    forward_range: f32,
    backward_range: f32,
    min_distance: f32,
    teleport_ahead: bool,
}

/// What the page of a mission with no map knows.
#[derive(Serialize)]
pub(super) struct MissionData {
    waves: Vec<Wave>,
    findings: Vec<Finding>,
    timeline: Option<Timelines>,
}

/// What the page needs to write its values as settings and as a command.
#[derive(Serialize)]
struct Export {
    section: (&'static str, String),
    cvars: [&'static str; 3],
    sigsegv_keys: [&'static str; 3],
    /// The map and the options that load it.
    arguments: Vec<String>,
    /// Whether those options leave the stage open, so that `--stage` must name it.
    needs_stage: bool,
}

pub(super) fn of_mission(args: &Args, lone: &LoneMission, folders: &Folders) -> Result<MissionData> {
    let players = args.players.players();
    let audit = Audit::without_map(&lone.mission, lone.wave, players);
    Ok(MissionData {
        waves: waves::all(&audit),
        findings: audit
            .findings
            .iter()
            .map(|finding| Finding::new(finding, &Mesh::default(), folders))
            .collect(),
        timeline: Timelines::new(&lone.mission, None, (players, lone.wave), folders)?,
    })
}

pub(super) fn of_map<'a>(
    args: &Args,
    scene: &Scene,
    activity: Activity,
    spots: &'a Spots,
    folders: &Folders,
) -> Result<PageData<'a>> {
    let (settings, players) = (scene.world.settings(), args.players.players());
    let options = Options { stuck_spots: &spots::stuck_spots(&activity), players, ..Options::default() };
    let audit = scene.audit_with(&scene.map, options)?;
    let timeline = match &scene.mission {
        Some(mission) => {
            Timelines::new(mission, Some((&scene.play()?, settings)), (players, scene.choice.wave), folders)?
        }
        None => None,
    };
    let mut parts = Parts::default();
    let stages = audit.stages.iter().map(|stage| parts.add(&Stage::new(stage, settings, folders)?));
    let stages = stages.collect::<Result<_>>()?;
    Ok(PageData {
        heat: activity.heat(scene),
        remarks: remarks(scene, folders).chain(activity.remarks).collect(),
        warnings: activity.warnings,
        rule: Rule {
            policy: settings.nests.policy.name(),
            metric: settings.nests.metric.map(Metric::name),
            forward_range: settings.nests.forward_range,
            backward_range: settings.nests.backward_range,
            min_distance: settings.nests.min_distance,
            teleport_ahead: settings.nests.teleport_ahead,
        },
        area_search_radius: settings.movement.area_search_radius,
        areas: scene.map.mesh.areas().map(|area| (area.id().0, corners(area))).collect(),
        stages,
        parts: parts.values,
        findings: findings::beyond_one_stage(&audit, scene, folders),
        export: Export {
            section: config_section(scene),
            cvars: CVARS,
            sigsegv_keys: SIGSEGV_KEYS,
            arguments: args.scene.words(&args.map, scene),
            needs_stage: !scene.choice.is_one_state(),
        },
        cures: cures(&audit, &scene.map.mesh)?,
        waves: waves::all(&audit),
        walks: audit.robot_routes.walks,
        timeline,
        spots,
        spots_listed: spots::LISTED,
        tracks: activity.tracks,
    })
}

#[derive(Default)]
struct Parts {
    values: Vec<Value>,
    index_by_text: HashMap<String, usize>,
}

impl Parts {
    fn add(&mut self, stage: &Stage) -> Result<BTreeMap<String, usize>> {
        // By way of text, as a direct conversion would write each float with the digits of a double.
        let fields: BTreeMap<String, Value> = serde_json::from_str(&serde_json::to_string(stage)?)?;
        let mut index_of = |value: Value| {
            *self.index_by_text.entry(value.to_string()).or_insert_with(|| {
                self.values.push(value);
                self.values.len() - 1
            })
        };
        Ok(fields.into_iter().map(|(name, value)| (name, index_of(value))).collect())
    }
}

fn remarks(scene: &Scene, folders: &Folders) -> impl Iterator<Item = String> + use<> {
    let no_hatch = scene.need_hatch().err().map(|why| match scene.world.hatch() {
        None if scene.map.entities_source.is_err() => {
            "This is a mesh alone. For distances and nests add --entities, or for distances --hatch X,Y,Z."
                .into()
        }
        _ => folders.remove_from(&format!("No distances: {why}.")),
    });
    no_hatch.into_iter().chain(scene.mission.as_ref().map(|mission| format!("Mission {}.", mission.name)))
}

/// The edits with which the findings can be mended, each once.
fn cures(audit: &Audit, mesh: &Mesh) -> Result<BTreeSet<(&'static str, usize, usize)>> {
    let of_stages = audit.stages.iter().flat_map(|stage| &stage.findings);
    let edits = audit.findings.iter().chain(of_stages).flat_map(|finding| &finding.cure).map(|edit| {
        let (kind, from, to) = match *edit {
            Edit::Cut(from, to) => ("cut", from, to),
            Edit::Link(from, to) => ("link", from, to),
        };
        Ok((kind, mesh.area(from)?.index(), mesh.area(to)?.index()))
    });
    edits.collect()
}

fn corners(area: Area) -> [f32; 8] {
    let quad = area.quad();
    [quad.nw.x, quad.nw.y, quad.nw.z, quad.se.x, quad.se.y, quad.se.z, quad.ne_z, quad.sw_z]
}
