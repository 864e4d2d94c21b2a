"""Cells, and pointers into a plugin's memory."""

import struct
from collections.abc import Iterable

from .errors import NativeError
from .machine import CELL, Machine

Vector = tuple[float, float, float]

_INT = struct.Struct("<i")
_FLOAT = struct.Struct("<f")
_LARGEST_FLOAT = 3.4028234663852886e38


def to_cell(value: float | None) -> int:
    """An int or bool as it is, and a float as its bits."""
    if isinstance(value, float):
        if abs(value) > _LARGEST_FLOAT:
            value *= float("inf")
        return int(_INT.unpack(_FLOAT.pack(value))[0])
    return ((value or 0) + 0x80000000 & 0xFFFFFFFF) - 0x80000000


def to_float(cell: int) -> float:
    return float(_FLOAT.unpack(_INT.pack(cell))[0])


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


class Ref:
    """An array, string buffer or by-reference argument of a native."""

    __slots__ = ("address", "machine")

    def __init__(self, machine: Machine, address: int) -> None:
        if not machine.is_valid(address):
            raise NativeError("Invalid plugin address")
        self.machine = machine
        self.address = address

    def cell(self) -> int:
        return self.machine.cells[self.address >> 2]

    def cells(self, count: int) -> list[int]:
        first = self.address >> 2
        return self.machine.cells[first : first + count].tolist()

    def vector(self) -> Vector:
        first, floats = self.address >> 2, self.machine.floats
        return floats[first], floats[first + 1], floats[first + 2]

    def read(self, size: int) -> bytes:
        return bytes(self.machine.memory[self.address : self.address + size])

    def text(self) -> str:
        memory = self.machine.memory
        end = memory.index(0, self.address)
        return memory[self.address : end].decode("utf-8", "surrogateescape")

    def set(self, *values: float) -> None:
        self.set_all(values)

    def set_all(self, values: Iterable[float]) -> None:
        for index, value in enumerate(values, self.address // CELL):
            self.machine.cells[index] = to_cell(value)

    def write(self, data: bytes) -> None:
        self.machine.memory[self.address : self.address + len(data)] = data

    def set_text(self, text: str, size: int) -> int:
        """Writes at most size bytes with the terminator, never half a character."""
        if size <= 0:
            return 0
        data = encode(text)
        length = min(len(data), size - 1)
        while 0 < length < len(data) and data[length] & 0xC0 == 0x80:
            length -= 1
        self.write(data[:length] + b"\0")
        return length
