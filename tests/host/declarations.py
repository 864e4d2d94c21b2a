"""Reads what the C header, the SourcePawn includes and the shim's natives files declare."""

import ctypes
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from platforms import ROOT

HEADER = ROOT / "include/navwise.h"
UMBRELLA = ROOT / "plugin_glue/scripting/include/navwise.inc"
INCLUDES = sorted(UMBRELLA.with_suffix("").rglob("*.inc"))
SHIM = sorted((ROOT / "plugin_glue/extension").rglob("*.cpp"))


@dataclass(frozen=True)
class Variable:
    """A SourcePawn parameter or field."""

    type: str
    name: str
    const: bool
    by_reference: bool
    # None for one cell, "" for an array of any length.
    length: str | None
    default: str | None


def code(files: Iterable[Path]) -> str:
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.DOTALL)


def split(parameters: str) -> list[str]:
    return [p.strip() for p in re.split(r",(?![^{]*\})", parameters) if p.strip()]


def variable(declaration: str) -> Variable:
    pattern = r"(const )?(\w+)(\[\])?\s+(&)?(\w+)(?:\[(.+?)\])?(?:\s*=\s*(.+))?"
    match = re.fullmatch(pattern, declaration.strip(), re.DOTALL)
    assert match, declaration
    const, type_name, unsized, reference, name, length, default = match.groups()
    return Variable(
        type_name, name, bool(const), bool(reference), "" if unsized else length, default
    )


@cache
def natives() -> dict[str, list[Variable]]:
    found = re.findall(r"^native \w+ (\w+)\((.*?)\);", code(INCLUDES), re.DOTALL | re.MULTILINE)
    return {name: [variable(p) for p in split(parameters)] for name, parameters in found}


@cache
def shim_natives() -> dict[str, list[str]]:
    """Each native's C++ parameter types."""
    found = re.findall(r"^NATIVE\((\w+),?(.*?)\)\s*\{", code(SHIM), re.DOTALL | re.MULTILINE)
    return {name: [re.sub(r"\s*\w+$", "", p) for p in split(rest)] for name, rest in found}


@cache
def enum_structs() -> dict[str, list[Variable]]:
    found = re.findall(r"^enum struct (\w+)\s*\{(.*?)^\}", code(INCLUDES), re.DOTALL | re.MULTILINE)
    return {
        name: [
            variable(field) for field in re.findall(r"^(?:\t| {4})(\w[^(\n]*);", body, re.MULTILINE)
        ]
        for name, body in found
    }


@cache
def constants() -> dict[str, int]:
    """The includes' integer #defines and enum members."""
    text = code(INCLUDES)
    pairs = re.findall(r"^#define (NAVWISE_\w+)[ \t]+(\S.*)", text, re.MULTILINE)
    for body in re.findall(r"^enum(?: \w+)?\s*\{(.*?)\}", text, re.DOTALL | re.MULTILINE):
        value = "-1"
        for member in split(body):
            name, _, given = member.partition("=")
            value = given or f"{value} + 1"
            pairs.append((name.strip(), value))
    values: dict[str, int] = {}
    for name, expression in pairs:
        number = eval(expression.strip(), {"__builtins__": {}}, values)
        if isinstance(number, int):
            values[name] = number
    return values


def length_of(field: Variable) -> int:
    if struct := re.fullmatch(r"sizeof\((\w+)\)", field.length or ""):
        return ctypes.sizeof(struct_type(struct[1])) // 4
    return int(eval(field.length or "1", {"__builtins__": {}}, constants()))


@cache
def struct_type(name: str) -> Any:
    """An enum struct as a ctypes structure."""
    cells = {"float": ctypes.c_float, "char": ctypes.c_char}
    fields: list[tuple[str, Any]] = []
    for field in enum_structs()[name]:
        nested = field.type in enum_structs()
        cell: Any = struct_type(field.type) if nested else cells.get(field.type, ctypes.c_int32)
        fields.append((field.name, cell * length_of(field) if field.length else cell))
    return type(name, (ctypes.Structure,), {"_fields_": fields})
