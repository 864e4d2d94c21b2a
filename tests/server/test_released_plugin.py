"""A plugin compiled against an earlier release runs unchanged, with that release's settings file."""

from fake_game.maps import UPPER, spot, switchback
from fake_sourcemod.natives.commands import Commands
from harness import ROOT, Server

RELEASE = ROOT / "tests/compat/v0.1"


def test_its_natives_and_forwards_still_work(server: Server) -> None:
    server.start(switchback(), (RELEASE / "navwise.cfg").read_text())
    server.host.load_plugin(RELEASE / "plugin.smx")
    server.spawn_carrier(spot(15, UPPER), advancing=False)
    server.run(1.0)
    engineer = server.spawn_engineer(teleports=True)
    server.run(2.0)
    assert engineer and engineer.nest
    assert f"offered {engineer.nest.index}" in server.host.log
    assert f"{engineer.client.index} took {engineer.nest.index}" in server.host.log

    # Two links of 100 and one stuck.
    reply = server.host.part(Commands).run("compat_walk")
    assert reply == ["nest yard, distance 200, cost 1200"]
