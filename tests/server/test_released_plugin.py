"""A plugin compiled against an earlier release runs unchanged, with that release's settings file."""

import math

from driving import SCHEMA_2, start_driving
from fake_game.maps import UPPER, spot, switchback
from fake_sourcemod.natives.commands import Commands
from harness import ROOT, Server
from watching import PATIENCE_SECONDS, TRAP, Watching

RELEASE = ROOT / "tests/compat/v0.1"
RELEASE_2 = ROOT / "tests/compat/v0.2"


def test_the_settings_file_of_0_1_still_gets_an_engineer_a_nest(server: Server) -> None:
    server.start(switchback(), (RELEASE / "navwise.cfg").read_text())
    server.spawn_carrier(spot(15, UPPER), advancing=False)
    server.run(1.0)
    engineer = server.spawn_engineer(teleports=True)
    server.run(2.0)
    assert engineer and engineer.nest


def test_the_natives_that_0_2_added_still_work(server: Server) -> None:
    server.start(switchback(), (RELEASE_2 / "navwise.cfg").read_text())
    server.host.load_plugin(RELEASE_2 / "plugin.smx")
    # The bot is two links of 100 from its goal, which lies to its left.
    assert server.host.part(Commands).run("compat_walk") == [
        "blocked for red 1, for blu 0",
        "cost 237 with 30 and 7 added, ends at 150",
        "in box 3, in radius 1, within 2",
        "distance 200, straight 1, random area 1",
        "moving 1 along x by -1 with 200 left, following after a stop 0",
        "width 246, hatch 200 away at 90 degrees",
    ]


def test_the_forward_that_0_2_added_still_stops_a_rescue(server: Server) -> None:
    watch = Watching(server, rescue="on")
    server.host.load_plugin(RELEASE_2 / "plugin.smx")
    carrier = watch.pin_carrier()
    server.run(PATIENCE_SECONDS + 3.0)
    assert f"{carrier.client.index} gave up with nest -1" in server.host.log
    assert carrier.client.origin == spot(*TRAP)


def test_a_model_file_of_0_2_drives_a_bot_to_the_bomb(server: Server) -> None:
    model = (RELEASE_2 / "navwise_model.txt").read_bytes()
    pupil, reply = start_driving(server, model, SCHEMA_2)
    server.bomb().origin = bomb = spot(10, UPPER)
    assert "drives client" in reply and math.dist(pupil.client.origin, bomb) == 1000
    server.run_until(lambda: math.dist(pupil.client.origin, bomb) < 64, 6.0)
