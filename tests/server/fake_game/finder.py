"""The game's own nest finder, written from its rule."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fake_sourcemod.entities import FL_CLIENT, FL_OBJECT, ZERO, Client, Entity
from fake_sourcemod.values import Vector

if TYPE_CHECKING:
    from .game import Game

FORWARD_RANGE = "tf_bot_engineer_mvm_sentry_hint_bomb_forward_range"
BACKWARD_RANGE = "tf_bot_engineer_mvm_sentry_hint_bomb_backward_range"
MIN_DISTANCE = "tf_bot_engineer_mvm_hint_min_distance_from_bomb"
CVAR_DEFAULTS = {FORWARD_RANGE: "0", BACKWARD_RANGE: "3000", MIN_DISTANCE: "1300"}


@dataclass
class Front:
    distance: float
    bomb: Vector | None


def bomb_position(bomb: Entity) -> Vector:
    return bomb.owner.origin if isinstance(bomb.owner, Client) else bomb.center()


def abandoned_building(hint: Entity) -> Entity | None:
    building = hint.owner
    return building if building and not building.linked("m_hBuilder") else None


class Finder:
    def __init__(self, game: "Game") -> None:
        self.game = game
        #: Nests under which the game's trace finds no ground, though the mesh is near.
        self.groundless: set[Entity] = set()

    def distance(self, at: Vector) -> float | None:
        area = self.game.area_at(at)
        return None if area is None else self.game.stock_distances.get(area.id, 0.0)

    def front(self) -> Front:
        game = self.game
        outside = (d for area, d in game.stock_distances.items() if area not in game.spawn_areas)
        front = Front(max([0.0, *outside]), None)
        for position in map(bomb_position, game.entities.of_class("item_teamflag")):
            distance = self.distance(position)
            if distance is not None and 0 <= distance < front.distance:
                front = Front(distance, position)
        return front

    def available(self, unmasked: bool = False) -> list[Entity]:
        """The enabled nests with no owner. `unmasked` counts the world as no owner."""
        return [
            nest
            for nest in self.game.nests()
            if not nest["m_isDisabled"] and (not nest.owner or (unmasked and not nest.owner.index))
        ]

    def is_stale(self, nest: Entity) -> bool:
        return any(map(abandoned_building, self.game.hints_of(nest)))

    def is_blocked(self, nest: Entity) -> bool:
        x, y, z = nest.origin
        inside = self.game.entities.in_box((x - 24, y - 24, z), (x + 24, y + 24, z + 82))
        return any(entity["m_fFlags"] & (FL_CLIENT | FL_OBJECT) for entity in inside)

    def has_fallen_behind(self, nest: Entity) -> bool:
        front, distance = self.front(), self.distance(nest.origin)
        limit = front.distance + self.game.cvars[BACKWARD_RANGE].value
        return front.bomb is not None and distance is not None and distance > limit

    def candidates(
        self, check_blockers: bool, out_of_range: bool, unsteered: bool = False
    ) -> list[Entity]:
        """The nests among which the game draws; or would draw, with no masks and the default ranges."""
        forward, backward, safe = (
            float(default) if unsteered else self.game.cvars[name].value
            for name, default in CVAR_DEFAULTS.items()
        )
        front = self.front()
        nearest, farthest = front.distance - forward, front.distance + backward
        placed = [
            (nest, distance)
            for nest in self.available(unsteered)
            if nest not in self.groundless and (distance := self.distance(nest.origin)) is not None
        ]
        band = [nest for nest, distance in placed if nearest < distance < farthest]
        usable = [nest for nest in band if not (check_blockers and self.is_blocked(nest))]
        found = list(filter(self.is_stale, usable)) or [
            nest for nest in usable if math.dist(nest.origin, front.bomb or ZERO) >= safe
        ]
        if found or not out_of_range:
            return found
        behind = [nest for nest, distance in placed if distance > farthest]
        rest = behind or [nest for nest, _ in placed if nest not in band]
        return list(filter(self.is_stale, rest))[:1] or rest

    def find(self, check_blockers: bool, out_of_range: bool) -> Entity | None:
        candidates = self.candidates(check_blockers, out_of_range)
        return self.game.random.choice(candidates) if candidates else None
