"""Maps: what one consists of, and the one that most scenarios play on."""

from dataclasses import dataclass, field

from fake_sourcemod.entities import ZERO
from fake_sourcemod.values import Vector

from .navfile import EAST, NORTH, SOUTH, WEST, Area, write_nav

RED, BLUE = 2, 3
CELL = 250.0

#: An outward normal and its distance from the world's origin.
Plane = tuple[Vector, float]
Cell = tuple[int, int]


@dataclass
class Placement:
    """An entity as the map describes it."""

    classname: str
    origin: Vector = ZERO
    name: str = ""
    team: int = 0
    disabled: bool = False
    #: Its box, relative to its origin.
    box: tuple[Vector, Vector] | None = None
    #: Convex solids, for a brush entity.
    solids: list[list[Plane]] = field(default_factory=list)


@dataclass
class Map:
    name: str
    nav: bytes | None
    entities: list[Placement]
    mvm: bool = True
    #: Where the mesh is: a path id, and a path in which {} stands for the map's name.
    nav_place: tuple[str, str] = ("MOD", "maps/{}.nav")


def area_id(cell: Cell) -> int:
    """Sparse, as in real meshes."""
    return 1000 + 100 * cell[1] + cell[0]


def grid_mesh(heights: dict[Cell, float]) -> bytes:
    """Level squares. Neighbours are linked, except up a ledge. Each sees its own row and column."""
    areas = []
    for (i, j), z in heights.items():
        area = Area(
            area_id((i, j)), (i * CELL, j * CELL, z), ((i + 1) * CELL, (j + 1) * CELL, z), z, z
        )
        around = {NORTH: (i, j - 1), EAST: (i + 1, j), SOUTH: (i, j + 1), WEST: (i - 1, j)}
        for side, cell in around.items():
            if cell in heights and heights[cell] - z < 72:
                area.sides[side].append(area_id(cell))
        area.visible = [area_id(c) for c in heights if (c[0] == i) != (c[1] == j)]
        areas.append(area)
    return write_nav(areas)


def box_solid(low: Vector, high: Vector) -> list[Plane]:
    axes = [(1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)]
    planes: list[Plane] = [(axis, high[i]) for i, axis in enumerate(axes)]
    return planes + [((-x, -y, -z), -low[i]) for i, (x, y, z) in enumerate(axes)]


def brush(classname: str, team: int, *boxes: tuple[Vector, Vector]) -> Placement:
    """As in most maps its origin is the world's, and only its box says where it is."""
    x0, y0, z0 = (min(low[i] for low, _ in boxes) for i in range(3))
    x1, y1, z1 = (max(high[i] for _, high in boxes) for i in range(3))
    solids = [box_solid(*box) for box in boxes]
    return Placement(classname, team=team, box=((x0, y0, z0), (x1, y1, z1)), solids=solids)


def nest_group(name: str, at: Vector, disabled: bool = False) -> list[Placement]:
    x, y, z = at
    return [
        Placement("bot_hint_engineer_nest", at, name, RED, disabled),
        Placement("bot_hint_sentrygun", (x + 80, y, z), name),
        Placement("bot_hint_teleporter_exit", (x - 80, y, z), name),
    ]


UPPER, LOWER, LEDGE, BALCONY = 0, 6, 16, 8
SWITCHBACK_HEIGHTS: dict[Cell, float] = {
    **{(i, UPPER): 120.0 for i in range(28)},
    **{(27, j): 120.0 - 20 * j for j in range(1, LOWER)},
    **{(i, LOWER): 0.0 for i in range(28)},
    **{(LEDGE, j): 120.0 for j in range(1, LOWER)},
    **{(BALCONY, j): 44.0 * (LOWER - j) for j in range(1, LOWER)},
}
SWITCHBACK_NESTS: dict[str, Cell] = {
    **{f"upper{i}": (i, UPPER - 1) for i in (3, 8, 13, 22)},
    **{f"lower{i}": (i, LOWER + 1) for i in (25, 19, 12, 6)},
}
SWITCHBACK_HEIGHTS |= {cell: 120.0 * (cell[1] < 0) for cell in SWITCHBACK_NESTS.values()}


def spot(i: int, j: int) -> Vector:
    """The centre of one of the switchback's squares."""
    return (i + 0.5) * CELL, (j + 0.5) * CELL, SWITCHBACK_HEIGHTS[i, j]


def switchback(name: str = "mvm_switchback", nests_disabled: bool = False) -> Map:
    """An upper road, a ramp, and a lower road back to the hatch, in squares of 250 units.

       n    n    n        n         j = -1  nests upper3, upper8, upper13, upper22
    SS..........................    j = 0   robots' spawn, height 120
            ^       .          .            the balcony at i = 8 drops to the upper road
            .       v          .            the ledge at i = 16 drops to the lower road
    .H..........................    j = 6   hatch, height 0
          n     n      n     n      j = 7   nests lower6, lower12, lower19, lower25

    Robots take the ledge. The game's distance floods down from the balcony, which they cannot
    climb, so it is far too small on the upper road.
    """
    x, y, z = spot(1, LOWER)
    # The room's second solid, far from any floor, makes its box cover much of the upper road.
    room = (
        ((0.0, 0.0, 100.0), (490.0, 250.0, 400.0)),
        ((3000.0, 0.0, 900.0), (3100.0, 250.0, 950.0)),
    )
    entities = [
        brush("func_capturezone", BLUE, ((x - 64, y - 64, z), (x + 64, y + 64, z + 32))),
        brush("func_respawnroom", BLUE, *room),
        Placement("info_player_teamspawn", spot(0, UPPER), "spawnbot", BLUE),
        Placement("info_player_teamspawn", spot(0, LOWER), "", RED),
        Placement("item_teamflag", spot(0, UPPER), "bomb", BLUE),
    ]
    for nest, cell in SWITCHBACK_NESTS.items():
        entities += nest_group(nest, spot(*cell), nests_disabled)
    return Map(name, grid_mesh(SWITCHBACK_HEIGHTS), entities)
