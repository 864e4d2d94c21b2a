"""Robots that plan for themselves, and tanks."""

import math
from typing import TYPE_CHECKING

from fake_sourcemod.entities import Client, Entity
from fake_sourcemod.values import Vector

from .maps import BLUE
from .robots import Player

if TYPE_CHECKING:
    from .game import Game

#: The longest that the game's robots keep a path, also after a teleport.
REPLAN_SECONDS = 5.0
NODE_RADIUS = 20.0


class Walker(Player):
    """Heads for the hatch."""

    def __init__(self, game: "Game", client: Client) -> None:
        super().__init__(game, client)
        self._next_plan = 0.0

    def think(self) -> None:
        if self.game.time >= self._next_plan:
            self._next_plan = self.game.time + REPLAN_SECONDS
            self.plan()

    def plan(self) -> None:
        assert self.game.hatch
        self.walk_to(self.game.hatch.center)


class Chaser(Walker):
    """Heads for a defender. With no way there, it walks to the nearest area and into the wall."""

    victim: Client

    def plan(self) -> None:
        assert self.game.mesh
        area = self.game.mesh.nearest(self.victim.origin, math.inf)
        assert area
        self.pinned = math.dist(self.client.origin, area.center) < 1.0
        self.walk_to(area.center)
        if self.pinned:
            self.waypoints = [self.victim.origin]


class Strafer(Player):
    """Steps from side to side, as in a fight."""

    def __init__(self, game: "Game", client: Client) -> None:
        super().__init__(game, client)
        self._step = 50.0

    def think(self) -> None:
        if not self.waypoints:
            x, y, z = self.client.origin
            self._step = -self._step
            self.waypoints = [(x, y + self._step, z)]


class Tank:
    """Drives from node to node of a new track."""

    def __init__(self, game: "Game", track: list[Vector], loops: bool = False) -> None:
        self.game = game
        nodes = [game.entities.create("path_track") for _ in track]
        for node, at, following in zip(
            nodes, track, [*nodes[1:], nodes[0] if loops else None], strict=True
        ):
            node.origin, node["m_pnext"] = at, following
        self.goal: Entity | None = nodes[0]
        self.entity = game.entities.create("tank_boss")
        self.entity.origin = track[0]
        self.entity.properties |= {"m_iTeamNum": BLUE, "m_iHealth": 10000, "m_speed": 75.0}
        #: It cannot drive on from here.
        self.stuck_at: Vector | None = None
        game.on_frame.append(self._drive)

    def _drive(self) -> None:
        if not self.goal or self.entity.origin == self.stuck_at:
            return
        (x, y, _), (to_x, to_y, z) = self.entity.origin, self.goal.origin
        left = math.dist((x, y), (to_x, to_y))
        if left < NODE_RADIUS:
            self.goal = self.goal.linked("m_pnext")
        else:
            share = self.entity["m_speed"] * self.game.host.tick_interval / left
            self.entity.origin = x + (to_x - x) * share, y + (to_y - y) * share, z
