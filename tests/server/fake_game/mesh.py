"""The game's view of the mesh: nearest areas, its own hatch distance, and true walks."""

import functools
import heapq
import math
from collections import deque
from collections.abc import Set as AbstractSet
from dataclasses import dataclass

import numpy as np
from fake_sourcemod.values import Vector

from .navfile import EAST, NORTH, SOUTH, WEST, Area, read_nav

FLOOD_JUMP_HEIGHT = 45.0
FLOOD_TOLERANCE = 0.001
CROUCH_JUMP_HEIGHT, DEADLY_DROP = 72.0, 1000.0


@dataclass(frozen=True)
class Link:
    source: int
    target: int
    length: float
    rise: float


def _edge_height(area: Area, side: int, other: Area) -> float:
    """The floor's height in the middle of the part of an edge that faces the other area."""
    along = 0 if side in (NORTH, SOUTH) else 1
    ends = (min(max(end[along], area.nw[along]), area.se[along]) for end in (other.nw, other.se))
    middle = sum(ends) / 2
    edge = {NORTH: area.nw[1], EAST: area.se[0], SOUTH: area.se[1], WEST: area.nw[0]}[side]
    return area.floor_point(*((middle, edge) if along == 0 else (edge, middle)))[2]


class Mesh:
    def __init__(self, areas: list[Area]) -> None:
        self.areas = {area.id: area for area in areas}
        self.outgoing = {area.id: self._links(area) for area in areas}
        self.incoming: dict[int, list[Link]] = {area.id: [] for area in areas}
        for links in self.outgoing.values():
            for link in links:
                self.incoming[link.target].append(link)
        self._list = areas
        self._low = np.array([area.nw[:2] for area in areas])
        self._high = np.array([area.se[:2] for area in areas])

    def _links(self, area: Area) -> list[Link]:
        links = []
        for other in (self.areas[i] for side in area.sides for i in side if i != area.id):
            side = next(side for side in range(4) if other.id in area.sides[side])
            rise = _edge_height(other, (side + 2) % 4, area) - _edge_height(area, side, other)
            links.append(Link(area.id, other.id, math.dist(area.center, other.center), rise))
        return links

    def nearest(
        self, at: Vector, limit: float, blocked: AbstractSet[int] = frozenset()
    ) -> Area | None:
        flat = np.hypot(*(np.clip(at[:2], self._low, self._high) - at[:2]).T)
        best = None
        for index in np.argsort(flat, kind="stable"):
            if flat[index] >= limit:
                break
            area = self._list[index]
            distance = math.dist(at, area.floor_point(at[0], at[1]))
            if distance < limit and area.id not in blocked:
                best, limit = area, distance
        return best

    def stock_distances(self, hatch: int) -> dict[int, float]:
        """The game's flood outward from the hatch. An area that it never reaches has -1."""
        distances = dict.fromkeys(self.areas, -1.0) | {hatch: 0.0}
        queue = deque([hatch])

        def improve(area: int, distance: float) -> None:
            distances[area] = distance
            if area not in queue:
                queue.append(area)

        while queue:
            for link in self.outgoing[queue.popleft()]:
                here, there = distances[link.source], distances[link.target]
                if link.rise > FLOOD_JUMP_HEIGHT:
                    continue
                if there < 0 or there > here + link.length + FLOOD_TOLERANCE:
                    improve(link.target, here + link.length)
                elif there + link.length + FLOOD_TOLERANCE < here:
                    improve(link.source, there + link.length)
        return distances

    def walks_to(
        self, goal: int, blocked: AbstractSet[int] = frozenset()
    ) -> dict[int, tuple[float, int]]:
        """For each area with a way to the goal: its length, and the next area on it."""
        settled: dict[int, tuple[float, int]] = {}
        frontier = [(0.0, goal, goal)]
        while frontier:
            distance, area, onward = heapq.heappop(frontier)
            if area not in settled and area not in blocked:
                settled[area] = distance, onward
                for link in self.incoming[area]:
                    if -DEADLY_DROP <= link.rise < CROUCH_JUMP_HEIGHT:
                        heapq.heappush(frontier, (distance + link.length, link.source, area))
        return settled

    def path(
        self, start: Vector, goal: Vector, blocked: AbstractSet[int] = frozenset()
    ) -> list[Vector]:
        """Waypoints through the centres of areas; none when there is no way."""
        first, last = self.nearest(start, math.inf, blocked), self.nearest(goal, math.inf, blocked)
        assert first and last
        walks = self.walks_to(last.id, blocked)
        if first.id not in walks:
            return []
        points, area = [], walks[first.id][1]
        while area != last.id:
            points.append(self.areas[area].center)
            area = walks[area][1]
        return [*points, goal]

    def cast_ray(self, start: Vector, end: Vector) -> Vector | None:
        """Where a segment first comes down on a floor, each taken as level."""
        hits = []
        for area in self._list:
            if end[2] < area.center[2] <= start[2]:
                share = (start[2] - area.center[2]) / (start[2] - end[2])
                x, y = (start[i] + share * (end[i] - start[i]) for i in range(2))
                if area.nw[0] <= x <= area.se[0] and area.nw[1] <= y <= area.se[1]:
                    hits.append((share, (x, y, area.center[2])))
        return min(hits)[1] if hits else None


@functools.cache
def load_mesh(data: bytes) -> Mesh:
    return Mesh(read_nav(data))
