"""Seeded waves in which nothing is wrong. No robot is touched, and no short wait is a stall."""

import random
from collections.abc import Callable

import pytest
from fake_game.attackers import Chaser, Strafer, Walker
from fake_game.maps import LOWER, UPPER, spot, switchback
from fake_game.robots import Player
from fake_game.wave_bar import SUPPORT
from harness import Server
from watching import Watching

SPAWN = (0, UPPER)
GATE_STUN = 1 << 71 - 64
SETTINGS = [{}, {"rescue": "on", "remove_after_rescues": 1}]


class SoundWave:
    """Each scene lasts for the given seconds, and ends with the defenders killing its robots."""

    def __init__(self, server: Server, seed: int, values: dict[str, object]) -> None:
        level = switchback()
        level.entities = [it for it in level.entities if not it.classname.startswith("bot_hint")]
        self.server, self.random, self.watch = (
            server,
            random.Random(seed),
            Watching(server, level, **values),
        )
        self.populator = server.entities.create("point_populator_interface")
        self.defender = server.join("defender", spot(3, LOWER))
        self.robots: list[Player] = []
        server.run(1.5)
        server.begin_wave()
        # Robots that are still to come, and support that shares their icon.
        server.bar.expect("soldier", 3)
        server.bar.expect("soldier", 1, SUPPORT)

    def send(self, kind: type[Player], cell=SPAWN) -> list:
        icon = self.random.choice(["soldier", "heavy"])
        robots = [self.watch.send(kind, cell, icon) for _ in range(self.random.randint(1, 3))]
        for robot in robots:
            robot.speed = self.random.choice([120.0, 240.0, 400.0])
        self.robots += robots
        return robots

    def play(self, scene: Callable[["SoundWave", float], None], seconds: float) -> None:
        scene(self, seconds)
        while self.robots:
            self.server.kill(self.robots.pop().client, self.defender)
        self.server.run(1.0)

    def perch(self, seconds: float) -> None:
        x, y, z = spot(self.random.randint(1, 6), UPPER)
        self.defender.origin = (
            x,
            y + self.random.uniform(130, 250),
            z + self.random.uniform(80, 500),
        )
        for robot in self.send(Chaser):
            robot.victim = self.defender
        self.server.run(seconds)
        self.defender.origin = spot(3, LOWER)

    def gate(self, seconds: float) -> None:
        classname = self.random.choice(
            ["func_door", "func_brush", "func_breakable", "prop_dynamic"]
        )
        gate = self.server.add_gate(spot(self.random.choice([1, 1, 2, 4]), UPPER), classname)
        self.send(Walker)
        self.server.run(seconds)
        self.server.entities.remove(gate)
        self.server.run(3.0)

    def cage(self, seconds: float) -> None:
        robots = self.send(Walker)
        self.server.run(self.random.choice([0.0, 0.5, 4.0]))
        for robot in robots:
            robot.client.origin, robot.pinned = (
                (self.random.choice([-900.0, -250.0]), 0.0, 120.0),
                True,
            )
            if self.random.random() < 0.5:
                robot.wedge()
        self.server.run(seconds / 2)
        self.server.commands.run("sm_navwise_wave")
        self.server.run(seconds / 2 - 4.0)

    def fight(self, seconds: float) -> None:
        robots, until = self.send(Strafer, (10, UPPER)), self.server.time + seconds
        while self.server.time < until:
            self.server.run(self.random.uniform(1.0, 8.0))
            for robot in robots:
                self.server.hurt(robot.client, self.defender)

    def pause(self, seconds: float) -> None:
        """As on Mannhattan when a gate is captured: spawning stops, and every robot is stunned."""
        robots = self.send(Walker)
        self.server.run(2.0)
        for is_paused, lasts in ((True, seconds), (False, 2.0)):
            self.server.pause_spawning(self.populator, is_paused)
            for robot in robots:
                robot.client["m_nPlayerCondEx2"], robot.pinned = GATE_STUN * is_paused, is_paused
            self.server.run(lasts)

    def wait(self, seconds: float) -> None:
        self.server.run(seconds)


SCENES = [
    SoundWave.perch,
    SoundWave.gate,
    SoundWave.cage,
    SoundWave.fight,
    SoundWave.pause,
    SoundWave.wait,
]


@pytest.mark.parametrize(("seed", "values"), list(enumerate(SETTINGS)), ids=["defaults", "rescue"])
def test_no_sound_robot_is_touched(make_server: Callable[..., Server], seed: int, values) -> None:
    wave = SoundWave(make_server(tick_interval=0.25), seed, values)
    for scene in wave.random.sample(SCENES, len(SCENES)):
        wave.play(scene, wave.random.choice([22.0, 58.0, wave.random.uniform(5.0, 58.0)]))
    assert not wave.watch.stalls()
    for scene in wave.random.sample(SCENES, len(SCENES)):
        wave.play(scene, wave.random.uniform(66.0, 75.0))
    assert not wave.watch.touched() and not wave.watch.give_ups()
