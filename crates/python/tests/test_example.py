"""The example from end to end, and the fake server beside the environment."""

import math
import re
import subprocess
import sys
from itertools import product

import navwise
import pytest
from driving import SCHEMA_2, start_driving
from fake_game.maps import CELL, LOWER, SWITCHBACK_HEIGHTS, spot, switchback
from fake_game.robots import Player
from harness import ROOT, Server
from test_recording import record, replays

MAPS = ROOT.parent / "shared/maps/mvm"


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "tf")
    yield server
    server.host.shut_down()
    assert not server.take_errors()


def train(folder, *arguments):
    """Runs the example, and gives each policy's score."""
    command = [sys.executable, ROOT / "examples/train_bot.py", *arguments]
    output = subprocess.check_output(command, cwd=folder, text=True)
    return {
        name: int(score) for name, score in re.findall(r"^  (\w+) +(\d+)$", output, re.MULTILINE)
    }


@pytest.mark.skipif(not MAPS.exists(), reason="needs ../shared")
def test_a_model_trained_on_decoy_reaches_the_bomb_on_coal_town(tmp_path):
    decoy, coaltown = (MAPS / name / f"{name}.vmf" for name in ("mvm_decoy", "mvm_coaltown"))
    scores = train(tmp_path, decoy, "--test", coaltown)
    assert scores["model"] >= 90 and scores["straight"] < 50


def test_the_example_fits_a_recording_made_with_the_default_settings(tmp_path):
    program = ["cargo", "run", "-q", "-p", "navwise-cli", "--"]
    simulate = ["simulate", tmp_path / "mvm_demo.vmf", "--bots", "4", "--rounds", "1"]
    for arguments in (["demo", "--write", tmp_path], [*simulate, "--record", tmp_path / "replays"]):
        subprocess.run([*program, *arguments], cwd=ROOT, check=True)
    assert "model" in train(tmp_path, "--replays", "replays", "--tries", "1")
    assert (tmp_path / "navwise_model.txt").read_text().startswith("schema 2\nframe_rate 10\n")


def test_the_examples_weights_steer_a_bot_round_a_wall_on_the_server(server, tmp_path):
    scores = train(tmp_path, "--episodes", "20", "--tries", "10")
    assert scores["model"] == 10 > scores["straight"]
    pupil, reply = start_driving(server, (tmp_path / "navwise_model.txt").read_bytes(), SCHEMA_2)
    assert "drives client" in reply
    # The bomb is straight across the empty middle of the map, and the way leads over the ledge.
    server.bomb().origin = bomb = spot(13, LOWER)
    client = pupil.client
    for _ in range(200):
        server.run(0.1)
        # The fake server has no walls and no gravity, so leaving the floor fails the test here.
        x, y, _ = client.origin
        cell = (math.floor(x / CELL), math.floor(y / CELL))
        assert cell in SWITCHBACK_HEIGHTS
        client.origin = (x, y, SWITCHBACK_HEIGHTS[cell])
        if math.dist(client.origin, bomb) < 64:
            return
    pytest.fail(f"the bot ended at {client.origin}")


def test_the_server_and_python_give_the_same_values_for_the_same_state(server, tmp_path):
    level = switchback()
    server.start(level, SCHEMA_2)
    (tmp_path / "level.nav").write_bytes(level.nav)
    env = navwise.parallel_env(
        navwise.Map(tmp_path / "level.nav", hatch=server.hatch.center), blue=3
    )
    robots = {agent: server.spawn_robot(Player, spot(1, LOWER)) for agent in env.possible_agents}
    record(server, "start")
    expected = {}
    for seed in range(12):
        env.reset(seed=seed)
        observations = env.step(dict.fromkeys(env.agents))[0]
        for agent, observation in observations.items():
            seen, client = (
                dict(zip(env.columns, observation.tolist(), strict=True)),
                robots[agent].client,
            )
            client.origin = tuple(seen[f"self_position_{axis}"] for axis in "xyz")
            client.eye_angles = (0.0, seen["self_rotation_yaw"], 0.0)
            client["m_fFlags"] = int(seen["self_on_ground"])
            server.bomb().origin = tuple(seen[f"objective_position_{axis}"] for axis in "xyz")
            expected[client.index, seed] = seen
        server.run(0.1)

    [path] = replays(server)
    frames, added = navwise.load_replay(path).frames, env.columns[215:]
    for (index, seed), name in product(expected, added):
        assert frames[frames["bot"] == index][seed][name] == expected[index, seed][name], name
    varying = {name for name in added if len(set(frames[name])) > 1}
    assert {
        "objective_way_angle",
        "hatch_way_distance",
        "mesh_reach_left",
        "teammate1_in_sight",
    } <= varying


def test_the_trainers_page_starts_with_code_that_runs(tmp_path):
    page = (ROOT / "docs/training.md").read_text()
    code = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0]
    assert len(code.splitlines()) <= 10
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert "'is_success': True" in output
