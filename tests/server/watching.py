"""A running switchback whose robots log their stucks, and a plugin to look into the library with."""

from fake_game.locomotion import StuckMonitor
from fake_game.maps import UPPER, Cell, area_id, spot, switchback
from fake_game.robots import Carrier
from harness import Server

#: Where scenarios trap a robot. Its way to the hatch leads east from there.
TRAP: Cell = (10, UPPER)
#: More than the 42 turns that a robot holds out, at the 0.3 s which the fake's long ticks make them.
PATIENCE_SECONDS = 14.0


def settings(**values: object) -> str:
    pairs = " ".join(f'"{key}" "{value}"' for key, value in values.items())
    return f"navwise {{ defaults {{ {pairs} }} }}"


class Watching:
    def __init__(self, server: Server, **values: object) -> None:
        self.server = server
        server.events.known.add("player_hurt")
        server.start(switchback(), settings(**values))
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
