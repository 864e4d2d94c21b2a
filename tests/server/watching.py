"""A running switchback whose robots log their stucks, and a plugin to look into the library with."""

import re
from typing import TypeVar

from fake_game.locomotion import StuckMonitor
from fake_game.maps import UPPER, Cell, Map, area_id, spot, switchback
from fake_game.robots import Carrier, Player
from fake_game.wave_bar import NORMAL
from harness import ROOT, Server

P = TypeVar("P", bound=Player)
INCLUDE = (ROOT / "plugin_glue/scripting/include/navwise/watch.inc").read_text()
CAUSES = [name.lower() for name in re.findall(r"\tNAVWISE_CAUSE_(\w+)", INCLUDE)]

#: Where scenarios trap a robot. Its way to the hatch leads east from there.
TRAP: Cell = (10, UPPER)
#: A little more than the 10 s that a robot holds out.
PATIENCE_SECONDS = 12.0


def settings(**values: object) -> str:
    pairs = " ".join(f'"{key}" "{value}"' for key, value in values.items())
    return f"navwise {{ defaults {{ {pairs} }} }}"


class Watching:
    def __init__(self, server: Server, level: Map | None = None, **values: object) -> None:
        self.server = server
        server.start(level or switchback(), settings(**values))
        self.probe = server.load_plugin("tests/server/plugins/watch_probe.sp")
        self.monitor = StuckMonitor(server)

    def reload(self, **values: object) -> None:
        self.server.write_settings(settings(**values))
        self.server.commands.run("sm_navwise_reload")
        self.server.run(0.2)

    def pin_carrier(self, cell: Cell = TRAP) -> Carrier:
        carrier = self.server.spawn_carrier(spot(*cell))
        carrier.pinned = True
        return carrier

    def make_stuck_prone(self, *cells: Cell) -> None:
        for cell in cells * 2:
            self.probe.call("RecordStuck", area_id(cell))

    def penalty(self, cell: Cell = TRAP) -> tuple[int | None, int | None]:
        """Stucks and deaths."""
        return self.probe.call("Stucks", area_id(cell)), self.probe.call("Deaths", area_id(cell))

    def give_ups(self) -> list[tuple[int, ...]]:
        """The forward's arguments so far."""
        lines = [line for line in self.server.host.console if line.startswith("gave up: ")]
        return [tuple(map(int, line.split()[2:])) for line in lines]

    def stalls(self) -> list[tuple[str, int]]:
        """The cause and the entity of each Navwise_OnWaveStalled so far."""
        lines = [line.split() for line in self.server.host.console if line.startswith("stalled: ")]
        return [(CAUSES[int(cause)], int(entity)) for _, cause, entity in lines]

    def send(self, kind: type[P], cell: Cell, icon: str = "soldier", part: int = NORMAL) -> P:
        """Spawns a robot that the wave's bar counts."""
        robot = self.server.spawn_robot(kind, spot(*cell))
        self.server.bar.expect(icon, 1, part)
        self.server.bar.enrol(robot.client, icon, part)
        return robot

    def touched(self) -> list[str]:
        """What the plugin has teleported or killed."""
        writes = self.server.entities.plugin_writes
        return [
            write
            for write in writes
            if write.startswith(("teleport", "slay")) and "func_nav" not in write
        ]
