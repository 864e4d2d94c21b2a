"""Reads and writes TF2's .nav files (version 16.2)."""

import struct
from dataclasses import dataclass, field
from typing import Any

from fake_sourcemod.values import Vector

MAGIC, VERSION, SUBVERSION = 0xFEEDFACE, 16, 2
NORTH, EAST, SOUTH, WEST = range(4)
COMPLETELY_VISIBLE = 3


@dataclass
class Area:
    id: int
    nw: Vector
    se: Vector
    ne_z: float
    sw_z: float
    flags: int = 0
    #: Ids of the areas linked on each side.
    sides: list[list[int]] = field(default_factory=lambda: [[], [], [], []])
    #: Only written; the reader skips visibility.
    visible: list[int] = field(default_factory=list)

    @property
    def center(self) -> Vector:
        x, y, z = ((a + b) / 2 for a, b in zip(self.nw, self.se, strict=True))
        return x, y, z

    def floor_point(self, x: float, y: float) -> Vector:
        """The point of the floor that is nearest when seen from above."""
        x, y = min(max(x, self.nw[0]), self.se[0]), min(max(y, self.nw[1]), self.se[1])
        width, depth = self.se[0] - self.nw[0], self.se[1] - self.nw[1]
        if not (width and depth):
            return x, y, self.ne_z
        u, v = (x - self.nw[0]) / width, (y - self.nw[1]) / depth
        north = self.nw[2] + u * (self.ne_z - self.nw[2])
        south = self.sw_z + u * (self.se[2] - self.sw_z)
        return x, y, north + v * (south - north)

    def corners(self) -> list[Vector]:
        ne, sw = (self.se[0], self.nw[1], self.ne_z), (self.nw[0], self.se[1], self.sw_z)
        return [self.nw, ne, self.se, sw]


class _Cursor:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def take(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from("<" + layout, self.data, self.at)
        self.at += struct.calcsize("<" + layout)
        return values

    def count(self, layout: str) -> int:
        return int(self.take(layout)[0])

    def skip_list(self, count_layout: str, item_size: int) -> None:
        self.take(f"{self.count(count_layout) * item_size}x")


def read_nav(data: bytes) -> list[Area]:
    cursor = _Cursor(data)
    assert cursor.take("3I5x") == (MAGIC, VERSION, SUBVERSION), "not a TF2 mesh"
    for _ in range(cursor.count("H")):
        cursor.skip_list("H", 1)
    areas = [_read_area(cursor) for _ in range(cursor.count("xI"))]
    cursor.skip_list("I", 60)
    assert cursor.at == len(data)
    return areas


def _read_area(cursor: _Cursor) -> Area:
    (identity, flags), nw, se = cursor.take("2I"), cursor.take("3f"), cursor.take("3f")
    ne_z, sw_z = cursor.take("2f")
    sides = [list(cursor.take(f"{cursor.count('I')}I")) for _ in range(4)]
    cursor.skip_list("B", 17)  # hiding spots
    for _ in range(cursor.count("I")):  # encounters
        cursor.skip_list("10xB", 5)
    cursor.skip_list("2xI", 4)  # place, ladders up
    cursor.skip_list("I", 4)  # ladders down
    cursor.skip_list("24xI", 5)  # occupy times, light, visible areas
    cursor.take("8x")  # inherited visibility, TF attributes
    return Area(identity, nw, se, ne_z, sw_z, flags, sides)


def write_nav(areas: list[Area]) -> bytes:
    parts = [struct.pack("<4IBHBI", MAGIC, VERSION, SUBVERSION, 0, 1, 0, 1, len(areas))]
    for area in areas:
        parts.append(
            struct.pack("<2I8f", area.id, area.flags, *area.nw, *area.se, area.ne_z, area.sw_z)
        )
        parts += [struct.pack(f"<I{len(side)}I", len(side), *side) for side in area.sides]
        parts.append(struct.pack("<39xI", len(area.visible)))
        parts += [struct.pack("<IB", other, COMPLETELY_VISIBLE) for other in area.visible]
        parts.append(bytes(8))
    return b"".join(parts) + bytes(4)
