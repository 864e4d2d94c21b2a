"""Maps and replays."""

import json
import pickle
from pathlib import Path

import navwise
import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[3]
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.exists(), reason="needs ../shared")


@needs_shared
def test_distances_on_a_real_map_equal_the_independent_model():
    decoy = navwise.Map(SHARED / "maps/mvm/mvm_decoy/mvm_decoy.vmf", stage="stored")
    table = np.genfromtxt(SHARED / "expected/mvm_decoy.distances.tsv", delimiter="\t")
    rows = {row[0]: np.nan_to_num(row[1:], nan=np.inf) for row in table}
    found = np.column_stack([decoy.distances(metric="stock"), decoy.distances()])
    np.testing.assert_allclose(found, [rows[area] for area in decoy.area_ids], atol=0.5)


@needs_shared
def test_a_gated_map_starts_in_its_first_stage_and_picks_a_nest():
    file = SHARED / "maps/mvm/mvm_mannhattan/mvm_mannhattan.vmf"
    played, stored = navwise.Map(file), navwise.Map(file, stage="stored")
    assert played.stage != stored.stage
    assert played.pick_nest(played.hatch) and not stored.pick_nest(played.hatch)


def test_distances_and_paths_on_the_demo_maps_first_lane():
    demo = pickle.loads(pickle.dumps(navwise.Map()))
    centers = demo.corners.mean(axis=1)
    [start] = np.flatnonzero((centers == (128, 128, 0)).all(axis=1))
    assert demo.distances(to=(1152, 128, 0))[start] == 1024
    path = demo.path((128, 128, 0), (1152, 128, 0))
    assert (path.complete, path.length, path.moves) == (True, 1024, ["walk", "walk"])
    assert path.waypoints.tolist() == [[128, 128, 0], [1152, 128, 0]]
    assert (len(path.area_ids), path.area_ids[0]) == (5, demo.area_ids[start])
    assert np.array_equal(demo.distances(), demo.distances(to=demo.hatch))


def test_a_nest_pick_is_a_candidate_and_has_its_reason():
    demo = navwise.Map(settings={"policy": "lists", "min_distance": 0})
    # From the end of the first lane, only nest_gate and nest_yard are behind the bomb.
    bomb = (3712, 384, 0)
    nests = {nest.name: nest for nest in demo.nests(bomb)}
    assert {name for name, nest in nests.items() if nest.verdict == "free"} == {
        "nest_gate",
        "nest_yard",
    }
    assert (
        nests["nest_hatch"].verdict == "ahead" and "short of the band" in nests["nest_hatch"].reason
    )
    assert {demo.pick_nest(bomb, seed=seed) for seed in range(20)} == {
        nests["nest_gate"],
        nests["nest_yard"],
    }


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda demo: demo.path((0, 0), (0, 0, 0)), "a position is x, y and z"),
        (lambda demo: demo.distances(to=(0, np.nan, 0)), "not a finite number"),
        (lambda demo: demo.nests((1e5, 0, 0)), "off the mesh"),
        (lambda demo: demo.nests((0, 0, 0), "fly"), "not one of: teleport"),
        (lambda demo: navwise.Map(hatch=(1e5, 0, 0)).distances(), "no hatch on its mesh"),
        (lambda demo: navwise.load_replay("absent.npy"), "absent.npy"),
    ],
)
def test_a_bad_question_names_its_fault(call, cause):
    with pytest.raises(navwise.Error, match=cause):
        call(navwise.Map())


@pytest.mark.parametrize("scaled", [False, True])
def test_a_recording_holds_what_the_agent_saw_and_did(tmp_path, scaled):
    settings = {"teammate_slots": 21, "opponent_slots": 22, "scale_observations": scaled}
    action = [100, -50, 0, 5, 30, 0, 4]
    with navwise.Env(task="match", settings=settings, record=tmp_path, seconds=0.99) as env:
        for _ in range(2):
            env.reset(seed=1)
            env.step(action)
        seen = [env.reset(seed=2)[0]] + [env.step(action)[0] for _ in range(10)]
    *abandoned, path = sorted(tmp_path.glob("*.json"))
    assert [len(navwise.load_replay(each).frames) for each in abandoned] == [12, 12]
    replay = navwise.load_replay(path)
    assert replay.description == json.loads(path.read_text())
    assert (replay.description["schema"]["version"], replay.description["frame_rate"]) == (2, 10)
    # numpy must accept the header of each file by itself, too.
    assert {len(np.load(file)) for file in tmp_path.glob(f"{path.stem}*.npy")} == {11 * 12}

    frames = replay.frames[replay.frames["bot"] == 1]
    assert np.array_equal(np.column_stack([frames[name] for name in env.columns]), seen)
    assert list(frames[0])[-9:-2] == action
    x, y, z = (frames[f"objective_position_{a}"] - frames[f"self_position_{a}"] for a in "xyz")
    distance = np.sqrt(x**2 + y**2 + z**2) * (8192 / 16384 if scaled else 1)
    np.testing.assert_allclose(frames["derived_objective_distance"], distance, rtol=1e-5)


def test_a_replay_of_release_0_1_opens_with_its_derived_features():
    path = ROOT / "tests/compat/v0.1/replay.npy"
    replay, main = navwise.load_replay(path), np.load(path)
    frames, further = replay.frames, np.load(path.with_suffix(".slots1.npy"))
    for stored in (main, further):
        assert all(np.array_equal(frames[name], stored[name]) for name in stored.dtype.names)
    assert not replay.description["schema"]["scaled"]
    x, y = (frames[f"objective_position_{a}"] - frames[f"self_position_{a}"] for a in "xy")
    angle = np.where(
        (x != 0) | (y != 0), np.arctan2(y, x) - np.radians(frames["self_rotation_yaw"]), 0
    )
    np.testing.assert_allclose(
        np.exp(1j * frames["derived_objective_angle"]), np.exp(1j * angle), atol=1e-4
    )


def test_a_replay_that_was_cut_short_is_refused(tmp_path):
    for file in (ROOT / "tests/compat/v0.1").glob("replay.*"):
        data = file.read_bytes()
        (tmp_path / file.name).write_bytes(data[:-100] if file.name == "replay.npy" else data)
    with pytest.raises(navwise.Error, match="cut short.*--repair"):
        navwise.load_replay(tmp_path / "replay.npy")
