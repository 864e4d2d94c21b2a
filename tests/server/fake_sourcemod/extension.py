"""Loads a real extension (64-bit Linux, extension API 8) against ctypes copies of SourceMod's objects."""

import _ctypes
import ctypes
import functools
import itertools
import os
from collections.abc import Callable
from ctypes import CFUNCTYPE, c_bool, c_char_p, c_int, c_size_t, c_uint, c_void_p
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import CrashError, LoadError, NativeError
from .plugin import Plugin

if TYPE_CHECKING:
    from .host import SourceMod

EXTENSION_API = 8
INVALID_ADDRESS = 5

NativeFunction = CFUNCTYPE(c_int, c_void_p, ctypes.POINTER(c_int))
#: Result type, parameter types after `this`, and the implementation.
Method = tuple[Any, list[Any], Callable[..., Any]]


class Interface:
    """A C++ object that has only a virtual table."""

    SLOTS = 64

    def __init__(self, name: str, methods: dict[int, Method]) -> None:
        self._callbacks = [
            self._callback(methods.get(slot) or (None, [], functools.partial(_abort, name, slot)))
            for slot in range(self.SLOTS)
        ]
        self._table = (c_void_p * self.SLOTS)(*(ctypes.cast(c, c_void_p) for c in self._callbacks))
        self._object = c_void_p(ctypes.addressof(self._table))
        self.address = ctypes.addressof(self._object)

    @staticmethod
    def _callback(method: Method) -> Any:
        result, parameters, function = method
        return CFUNCTYPE(result, c_void_p, *parameters)(lambda _, *arguments: function(*arguments))


def _abort(name: str, slot: int) -> None:
    os.write(2, f"the extension called slot {slot} of {name}, which is not faked\n".encode())
    os.abort()


def _method(this: int, slot: int, result: Any = None, *parameters: Any) -> Callable[..., Any]:
    table = ctypes.cast(c_void_p.from_address(this), ctypes.POINTER(c_void_p))
    return functools.partial(CFUNCTYPE(result, c_void_p, *parameters)(table[slot]), this)


def _printf(pattern: bytes, argument: int | None) -> str:
    """Variadic arguments arrive like fixed ones on x86-64. Only a lone "%s" is safe to pass."""
    text = ctypes.string_at(argument) if pattern == b"%s" and argument else b"unsafe: " + pattern
    return text.decode("utf-8", "surrogateescape")


def _store(address: int, value: int) -> None:
    c_void_p.from_address(address).value = value


class Context:
    """IPluginContext for one plugin."""

    def __init__(self, plugin: Plugin) -> None:
        self.plugin = plugin
        self.error: str | None = None
        self._base = ctypes.addressof(plugin.machine.heap)
        self.interface = Interface(
            "IPluginContext",
            {
                20: (c_int, [c_int, c_void_p], self._resolve),
                21: (c_int, [c_int, c_void_p], self._resolve),
                23: (c_int, [c_int, c_size_t, c_char_p, c_void_p], self._write_string),
                37: (c_void_p, [c_int], self._null_ref),
                49: (None, [c_char_p, c_void_p], self._report_error),
            },
        )

    def _resolve(self, address: int, out: int) -> int:
        if not self.plugin.machine.is_valid(address):
            return INVALID_ADDRESS
        _store(out, self._base + address)
        return 0

    def _write_string(self, address: int, size: int, text: bytes, written: int | None) -> int:
        if not self.plugin.machine.is_valid(address):
            return INVALID_ADDRESS
        length = self.plugin.ref(address).set_text(text.decode("utf-8", "surrogateescape"), size)
        if written and size:
            c_size_t.from_address(written).value = length
        return 0

    def _null_ref(self, kind: int) -> int | None:
        address = self.plugin.variables.get("NULL_STRING" if kind else "NULL_VECTOR")
        return None if address is None else self._base + address

    def _report_error(self, pattern: bytes, argument: int | None) -> None:
        self.error = self.error or _printf(pattern, argument)


class Extension:
    def __init__(self, host: "SourceMod", path: Path) -> None:
        self.host = host
        self._path = path
        try:
            self.library = ctypes.CDLL(str(path), os.RTLD_NOW)
        except OSError as error:
            raise LoadError(str(error)) from error
        self.library.GetSMExtAPI.restype = c_void_p
        self._this: int = self.library.GetSMExtAPI()
        if (version := _method(self._this, 0, c_uint)()) > EXTENSION_API:
            self.close()
            raise LoadError(f"Extension version is too new to load ({version}, max is 8)")

        self._contexts: dict[Plugin, Context] = {}
        game_path = ctypes.create_string_buffer(bytes(host.game_dir))
        self._core = Interface(
            "ISourceMod",
            {
                3: (c_void_p, [], lambda: ctypes.addressof(game_path)),
                6: _logger(host.log),
                7: _logger(host.error_log),
            },
        )
        self._me = Interface("IExtension", {3: (c_void_p, [], lambda: 1)})
        self._share = Interface(
            "IShareSys",
            {
                1: (c_bool, [c_char_p, c_uint, c_void_p, c_void_p], self._request_interface),
                2: (None, [c_void_p, c_void_p], self._add_natives),
                9: (None, [c_void_p, c_char_p], self._register_library),
            },
        )
        self._load()

    def _load(self) -> None:
        message = ctypes.create_string_buffer(256)
        load = _method(self._this, 1, c_bool, c_void_p, c_void_p, c_char_p, c_size_t, c_bool)
        late = self.host.map_name is not None
        if not load(self._me.address, self._share.address, message, len(message), late):
            raise LoadError(message.value.decode())
        _method(self._this, 3)()

    def start_map(self) -> None:
        _method(self._this, 16, None, c_void_p, c_int, c_int)(None, 0, 32)

    def end_map(self) -> None:
        _method(self._this, 18)()

    def stop(self) -> None:
        _method(self._this, 2)()

    def reload(self) -> None:
        """`sm exts reload`. SourceMod keeps its pointers into the library while it closes and opens it."""
        self.stop()
        _ctypes.dlclose(self.library._handle)
        try:
            self.library = ctypes.CDLL(str(self._path), os.RTLD_NOW | os.RTLD_NOLOAD)
        except OSError as error:
            # A real server survives only if the same file happens to be mapped at the same address.
            raise CrashError("the natives point into a library that is no longer mapped") from error
        self._load()

    def close(self) -> None:
        _method(self._this, 17)()  # OnDependenciesDropped
        _ctypes.dlclose(self.library._handle)

    def _request_interface(self, name: bytes, _version: int, _me: int, out: int) -> bool:
        if name == b"ISourceMod":
            _store(out, self._core.address)
        return name == b"ISourceMod"

    def _register_library(self, _me: int, name: bytes) -> None:
        self.host.libraries[name.decode()] = self

    def _add_natives(self, _me: int, table: int) -> None:
        entries = ctypes.cast(table, ctypes.POINTER(c_void_p))
        for index in itertools.takewhile(lambda i: entries[i], itertools.count(0, 2)):
            call = functools.partial(self._call, NativeFunction(entries[index + 1]))
            self.host.natives[ctypes.string_at(entries[index]).decode()] = (self, call)

    def _call(self, function: Callable[..., int], plugin: Plugin, cells: list[int]) -> int:
        context = self._contexts.get(plugin) or self._contexts.setdefault(plugin, Context(plugin))
        context.error = None
        result = function(context.interface.address, (c_int * (len(cells) + 1))(len(cells), *cells))
        if context.error is not None:
            raise NativeError(context.error)
        return result


def _logger(lines: list[str]) -> Method:
    def log(_me: int, pattern: bytes, argument: int | None) -> None:
        lines.append(_printf(pattern, argument))

    return None, [c_void_p, c_char_p, c_void_p], log
