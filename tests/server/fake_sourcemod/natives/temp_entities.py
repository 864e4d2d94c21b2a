"""Temporary entities, kept as they are sent."""

from dataclasses import dataclass
from typing import Any

from ..errors import NativeError
from ..host import Part, SourceMod
from ..plugin import Plugin
from ..registry import native
from ..values import Ref, Vector

BEAM_POINTS = {
    *("m_vecStartPoint", "m_vecEndPoint", "m_nModelIndex", "m_nHaloIndex", "m_nStartFrame"),
    *("m_nFrameRate", "m_fLife", "m_fWidth", "m_fEndWidth", "m_fAmplitude", "m_nSpeed"),
    *("m_nFadeLength", "r", "g", "b", "a"),
}


@dataclass
class Beam:
    time: float
    clients: list[int]
    fields: dict[str, Any]

    @property
    def ends(self) -> tuple[Vector, Vector]:
        return self.fields["m_vecStartPoint"], self.fields["m_vecEndPoint"]

    @property
    def color(self) -> tuple[int, int, int]:
        return self.fields["r"], self.fields["g"], self.fields["b"]

    @property
    def life(self) -> float:
        return float(self.fields["m_fLife"])


class TempEntities(Part):
    def __init__(self, host: SourceMod) -> None:
        super().__init__(host)
        self.beams: list[Beam] = []
        self.fields: dict[str, Any] | None = None
        #: Indices of the models precached for this map.
        self.models: dict[str, int] = {}
        self._last_model = 0

    def on_map_end(self) -> None:
        self.models.clear()

    def precache(self, name: str) -> int:
        self._last_model += 1
        return self.models.setdefault(name, self._last_model)

    def write(self, name: str, value: object) -> None:
        if self.fields is None:
            raise NativeError("No TempEntity call is in progress")
        if name not in BEAM_POINTS:
            raise NativeError(f'Temp entity property "{name}" not found')
        self.fields[name] = value


@native("PrecacheModel")
def precache(plugin: Plugin, name: str) -> int:
    return plugin.host.part(TempEntities).precache(name)


@native("TE_Start")
def start(plugin: Plugin, name: str) -> None:
    if name != "BeamPoints":
        raise NotImplementedError("only BeamPoints is faked")
    plugin.host.part(TempEntities).fields = {}


@native("TE_WriteNum")
def write_int(plugin: Plugin, name: str, value: int) -> None:
    plugin.host.part(TempEntities).write(name, value)


@native("TE_WriteFloat")
def write_float(plugin: Plugin, name: str, value: float) -> None:
    plugin.host.part(TempEntities).write(name, value)


@native("TE_WriteVector")
def write_vector(plugin: Plugin, name: str, value: Vector) -> None:
    plugin.host.part(TempEntities).write(name, value)


@native("TE_Send")
def send(plugin: Plugin, clients: Ref, count: int) -> None:
    effects = plugin.host.part(TempEntities)
    if effects.fields is None:
        raise NativeError("No TempEntity call is in progress")
    assert effects.fields["m_nModelIndex"] in effects.models.values(), "the sprite is not precached"
    indices = [plugin.host.entities.client(index).index for index in clients.cells(count)]
    effects.beams.append(Beam(plugin.host.time, indices, effects.fields))
    effects.fields = None
