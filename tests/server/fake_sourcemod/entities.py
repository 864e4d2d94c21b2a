"""The entity list, and the clients among it."""

import itertools
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from .errors import NativeError
from .machine import wrap
from .schema import CLASSES
from .values import Vector

if TYPE_CHECKING:
    from .host import SourceMod

FIRST_FREE_INDEX = 33
INDEX_BITS = 12
FL_ONGROUND, FL_CLIENT, FL_OBJECT = 1, 1 << 7, 1 << 25
MOVETYPE_WALK = 2
ZERO: Vector = (0.0, 0.0, 0.0)


class Entity:
    """Properties are kept by name, as `entity["m_iName"]`. One never set reads as zero."""

    def __init__(self, index: int, serial: int, classname: str) -> None:
        self.index = index
        self.reference = wrap(1 << 31 | serial << INDEX_BITS | index)
        self.classname = classname
        self.schema = CLASSES.get(classname, CLASSES["CBaseEntity"])
        self.properties: dict[str, Any] = {"m_iClassname": classname, "m_vecAbsOrigin": ZERO}
        #: What DispatchKeyValue gave it.
        self.keys: dict[str, str] = {}
        self.removed = False
        self.spawned = False
        #: For a brush entity: whether a point is inside its solids.
        self.contains: Callable[[Vector], bool] = lambda _: False

    def __getitem__(self, name: str) -> Any:
        return self.properties.get(name, 0)

    def __setitem__(self, name: str, value: object) -> None:
        self.properties[name] = value

    def __repr__(self) -> str:
        return f"<{self.classname} {self.index} {self.name!r}>"

    @property
    def name(self) -> str:
        return str(self["m_iName"] or "")

    @property
    def origin(self) -> Vector:
        x, y, z = self["m_vecAbsOrigin"]
        return x, y, z

    @origin.setter
    def origin(self, value: Vector) -> None:
        self["m_vecAbsOrigin"] = self["m_vecOrigin"] = value

    def linked(self, name: str) -> "Entity | None":
        """Follows an entity handle, which empties itself when its target is removed."""
        target: Entity | None = self.properties.get(name)
        return None if target is None or target.removed else target

    @property
    def owner(self) -> "Entity | None":
        return self.linked("m_hOwnerEntity")

    @owner.setter
    def owner(self, value: "Entity | None") -> None:
        self["m_hOwnerEntity"] = value

    def bounds(self) -> tuple[Vector, Vector]:
        (x, y, z), low, high = self.origin, self["m_vecMins"] or ZERO, self["m_vecMaxs"] or ZERO
        return (x + low[0], y + low[1], z + low[2]), (x + high[0], y + high[1], z + high[2])

    def is_hit_by(self, start: Vector, end: Vector, mins: Vector, maxs: Vector) -> bool:
        """Whether a hull that is swept along a segment meets its box."""
        (low, high), enter, leave = self.bounds(), 0.0, 1.0
        for i in range(3):
            near, far, step = (
                low[i] - maxs[i] - start[i],
                high[i] - mins[i] - start[i],
                end[i] - start[i],
            )
            if step:
                first, last = sorted((near / step, far / step))
                enter, leave = max(enter, first), min(leave, last)
            elif not near < 0.0 < far:
                return False
        return enter < leave

    def center(self) -> Vector:
        low, high = self.bounds()
        return (low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2


class Client(Entity):
    def __init__(self, index: int, serial: int) -> None:
        super().__init__(index, serial, "player")
        self.userid = serial
        self.nickname = ""
        self.fake = False
        self.admin_flags = 0
        self.eye_angles = ZERO
        self.buttons = 0
        self.console: list[str] = []
        self.chat: list[str] = []
        self.screen_text = ""
        self["m_fFlags"], self["m_MoveType"] = FL_CLIENT | FL_ONGROUND, MOVETYPE_WALK
        self["m_vecMins"], self["m_vecMaxs"] = (-24.0, -24.0, 0.0), (24.0, 24.0, 82.0)

    @property
    def alive(self) -> bool:
        return not self.removed and self["m_lifeState"] == 0

    def eye_position(self) -> Vector:
        x, y, z = self.origin
        return x, y, z + 68.0


class Entities:
    def __init__(self, host: "SourceMod") -> None:
        self._host = host
        #: In order of creation, which is the order of the game's own lists.
        self._by_index: dict[int, Entity] = {}
        self._serials = itertools.count(1)
        #: Each change that a plugin made to an entity or cvar, in words.
        self.plugin_writes: list[str] = []
        self.commit_suicide: Callable[[Client], None] = lambda _: None
        #: What an input does, by its lower-case name. It is given the entity and the value.
        self.input_handlers: dict[str, Callable[[Entity, Any], None]] = {
            "kill": lambda entity, _: self.remove(entity),
            "clearparent": lambda entity, _: entity.properties.update(m_hMoveParent=None),
        }

    def __iter__(self) -> Iterator[Entity]:
        return iter(list(self._by_index.values()))

    def of_class(self, classname: str) -> list[Entity]:
        return [entity for entity in self._by_index.values() if entity.classname == classname]

    def clients(self) -> list[Client]:
        found = map(self._by_index.get, range(1, FIRST_FREE_INDEX))
        return [entity for entity in found if isinstance(entity, Client)]

    def create(self, classname: str) -> Entity:
        """Plugins hear of it at once, before it has a name or a place, as through SDKHooks."""
        first = 0 if classname == "worldspawn" else FIRST_FREE_INDEX
        entity = Entity(self._free_index(first), next(self._serials), classname)
        self._by_index[entity.index] = entity
        self._host.forward("OnEntityCreated", entity.index, classname)
        return entity

    def connect(self, nickname: str, fake: bool) -> Client:
        client = Client(self._free_index(1), next(self._serials))
        assert client.index < FIRST_FREE_INDEX, "the server is full"
        client.nickname, client.fake = nickname, fake
        self._by_index[client.index] = client
        self._host.forward("OnClientPutInServer", client.index)
        return client

    def remove(self, entity: Entity) -> None:
        if entity.removed:
            return
        if isinstance(entity, Client):
            self._host.forward("OnClientDisconnect", entity.index)
        self._host.forward("OnEntityDestroyed", entity.index)
        entity.removed = True
        del self._by_index[entity.index]

    def find(self, index_or_reference: int) -> Entity | None:
        if index_or_reference >= 0:
            return self._by_index.get(index_or_reference)
        entity = self._by_index.get(index_or_reference & ((1 << INDEX_BITS) - 1))
        return entity if entity and entity.reference == index_or_reference else None

    def get(self, index_or_reference: int) -> Entity:
        entity = self.find(index_or_reference)
        if entity is None:
            raise NativeError(f"Entity {index_or_reference} is invalid")
        return entity

    def client(self, index: int) -> Client:
        if not 0 < index < FIRST_FREE_INDEX:
            raise NativeError(f"Client index {index} is invalid")
        entity = self._by_index.get(index)
        if not isinstance(entity, Client):
            raise NativeError(f"Client {index} is not in game")
        return entity

    def in_box(self, low: Vector, high: Vector) -> list[Entity]:
        """Like the spatial partition, it leaves out the dead and whatever has no size."""
        found = []
        for entity in [e for e in self._by_index.values() if "m_vecMaxs" in e.properties]:
            (x0, y0, z0), (x1, y1, z1) = entity.bounds()
            overlaps = x0 <= high[0] and y0 <= high[1] and z0 <= high[2]
            if (
                overlaps
                and low[0] <= x1
                and low[1] <= y1
                and low[2] <= z1
                and not entity["m_lifeState"]
            ):
                found.append(entity)
        return found

    def _free_index(self, first: int) -> int:
        return next(index for index in itertools.count(first) if index not in self._by_index)
