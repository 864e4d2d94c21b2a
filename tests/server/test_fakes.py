"""The fakes themselves, with no Navwise loaded."""

import pytest
from fake_game.maps import LOWER, UPPER, spot, switchback
from harness import ROOT, Server, real_map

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
