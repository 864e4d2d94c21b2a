"""Written against the Python package of 0.2. Later releases must pass it unchanged.

mvm_row is a row of 40 squares of 100, from x = 0. The hatch is in the first and the robots' spawn
in the last. The nest "yard" is at x = 2050, and "gate", which `gate_relay` enables, at 3550.
"""

import pickle
from pathlib import Path

import gymnasium
import navwise
import numpy as np

HERE = Path(__file__).parent
ROW = HERE / "mvm_row.vmf"

row = navwise.Map(ROW, settings={"policy": "stock"})
assert row.name == "mvm_row" and row.corners.shape == (40, 4, 3)
assert row.distances().tolist() == [100 * (area - 1) for area in row.area_ids]
assert row.distances(to=(250, 50, 0))[0] == 200

# The yard is 1500 behind a bomb at 550, and 500 behind one at 1550, which is too close.
nest = row.pick_nest(bomb=(550, 50, 0))
assert nest and (nest.name, nest.verdict, nest.candidate) == ("yard", "free", True)
assert [each.verdict for each in row.nests((1550, 50, 0))] == ["too_close", "disabled"]
assert row.pick_nest((1550, 50, 0)) is None
nest = navwise.Map(ROW, fire=["gate_relay"]).pick_nest((1550, 50, 0), "teleport", seed=1)
assert nest and nest.position == (3550, 50, 0)

path = row.path((50, 50, 0), (350, 50, 0))
assert (path.complete, path.length, path.area_ids.tolist()) == (True, 300, [1, 2, 3, 4])
assert path.waypoints[-1].tolist() == [350, 50, 0] and set(path.moves) == {"walk"}

# program.c recorded this.
replay = navwise.load_replay(HERE / "replay.npy")
[frame] = replay.frames
assert replay.description["schema"]["version"] == 2
assert (frame["opponent0_in_sight"], frame["opponent3_in_sight"], frame["buttons"]) == (0, 1, 2)
assert frame["objective_way_distance"] == frame["derived_objective_distance"] == 400

# Running along the way reaches the bomb, for which the reward has a part.
env = navwise.Env(ROW, rewards={"arrival": 7})
observation, info = env.reset(seed=1)
terminated = truncated = False
while not (terminated or truncated):
    seen = dict(zip(env.columns, observation, strict=True))
    yaw = seen["self_rotation_yaw"] + seen["objective_way_angle"]
    observation, _, terminated, truncated, info = env.step([450, 0, 0, 0, yaw, 0, 0])
assert info["is_success"] and info["rewards"]["arrival"] == 7
for name in ("navwise/Reach-v0", "navwise/Match-v0"):
    assert gymnasium.make(name, actions="relative").action_space.shape == (6,)

match = navwise.parallel_env(task="match", blue=2, red=1, bots=0, render_mode="rgb_array")
assert match.reset(seed=1)[0]["red_0"].shape == (246,)
assert sorted(match.agents) == ["blue_0", "blue_1", "red_0"]
copy, actions = pickle.loads(pickle.dumps(match)), dict.fromkeys(match.agents)
assert np.array_equal(match.step(actions)[0]["blue_0"], copy.step(actions)[0]["blue_0"])
picture = match.render()
assert picture is not None and picture.shape == (512, 512, 3)
try:
    match.step({agent: [0] for agent in match.agents})
except navwise.Error:
    pass
else:
    raise AssertionError("an action of the wrong shape was taken")
