"""Game events and the game's log."""

from dataclasses import dataclass

from ..errors import NativeError
from ..host import Part, SourceMod
from ..plugin import Plugin
from ..registry import native
from ..values import Ref
from .strings import leading_float

HOOK_PRE, HOOK_POST, HOOK_POST_NO_COPY = range(3)


@dataclass
class Event:
    fields: dict[str, float | str]


class Events(Part):
    def __init__(self, host: SourceMod) -> None:
        super().__init__(host)
        #: The events that this game has. The game adds its own.
        self.known = {"player_spawn", "player_death", "player_team", "nav_blocked", "round_start"}
        self.hooks: list[tuple[str, int, Plugin, int]] = []
        self.log_hooks: list[tuple[Plugin, int]] = []

    def fire(self, name: str, /, **fields: float | str) -> None:
        assert name in self.known, f"this game has no event {name}"
        handle = self.host.handles.create(None, Event(fields))
        for hooked, mode, plugin, function in sorted(self.hooks, key=lambda hook: hook[1]):
            if hooked == name:
                plugin.call(function, 0 if mode == HOOK_POST_NO_COPY else handle, name, False)
        self.host.handles.close(handle)

    def write_game_log(self, line: str) -> None:
        for plugin, function in list(self.log_hooks):
            plugin.call(function, line)


@native("HookEventEx")
def try_hook(plugin: Plugin, name: str, function: int, mode: int) -> bool:
    events = plugin.host.part(Events)
    if name in events.known:
        events.hooks.append((name, mode, plugin, function))
    return name in events.known


@native("HookEvent")
def hook(plugin: Plugin, name: str, function: int, mode: int) -> None:
    if not try_hook(plugin, name, function, mode):
        raise NativeError(f'Game event "{name}" does not exist')


def _field(plugin: Plugin, handle: int, key: str, default: float | str) -> float | str:
    return plugin.host.handles.get(handle, Event).fields.get(key, default)


@native("Event.GetFloat")
def get_float(plugin: Plugin, handle: int, key: str, default: float) -> float:
    value = _field(plugin, handle, key, default)
    return leading_float(value) if isinstance(value, str) else float(value)


@native("Event.GetInt")
def get_int(plugin: Plugin, handle: int, key: str, default: int) -> int:
    return int(get_float(plugin, handle, key, default))


@native("Event.GetBool")
def get_bool(plugin: Plugin, handle: int, key: str, default: bool) -> bool:
    return get_int(plugin, handle, key, default) != 0


@native("Event.GetString")
def get_string(plugin: Plugin, handle: int, key: str, out: Ref, size: int, default: str) -> None:
    out.set_text(str(_field(plugin, handle, key, default)), size)


@native("AddGameLogHook")
def add_log_hook(plugin: Plugin, function: int) -> None:
    plugin.host.part(Events).log_hooks.append((plugin, function))
