"""The admin commands and their overlays."""

import math
from collections import Counter
from collections.abc import Callable

import pytest
from fake_game.maps import LOWER, UPPER, area_id, spot, switchback
from fake_sourcemod.entities import Client
from fake_sourcemod.natives.commands import NO_ACCESS
from fake_sourcemod.natives.temp_entities import Beam, TempEntities
from harness import Server
from scenes import hold_bomb, is_masked, send_engineer

YELLOW, RED, GREEN, BLUE, ORANGE = (
    (255, 255, 0),
    (255, 0, 0),
    (0, 255, 0),
    (0, 0, 255),
    (255, 128, 0),
)


def admin_looking_down(server: Server, i: int, j: int) -> Client:
    admin = server.join("admin", spot(i, j), admin=True)
    admin.eye_angles = (89.0, 0.0, 0.0)
    return admin


def beams(server: Server) -> list[Beam]:
    return server.host.part(TempEntities).beams


def test_status_gives_the_mode_the_mesh_and_the_counts(server: Server) -> None:
    server.start(switchback())
    hold_bomb(server)
    send_engineer(server)
    assert server.mesh
    text = "\n".join(server.commands.run("sm_navwise_status"))
    assert "Mode on; offering nest" in text and "Problem" not in text
    assert (
        f"maps/mvm_switchback.nav (among the game's files), {len(server.mesh.areas)} areas" in text
    )
    assert "Nests: 8 (7 open, 1 occupied), hints: 16, bombs: 1" in text


@pytest.mark.parametrize(
    ("missing", "problem"),
    [
        ("func_capturezone", "no hatch"),
        ("bot_hint_e", "no bot_hint_engineer_nest"),
        ("bot_hint_", "no bot_hint"),
    ],
)
def test_status_and_why_say_what_the_map_lacks(server: Server, missing: str, problem: str) -> None:
    level = switchback()
    level.entities = [
        entity for entity in level.entities if not entity.classname.startswith(missing)
    ]
    server.start(level)
    hold_bomb(server)
    for command in ("sm_navwise_status", "sm_navwise_why"):
        assert problem in "\n".join(server.commands.run(command))


def test_why_gives_each_verdict_and_the_reason_for_no_spawn(server: Server) -> None:
    server.start(switchback(), "navwise { defaults { teleport_ahead off } }")
    # Neither the policy nor the game's own rule gives a teleporting engineer one of these two.
    for nest in server.nests():
        server.set_enabled(nest, nest.name in ("upper3", "upper8"))
    hold_bomb(server, (4, UPPER))
    first, *rest = server.commands.run("sm_navwise_why")
    assert "No teleporting engineer can spawn" in first and "min_distance" in first
    verdicts = {
        nest.name: line.split(": ")[1]
        for nest in server.nests()
        for line in rest
        if f"({nest.name}) at" in line
    }
    assert len(verdicts) == 8
    assert [verdicts[name] for name in ("upper3", "upper8", "lower6")] == [
        "too_close",
        "ahead",
        "disabled",
    ]
    assert "has a nest for a walking engineer" in server.commands.run("sm_navwise_why walk")[0]
    assert "Usage" in server.commands.run("sm_navwise_why sideways")[0]


def test_chat_gets_the_gist_and_the_console_the_details(server: Server) -> None:
    level = switchback()
    level.entities[-3].name = "100%s %d"
    server.start(level)
    admin = server.join("admin", admin=True)
    answer = server.commands.say(admin, "!navwise_why")
    assert len(answer) == 3 and "console" in answer[-1]
    assert "(100%s %d)" in admin.console[-1]


def test_the_commands_are_for_admins(server: Server) -> None:
    server.start(switchback())
    player = server.join("player")
    for name, *_ in server.commands.registered:
        assert server.commands.run(name, player) == [NO_ACCESS]
    assert "only works in the game" in server.commands.run("sm_navwise_whatif")[0]


def test_the_mode_command_outlasts_the_map_until_auto(server: Server) -> None:
    server.start(switchback())
    assert "not one of" in server.commands.run("sm_navwise_mode sometimes")[0]
    assert server.commands.run("sm_navwise_mode OFF") == ["[Navwise] The mode is off."]
    server.load_map(switchback())
    hold_bomb(server)
    assert not is_masked(server)
    server.commands.run("sm_navwise_mode auto")
    server.step()
    assert is_masked(server)


def test_the_what_if_view_marks_the_nests_for_a_bomb_at_the_crosshair(server: Server) -> None:
    server.start(switchback())
    admin = admin_looking_down(server, 9, UPPER)
    server.commands.say(admin, "!navwise_whatif")
    admin.origin = spot(3, LOWER)
    server.run(1.0)
    posts = {
        beam.ends[0]: beam.color for beam in beams(server) if beam.ends[0][:2] == beam.ends[1][:2]
    }
    assert (
        posts[server.nest("upper3").origin] == YELLOW and posts[server.nest("upper8").origin] == RED
    )
    assert Counter(posts.values()) == {YELLOW: 1, RED: 1, GREEN: 2, BLUE: 2}
    assert ORANGE in {beam.color for beam in beams(server)}


def test_the_distance_overlay_gives_the_number_at_the_crosshair(server: Server) -> None:
    server.start(switchback())
    assert server.mesh and server.hatch
    admin = admin_looking_down(server, 9, UPPER)
    walks = server.mesh.walks_to(server.hatch.id)

    def numbers(i: int) -> str:
        area = area_id((i, UPPER))
        return f"route {walks[area][0]:.0f}, stock {server.stock_distances[area]:.0f}"

    assert numbers(9) in server.commands.run("sm_navwise_distance", admin)[0]
    admin.origin = spot(20, UPPER)
    server.run(0.5)
    assert numbers(20) in admin.screen_text
    assert math.dist(beams(server)[0].ends[0], admin.origin) < 200


def test_the_flow_overlay_points_away_from_the_spawn(server: Server) -> None:
    server.start(switchback())
    server.commands.run("sm_navwise_flow", admin_looking_down(server, 5, UPPER))
    server.step()
    start, end = beams(server)[0].ends
    assert start[:2] == spot(5, UPPER)[:2] and end[0] > start[0]


def test_overlays_reach_their_admin_alone_within_the_budget(
    make_server: Callable[..., Server],
) -> None:
    server = make_server(tick_interval=0.015)
    server.start(switchback())
    server.join("player")
    first, second = admin_looking_down(server, 9, UPPER), admin_looking_down(server, 9, LOWER)
    server.commands.run("sm_navwise_flow red", second)
    for command in ["whatif", "distance", "hide", "distance", "hide", "flow"] * 3:
        server.commands.run(f"sm_navwise_{command}", first)
        server.run(0.15)
    server.run(1.5)

    assert {tuple(beam.clients) for beam in beams(server)} == {(first.index,), (second.index,)}
    for admin in (first, second):
        own = [beam for beam in beams(server) if beam.clients == [admin.index]]
        for now in {beam.time for beam in own}:
            assert sum(now - 0.1 < beam.time <= now for beam in own) <= 16
            assert sum(beam.time <= now < beam.time + beam.life for beam in own) <= 112

    server.commands.run("sm_navwise_hide", first)
    server.disconnect(second)
    sent = len(beams(server))
    server.run(1.2)
    assert len(beams(server)) == sent


def test_an_empty_server_that_runs_no_frames_still_has_a_status(server: Server) -> None:
    server.install_extension()
    server.write_settings()
    server.load_navwise()
    server.load_map(switchback())
    text = "\n".join(server.commands.run("sm_navwise_status"))
    assert "mission mvm_switchback" in text and "8 open" in text and "Problem" not in text
