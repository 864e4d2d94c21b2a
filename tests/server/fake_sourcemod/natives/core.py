"""Plugins, libraries, handles, the log and the clock."""

import time

from ..errors import NativeError
from ..formatting import format_text
from ..plugin import Plugin
from ..registry import native
from ..values import Ref

ENGINE_TF2, ENGINE_CSS = 17, 13
FEATURE_AVAILABLE, FEATURE_UNAVAILABLE = 0, 1
EXTENSION_NOT_FOUND, EXTENSION_FAILED, EXTENSION_RUNNING = -2, -1, 1


@native("MarkNativeAsOptional")
def mark_optional(plugin: Plugin, name: str) -> None:
    plugin.optional_natives.add(name)


@native("GetFeatureStatus")
def feature_status(plugin: Plugin, _kind: int, name: str) -> int:
    return FEATURE_AVAILABLE if plugin.has_native(name) else FEATURE_UNAVAILABLE


@native("RegPluginLibrary")
def register_library(plugin: Plugin, name: str) -> None:
    plugin.host.libraries[name] = plugin


@native("LibraryExists")
def library_exists(plugin: Plugin, name: str) -> bool:
    return name in plugin.host.libraries


@native("GetExtensionFileStatus")
def extension_status(plugin: Plugin, file: str, error: Ref, size: int) -> int:
    if file in plugin.host.extensions:
        return EXTENSION_RUNNING
    # SourceMod leaves the buffer alone for an extension that failed to load.
    return EXTENSION_FAILED if file in plugin.host.extension_errors else EXTENSION_NOT_FOUND


@native("CloseHandle", "Handle.Close", "Handle.~Handle")
def close_handle(plugin: Plugin, handle: int) -> bool:
    handles = plugin.host.handles
    if handle == 0:
        return False
    if handles.find(handle) is None:
        raise NativeError(f"Handle {handle:x} is invalid (error 3)")
    if handles.owner(handle) is not plugin:
        return False
    handles.close(handle)
    return True


@native("ThrowError")
def throw_error(plugin: Plugin, pattern: str, *rest: int) -> None:
    raise NativeError(format_text(plugin, pattern, rest))


@native("SetFailState")
def set_fail_state(plugin: Plugin, pattern: str, *rest: int) -> None:
    plugin.failed = True
    raise NativeError(format_text(plugin, pattern, rest))


@native("LogMessage")
def log_message(plugin: Plugin, pattern: str, *rest: int) -> None:
    plugin.host.log.append(format_text(plugin, pattern, rest))


@native("LogAction")
def log_action(plugin: Plugin, _client: int, _target: int, pattern: str, *rest: int) -> None:
    log_message(plugin, pattern, *rest)


@native("LogError")
def log_error(plugin: Plugin, pattern: str, *rest: int) -> None:
    plugin.host.error_log.append(format_text(plugin, pattern, rest))


@native("GetGameTime")
def game_time(plugin: Plugin) -> float:
    return plugin.host.time


@native("GetEngineTime", "GetTickedTime")
def engine_time(plugin: Plugin) -> float:
    return plugin.host.total_ticks * plugin.host.tick_interval


@native("GetGameTickCount")
def tick_count(plugin: Plugin) -> int:
    return plugin.host.tick


@native("GetTickInterval", "GetGameFrameTime")
def tick_interval(plugin: Plugin) -> float:
    return plugin.host.tick_interval


@native("GetTime")
def unix_time(plugin: Plugin) -> int:
    return 1_800_000_000 + int(engine_time(plugin))


@native("FormatTime")
def format_time(plugin: Plugin, out: Ref, size: int, pattern: str) -> None:
    out.set_text(time.strftime(pattern, time.gmtime(unix_time(plugin))), size)


@native("GetEngineVersion")
def engine_version(plugin: Plugin) -> int:
    return ENGINE_TF2 if plugin.host.game_dir.name == "tf" else ENGINE_CSS


@native("GetGameFolderName")
def game_folder(plugin: Plugin, out: Ref, size: int) -> int:
    return out.set_text(plugin.host.game_dir.name, size)


@native("GetCurrentMap")
def current_map(plugin: Plugin, out: Ref, size: int) -> int:
    return out.set_text(plugin.host.map_name or "", size)


@native("IsNullVector", "IsNullString")
def is_null(plugin: Plugin, argument: Ref) -> bool:
    return plugin.is_null(argument)


@native("VerifyCoreVersion")
def core_version(_: Plugin) -> int:
    return 5
