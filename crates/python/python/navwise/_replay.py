"""Replays, as one table each."""

import json
import os
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

_TYPES = {"time": "<f8", "bot": "<u4", "human": "<u4", "buttons": "<u4"}


@dataclass(frozen=True, eq=False)
class Replay:
    """One replay."""

    #: A row for each player in each frame, with named fields. `pandas.DataFrame` takes it as it is.
    frames: NDArray[np.void]
    #: What its JSON file says.
    description: dict[str, Any]


def load_replay(path: str | os.PathLike[str]) -> Replay:
    """Reads the replay that a file belongs to, joins its slot files and adds the derived features.

    Values are as recorded: scaled if `description["schema"]["scaled"]` is true.
    """
    description, names, rows = _native.read_replay(os.fspath(path))
    fields = np.dtype([(name, _TYPES.get(name, "<f4")) for name in names])
    return Replay(np.frombuffer(rows, fields), json.loads(description))
