"""ArrayList and StringMap."""

from dataclasses import dataclass, field

from ..errors import NativeError
from ..plugin import Plugin
from ..registry import native
from ..values import Ref


@dataclass
class ArrayList:
    block_size: int
    rows: list[list[int]] = field(default_factory=list)

    def row(self, index: int) -> list[int]:
        if not 0 <= index < len(self.rows):
            raise NativeError(f"Invalid index {index} (count: {len(self.rows)})")
        return self.rows[index]

    def push(self, cells: list[int]) -> int:
        self.rows.append(cells + [0] * (self.block_size - len(cells)))
        return len(self.rows) - 1

    def clamp(self, count: int) -> int:
        return self.block_size if count == -1 else min(count, self.block_size)


def _list(plugin: Plugin, handle: int) -> ArrayList:
    return plugin.host.handles.get(handle, ArrayList)


@native("ArrayList.ArrayList")
def create_list(plugin: Plugin, block_size: int, length: int) -> int:
    rows = [[0] * block_size for _ in range(length)]
    return plugin.host.handles.create(plugin, ArrayList(block_size, rows))


@native("ArrayList.Length.get")
def list_length(plugin: Plugin, handle: int) -> int:
    return len(_list(plugin, handle).rows)


@native("ArrayList.Clear")
def clear_list(plugin: Plugin, handle: int) -> None:
    _list(plugin, handle).rows.clear()


@native("ArrayList.Push")
def push(plugin: Plugin, handle: int, value: int) -> int:
    return _list(plugin, handle).push([value])


@native("ArrayList.PushArray")
def push_array(plugin: Plugin, handle: int, values: Ref, count: int) -> int:
    array = _list(plugin, handle)
    return array.push(values.cells(array.clamp(count)))


@native("ArrayList.Get")
def get(plugin: Plugin, handle: int, index: int, block: int) -> int:
    return _list(plugin, handle).row(index)[block]


@native("ArrayList.GetArray")
def get_array(plugin: Plugin, handle: int, index: int, out: Ref, count: int) -> int:
    array = _list(plugin, handle)
    out.set_all(array.row(index)[: array.clamp(count)])
    return array.clamp(count)


@native("ArrayList.Set")
def set_cell(plugin: Plugin, handle: int, index: int, value: int, block: int) -> None:
    _list(plugin, handle).row(index)[block] = value


@native("ArrayList.SetArray")
def set_array(plugin: Plugin, handle: int, index: int, values: Ref, count: int) -> int:
    array = _list(plugin, handle)
    array.row(index)[: array.clamp(count)] = values.cells(array.clamp(count))
    return array.clamp(count)


@native("ArrayList.Erase")
def erase(plugin: Plugin, handle: int, index: int) -> None:
    array = _list(plugin, handle)
    array.row(index)
    del array.rows[index]


@native("ArrayList.FindValue")
def find_value(plugin: Plugin, handle: int, value: int, block: int) -> int:
    rows = _list(plugin, handle).rows
    return next((index for index, row in enumerate(rows) if row[block] == value), -1)


class StringMap(dict[str, int]):
    pass


@native("StringMap.StringMap")
def create_map(plugin: Plugin) -> int:
    return plugin.host.handles.create(plugin, StringMap())


@native("StringMap.SetValue")
def set_value(plugin: Plugin, handle: int, key: str, value: int, replace: bool) -> bool:
    entries = plugin.host.handles.get(handle, StringMap)
    if key in entries and not replace:
        return False
    entries[key] = value
    return True


@native("StringMap.GetValue")
def get_value(plugin: Plugin, handle: int, key: str, out: Ref) -> bool:
    entries = plugin.host.handles.get(handle, StringMap)
    if key in entries:
        out.set(entries[key])
    return key in entries


@native("StringMap.Clear")
def clear_map(plugin: Plugin, handle: int) -> None:
    plugin.host.handles.get(handle, StringMap).clear()
