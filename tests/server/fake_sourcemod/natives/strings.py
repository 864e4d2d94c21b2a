"""Strings. Offsets and lengths count bytes."""

import re

from ..formatting import format_text
from ..plugin import Plugin
from ..registry import native
from ..values import Ref, encode

_INTEGER = re.compile(r"\s*[-+]?\d+")
_DECIMAL = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def leading_float(text: str) -> float:
    """C's atof."""
    match = _DECIMAL.match(text)
    return float(match[0]) if match else 0.0


def _fold(text: str, case_sensitive: bool) -> bytes:
    return encode(text) if case_sensitive else encode(text).lower()


@native("strlen")
def length(_: Plugin, text: str) -> int:
    return len(encode(text))


@native("strcopy")
def copy(_: Plugin, out: Ref, size: int, text: str) -> int:
    return out.set_text(text, size)


@native("strcmp")
def compare(plugin: Plugin, first: str, second: str, case_sensitive: bool) -> int:
    return compare_start(plugin, first, second, 1 << 30, case_sensitive)


@native("strncmp")
def compare_start(_: Plugin, first: str, second: str, count: int, case_sensitive: bool) -> int:
    left, right = _fold(first, case_sensitive)[:count], _fold(second, case_sensitive)[:count]
    return (left > right) - (left < right)


@native("StrContains")
def contains(_: Plugin, text: str, part: str, case_sensitive: bool) -> int:
    return _fold(text, case_sensitive).find(_fold(part, case_sensitive))


@native("Format", "FormatEx")
def format_into(plugin: Plugin, out: Ref, size: int, pattern: str, *rest: int) -> int:
    return out.set_text(format_text(plugin, pattern, rest), size)


@native("VFormat")
def format_from_caller(plugin: Plugin, out: Ref, size: int, pattern: str, first: int) -> int:
    count = plugin.ref(plugin.machine.FRM + 8)
    return format_into(plugin, out, size, pattern, *count.cells(count.cell() + 1)[first:])


@native("StringToInt")
def to_int(_: Plugin, text: str) -> int:
    match = _INTEGER.match(text)
    return int(match[0]) if match else 0


@native("StringToIntEx")
def to_int_ex(plugin: Plugin, text: str, out: Ref) -> int:
    out.set(to_int(plugin, text))
    match = _INTEGER.match(text)
    return match.end() if match else 0


@native("StringToFloat")
def to_float(_: Plugin, text: str) -> float:
    return leading_float(text)


@native("StringToFloatEx")
def to_float_ex(_: Plugin, text: str, out: Ref) -> int:
    out.set(leading_float(text))
    match = _DECIMAL.match(text)
    return match.end() if match else 0


@native("IntToString")
def from_int(_: Plugin, value: int, out: Ref, size: int) -> int:
    return out.set_text(str(value), size)


@native("FloatToString")
def from_float(_: Plugin, value: float, out: Ref, size: int) -> int:
    return out.set_text(f"{value:f}", size)


@native("TrimString")
def trim(_: Plugin, text: Ref) -> int:
    return text.set_text(text.text().strip(" \t\r\n\v\f"), 1 << 30)


@native("SplitString")
def split(_: Plugin, text: str, separator: str, out: Ref, size: int) -> int:
    before, found, _after = text.partition(separator)
    if not found:
        return -1
    out.set_text(before, size)
    return len(encode(before + separator))


@native("ReplaceString")
def replace(_: Plugin, text: Ref, size: int, old: str, new: str, case_sensitive: bool) -> int:
    flags = 0 if case_sensitive else re.IGNORECASE
    result, count = re.subn(re.escape(old), lambda _: new, text.text(), flags=flags)
    text.set_text(result, size)
    return count


@native("IsCharNumeric")
def is_numeric(_: Plugin, character: int) -> bool:
    return bytes([character & 0xFF]).isdigit()


@native("IsCharSpace")
def is_space(_: Plugin, character: int) -> bool:
    return bytes([character & 0xFF]).isspace()
