"""The table of SourceMod's own natives, gathered from every module in natives/."""

import functools
import importlib
import inspect
import pkgutil
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import smx

from .machine import Machine
from .values import Ref, Vector, to_cell, to_float

if TYPE_CHECKING:
    from .plugin import Plugin

#: Takes the calling plugin and the argument cells.
Native = Callable[["Plugin", list[int]], int]
Function = TypeVar("Function", bound=Callable[..., Any])

_NATIVES: dict[str, Native] = {}

#: How each kind of parameter is made from its cell. An int is the cell itself.
_CONVERTERS: dict[object, Callable[[Machine, int], object]] = {
    bool: lambda _, cell: cell != 0,
    float: lambda _, cell: to_float(cell),
    str: lambda machine, cell: Ref(machine, cell).text(),
    Vector: lambda machine, cell: Ref(machine, cell).vector(),
    Ref: Ref,
}


def native(*names: str) -> Callable[[Function], Function]:
    """Registers a function under SourceMod's names for it.

    It takes the calling plugin, then one parameter for each leading argument that it needs, converted
    by annotation: int, bool, float, str, Vector or Ref. `*rest: int` takes the remaining cells.
    """

    def register(function: Function) -> Function:
        parameters = list(inspect.signature(function).parameters.values())[1:]
        kinds = [p.annotation for p in parameters if p.kind != p.VAR_POSITIONAL]
        converters = [(i, _CONVERTERS[kind]) for i, kind in enumerate(kinds) if kind is not int]
        count = len(kinds) if len(kinds) == len(parameters) else None

        def call(plugin: "Plugin", cells: list[int]) -> int:
            arguments: list[Any] = cells[:count]
            for index, convert in converters:
                if index < len(arguments):
                    arguments[index] = convert(plugin.machine, arguments[index])
            return to_cell(function(plugin, *arguments))

        for name in names:
            if _NATIVES.setdefault(name, call) is not call:
                raise ValueError(f"the native {name} is faked twice")
        return function

    return register


@functools.cache
def core_natives() -> dict[str, Native]:
    for module in pkgutil.iter_modules([str(Path(__file__).parent / "natives")]):
        importlib.import_module(f"{__package__}.natives.{module.name}")
    return _NATIVES


@functools.cache
def _declared_names() -> frozenset[str]:
    includes = (Path(smx.__file__).parent / "include").glob("*.inc")
    text = "\n".join(path.read_text(errors="replace") for path in includes)
    return frozenset(re.findall(r"^(?:native [\w\[\]]+|methodmap) (\w+)", text, re.MULTILINE))


def is_sourcemods(name: str) -> bool:
    """Whether a real SourceMod has this native, faked here or not."""
    return name in core_natives() or name.split(".")[0] in _declared_names()
