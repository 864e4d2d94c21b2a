"""The example plugin that drives a bot, with model files written by hand."""

import math

import pytest
from driving import SCHEMA_1, SCHEMA_2, start_driving
from fake_game.maps import UPPER, spot
from harness import ROOT
from replay_tools import load
from test_recording import record, replays

# It runs, and turns a third of the way to the bomb.
RELEASED_MODEL = (ROOT / "tests/compat/v0.1/navwise_model.txt").read_bytes()
JUMPER = b"schema 2\nframe_rate 10\nbias 240 0 0 1 0\nobjective_way_angle 0 0 1 0 0\n"


@pytest.mark.parametrize("settings", [None, SCHEMA_2])
def test_a_model_of_release_0_1_drives_a_bot_to_the_bomb(server, settings):
    pupil, reply = start_driving(server, RELEASED_MODEL, settings)
    server.bomb().origin = bomb = spot(10, UPPER)
    assert "drives client" in reply and math.dist(pupil.client.origin, bomb) == 1000
    server.run_until(lambda: math.dist(pupil.client.origin, bomb) < 30, 6.0)


def test_a_model_saved_on_windows_presses_its_buttons(server):
    pupil, _ = start_driving(server, b"\xef\xbb\xbf" + JUMPER.replace(b"\n", b"\r\n"), SCHEMA_2)
    record(server, "start")
    server.run(3.0)
    frames = load(replays(server)[0]).query(f"bot == {pupil.client.index}")
    assert set(frames["buttons"]) == {2} and frames["objective_way_found"].all()


@pytest.mark.parametrize(
    ("model", "settings", "cause"),
    [
        (JUMPER, SCHEMA_1, "it needs observation_schema 2, and the server has 1"),
        (JUMPER.replace(b"10", b"4"), None, "it needs frame_rate 4.00, and the server has 10"),
        (b"bias 1,5 0 0\n", None, 'three or five numbers, not "bias 1,5 0 0"'),
        (b"bias 1 0 0 0\n", None, "three or five numbers"),
        (b"", None, "three or five numbers"),
    ],
)
def test_a_model_that_does_not_fit_is_refused(server, model, settings, cause):
    pupil, reply = start_driving(server, model, settings)
    assert "cannot be used" in reply and cause in reply
    server.run(1.0)
    assert pupil.client.origin == spot(14, UPPER)


def test_a_recording_at_another_rate_stops_the_model(server):
    start_driving(server, JUMPER, SCHEMA_2)
    record(server, "start 5")
    server.run(5.0)
    [error] = server.take_errors()
    assert "stopped driving: it needs 10.00 frames a second" in error
