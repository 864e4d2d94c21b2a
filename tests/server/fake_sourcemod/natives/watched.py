"""What the watch reads and makes: conditions, doors, avoid volumes, and room for a robot."""

from ..host import Part, SourceMod
from ..plugin import Plugin
from ..registry import native
from ..schema import ENTITY, FLOAT, INT, extend
from ..values import Vector
from .traces import Traces

extend("player", send={"m_nPlayerCond": INT, "m_nPlayerCondEx": INT, "m_nPlayerCondEx2": INT})
extend("player", data={"m_MoveType": INT, "m_flMaxspeed": FLOAT})
extend("tf_weapon_medigun", send={"m_hHealingTarget": ENTITY})
extend("func_door", data={"m_toggle_state": INT})
extend("func_nav_avoid")


class Walls(Part):
    def __init__(self, host: SourceMod) -> None:
        super().__init__(host)
        #: The least and greatest corners of boxes that only a hull can hit.
        self.boxes: list[tuple[Vector, Vector]] = []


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
