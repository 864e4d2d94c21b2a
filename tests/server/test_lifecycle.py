"""Loading, unloading, map changes, and all that may be missing or go wrong."""

from collections.abc import Callable
from dataclasses import replace

import pytest
from fake_game.maps import (
    SWITCHBACK_HEIGHTS,
    UPPER,
    Map,
    area_id,
    grid_mesh,
    nest_group,
    spot,
    switchback,
)
from fake_game.mesh import load_mesh
from harness import EXTENSION, Server, real_map
from scenes import (
    BYSTANDER,
    hold_bomb,
    is_masked,
    is_restored,
    nest_name,
    open_nests,
    send_engineer,
)


def status(server: Server) -> str:
    return "\n".join(server.commands.run("sm_navwise_status"))


def row_of(areas: int) -> bytes:
    return grid_mesh({(i, 0): 0.0 for i in range(areas)})


def steer(server: Server) -> None:
    server.start(switchback())
    hold_bomb(server)
    assert is_masked(server)


def test_a_server_with_101_slots_is_steered(
    make_server: Callable[..., Server], monkeypatch: pytest.MonkeyPatch
) -> None:
    for module in ("host", "natives.clients"):
        monkeypatch.setattr(f"fake_sourcemod.{module}.MAX_CLIENTS", 101)
    monkeypatch.setattr("fake_sourcemod.entities.FIRST_FREE_INDEX", 102)
    server = make_server()
    steer(server)
    assert send_engineer(server).nest


def test_a_late_load_takes_over_in_the_middle_of_a_wave(server: Server) -> None:
    server.load_map(switchback())
    hold_bomb(server)
    settled = send_engineer(server, teleports=False)
    assert settled.nest
    server.set_enabled(server.nest("upper3"), settled.nest.name != "upper3")
    server.install_extension()
    server.write_settings()
    server.load_navwise()
    server.run(0.5)
    assert settled.nest.owner is settled.client
    assert len(open_nests(server)) == 1


@pytest.mark.parametrize("how", ["unload", "pause", "mode off", "mode observe", "extension"])
def test_stopping_restores_every_owner_and_cvar_at_once(server: Server, how: str) -> None:
    steer(server)
    engineer = send_engineer(server)
    assert server.navwise
    if how == "unload":
        server.host.unload_plugin(server.navwise)
    elif how == "pause":
        server.host.pause_plugin(server.navwise, True)
    elif how == "extension":
        server.host.unload_extension(EXTENSION)
    else:
        server.commands.run(f"sm_navwise_{how}")
    assert is_restored(server)
    server.run(1.0)
    assert is_restored(server) and server.nest("upper3").owner is engineer.client


def test_steering_resumes_after_a_pause_and_after_a_reload(server: Server) -> None:
    steer(server)
    assert server.navwise
    server.host.pause_plugin(server.navwise, True)
    server.host.pause_plugin(server.navwise, False)
    server.run(0.5)
    assert open_nests(server) == ["upper3"]
    server.host.unload_plugin(server.navwise)
    server.load_navwise()
    server.run(0.5)
    assert open_nests(server) == ["upper3"]


@pytest.mark.parametrize(
    "native", ["Navwise_SteeringPlan", "TR_EnumerateEntitiesBox", "Navwise_BombsSet"]
)
def test_an_error_of_ours_leaves_the_game_on_its_own_logic(server: Server, native: str) -> None:
    steer(server)
    server.host.broken_natives[native] = "broken for the test"
    server.run(0.2)
    assert is_restored(server)
    assert send_engineer(server, teleports=False, seconds=3.0).nest
    thrown, logged = server.take_errors()
    assert "broken for the test" in thrown and "own logic" in logged
    assert "Stopped by an error" in status(server)

    server.host.broken_natives.clear()
    server.commands.run("sm_navwise_reload")
    server.run(0.5)
    assert len(open_nests(server)) == 1


def test_a_panic_in_the_library_leaves_the_game_on_its_own_logic(server: Server) -> None:
    steer(server)
    server.load_plugin(BYSTANDER).call("ForcePanic")
    server.run(0.2)
    assert is_restored(server)
    assert send_engineer(server, teleports=False).nest
    errors = "\n".join(server.take_errors())
    assert "debug_panic" in errors and "own logic" in errors

    server.load_map(switchback())
    hold_bomb(server)
    assert open_nests(server) == ["upper3"]


def test_a_nest_that_a_script_spawns_is_offered_once_it_has_its_hints(server: Server) -> None:
    server.start(switchback(nests_disabled=True))
    hold_bomb(server)
    entities = [server.spawn(placement) for placement in nest_group("late", spot(2, UPPER))]
    server.step()
    assert open_nests(server) == []
    server.run(0.4)
    engineer = send_engineer(server, seconds=2.0)
    assert nest_name(engineer) == "late" and engineer.buildings()

    for entity in entities:
        server.entities.remove(entity)
    server.set_enabled(server.nest("lower6"), True)
    server.run(2.5)
    assert nest_name(engineer) == "lower6"


def test_a_nest_that_a_script_removes_or_moves_is_no_longer_offered(server: Server) -> None:
    steer(server)
    server.nest("lower6").origin = server.nest("upper3").origin
    server.entities.remove(server.nest("upper3"))
    server.step()
    assert open_nests(server) == ["lower6"]


def test_a_map_change_brings_the_new_maps_mesh_and_settings(server: Server) -> None:
    server.start(switchback(), "navwise { maps { mvm_other { mode off } } }")
    hold_bomb(server)
    server.run(3.0)
    server.load_map(switchback("mvm_other"))
    hold_bomb(server)
    assert is_restored(server) and "maps/mvm_other.nav" in status(server)
    server.load_map(switchback("workshop/mvm_third.ugc123456"))
    hold_bomb(server)
    assert open_nests(server) == ["upper3"] and "maps/mvm_third.nav" in status(server)


def test_the_mesh_is_looked_for_in_the_games_order(server: Server) -> None:
    server.install_extension()
    server.write_settings()
    server.load_map(Map("cp_lane", None, [], mvm=False))
    bystander = server.load_plugin(BYSTANDER)
    places = [("BSP", "maps/embed.nav"), ("BSP", "maps/cp_lane.nav"), ("MOD", "maps/cp_lane.nav")]
    for areas, (path_id, path) in enumerate(places, 1):
        server.put_file(path, row_of(areas), path_id)
        server.mesh = load_mesh(row_of(areas))
        plugin = server.load_navwise()
        assert bystander.call("CountAreas") == areas
        assert path in status(server) and ("packed" in status(server)) == (path_id == "BSP")
        server.host.unload_plugin(plugin)


@pytest.mark.parametrize("damage", [None, b"", row_of(9)[:100]], ids=["missing", "empty", "cut"])
def test_without_a_usable_mesh_it_says_so_and_changes_nothing(
    server: Server, damage: bytes | None
) -> None:
    if damage is not None:
        server.put_file("maps/mvm_switchback.nav", damage)
    server.start(replace(switchback(), nav=None))
    hold_bomb(server)
    (error,) = server.take_errors()
    assert "maps/mvm_switchback.nav" in error and error in status(server)
    assert server.entities.plugin_writes == []
    assert "No mesh" in server.commands.run("sm_navwise_why")[0]


@pytest.mark.parametrize("game", ["tf", "cstrike"])
def test_outside_mvm_the_mesh_round_resets_and_natives_work(
    make_server: Callable[..., Server], game: str
) -> None:
    server = make_server(game)
    server.start(Map("lane", row_of(5), [], mvm=False))
    bystander, area = server.load_plugin(BYSTANDER), area_id((2, 0))
    server.join("player", (10.0, 10.0, 0.0))
    bystander.call("RecordStuck", area)
    assert bystander.call("CountStucks", area) == 1
    server.restart_round()
    server.run(1.0)
    assert bystander.call("CountStucks", area) == 0
    assert server.entities.plugin_writes == []
    assert "not Mann vs. Machine" in status(server) and "5 areas" in status(server)


@pytest.mark.parametrize("present", [None, "navwise.ext.so", "x64/navwise.ext.so"])
def test_without_a_loadable_extension_it_loads_and_names_the_file(
    server: Server, present: str | None
) -> None:
    if present:
        # The start of a 32-bit library.
        server.put_file(
            f"addons/sourcemod/extensions/{present}", b"\x7fELF\x01\x01\x01".ljust(512, b"\0")
        )
    server.load_navwise()
    server.load_map(switchback())
    hold_bomb(server)
    (error,) = server.take_errors()
    assert "extensions/x64/navwise.ext.so" in error and f"Found: {present or 'none'}." in error
    assert error in status(server)
    admin = server.join("admin", admin=True)
    for name, *_ in server.commands.registered:
        server.commands.run(name, admin)
    assert server.entities.plugin_writes == []


def test_an_extension_that_comes_too_late_is_reported(server: Server) -> None:
    server.load_navwise()
    server.install_extension()
    server.host.extension_errors.clear()
    server.host.load_extension(EXTENSION)
    assert "sm plugins reload navwise" in server.take_errors()[-1]


def test_spawn_rooms_follow_their_solids_and_their_spawn_points(server: Server) -> None:
    server.start(switchback())
    bystander = server.load_plugin(BYSTANDER)

    def spawn_areas() -> set[int]:
        return {a for a in map(area_id, SWITCHBACK_HEIGHTS) if bystander.call("IsInSpawnRoom", a)}

    assert spawn_areas() == {area_id((0, UPPER)), area_id((1, UPPER))}
    server.set_enabled(server.entities.of_class("info_player_teamspawn")[0], False)
    server.run(1.1)
    assert spawn_areas() == set()


def test_the_real_mannhattans_spawn_rooms_are_the_games(server: Server) -> None:
    server.start(real_map("mvm_mannhattan"))
    bystander = server.load_plugin(BYSTANDER)
    assert server.mesh
    assert {
        a for a in server.mesh.areas if bystander.call("IsInSpawnRoom", a)
    } == server.spawn_areas
    assert "every nest is disabled" in server.commands.run("sm_navwise_why")[0]


def test_sm_exts_reload_in_mid_wave_survives_a_replaced_file(server: Server) -> None:
    server.start(switchback())
    hold_bomb(server)
    (path,) = server.host.home.glob("extensions/x64/*")
    path.unlink()
    path.write_bytes(b"another release")
    server.host.reload_extension(EXTENSION)
    server.run(0.5)
    assert open_nests(server) == ["upper3"]
    assert any("keeps the running copy" in line for line in server.host.log)
