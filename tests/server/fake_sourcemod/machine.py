"""pysmx's virtual machine without its per-instruction records.

pysmx decodes each instruction anew and logs it, with every stack cell, for its debugger. Here its
instruction handlers run from a table decoded once, on plain memory views. The few handlers that
differ from SourcePawn's own interpreter are replaced, and translation.py speeds up the rest.
"""

import ctypes
import functools
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn

import smx.plugin as smx_plugin
from smx.opcodes import P, sp_opcodes_list
from smx.pawn import SMXInstructions
from smx.plugin import SourcePawnPlugin
from smx.vm import SourcePawnAbstractMachine

from .errors import NativeError
from .translation import translate

# pysmx takes a typeset's data offset for a type id, and fails on some. Nothing here reads them.
smx_plugin.RTTITypeset = SimpleNamespace

CELL = 4
STACK_MARGIN = 64
RETURN_TO_HOST = -1

#: Name, handler, operands, whether they are relative to the frame, and the next address.
Step = tuple[str, Callable[..., object], tuple[int, ...], bool, int]


def wrap(value: int) -> int:
    """The value as a signed 32-bit cell."""
    return ((value + 0x80000000) & 0xFFFFFFFF) - 0x80000000


class Instructions(SMXInstructions):  # type: ignore[misc]
    """Corrections to pysmx 0.4.0, and quicker forms of its block copies and calls."""

    def lidx(self, amx: "Machine") -> None:
        amx.PRI = amx.cells[(amx.ALT >> 2) + amx.PRI]

    def stradjust_pri(self, amx: "Machine") -> None:
        amx.PRI = (amx.PRI + CELL) >> 2

    def smul(self, amx: "Machine") -> None:
        amx.PRI = wrap(amx.PRI * amx.ALT)

    def shl(self, amx: "Machine") -> None:
        amx.PRI = wrap(amx.PRI << (amx.ALT & 31))

    def stack(self, amx: "Machine", amount: int) -> None:
        amx.STK += amount
        amx.check_margin()

    def movs(self, amx: "Machine", size: int) -> None:
        amx.memory[amx.ALT : amx.ALT + size] = bytes(amx.memory[amx.PRI : amx.PRI + size])

    def fill(self, amx: "Machine", size: int) -> None:
        amx.memory[amx.ALT : amx.ALT + size] = bytes(ctypes.c_int32(amx.PRI)) * (size // CELL)

    def _genarray(self, amx: "Machine", dimensions: int, zeroed: bool) -> None:
        if any(amx.cells[(amx.STK >> 2) + i] <= 0 for i in range(dimensions)):
            raise NativeError("Dynamic array is too big")
        super()._genarray(amx, dimensions, zeroed)

    def heap_save(self, amx: "Machine") -> None:
        amx.heap_scopes.append(amx.HEA)

    def heap_restore(self, amx: "Machine") -> None:
        amx.HEA = amx.heap_scopes.pop()

    def call(self, amx: "Machine", address: int) -> None:
        amx.returns.append(amx.CIP)
        amx.STK = top = amx.STK - 2 * CELL
        amx.cells[(top >> 2) + 1] = amx.FRM
        amx.cells[top >> 2] = amx.HEA
        amx.FRM = top
        amx.CIP = address

    def retn(self, amx: "Machine") -> None:
        frame = amx.FRM >> 2
        amx.HEA, outer, count = amx.cells[frame : frame + 3]
        amx.STK = amx.FRM + (3 + count) * CELL
        amx.FRM = outer
        amx.CIP = amx.returns.pop()

    def sysreq_n(self, amx: "Machine", native: int, count: int) -> None:
        first = amx.STK >> 2
        amx.PRI = amx.call_native(native, amx.cells[first : first + count].tolist())
        amx.STK += count * CELL

    def const_s(self, amx: "Machine", address: int, value: int) -> None:
        """The decoder has added the frame to both operands."""
        amx.cells[address >> 2] = value - amx.FRM


class Image:
    """A parsed .smx file and its decoded code, shared by every machine that runs it."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self.smx = SourcePawnPlugin(file)
        start = self.smx.pcode.pcode
        self.code: bytes = self.smx.base[start : start + self.smx.pcode.size]
        self.instructions = Instructions()
        self.runs: dict[int, Callable[[Machine], None]] = {}
        self.decode = functools.cache(self._decode)

    def _decode(self, address: int) -> Step:
        words = memoryview(self.code).cast("i")
        at = address >> 2
        while sp_opcodes_list[words[at]].name in ("break", "nop", "proc"):
            at += 1
        opcode = sp_opcodes_list[words[at]]
        end = at + 1 + len(opcode.params)
        operands = tuple(words[at + 1 : end])
        handler = getattr(self.instructions, opcode.method)
        return opcode.name, handler, operands, P.STACK in opcode.params, end << 2

    def locate(self, address: int) -> str:
        method = self.smx.find_method_by_addr(address)
        line = self.smx.find_line_by_addr(address)
        file = self.smx.find_file_by_addr(address)
        if not (method and line and file):
            return hex(address)
        return f"{os.path.basename(file.name)}:{line.number} {method.name}"


@functools.cache
def load_image(path: Path) -> Image:
    return Image(path)


class Machine(SourcePawnAbstractMachine):  # type: ignore[misc]
    """One running copy of a plugin."""

    PRI: int
    ALT: int
    FRM: int
    CIP: int
    STK: int
    HEA: int
    #: Off, every instruction goes through its handler, several times more slowly.
    translates = True

    def __init__(self, image: Image, call_native: Callable[[int, list[int]], int]) -> None:
        smx = image.smx
        super().__init__(None, smx)
        self.image = image
        self.call_native = call_native
        self.code = image.code
        self.data = smx.base[smx.data : smx.data + smx.datasize]
        self.memory = bytearray(self.data.ljust(smx.memsize + -smx.memsize % CELL, b"\0"))
        self.heap = (ctypes.c_byte * len(self.memory)).from_buffer(self.memory)
        self.cells = memoryview(self.memory).cast("i")
        self.floats = memoryview(self.memory).cast("f")
        self.HEA = smx.datasize
        self.STP = self.STK = self.FRM = len(self.memory) - CELL
        self.returns: list[int] = []
        self.heap_scopes: list[int] = []

    def run(self, address: int, arguments: Sequence[int]) -> int:
        """Calls the function at a code address. It may be called again from within a native."""
        saved = self.ALT, self.FRM, self.CIP, self.STK, self.HEA
        depth, scopes = len(self.returns), len(self.heap_scopes)
        for value in (*reversed(arguments), len(arguments)):
            self._push(value)
        self.CIP = RETURN_TO_HOST
        self.image.instructions.call(self, address)
        try:
            (self._run_translated if self.translates else self._interpret)()
        except NativeError as error:
            places = [self.CIP, *reversed(self.returns[depth + 1 :])]
            error.trace += [self.image.locate(place - CELL) for place in places]
            raise
        finally:
            self.ALT, self.FRM, self.CIP, self.STK, self.HEA = saved
            del self.returns[depth:], self.heap_scopes[scopes:]
        return wrap(self.PRI)

    def _interpret(self) -> None:
        while self.CIP != RETURN_TO_HOST:
            _, handler, operands, in_frame, self.CIP = self.image.decode(self.CIP)
            handler(self, *([offset + self.FRM for offset in operands] if in_frame else operands))

    def _run_translated(self) -> None:
        runs = self.image.runs
        while (at := self.CIP) != RETURN_TO_HOST:
            if at not in runs:
                runs[at] = translate(self.image, at, wrap)
            runs[at](self)

    def is_valid(self, address: int) -> bool:
        return 0 <= address < self.HEA or self.STK <= address < len(self.memory)

    def check_margin(self) -> None:
        if self.HEA + STACK_MARGIN > self.STK:
            raise NativeError("Not enough space on the heap or stack")

    def allocate(self, size: int) -> int:
        return self._heap_alloc(size + -size % CELL)

    # The rest is what pysmx's handlers call.

    def report_error(self, code: Any, message: str | None = None) -> NoReturn:
        raise NativeError(message or str(code))

    def _heap_alloc(self, amount: int) -> int:
        address = self.HEA
        self.HEA += amount
        self.check_margin()
        return address

    def _getheapcell(self, address: int) -> int:
        return self.cells[address >> 2]

    def _getheapchar(self, address: int) -> int:
        return self.memory[address]

    def _writeheap(self, address: int, value: Any) -> None:
        if not self.is_valid(address):
            raise NativeError("Invalid memory access")
        data = bytes(value)
        self.memory[address : address + len(data)] = data

    def _push(self, value: int) -> None:
        self.STK = top = self.STK - CELL
        self.cells[top >> 2] = ((value + 0x80000000) & 0xFFFFFFFF) - 0x80000000

    def _pop(self) -> int:
        self.STK = top = self.STK + CELL
        return self.cells[(top >> 2) - 1]

    def _stack_set(self, address: int, value: object) -> None:
        """pysmx mirrors the stack for its debugger; nothing here reads that."""
