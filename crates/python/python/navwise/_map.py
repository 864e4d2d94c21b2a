"""Maps: their areas, distances, nests and paths."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

Floats = NDArray[np.float32]
File = str | os.PathLike[str]
Settings = Mapping[str, str | float | bool]
Engineer = Literal["teleport", "walk", "teleported"]


@dataclass(frozen=True)
class Nest:
    """An engineer nest, as an engineer sees it for one position of the bomb."""

    name: str
    position: tuple[float, ...]
    #: Such as "free", "behind" or "too_close".
    verdict: str
    #: Whether the pick could be this nest.
    candidate: bool
    #: The verdict, explained in a sentence.
    reason: str


@dataclass(frozen=True, eq=False)
class Path:
    """The cheapest way to a goal, or as near to it as one can get."""

    complete: bool
    length: float
    area_ids: NDArray[np.uint32]
    #: A row of x, y and z for each.
    waypoints: Floats
    #: How each waypoint is left: "walk", "jump", "drop" or "climb".
    moves: list[str]


def _point(value: ArrayLike) -> list[float]:
    point = np.asarray(value, np.float64)
    if point.shape != (3,):
        raise _native.Error(f"a position is x, y and z, but this has the shape {point.shape}")
    return [float(part) for part in point]


class Map:
    """A navigation mesh with its entities.

    `path` is a .bsp, .vmf or .nav file, whose other half is sought beside it and in `game_dirs`.
    With no path this is the demo map. `hatch` stands in for the map's capture zone. The map is in
    its first stage, as a wave starts, unless `stage` names another or is "stored". `fire` then
    sends these inputs, as the program's --fire does. `settings` has the keys of navwise.cfg.
    """

    def __init__(
        self,
        path: File | None = None,
        *,
        game_dirs: Sequence[File] = (),
        hatch: ArrayLike | None = None,
        stage: str | None = None,
        fire: Sequence[str] = (),
        settings: Settings | None = None,
    ) -> None:
        if isinstance(game_dirs, str) or isinstance(fire, str):
            raise _native.Error("game_dirs and fire are lists, not single strings")
        # A copy that is unpickled in another working directory must find the same files.
        is_file = path is not None and os.path.exists(path)
        self._load(
            None if path is None else os.path.abspath(path) if is_file else os.fspath(path),
            [os.path.abspath(folder) for folder in game_dirs],
            None if hatch is None else _point(hatch),
            stage,
            list(fire),
            [(key, _text(value)) for key, value in (settings or {}).items()],
        )

    def _load(self, *arguments: Any) -> None:
        self._arguments = arguments
        self._native = _native.Map(*arguments)
        hatch = self._native.hatch()
        self.name: str = self._native.name()
        #: The name of the stage that the map is in, such as "wave start".
        self.stage: str = self._native.stage()
        self.hatch: Floats | None = None if hatch is None else np.array(hatch, np.float32)
        #: The id of each area in the .nav file. All arrays of areas are in this order.
        self.area_ids: NDArray[np.uint32] = np.array(self._native.area_ids(), np.uint32)
        #: For each area, its north-west, north-east, south-east and south-west corner.
        self.corners: Floats = np.frombuffer(self._native.corners(), np.float32).reshape(-1, 4, 3)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._arguments

    def __setstate__(self, arguments: tuple[Any, ...]) -> None:
        self._load(*arguments)

    def distances(
        self, to: ArrayLike | None = None, metric: Literal["route", "stock"] = "route"
    ) -> Floats:
        """Each area's distance to the hatch, or to the position `to`; inf where there is no way."""
        target = None if to is None else _point(to)
        return np.frombuffer(self._native.distances(target, metric), np.float32)

    def nests(self, bomb: ArrayLike, engineer: Engineer = "teleport") -> list[Nest]:
        """Every nest's verdict while the bomb is at this position."""
        rows = self._native.nests(_point(bomb), engineer)
        return [Nest(row[0], tuple(row[1]), *row[2:]) for row in rows]

    def pick_nest(
        self, bomb: ArrayLike, engineer: Engineer = "teleport", seed: int = 0
    ) -> Nest | None:
        """The nest that an engineer gets. If it gets none, `nests` says why."""
        index = self._native.pick_nest(_point(bomb), engineer, seed)
        return None if index is None else self.nests(bomb, engineer)[index]

    def path(self, start: ArrayLike, goal: ArrayLike) -> Path:
        """The cheapest path between two positions."""
        complete, length, areas, waypoints = self._native.path(_point(start), _point(goal))
        points = np.array([point for point, _ in waypoints], np.float32).reshape(-1, 3)
        moves = [move for _, move in waypoints]
        return Path(complete, length, np.array(areas, np.uint32), points, moves)


def _text(value: str | float | bool) -> str:
    return str(int(value) if isinstance(value, bool) else value)
