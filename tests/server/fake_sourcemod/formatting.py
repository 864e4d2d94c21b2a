"""SourceMod's own format strings."""

import re
from collections.abc import Sequence

from .errors import NativeError
from .plugin import Plugin
from .values import to_float

_SPECIFIER = re.compile(r"%([-0]*)(\d*)(?:\.(\d+))?(.?)", re.DOTALL)


def format_text(plugin: Plugin, pattern: str, addresses: Sequence[int]) -> str:
    """Every variadic argument arrives as an address."""
    remaining = list(addresses)

    def replace(match: re.Match[str]) -> str:
        flags, width, precision, letter = match.groups()
        if not letter or letter not in "diuxXbcfsNL":
            return letter or "%"
        if not remaining:
            raise NativeError(f"String formatted incorrectly: too few parameters for {pattern!r}")
        text = _convert(plugin, letter, remaining.pop(0), int(precision) if precision else None)
        if "-" in flags:
            return text.ljust(int(width or 0))
        return text.rjust(int(width or 0), "0" if "0" in flags else " ")

    return _SPECIFIER.sub(replace, pattern)


def _convert(plugin: Plugin, letter: str, address: int, precision: int | None) -> str:
    argument = plugin.ref(address)
    if letter == "s":
        return argument.text()[:precision]
    if letter == "c":
        return argument.read(1).decode("utf-8", "surrogateescape")
    cell = argument.cell()
    if letter == "f":
        # SourceMod cuts off the digits that it does not print; it does not round.
        digits = 6 if precision is None else precision
        whole, _, fraction = f"{to_float(cell):.20f}".partition(".")
        return f"{whole}.{fraction[:digits]}" if digits and fraction else whole
    if letter in "NL":
        return plugin.host.entities.client(cell).nickname if cell else "Console"
    if letter in "di":
        return str(cell)
    return format(cell & 0xFFFFFFFF, "d" if letter == "u" else letter)
