"""Random waves under every policy: nobody is kept waiting for a nest that the stock game would give."""

import itertools
import random
from collections import Counter

import pytest
from fake_game.maps import LEDGE, LOWER, SWITCHBACK_HEIGHTS, UPPER, area_id, spot, switchback
from scenes import send_human_engineer, send_non_asker

WAVE_SECONDS = 45
#: An engineer asks every one to two seconds, and may lose one turn to another engineer.
LONGEST_WAIT = 4.5
#: The spawner asks in every tick, so it may only be refused while the plugin catches up.
LONGEST_REFUSAL = 0.5
#: A nest that the game refuses shows only by going untaken: for offer_timeout, and then one request.
REFUSED_NEST_DELAY = 7.0
GATES = [area_id((LEDGE, 3)), area_id((27, 3)), area_id((22, LOWER)), area_id((5, UPPER))]


class RandomWave:
    """Each half second something happens. After each tick, the stock rule is asked what it would do."""

    def __init__(self, server, seed):
        self.server, self.dice = server, random.Random(seed)
        self.engineers = []
        #: For each engineer, and for "spawner", how long the stock rule has had a nest for it in vain.
        self.waits, self.longest = Counter(), Counter()
        self.defenders = [server.join(f"defender{i}", spot(0, LOWER)) for i in range(3)]
        for nest in self.dice.sample(server.nests(), self.dice.randrange(6)):
            server.set_enabled(nest, False)

    def play(self):
        server = self.server
        server.begin_wave()
        self.carrier = server.spawn_carrier()
        self.carrier.speed = self.dice.uniform(100.0, 250.0)
        send_human_engineer(server)
        events = {
            self.spawn_asker: 6,
            self.spawn_non_asker: 2,
            self.break_up_squad: 1,
            self.kill_engineer: 5,
            self.block_nest: 5,
            self.switch_nest: 2,
            self.close_gates: 1,
            self.move_bomb: 1,
            lambda: None: 12,
        }
        for tick in range(WAVE_SECONDS * 10):
            if tick % 5 == 0:
                server.after(0.0, *self.dice.choices(list(events), list(events.values())))
            server.step()
            self.time_waits()

    def spawn_asker(self):
        if len(self.engineers) < 5:
            kind = self.dice.random() < 0.5, self.dice.random() < 0.5
            self.engineers += filter(None, [self.server.spawn_engineer(*kind)])

    def spawn_non_asker(self):
        if len(self.engineers) < 5:
            self.engineers.append(send_non_asker(self.server))

    def break_up_squad(self):
        # Beside a nest that the game refuses unseen, a former follower waits for the next trial.
        if self.engineers and not self.server.finder.groundless:
            self.dice.choice(self.engineers).asks = True

    def kill_engineer(self):
        if self.engineers and self.dice.random() < len(self.engineers) / 4:
            self.server.kill(self.engineers.pop(self.dice.randrange(len(self.engineers))).client)

    def block_nest(self):
        nests = self.server.finder.available() or self.server.nests()
        self.dice.choice(self.defenders).origin = self.dice.choice(nests).origin

    def switch_nest(self):
        self.server.set_enabled(self.dice.choice(self.server.nests()), self.dice.random() < 0.5)

    def close_gates(self):
        self.server.block_areas(self.dice.sample(GATES, self.dice.randrange(3)))

    def move_bomb(self):
        self.carrier.client.origin = spot(*self.dice.choice(list(SWITCHBACK_HEIGHTS)))
        self.carrier.waypoints = []

    def time_waits(self):
        finder = self.server.finder
        requests = {e: e.finder_arguments() for e in self.engineers if e.idle_since is not None}
        if not finder.candidates(True, False):
            requests["spawner"] = True, False
        self.waits = Counter(
            {
                who: self.waits[who] + self.server.host.tick_interval
                for who, arguments in requests.items()
                if finder.candidates(*arguments, unsteered=True)
            }
        )
        self.longest |= self.waits


SETTINGS = [
    f"policy {policy} teleport_ahead {ahead}"
    for policy, ahead in itertools.product(["nearest", "lists"], ["on", "off"])
] + ["policy stock", "policy nearest metric stock"]


def play(make_server, settings, seed, refused_nests=0):
    server = make_server(seed=seed)
    server.start(switchback(), f"navwise {{ defaults {{ {settings} }} }}")
    wave = RandomWave(server, seed)
    server.finder.groundless |= set(wave.dice.sample(server.finder.available(), refused_nests))
    wave.play()
    assert server.takings
    return wave.longest.pop("spawner", 0), max(wave.longest.values(), default=0)


@pytest.mark.parametrize(("seed", "settings"), list(enumerate(SETTINGS)))
def test_no_engineer_waits_for_a_nest_that_the_stock_rule_has(make_server, seed, settings):
    refusal, wait = play(make_server, settings, seed)
    assert refusal <= LONGEST_REFUSAL and wait <= LONGEST_WAIT


@pytest.mark.parametrize("seed", [1, 2])
def test_a_nest_that_the_game_refuses_unseen_costs_one_timeout(make_server, seed):
    _, wait = play(make_server, "policy nearest", seed, refused_nests=1)
    assert wait <= LONGEST_WAIT + REFUSED_NEST_DELAY
