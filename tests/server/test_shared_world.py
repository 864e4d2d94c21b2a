"""What other plugins can rely on, and what the plugin checks before it acts."""

from fake_game.maps import RED, SWITCHBACK_HEIGHTS, UPPER, area_id, grid_mesh, spot, switchback
from fake_game.robots import Player
from fake_game.sigsegv import Mission, Sigsegv
from harness import Server
from scenes import hold_bomb, is_masked, is_restored, nest_name, open_nests, send_engineer, status
from watching import PATIENCE_SECONDS, Watching

USER = "tests/server/plugins/mesh_user.sp"
OTHER_MESH = grid_mesh(SWITCHBACK_HEIGHTS | {(1, 1): 120.0})


def test_plugins_hear_of_each_mesh_after_their_map_start_and_keep_their_costs_through_a_reload(
    server: Server,
) -> None:
    server.install_extension()
    navwise, user = server.load_navwise(), server.load_plugin(USER)
    server.load_map(switchback())
    assert server.host.console == ["map start", "mesh loaded"] and user.call("HasPlugin")

    server.host.console.clear()
    server.host.unload_plugin(navwise)
    assert not user.call("HasPlugin")
    server.load_navwise()
    hold_bomb(server)
    assert user.call("Cost") == 30 and not server.host.console and open_nests(server) == ["upper3"]


def test_the_plugin_survives_another_loading_a_mesh_in_mid_wave(server: Server) -> None:
    server.start(switchback())
    user = server.load_plugin(USER)
    server.commands.run("sm_navwise_record start")
    hold_bomb(server)
    send_engineer(server)
    # After the plugin's own frame, and before the players' commands.
    server.after(0.1, lambda: user.call("Load", "maps/mvm_switchback.nav"))
    server.run(1.0)
    assert server.host.console.count("mesh loaded") == 1 and user.call("Cost") == 30
    assert is_masked(server) and "Problem" not in status(server)

    server.put_file("maps/other.nav", OTHER_MESH)
    user.call("Load", "maps/other.nav")
    server.run(1.0)
    (error,) = server.take_errors()
    assert "does not use the mesh" in error and is_restored(server)


def test_a_refused_observation_says_why(server: Server) -> None:
    server.start(switchback())
    server.load_plugin(USER).call("Observe", server.spawn_robot(Player).client.index)
    (error,) = server.take_errors()
    assert "only while it records or a plugin has the forward Navwise_OnObservation" in error


def test_a_missions_own_mesh_needs_no_setting(server: Server) -> None:
    Sigsegv(server, {"night": Mission(nav_file="night")})
    server.put_file("maps/night.nav", OTHER_MESH)
    server.put_file(
        "scripts/population/night.pop", b"#base night.pop\n#base common.pop\nWaveSchedule {}"
    )
    server.put_file("scripts/population/common.pop", b'WaveSchedule { CustomNavFile "night.nav" }')
    server.start(switchback())
    for mission, mesh in (("night", "night"), ("day", "mvm_switchback")):
        server.load_mission(mission)
        server.run(0.5)
        hold_bomb(server)
        assert is_masked(server) and f"Mesh: maps/{mesh}.nav" in status(server)


def test_loaded_in_a_wave_with_no_robot_alive_it_does_not_rest(server: Server) -> None:
    server.load_map(switchback())
    server.begin_wave()
    server.install_extension()
    server.load_navwise()
    server.run(0.5)
    assert is_masked(server)


def test_nests_are_masked_only_once_the_games_distances_are_known_to_be_ours(
    server: Server,
) -> None:
    server.scripts.has_computed = False
    server.start(switchback())
    hold_bomb(server)
    assert is_restored(server) and "Not checked against the game yet" in status(server)

    server.scripts.has_computed = True
    server.stock_distances[area_id((20, UPPER))] += 50.0
    server.run(6.0)
    (error,) = server.take_errors()
    assert (
        '"Stock distances" failed (area 1020' in error
        and error in status(server)
        and is_restored(server)
    )

    server.restart_round()
    hold_bomb(server)
    assert is_masked(server) and "Checked against the game" in status(server)


def test_no_robot_is_moved_while_the_spawn_rooms_differ(server: Server) -> None:
    server.scripts.has_computed = False
    watch = Watching(server, rescue="on")
    server.scripts.has_computed, server.spawn_teams[area_id((20, UPPER))] = True, RED
    watch.pin_carrier()
    server.run(PATIENCE_SECONDS)
    (error,) = server.take_errors()
    assert (
        "moves no robot" in error and watch.give_ups() and not watch.touched() and is_masked(server)
    )


def test_it_stands_down_for_the_map_when_the_game_takes_a_masked_nest(server: Server) -> None:
    server.start(switchback())
    hold_bomb(server)
    server.finder.find = lambda *_: server.nest("lower6")
    send_engineer(server, teleports=False)
    (error,) = server.take_errors()
    assert "(lower6), which was masked" in error and error in status(server)
    server.restart_round()
    hold_bomb(server)
    assert is_restored(server)
    server.load_map(switchback())
    server.run(0.5)
    hold_bomb(server)
    assert is_masked(server)


def test_a_nest_with_no_hints_is_the_last_resort(server: Server) -> None:
    level = switchback()
    level.entities = [
        it for it in level.entities if it.name != "upper3" or it.classname.endswith("nest")
    ]
    server.start(level)
    hold_bomb(server)
    assert open_nests(server) not in ([], ["upper3"])
    for nest in server.nests():
        server.set_enabled(nest, nest.name == "upper3")
    server.run(0.3)
    assert nest_name(send_engineer(server)) == "upper3"


def test_a_nest_is_measured_from_the_area_that_the_game_finds(server: Server) -> None:
    """As when a wall hides the nearest area, the game puts lower6 on the upper road, in the band."""
    nearest = server.scripts._functions["AskNearest"]
    server.scripts._functions["AskNearest"] = lambda x, y, *rest: (
        [area_id((4, UPPER))] if (x, y) == spot(6, 7)[:2] else nearest(x, y, *rest)
    )
    server.start(switchback())
    server.set_enabled(server.nest("upper3"), False)
    server.run(1.0)
    hold_bomb(server)
    assert open_nests(server) == ["lower6"]
