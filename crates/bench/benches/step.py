"""Times a step of a match with 12 bots from Python, beside the same step in Rust.

step.py COMMAND...: the command runs step.rs. The package must be installed.
"""

import math
import subprocess
import sys
import time
from pathlib import Path

import navwise
import numpy as np

DECOY = Path(__file__).resolve().parents[4] / "shared/maps/mvm/mvm_decoy/mvm_decoy.vmf"
STEPS, ROUNDS = 300, 7


def compare(command: list[str], path: Path | None, agents: int) -> tuple[float, float]:
    """The least CPU seconds of a step in Rust and in Python, which take turns at one episode."""
    env = navwise.parallel_env(
        path, task="match", blue=(agents + 1) // 2, red=agents // 2, actions="relative"
    )
    actions = dict.fromkeys(env.possible_agents, np.array([1, 0, 0.125, 0, 0, 1], np.float32))
    rust = python = math.inf
    for _ in range(ROUNDS):
        env.reset(seed=1)
        for _ in range(10):
            env.step(actions)
        start = time.thread_time()
        for _ in range(STEPS):
            observations = env.step(actions)[0]
        python = min(python, (time.thread_time() - start) / STEPS)
        arguments = [str(value) for value in (agents, STEPS, env._seed, path) if value is not None]
        seconds, total = map(float, subprocess.check_output(command + arguments).split())
        rust = min(rust, seconds)
        if not math.isclose(total, np.sum(list(observations.values()), dtype=np.float64)):
            sys.exit("Rust and Python did not play the same episode")
    return rust, python


def main() -> None:
    print("A step with 12 bots   agents   Rust, us   Python, us   ratio")
    for path in [None, DECOY] if DECOY.exists() else [None]:
        for agents in (1, 12):
            rust, python = compare(sys.argv[1:], path, agents)
            name = path.stem if path else "mvm_demo"
            print(f"{name:20}{agents:8}{rust * 1e6:11.1f}{python * 1e6:13.1f}{python / rust:8.2f}")


if __name__ == "__main__":
    main()
