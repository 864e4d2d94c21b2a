//! Tracks, deaths and stucks from replays.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use navwise_core::text::bare_name;
use navwise_core::watch::IncidentKind;
use navwise_core::{Team, Vec3};
use navwise_store::replay::{Description, Replay, ReplayError, ReplayFrame, main_of};

use super::activity::{Activity, Track, area_under};
use crate::args::{Scene, file_name};
use crate::output;

/// A track gets a point each time its player has gone this far.
const POINT_SPACING: f32 = 64.0;
/// Farther than anyone walks between two frames: a teleport, which starts a new track.
const LEAP: f32 = 600.0;
/// Keeps the page small and quick. More would only blot the map out.
const MAX_POINTS: usize = 40_000;

/// Each path is a replay, or a folder in which those of other maps are passed over.
pub(crate) fn add(paths: &[PathBuf], scene: &Scene, activity: &mut Activity) -> Result<()> {
    let mut reader = Reader { scene, activity, points: 0, replays: BTreeSet::new(), simulated: false };
    for path in paths {
        if path.is_dir() {
            reader.read_folder(path)?;
            continue;
        }
        let replay = Replay::open(path)?;
        if !reader.is_of_this_map(&replay) {
            let (name, other) = (file_name(path), bare_name(&replay.description().map));
            reader.activity.warn(format!("{name} was recorded on {other}, not on {}.", scene.map.name));
        }
        reader.read(path, replay)?;
    }
    if !reader.replays.is_empty() {
        let model = if reader.simulated { ", simulated by a model and not played" } else { "" };
        let cut = if reader.points >= MAX_POINTS { "; only the first tracks are drawn" } else { "" };
        let remark = format!("Replays: {}{model}{cut}.", reader.replays.len());
        activity.remarks.push(remark);
    }
    Ok(())
}

struct Reader<'a> {
    scene: &'a Scene,
    activity: &'a mut Activity,
    points: usize,
    /// The main file of each that has been read.
    replays: BTreeSet<PathBuf>,
    simulated: bool,
}

/// A player who was alive in the last frame.
struct Walker {
    position: Vec3,
    /// The index of the track being drawn.
    track: Option<usize>,
}

impl Reader<'_> {
    fn is_of_this_map(&self, replay: &Replay) -> bool {
        navwise_maps::map_name(Path::new(&replay.description().map))
            .eq_ignore_ascii_case(&self.scene.map.name)
    }

    fn read_folder(&mut self, folder: &Path) -> Result<()> {
        let listing = folder.read_dir().with_context(|| format!("cannot list {}", folder.display()))?;
        let mut paths: Vec<_> = listing.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        paths.sort();
        let mut has_any = false;
        for path in paths {
            match Replay::open(&path) {
                Ok(replay) if self.is_of_this_map(&replay) => {
                    has_any = true;
                    self.read(&path, replay)?;
                }
                Ok(_) => {}
                Err(error) => output::note(format_args!("passed over: {error}")),
            }
        }
        ensure!(has_any, "{} holds no replay of {}", folder.display(), self.scene.map.name);
        Ok(())
    }

    fn read(&mut self, path: &Path, replay: Replay) -> Result<()> {
        let main = main_of(path)?;
        if !self.replays.insert(main.canonicalize().unwrap_or(main)) {
            return Ok(());
        }
        let description = replay.description().clone();
        let (dead, team, stucks) = (
            column(&description, "self_dead")?,
            column(&description, "self_team")?,
            column(&description, "nav_stucks")?,
        );
        let mut walkers = BTreeMap::<u32, Walker>::new();
        // A frame tells the round's count for its player's area, so each rise is put where it is first seen.
        let mut round_stucks = BTreeMap::<usize, u32>::new();
        let summary = replay.check_each(|frame| {
            let position = description.position(frame);
            let walker = walkers.remove(&frame.bot);
            if dead(frame) > 0 {
                if let Some(walker) = walker {
                    self.activity.add(IncidentKind::Death, walker.position, 1);
                }
                return Ok(());
            }
            if stucks(frame) > 0
                && let Some(area) = area_under(self.scene, position)
            {
                let count = round_stucks.entry(area).or_default();
                if stucks(frame) > *count {
                    self.activity.add(IncidentKind::Stuck, position, (stucks(frame) - *count).into());
                    *count = stucks(frame);
                }
            }
            let track = walker
                .filter(|walker| walker.position.distance(position) < LEAP)
                .and_then(|walker| walker.track);
            let track = self.extend(track, position, team(frame));
            walkers.insert(frame.bot, Walker { position, track });
            Ok::<(), ReplayError>(())
        })?;
        summary.damage.iter().for_each(output::note);
        self.simulated |= description.simulated;
        Ok(())
    }

    /// Adds a point to a track, or starts one, and returns the track.
    fn extend(&mut self, track: Option<usize>, position: Vec3, team: u32) -> Option<usize> {
        if self.points >= MAX_POINTS {
            return None;
        }
        let tracks = &mut self.activity.tracks;
        let track = track.unwrap_or_else(|| {
            tracks.push(Track {
                team: if team == Team::Red as u32 { "RED" } else { "BLU" },
                points: Vec::new(),
            });
            tracks.len() - 1
        });
        let points = &mut tracks[track].points;
        if points
            .last()
            .is_none_or(|last| Vec3::from(last.map(|value| value as f32)).distance(position) >= POINT_SPACING)
        {
            points.push(position.round().to_array().map(|value| value as i32));
            self.points += 1;
        }
        Some(track)
    }
}

/// Reads one column of whole numbers from a frame, with any scaling undone.
fn column(description: &Description, name: &str) -> Result<impl Fn(&ReplayFrame) -> u32 + use<>> {
    let columns = &description.schema.columns;
    let index = columns
        .iter()
        .position(|column| column.name == name)
        .with_context(|| format!("the replay has no column {name}"))?;
    let scale = if description.schema.scaled { columns[index].scale } else { 1.0 };
    Ok(move |frame: &ReplayFrame| {
        frame.observation.get(index).map_or(0, |value| (value * scale).round() as u32)
    })
}
