"""A mesh past the stock flood's limit, which has no stock distances."""

from dataclasses import replace

import pytest
from fake_game.maps import LOWER, Map, area_id, switchback
from fake_game.mesh import Mesh
from fake_game.navfile import NORTH, Area, read_nav, write_nav
from harness import Server
from scenes import hold_bomb, is_masked, is_restored, send_engineer, status
from watching import settings

CHAIN_AREAS = 9000


def with_slow_chain(level: Map) -> Map:
    """Adds, far from the roads, a chain that the flood sweeps again for each of its areas."""
    assert level.nav
    areas = {area.id: area for area in read_nav(level.nav)}
    link, detour = 10_000, 20_000
    for i in range(1, CHAIN_AREAS + 1):
        for number, at in (
            (link + i, (0.0, -5000.0 - i * 0.01, 0.0)),
            (detour + i, (i * 50.0, -5000.0, 0.0)),
        ):
            areas[number] = Area(number, at, at, 0.0, 0.0)
    areas[area_id((0, LOWER))].sides[NORTH].append(link + 1)
    for i in range(CHAIN_AREAS, 1, -1):
        for source, target in (
            (link + 1, detour + i),
            (detour + i, link + i),
            (link + i - 1, link + i),
        ):
            areas[source].sides[NORTH].append(target)
    return replace(level, nav=write_nav(list(areas.values())))


def test_no_policy_mode_or_command_stops_the_plugin(
    server: Server, monkeypatch: pytest.MonkeyPatch
) -> None:
    # The fake's own flood would take minutes, and the chain does not change the roads' distances.
    plain = switchback()
    assert plain.nav
    distances = Mesh(read_nav(plain.nav)).stock_distances(area_id((1, LOWER)))
    monkeypatch.setattr(Mesh, "stock_distances", lambda *_: distances)
    server.start(with_slow_chain(plain))
    hold_bomb(server)
    assert is_masked(server)
    report = "\n".join(server.commands.run("sm_navwise_selftest"))
    assert "Stock distances: not compared" in report and "passed in part" in report

    for values in (
        {"policy": "stock"},
        {"metric": "stock"},
        {"policy": "stock", "mode": "observe"},
    ):
        server.write_settings(settings(**values))
        server.commands.run("sm_navwise_reload")
        server.run(0.2)
        engineer = send_engineer(server, teleports=False)
        assert engineer.nest and is_restored(server)
        assert "too complex for stock distances" in status(server)
        assert "too complex for stock distances" in server.commands.run("sm_navwise_why")[0]
