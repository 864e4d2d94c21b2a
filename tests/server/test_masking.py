"""Single situations in which the game's finder must land on our pick."""

from fake_game.finder import BACKWARD_RANGE
from fake_game.maps import LEDGE, LOWER, UPPER, area_id, nest_group, spot, switchback
from fake_sourcemod.natives.traces import Traces
from harness import Server
from referee import Referee
from scenes import BYSTANDER, hold_bomb, is_masked, nest_name, open_nests, ranges, send_engineer


def test_one_nest_is_left_open_and_no_flag_of_the_map_is_touched(server: Server) -> None:
    server.start(switchback())
    hold_bomb(server)
    assert open_nests(server) == ["upper3"]
    assert not any(nest["m_isDisabled"] for nest in server.nests())
    writes = len(server.entities.plugin_writes)
    server.run(3.0)
    assert len(server.entities.plugin_writes) == writes
    assert nest_name(send_engineer(server)) == "upper3"


def test_the_first_probe_of_a_wave_is_already_steered(server: Server) -> None:
    server.start(switchback())
    hold_bomb(server)
    server.complete_wave()
    assert not is_masked(server)
    server.begin_wave()
    assert len(open_nests(server)) == 1


def test_engineers_who_ask_in_the_same_tick_each_get_their_pick(server: Server) -> None:
    server.start(switchback())
    referee = Referee(server)
    hold_bomb(server)
    for teleports in (True, False, True):
        assert server.spawn_engineer(teleports)
    server.step()
    assert referee.checked == 3


def test_a_player_on_the_nest_does_not_stop_the_spawn(server: Server) -> None:
    server.start(switchback())
    referee = Referee(server)
    hold_bomb(server)
    server.join("camper", server.nest("upper3").origin)
    server.step()
    assert nest_name(send_engineer(server)) not in ("upper3", None)
    assert referee.checked == 1


def test_nests_that_the_map_enables_are_hidden_until_they_are_our_pick(server: Server) -> None:
    server.start(switchback(nests_disabled=True))
    hold_bomb(server)
    assert server.spawn_engineer(teleports=True) is None
    for name in ("lower6", "upper3"):
        server.set_enabled(server.nest(name), True)
    assert open_nests(server) == []
    server.step()
    assert nest_name(send_engineer(server)) == "upper3"
    assert nest_name(send_engineer(server)) == "lower6"


def test_a_stale_nest_is_taken_over(server: Server) -> None:
    server.start(switchback())
    carrier = hold_bomb(server)
    first = send_engineer(server, seconds=5.0)
    (sentry,) = first.buildings()
    server.kill(first.client)
    # Now upper3 is too close, which does not count for a stale nest.
    carrier.client.origin = spot(5, UPPER)
    server.step()
    assert send_engineer(server).buildings() == [sentry]


def test_a_masked_stale_nest_is_destroyed_once_an_engineer_has_built(server: Server) -> None:
    server.start(switchback())
    carrier = hold_bomb(server)
    first = send_engineer(server, seconds=5.0)
    (abandoned,) = first.buildings()
    server.kill(first.client)
    carrier.client.origin = spot(3, LOWER)
    server.step()
    second = send_engineer(server, seconds=2.0)
    # The next offer would be the stale nest, which the game could clean up itself.
    for placement in nest_group("spare", spot(11, LOWER)):
        server.spawn(placement)
    assert nest_name(second) == "lower12" and not abandoned.removed
    # The sentry takes 3 s, and then the engineer has 5 s to start a teleporter.
    server.run(5.5)
    assert not abandoned.removed
    server.run(1.5)
    assert abandoned.removed and server.buildings() == second.buildings() != []
    assert any("RemoveHealth" in write for write in server.entities.plugin_writes)


def test_an_engineer_moves_up_five_seconds_after_its_sentry_is_whole(server: Server) -> None:
    server.start(switchback())
    carrier = hold_bomb(server)
    engineer = send_engineer(server, seconds=10.0)
    (sentry,) = engineer.buildings()
    server.damage(sentry, 1)
    carrier.client.origin = spot(3, LOWER)
    server.run(8.0)
    sentry["m_iHealth"] += 1
    server.run(4.9)
    assert nest_name(engineer) == "upper3"
    server.run(0.4)
    assert nest_name(engineer) == "lower12"
    assert server.cvars[BACKWARD_RANGE].value >= 1e6


def test_a_bomb_that_jumps_during_an_eviction_moves_nobody_else(server: Server) -> None:
    server.start(switchback(nests_disabled=True))
    carrier = hold_bomb(server, (22, LOWER))
    server.set_enabled(server.nest("lower19"), True)
    server.step()
    keeper = send_engineer(server, seconds=4.0)
    server.damage(keeper.buildings()[0], 1)
    server.set_enabled(server.nest("upper22"), True)
    server.step()
    send_engineer(server, teleports=False)
    server.set_enabled(server.nest("lower12"), True)
    carrier.client.origin = spot(6, LOWER)
    # The walker is to move, but will not ask until it has built.
    server.run_until(lambda: server.cvars[BACKWARD_RANGE].value < 1e6, 6.0)

    def leap() -> None:
        carrier.client.origin = spot(1, LOWER)
        keeper.buildings()[0]["m_iHealth"] += 1

    server.after(0.0, leap)
    server.run(1.0)
    assert nest_name(keeper) == "lower19"


def test_a_nest_that_a_death_frees_is_masked_again_by_the_next_frame(server: Server) -> None:
    server.start(switchback())
    carrier = hold_bomb(server)
    engineer = send_engineer(server, teleports=False)
    carrier.client.origin = spot(3, LOWER)
    server.step()
    server.kill(engineer.client)
    assert open_nests(server) == ["upper3", "lower12"]
    server.host.start_frame()
    assert open_nests(server) == ["lower12"]


def test_nobody_is_evicted_while_there_is_no_nest_to_go_to(server: Server) -> None:
    server.start(switchback(nests_disabled=True))
    server.set_enabled(server.nest("upper3"), True)
    carrier = hold_bomb(server)
    engineer = send_engineer(server)
    carrier.client.origin = spot(3, LOWER)
    server.run(15.0)
    assert engineer.longest_idle == 0


def test_without_teleport_ahead_only_walkers_get_a_nest_ahead(server: Server) -> None:
    server.start(switchback(), "navwise { defaults { teleport_ahead off } }")
    hold_bomb(server, (2, UPPER))
    # The game's own distance puts nests such as upper22 behind the bomb, and its pacing is kept.
    assert set(server.finder.available()) < set(
        server.finder.candidates(True, False, unsteered=True)
    )
    for nest in server.nests():
        server.set_enabled(nest, nest.name in ("upper3", "upper8", "upper13"))
    server.step()
    assert server.spawn_engineer(teleports=True) is None
    # The nearest ahead of the bomb that is not too close to it.
    assert nest_name(send_engineer(server, teleports=False)) == "upper8"


def test_a_closed_gate_changes_the_route(server: Server) -> None:
    server.start(switchback())
    referee = Referee(server)
    hold_bomb(server, (26, UPPER))
    server.block_areas([area_id((LEDGE, 3))])
    server.step()
    # Robots now come this way, which puts upper22 just behind the bomb and upper13 past the band.
    assert open_nests(server) == ["upper13"]
    server.block_areas([])
    server.step()
    assert open_nests(server) != ["upper13"]
    send_engineer(server)
    assert referee.checked == 1


def test_an_offer_that_the_game_rejects_gives_way_after_five_seconds(server: Server) -> None:
    server.start(switchback())
    hold_bomb(server)
    # The scripts have been asked about every nest by then.
    server.run(3.5)
    server.finder.groundless.add(server.nest("upper3"))
    engineer = send_engineer(server, teleports=False, seconds=4.8)
    assert engineer.nest is None
    server.run(2.5)
    assert engineer.nest


def test_when_all_nests_but_one_are_rejected_the_game_finds_that_one(server: Server) -> None:
    server.start(switchback())
    hold_bomb(server)
    server.finder.groundless |= set(server.nests()) - {server.nest("lower6")}
    assert nest_name(send_engineer(server, teleports=False, seconds=7.5)) == "lower6"
    assert is_masked(server)


def test_a_nest_inside_a_wall_never_stalls_the_spawner(server: Server) -> None:
    # Where scripts answer, the game itself says which nests it refuses.
    server.scripts.enabled = False
    x, y, _ = spot(3, UPPER - 1)
    server.host.part(Traces).is_solid = lambda point: point[:2] == (x, y)
    server.start(switchback())
    server.finder.groundless.add(server.nest("upper3"))
    hold_bomb(server)
    assert send_engineer(server).nest
    assert "inside a wall" in "".join(server.commands.run("sm_navwise_why"))


def test_the_stock_policy_only_sets_the_ranges(server: Server) -> None:
    server.start(switchback(), "navwise { defaults { policy stock min_distance 700 } }")
    hold_bomb(server)
    assert not is_masked(server) and ranges(server) == [0, 3000, 700]


def test_an_owner_that_a_script_has_set_is_left_alone(server: Server) -> None:
    server.start(switchback())
    hold_bomb(server)
    server.nest("upper3").owner = keeper = server.bomb()
    server.run(1.0)
    assert server.nest("upper3").owner is keeper and len(open_nests(server)) == 1


def test_a_plugin_can_veto_an_offer_and_hears_of_the_nest_taken(server: Server) -> None:
    server.start(switchback())
    server.load_plugin(BYSTANDER).call("Overrule", server.nest("upper3").index, -1)
    hold_bomb(server)
    server.run(12.0)
    engineer = send_engineer(server)
    assert engineer.nest and engineer.nest.name != "upper3"
    assert server.host.console == [f"{engineer.client.index} took {engineer.nest.index}"]


def test_a_plugin_can_replace_an_offer_but_only_with_an_empty_nest(server: Server) -> None:
    server.start(switchback())
    bystander = server.load_plugin(BYSTANDER)
    bystander.call("Overrule", server.nest("upper3").index, server.nest("lower6").index)
    hold_bomb(server)
    server.run(2.0)
    assert nest_name(send_engineer(server)) == "lower6"
    (error,) = server.take_errors()
    assert "not an enabled, empty nest" in error
    assert nest_name(send_engineer(server)) == "upper3"
