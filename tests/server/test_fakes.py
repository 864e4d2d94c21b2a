"""The fakes themselves, with no Navwise loaded."""

import pytest
from fake_game.maps import LOWER, UPPER, spot, switchback
from harness import EXTENSION, ROOT, Server, real_map

CHECK = "tests/server/plugins/machine_check.sp"
SEND, DATA = 0, 1


def test_the_machine_computes_as_sourcepawn_does(server: Server) -> None:
    server.load_plugin(CHECK).call("Compute", "héllo", 5)
    assert server.host.console == ["120 30 -2", "héllo 12.5"]


def test_an_error_aborts_one_callback_and_names_its_line(server: Server) -> None:
    plugin = server.load_plugin(CHECK)
    assert plugin.call("ReadPair", 4) is None
    (error,) = server.take_errors()
    assert "out-of-bounds" in error and "machine_check.sp" in error
    assert plugin.call("ReadPair", 3) == 0


def test_a_property_must_be_in_that_table_and_of_that_type(server: Server) -> None:
    server.load_map(switchback(nests_disabled=True))
    plugin, nest = server.load_plugin(CHECK), server.nests()[0]
    assert plugin.call("ReadInt", nest.reference, DATA, "m_isDisabled") == 1
    plugin.call("ReadInt", nest.index, SEND, "m_isDisabled")
    plugin.call("ReadInt", nest.index, DATA, "m_iName")
    server.restart_round()
    plugin.call("ReadInt", nest.reference, DATA, "m_isDisabled")
    missing, mistyped, gone = server.take_errors()
    assert "not found" in missing and "not of type" in mistyped and "invalid" in gone


def test_the_stock_game_refuses_a_teleporter_until_the_bomb_has_passed_a_nest(
    server: Server,
) -> None:
    server.load_map(switchback())
    carrier = server.spawn_carrier(spot(27, UPPER), advancing=False)
    assert server.spawn_engineer(teleports=True) is None

    carrier.client.origin = spot(24, LOWER)
    engineer = server.spawn_engineer(teleports=True)
    server.run(5.0)
    assert engineer and engineer.nest is server.nest("upper22")
    assert [building.classname for building in engineer.buildings()] == ["obj_sentrygun"]

    carrier.client.origin = spot(3, LOWER)
    server.run(3.0)
    assert engineer.nest is server.nest("lower12")


@pytest.mark.parametrize("name", ["mvm_decoy", "mvm_mannhattan"])
def test_the_fakes_distances_match_the_reference_tables(server: Server, name: str) -> None:
    server.load_map(real_map(name))
    assert server.mesh and server.hatch and server.spawn_areas
    walks = server.mesh.walks_to(server.hatch.id)
    table = (ROOT.parent / f"shared/expected/{name}.distances.tsv").read_text()
    rows = [line.split("\t") for line in table.splitlines() if line[0].isdigit()]
    assert len(rows) == len(server.mesh.areas)
    for area, stock, route in rows:
        assert server.stock_distances[int(area)] == pytest.approx(float(stock or -1), abs=0.5)
        assert walks.get(int(area), [-1])[0] == pytest.approx(float(route or -1), abs=0.5)


def test_an_empty_array_throws_and_a_free_index_is_no_entity(server: Server) -> None:
    plugin = server.load_plugin(CHECK)
    assert plugin.call("FirstOf", 1) == 0 and plugin.call("FirstOf", 0) is None
    assert "Dynamic array" in server.take_errors()[0]
    assert plugin.call("ToIndex", 700) == -1


def test_on_quit_the_map_and_the_world_end_before_the_plugins(server: Server) -> None:
    server.load_plugin(CHECK)
    server.load_map(switchback())
    server.host.shut_down()
    assert server.host.log == ["the map ends", "the plugin ends, without the world"]


def test_a_failed_extension_is_not_tried_again_until_it_is_unloaded(server: Server) -> None:
    assert not server.host.load_extension(EXTENSION)
    server.install_extension()
    server.load_map(switchback())
    assert not server.host.load_extension(EXTENSION)
    server.host.unload_extension(EXTENSION)
    assert server.host.load_extension(EXTENSION)


def test_a_replaced_extension_stays_loaded_over_a_map_change(server: Server) -> None:
    server.install_extension()
    server.host.load_extension(EXTENSION)
    loaded = server.host.extensions[EXTENSION]
    (path,) = server.host.home.glob("extensions/x64/*")
    path.unlink()
    path.write_bytes(b"another release")
    server.load_map(switchback())
    assert server.host.load_extension(EXTENSION) and server.host.extensions[EXTENSION] is loaded
    server.host.unload_extension(EXTENSION)
    assert not server.host.load_extension(EXTENSION), "only now is the file read again"
