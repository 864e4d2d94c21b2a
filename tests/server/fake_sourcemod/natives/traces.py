"""Traces. The world is whatever the game's `cast_ray` says it is."""

from collections.abc import Callable

from ..entities import ZERO
from ..host import Part, SourceMod
from ..plugin import Plugin
from ..registry import native
from ..values import Ref, Vector
from .maths import facing

RAY_INFINITE = 1
CONTENTS_SOLID = 1
TRACE_LENGTH = 56755.0


class Traces(Part):
    def __init__(self, host: SourceMod) -> None:
        super().__init__(host)
        #: Where the segment first meets the world.
        self.cast_ray: Callable[[Vector, Vector], Vector | None] = lambda _start, _end: None
        self.is_solid: Callable[[Vector], bool] = lambda _: False
        self.hit = False
        self.start_solid = False
        self.end = ZERO


def _end_of(start: Vector, second: Vector, kind: int) -> Vector:
    if kind != RAY_INFINITE:
        return second
    x, y, z = facing(second)
    return start[0] + x * TRACE_LENGTH, start[1] + y * TRACE_LENGTH, start[2] + z * TRACE_LENGTH


@native("TR_TraceRay", "TR_TraceRayFilter")
def trace_ray(plugin: Plugin, start: Vector, second: Vector, _mask: int, kind: int) -> None:
    traces, end = plugin.host.part(Traces), _end_of(start, second, kind)
    hit = traces.cast_ray(start, end)
    traces.hit, traces.start_solid, traces.end = hit is not None, False, hit or end


@native("TR_ClipRayToEntity")
def clip_to_entity(
    plugin: Plugin, start: Vector, second: Vector, _mask: int, kind: int, index: int
) -> None:
    if _end_of(start, second, kind) != start:
        raise NotImplementedError("only a point is faked against an entity")
    traces = plugin.host.part(Traces)
    traces.hit = traces.start_solid = plugin.host.entities.get(index).contains(start)
    traces.end = start


@native("TR_EnumerateEntitiesBox")
def enumerate_box(
    plugin: Plugin, low: Vector, high: Vector, _mask: int, function: int, data: int
) -> None:
    for entity in plugin.host.entities.in_box(low, high):
        if not plugin.invoke(function, entity.index, data):
            break


@native("TR_GetPointContents")
def point_contents(plugin: Plugin, point: Vector) -> int:
    return CONTENTS_SOLID if plugin.host.part(Traces).is_solid(point) else 0


@native("TR_DidHit")
def did_hit(plugin: Plugin) -> bool:
    return plugin.host.part(Traces).hit


@native("TR_StartSolid")
def start_solid(plugin: Plugin) -> bool:
    return plugin.host.part(Traces).start_solid


@native("TR_GetEndPosition")
def end_position(plugin: Plugin, out: Ref) -> None:
    out.set_all(map(float, plugin.host.part(Traces).end))
