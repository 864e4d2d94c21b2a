"""The simulator as a PettingZoo and a Gymnasium environment."""

import os
from collections.abc import Mapping
from typing import Any, Literal

import gymnasium
import numpy as np
import pettingzoo
from gymnasium.spaces import Box
from gymnasium.utils import seeding
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._map import File, Floats, Map, Settings
from ._native import Error

Info = dict[str, Any]
Action = ArrayLike | None

_ACTION_BOUNDS = {
    "controls": ([-450, -450, -450, -89, -180, -180, 0], [450, 450, 450, 89, 180, 180, 65535]),
    "relative": ([-1] * 6, [1] * 6),
}
_LARGEST = float(np.finfo(np.float32).max)


class ParallelEnv(pettingzoo.ParallelEnv[str, Floats, Action]):  # type: ignore[misc]
    """Agents that all act at once, among built-in bots.

    - `map_path`: a map's file or a `Map`. With none it is the demo map.
    - `task`: "reach" the bomb from a random place, or play a round of the "match".
    - `blue`, `red`: the number of agents on each team.
    - `bots`: the number of built-in bots. By default none in "reach", and in "match" enough for
      12 players.
    - `actions`: "controls" are a replay's seven. "relative" are six numbers from -1 to 1: forward,
      side, turn, jump, crouch and attack. The action `None` lets Navwise's follower play a step.
    - `rewards`: the weights of those parts that are not to have their default.
    - `seconds`: the game time after which an episode is truncated.
    - `settings`: the keys of navwise.cfg.
    - `record`: a folder for replays, one for each episode. `close` finishes them.
    """

    metadata: Info = {"name": "navwise_v0", "render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(
        self,
        map_path: File | Map | None = None,
        *,
        task: Literal["reach", "match"] = "reach",
        blue: int = 1,
        red: int = 0,
        bots: int | None = None,
        actions: Literal["controls", "relative"] = "controls",
        rewards: Mapping[str, float] | None = None,
        seconds: float | None = None,
        settings: Settings | None = None,
        record: File | None = None,
        render_mode: Literal["rgb_array"] | None = None,
    ) -> None:
        if actions not in _ACTION_BOUNDS:
            raise Error(f'actions must be "controls" or "relative", not {actions!r}')
        if render_mode not in (None, "rgb_array"):
            raise Error(f'render_mode must be None or "rgb_array", not {render_mode!r}')
        if min(blue, red, bots or 0) < 0:
            raise Error("blue, red and bots must not be negative")
        if isinstance(map_path, Map) and settings:
            raise Error("a Map has its own settings: give them to it, and not to the environment")
        self.map = map_path if isinstance(map_path, Map) else Map(map_path, settings=settings)
        self.render_mode = render_mode
        self._options = (task, (blue, red, bots), seconds, list((rewards or {}).items()))
        self._folder = None if record is None else os.path.abspath(record)
        self._random = seeding.np_random()[0]
        # The episode's seed and actions, from which a pickled copy plays it again.
        self._seed: int | None = None
        self._history: list[list[list[float] | None]] = []
        self._open()

        #: The name of each value in an observation.
        self.columns: list[str] = self._native.columns()
        self.metadata = {**self.metadata, "render_fps": self._native.frame_rate()}
        self.possible_agents: list[str] = self._native.agents()
        self.agents: list[str] = []
        low, high = (np.array(bound, np.float32) for bound in _ACTION_BOUNDS[actions])
        self._action_shape = low.shape
        self.action_spaces = {agent: Box(low, high) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: Box(-_LARGEST, _LARGEST, (len(self.columns),)) for agent in self.possible_agents
        }

    def _open(self) -> None:
        self._native = _native.Env(self.map._native, *self._options)
        if self._seed is not None:
            self._native.reset(self._seed)
            for actions in self._history:
                self._native.step(actions)
        if self._folder is not None:
            self._native.start_recording(self._folder)

    def __getstate__(self) -> Info:
        return {name: value for name, value in vars(self).items() if name != "_native"}

    def __setstate__(self, state: Info) -> None:
        self.__dict__.update(state, _history=list(state["_history"]))
        self._open()

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Floats], dict[str, Info]]:
        """Starts an episode. A seed decides it, and all later ones that are given no seed."""
        if seed is not None:
            self._random = seeding.np_random(int(seed))[0]
        self._seed, self._history = int(self._random.integers(2**63)), []
        rows = self._rows(self._native.reset(self._seed))
        self.agents = list(self.possible_agents)
        return dict(zip(self.agents, rows, strict=True)), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, Action]
    ) -> tuple[
        dict[str, Floats], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
    ]:
        """Plays one frame. Each info has the reward's parts as "rewards", and "is_success"."""
        if unknown := actions.keys() - self.action_spaces.keys():
            raise Error(f"there is no agent {unknown.pop()!r}; there are {self.possible_agents}")
        playing = set(self.agents)
        numbers = [
            self._numbers(agent, actions) if agent in playing else None
            for agent in self.possible_agents
        ]
        data, outcomes = self._native.step(numbers)
        self._history.append(numbers)

        observations, rewards, terminated, truncated, infos = {}, {}, {}, {}, {}
        for agent, row, outcome in zip(
            self.possible_agents, self._rows(data), outcomes, strict=True
        ):
            if agent in playing:
                observations[agent] = row
                rewards[agent], parts, terminated[agent], truncated[agent], success = outcome
                named = dict(zip(_native.REWARD_PARTS, parts, strict=True))
                infos[agent] = {"rewards": named, "is_success": success}
        self.agents = [a for a in self.agents if not (terminated[a] or truncated[a])]
        return observations, rewards, terminated, truncated, infos

    def _rows(self, data: bytearray) -> Floats:
        return np.frombuffer(data, np.float32).reshape(-1, len(self.columns))

    def _numbers(self, agent: str, actions: Mapping[str, Action]) -> list[float] | None:
        if agent not in actions:
            raise Error(f"there is no action for {agent}")
        if actions[agent] is None:
            return None
        try:
            action = np.asarray(actions[agent], np.float64)
        except (TypeError, ValueError) as error:
            raise Error(f"the action of {agent} is no array of numbers: {error}") from error
        if action.shape != self._action_shape:
            shapes = f"the shape {action.shape}, but needs {self._action_shape}"
            raise Error(f"the action of {agent} has {shapes}")
        numbers: list[float] = action.tolist()
        return numbers

    def render(self) -> NDArray[np.uint8] | None:
        """The latest frame from above, as rows of RGB pixels, if `render_mode` is "rgb_array"."""
        if self.render_mode is None:
            return None
        size = _native.PICTURE_SIZE
        return np.frombuffer(self._native.picture(), np.uint8).reshape(size, size, 3)

    def close(self) -> None:
        """Ends the recording, and waits until it is written."""
        self._folder = None
        self._native.stop_recording()


class Env(gymnasium.Env[Floats, Action]):
    """One agent among built-in bots. The options are `ParallelEnv`'s, with `team` for its side."""

    metadata: Info = {"render_modes": ["rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        map_path: File | Map | None = None,
        *,
        team: Literal["blue", "red"] = "blue",
        **options: Any,
    ) -> None:
        if team not in ("blue", "red"):
            raise Error(f'team must be "blue" or "red", not {team!r}')
        self._env = ParallelEnv(
            map_path, blue=int(team == "blue"), red=int(team == "red"), **options
        )
        [self._agent] = self._env.possible_agents
        self.map, self.columns = self._env.map, self._env.columns
        self.observation_space = self._env.observation_space(self._agent)
        self.action_space = self._env.action_space(self._agent)
        self.render_mode = self._env.render_mode
        self.metadata = {**self.metadata, "render_fps": self._env.metadata["render_fps"]}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._env._random = self.np_random
        observations, infos = self._env.reset()
        return observations[self._agent], infos[self._agent]

    def step(self, action: Action) -> tuple[Floats, float, bool, bool, Info]:
        agent = self._agent
        observations, rewards, terminated, truncated, infos = self._env.step({agent: action})
        return (
            observations[agent],
            rewards[agent],
            terminated[agent],
            truncated[agent],
            infos[agent],
        )

    def render(self) -> Any:
        return self._env.render()

    def close(self) -> None:
        self._env.close()
