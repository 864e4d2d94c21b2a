"""Console variables."""

from dataclasses import dataclass, field

from ..host import Part, SourceMod
from ..plugin import Plugin
from ..registry import native
from ..values import Ref, to_cell, to_float
from .strings import leading_float

FCVAR_CHEAT = 1 << 14


@dataclass
class ConVar:
    name: str
    default: str
    text: str
    flags: int
    low: float | None = None
    high: float | None = None
    handle: int = 0
    hooks: list[tuple[Plugin, int]] = field(default_factory=list)

    @property
    def value(self) -> float:
        return to_float(to_cell(leading_float(self.text)))

    def set(self, value: str | float) -> None:
        """As in the engine, setting the value that it already has tells nobody."""
        if not isinstance(value, str):
            if value == self.value:
                return
            value = f"{value:f}" if isinstance(value, float) else str(value)
        if self.low is not None and leading_float(value) < self.low:
            value = f"{self.low:f}"
        if self.high is not None and leading_float(value) > self.high:
            value = f"{self.high:f}"
        old, self.text = self.text, value
        if value != old:
            for plugin, function in list(self.hooks):
                plugin.call(function, self.handle, old, value)


class Cvars(Part):
    def __init__(self, host: SourceMod) -> None:
        super().__init__(host)
        self.by_name: dict[str, ConVar] = {}

    def __getitem__(self, name: str) -> ConVar:
        return self.by_name[name]

    def create(self, name: str, default: str, flags: int = 0) -> ConVar:
        """A cvar outlives the plugin that made it, and keeps its value."""
        if name not in self.by_name:
            cvar = self.by_name[name] = ConVar(name, default, default, flags)
            cvar.handle = self.host.handles.create(None, cvar)
        return self.by_name[name]

    def revert_cheats(self) -> None:
        """What the engine does when sv_cheats goes to 0."""
        for cvar in self.by_name.values():
            if cvar.flags & FCVAR_CHEAT:
                cvar.set(cvar.default)


def _cvar(plugin: Plugin, handle: int) -> ConVar:
    return plugin.host.handles.get(handle, ConVar)


def _write(plugin: Plugin, handle: int, value: str | float) -> None:
    cvar = _cvar(plugin, handle)
    plugin.host.entities.plugin_writes.append(f"{cvar.name} = {value}")
    cvar.set(value)


@native("CreateConVar")
def create(
    plugin: Plugin,
    name: str,
    default: str,
    _description: str,
    flags: int,
    has_low: bool,
    low: float,
    has_high: bool,
    high: float,
) -> int:
    cvar = plugin.host.part(Cvars).create(name, default, flags)
    cvar.low, cvar.high = low if has_low else None, high if has_high else None
    return cvar.handle


@native("FindConVar")
def find(plugin: Plugin, name: str) -> int:
    cvar = plugin.host.part(Cvars).by_name.get(name)
    return cvar.handle if cvar else 0


@native("ConVar.AddChangeHook", "HookConVarChange")
def add_hook(plugin: Plugin, handle: int, function: int) -> None:
    _cvar(plugin, handle).hooks.append((plugin, function))


@native("ConVar.FloatValue.get", "GetConVarFloat")
def get_float(plugin: Plugin, handle: int) -> float:
    return _cvar(plugin, handle).value


@native("ConVar.IntValue.get", "GetConVarInt")
def get_int(plugin: Plugin, handle: int) -> int:
    return int(_cvar(plugin, handle).value)


@native("ConVar.BoolValue.get", "GetConVarBool")
def get_bool(plugin: Plugin, handle: int) -> bool:
    return get_int(plugin, handle) != 0


@native("ConVar.GetString", "GetConVarString")
def get_string(plugin: Plugin, handle: int, out: Ref, size: int) -> None:
    out.set_text(_cvar(plugin, handle).text, size)


@native("ConVar.GetDefault")
def get_default(plugin: Plugin, handle: int, out: Ref, size: int) -> int:
    return out.set_text(_cvar(plugin, handle).default, size)


@native("ConVar.FloatValue.set", "ConVar.SetFloat")
def set_float(plugin: Plugin, handle: int, value: float) -> None:
    _write(plugin, handle, value)


@native("ConVar.IntValue.set", "ConVar.SetInt", "ConVar.BoolValue.set", "ConVar.SetBool")
def set_int(plugin: Plugin, handle: int, value: int) -> None:
    _write(plugin, handle, value)


@native("ConVar.SetString", "SetConVarString")
def set_string(plugin: Plugin, handle: int, value: str) -> None:
    _write(plugin, handle, value)
