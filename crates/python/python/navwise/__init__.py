"""Navigation for Source-engine bots: maps, replays and training environments.

Importing this registers the Gymnasium environments `navwise/Reach-v0` and `navwise/Match-v0`.
"""

import gymnasium

from ._env import Env, ParallelEnv
from ._map import Map, Nest, Path
from ._native import VERSION, Error
from ._replay import Replay, load_replay

__all__ = [
    "Env",
    "Error",
    "Map",
    "Nest",
    "ParallelEnv",
    "Path",
    "Replay",
    "load_replay",
    "parallel_env",
]
__version__ = VERSION

#: The name by which PettingZoo's users make an environment.
parallel_env = ParallelEnv

gymnasium.register("navwise/Reach-v0", "navwise:Env", kwargs={"task": "reach"})
gymnasium.register("navwise/Match-v0", "navwise:Env", kwargs={"task": "match"})
