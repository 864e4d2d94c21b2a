"""Fits a linear model of the controls to a folder of replays, for the drive_by_model plugin.

    python train_controls.py REPLAYS navwise_model.txt

It learns from the people in the replays, or from the bots when there are none.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd

# Any column of `navwise schema` may be added: the plugin finds them by name.
INPUTS = ["bias", "derived_objective_angle", "derived_objective_distance", "self_on_ground"]
OUTPUTS = ["wish_forward", "wish_side", "turn"]


def load(folder: Path) -> pd.DataFrame:
    """The main files of all replays in a folder, in raw values and in the order of recording."""
    tables = []
    for path in sorted(folder.glob("*.npy")):
        if ".slots" not in path.name:
            table = pd.DataFrame(np.load(path, mmap_mode="r"))
            schema = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))["schema"]
            if schema["scaled"]:
                scales = {c["name"]: c["scale"] for c in schema["columns"] if c["name"] in table}
                table = table.mul([scales.get(name, 1) for name in table])
            tables.append(table)
    if not tables:
        sys.exit(f"there are no replays in {folder}")
    return pd.concat(tables, ignore_index=True)


def wrap(degrees: "pd.Series[float]") -> "pd.Series[float]":
    return (degrees + 180.0) % 360.0 - 180.0


def with_features(frames: pd.DataFrame) -> pd.DataFrame:
    """The frames that have an objective, with the derived features and the turn that followed."""
    frames = frames[frames.filter(like="objective_position").any(axis=1)]
    x, y, z = (frames[f"objective_position_{a}"] - frames[f"self_position_{a}"] for a in "xyz")
    angle = wrap(np.degrees(np.arctan2(y, x)) - frames["self_rotation_yaw"])
    added = {
        "bias": 1.0,
        "derived_objective_angle": np.radians(angle.where((x != 0) | (y != 0), 0.0)),
        "derived_objective_distance": np.sqrt(x**2 + y**2 + z**2),
        "turn": wrap(frames["view_yaw"] - frames["self_rotation_yaw"]),
    }
    return pd.concat([frames, pd.DataFrame(added)], axis=1)


def main(folder: Path, output: Path) -> None:
    frames = with_features(load(folder)).query("self_dead == 0")
    if frames["human"].any():
        frames = frames.query("human == 1")
    if len(frames) < 10 * len(INPUTS):
        sys.exit(f"{len(frames)} frames of living players with an objective are too few")
    inputs, outputs = frames[INPUTS].to_numpy(float), frames[OUTPUTS].to_numpy(float)

    # Neighbouring frames are nearly alike, so the test takes the last fifth and not a random one.
    split = len(frames) * 4 // 5
    weights = np.linalg.lstsq(inputs[:split], outputs[:split])[0]
    errors = np.abs(inputs[split:] @ weights - outputs[split:]).mean(axis=0)
    guesses = np.abs(outputs[:split].mean(axis=0) - outputs[split:]).mean(axis=0)
    print(f"fitted to {split} frames; mean error on the last {len(frames) - split}:")
    for name, error, guess in zip(OUTPUTS, errors, guesses, strict=True):
        print(f"  {name:12} {error:8.2f}  (guessing the mean: {guess:.2f})")
    table = pd.DataFrame(weights, index=INPUTS)
    table.to_csv(output, sep=" ", header=False, float_format="%.9f")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
