"""The environments, as PettingZoo's and Gymnasium's own checks and a trainer use them."""

import pickle
import sys
import threading
import time
from pathlib import Path

import gymnasium
import navwise
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

OPTIONS = [
    {"task": "reach", "blue": 3, "seconds": 5},
    {"task": "match", "blue": 2, "red": 2, "actions": "relative", "seconds": 15},
]
IDLE = np.zeros(7)


def episode(env, seed, steps):
    env.action_space.seed(1)
    history = [env.reset(seed=seed)[0].tobytes()]
    for _ in range(steps):
        observation, *rest = env.step(env.action_space.sample())
        history.append((observation.tobytes(), rest))
    return history


def test_the_package_is_installed_outside_the_checkout_with_its_types():
    folder = Path(navwise.__file__).parent
    assert not folder.is_relative_to(Path(__file__).resolve().parents[3])
    assert (folder / "py.typed").exists() and (folder / "_native.pyi").exists()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", OPTIONS)
def test_pettingzoos_api_and_seed_tests_pass(options):
    parallel_api_test(navwise.parallel_env(**options), num_cycles=200)
    parallel_seed_test(lambda: navwise.parallel_env(**options))


# The game's own controls are not scaled to [-1, 1], which the checker only recommends.
@pytest.mark.filterwarnings("ignore:.*symmetric and normalized")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["navwise/Reach-v0", "navwise/Match-v0"])
@pytest.mark.parametrize("actions", ["controls", "relative"])
def test_gymnasiums_checker_passes(name, actions):
    check_env(gymnasium.make(name, actions=actions).unwrapped)


def test_one_seed_gives_the_same_episode_whatever_came_before():
    env = gymnasium.make("navwise/Match-v0")
    first, other, again = (episode(env, seed, 300) for seed in (5, 6, 5))
    assert first == again != other
    assert first == episode(gymnasium.make("navwise/Match-v0"), 5, 300)


def test_a_pickled_copy_goes_on_from_the_middle_of_an_episode():
    env = navwise.Env(task="match", rewards={"time": 2})
    episode(env, 3, 50)
    env.step(None)
    copy = pickle.loads(pickle.dumps(env))
    for _ in range(50):
        ours, theirs = env.step(None), copy.step(None)
        assert np.array_equal(ours[0], theirs[0]) and ours[1:] == theirs[1:]
    assert np.array_equal(env.reset()[0], copy.reset()[0])


def test_a_reward_is_the_sum_of_its_weighted_parts():
    env = navwise.Env(rewards={"arrival": 7, "time": -2, "progress": 0})
    env.reset(seed=1)
    steps, total, terminated = 0, 0.0, False
    while not terminated:
        _, reward, terminated, _, info = env.step(None)
        assert reward == pytest.approx(sum(info["rewards"].values()))
        steps, total = steps + 1, total + reward
    assert info["is_success"] and total == pytest.approx(7 - 2 * steps / 10, abs=0.03)


def test_the_controls_move_the_body_as_in_the_game():
    env = navwise.Env()
    env.reset(seed=1)
    seen = dict(zip(env.columns, env.step([0, 450, 0, 10, 90, 0, 0])[0], strict=True))
    # To the right of a bot that faces +y is +x.
    assert seen["self_velocity_x"] > 150 and abs(seen["self_velocity_y"]) < 0.01
    assert (seen["self_rotation_pitch"], seen["self_rotation_yaw"]) == (10, 90)
    seen = dict(zip(env.columns, env.step([0, 0, 0, 0, 0, 0, 2])[0], strict=True))
    assert (seen["self_on_ground"], seen["self_jumped"]) == (0, 1)
    assert np.isfinite(env.step([1e300] * 6 + [0])[0]).all()


def test_teams_are_evened_out_and_agents_leave_one_by_one():
    env = navwise.parallel_env(task="match", blue=4, settings={"opponent_slots": 9})
    seen = dict(zip(env.columns, env.reset(seed=1)[0]["blue_3"], strict=True))
    assert [seen[f"opponent{slot}_team"] for slot in range(9)] == [2] * 6 + [0] * 3
    env = navwise.parallel_env(blue=2, red=0, seconds=59)
    env.reset(seed=1)
    while len(env.agents) == 2:
        env.step({"blue_0": IDLE, "blue_1": None})
    assert env.agents == ["blue_0"] == list(env.step({"blue_0": IDLE})[0])


def test_other_threads_run_during_a_step():
    env = navwise.Env(task="match", settings={"frame_rate": 0.1})
    env.reset(seed=1)
    turns, stop = [], threading.Event()

    def count():
        while not stop.is_set():
            turns.append(1)
            time.sleep(0.0001)

    # With so long an interval, the other thread runs only when this one gives up the lock.
    interval, thread = sys.getswitchinterval(), threading.Thread(target=count)
    sys.setswitchinterval(1000)
    try:
        thread.start()
        before = len(turns)
        for seed in range(50):
            env._env._native.step([None])
            if len(turns) > before:
                break
            env.reset(seed=seed)
            before = len(turns)
        assert len(turns) > before
    finally:
        stop.set()
        sys.setswitchinterval(interval)
        thread.join()


def test_the_picture_shows_the_bot_and_the_bomb_where_they_are():
    env = navwise.Env(render_mode="rgb_array")
    seen = dict(zip(env.columns, env.reset(seed=2)[0], strict=True))
    picture = env.render()
    bot, bomb = (
        np.argwhere((picture == c).all(2)).mean(0) for c in ([40, 120, 255], [255, 210, 0])
    )
    pixels_per_unit = 488 / np.ptp(env.map.corners[..., 0])
    x, y = (seen[f"objective_position_{a}"] - seen[f"self_position_{a}"] for a in "xy")
    assert bomb - bot == pytest.approx(np.array([-y, x]) * pixels_per_unit, abs=4)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (np.zeros(6), r"blue_0 has the shape \(6,\), but needs \(7,\)"),
        (np.zeros((1, 7)), r"the shape \(1, 7\)"),
        ("forward", "no array of numbers"),
        ([0, 0, 0, 0, np.nan, 0, 0], "blue_0: view_yaw is NaN"),
        ([np.inf, 0, 0, 0, 0, 0, 0], "wish_forward is inf"),
        ([0, 0, 0, 0, 0, 0, -1], "buttons is -1"),
    ],
)
def test_a_bad_action_names_its_fault_and_changes_nothing(action, cause):
    env, twin = navwise.Env(), navwise.Env()
    env.reset(seed=1)
    twin.reset(seed=1)
    with pytest.raises(navwise.Error, match=cause):
        env.step(action)
    assert np.array_equal(env.step(None)[0], twin.step(None)[0])


def test_a_step_needs_a_running_episode_and_every_agents_action():
    env = navwise.parallel_env(blue=2, seconds=0.05)
    both = dict.fromkeys(env.possible_agents, IDLE)
    with pytest.raises(navwise.Error, match="call reset first"):
        env.step(both)
    env.reset()
    with pytest.raises(navwise.Error, match="no action for blue_1"):
        env.step({"blue_0": IDLE})
    with pytest.raises(navwise.Error, match="no agent 'red_0'"):
        env.step({**both, "red_0": IDLE})
    env.step(both)
    with pytest.raises(navwise.Error, match="the episode has ended"):
        env.step(both)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"task": "capture"}, "no task"),
        ({"blue": 0}, "agents on one team must be from 1"),
        ({"bots": 10**12}, "agents and bots must be from 1"),
        ({"red": -1}, "must not be negative"),
        ({"seconds": float("nan")}, "seconds must be above 0"),
        ({"rewards": {"speed": 1}}, 'no part "speed"; it has progress'),
        ({"rewards": {"win": float("inf")}}, "weight of win"),
        ({"settings": {"frame_rat": 4}}, 'did you mean "frame_rate"'),
        ({"settings": {"frame_rate": 100}}, "more than one frame a tick"),
        ({"settings": {"observation_schema": 1}}, "progress needs observation_schema 2"),
        ({"map_path": "absent.bsp"}, "absent.bsp: no such file"),
    ],
)
def test_a_bad_option_names_its_fault(options, cause):
    with pytest.raises(navwise.Error, match=cause):
        navwise.parallel_env(**options)


def test_a_mesh_with_no_visibility_is_refused(tmp_path):
    from fake_game.navfile import Area, write_nav

    (tmp_path / "blind.nav").write_bytes(write_nav([Area(1, (0, 0, 0), (99, 99, 0), 0, 0)]))
    with pytest.raises(navwise.Error, match=r"blind\.nav: .*visibility"):
        navwise.parallel_env(tmp_path / "blind.nav")
