"""Records Navwise's follower, imitates it, scores the model, and writes weights for a server.

    python train_bot.py mvm_decoy.bsp --test mvm_coaltown.bsp

With no map it uses the demo map. The weights are for the plugin drive_by_model.sp.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import navwise
import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
#: Takes an observation by column name, and gives the outputs, or None for the follower's action.
Policy = Callable[[dict[str, float]], Numbers | None]

# Any column of `navwise schema` may be added: the plugin goes by name.
INPUTS = [
    "bias",
    "objective_way_angle",
    "objective_way_jump",
    "objective_way_crouch",
]
OUTPUTS = ["wish_forward", "wish_side", "turn", "jump", "crouch"]
IN_JUMP, IN_DUCK = 2, 4
#: An output above this presses its button, here and in the plugin.
PRESSED = 0.25
#: The share of the recorded frames in which the teacher looks away.
DISTRACTED = 0.1


@dataclass
class Model:
    """A linear model. It holds only under the schema and the frame rate that it was recorded with."""

    weights: Numbers
    schema: int
    frame_rate: float

    def __call__(self, seen: dict[str, float]) -> Numbers:
        inputs: Numbers = np.array([1.0] + [seen[name] for name in INPUTS[1:]])
        return inputs @ self.weights

    def save(self, path: Path) -> None:
        lines = [f"schema {self.schema}", f"frame_rate {self.frame_rate:g}"]
        for name, row in zip(INPUTS, self.weights, strict=True):
            lines.append(" ".join([name, *(f"{weight:.9f}" for weight in row)]))
        path.write_text("\n".join(lines) + "\n")


def follower(seen: dict[str, float]) -> None:
    return None


def distracted_follower(seed: int) -> Policy:
    """The teacher: the follower, which now and then is made to look somewhere else for a frame.

    Left alone it nearly always faces its way, and its recording would not show how to turn back.
    """
    random = np.random.default_rng(seed)

    def policy(seen: dict[str, float]) -> Numbers | None:
        if random.random() >= DISTRACTED:
            return None
        return np.array([0, 0, random.uniform(-180, 180), 0, 0])

    return policy


def straight(seen: dict[str, float]) -> Numbers:
    """The baseline: faces the bomb and runs."""
    x, y = (seen[f"objective_position_{axis}"] - seen[f"self_position_{axis}"] for axis in "xy")
    return np.array([450, 0, np.degrees(np.arctan2(y, x)) - seen["self_rotation_yaw"], 0, 0])


def controls(outputs: Numbers, yaw: float) -> list[float]:
    forward, side, turn, jump, crouch = outputs
    buttons = IN_JUMP * (jump > PRESSED) + IN_DUCK * (crouch > PRESSED)
    return [forward, side, 0, 0, yaw + turn, 0, buttons]


def play(env: navwise.Env, policy: Policy, seeds: range) -> int:
    """Plays an episode for each seed, and counts those in which the bot reaches the bomb."""
    arrivals = 0
    for seed in seeds:
        observation, info = env.reset(seed=seed)
        done = False
        while not done:
            seen = dict(zip(env.columns, observation.tolist(), strict=True))
            outputs = policy(seen)
            action = None if outputs is None else controls(outputs, seen["self_rotation_yaw"])
            observation, _, terminated, truncated, info = env.step(action)
            done = terminated or truncated
        arrivals += info["is_success"]
    return arrivals


def examples(replay: navwise.Replay) -> Numbers:
    """For each frame of a living player with a way: whether a person played, inputs and outputs."""
    frames, schema = replay.frames, replay.description["schema"]
    if schema["version"] < 2 or schema["scaled"]:
        sys.exit(
            "the replays must be recorded with observation_schema 2 and scale_observations off"
        )
    frames = frames[(frames["objective_way_found"] == 1) & (frames["context_round_ended"] == 0)]
    inputs = [np.ones(len(frames))] + [frames[name] for name in INPUTS[1:]]
    turn = (frames["view_yaw"] - frames["self_rotation_yaw"] + 180) % 360 - 180
    buttons = [frames["buttons"] & button != 0 for button in (IN_JUMP, IN_DUCK)]
    outputs = [frames["wish_forward"], frames["wish_side"], turn, *buttons]
    return np.column_stack([frames["human"], *inputs, *outputs]).astype(np.float64)


def fit(inputs: Numbers, output: Numbers) -> Numbers:
    """Huber regression, by reweighted least squares.

    A teacher sometimes takes another route than the observation's way, or wriggles out of a corner.
    Plain least squares would give those few frames with their large turns too much weight.
    """
    trust = np.ones(len(output))
    for _ in range(20):
        weights = np.linalg.lstsq(inputs * trust[:, None], output * trust)[0]
        trust = 1 / np.sqrt(np.maximum(np.abs(inputs @ weights - output), 1))
    return weights.astype(np.float64)


def imitate(folder: Path) -> Model:
    """Fits the people in a folder's replays, or the bots if there are none."""
    tables, kinds = [], set()
    for path in sorted(folder.glob("*.json")):
        replay = navwise.load_replay(path)
        tables.append(examples(replay))
        kinds.add((replay.description["schema"]["version"], replay.description["frame_rate"]))
    if len(kinds) != 1:
        sys.exit(
            f"{folder} must hold replays of one schema and frame rate, but has {sorted(kinds)}"
        )
    table = np.concatenate(tables)
    table = table[table[:, 0] == table[:, 0].max(initial=0), 1:]
    if len(table) < 10 * len(INPUTS):
        sys.exit(f"{len(table)} frames of living players with a way to the bomb are too few")
    print(f"Fitted to {len(table)} frames.")
    inputs, outputs = table[:, : len(INPUTS)], table[:, len(INPUTS) :]
    return Model(np.column_stack([fit(inputs, output) for output in outputs.T]), *kinds.pop())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("map", nargs="?", help="the map to record on")
    parser.add_argument("--test", metavar="MAP", help="the map to score on, if it is another")
    parser.add_argument("--replays", type=Path, help="imitate this folder instead of recording")
    parser.add_argument("--episodes", type=int, default=200, help="how many to record")
    parser.add_argument("--tries", type=int, default=100, help="how many to score")
    parser.add_argument("--out", type=Path, default=Path("navwise_model.txt"))
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        if not args.replays:
            with navwise.Env(args.map, record=folder) as env:
                play(env, distracted_follower(1), range(args.tries, args.tries + args.episodes))
        model = imitate(args.replays or Path(folder))
    model.save(args.out)
    print(f"Wrote {args.out}.")

    env = navwise.Env(args.test or args.map, settings={"frame_rate": model.frame_rate})
    print(f"Tries out of {args.tries} that reach the bomb on {env.map.name}:")
    policies: dict[str, Policy] = {"model": model, "straight": straight, "follower": follower}
    for name, policy in policies.items():
        print(f"  {name:9}{play(env, policy, range(args.tries)):4}")


if __name__ == "__main__":
    try:
        main()
    except (navwise.Error, OSError) as error:
        sys.exit(str(error))
