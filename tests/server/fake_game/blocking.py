"""Which areas are blocked for which team, and the misleading events that the game sends about it."""

from fake_sourcemod.natives.events import Events

from .maps import BLUE, RED


class Blocking:
    def __init__(self, events: Events) -> None:
        self._events = events
        #: What doors and brushes have marked, by the team that they keep out.
        self._marks: dict[int, set[int]] = {RED: set(), BLUE: set()}
        #: Areas with the mesh's point-capture bit in force, and with its unblockable bit.
        self.by_capture: set[int] = set()
        self.unblockable: set[int] = set()

    def clear(self) -> None:
        for areas in (*self._marks.values(), self.by_capture, self.unblockable):
            areas.clear()

    def for_team(self, team: int) -> set[int]:
        return (self._marks[team] | self.by_capture) - self.unblockable

    def for_any(self) -> set[int]:
        return self.for_team(RED) | self.for_team(BLUE)

    def recompute(self, marks: dict[int, set[int]]) -> None:
        """Unblocks everything, and then marks what is in the way.

        An area that was not truly blocked sends no unblock, but every mark sends a block.
        """
        for area in sorted(self.for_any()):
            self._events.fire("nav_blocked", area=area, blocked=0)
        self._marks = marks
        for area in sorted(marks[RED] | marks[BLUE]):
            self._events.fire("nav_blocked", area=area, blocked=1)
