"""What the watch reads and makes: conditions, gates, volumes, the wave, and room for a robot."""

from ..entities import ZERO
from ..host import Part, SourceMod
from ..plugin import Plugin
from ..registry import native
from ..schema import ENTITY, FLOAT, INT, STRING, extend
from ..values import Vector
from .traces import Traces

extend("player", send={"m_nPlayerCond": INT, "m_nPlayerCondEx": INT, "m_nPlayerCondEx2": INT})
extend("player", data={"m_MoveType": INT, "m_flMaxspeed": FLOAT})
extend("tf_weapon_medigun", send={"m_hHealingTarget": ENTITY})
extend("player", send={"m_iszClassIcon": STRING})
for _volume in ("func_nav_avoid", "func_nav_prefer"):
    extend(_volume, data={"m_iszTags": STRING, "m_team": INT, "m_isDisabled": INT})
extend(
    "func_nav_prerequisite",
    data={"m_isDisabled": INT, "m_task": INT, "m_taskEntityName": STRING, "m_hFilter": ENTITY},
)
extend(
    "filter_tf_bot_has_tag", data={"m_iszTags": STRING, "m_bRequireAllTags": INT, "m_bNegated": INT}
)
extend("tank_boss", data={"m_speed": FLOAT})
extend("path_track", data={"m_pnext": ENTITY})
extend("point_populator_interface", inputs=("PauseBotSpawning", "UnpauseBotSpawning"))
for _twin in ("", "2"):
    extend(
        "tf_objective_resource",
        both={
            f"m_iszMannVsMachineWaveClassNames{_twin}": STRING,
            f"m_nMannVsMachineWaveClassCounts{_twin}": INT,
            f"m_nMannVsMachineWaveClassFlags{_twin}": INT,
        },
    )


class Walls(Part):
    def __init__(self, host: SourceMod) -> None:
        super().__init__(host)
        #: The least and greatest corners of boxes that only a hull can hit.
        self.boxes: list[tuple[Vector, Vector]] = []
        #: The start, end, mins and maxs of the hull whose entities are being enumerated.
        self.sweep = ZERO, ZERO, ZERO, ZERO


@native("TR_EnumerateEntitiesHull")
def enumerate_hull(
    plugin: Plugin,
    start: Vector,
    end: Vector,
    mins: Vector,
    maxs: Vector,
    _mask: int,
    function: int,
    data: int,
) -> None:
    """Like the spatial partition, it also gives entities that are only near the hull's way."""
    plugin.host.part(Walls).sweep = start, end, mins, maxs
    x0, y0, z0 = (min(start[i], end[i]) - 100.0 for i in range(3))
    x1, y1, z1 = (max(start[i], end[i]) + 100.0 for i in range(3))
    for entity in plugin.host.entities.in_box((x0, y0, z0), (x1, y1, z1)):
        if not plugin.invoke(function, entity.index, data):
            break


@native("TR_ClipCurrentRayToEntity")
def clip_hull(plugin: Plugin, _mask: int, index: int) -> None:
    plugin.host.part(Traces).hit = plugin.host.entities.get(index).is_hit_by(
        *plugin.host.part(Walls).sweep
    )


@native("ForcePlayerSuicide")
def force_suicide(plugin: Plugin, index: int) -> None:
    client = plugin.host.entities.client(index)
    plugin.host.entities.plugin_writes.append(f"slay {client}")
    plugin.host.entities.commit_suicide(client)


@native("TR_TraceHullFilter")
def trace_hull(
    plugin: Plugin,
    start: Vector,
    end: Vector,
    mins: Vector,
    maxs: Vector,
    mask: int,
    function: int,
    data: int,
) -> None:
    if start != end:
        raise NotImplementedError("only a hull that stays in place is faked")
    host, (x, y, z) = plugin.host, start
    low, high = (x + mins[0], y + mins[1], z + mins[2]), (x + maxs[0], y + maxs[1], z + maxs[2])
    in_wall = any(
        all(least[i] < high[i] and low[i] < most[i] for i in range(3))
        for least, most in host.part(Walls).boxes
    )
    players = (entity for entity in host.entities.in_box(low, high) if entity.classname == "player")
    traces = host.part(Traces)
    traces.hit = in_wall or any(plugin.invoke(function, p.index, mask, data) for p in players)
    traces.start_solid, traces.end = traces.hit, start
