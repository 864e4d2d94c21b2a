"""Clients."""

from ..errors import NativeError
from ..host import MAX_CLIENTS
from ..plugin import Plugin
from ..registry import native
from ..values import Ref


@native("IsClientInGame", "IsClientConnected")
def in_game(plugin: Plugin, index: int) -> bool:
    if not 0 < index <= MAX_CLIENTS:
        raise NativeError(f"Client index {index} is invalid")
    return plugin.host.entities.find(index) is not None


@native("IsFakeClient")
def is_fake(plugin: Plugin, index: int) -> bool:
    return plugin.host.entities.client(index).fake


@native("IsClientSourceTV", "IsClientReplay")
def is_broadcaster(plugin: Plugin, index: int) -> bool:
    return plugin.host.entities.client(index).nickname == "SourceTV"


@native("IsPlayerAlive")
def is_alive(plugin: Plugin, index: int) -> bool:
    return plugin.host.entities.client(index).alive


@native("GetClientTeam")
def team(plugin: Plugin, index: int) -> int:
    return int(plugin.host.entities.client(index)["m_iTeamNum"])


@native("GetClientHealth")
def health(plugin: Plugin, index: int) -> int:
    return int(plugin.host.entities.client(index)["m_iHealth"])


@native("GetClientUserId")
def userid(plugin: Plugin, index: int) -> int:
    return plugin.host.entities.client(index).userid


@native("GetClientOfUserId")
def of_userid(plugin: Plugin, wanted: int) -> int:
    return next((c.index for c in plugin.host.entities.clients() if c.userid == wanted), 0)


@native("GetClientName")
def name(plugin: Plugin, index: int, out: Ref, size: int) -> bool:
    out.set_text(plugin.host.entities.client(index).nickname if index else "Console", size)
    return True


@native("GetClientAbsOrigin")
def origin(plugin: Plugin, index: int, out: Ref) -> None:
    out.set_all(map(float, plugin.host.entities.client(index).origin))


@native("GetClientEyePosition")
def eye_position(plugin: Plugin, index: int, out: Ref) -> None:
    out.set_all(map(float, plugin.host.entities.client(index).eye_position()))


@native("GetClientEyeAngles")
def eye_angles(plugin: Plugin, index: int, out: Ref) -> bool:
    out.set_all(map(float, plugin.host.entities.client(index).eye_angles))
    return True
