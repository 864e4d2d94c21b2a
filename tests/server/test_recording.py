"""The plugin records the fake server, and numpy and pandas read what it wrote."""

import json
import math
import time

import numpy as np
import pandas as pd
import pytest
from fake_game.maps import BLUE, LOWER, UPPER, spot, switchback
from fake_game.robots import SCOUT, Player
from replay_tools import load, main_files

REPLAYS = "addons/sourcemod/data/navwise/replays"
FL_ONGROUND, EF_NODRAW, IN_DUCK = 1, 32, 4


def record(server, arguments=""):
    return "\n".join(server.commands.run(f"sm_navwise_record {arguments}"))


def wait_for(server, words):
    """The writer is a real thread, which the fake clock does not hurry."""
    deadline = time.monotonic() + 120
    while words not in (status := record(server)):
        assert time.monotonic() < deadline, status
        time.sleep(0.02)
    return status


def replays(server):
    """Stops the recording, and gives its files."""
    record(server, "stop")
    wait_for(server, "Recording: off")
    return main_files(server.host.game_dir / REPLAYS)


def frames_of(server, client):
    frames = pd.concat(map(load, replays(server)), ignore_index=True)
    return frames[frames["bot"] == client.index]


def vector(row, name):
    return tuple(row[f"{name}_{axis}"] for axis in "xyz")


def test_a_carrier_is_recorded_with_the_command_that_followed_each_frame(server):
    server.start(switchback())
    server.begin_wave()
    human = server.join("Ada STEAM_0:1:42", spot(3, LOWER))
    carrier = server.spawn_carrier(spot(14, UPPER))
    record(server, "start 10")
    server.run(4.0)

    [path] = replays(server)
    frames = load(path)
    assert frames["bot"].tolist() == [carrier.client.index] * 40
    assert np.allclose(np.diff(frames["time"]), 0.1, atol=1e-4)
    first = frames.iloc[0]
    assert vector(first, "self_position") == vector(first, "objective_position") == spot(14, UPPER)
    assert vector(first, "opponent0_position") == human.origin
    assert first[["self_team", "context_class", "context_round"]].tolist() == [BLUE, SCOUT, 1]
    assert first[["self_touched_last", "game_objective_touched", "nav_has_route"]].all()
    # Two squares east, five along the ledge, the drop, and fifteen west.
    assert first["nav_bomb_target_distance"] == pytest.approx(22 * 250 + math.hypot(250, 120))

    # The player turns south on the way. Each row's command explains the velocity in the next row.
    yaw = np.radians(frames["view_yaw"][:-1].to_numpy())
    assert np.ptp(yaw) > 1 and (frames["wish_forward"] == 300).all()
    assert np.allclose(frames["self_velocity_y"][1:], 300 * np.sin(yaw), atol=0.01)

    description = json.loads(path.with_suffix(".json").read_text())
    expected = {"map": "mvm_switchback", "mission": "mvm_switchback", "tick_rate": 10, "dropped": 0}
    assert expected.items() <= description.items()
    for file in path.parent.iterdir():
        assert b"Ada" not in file.read_bytes() and b"STEAM" not in file.read_bytes()


def test_with_slots_for_22_robots_a_human_sees_them_all(server):
    server.start(
        switchback(),
        "navwise { defaults { teammate_slots 21 opponent_slots 22 record_humans on } }",
    )
    human = server.join("Ada")
    for i in range(22):
        server.spawn_robot(Player, spot(i, UPPER))
    record(server, "start")
    server.run(0.3)

    [path] = replays(server)
    frames = load(path)
    assert frames.shape == (3 * 23, 3 + 246 + 38 * 19 + 7)
    row = frames.query("human == 1").iloc[0]
    assert row["bot"] == human.index
    assert [vector(row, f"opponent{i}_position") for i in range(22)] == [
        spot(i, UPPER) for i in range(22)
    ]
    assert frames.query("human == 0").iloc[0]["teammate20_position_x"] == spot(21, UPPER)[0]


def test_a_humans_state_and_the_packs_reach_their_columns(server):
    server.start(switchback())
    human = server.join("Ada")
    wrench = server.entities.create("tf_weapon_wrench")
    human.properties |= {"weapons": {2: wrench}, "m_hActiveWeapon": wrench, "m_iHealth": 77}
    human.properties |= {"m_bJumping": 1, "m_iAirDash": 1, "m_nPlayerCondEx": 1}
    human["m_fFlags"] |= FL_ONGROUND
    human.buttons = IN_DUCK
    server.entities.create("tf_player_manager")["m_iTotalScore"] = [0, 31] + [0] * 31
    kinds = ["item_healthkit_small", "item_ammopack_full", "item_healthkit_full"] * 12
    packs = [server.entities.create(kind) for kind in kinds]
    # The first was dropped in play, and the others' ids run backwards.
    for hammer_id, pack in enumerate(reversed(packs[1:]), 1):
        pack["m_iHammerID"] = hammer_id
    packs[-2].properties |= {"m_fEffects": EF_NODRAW, "m_nNextThinkTick": server.host.tick + 101}
    packs[-3].properties |= {"m_fEffects": EF_NODRAW, "m_bDisabled": 1}
    record(server, "start humans")
    server.run(0.1)
    server.entities.remove(packs[-1])
    server.run(0.1)

    frames = frames_of(server, human)
    names = ["self_on_ground", "self_speed_boosted", "self_jumped", "self_double_jumped", "human"]
    assert frames[names].all(axis=None)
    names = ["self_health", "context_weapon_slot", "score_points", "buttons"]
    assert frames.iloc[0][names].tolist() == [77, 2, 31, IN_DUCK]
    available = frames.filter(like="_available").to_numpy().tolist()
    assert available == [[1, 0, 0] + [1] * 29, [0, 0, 0] + [1] * 29]
    assert frames["pickup1_returns_in"].tolist() == pytest.approx([10.0, 9.9])


def test_scores_follow_kills_deploys_and_the_ends_of_waves(server):
    server.start(switchback())
    server.begin_wave()
    ada, bob = server.join("Ada"), server.join("Bob")
    robot = server.spawn_carrier(spot(1, LOWER), advancing=False).client
    record(server, "start humans")
    server.run(0.3)
    server.events.fire("teamplay_flag_event", player=ada.index, eventtype=3)
    server.kill(robot, ada)
    server.kill(bob)
    server.run(0.1)
    server.complete_wave()
    server.begin_wave()
    server.run(0.2)
    assert server.spawn_carrier(spot(5, LOWER), advancing=False).client is robot
    server.events.fire(
        "player_death", userid=bob.userid, attacker=ada.userid, assister=robot.userid
    )
    server.events.fire("teamplay_flag_event", player=robot.index, eventtype=2)
    server.events.fire("teamplay_round_win", team=BLUE)
    server.run(0.1)
    server.restart_round()
    server.run(0.1)

    first, second, retried = map(load, replays(server))
    assert first.query("bot == @robot.index")["score_shots"].tolist() == [1, 1, 1]
    won = first.query("bot == @ada.index").iloc[-1]
    assert won[["score_kills", "score_defences", "score_change"]].tolist() == [1, 1, 1]
    assert won[["context_round", "context_round_ended", "context_winner"]].tolist() == [1, 1, 2]
    fallen = first.query("bot == @bob.index").iloc[-1]
    assert fallen[["score_self_inflicted_deaths", "self_dead"]].tolist() == [1, 1]
    lost = second.query("context_round_ended == 1").set_index("bot")
    assert lost.loc[[ada.index, robot.index], "score_change"].tolist() == [-1, 1]
    names = ["score_captures", "score_assists", "score_shots", "context_winner"]
    assert lost.loc[robot.index, names].tolist() == [1, 1, 0, BLUE]
    assert retried[["context_round", "game_objective_touched"]].iloc[0].tolist() == [2, 0]


def test_the_rate_holds_at_the_games_tick_and_recording_goes_on_across_maps(make_server):
    server = make_server(tick_interval=0.015)
    server.start(switchback())
    for usage in ("start 0", "start 1,5", "start fast", "stop now", "go"):
        assert "Usage" in record(server, usage)
    assert "Recording: off" in record(server)
    record(server, "start 20")
    for name in ("mvm_second", "mvm_third"):
        server.spawn_robot(Player)
        server.run(1.5)
        server.load_map(switchback(name))
    # Unloading waits for every writer.
    server.host.shut_down()
    paths = main_files(server.host.game_dir / REPLAYS)
    assert sorted(path.name.split("-")[1] for path in paths) == ["mvm_second", "mvm_switchback"]
    assert [len(np.load(path)) for path in paths] == [30, 30]


def test_an_unwritable_folder_is_reported_and_the_plugin_carries_on(server):
    server.start(switchback())
    server.put_file(REPLAYS, b"a file where the folder should be")
    server.spawn_carrier(spot(10, UPPER))
    record(server, "start")
    assert "cannot create the folder" in wait_for(server, "Recording: failed")
    engineer = server.spawn_engineer(teleports=True)
    server.run(2.0)
    [error] = server.take_errors()
    assert "recording failed" in error and REPLAYS in error
    assert engineer.nest


def test_at_the_quota_recording_stops_and_says_so(server):
    server.start(switchback(), "navwise { defaults { replay_quota_mib 1 } }")
    server.put_file(f"{REPLAYS}/old.npy", bytes(2**20 - 20_000))
    server.spawn_robot(Player)
    record(server, "start")
    server.run(0.2)
    assert "nothing was deleted" in wait_for(server, "stopped at the quota")
    assert any("has reached its quota of 1 MiB" in line for line in server.host.log)
    assert [path.name for path in (server.host.game_dir / REPLAYS).glob("[!.]*")] == ["old.npy"]


def test_a_nan_costs_only_its_own_frames(server):
    server.start(switchback())
    human = server.join("Ada")
    record(server, "start humans")
    server.run(0.2)
    # The NaN comes in the player's command first, and is in the game's state from then on.
    server.on_frame.append(lambda: setattr(human, "eye_angles", (math.nan, 0.0, 0.0)))
    server.run(0.3)
    server.on_frame.pop()
    human.eye_angles = (0.0, 0.0, 0.0)
    server.run(0.2)
    [error] = server.take_errors()
    assert f"the rotation of player {human.index} is not a finite number" in error
    assert len(frames_of(server, human)) == 4


def test_another_game_records_its_players(make_server):
    server = make_server(game="hl2mp")
    level = switchback()
    level.mvm = False
    server.start(level)
    bot = server.spawn_robot(Player, spot(4, UPPER))
    record(server, "start")
    server.run(0.1)
    assert vector(frames_of(server, bot.client).iloc[0], "self_position") == spot(4, UPPER)


def test_a_mod_observes_its_own_frames_through_the_natives(server):
    server.install_extension()
    server.load_plugin("tests/server/plugins/own_frames.sp")
    run = server.commands.run
    assert run("own_frame") == ["1 "]
    assert "observed at 0 s already" in run("own_frame")[0]
    assert run("own_observation 246") == ["246 columns; self_health is 125 hit points of 4096"]
    assert run("own_observation 140") == []
    [error] = server.take_errors()
    assert "the buffer holds 140, and 246 are needed" in error
