//! A loaded map, and the questions that need no match.

use std::path::PathBuf;
use std::sync::Arc;

use navwise_core::tactics::{Bot, PathEnd, PathRequest};
use navwise_core::{AreaId, Bomb, Direction, Engineer, Metric, Settings, Team, Vec3, World};
use navwise_maps::{Choice, GameDirs, MapFiles, Stage};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::guard::{Result, floats, guard};

type Point = [f32; 3];
/// Name, position, verdict, whether it may be picked, and the reason.
type NestRow = (String, Point, &'static str, bool, String);
/// Whether it is complete, its length, its areas, and each waypoint with how it is left.
type PathRow = (bool, f32, Vec<u32>, Vec<(Point, &'static str)>);

/// A map in one stage, with the files that its solids are read from.
pub(crate) struct Source {
    pub(crate) stage: Stage,
    pub(crate) files: Option<(MapFiles, GameDirs)>,
    /// Each key with its value, as in a settings file.
    settings: Vec<(String, String)>,
}

impl Source {
    pub(crate) fn apply_settings(&self, settings: &mut Settings) -> Result<()> {
        Ok(self.settings.iter().try_for_each(|(key, value)| settings.set(key, value))?)
    }
}

#[pyclass(module = "navwise._native")]
pub(crate) struct Map {
    pub(crate) source: Arc<Source>,
    world: World,
}

#[pymethods]
impl Map {
    #[new]
    fn new(
        py: Python<'_>,
        path: Option<PathBuf>,
        game_dirs: Vec<PathBuf>,
        hatch: Option<Point>,
        stage: Option<String>,
        fire: Vec<String>,
        settings: Vec<(String, String)>,
    ) -> PyResult<Self> {
        guard(py, || {
            let game = GameDirs::open(&game_dirs)?;
            let files = path.map(|path| (MapFiles::new(path), game));
            let mut map = match &files {
                Some((files, game)) => navwise_maps::Map::load(files, game)?,
                None => navwise_maps::demo().build("mvm_demo")?,
            };
            map.hatch = hatch.map(Vec3::from);
            let stage = map.first_stage(None, &Choice { stage, inputs: fire, ..Choice::default() })?;
            let (source, mut settings) = (Source { stage, files, settings }, Settings::default());
            source.apply_settings(&mut settings)?;
            Ok(Self { world: source.stage.state.world(&settings)?, source: Arc::new(source) })
        })
    }

    fn name(&self) -> &str {
        &self.source.stage.state.map().name
    }

    fn stage(&self) -> &str {
        &self.source.stage.name
    }

    fn hatch(&self) -> Option<Point> {
        self.world.hatch().map(Point::from)
    }

    fn area_ids(&self) -> Vec<u32> {
        self.world.mesh().areas().map(|area| area.id().0).collect()
    }

    fn corners<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let corners = self.world.mesh().areas().flat_map(|area| area.quad().corners());
        floats(py, &corners.flat_map(Point::from).collect::<Vec<_>>())
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        to: Option<Point>,
        metric: &str,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let distances = guard(py, || {
            let (metric, ids) = (metric.parse::<Metric>()?, self.world.mesh().areas().map(|area| area.id()));
            let Some(to) = to else {
                self.need_hatch()?;
                return ids.map(|id| Ok(self.world.distance(id, metric)?.unwrap_or(f32::INFINITY))).collect();
            };
            if metric != Metric::Route {
                return Err("the stock metric only measures the way to the hatch".into());
            }
            let field = self.world.travel_distances(&[self.area_at(to)?], Direction::To, Some(Team::Blue))?;
            Ok(ids.map(|id| field.get(id).unwrap_or(f32::INFINITY)).collect::<Vec<_>>())
        })?;
        floats(py, &distances)
    }

    fn nests(&mut self, py: Python<'_>, bomb: Point, engineer: &str) -> PyResult<Vec<NestRow>> {
        guard(py, || {
            let engineer = self.ask_as(engineer, bomb)?;
            let nests = self.world.nests().iter().zip(self.world.nest_reports(engineer)?).enumerate();
            let rows = nests.map(|(index, (nest, report))| {
                let reason = self.world.explain_nest(index, engineer)?;
                Ok((nest.name.clone(), nest.origin.into(), report.verdict.name(), report.candidate, reason))
            });
            rows.collect()
        })
    }

    fn pick_nest(
        &mut self,
        py: Python<'_>,
        bomb: Point,
        engineer: &str,
        seed: u64,
    ) -> PyResult<Option<usize>> {
        guard(py, || {
            let engineer = self.ask_as(engineer, bomb)?;
            self.world.set_seed(seed);
            Ok(self.world.pick_nest(engineer)?.ok())
        })
    }

    fn path(&mut self, py: Python<'_>, start: Point, goal: Point) -> PyResult<PathRow> {
        guard(py, || {
            self.area_at(start).and(self.area_at(goal))?;
            let path =
                self.world.find_path(&Bot::at(Vec3::from(start)), &PathRequest::to(Vec3::from(goal)))?;
            let waypoints = path.waypoints.iter().map(|point| (point.position.into(), point.leave_by.name()));
            let areas = path.areas.iter().map(|area| area.0).collect();
            Ok((path.end == PathEnd::Complete, path.length, areas, waypoints.collect()))
        })
    }
}

impl Map {
    fn area_at(&self, point: Point) -> Result<AreaId> {
        Ok(self
            .world
            .area_at(point.into())?
            .ok_or_else(|| format!("{point:?} is off the mesh of {}", self.name()))?)
    }

    fn need_hatch(&self) -> Result<()> {
        let missing = || format!("{} has no hatch on its mesh; give one with hatch=(x, y, z)", self.name());
        Ok(self.world.hatch_area().map(drop).ok_or_else(missing)?)
    }

    fn ask_as(&mut self, engineer: &str, bomb: Point) -> Result<Engineer> {
        self.need_hatch()?;
        self.area_at(bomb)?;
        self.world.set_bombs(&[Bomb::at(bomb.into())])?;
        Ok(engineer.parse()?)
    }
}
