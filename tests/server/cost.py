"""Counts the natives and opcodes that the plugin runs in a frame. scripts/bench runs this file.

On 64-bit servers SourceMod interprets the plugin, so these counts are what it costs. They do not
depend on the machine.
"""

import re
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from fake_game.maps import LOWER, SWITCHBACK_NESTS, UPPER, Map, nest_group, spot, switchback
from fake_game.robots import Player
from fake_sourcemod.machine import Machine, Step
from harness import Server

TICK = 0.015
ROBOTS, ENGINEERS, DEFENDERS = 22, 2, 6
#: Two seconds, so that work done once a second or every other second counts in proportion.
FRAMES = 134
#: SourcePawn replaces these natives with opcodes when it loads a plugin.
REPLACED = re.compile(
    r"__FLOAT_(?!MOD)\w+|float|Float(Abs|Add|Sub|Mul|Div|Compare)|RoundTo(Ceil|Zero|Floor|Nearest)"
)
#: The mode, the number of nests, and the most natives that a frame may take on average.
LIMITS = [("on", 13, 60), ("on", 27, 100), ("off", 13, 15), ("off", 27, 15)]


@dataclass
class Cost:
    """Averages for one frame."""

    by_native: dict[str, float]
    opcodes: float

    @property
    def natives(self) -> float:
        return sum(self.by_native.values())

    def commonest(self) -> str:
        top = sorted(self.by_native.items(), key=lambda item: -item[1])[:6]
        return ", ".join(f"{name} {calls:.1f}" for name, calls in top)


def level_with(nests: int) -> Map:
    level = switchback()
    for column in range(nests - len(SWITCHBACK_NESTS)):
        level.entities += nest_group(f"extra{column}", spot(8 + column, LOWER))
    return level


def start_battle(server: Server, mode: str, nests: int) -> None:
    """Two engineers have built a sentry and a teleporter, and the other robots are walking."""
    server.start(level_with(nests), f"navwise {{ defaults {{ mode {mode} }} }}")
    server.begin_wave()
    carrier = server.spawn_carrier(spot(12, LOWER))
    carrier.speed = 100.0
    server.run(0.2)
    engineers = []
    for _ in range(ENGINEERS):
        engineers.append(server.spawn_engineer(teleports=True, builds_teleporter=True))
        server.run(0.2)
    server.run(1.5)
    assert all(engineer and len(engineer.buildings()) == 2 for engineer in engineers)
    for number in range(DEFENDERS):
        server.join(f"defender{number}", spot(number, LOWER))
    for number in range(ROBOTS - ENGINEERS - 1):
        server.spawn_robot(Player, spot(number // 2, UPPER)).walk_to(spot(2, LOWER))
    server.run(0.5)


def measure(server: Server, counts_opcodes: bool = False) -> Cost:
    """Counting opcodes makes the virtual machine several times slower."""
    assert server.navwise
    image, opcodes = server.navwise.machine.image, 0
    decode = image.decode

    def decode_and_count(address: int) -> Step:
        nonlocal opcodes
        opcodes += 1
        return decode(address)

    before = Counter(server.host.native_calls)
    with (
        patch.object(Machine, "translates", not counts_opcodes),
        patch.object(image, "decode", decode_and_count if counts_opcodes else decode),
    ):
        for _ in range(FRAMES):
            server.step()
    calls = server.host.native_calls - before
    by_native = {name: n / FRAMES for name, n in calls.items() if not REPLACED.fullmatch(name)}
    return Cost(by_native, opcodes / FRAMES)


def main() -> None:
    print(f"The plugin, in a frame with {ROBOTS} robots and {DEFENDERS} defenders:")
    print("mode  nests  natives  limit  opcodes  commonest natives")
    within_limits = True
    for mode, nests, limit in LIMITS:
        with tempfile.TemporaryDirectory() as folder:
            server = Server(Path(folder) / "tf", TICK)
            start_battle(server, mode, nests)
            cost = measure(server, counts_opcodes=True)
            server.host.shut_down()
        assert not server.take_errors()
        print(
            f"{mode:4} {nests:6} {cost.natives:8.1f} {limit:6} {cost.opcodes:8.0f}  {cost.commonest()}"
        )
        within_limits &= cost.natives <= limit
    if not within_limits:
        raise SystemExit("The plugin calls more natives than its limit.")


if __name__ == "__main__":
    main()
