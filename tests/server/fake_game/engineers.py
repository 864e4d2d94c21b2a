"""Robot engineers: they ask for a nest, teleport or walk there, build, and move up."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fake_sourcemod.entities import FL_OBJECT, Client, Entity

from .finder import abandoned_building
from .maps import BLUE
from .robots import ENGINEER, Player

if TYPE_CHECKING:
    from .game import Game

BUILDING_ON = {"bot_hint_sentrygun": "obj_sentrygun", "bot_hint_teleporter_exit": "obj_teleporter"}
BUILD_RANGE = 25.0
BUILD_SECONDS = 3.0
FULL_HEALTH = 216


@dataclass
class Taking:
    """An engineer got a nest from the finder."""

    time: float
    engineer: "Engineer"
    nest: Entity
    previous: Entity | None


class HumanEngineer(Player):
    """A human on the robots' team, as some mods allow. A human never asks for a nest."""

    player_class = ENGINEER


class Engineer(Player):
    player_class = ENGINEER

    def __init__(self, game: "Game", client: Client) -> None:
        super().__init__(game, client)
        #: A squad follower runs the squad's behaviour and a bot with sigsegv-mvm's `Action` key runs
        #: that action, so neither asks for a nest. A follower begins to ask when its squad breaks up.
        self.asks = True
        self.teleports = False
        self.builds_teleporter = False
        self.nest: Entity | None = None
        self.hints: list[Entity] = []
        #: The hint that it is walking to. Until it has built there it asks for no nest.
        self.building_at: Entity | None = None
        #: When it was first refused the nest that it still wants.
        self.idle_since: float | None = None
        self.longest_idle = 0.0
        self._teleported = False
        self._cleaned_up = False
        self._next_request = 0.0
        self._next_path = 0.0

    def buildings(self) -> list[Entity]:
        return [b for b in self.game.buildings() if b.linked("m_hBuilder") is self.client]

    def finder_arguments(self) -> tuple[bool, bool]:
        """Whether its request checks for blockers, and whether it accepts a nest out of range."""
        return self.teleports and not self._teleported, not self.teleports

    def think(self) -> None:
        if not self.asks:
            return
        if self.building_at:
            self._go_and_build(self.building_at)
            return
        if self.nest and self.nest.removed:
            self.nest = None
        if (self.nest is None or self._wants_to_advance(self.nest)) and not self._request_nest():
            return
        self.idle_since = None
        assert self.nest
        if self.teleports and not self._teleported:
            self._teleported = True
            self.client.origin = self.nest.origin
        elif empty := [hint for hint in self.hints if not hint.removed and not hint.owner]:
            self.building_at, self._next_path = empty[0], 0.0
        elif not self._cleaned_up and not any(b["m_bBuilding"] for b in self.buildings()):
            self._cleaned_up = True
            self._detonate_stale_nests()

    def on_death(self) -> None:
        for building in self.buildings():
            building.owner = building["m_hBuilder"] = None
        for nest in self.game.nests():
            if nest.owner is self.client:
                nest.owner = None

    def _wants_to_advance(self, nest: Entity) -> bool:
        healthy = all(b["m_iHealth"] >= b["m_iMaxHealth"] for b in self.buildings())
        return healthy and self.game.finder.has_fallen_behind(nest)

    def _request_nest(self) -> bool:
        game = self.game
        if self.idle_since is None:
            self.idle_since = game.time
        self.longest_idle = max(self.longest_idle, game.time - self.idle_since)
        if game.time < self._next_request:
            return False
        self._next_request = game.time + game.random.uniform(1.0, 2.0)
        nest = game.finder.find(*self.finder_arguments())
        if nest is None:
            return False
        game.record(Taking(game.time, self, nest, self.nest))
        if self.nest:
            self.nest.owner = None
        self.nest, nest.owner = nest, self.client
        kinds = list(BUILDING_ON)[: 2 if self.builds_teleporter else 1]
        self.hints = [hint for kind in kinds if (hint := self._claim_hint(nest, kind))]
        return True

    def _claim_hint(self, nest: Entity, kind: str) -> Entity | None:
        hints = [hint for hint in self.game.hints_of(nest) if hint.classname == kind]
        for hint in hints:
            if building := abandoned_building(hint):
                building.owner = building["m_hBuilder"] = self.client
                return hint
        return self.game.random.choice(hints) if hints else None

    def _go_and_build(self, hint: Entity) -> None:
        if hint.removed:
            self.building_at = None
        elif math.dist(self.client.origin, hint.origin) <= BUILD_RANGE:
            self.building_at, self.waypoints = None, []
            self._build(hint)
        elif self.game.time >= self._next_path:
            self._next_path = self.game.time + 2.0
            self.walk_to(hint.origin)
            if not self.waypoints:
                self.building_at = None

    def _build(self, hint: Entity) -> None:
        game, classname = self.game, BUILDING_ON[hint.classname]
        for old in self.buildings():
            if old.classname == classname:
                game.entities.remove(old)
        building = hint.owner = game.entities.create(classname)
        building.origin, building.owner = hint.origin, self.client
        building.properties |= {
            "m_hBuilder": self.client,
            "m_iTeamNum": BLUE,
            "m_fFlags": FL_OBJECT,
            "m_vecMins": (-20.0, -20.0, 0.0),
            "m_vecMaxs": (20.0, 20.0, 66.0),
            "m_bBuilding": 1,
            "m_iHealth": 1,
            "m_iMaxHealth": FULL_HEALTH,
        }
        finished = {"m_bBuilding": 0, "m_iHealth": FULL_HEALTH}
        game.after(BUILD_SECONDS, lambda: building.properties.update(finished))

    def _detonate_stale_nests(self) -> None:
        """The game sees only the enabled nests that nobody owns."""
        for nest in self.game.finder.available():
            for building in filter(None, map(abandoned_building, self.game.hints_of(nest))):
                self.game.entities.remove(building)
