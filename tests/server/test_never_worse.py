"""Situations in which the plugin must leave the game no worse than it is by itself."""

import pytest
from fake_game.finder import BACKWARD_RANGE
from fake_game.maps import LOWER, UPPER, spot, switchback
from fake_game.robots import Player
from scenes import (
    hold_bomb,
    is_masked,
    is_restored,
    nest_name,
    open_nests,
    send_engineer,
    send_human_engineer,
)

MISSPELT = 'navwise { defaults { "mode" "observe" "min_distanse" "900" } }'


def status(server):
    return "\n".join(server.commands.run("sm_navwise_status"))


def test_a_human_engineer_is_not_waiting_for_a_nest(server):
    server.start(switchback())
    hold_bomb(server)
    send_human_engineer(server)
    for _ in range(20):
        server.run(1.0)
        assert open_nests(server) == ["upper3"]
    assert "engineers waiting: 0" in status(server)


@pytest.mark.parametrize("loads_late", [False, True])
def test_a_human_on_the_robots_team_does_not_wake_the_steering(server, loads_late):
    server.start(switchback())
    send_human_engineer(server)
    if loads_late:
        server.host.unload_plugin(server.navwise)
        server.load_navwise()
    server.run(0.5)
    assert is_restored(server)
    server.spawn_robot(Player)
    assert is_masked(server)


def test_a_refused_first_settings_file_leaves_the_mode_at_observe(server):
    server.start(switchback(), MISSPELT)
    for _ in range(2):
        hold_bomb(server)
        assert is_restored(server)
        (error,) = server.take_errors()
        assert "min_distanse" in error and "the mode is observe" in error
        assert "Mode observe" in status(server) and error in status(server)
        server.load_map(switchback())
    server.take_errors()

    server.write_settings()
    server.commands.run("sm_navwise_reload")
    hold_bomb(server)
    assert open_nests(server) == ["upper3"]


def test_an_admin_can_still_choose_the_mode_after_a_refused_file(server):
    server.start(switchback(), MISSPELT)
    server.take_errors()
    server.commands.run("sm_navwise_mode on")
    hold_bomb(server)
    assert is_masked(server)
    server.commands.run("sm_navwise_mode auto")
    assert is_restored(server)


@pytest.mark.parametrize("delay", [0.0, 2.0])
def test_a_display_name_does_not_replace_the_missions_name(server, delay):
    server.start(switchback(), "navwise { missions { mvm_switchback_hard { mode off } } }")
    server.load_mission("mvm_switchback_hard")
    server.run(delay)
    server.entities.of_class("tf_objective_resource")[0]["m_iszMvMPopfileName"] = "(EXP) Hard Times"
    server.run(2.0)
    hold_bomb(server)
    assert is_restored(server) and "mission mvm_switchback_hard" in status(server)


def test_a_nest_whose_owner_has_become_another_robot_holds_nobody_back(server):
    server.start(switchback())
    carrier = hold_bomb(server)
    first = send_engineer(server, teleports=False)
    # A script sends it to the spectators without a death, so the nest keeps its owner.
    first.on_death = lambda: None
    server.kill(first.client)
    assert server.spawn_robot(Player).client is server.nest("upper3").owner
    carrier.client.origin = spot(26, UPPER)
    for nest in server.nests():
        server.set_enabled(nest, nest.name in ("upper3", "lower25"))
    server.step()
    second = send_engineer(server, seconds=5.0)
    assert nest_name(second) == "lower25"
    assert "1 occupied" in status(server)
    assert "not its living engineer" in "".join(server.commands.run("sm_navwise_why"))

    server.set_enabled(server.nest("lower12"), True)
    carrier.client.origin = spot(3, LOWER)
    server.run(6.0)
    assert nest_name(second) == "lower12" and server.nest("upper3").owner is first.client


def test_a_new_engineer_does_not_inherit_the_nest_of_its_slot(server):
    server.start(switchback())
    hold_bomb(server)
    first = send_engineer(server, teleports=False)
    first.on_death = lambda: None
    server.kill(first.client)
    assert server.spawn_engineer(teleports=False).client is first.client
    assert "engineers waiting: 1" in status(server)


@pytest.mark.parametrize("mode", ["on", "observe", "off"])
def test_what_a_killed_copy_of_the_plugin_left_is_cleared(server, mode):
    server.start(switchback())
    carrier = hold_bomb(server)
    send_engineer(server, teleports=False).pinned = True
    carrier.client.origin = spot(3, LOWER)
    server.run_until(lambda: server.cvars[BACKWARD_RANGE].value < 1e6, 6.0)
    server.navwise.failed = True
    server.host.unload_plugin(server.navwise)
    server.complete_wave()
    assert is_masked(server)

    server.write_settings(f"navwise {{ defaults {{ mode {mode} }} }}")
    server.load_navwise()
    assert is_restored(server)


def test_no_box_is_searched_inside_a_game_event(server):
    """The event may have been caused from inside another plugin's search."""
    server.start(switchback())
    searches = server.host.native_calls
    before = searches["TR_EnumerateEntitiesBox"]
    server.begin_wave()
    server.spawn_carrier()
    server.spawn_engineer(teleports=False)
    assert searches["TR_EnumerateEntitiesBox"] == before and is_masked(server)
