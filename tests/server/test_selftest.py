"""sm_navwise_selftest."""

import pytest
from fake_game.maps import LEDGE, RED, SWITCHBACK_HEIGHTS, UPPER, area_id, grid_mesh, switchback
from fake_game.mesh import load_mesh
from harness import Server, real_map

AREAS = len(SWITCHBACK_HEIGHTS)
REPORT = "addons/sourcemod/logs/navwise_selftest.txt"


def selftest(server: Server) -> str:
    return "\n".join(server.commands.run("sm_navwise_selftest"))


def report(server: Server) -> str:
    return (server.host.game_dir / REPORT).read_text()


def test_it_passes_on_an_empty_server_without_a_frame_and_changes_nothing(server: Server) -> None:
    server.start(switchback())
    server.block_areas([area_id((LEDGE, 3))], red_only=[area_id((2, UPPER))])
    writes = len(server.entities.plugin_writes)
    lines = selftest(server).splitlines()
    assert lines == [
        f"Mesh: pass ({AREAS} compared).",
        f"Stock distances: pass ({AREAS} compared).",
        f"Spawn rooms: pass ({AREAS} compared).",
        f"Blocked areas: pass ({AREAS} compared).",
        # Eight nests.
        "Hatch, nests and bombs: pass (10 compared).",
        "The self-test passed.",
        f"The report is in {REPORT}.",
    ]
    assert report(server).splitlines()[-6:] == lines[:6]
    for fact in ("Navwise 0.", "Map mvm_switchback", "maps/mvm_switchback.nav", "policy "):
        assert fact in report(server)
    assert len(server.entities.plugin_writes) == writes


def test_it_passes_on_a_real_map(server: Server) -> None:
    server.start(real_map("mvm_decoy"))
    assert "The self-test passed." in selftest(server)


def test_it_names_each_kind_of_difference(server: Server) -> None:
    server.start(switchback())
    area = area_id((20, UPPER))
    ours = server.stock_distances[area]
    server.stock_distances[area] += 2.0
    server.spawn_teams[area] = RED
    server.blocking.by_capture.add(area)
    server.finder.groundless.add(server.nest("lower6"))
    text = selftest(server)
    assert "Mesh: pass" in text and "The self-test found differences." in text
    for difference in (
        f"area {area}: ours {int(ours)}.",
        f"the game's {int(ours) + 2}.",
        f"area {area}: ours for no team, the game's for RED; setpos 5125 125 120",
        f"area {area}: ours for no team, the game's for both teams",
        f"our area {area_id((6, 7))}, the game's 0; setpos 1625 1875 0",
    ):
        assert difference in text and difference in report(server)


def test_the_console_has_the_first_differences_and_the_file_has_more(server: Server) -> None:
    server.start(switchback())
    server.mesh = load_mesh(grid_mesh(SWITCHBACK_HEIGHTS | {(i, 1): 120.0 for i in range(5)}))
    text = selftest(server)
    assert f"Mesh: FAIL ({AREAS + 5} compared, 6 different)." in text
    assert (
        text.count("is not in Navwise's mesh") == 3
        and report(server).count("is not in Navwise's mesh") == 5
    )


def test_before_the_first_round_it_does_not_compare_what_the_game_lacks(server: Server) -> None:
    server.scripts.has_computed = False
    server.start(switchback())
    text = selftest(server)
    assert "Stock distances: not compared" in text and "Spawn rooms: not compared" in text
    assert "passed in part" in text


@pytest.mark.parametrize("failure", [{"enabled": False}, {"most_areas": 3}])
def test_without_answers_it_does_not_pass(server: Server, failure: dict[str, object]) -> None:
    server.start(switchback())
    vars(server.scripts).update(failure)
    assert "scripts do not answer" in selftest(server) and "pass" not in report(server)


def test_with_players_it_takes_a_batch_a_frame_and_a_map_change_ends_it(server: Server) -> None:
    server.start(switchback())
    admin = server.join("admin", admin=True)
    server.commands.run("sm_navwise_selftest", admin)
    server.step()
    server.commands.run("sm_navwise_selftest", admin)
    assert "already running" in admin.console[-1]
    server.step()
    assert admin.console[-2] == "The self-test passed."
    assert "The self-test passed." in server.commands.run("sm_navwise_status")

    server.commands.run("sm_navwise_selftest", admin)
    server.load_map(switchback())
    assert "interrupted" in report(server)


def test_it_runs_when_its_file_cannot_be_written(server: Server) -> None:
    server.start(switchback())
    (server.host.game_dir / REPORT).mkdir()
    text = selftest(server)
    assert "The self-test passed." in text and f"could not be written to {REPORT}" in text
