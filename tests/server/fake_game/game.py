"""The server: maps, rounds, waves and the frame."""

import heapq
import itertools
import random
from collections.abc import Callable, Iterable
from collections.abc import Set as AbstractSet
from typing import TypeVar

from fake_sourcemod.entities import FL_ONGROUND, ZERO, Client, Entity
from fake_sourcemod.host import SourceMod
from fake_sourcemod.natives.commands import ADMFLAG_ROOT, Commands
from fake_sourcemod.natives.cvars import FCVAR_CHEAT, Cvars
from fake_sourcemod.natives.events import Events
from fake_sourcemod.natives.files import FileSystem
from fake_sourcemod.natives.traces import Traces
from fake_sourcemod.values import Vector

from .blocking import Blocking
from .engineers import BUILDING_ON, Engineer, Taking
from .finder import CVAR_DEFAULTS, Finder
from .maps import BLUE, RED, Map, Placement
from .mesh import Mesh, load_mesh
from .navfile import Area
from .robots import Carrier, Player
from .scripts import Scripts
from .wave_bar import WaveBar

MVM_LOGIC = "tf_logic_mann_vs_machine"
SPECTATOR = 1
LIFE_DEAD = 2
#: In player_death: the game has made the player commit suicide.
CUSTOM_SUICIDE = 6
THINK_INTERVAL = 0.1
ROUND_RUNNING, BETWEEN_ROUNDS = 4, 10
SOLID_BSP = 1
TF2_EVENTS = {
    *("teamplay_round_start", "teamplay_round_win", "teamplay_flag_event", "mvm_begin_wave"),
    *("mvm_wave_complete", "mvm_mission_complete", "mvm_wave_failed", "mvm_reset_stats"),
    *("teamplay_point_captured", "player_hurt"),
}
#: Entities that a round's clean-up leaves alone.
PRESERVED = {"worldspawn", "player", "tf_gamerules", "tf_objective_resource", MVM_LOGIC}

P = TypeVar("P", bound=Player)


class Game:
    def __init__(self, host: SourceMod, seed: int = 1) -> None:
        self.host = host
        self.entities = host.entities
        self.cvars, self.events = host.part(Cvars), host.part(Events)
        self.commands = host.part(Commands)
        self.random = random.Random(seed)
        self.finder = Finder(self)
        self.map: Map | None = None
        self.mesh: Mesh | None = None
        self.hatch: Area | None = None
        self.stock_distances: dict[int, float] = {}
        #: The areas in spawn rooms, each with its room's team.
        self.spawn_teams: dict[int, int] = {}
        self.blocking = Blocking(self.events)
        self.scripts = Scripts(self)
        self.bar = WaveBar()
        self.is_spawning_paused = False
        self._gates: list[Entity] = []
        self.players: dict[Client, Player] = {}
        self.takings: list[Taking] = []
        self.refused_spawns = 0
        self.wave = 0
        #: Called just before an engineer takes a nest, after SourceMod's part of each frame, and
        #: whenever the mission's file is read.
        self.on_taking: list[Callable[[Taking], None]] = []
        self.on_frame: list[Callable[[], None]] = []
        self.on_mission_read: list[Callable[[str], None]] = []
        self._hints: dict[Entity, list[Entity]] = {}
        self._agenda: list[tuple[float, int, Callable[[], object]]] = []
        self._order = itertools.count()
        self._next_think = 0.0

        self.is_tf2 = host.game_dir.name == "tf"
        if self.is_tf2:
            self.events.known |= TF2_EVENTS
            for name, default in CVAR_DEFAULTS.items():
                self.cvars.create(name, default, FCVAR_CHEAT)
        host.part(Traces).cast_ray = lambda *ray: self.mesh.cast_ray(*ray) if self.mesh else None
        self.entities.commit_suicide = lambda client: self.kill(client, client, CUSTOM_SUICIDE)
        self.entities.input_handlers |= {
            "enable": lambda entity, _: self.set_enabled(entity, True),
            "disable": lambda entity, _: self.set_enabled(entity, False),
            "removehealth": self.damage,
            "pausebotspawning": lambda entity, _: self.pause_spawning(entity, True),
            "unpausebotspawning": lambda entity, _: self.pause_spawning(entity, False),
        }

    @property
    def time(self) -> float:
        return self.host.time

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        """Runs the action inside a later frame, where entities think."""
        heapq.heappush(self._agenda, (self.time + seconds - 1e-6, next(self._order), action))

    def step(self) -> None:
        self.host.start_frame()
        for listener in self.on_frame:
            listener()
        while self._agenda and self._agenda[0][0] <= self.time:
            heapq.heappop(self._agenda)[2]()
        thinks = self.time >= self._next_think
        if thinks:
            self._next_think = self.time + THINK_INTERVAL - 1e-6
        for player in sorted(self.players.values(), key=lambda player: player.client.index):
            if thinks and player.client.alive:
                player.think()
            player.run_command()

    def run(self, seconds: float) -> None:
        for _ in range(round(seconds / self.host.tick_interval)):
            self.step()

    def run_until(self, condition: Callable[[], object], seconds: float) -> None:
        deadline = self.time + seconds
        while not condition():
            assert self.time < deadline, f"it did not happen within {seconds} s"
            self.step()

    def load_map(self, level: Map, configure: Callable[[], None] = lambda: None) -> None:
        """Changes level. `configure` stands for server.cfg."""
        if self.map:
            self._unload_map()
        self.map = level
        name = level.name.removeprefix("workshop/").partition(".ugc")[0]
        if level.nav:
            self.put_file(level.nav_place[1].format(name), level.nav, level.nav_place[0])
        self.mesh = load_mesh(level.nav) if level.nav else None
        self.entities.create("worldspawn")
        if self.is_tf2:
            self.entities.create("tf_gamerules")["m_bPlayingMannVsMachine"] = level.mvm
            self.bar.show_on(self.entities.create("tf_objective_resource"))
            self._set_running(False)
        if level.mvm:
            self.entities.create(MVM_LOGIC)
        self.host.tick = 0
        self._populate()
        self.host.start_map(level.name, configure)
        if level.mvm:
            self.load_mission(name)

    def _unload_map(self) -> None:
        for client in self.entities.clients():
            self.disconnect(client)
        self.host.end_map()
        for entity in self.entities:
            self.entities.remove(entity)
        self.host.part(FileSystem).packed.clear()
        self._agenda.clear()
        self.blocking.clear()
        self._next_think = 0.0

    def put_file(self, path: str, data: bytes, path_id: str = "MOD") -> None:
        if path_id == "BSP":
            self.host.part(FileSystem).packed[path.lower()] = data
        else:
            (self.host.game_dir / path).parent.mkdir(parents=True, exist_ok=True)
            (self.host.game_dir / path).write_bytes(data)

    def _populate(self) -> None:
        assert self.map
        for placement in self.map.entities:
            self.spawn(placement)
        self.analyse_mesh()

    def spawn(self, placement: Placement) -> Entity:
        entity = self.entities.create(placement.classname)
        entity.origin = placement.origin
        entity["m_iName"], entity["m_iTeamNum"] = placement.name, placement.team
        self.set_enabled(entity, not placement.disabled)
        if placement.box:
            entity["m_vecMins"], entity["m_vecMaxs"] = placement.box
        entity.contains = lambda at: any(
            all(n[0] * at[0] + n[1] * at[1] + n[2] * at[2] <= d + 0.01 for n, d in solid)
            for solid in placement.solids
        )
        if placement.classname == "bot_hint_engineer_nest":
            self.after(0.1, lambda: self._link_hints(entity))
        return entity

    def _link_hints(self, nest: Entity) -> None:
        self._hints[nest] = [
            e for e in self.entities if e.classname in BUILDING_ON and e.name == nest.name
        ]

    def analyse_mesh(self) -> None:
        """Finds the hatch, its distances and the spawn rooms' areas."""
        self.hatch, self.stock_distances, self.spawn_teams = None, {}, {}
        if not self.mesh:
            return
        if zones := self.entities.of_class("func_capturezone"):
            zone = next((zone for zone in zones if zone["m_iTeamNum"] == BLUE), zones[-1])
            self.hatch = self.mesh.nearest(zone.center(), 500.0)
        if self.hatch:
            self.stock_distances = self.mesh.stock_distances(self.hatch.id)
        for room in self.entities.of_class("func_respawnroom"):
            teams = [t for t in (RED, BLUE) if any(map(room.contains, self.spawn_points(t)))]
            if teams and not room["m_bDisabled"]:
                for area in self.mesh.areas.values():
                    if any(
                        room.contains((x, y, z + 18)) for x, y, z in (area.center, *area.corners())
                    ):
                        self.spawn_teams[area.id] = teams[0]

    @property
    def spawn_areas(self) -> AbstractSet[int]:
        return self.spawn_teams.keys()

    def spawn_points(self, team: int | None = None) -> list[Vector]:
        points = self.entities.of_class("info_player_teamspawn")
        return [
            p.origin for p in points if not p["m_bDisabled"] and team in (None, p["m_iTeamNum"])
        ]

    def area_at(self, at: Vector) -> Area | None:
        return self.mesh.nearest(at, 1000.0, self.blocking.for_any()) if self.mesh else None

    @property
    def blocked_areas(self) -> set[int]:
        """Those that are blocked for robots."""
        return self.blocking.for_team(BLUE)

    def block_areas(
        self, areas: Iterable[int], red_only: Iterable[int] = (), robots_only: Iterable[int] = ()
    ) -> None:
        """The game's recompute. A team's door blocks the areas under it for the other team alone."""
        both = set(areas)
        self.blocking.recompute({RED: both | set(red_only), BLUE: both | set(robots_only)})

    def capture_point(self, blocks: Iterable[int]) -> None:
        """The mesh's point-capture bits take effect 2 s later, and send no nav_blocked."""
        self.events.fire("teamplay_point_captured", cp=0, team=BLUE)
        self.after(2.0, lambda: self.blocking.by_capture.update(blocks))

    def load_mission(self, name: str) -> None:
        self._objective()["m_iszMvMPopfileName"] = f"scripts/population/{name}.pop"
        self.wave = 0
        self._read_mission()
        self.events.fire("mvm_reset_stats")

    def _read_mission(self) -> None:
        self.is_spawning_paused = False
        self._set_running(False)
        for listener in self.on_mission_read:
            listener(self._objective()["m_iszMvMPopfileName"])

    def _objective(self) -> Entity:
        return self.entities.of_class("tf_objective_resource")[0]

    def _set_running(self, is_running: bool) -> None:
        self._objective()["m_bMannVsMachineBetweenWaves"] = not is_running
        (rules,) = self.entities.of_class("tf_gamerules")
        rules["m_iRoundState"] = ROUND_RUNNING if is_running else BETWEEN_ROUNDS

    def pause_spawning(self, populator: Entity, pauses: bool) -> None:
        self.is_spawning_paused = pauses
        if populator in self.scripts.listened_to:
            self.scripts.has_heard_pause = pauses

    def add_gate(self, at: Vector, classname: str = "func_brush", across_x: bool = True) -> Entity:
        """A solid entity across one square. It stops players, and blocks no area."""
        gate, (x, y) = self.entities.create(classname), (4.0, 125.0) if across_x else (125.0, 4.0)
        gate.origin, gate["m_nSolidType"] = at, SOLID_BSP
        gate["m_vecMins"], gate["m_vecMaxs"] = (-x, -y, 0.0), (x, y, 200.0)
        self._gates.append(gate)
        return gate

    def gates(self) -> list[Entity]:
        return [gate for gate in self._gates if not gate.removed and gate["m_nSolidType"]]

    def hurt(self, victim: Client, attacker: Client) -> None:
        self.events.fire("player_hurt", userid=victim.userid, attacker=attacker.userid)

    def begin_wave(self) -> None:
        self._set_running(True)
        self._objective()["m_nMannVsMachineWaveCount"] = self.wave + 1
        self.events.fire("mvm_begin_wave", wave_index=self.wave, max_waves=7, advanced=0)

    def complete_wave(self) -> None:
        self.wave += 1
        self._set_running(False)
        self._remove_robots()
        self.events.fire("mvm_wave_complete", advanced=0)

    def restart_round(self) -> None:
        """As after a lost wave: the map's entities are made anew, and the mission is read again."""
        assert self.map
        self._remove_robots()
        for entity in self.entities:
            if entity.classname not in PRESERVED:
                self.entities.remove(entity)
        self._populate()
        if self.map.mvm:
            self._read_mission()
            self.events.fire("mvm_wave_failed")
        self.events.fire("teamplay_round_start" if self.is_tf2 else "round_start", full_reset=1)
        self.blocking.by_capture.clear()
        self.block_areas([])

    def _remove_robots(self) -> None:
        for client in self.entities.clients():
            if client.fake and client.alive:
                self.entities.commit_suicide(client)

    def nests(self) -> list[Entity]:
        return self.entities.of_class("bot_hint_engineer_nest")

    def nest(self, name: str) -> Entity:
        return next(nest for nest in self.nests() if nest.name == name)

    def hints_of(self, nest: Entity) -> list[Entity]:
        return [hint for hint in self._hints.get(nest, []) if not hint.removed]

    def buildings(self) -> list[Entity]:
        return [entity for entity in self.entities if entity.classname.startswith("obj_")]

    def bomb(self) -> Entity:
        return next(b for b in self.entities.of_class("item_teamflag") if not b["m_bDisabled"])

    def set_enabled(self, entity: Entity, enabled: bool) -> None:
        entity[
            "m_isDisabled" if entity.classname.startswith("bot_hint") else "m_bDisabled"
        ] = not enabled

    def damage(self, building: Entity, amount: int) -> None:
        building["m_iHealth"] -= amount
        if building["m_iHealth"] <= 0:
            self.entities.remove(building)

    def record(self, taking: Taking) -> None:
        self.takings.append(taking)
        for listener in self.on_taking:
            listener(taking)

    def spawn_robot(self, kind: type[P], at: Vector | None = None) -> P:
        """The slot of a dead robot is used again."""
        dead = (c for c in self.entities.clients() if c.fake and c["m_iTeamNum"] == SPECTATOR)
        client = next(dead, None) or self.entities.connect("TFBot", fake=True)
        return self._spawn_player(kind(self, client), BLUE, at)

    def spawn_carrier(self, at: Vector | None = None, advancing: bool = True) -> Carrier:
        carrier = self.spawn_robot(Carrier, at)
        carrier.advancing = advancing
        carrier.pick_up(self.bomb())
        return carrier

    def spawn_engineer(self, teleports: bool, builds_teleporter: bool = False) -> Engineer | None:
        """The spawner first asks whether one who teleports would find a nest."""
        if teleports and self.finder.find(check_blockers=True, out_of_range=False) is None:
            self.refused_spawns += 1
            return None
        engineer = self.spawn_robot(Engineer)
        engineer.teleports, engineer.builds_teleporter = teleports, builds_teleporter
        return engineer

    def join(self, nickname: str, at: Vector | None = None, admin: bool = False) -> Client:
        """A human on the defending team."""
        client = self.entities.connect(nickname, fake=False)
        client.admin_flags = ADMFLAG_ROOT if admin else 0
        return self._spawn_player(Player(self, client), RED, at).client

    def _spawn_player(self, player: P, team: int, at: Vector | None) -> P:
        client = player.client
        client.origin = at or next(iter(self.spawn_points(team)), ZERO)
        client.properties |= {"m_iTeamNum": team, "m_iClass": player.player_class, "m_lifeState": 0}
        client["m_iHealth"] = client["m_iMaxHealth"] = 125
        client["m_fFlags"] |= FL_ONGROUND
        self.players[client] = player
        player.last_known_area()
        self.events.fire(
            "player_spawn", userid=client.userid, team=team, **{"class": player.player_class}
        )
        return player

    def kill(self, client: Client, attacker: Client | None = None, custom: int = 0) -> None:
        """As in the game, the event fires while it still counts as alive and owns its nest."""
        client["m_iHealth"] = 0
        killer = attacker.userid if attacker else 0
        self.events.fire(
            "player_death", userid=client.userid, attacker=killer, assister=-1, customkill=custom
        )
        client["m_lifeState"] = LIFE_DEAD
        self.players[client].on_death()
        self.bar.count_out(client)
        if client.fake:
            client["m_iTeamNum"] = SPECTATOR

    def disconnect(self, client: Client) -> None:
        self.players.pop(client, None)
        self.entities.remove(client)
