"""How the game's bots notice that they are stuck, and which areas its avoid volumes make costly."""

import math
from dataclasses import dataclass

from fake_sourcemod.entities import Client, Entity
from fake_sourcemod.values import Vector

from .game import Game
from .maps import BLUE

STUCK_RADIUS = 100.0
REPEAT_SECONDS = 1.0
SOLID_BBOX = "2"


def stuck_line(client: Client, seconds: float) -> str:
    team = "Blue" if client["m_iTeamNum"] == BLUE else "Red"
    position = " ".join(f"{part:3.2f}" for part in client.origin)
    who = f"{client.nickname}<{client.userid}><BOT><{team}>"
    return f'"{who}" stuck (position "{position}") (duration "{seconds:3.2f}") '


@dataclass
class Anchor:
    position: Vector
    since: float
    logged: float = -math.inf


class StuckMonitor:
    """Logs a bot that asks to move and stays near one place, and again every second."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.lines = 0
        self._anchors: dict[Client, Anchor] = {}
        game.on_frame.append(self._check)

    def _check(self) -> None:
        now = self.game.time
        for client, player in self.game.players.items():
            anchor = self._anchors.get(client)
            is_trying = client.fake and client.alive and player.waypoints
            if (
                not (anchor and is_trying)
                or math.dist(anchor.position, client.origin) > STUCK_RADIUS
            ):
                self._anchors[client] = Anchor(client.origin, now)
                continue
            is_stuck = now - anchor.since > STUCK_RADIUS / (0.1 * player.speed + 0.1)
            if is_stuck and now - anchor.logged >= REPEAT_SECONDS - 1e-6:
                anchor.logged = now
                self.lines += 1
                self.game.events.write_game_log(stuck_line(client, now - anchor.since))
                self.game.events.write_game_log('   path_goal ( "NULL" )\n')


def _holds(volume: Entity, point: Vector) -> bool:
    if not volume.spawned or volume.keys.get("solid") != SOLID_BBOX:
        return False
    low, high = ([float(part) for part in volume.keys[key].split()] for key in ("mins", "maxs"))
    return all(low[i] < point[i] - volume.origin[i] < high[i] for i in range(3))


def avoided_areas(game: Game, tag: str) -> set[int]:
    """The areas that cost 25 times as much to a robot that heeds this tag."""
    assert game.mesh
    return {
        area.id
        for volume in game.entities.of_class("func_nav_avoid")
        if tag in volume.keys.get("tags", "").split()
        and int(volume.keys.get("team", 0)) in (0, BLUE)
        for area in game.mesh.areas.values()
        if _holds(volume, area.center)
    }
