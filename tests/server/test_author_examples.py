"""The example plugins for plugin authors do what their comments say."""

import math

from fake_game.maps import LOWER, UPPER, area_id, spot, switchback
from fake_game.robots import Player
from fake_sourcemod.natives.commands import Commands
from harness import Server

WHERE_AM_I = "plugin_glue/examples/whereami.sp"
TAKE_COVER = "plugin_glue/examples/take_cover.sp"


def test_whereami_describes_the_players_area(server: Server) -> None:
    server.start(switchback())
    server.load_plugin(WHERE_AM_I)
    player = server.join("player", spot(5, LOWER))
    assert server.host.part(Commands).run("sm_whereami", player) == [
        f"Area {area_id((5, LOWER))}: 0 stucks, 0 deaths.",
        "The hatch is 1000 units away.",
        f"It leads to area {area_id((6, LOWER))}, with a rise of 0.",
        f"It leads to area {area_id((4, LOWER))}, with a rise of 0.",
    ]


def test_whereami_logs_the_nest_that_an_engineer_takes(server: Server) -> None:
    server.start(switchback())
    server.load_plugin(WHERE_AM_I)
    server.spawn_carrier(spot(15, UPPER), advancing=False)
    server.run(1.0)
    engineer = server.spawn_engineer(teleports=True)
    server.run(2.0)
    assert engineer and engineer.nest
    line = f'Engineer {engineer.client.index} took nest "{engineer.nest["m_iName"]}".'
    assert line in server.host.log


def test_whereami_loads_without_the_extension(server: Server) -> None:
    server.load_plugin(WHERE_AM_I)
    server.load_map(switchback())
    assert server.host.part(Commands).run("sm_whereami") == ["Navwise has no mesh for this map."]


def send_to_cover(server: Server) -> Player:
    """The admin sees the whole lower road. The one hidden square in range is the alcove at 12."""
    server.start(switchback())
    server.load_plugin(TAKE_COVER)
    admin = server.join("admin", spot(20, LOWER), admin=True)
    bot = server.spawn_robot(Player, spot(10, LOWER))
    # A step of one long tick must not carry it past a waypoint.
    bot.speed = 200.0
    (reply,) = server.host.part(Commands).run(f"sm_takecover {bot.client.index}", admin)
    assert reply.endswith(f"to area {area_id((12, LOWER + 1))}.")
    return bot


def test_take_cover_walks_a_bot_around_a_corner(server: Server) -> None:
    bot = send_to_cover(server)
    for _ in range(50):
        server.step()
        x, y, _ = bot.client.origin
        assert y <= 250 * (LOWER + 1) or 3000 <= x <= 3250, "it walked through the wall"
    assert math.dist(bot.client.origin, spot(12, LOWER + 1)) < 24
    assert "In cover." in server.host.log


def test_take_cover_gives_up_on_a_pinned_bot(server: Server) -> None:
    send_to_cover(server).pinned = True
    server.run(2.5)
    assert "Gave up." not in server.host.log
    server.run(1.5)
    assert "Gave up." in server.host.log


def test_a_follower_chases_a_target_while_it_looks_elsewhere(server: Server) -> None:
    server.start(switchback())
    server.load_plugin("tests/server/plugins/chaser.sp")
    commands = server.host.part(Commands)
    target = server.join("target", spot(12, LOWER))
    bot = server.spawn_robot(Player, spot(10, LOWER))
    commands.run(f"sm_chase {bot.client.index} {target.index}")
    server.step()
    assert commands.run("sm_chase_state") == [f"1 500 {target.origin[0]:.0f}"]
    for column in (12, 8):
        target.origin = spot(column, LOWER)
        server.run(5.0)
        assert math.dist(bot.client.origin, target.origin) <= 64
    assert bot.client.eye_angles[1] == 130
    assert commands.run(f"sm_chase_path {bot.client.index} {target.index}") == ["2 1"]


def test_a_follower_walks_round_a_human_of_the_other_team(server: Server) -> None:
    server.start(switchback())
    server.load_plugin("tests/server/plugins/chaser.sp")
    human, target = (server.join(f"at {column}", spot(column, LOWER)) for column in (8, 6))
    bot = server.spawn_robot(Player, spot(10, LOWER))
    bot.speed = 150.0
    server.commands.run(f"sm_chase {bot.client.index} {target.index}")
    for _ in range(100):
        server.step()
        assert max(abs(a - b) for a, b in zip(bot.client.origin, human.origin, strict=True)) > 40
    assert math.dist(bot.client.origin, target.origin) <= 100


def test_hold_bot_takes_a_bot_from_its_behaviour_and_gives_it_back(server: Server) -> None:
    server.start(switchback())
    server.load_plugin("plugin_glue/examples/hold_bot.sp")
    admin = server.join("admin", spot(7, LOWER), admin=True)
    bot = server.spawn_robot(Player, spot(10, LOWER))
    assert server.commands.run(f"sm_holdbot {bot.client.index}", admin) == ["It follows you."]
    server.run(5.0)
    assert 64 < math.dist(bot.client.origin, admin.origin) <= 128
    assert abs(bot.client.eye_angles[1]) == 180
    server.commands.run("sm_holdbot", admin)
    calls = [call for call in server.scripts.calls if "BehaviorFlag" in call]
    assert calls == ["self.SetBehaviorFlag(2047)", "self.ClearBehaviorFlag(2047)"]
