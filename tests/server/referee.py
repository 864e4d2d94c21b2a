"""Checks every nest that an engineer takes against the plugin's offer and against the rules.

The rules are worked out here from the game's state, with no call to the library.
"""

import math
from collections import deque
from dataclasses import dataclass

from fake_game.engineers import Taking
from fake_game.finder import bomb_position
from fake_game.game import Game
from fake_sourcemod.entities import Entity
from fake_sourcemod.natives.calls import Calls
from fake_sourcemod.values import Vector

#: The plugin looks at the bomb ten times a second.
STEP_SECONDS = 0.1


@dataclass
class Rules:
    """The `nearest` or `lists` policy under the route metric, with one bomb."""

    game: Game
    bomb: Vector
    policy: str = "nearest"
    backward_range: float = 3000.0
    min_distance: float = 1300.0

    def __post_init__(self) -> None:
        game = self.game
        assert game.mesh and game.hatch
        self._walks = game.mesh.walks_to(game.hatch.id, game.blocked_areas)
        front = self.distance(self.bomb)
        self.has_bomb = front is not None
        outside = [d for area, (d, _) in self._walks.items() if area not in game.spawn_areas]
        self.front = max(outside) if front is None else front

    def distance(self, at: Vector) -> float | None:
        area = self.game.area_at(at)
        return self._walks[area.id][0] if area and area.id in self._walks else None

    def lead(self, nest: Entity) -> float:
        """How far behind the bomb it is."""
        distance = self.distance(nest.origin)
        return math.inf if distance is None else distance - self.front

    def gap(self, nest: Entity) -> float:
        return max(-self.lead(nest), self.lead(nest) - self.backward_range, 0.0)

    def rank(self, nest: Entity, check_blockers: bool) -> tuple[float, ...] | None:
        lead, stale = self.lead(nest), self.game.finder.is_stale(nest)
        close = self.has_bomb and math.dist(nest.origin, self.bomb) < self.min_distance
        if lead == math.inf or (check_blockers and self.game.finder.is_blocked(nest)):
            return None
        if 0 < lead < self.backward_range:
            return (1,) if stale else None if close else (2,)
        rank = 3 if lead > self.backward_range else 4, not stale, close, round(self.gap(nest), 1)
        return rank if self.policy == "nearest" else rank[:2]

    def best(self, nests: list[Entity]) -> list[Entity]:
        """A teleporting engineer's choice among the nests, or failing that a walking one's."""
        for check_blockers in (True, False):
            ranks = {nest: rank for nest in nests if (rank := self.rank(nest, check_blockers))}
            if ranks:
                return [nest for nest, rank in ranks.items() if rank == min(ranks.values())]
        return []


class Referee:
    def __init__(self, game: Game, policy: str = "nearest", **ranges: float) -> None:
        self.game = game
        self.policy = policy
        self.ranges = ranges
        self.checked = 0
        self._bombs: deque[Vector] = deque(maxlen=math.ceil(STEP_SECONDS / game.host.tick_interval))
        self._owned_at_frame_start: dict[Entity, Entity] = {}
        game.on_frame.append(self._note_frame)
        game.on_taking.append(self._check)

    def offer(self) -> Entity | None:
        """The nest that the plugin last announced."""
        for name, arguments in reversed(self.game.host.part(Calls).fired):
            if name == "Navwise_OnNestOffered":
                assert isinstance(arguments[0], list)
                return self.game.entities.find(arguments[0][0])
        return None

    def _note_frame(self) -> None:
        self._bombs.append(bomb_position(self.game.bomb()))
        self._owned_at_frame_start = {
            n: n.owner for n in self.game.nests() if n.owner and n.owner.index
        }

    def _check(self, taking: Taking) -> None:
        game, nest = self.game, taking.nest
        if any(owner["m_lifeState"] for owner in self._owned_at_frame_start.values()):
            return  # A death frees a nest in mid-frame, before the plugin can mask it.
        assert nest is self.offer(), f"at {game.time:.1f} s {nest} was taken, not {self.offer()}"
        empty = [n for n in game.nests() if not (n["m_isDisabled"] or (n.owner and n.owner.index))]
        bombs = {*self._bombs, bomb_position(game.bomb())}
        assert any(
            self._allows(Rules(game, bomb, self.policy, **self.ranges), taking, empty)
            for bomb in bombs
        ), f"at {game.time:.1f} s the rules do not give {nest}, after {taking.previous}"
        self.checked += 1

    def _allows(self, rules: Rules, taking: Taking, empty: list[Entity]) -> bool:
        nest, previous = taking.nest, taking.previous
        if previous is None:
            return nest in rules.best(empty)
        is_nearer = self.policy == "lists" or rules.gap(nest) < rules.gap(previous)
        return rules.lead(previous) > rules.backward_range and is_nearer
