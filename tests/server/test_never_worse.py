"""Situations in which the plugin must leave the game no worse than it is by itself."""

import pytest
from fake_game.finder import BACKWARD_RANGE
from fake_game.maps import LOWER, UPPER, area_id, spot, switchback
from fake_game.robots import Player
from scenes import (
    hold_bomb,
    is_masked,
    is_restored,
    nest_name,
    open_nests,
    send_engineer,
    send_human_engineer,
    send_non_asker,
    status,
)

MISSPELT = 'navwise { defaults { "mode" "observe" "min_distanse" "900" } }'


def test_a_non_asker_does_not_push_the_offer_to_worse_nests(server):
    server.start(switchback())
    hold_bomb(server)
    send_non_asker(server)
    unmasked = 0
    for _ in range(200):
        server.step()
        assert open_nests(server) == ["upper3"] or is_restored(server)
        unmasked += is_restored(server)
    assert unmasked <= 26
    assert nest_name(send_engineer(server)) == "upper3"


@pytest.mark.parametrize("delay", [4.0, 6.0, 12.0])
def test_an_engineer_that_comes_after_a_non_asker_gets_our_pick(server, delay):
    server.start(switchback())
    hold_bomb(server, (2, UPPER))
    send_non_asker(server)
    server.run(delay)
    # The nearest ahead of the bomb that is not too close to it. The game would draw from all of them.
    assert nest_name(send_engineer(server, teleports=False)) == "upper8"


def test_the_one_free_nest_is_still_offered_after_a_non_asker_has_died(server):
    server.start(switchback(nests_disabled=True))
    server.set_enabled(server.nest("upper3"), True)
    hold_bomb(server)
    follower = send_non_asker(server)
    server.run(7.0)
    server.kill(follower.client)
    server.step()
    assert nest_name(send_engineer(server)) == "upper3"


def test_a_nest_that_the_game_refused_is_not_offered_to_the_next_engineer(server):
    server.start(switchback())
    hold_bomb(server)
    server.finder.groundless.add(server.nest("upper3"))
    assert send_engineer(server, teleports=False, seconds=45.0).nest
    assert send_engineer(server).nest


def test_under_lists_a_blocked_nest_outside_the_band_does_not_stop_the_spawner(server):
    server.start(switchback(), "navwise { defaults { policy lists } }")
    hold_bomb(server, (2, UPPER))
    (offered,) = server.finder.available()
    server.join("camper", offered.origin)
    server.step()
    assert send_engineer(server).nest not in (offered, None)


def test_a_nest_with_no_route_is_offered_if_the_game_would_give_it(server):
    server.start(switchback(nests_disabled=True))
    server.set_enabled(server.nest("lower12"), True)
    hold_bomb(server, (3, LOWER))
    server.block_areas([area_id((9, LOWER)), area_id((8, UPPER))])
    server.run(0.5)
    assert "the game's own rule" in server.commands.run("sm_navwise_why")[0]
    assert nest_name(send_engineer(server)) == "lower12"


def abandon_sentry(server, nest):
    """Leaves a sentry with no builder on a nest's hint."""
    sentry = server.hints_of(server.nest(nest))[0].owner = server.entities.create("obj_sentrygun")
    sentry["m_iHealth"] = sentry["m_iMaxHealth"] = 216
    return sentry


def test_abandoned_buildings_stay_until_the_new_teleporter_is_finished(server):
    server.start(switchback())
    hold_bomb(server)
    abandoned = abandon_sentry(server, "lower6")
    engineer = server.spawn_engineer(teleports=True, builds_teleporter=True)
    # It is slow enough to finish the sentry before it reaches the teleporter's hint.
    engineer.speed = 25.0
    server.run_until(lambda: len(engineer.buildings()) == 2, 15.0)
    server.run(2.8)
    assert not abandoned.removed
    server.run(0.5)
    assert abandoned.removed


def test_an_engineer_that_moves_up_causes_no_second_clean_up(server):
    server.start(switchback())
    carrier = hold_bomb(server)
    first = abandon_sentry(server, "lower6")
    engineer = send_engineer(server, seconds=10.0)
    assert first.removed
    second = abandon_sentry(server, "upper8")
    carrier.client.origin, engineer.speed = spot(3, LOWER), 1000.0
    server.run(25.0)
    assert nest_name(engineer) == "lower12" and not second.removed
    assert engineer.buildings()[0].origin[1] == server.nest("lower12").origin[1]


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
    carrier = server.spawn_carrier()
    server.spawn_engineer(teleports=False)
    assert searches["TR_EnumerateEntitiesBox"] == before and is_masked(server)

    server.run(1.0)
    defender = server.join("defender")
    before = searches["TR_EnumerateEntitiesBox"]
    server.kill(carrier.client, defender)
    assert searches["TR_EnumerateEntitiesBox"] == before
