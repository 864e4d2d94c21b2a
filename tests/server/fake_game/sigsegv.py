"""What sigsegv-mvm does to the same cvars, mesh and finder."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from fake_sourcemod.entities import Entity

from .game import Game
from .mesh import load_mesh
from .robots import Player


@dataclass
class Mission:
    cvars: dict[str, float] = field(default_factory=dict)
    #: CustomNavFile: the name of another mesh under maps/.
    nav_file: str | None = None


class Sigsegv:
    def __init__(self, game: Game, missions: dict[str, Mission]) -> None:
        self.game = game
        self.missions = missions
        #: For each cvar that the mission set: the value before, and the mission's.
        self._overridden: dict[str, tuple[float, float]] = {}
        game.cvars.create("sig_pop_popmgr_extensions", "1", 0)
        game.on_mission_read.append(self._apply)

    def _apply(self, path: str) -> None:
        game, mission = self.game, self.missions.get(PurePosixPath(path).stem, Mission())
        for name, (before, own) in self._overridden.items():
            # It leaves a cvar that somebody else has changed since.
            if game.cvars[name].value == own:
                game.cvars[name].set(before)
        self._overridden = {name: (game.cvars[name].value, v) for name, v in mission.cvars.items()}
        for name, value in mission.cvars.items():
            game.cvars[name].set(value)

        assert game.map and game.map.nav
        custom = game.host.game_dir / "maps" / f"{mission.nav_file}.nav"
        game.mesh = load_mesh(custom.read_bytes() if mission.nav_file else game.map.nav)
        game.analyse_mesh()

    def teleport_to_hint(self) -> Entity | None:
        """TeleportToHint on a robot of another class: it goes to a nest and does not take it."""
        nest = self.game.finder.find(check_blockers=True, out_of_range=False)
        if nest:
            self.game.spawn_robot(Player, nest.origin)
        return nest
