//! The simulator's environment, together with the map and the arena that it borrows.

use std::path::PathBuf;
use std::sync::Arc;

use navwise_maps::Solids;
use navwise_sim::{Action, Arena, EnvOptions, REWARD_PARTS, Task};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use self_cell::self_cell;

use crate::guard::{Result, floats, guard};
use crate::map::{Map, Source};

self_cell!(
    struct OwnedArena {
        owner: Arc<Source>,
        #[covariant]
        dependent: Arena,
    }
);

type SimEnv<'a> = navwise_sim::Env<'a>;

self_cell!(
    struct OwnedEnv {
        owner: OwnedArena,
        #[not_covariant]
        dependent: SimEnv,
    }
);

/// The reward and its parts; terminated, truncated and success.
type OutcomeRow = (f64, [f32; REWARD_PARTS.len()], bool, bool, bool);

#[pyclass(module = "navwise._native")]
pub(crate) struct Env {
    cell: OwnedEnv,
    options: EnvOptions,
}

#[pymethods]
impl Env {
    #[new]
    fn new(
        py: Python<'_>,
        map: &Map,
        task: &str,
        players: (usize, usize, Option<usize>),
        seconds: Option<f32>,
        weights: Vec<(String, f32)>,
    ) -> PyResult<Self> {
        let source = Arc::clone(&map.source);
        guard(py, || {
            let mut options = EnvOptions::new(match task {
                "reach" => Task::Reach,
                "match" => Task::Match,
                _ => return Err(format!("there is no task {task:?}; the tasks are reach and match").into()),
            });
            options.set_players(players.0, players.1, players.2);
            options.seconds = seconds.unwrap_or(options.seconds);
            weights.iter().try_for_each(|(part, weight)| options.set_weight(part, *weight))?;
            source.apply_settings(&mut options.settings)?;
            let solids = source.files.as_ref().map(|(files, game)| Solids::load(files, game)).transpose()?;
            let arena = OwnedArena::try_new(source, |source| {
                match (Arena::new(&source.stage.state), solids.flatten()) {
                    (Ok(arena), Some(solids)) => Ok(arena.with_walls(solids)),
                    (arena, _) => {
                        arena.map_err(|error| format!("{}: {error}", source.stage.state.map().mesh_source))
                    }
                }
            })?;
            let cell =
                OwnedEnv::try_new(arena, |arena| SimEnv::new(arena.borrow_dependent(), options.clone()))?;
            Ok(Self { cell, options })
        })
    }

    fn agents(&self) -> Vec<String> {
        (0..self.options.agents()).map(|agent| self.options.agent_name(agent)).collect()
    }

    fn columns(&self) -> Vec<String> {
        self.options.settings.observe.schema().columns().map(|column| column.name()).collect()
    }

    fn frame_rate(&self) -> f32 {
        self.options.settings.observe.frame_rate
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: u64) -> PyResult<Bound<'py, PyByteArray>> {
        floats(py, &self.run(py, |env| Ok(env.reset(seed).and_then(|()| env.observations())?.to_vec()))?)
    }

    /// An action is seven controls, six relative numbers, or `None` for the follower.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: Vec<Option<Vec<f64>>>,
    ) -> PyResult<(Bound<'py, PyByteArray>, Vec<OutcomeRow>)> {
        let (observations, outcomes) = self.run(py, |env| {
            let actions = actions.iter().map(|numbers| match numbers.as_deref() {
                None => Ok(Action::Follower),
                Some(numbers) => numbers
                    .try_into()
                    .map(Action::Controls)
                    .or_else(|_| numbers.try_into().map(Action::Relative)),
            });
            env.step(&actions.collect::<std::result::Result<Vec<_>, _>>()?)?;
            let rows = env.outcomes()?.map(|outcome| {
                (
                    outcome.rewards.total(),
                    outcome.rewards.0,
                    outcome.terminated,
                    outcome.truncated,
                    outcome.success,
                )
            });
            Ok((env.observations()?.to_vec(), rows.collect()))
        })?;
        Ok((floats(py, &observations)?, outcomes))
    }

    fn picture<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        Ok(PyByteArray::new(py, &self.run(py, |env| Ok(env.picture()?))?))
    }

    fn start_recording(&mut self, py: Python<'_>, folder: PathBuf) -> PyResult<()> {
        self.run(py, |env| Ok(env.start_recording(&folder)?))
    }

    fn stop_recording(&mut self, py: Python<'_>) -> PyResult<()> {
        self.run(py, |env| Ok(env.stop_recording()?))
    }
}

impl Env {
    fn run<T: Send>(
        &mut self,
        py: Python<'_>,
        work: impl FnOnce(&mut SimEnv<'_>) -> Result<T> + Send,
    ) -> PyResult<T> {
        guard(py, || self.cell.with_dependent_mut(|_, env| work(env)))
    }
}
