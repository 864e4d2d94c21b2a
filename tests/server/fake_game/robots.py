"""Players that move by user commands, and the robot that carries the bomb."""

import math
from typing import TYPE_CHECKING

from fake_sourcemod.entities import FL_ONGROUND, Client, Entity
from fake_sourcemod.values import Vector

if TYPE_CHECKING:
    from .game import Game

SCOUT, SNIPER, SOLDIER, MEDIC, SPY, ENGINEER = 1, 2, 3, 5, 8, 9
FLAG_HOME, FLAG_CARRIED, FLAG_DROPPED = range(3)


class Player:
    """Stands still until given somewhere to walk. A subclass decides that in `think`."""

    player_class = SOLDIER

    def __init__(self, game: "Game", client: Client) -> None:
        self.game = game
        self.client = client
        self.speed = 300.0
        #: Held against a wall: it keeps asking to move, and does not.
        self.pinned = False
        self.in_squad = False
        #: The number of the Mission block's objective that it was spawned for, or 0.
        self.mission = 0
        self.tags: list[str] = []
        self._area = 0
        self._wedged_at: Vector | None = None
        #: A teammate stands close by, so the game adds a push to its command.
        self.is_pushed = False
        self.waypoints: list[Vector] = []

    @property
    def speed(self) -> float:
        return float(self.client["m_flMaxspeed"])

    @speed.setter
    def speed(self, value: float) -> None:
        self.client["m_flMaxspeed"] = value

    @property
    def wedged(self) -> bool:
        """It hangs off the ground, where it asks for no move, until it is teleported."""
        return not self.client["m_fFlags"] & FL_ONGROUND

    def wedge(self, height: float = 60.0) -> None:
        x, y, z = self.client.origin
        self.client.origin = self._wedged_at = x, y, z + height
        self.client["m_fFlags"] &= ~FL_ONGROUND

    def last_known_area(self) -> int:
        """Off the mesh it is the area where the robot spawned or was last asked about."""
        area = self.game.mesh.nearest(self.client.origin, 50.0) if self.game.mesh else None
        self._area = area.id if area else self._area
        return self._area

    def think(self) -> None:
        """Runs ten times a second while it lives, before its command."""

    def on_death(self) -> None:
        """Runs after player_death has fired."""

    def walk_to(self, goal: Vector) -> None:
        assert self.game.mesh
        self.waypoints = self.game.mesh.path(self.client.origin, goal, self.game.blocked_areas)

    def run_command(self) -> None:
        """Plugins may change the command, and see it again after the move."""
        client, host = self.client, self.game.host
        wish, angles, buttons = [0.0, 0.0, 0.0], list(client.eye_angles), [client.buttons]
        if self._wedged_at not in (None, client.origin):
            self._wedged_at, client["m_fFlags"] = None, client["m_fFlags"] | FL_ONGROUND
        if self.waypoints and client.alive and not self.wedged:
            dx, dy = (self.waypoints[0][i] - client.origin[i] for i in range(2))
            wish[0], angles[1] = self.speed, math.degrees(math.atan2(dy, dx))
        if self.is_pushed:
            wish[0], wish[1] = wish[0] + 30.0, wish[1] + 40.0
        numbers = (0, 0, host.tick, host.tick, 0)
        references = [[number] for number in numbers]
        host.forward(
            "OnPlayerRunCmd", client.index, buttons, [0], wish, angles, *references, [0, 0]
        )
        client.eye_angles = angles[0], angles[1], angles[2]
        if client.alive:
            self._move(wish[0], wish[1], math.radians(angles[1]))
        command = buttons[0], 0, tuple(wish), tuple(angles), *numbers, (0, 0)
        host.forward("OnPlayerRunCmdPost", client.index, *command)

    def _meets_gate(self, ahead: Vector) -> bool:
        hull = self.client["m_vecMins"], self.client["m_vecMaxs"]
        return any(gate.is_hit_by(self.client.origin, ahead, *hull) for gate in self.game.gates())

    def _move(self, forward: float, side: float, yaw: float) -> None:
        interval, (x, y, z) = self.game.host.tick_interval, self.client.origin
        scale = 0.0 if self.pinned else self.speed / max(math.hypot(forward, side), self.speed)
        vx = (forward * math.cos(yaw) + side * math.sin(yaw)) * scale
        vy = (forward * math.sin(yaw) - side * math.cos(yaw)) * scale
        self.client["m_vecAbsVelocity"] = vx, vy, 0.0
        stride = math.hypot(vx, vy) * interval
        while stride > 1.0 and self._meets_gate((x + vx * interval, y + vy * interval, z)):
            stride, interval = stride / 2, interval / 2
        if not stride or self._meets_gate((x + vx * interval, y + vy * interval, z)):
            return
        if self.waypoints:
            left = math.dist((x, y), self.waypoints[0][:2])
            if left <= stride:
                self.client.origin = self.waypoints.pop(0)
                return
            z += (self.waypoints[0][2] - z) * stride / left
        self.client.origin = x + vx * interval, y + vy * interval, z


class Carrier(Player):
    """Takes a bomb and walks it to the hatch."""

    player_class = SCOUT

    def __init__(self, game: "Game", client: Client) -> None:
        super().__init__(game, client)
        self.bomb: Entity | None = None
        #: Whether it heads for the hatch. If not, it stays where it is put.
        self.advancing = True
        self._next_path = 0.0

    def pick_up(self, bomb: Entity) -> None:
        self.bomb, bomb.owner, bomb["m_nFlagStatus"] = bomb, self.client, FLAG_CARRIED

    def think(self) -> None:
        if not self.advancing:
            self.waypoints = []
        elif self.game.hatch and self.game.time >= self._next_path:
            self._next_path = self.game.time + 3.0
            self.walk_to(self.game.hatch.center)

    @property
    def arrived(self) -> bool:
        hatch = self.game.hatch
        return hatch is not None and math.dist(self.client.origin, hatch.center) < 1.0

    def on_death(self) -> None:
        if self.bomb:
            self.bomb.owner, self.bomb["m_nFlagStatus"] = None, FLAG_DROPPED
            self.bomb["m_hPrevOwner"], self.bomb.origin = self.client, self.client.origin
            self.bomb = None
