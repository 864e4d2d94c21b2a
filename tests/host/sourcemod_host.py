"""Drives host.c: one extension file, loaded in a process of its own on its own platform."""

import ctypes
import struct
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from declarations import constants, natives, struct_type
from platforms import HERE, Platform

MEMORY_BYTES = 1 << 20
NULL_VECTOR = 0
FIRST_FREE_ADDRESS = 16


class NativeError(Exception):
    """What a native threw."""


@dataclass(frozen=True)
class Extension:
    platform: Platform
    api: int
    file: Path


@cache
def host_program(platform: Platform) -> Path:
    return platform.compile("host", HERE / "host.c", *["-ldl"] * (not platform.is_windows))


def record(name: str, **fields: Any) -> Any:
    """An enum struct, to pass to a native."""
    return struct_type(name)(**fields)


def cells(*values: int) -> Any:
    return (ctypes.c_int32 * len(values))(*values)


def floats(*values: float) -> Any:
    return (ctypes.c_float * len(values))(*values)


def as_float(cell: int) -> float:
    return float(struct.unpack("f", struct.pack("i", cell))[0])


class Host:
    def __init__(self, extension: Extension, folder: Path, wrapper: Sequence[str] = ()) -> None:
        self.platform = platform = extension.platform
        command = platform.command(host_program(platform), extension.file, str(extension.api))
        self.process = subprocess.Popen(
            [*wrapper, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=platform.environment(),
            cwd=folder,
            text=True,
        )
        # SourceMod's log, as ("log" or "logerror", text).
        self.log: list[tuple[str, str]] = []
        # Every answer so far, bit for bit.
        self.transcript: list[str] = []
        self.data: list[bytes] = []

    def send(self, command: str) -> int:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(command + "\n")
        self.process.stdin.flush()
        self.data = []
        thrown: list[str] = []
        for line in self.process.stdout:
            self.transcript.append(line)
            kind, _, rest = line.rstrip("\n").partition(" ")
            if kind == "=":
                if thrown:
                    raise NativeError(*thrown)
                return int(rest)
            if set(rest) - set("0123456789abcdef"):
                raise RuntimeError(f"a line that is not the host's, on {command[:80]}: {line!r}")
            payload = bytes.fromhex(rest)
            if kind == "data":
                self.data.append(payload)
            elif kind == "throw":
                thrown.append(payload.decode())
            else:
                self.log.append((kind, payload.decode()))
        raise RuntimeError(f"the host died with status {self.process.wait()} on: {command[:80]}")

    def poke(self, address: int, content: bytes) -> None:
        self.send(f"poke {address} {content.hex()}")

    def peek(self, address: int, size: int) -> bytes:
        self.send(f"peek {address} {size}")
        return self.data[0]

    def call(self, name: str, *arguments: Any) -> int:
        """Calls Navwise_NAME as a compiled plugin would.

        Strings and tuples go in; ctypes objects go in and come back. What is left out at the end
        takes the include's default; `sizeof` is that of the argument before.
        """
        values = list(arguments)
        for parameter in natives()[f"Navwise_{name}"][len(values) :]:
            assert parameter.default, f"{name} needs {parameter.name}"
            if parameter.default.startswith("sizeof"):
                values.append(ctypes.sizeof(values[-1]) // 4)
            else:
                known = {"true": 1, "false": 0, "NULL_VECTOR": NULL_VECTOR, **constants()}
                value = cells(0) if parameter.default == "{0}" else eval(parameter.default, known)
                by_reference = floats if parameter.type == "float" else cells
                values.append(by_reference(value) if parameter.by_reference else value)

        address, params, outputs = FIRST_FREE_ADDRESS, [], []
        for value in values:
            if isinstance(value, float):
                params.append(struct.unpack("i", struct.pack("f", value))[0])
            elif isinstance(value, int):
                params.append(int(value))
            else:
                if isinstance(value, str):
                    content = value.encode() + b"\0"
                elif isinstance(value, tuple):
                    content = bytes(floats(*value))
                else:
                    content = bytes(value)
                    outputs += [] if isinstance(value, bytes) else [(value, address)]
                self.poke(address, content)
                params.append(address)
                address += (len(content) + 3) // 4 * 4
        result = self.call_raw(name, *params)
        for value, at in outputs:
            size = ctypes.sizeof(value)
            ctypes.memmove(ctypes.addressof(value), self.peek(at, size), size)
        return result

    def text(self, name: str, *arguments: Any, maxlen: int = 256) -> str:
        """Calls a native that ends with (buffer, maxlen), and gives what it wrote."""
        buffer = ctypes.create_string_buffer(maxlen)
        self.call(name, *arguments, buffer, maxlen)
        return buffer.value.decode()

    def items(self, name: str, *arguments: Any, of: str = "", room: int = 64) -> list[Any]:
        """Calls a native that fills a list: of cells, or of an enum struct."""
        out = ((struct_type(of) if of else ctypes.c_int32) * room)()
        return list(out[: self.call(name, *arguments, out, ctypes.sizeof(out) // 4)])

    def filled(self, name: str, *arguments: Any, of: str) -> Any:
        """Calls a native that fills one enum struct."""
        out = record(of)
        self.call(name, *arguments, out)
        return out

    def hand_over(self, content: bytes, piece: int = 16384) -> None:
        self.call("FileBegin")
        for start in range(0, len(content), piece):
            part = content[start : start + piece]
            self.call("FileAppend", part, len(part))

    def call_raw(self, name: str, *params: int) -> int:
        return self.send(" ".join(["call", f"Navwise_{name}", *map(str, params)]))

    def unload(self) -> None:
        for step in ("unload", "drop", "close"):
            self.send(step)

    def finish(self) -> None:
        self.process.communicate(timeout=120)
        assert self.process.returncode == 0
