"""Timers and next-frame callbacks."""

from dataclasses import dataclass

from ..host import Part, SourceMod
from ..plugin import Plugin
from ..registry import native

REPEAT, NO_MAP_CHANGE = 1, 2
PLUGIN_STOP = 4
#: SourceMod looks at its timers this often, in seconds.
RESOLUTION = 0.1


@dataclass
class Timer:
    plugin: Plugin
    function: int
    data: int
    interval: float
    flags: int
    due: float


class Timers(Part):
    def __init__(self, host: SourceMod) -> None:
        super().__init__(host)
        self.handles: list[int] = []
        self.next_frame: list[tuple[Plugin, int, int]] = []
        self._next_look = 0.0

    @property
    def now(self) -> float:
        return self.host.total_ticks * self.host.tick_interval + 1e-9

    def on_frame(self) -> None:
        waiting, self.next_frame = self.next_frame, []
        for plugin, function, data in waiting:
            plugin.call(function, data)
        if self.now >= self._next_look:
            self._next_look = max(self._next_look, self.now - RESOLUTION) + RESOLUTION - 1e-9
            for handle in list(self.handles):
                self._run(handle)

    def on_map_end(self) -> None:
        for handle in self.handles:
            timer = self.host.handles.find(handle)
            if isinstance(timer, Timer) and timer.flags & NO_MAP_CHANGE:
                self.host.handles.close(handle)

    def _run(self, handle: int) -> None:
        timer = self.host.handles.find(handle)
        if not isinstance(timer, Timer):
            self.handles.remove(handle)
        elif timer.due <= self.now + 1e-6:
            result = timer.plugin.call(timer.function, handle, timer.data)
            timer.due += timer.interval
            ended = result == PLUGIN_STOP or not timer.flags & REPEAT
            if ended and self.host.handles.find(handle):
                self.host.handles.close(handle)


@native("CreateTimer")
def create(plugin: Plugin, interval: float, function: int, data: int, flags: int) -> int:
    timers = plugin.host.part(Timers)
    timer = Timer(plugin, function, data, interval, flags, timers.now + interval)
    timers.handles.append(plugin.host.handles.create(plugin, timer))
    return timers.handles[-1]


@native("KillTimer")
def kill(plugin: Plugin, handle: int) -> None:
    plugin.host.handles.get(handle, Timer)
    plugin.host.handles.close(handle)


@native("RequestFrame")
def request_frame(plugin: Plugin, function: int, data: int) -> None:
    plugin.host.part(Timers).next_frame.append((plugin, function, data))
