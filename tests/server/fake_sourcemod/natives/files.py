"""Files, directly and through the engine's search paths."""

import io
from dataclasses import dataclass
from pathlib import Path

from ..errors import NativeError
from ..formatting import format_text
from ..host import Part, SourceMod
from ..plugin import Plugin
from ..registry import native
from ..values import Ref, encode


class FileSystem(Part):
    def __init__(self, host: SourceMod) -> None:
        super().__init__(host)
        #: The current map's pakfile, by lower-case path.
        self.packed: dict[str, bytes] = {}

    def read(self, name: str, path_id: str | None) -> bytes | None:
        """With no path id this is the C library. GAME looks inside the map first, and MOD never."""
        packed = self.packed.get(name.lower())
        if path_id == "BSP" or (path_id == "GAME" and packed is not None):
            return packed
        path = self.host.game_dir / name
        return path.read_bytes() if path_id in (None, "GAME", "MOD") and path.is_file() else None


class File(io.BytesIO):
    pass


@dataclass
class WrittenFile:
    path: Path


def _read(plugin: Plugin, name: str, use_engine: bool, path_id: str) -> bytes | None:
    return plugin.host.part(FileSystem).read(name, path_id if use_engine else None)


@native("BuildPath")
def build_path(plugin: Plugin, _kind: int, out: Ref, size: int, pattern: str, *rest: int) -> int:
    """The result is relative to the game's folder, which is not the working directory."""
    return out.set_text(str(Path("addons/sourcemod", format_text(plugin, pattern, rest))), size)


@native("FileExists")
def exists(plugin: Plugin, name: str, use_engine: bool, path_id: str) -> bool:
    return _read(plugin, name, use_engine, path_id) is not None


@native("FileSize")
def file_size(plugin: Plugin, name: str, use_engine: bool, path_id: str) -> int:
    data = _read(plugin, name, use_engine, path_id)
    return -1 if data is None else len(data)


@native("OpenFile")
def open_file(plugin: Plugin, name: str, mode: str, use_engine: bool, path_id: str) -> int:
    if mode == "w":
        path = plugin.host.game_dir / name
        try:
            path.write_bytes(b"")
        except OSError:
            return 0
        return plugin.host.handles.create(plugin, WrittenFile(path))
    if mode not in ("r", "rb"):
        raise NotImplementedError(f"the mode {mode} is not faked")
    data = _read(plugin, name, use_engine, path_id)
    return 0 if data is None else plugin.host.handles.create(plugin, File(data))


@native("File.ReadString")
def read_string(plugin: Plugin, handle: int, out: Ref, size: int, count: int) -> int:
    """With a count it reads raw bytes, and adds no terminator."""
    if count == -1:
        raise NotImplementedError("only counted reads are faked")
    if count > size:
        raise NativeError(f"read_count ({count}) is greater than buffer size ({size})")
    data = plugin.host.handles.get(handle, File).read(count)
    out.write(data)
    return len(data)


@native("File.ReadLine")
def read_line(plugin: Plugin, handle: int, out: Ref, size: int) -> bool:
    line = plugin.host.handles.get(handle, File).readline(size - 1)
    out.write(line + b"\0")
    return bool(line)


@native("File.WriteLine")
def write_line(plugin: Plugin, handle: int, pattern: str, *rest: int) -> bool:
    with plugin.host.handles.get(handle, WrittenFile).path.open("ab") as file:
        file.write(encode(format_text(plugin, pattern, rest) + "\n"))
    return True


@native("DirExists")
def directory_exists(plugin: Plugin, name: str) -> bool:
    return (plugin.host.game_dir / name).is_dir()
