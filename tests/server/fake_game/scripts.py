"""VScript, as far as the plugin uses it.

No Squirrel runs here. A definition only makes its name known in the entity's scope, and a call is
answered from the game's state, in the format that the comment on that function describes.
"""

import json
import math
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from fake_sourcemod.entities import Entity

from .maps import BLUE, RED
from .navfile import Area

if TYPE_CHECKING:
    from .game import Game


class CutOffError(Exception):
    """The game has stopped a script that ran for too long."""


class Scripts:
    def __init__(self, game: "Game") -> None:
        self.game = game
        #: Off, the input still reports success.
        self.enabled = True
        #: A script that looks at more areas than this is cut off.
        self.most_areas = math.inf
        #: Before the first round starts, every distance is 0 and no area is in a spawn room.
        self.has_computed = True
        #: Every call so far, and the distinct strings that the game's pool holds for the answers.
        self.calls: list[str] = []
        self.pool: set[str] = set()
        #: The populator interfaces whose inputs a script hears, and what it has heard last.
        self.listened_to: set[Entity] = set()
        self.has_heard_pause = False
        self._scopes: dict[Entity, set[str]] = {}
        self._functions: dict[str, Callable[..., list[int] | list[str]]] = {
            "AskBlocked": self._blocked,
            "AskAreas": self._areas,
            "AskNearest": self._nearest,
            "AskRobot": self._robot,
            "AskTags": self._tags,
            "TagRobot": self._tag,
            "AskPaused": self._paused,
        }
        game.entities.input_handlers["runscriptcode"] = self.run

    def run(self, entity: Entity, code: str) -> None:
        scope = self._scopes.setdefault(entity, set())
        if definition := re.match(r"function (\w+)\(", code):
            assert code.count("{") == code.count("}"), f"{definition[1]} was cut short"
            scope.add(definition[1])
            return
        self.calls.append(code)
        name, _, arguments = code.removesuffix(")").partition("(")
        if not (self.enabled and name in scope):
            return
        try:
            numbers = self._functions[name](*json.loads(f"[{arguments}]".replace("`", '"')))
        except CutOffError:
            return
        entity["m_target"] = " ".join(map(str, numbers))
        entity["m_iHealth"] += 1
        self.pool.add(entity["m_target"])

    def _all_areas(self) -> list[Area]:
        return list(self.game.mesh.areas.values()) if self.game.mesh else []

    def _batch(self, first: int, count: int) -> list[tuple[Area, int]]:
        """Each area with the bits of the teams that it is blocked for."""
        areas = self._all_areas()[first : first + count]
        if len(areas) > self.most_areas:
            raise CutOffError
        red, blue = (self.game.blocking.for_team(team) for team in (RED, BLUE))
        return [(area, (area.id in red) + 2 * (area.id in blue)) for area in areas]

    def _blocked(self, first: int, count: int) -> list[int]:
        batch = self._batch(first, count)
        numbers = [len(self._all_areas()), sum(area.id % 65536 for area, _ in batch)]
        for area, _ in batch[:1]:
            numbers += [area.id, int(area.center[0]), int(area.center[1])]
        return numbers + [number for area, bits in batch if bits for number in (area.id, bits)]

    def _areas(self, first: int, count: int) -> list[int]:
        game, numbers = self.game, [len(self._all_areas())]
        for area, bits in self._batch(first, count):
            rooms = {None: 0, RED: 4, BLUE: 8}[game.spawn_teams.get(area.id)]
            tenths = int(game.stock_distances.get(area.id, 0.0) * 10)
            numbers += [area.id, bits + rooms, tenths] if self.has_computed else [area.id, bits, 0]
        return numbers

    def _nearest(self, x: float, y: float, z: float, limit: float, _sight: bool) -> list[int]:
        game = self.game
        area = game.mesh.nearest((x, y, z), limit, game.blocking.for_any()) if game.mesh else None
        refused = (math.dist(nest.origin, (x, y, z)) < 0.1 for nest in game.finder.groundless)
        return [area.id if area and not any(refused) else 0]

    def _robot(self, index: int) -> list[int]:
        robot = self.game.players[self.game.entities.client(index)]
        return [robot.mission, int(robot.in_squad), robot.last_known_area()]

    def _tags(self, index: int) -> list[str]:
        return self.game.players[self.game.entities.client(index)].tags

    def _tag(self, index: int, size: str) -> list[int]:
        self._tags(index).extend([f"navwise_{size}", f"navwise_{size}_bomb_carrier"])
        return [0]

    def _paused(self, is_lifted: bool) -> list[int]:
        self.has_heard_pause &= not is_lifted
        self.listened_to.update(self.game.entities.of_class("point_populator_interface"))
        return [int(self.has_heard_pause)]
