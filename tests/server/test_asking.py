"""What the plugin asks the game through VScript: the blocked areas and the mesh. Also spawn rooms."""

from collections.abc import Callable
from dataclasses import replace

import pytest
from fake_game.maps import (
    BLUE,
    LEDGE,
    RED,
    SWITCHBACK_HEIGHTS,
    UPPER,
    Map,
    Placement,
    area_id,
    brush,
    grid_mesh,
    spot,
    switchback,
)
from fake_game.mesh import load_mesh
from fake_game.navfile import read_nav, write_nav
from harness import Server
from scenes import BYSTANDER, hold_bomb, is_masked, is_restored, open_nests, status
from watching import settings

DOOR, GATE = area_id((2, UPPER)), area_id((LEDGE, 3))


def believed_blocked(server: Server, team: int = BLUE) -> set[int]:
    """The areas that the library has as blocked for a team."""
    assert server.mesh
    probe = server.load_plugin("tests/server/plugins/watch_probe.sp")
    blocked = {area for area in server.mesh.areas if probe.call("IsBlocked", area, team)}
    server.host.unload_plugin(probe)
    return blocked


def field(side: int = 25) -> Map:
    """625 areas, which take four batches."""
    cells = {(i, j): 0.0 for i in range(side) for j in range(side)}
    return Map("field", grid_mesh(cells), [], mvm=False)


def test_a_door_that_only_keeps_red_out_does_not_block_robots(server: Server) -> None:
    server.start(switchback())
    server.block_areas([GATE], red_only=[DOOR])
    server.run(0.2)
    assert believed_blocked(server) == {GATE}
    assert believed_blocked(server, RED) == {GATE, DOOR}
    assert "1 blocked for robots (by the game's scripts)" in status(server)
    assert "cut every bomb off" not in status(server)


def test_an_unblockable_area_is_never_blocked(server: Server) -> None:
    server.start(switchback())
    server.blocking.unblockable.add(DOOR)
    for areas in ([DOOR], []):
        server.block_areas(areas)
        server.run(0.2)
        assert believed_blocked(server) == set()


def test_a_plugin_that_is_loaded_late_knows_the_blocked_areas_at_once(server: Server) -> None:
    server.install_extension()
    server.write_settings()
    server.load_map(switchback())
    server.block_areas([GATE])
    server.load_navwise()
    assert believed_blocked(server) == {GATE}


def test_areas_that_a_point_capture_blocks_are_noticed(server: Server) -> None:
    server.start(switchback())
    server.capture_point(blocks=[GATE])
    server.run(2.7)
    assert believed_blocked(server) == {GATE}
    server.restart_round()
    server.run(0.2)
    assert believed_blocked(server) == set()


def test_a_large_mesh_is_read_a_batch_a_frame_and_applied_whole(server: Server) -> None:
    server.start(field())
    first, last = area_id((0, 0)), area_id((24, 24))
    server.block_areas([first, last])
    for _ in range(4):
        assert believed_blocked(server) == set()
        calls = len(server.scripts.calls)
        server.step()
        assert len(server.scripts.calls) == calls + 1
    assert believed_blocked(server) == {first, last}

    calls = len(server.scripts.calls)
    server.run(10.0)
    assert len(server.scripts.calls) == calls, "nothing is polled"


def test_a_map_that_changes_in_every_frame_is_read_and_fills_no_string_pool(server: Server) -> None:
    server.start(field())
    kept, flickering = area_id((24, 24)), area_id((0, 0))
    for frame in range(61):
        server.block_areas([kept, flickering] if frame % 3 else [kept])
        server.step()
    assert kept in believed_blocked(server)
    # Four batches, of which the first and the last have had two states.
    assert len(server.scripts.pool) == 6
    server.run(1.0)
    assert believed_blocked(server) == {kept}


def test_a_script_that_is_cut_off_is_asked_for_less(server: Server) -> None:
    server.start(field())
    server.scripts.most_areas = 60
    server.block_areas([area_id((5, 5))], red_only=[area_id((6, 6))])
    server.run(2.0)
    assert believed_blocked(server) == {area_id((5, 5))}


@pytest.mark.parametrize("failure", [{"enabled": False}, {"most_areas": 3}])
def test_the_events_stand_in_until_scripts_answer_again_in_a_later_round(
    server: Server, failure: dict[str, object]
) -> None:
    server.start(switchback())
    working = {name: getattr(server.scripts, name) for name in failure}
    vars(server.scripts).update(failure)
    server.block_areas([GATE])
    server.run(0.6)
    assert believed_blocked(server) == {GATE} and "by the game's events" in status(server)

    calls = len(server.scripts.calls)
    server.block_areas([DOOR])
    server.run(0.2)
    assert believed_blocked(server) == {DOOR} and len(server.scripts.calls) == calls

    vars(server.scripts).update(working)
    server.restart_round()
    server.block_areas([], red_only=[DOOR])
    server.run(0.2)
    assert believed_blocked(server) == set()


@pytest.mark.parametrize(("game", "mode"), [("tf", "off"), ("cstrike", "on")])
def test_no_script_runs_in_the_mode_off_or_in_another_game(
    make_server: Callable[..., Server], game: str, mode: str
) -> None:
    server = make_server(game)
    server.start(field(5), settings(mode=mode))
    server.block_areas([area_id((1, 1))])
    server.run(0.2)
    assert believed_blocked(server) == {area_id((1, 1))}
    assert not server.entities.of_class("logic_relay")


def test_the_relay_is_replaced_when_a_map_removes_it_and_goes_with_the_plugin(
    server: Server,
) -> None:
    server.start(switchback())
    server.entities.remove(*server.entities.of_class("logic_relay"))
    server.block_areas([GATE], red_only=[DOOR])
    server.run(0.2)
    assert believed_blocked(server) == {GATE} and server.navwise
    server.host.unload_plugin(server.navwise)
    assert not server.entities.of_class("logic_relay")


def test_a_nest_under_which_the_game_finds_no_ground_is_never_offered(server: Server) -> None:
    server.start(switchback())
    server.restart_round()
    server.finder.groundless.add(server.nest("upper3"))
    server.run(1.2)
    hold_bomb(server)
    assert open_nests(server) not in ([], ["upper3"]) and is_masked(server)


def test_a_refused_nest_is_asked_about_again_when_blocked_areas_change(server: Server) -> None:
    server.start(switchback())
    server.restart_round()
    server.finder.groundless.add(server.nest("upper3"))
    server.run(1.2)
    hold_bomb(server)
    server.finder.groundless.clear()
    server.block_areas([], red_only=[area_id((27, UPPER))])
    server.run(0.5)
    assert open_nests(server) == ["upper3"]


def test_the_mode_off_leaves_no_relay_behind(server: Server) -> None:
    server.start(switchback())
    assert server.entities.of_class("logic_relay")
    for command in ("sm_navwise_mode off", "sm_navwise_selftest"):
        server.commands.run(command)
        server.run(0.3)
        assert not server.entities.of_class("logic_relay")


def with_another_area() -> bytes:
    return grid_mesh(SWITCHBACK_HEIGHTS | {(1, 1): 120.0})


def with_another_id() -> bytes:
    cells = {cell: z for cell, z in SWITCHBACK_HEIGHTS.items() if cell != (3, -1)}
    return grid_mesh(cells | {(4, -1): 120.0})


def shifted() -> bytes:
    areas = read_nav(grid_mesh(SWITCHBACK_HEIGHTS))
    return write_nav([replace(area, nw=(area.nw[0] + 10, *area.nw[1:])) for area in areas])


@pytest.mark.parametrize("custom", [with_another_area, with_another_id, shifted])
def test_with_a_mesh_that_is_not_the_games_the_game_chooses_until_nav_file_names_it(
    server: Server, custom: Callable[[], bytes]
) -> None:
    server.start(switchback())
    hold_bomb(server)
    assert is_masked(server)

    server.mesh = load_mesh(custom())
    server.restart_round()
    hold_bomb(server)
    server.run(3.0)
    (error,) = server.take_errors()
    assert "does not use the mesh maps/mvm_switchback.nav" in error and error in status(server)
    assert is_restored(server)

    server.put_file("maps/custom.nav", custom())
    server.write_settings(settings(nav_file="custom"))
    server.commands.run("sm_navwise_reload")
    server.run(0.5)
    assert is_masked(server) and "does not use" not in status(server)


def test_a_switch_of_spawn_rooms_is_spread_over_frames_and_traced_once(server: Server) -> None:
    level = switchback()
    forward = brush("func_respawnroom", BLUE, ((3010.0, 0.0, 100.0), (6490.0, 250.0, 400.0)))
    level.entities += [
        replace(forward, disabled=True),
        Placement("info_player_teamspawn", spot(14, UPPER), "forward", BLUE),
        Placement("info_player_teamspawn", spot(20, 6), "", RED),
    ]
    server.start(level)
    bystander = server.load_plugin(BYSTANDER)

    def traces_a_frame() -> list[int]:
        counts = []
        for _ in range(25):
            server.host.native_calls.clear()
            server.step()
            counts.append(server.host.native_calls["TR_ClipRayToEntity"])
            assert bystander.call("IsInSpawnRoom", area_id((0, UPPER))), "the other room stays"
        return counts

    def forward_cells() -> list[int]:
        return [i for i in range(2, 28) if bystander.call("IsInSpawnRoom", area_id((i, UPPER)))]

    server.set_enabled(server.entities.of_class("func_respawnroom")[1], True)
    counts = traces_a_frame()
    assert sum(counts) > 60 and max(counts) <= 15
    assert forward_cells() == list(range(12, 26))

    point = next(entity for entity in server.entities if entity.name == "forward")
    for enabled in (False, True):
        server.set_enabled(point, enabled)
        assert sum(traces_a_frame()) == 1 + enabled, "only the enabled spawn points"
        assert bool(forward_cells()) == enabled
