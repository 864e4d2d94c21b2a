"""A world whose answers can be worked out by hand: 30 squares of 250 units in a row along x.

H...n.....B.n...n............n     H the hatch, B the bomb, n a nest
0   4    10 12  16          29
"""

from declarations import constants
from fake_game.maps import CELL, area_id, grid_mesh
from sourcemod_host import Host, floats

LENGTH = 30
NAV = grid_mesh({(i, 0): 0.0 for i in range(LENGTH)})
BOMB = 10
NESTS = (4, 12, 16, 29)
RED, BLUE = 2, 3


def const(name: str) -> int:
    return constants()[f"NAVWISE_{name}"]


def area(square: int) -> int:
    return area_id((square, 0))


def center(square: int) -> tuple[float, float, float]:
    return (square + 0.5) * CELL, CELL / 2, 0.0


def set_up(sm: Host) -> None:
    sm.hand_over(NAV, piece=1001)
    assert sm.call("MeshLoad", "corridor.nav")
    assert sm.call("HatchSet", center(0))
    for square in NESTS:
        sm.call("NestAdd", f"nest{square}", center(square))
    sm.call("BombsSet", floats(*center(BOMB), 0.0), 4)
