"""Plays whole waves: the bomb walks to the hatch while engineers come, build and are killed."""

import random

from fake_game.engineers import Engineer
from fake_game.game import Game

LONGEST_WAVE = 150.0
SPAWN_INTERVAL = 1.0


def play_wave(
    game: Game, seed: int, most_engineers: int = 3, speed: float = 200.0
) -> list[Engineer]:
    """Returns every engineer that took part. The robots are left alive."""
    dice = random.Random(seed)
    game.begin_wave()
    carrier = game.spawn_carrier()
    engineers: list[Engineer] = []
    deadline = game.time + LONGEST_WAVE
    living: list[Engineer] = []

    def kill(engineer: Engineer) -> None:
        living.remove(engineer)
        game.kill(engineer.client)

    def spawn() -> None:
        # Teleporting and walking engineers take turns, and a refused one is tried again.
        if engineer := game.spawn_engineer(len(engineers) % 2 == 0, dice.random() < 0.5):
            engineers.append(engineer)
            living.append(engineer)

    while not carrier.arrived:
        assert game.time < deadline, "the bomb never arrived"
        carrier.speed, luck = speed, dice.random()
        if len(living) < most_engineers and luck < 0.5:
            game.after(0.0, spawn)
        elif living and luck > 0.93:
            game.after(0.0, lambda: kill(dice.choice(living)))
        elif game.buildings() and luck > 0.85:
            building = dice.choice(game.buildings())
            game.damage(building, 50)
            game.after(4.0, lambda b=building: b.properties.update(m_iHealth=b["m_iMaxHealth"]))  # type: ignore[misc]
        game.run(SPAWN_INTERVAL)
    return engineers
