"""A loaded plugin: its natives, public variables and calls into it."""

import struct
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import NativeError
from .machine import Machine, load_image
from .registry import is_sourcemods
from .values import Ref, encode, to_cell, to_float

if TYPE_CHECKING:
    from .host import SourceMod

#: A number is a cell, a str a string, and a tuple an array. A list is an array (or, with one item, a
#: reference) and a bytearray a buffer: both receive what the plugin wrote.
Argument = float | str | tuple[float, ...] | list[Any] | bytearray


@dataclass(frozen=True)
class Dependency:
    """An `Extension` or `SharedPlugin` block of an include."""

    variable: str
    name: str
    file: str
    autoload: bool
    required: bool


class Plugin:
    def __init__(self, host: "SourceMod", path: Path) -> None:
        self.host = host
        self.name = path.stem
        image = load_image(path)
        self.machine: Machine = Machine(image, self._call_native)
        self.native_names: list[str] = [native.name for native in image.smx.natives]
        self.optional_natives: set[str] = set()
        self.bound_natives: set[str] = set()
        self.variables: dict[str, int] = {
            variable.name: variable.offs - image.smx.data for variable in image.smx.pubvars
        }
        self._publics = image.smx.publics_by_name
        self._functions = image.smx.publics_by_id
        self.started = False
        self.paused = False
        self.failed = False
        self.handle = host.handles.create(None, self)

    @property
    def running(self) -> bool:
        return not (self.paused or self.failed) and self in self.host.plugins

    def has_native(self, name: str) -> bool:
        return name in self.bound_natives or is_sourcemods(name)

    def ref(self, address: int) -> Ref:
        return Ref(self.machine, address)

    def is_null(self, ref: Ref) -> bool:
        """Whether the argument is NULL_VECTOR or NULL_STRING."""
        return ref.address in (self.variables.get("NULL_VECTOR"), self.variables.get("NULL_STRING"))

    def dependencies(self) -> list[Dependency]:
        found = []
        for variable, address in self.variables.items():
            if variable.startswith(("__ext_", "__pl_")):
                name, file, third, fourth = self.ref(address).cells(4)
                flags = (third, fourth) if variable.startswith("__ext_") else (0, third)
                texts = self.ref(name).text(), self.ref(file).text()
                found.append(Dependency(variable, *texts, bool(flags[0]), bool(flags[1])))
        return found

    def find(self, name: str) -> int | None:
        """The id of a public function."""
        public = self._publics.get(name)
        return None if public is None else int(public.funcid)

    def call(self, function: int | str, *arguments: Argument) -> int | None:
        """Runs a callback as SourceMod does: an error is logged, and gives None."""
        identity = self.find(function) if isinstance(function, str) else function
        if identity is None or not self.running:
            return None
        try:
            return self.invoke(identity, *arguments)
        except NativeError as error:
            self.host.exceptions.append("\n  ".join([f"{self.name}: {error}", *error.trace]))
            return None

    def invoke(self, function: int, *arguments: Argument) -> int:
        """Runs a function and lets its error through to the native that called it."""
        if function not in self._functions:
            raise NativeError(f"Invalid function id ({function:X})")
        heap = self.machine.HEA
        try:
            cells = [self._pass(argument) for argument in arguments]
            result = self.machine.run(self._functions[function].code_offs, cells)
            for argument, cell in zip(arguments, cells, strict=True):
                self._copy_back(argument, cell)
            return result
        finally:
            self.machine.HEA = heap

    def _pass(self, argument: Argument) -> int:
        if isinstance(argument, int | float):
            return to_cell(argument)
        if isinstance(argument, str):
            data = encode(argument) + b"\0"
        elif isinstance(argument, bytearray):
            data = bytes(argument)
        else:
            data = struct.pack(f"<{len(argument)}i", *map(to_cell, argument))
        address = self.machine.allocate(max(len(data), 1))
        self.ref(address).write(data)
        return address

    def _copy_back(self, argument: Argument, address: int) -> None:
        if isinstance(argument, bytearray):
            argument[:] = self.ref(address).read(len(argument))
        elif isinstance(argument, list):
            for index, cell in enumerate(self.ref(address).cells(len(argument))):
                argument[index] = to_float(cell) if isinstance(argument[index], float) else cell

    def _call_native(self, index: int, cells: list[int]) -> int:
        return self.host.call_native(self, self.native_names[index], cells)
