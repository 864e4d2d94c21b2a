"""The icons and counts of a wave, as the game shows them on tf_objective_resource."""

from fake_sourcemod.entities import Entity

NORMAL, SUPPORT, MISSION = 1, 2, 4
SLOTS_PER_ARRAY = 12
PROPERTIES = (
    "m_iszMannVsMachineWaveClassNames",
    "m_nMannVsMachineWaveClassCounts",
    "m_nMannVsMachineWaveClassFlags",
)


class WaveBar:
    def __init__(self) -> None:
        #: The count for each icon and kind.
        self._counts: dict[tuple[str, int], int] = {}
        self._members: dict[Entity, tuple[str, int]] = {}
        self._resource: Entity | None = None

    def show_on(self, resource: Entity) -> None:
        self._resource, self._counts, self._members = resource, {}, {}
        self._show()

    def expect(self, icon: str, count: int, kind: int = NORMAL) -> None:
        self._counts[icon, kind] = self._counts.get((icon, kind), 0) + count
        self._show()

    def enrol(self, entity: Entity, icon: str, kind: int = NORMAL) -> None:
        """As in the game, this comes after the robot's spawn event."""
        entity["m_iszClassIcon"] = icon
        self._members[entity] = icon, kind

    def count_out(self, entity: Entity) -> None:
        """Support is not counted down."""
        member = self._members.pop(entity, None)
        if member and member[1] != SUPPORT:
            self._counts[member] -= 1
            self._show()

    def _show(self) -> None:
        assert self._resource
        rows = [(icon, count, kind) for (icon, kind), count in self._counts.items()]
        rows += [("", 0, 0)] * (2 * SLOTS_PER_ARRAY - len(rows))
        for name, column in zip(PROPERTIES, zip(*rows, strict=True), strict=True):
            self._resource[name] = list(column[:SLOTS_PER_ARRAY])
            self._resource[f"{name}2"] = list(column[SLOTS_PER_ARRAY:])
