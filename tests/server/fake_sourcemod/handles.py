"""SourceMod's Handle table."""

from typing import TypeVar

from .errors import NativeError

T = TypeVar("T")


class Handles:
    def __init__(self) -> None:
        self._entries: dict[int, tuple[object, object]] = {}
        self._last = 0x10000

    def create(self, owner: object, value: object) -> int:
        """A handle whose owner is None belongs to SourceMod, and no plugin may close it."""
        self._last += 1
        self._entries[self._last] = (owner, value)
        return self._last

    def find(self, handle: int) -> object:
        return self._entries.get(handle, (None, None))[1]

    def get(self, handle: int, kind: type[T]) -> T:
        value = self.find(handle)
        if not isinstance(value, kind):
            raise NativeError(f"Invalid {kind.__name__} handle {handle:x}")
        return value

    def owner(self, handle: int) -> object:
        return self._entries[handle][0]

    def owned_by(self, owner: object) -> list[int]:
        return [handle for handle, entry in self._entries.items() if entry[0] is owner]

    def close(self, handle: int) -> None:
        """Frees the handle, calling its value's `close` if it has one."""
        _, value = self._entries.pop(handle)
        if close := getattr(value, "close", None):
            close()
